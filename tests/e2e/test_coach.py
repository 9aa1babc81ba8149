import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from barpoint.coach.drills import Card, make_drill_link
from barpoint.formats import make_link, make_xgid, parse_play
from barpoint.rules import Match, Phase, Play, Position, Roll, Settings, State
from barpoint.session.starting import new_match
from barpoint.session.take_back import with_first_try
from barpoint.storage.match_format import dump_record
from barpoint.storage.object_stores import REVIEWS
from tests.coach.helpers import reviewed, sloppy_match
from tests.coach.study_library import backup_of
from tests.e2e.filing import drop
from tests.e2e.playing import button, by_typing, check_axe, go, play_game, quick, settings, target
from tests.e2e.studying import CLIPBOARD, copied, expect_verdict, link, type_best_play, type_play, wait_reviewed
from tests.e2e.visits import PATIENCE_MS, PHONE, wait_until

# A close bear-off, in which 6/3 is a blunder: two checkers can come off.
_BEARING_OFF = State(Settings(), Position.of({6: 1, 3: 1, 2: 3, 1: 1}, {3: 2, 2: 2, 1: 2}), 1, Phase.PLAY, (2, 1))
ENDGAME = replace(new_match(_BEARING_OFF, 0, "expert"), secret="0" * 32)
OPENING_DRILL = Card.of(Match.new(Settings(0), [Roll(1, (3, 1))]).state)
# Looking and pressing in one step leaves the review no time to finish in between.
STOP_ONCE_UNDER_WAY = """() => {
    const stop = document.querySelector(".reviewing:has(progress:not([value='0'])) button");
    stop?.click();
    return Boolean(stop);
}"""
STORED_AT_DEPTH_4 = (
    """async () => /depths.{3,9}4/.test(await barpointDatabase("scan", '["reviews", null, 0, false]'))"""
)


def test_a_game_is_played_reviewed_and_drilled(visitor):
    def before(page):
        quick(page)
        page.add_init_script(f"localStorage['barpoint.match.{ENDGAME.id}'] ??= {json.dumps(dump_record(ENDGAME))}")

    page = visitor.open(f"#play={ENDGAME.id}", before=before)
    button(page, "Menu").click()
    link(page, "Edit, or play on from here").click()
    page.locator("#dock").get_by_role("button", name="Hint").click()
    expect_verdict(page, "Best:")
    page.go_back()
    expect(button(page, "Done")).to_be_visible()
    type_play(page, "6/3")
    expect(page.locator("#board")).not_to_have_attribute("data-xgid", make_xgid(ENDGAME.match.state))
    play_game(page, by_typing)
    link(page, "Review").click()
    expect(page.locator("#work")).to_have_text(re.compile("^Judged at.* depth 3"))
    expect(page.locator(".rating").first).to_contain_text(re.compile(r"You\d+\.\d rating.*\d+ decision"))
    expect(link(page, "Drills")).to_be_visible()
    mistakes = page.locator(".mistakes a").count()
    expect(page.locator(".mistakes a").first).to_contain_text("Blunder 6/3")
    check_axe(page)

    link(page, "Go through the mistakes").click()
    expect_verdict(page, "loses")
    expect(page.locator(".reasons")).to_contain_text("Played after a hint")
    expect(page.locator(".tabs")).to_have_count(0)
    assert page.locator(".arrow.played").count() and page.locator(".arrow.best").count()
    expect(page.locator(".why li").first).to_be_visible()
    expect(page.locator(".moves [aria-current] .badge")).to_be_visible()
    check_axe(page)
    link(page, "Try again").click()
    expect(button(page, "Done")).to_be_visible()
    type_best_play(page)
    expect_verdict(page, "Right!")
    link(page, "Back to the review").click()
    button(page, "Play on from here").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")

    page.goto(visitor.host.url + "#drills")
    expect(page.locator("#page h2").first).to_have_text(re.compile(f"^{mistakes} drills? due"))
    check_axe(page)
    page.get_by_role("link", name="Start a round").click()
    expect(page.locator(".lesson")).to_contain_text("one of your matches")
    type_best_play(page)
    expect_verdict(page, "Right!")
    expect(page.locator("#status")).to_have_text("This one comes back in 12 hours.")
    check_axe(page)

    page.goto(visitor.host.url + "#progress")
    expect(page.locator(".leaks")).to_contain_text("Pips wasted in a race")
    expect(page.get_by_role("row", name="Expert")).to_have_text(re.compile(r"^Expert00\d.* decision"))  # It was set up.
    check_axe(page)


def test_a_linked_match_is_reviewed_in_two_sittings_and_its_chart_leads_to_a_move(visitor):
    match = sloppy_match(1, games=1)
    page = visitor.open(f"#match={make_link(match)}", size=PHONE, before=quick)
    page.locator("a[href^='#review=']").click()
    wait_until(page, STOP_ONCE_UNDER_WAY)
    expect(button(page, "Continue")).to_be_visible()
    done = int(page.get_attribute(".reviewing progress", "value"))
    assert 0 < done < len(match.events)
    button(page, "Continue").click()
    wait_reviewed(page)
    button(page, "Stop").click()  # The deeper pass.
    page.get_by_role("group", name="You played as").get_by_label("Ada").check()
    expect(link(page, "Progress")).to_be_visible()
    expect(page.locator(".rating").first).to_contain_text("Ada")
    expect(page.locator(".legend .whole")).to_contain_text("Your chance")
    page.locator(".chart").tap()
    expect(page).to_have_url(re.compile(r"#analysis=\w+&at=\d\d"))
    expect(page.locator("#near")).to_contain_text("Ada")
    go(page, page.url.partition("#")[2].replace("analysis", "replay"))
    expect(link(page, "Review")).to_be_visible()
    expect(page.locator("#near")).to_contain_text("Ada")


def test_an_old_review_a_shared_drill_and_the_tutor(visitor):
    page = visitor.open(before=settings(tutor=True), **CLIPBOARD)
    a_shared_drill_is_marked_explained_and_kept(page, visitor.host.url)
    a_tap_after_the_tutors_reasons_does_not_bring_the_blunder_back(page)
    an_old_review_is_read_as_it_is_and_brought_up_to_date_and_a_retake_is_not_marked(page)


def an_old_review_is_read_as_it_is_and_brought_up_to_date_and_a_retake_is_not_marked(page):
    blunder, best = (Play(parse_play(_BEARING_OFF.position, (2, 1), text)) for text in ("6/3", "2/off 1/off"))
    saved = replace(with_first_try(ENDGAME, blunder).after(best), updated=1)
    old = json.loads(reviewed(saved.match, 2, first_tries=saved.first_tries).dump(0))
    old["findings"] = [{key: value for key, value in each.items() if key != "by"} for each in old["findings"]]
    drop(page, {"backup.jsonl": backup_of([saved], {saved.id: {REVIEWS: json.dumps(old | {"version": 1})}})})
    expect(page.locator("dialog")).to_contain_text("1 match")
    go(page, f"review={saved.id}")
    expect(page.locator("#work")).to_contain_text("An earlier engine")
    expect(page.locator(".mistakes")).to_contain_text(re.compile("6/3.*Depth 2"))
    button(page, "Update").click()
    expect(page.locator("#work")).to_have_text(re.compile("^Judged at.* depth 3"))
    page.locator(".mistakes a").click()
    expect(page.locator(".reasons")).to_contain_text("In the end you chose 2/off 1/off")
    expect(page.locator(".moves li")).to_have_count(1)
    expect(page.locator(".moves .badge")).to_have_count(0)
    page.get_by_role("switch", name="Show all figures").check()
    page.get_by_role("group", name="Depth").get_by_label("4").check()
    expect(page.locator("#work")).to_contain_text("depth 4")
    wait_until(page, STORED_AT_DEPTH_4)
    page.reload()
    expect(page.locator(".lines .depth").first).to_have_text("4", timeout=PATIENCE_MS)


def a_shared_drill_is_marked_explained_and_kept(page, site):
    page.goto(address := f"{site}#drill={make_drill_link(OPENING_DRILL)}")
    expect(page.locator(".lesson")).to_be_visible()
    expect(page.locator(".arrow")).to_have_count(0)
    type_play(page, "6/2")
    expect_verdict(page, "Blunder")
    expect(page.locator(".why")).to_contain_text("The best play makes the 5 point")
    button(page, "Share this drill").click()
    expect(page.locator("#toast")).to_contain_text("copied")
    assert copied(page) == address
    button(page, "Try again").click()
    type_play(page, "8/5 6/5")
    expect_verdict(page, "Right!")
    expect(page.locator("#status")).to_have_text(re.compile(r"This one comes back in \d+ minutes"))
    page.goto(address[:-8])
    expect(page.locator("#page")).to_contain_text("cut off")


def a_tap_after_the_tutors_reasons_does_not_bring_the_blunder_back(page):
    go(page, f"setup={OPENING_DRILL.xgid}")
    button(page, "Start").click()
    expect(page.locator("#far")).to_contain_text("Rabbit")
    type_play(page, "6/2")
    button(page, "See why").click()
    target(page, 8).click()
    expect(page.locator("#status")).to_have_text("Play the 1.")
