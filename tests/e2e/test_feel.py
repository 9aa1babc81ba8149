"""Play on the board itself, second taps, Back, and the first sight of a game."""

import re
import threading

from playwright.sync_api import expect

from tests.e2e import faults
from tests.e2e.filing import drop, mat, rows
from tests.e2e.playing import button, centre, check_axe, expect_xgid, go, quick, settings, target, xgid
from tests.e2e.visits import PHONE, wait_ready

OPENING = "-b----E-C---eE---c-e----B-"
PLAYED = "-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:5:10"


def tap(page, locator, times=1):
    spot = centre(locator)
    for _ in range(times):
        page.touchscreen.tap(*spot)


def pips(page):
    return page.locator("#near .pips:not(.lead)")


def test_a_turn_is_played_on_the_board_and_a_second_tap_presses_nothing_new(visitor):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:33:0:0:0:5:10", PHONE, before=quick)
    die = page.locator("#dice .die").first
    tap(page, die)
    target(page, 13).tap()
    tap(page, die)
    expect(pips(page)).to_have_text("164 pips")
    expect(page.locator("#near .lead")).to_have_text("3 ahead")
    for point in (13, 24, 24):
        target(page, point).tap()
    button(page, "Hint").click()
    expect(pips(page)).to_have_text("167 pips")
    button(page, "Close the hint").click()
    expect(pips(page)).to_have_text("155 pips")
    tap(page, die, times=2)
    expect(button(page, "Roll")).to_be_visible()

    tap(page, page.locator("#cube .cube"))
    check_axe(page)
    button(page, "Not now").click()
    page.wait_for_timeout(600)
    box = page.locator("#frame .felt").first.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(button(page, "Done")).to_be_visible()

    go(page, f"xgid={OPENING}:0:0:1:00:0:0:0:1:10")
    button(page, "Menu").click()
    button(page, "Resign…").click()
    button(page, "Resign the game").click()
    finished = page.url
    button(page, "Accept").hover()
    tap(page, button(page, "Accept"), times=2)
    button(page, "Rematch").hover()
    assert page.url == finished
    tap(page, button(page, "Rematch"), times=2)
    expect(button(page, "Roll")).to_be_visible()
    expect(page).to_have_url(re.compile("#play="))

    # Before the opening roll, a link is to the opening roll, and an automatic roll makes it at once.
    button(page, "Share").click()
    link = page.locator("input[name=position]").input_value()
    page.goto(link)
    expect(page.locator("#status")).to_contain_text("see who starts")
    go(page, "settings")
    page.get_by_label("Throw the dice for me").check()
    go(page, link.partition("#")[2])
    expect(button(page, "Done")).to_be_visible()


def test_back_closes_a_dialog_or_returns_to_where_the_player_came_from(visitor):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:31:0:0:0:5:10", before=quick)
    game = page.url
    button(page, "Menu").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert page.url == game
    button(page, "Menu").click()
    page.get_by_role("link", name="Rules").click()
    page.get_by_role("link", name="Back").click()
    expect(button(page, "Done")).to_be_visible()

    go(page, "library")
    drop(page, {"a.mat": mat(1), "b.mat": mat(2)})
    button(page, "Close").click()
    rows(page).get_by_role("link").first.click()
    for _ in range(3):
        button(page, "Next move").click()
    place = xgid(page)
    page.reload()
    wait_ready(page)
    expect_xgid(page, place)
    button(page, "Menu").click()
    button(page, "Close").click()
    page.go_back()
    expect(rows(page)).to_have_count(2)


def test_a_returning_player_sees_their_position_before_python_and_their_taps_count(visitor, host):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:31:0:0:0:5:10", PHONE, before=quick)
    target(page, 8).tap()
    expect(pips(page)).to_have_text("164 pips")
    places = "(all) => [...all.querySelectorAll('.disc')].map((each) => each.getBoundingClientRect().x | 0).sort()"
    before, gate = page.locator("#checkers").evaluate(places), threading.Event()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.faults = {"/game-": faults.held_until(gate)}
    page.reload(wait_until="commit")
    expect(pips(page)).to_have_text("164 pips")
    assert page.locator("#poster").evaluate(places) == before
    target(page, 6).tap()
    expect(page.locator("html")).to_have_attribute("data-state", "loading")
    gate.set()
    button(page, "Done").click()
    expect_xgid(page, PLAYED)


def test_against_the_computer_a_move_is_taken_back_the_length_is_remembered_and_a_link_has_a_name(visitor):
    page = visitor.open("#setup", before=settings(colour="dark"))
    page.get_by_role("radio", name="7").check()
    button(page, "Start").click()
    page.get_by_role("link", name="Start screen").click()
    expect(page.get_by_role("button", name="Play the computer")).to_contain_text("Match to 7")
    start = f"{OPENING}:0:0:1:31:6:3:0:7:10"
    go(page, f"setup={start}")
    button(page, "Start").click()
    expect(page.locator("#top h1")).to_have_text("Match to 7 Post-Crawford")
    expect(page.locator("#near .score")).to_contain_text("1-away")
    target(page, 5).click()
    button(page, "Done").click()
    expect(page.locator("#dock button").first).to_be_visible()
    button(page, "Menu").click()
    button(page, "Take back my last move").click()
    page.reload()
    wait_ready(page)
    expect_xgid(page, start)
    button(page, "Share").click()
    page.get_by_label("Your name").fill("Ann")
    reader = visitor.open(page.locator("input[name=match]").input_value())
    expect(reader.locator("#near .name")).to_have_text("Ann")
