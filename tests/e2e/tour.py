"""A walk through the screens and dialogs of a phone, by routes and actions, so that it serves in any language."""

from barpoint.coach.drills import Card, make_drill_link
from barpoint.formats import make_mat
from barpoint.friend.inviting import invite
from barpoint.friend.terms import CubeMode, Terms
from barpoint.rules import Match
from tests.coach.helpers import sloppy_match
from tests.e2e.filing import drop
from tests.e2e.visits import PATIENCE_MS

OPENING = "-b----E-C---eE---c-e----B-"
RACE = "-ABBBCC-A-A--------ccbbbc-"


class Tour:
    """`look(name)` is called at each stop, once it is drawn."""

    def __init__(self, page, look):
        self.page, self._look = page, look

    def walk(self):
        self.see("home", "#home .choice")
        for part in (self.play, self.learn, self.review, self.analyse, self.train, self.record, self.befriend):
            part()

    def see(self, name, shown):
        self.page.locator(shown).first.wait_for(timeout=PATIENCE_MS)
        self._look(name)

    def go(self, route, shown):
        self.page.evaluate("route => { location.hash = route }", route)
        self.see(route.partition("=")[0], shown)

    def press(self, action, shown=None, argument=None):
        chosen = f'[data-do="{action}"]' + (f'[data-arg="{argument}"]' if argument else "")
        self.page.locator(f"{chosen}:visible").first.click()
        if shown:
            self.see(argument or action, shown)

    def dialog(self, name, shown):
        self.press("dialog", f"dialog {shown}", name)
        self.press("close_dialog")

    def submit(self, form, shown):
        self.page.locator(f"[data-submit={form}] .primary").last.click()
        self.see(form, shown)

    def play(self):
        for route, shown in (("settings", "[name=language]"), ("open", "textarea"), ("keys", ".keys")):
            self.go(route, f"dialog {shown}")
        self.go("match=broken", ".problem")
        self.go("new=local", "[data-do=roll]")
        self.go(f"setup={OPENING}:0:0:1:31:6:3:0:7:10", "[data-submit=start]")
        self.submit("start", ".spot-done")
        self.press("hint", ".ranked")
        self.go(f"xgid={OPENING}:0:0:1:00:0:0:2:0:10", ".spot-double")
        self.dialog("share", ".copy")
        self.press("dialog", ".menu", "menu")
        self.dialog("resign", "[data-do=resign]")
        self.press("hint", ".advice td")
        self.go(f"xgid={OPENING}:0:0:1:D:0:0:2:0:10", ".spot-take")
        self.press("pass", ".scoreline")
        self.go("dice=" + self.page.url.partition("=")[2], ".figures")

    def learn(self):
        self.go("rules", ".illustrated")
        self.go("learn", ".lesson .task")
        self.press("list", "dialog .menu")

    def review(self):
        self.go("library", "[data-arg=import]")
        for name, shown in (("import", ".dropzone"), ("backup", "[data-do=save]")):
            self.dialog(name, shown)
        whole = sloppy_match(1, length=5, games=1)
        drop(self.page, {"a.mat": make_mat(Match.new(whole.settings, whole.events[:24], ("Ada", "Ben"))).encode()})
        self.see("replay", ".scrubber")
        match = self.page.url.partition("=")[2].partition("&")[0]
        self.go("names", ".chips button")
        self.page.locator(".chips button").first.click()
        self.go(f"review={match}", ".review:has(.mistakes):not(:has(.reviewing))")
        self.page.locator(".mistakes a").first.click()
        self.see("analysis", ".verdict .reasons")
        self.go("library", ".matches li")
        self.press("choose", "dialog .menu")
        self.go("progress", ".rating")
        self.go("leaks", ".choosing")
        self.page.locator(".leaks a").first.click()
        self.see("leak", ".gallery li")

    def analyse(self):
        self.go("editor", ".editor .tabs")
        for tab in ("turn", "dice", "cube", "score"):
            self.press("tab", f"[data-arg={tab}][aria-pressed=true]", tab)
        self.dialog("export", "[data-do=picture]")
        self.go(f"analyse={OPENING}:0:0:1:31:0:0:0:7:10", ".verdict .reasons")
        self.press("tool", ".grid button", "replies")
        self.press("tool", "#tool .primary", "rollout")
        self.go(f"analyse={RACE}:0:0:-1:00:2:3:0:7:10", "[data-arg=scores]")
        for tool, shown in (("scores", ".grid button"), ("score", "#tool table"), ("race", "#tool table")):
            self.press("tool", f"#panel:has([data-arg={tool}][aria-pressed=true]) {shown}", tool)
        self.page.locator("[data-arg^=collect]").click()
        self.see("collect", "dialog [name=name]")
        self.page.fill("dialog [name=name]", "Races")
        self.page.keyboard.press("Enter")
        self.page.locator("#toast p").wait_for()
        self.go("collections", "a[href^='#collection=']")
        self.page.click("a[href^='#collection=']")
        self.see("collection", ".gallery li")

    def train(self):
        self.go("drills", ".tiles")
        self.go(f"drill={make_drill_link(Card(f'XGID={RACE}:0:0:-1:00:2:3:0:7:10'))}", ".lesson")
        self.page.locator("#dock button").last.click()
        self.see("verdict", ".verdict .lines")
        self.go("pips", ".counting")

    def record(self):
        self.go("recording", "[data-submit=facts]")
        self.submit("facts", "html:not(:has(dialog[open])) #dock button")
        self.page.keyboard.type("31")
        self.see("recorder", ":text('8/5 6/5'):visible")

    def befriend(self):
        self.go("friends", "[data-submit=invite]")
        self.page.fill("[data-submit=invite] [name=name]", "Ann")
        self.submit("invite", "[data-do=copy]")
        self.go(f"turn={invite('Bo', Terms(7, CubeMode.STRICT), bytes(16)).link}", "[data-submit=accept]")
        self.page.fill("[data-submit=accept] [name=name]", "Ann")
        self.submit("accept", "html[data-screen=board] #dock button")
        self.page.locator("#top .tool").last.click()
        self.see("friend's menu", "dialog .menu")
        self.go("friends", ".friend-games")
