"""A walk through every screen and dialog, by addresses and the names in markup, so that it serves in any language."""

import json

from barpoint.coach.collection import Collection, make_collection_link
from barpoint.coach.drills import Card, make_drill_link
from barpoint.formats import make_link, make_mat
from barpoint.friend.inviting import accept, invite
from barpoint.friend.terms import CubeMode, Terms
from barpoint.rules import Match
from tests.coach.helpers import sloppy_match
from tests.e2e.filing import choose
from tests.e2e.visits import PATIENCE_MS
from tests.needs import ROOT

OPENING = "-b----E-C---eE---c-e----B-"
RACE = "-ABBBCC-A-A--------ccbbbc-"
PRIMES = Collection.new("Primes").with_position(f"{OPENING}:0:0:1:31:0:0:0:0:10", "Make the five point.")


class Tour:
    """`look(name)` is called at each stop, once it is drawn. `routes` gathers the names of the routes seen."""

    def __init__(self, page, look):
        self.page, self._look, self.routes = page, look, set()

    def walk(self):
        for part in (self.play, self.learn, self.analyse, self.matches, self.train, self.friends):
            part()

    def see(self, name, shown):
        self.page.locator(f"{shown} >> visible=true").first.wait_for(timeout=PATIENCE_MS)
        self.routes.add(self.page.url.partition("#")[2].partition("=")[0])
        self._look(name)

    def open(self, route, shown):
        """As a link does. With nothing to be `shown`, it is not a stop."""
        self.close_dialog()
        self.page.evaluate(_FOLLOW_LINK, route)
        self.routes.add(name := route.partition("=")[0])
        if shown:
            self.see(name or "start", shown)

    def press(self, message, shown=None, argument=None):
        chosen = f"[data-do={message}]" + (f"[data-arg='{json.dumps(argument)}']" if argument else "")
        self.page.locator(f"{chosen}:visible").first.click()
        if shown:
            self.see(f"{message} {argument or ''}".strip(), shown)

    def submit(self, message, shown):
        self.page.locator(f"[data-submit={message}] .primary").last.click()
        self.see(message, shown)

    def unfold(self, name):
        self.page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
        self._look(f"{name} unfolded")

    def close_dialog(self):
        if self.page.locator("dialog[open]").count():
            self.page.keyboard.press("Escape")
            self.page.locator("dialog[open]").wait_for(state="detached")

    def type_play(self, play):
        self.page.fill("#typed", play)
        self.page.keyboard.press("Enter")

    def id_in(self, route):
        link = self.page.locator(f"a[href^='#{route}=']").first
        return link.get_attribute("href").partition("=")[2].partition("&")[0]

    def play(self):
        self.see("first visit", "#home .choice")
        self.open("settings", "dialog [name=language]")
        self.open("keys", "dialog .keys")
        self.open("open", "dialog textarea")
        self.open("match=broken", "#page .problem")
        self.open("new=local", "[data-do=roll]")
        self.open(f"setup={OPENING}:0:0:1:31:6:3:0:7:10", "[data-submit=start_game]")
        self.submit("start_game", ".spot-done")
        self.press("ask_for_hint", ".advice .gist")
        self.press("show_figures", ".advice .ranked")
        self.open(f"xgid={OPENING}:0:0:1:00:0:0:2:0:10", ".spot-double")
        self.open("share", "dialog .share-link")
        self.unfold("share")
        self.open("export", "dialog .file-kinds")
        self.close_dialog()
        self.open("menu", "dialog .menu")
        self.close_dialog()
        self.press("open_menu", "dialog .menu")
        self.press("ask_to_resign", "dialog [data-do=resign]")
        self.open(f"xgid={OPENING}:0:0:1:D:0:0:2:0:10", ".spot-take")
        self.press("pass", ".scoreline")
        self.open("dice=" + self.page.url.partition("=")[2], "#page .figures")
        self.open("", "#home a[href^='#play='], #home [data-go^='play=']")
        self.open("setup", "[data-submit=start_game]")
        self.unfold("setup")
        self.open("daily", "#panel .lesson")

    def learn(self):
        self.open("learn", ".lessons")
        self.open("learn=hit", ".lesson .task")
        self.type_play("24/23")
        self.see("a wrong answer", "#status[data-alert]")
        self.open("rules", ".illustrated")
        self.open("learn=anchors", "#panel .lesson")
        self.open("glossary", ".glossary")
        self.open("term=home", "dialog p")

    def analyse(self):
        self.open("analyse", ".editor")
        self.open("met", ".score-tables")
        self.open(f"editor={RACE}:0:0:-1:00:2:3:0:7:10", ".editor")
        self.press("show_tab", "[name=length]", "score")
        self.open(f"analyse={OPENING}:0:0:1:31:0:0:0:7:10", ".verdict .reasons")
        if not self.page.locator(".equities").count():
            self.press("toggle_figures", ".equities")
        self.press("toggle_tool", "#panel .grid", "replies")
        self.press("toggle_tool", "#tool .primary", "rollout")
        self.open(f"analyse={RACE}:0:0:-1:00:2:3:0:7:10", "[data-arg='\"scores\"']")
        for tool in ("scores", "take_points", "race"):
            self.press("toggle_tool", f"#panel:has([data-arg='\"{tool}\"'][aria-pressed=true]) #tool table", tool)
        self.press("toggle_figures")
        self.open("recording", "dialog .recording-form")
        self.submit("submit", "html:not(:has(dialog[open])) #dock button")
        self.page.keyboard.type("31")
        self.see("recorder", ":text('8/5 6/5')")

    def matches(self):
        whole = sloppy_match(1, length=5, games=1)
        match = Match.new(whole.settings, whole.events[:24], ("Ada", "Ben"))
        self.open("library", ".library")
        self.open("import", "dialog .dropzone")
        choose(self.page, {"a.mat": make_mat(match).encode(), "b.ogxm": b"OGXM"})
        self.see("imported", "dialog .reports .failed")
        self.open(f"match={make_link(match)}", ".scrubber")
        match_id = self.id_in("review")
        self.open("leaks", ".stats-prompts .chips")
        self.press("choose_name", argument="Ada")
        self.open(f"review={match_id}", "html:has(.mistakes):not(:has(.reviewing))")
        self.open(f"replay={match_id}", ".moves .badge")
        self.open(f"analysis={match_id}&at=4", ".verdict .reasons")
        self.open(f"retry={match_id}&at=4", "#panel .lesson")
        self.open("library", ".matches li")
        self.press("open_menu", "dialog .menu")
        for dialog, shown in ((f"scoring={match_id}", "form"), ("backup", "[data-do=save_backup]"), ("move", ".steps")):
            self.open(dialog, f"dialog {shown}")
        self.open("progress", ".progress-page")
        self.open("install", "dialog .steps")

    def train(self):
        self.open("drills", ".trainers")
        self.open("names", "dialog .chips")
        self.open("leaks", "a[href^='#leak=']")
        leak = self.page.get_attribute("a[href^='#leak=']", "href").removeprefix("#leak=")
        self.open(f"leak={leak}", ".gallery li")
        self.open(f"leakdrill={leak}", "#panel .lesson")
        for drills in ("practice", "openings", "cubes"):
            self.open("train", None)
            self.page.locator(".trainers").wait_for()
            self.open(drills, "html[data-screen=board] #panel .lesson")
        self.open("takepoints", ".estimate")
        self.open(f"drill={make_drill_link(Card(f'XGID={RACE}:0:0:-1:00:2:3:0:7:10'))}", "#panel .lesson")
        self.press("double", ".verdict .reasons")
        self.open("pips", ".counting")
        self.open("collect", "dialog [data-submit=submit]")
        homework = json.loads((ROOT / "tests/frozen/homework-v1.json").read_text("utf-8"))
        self.open(f"homework={homework['link']}", ".pupils")
        self.open(f"positions={make_collection_link(PRIMES)}", "#page .gallery li")
        self.press("keep", "[data-do=open_menu]", f"collection={PRIMES.id}")
        self.open("collections", "a[href^='#collection=']")
        collection = self.id_in("collection")
        self.open(f"collection={collection}", "#page .gallery li")
        self.open(f"sendset={collection}", "dialog .copy")
        self.open(f"print={collection}", ".paper .problems")
        self.open(f"quiz={collection}", "html[data-screen=board] #panel .lesson")
        self.type_play("8/5 6/5")
        self.press("done", ".verdict")
        self.open(f"handin={collection}", "dialog form")

    def friends(self):
        self.open("friends", "[data-submit=invite]")
        self.open("relays", "dialog .body *")
        self.close_dialog()
        self.page.fill("[data-submit=invite] [name=name]", "Ann")
        self.submit("invite", "[data-do^=copy]")
        invitation = invite("Bo", Terms(7, CubeMode.STRICT), bytes(16))
        self.open(f"turn={invitation.link}", "[data-submit=accept_and_play]")
        self.page.fill("[data-submit=accept_and_play] [name=name]", "Ann")
        self.submit("accept_and_play", "html[data-screen=board] #dock button")
        self.press("open_menu", "dialog .menu")
        self.open("friends", ".friend-games")
        others = accept(invite("Cy", Terms(3), bytes(range(16))).history, "Di", bytes(range(1, 17)))
        self.open(f"watch={others.link}", "#far:has-text('Cy'), #near:has-text('Cy'), #page .problem")


_FOLLOW_LINK = """(route) => {
    const link = document.body.appendChild(Object.assign(document.createElement("a"), { href: `#${route}` }));
    link.click();
    link.remove();
}"""
