"""Play on the board itself, second taps, Back, and the first sight of a game."""

import re
import threading
import time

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


def after_a_frame(page):
    page.evaluate("new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")


def double_tap(page, *spots):
    """Each touch carries its own time, so the two are as close together on a busy machine."""
    session, now = page.context.new_cdp_session(page), time.time()
    for index, (x, y) in enumerate(spots):
        touch = {"type": "touchStart", "touchPoints": [{"x": x, "y": y, "radiusX": 15, "radiusY": 15}]}
        session.send("Input.dispatchTouchEvent", {**touch, "timestamp": now + index * 0.2})
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": now + index * 0.2 + 0.05}
        )
        after_a_frame(page)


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


def test_a_double_tap_on_the_winning_die_and_a_double_enter_leave_the_result_on_show(visitor):
    page = visitor.open(size=(390, 664), before=quick, is_mobile=True)
    # The card lies over the dice, and has its buttons in another place for each of these.
    for dice, match in (("21", "0:0:0:1"), ("66", "0:0:0:1"), ("21", "0:0:0:5"), ("66", "4:0:0:5")):
        for die in (0, -1):
            go(page, f"xgid={(position := f'-A----------o-------------:0:0:1:{dice}:{match}:10')}")
            expect_xgid(page, position)
            game = page.url
            target(page, 1).tap()
            expect(button(page, "Done")).to_be_enabled()
            x, y = centre(page.locator("#dice .die").nth(die))
            double_tap(page, (x, y), (x + 6, y + 14))
            expect(page.locator(".result")).to_be_visible()
            assert page.url == game

    go(page, "pips")
    for box in (page.locator(".counting input").first, page.locator(".counting input").last):
        box.fill("100")
    question, session, now = xgid(page), page.context.new_cdp_session(page), time.time()
    for at, kind in enumerate(("keyDown", "keyUp") * 2):
        enter = {"key": "Enter", "code": "Enter", "text": "\r", "windowsVirtualKeyCode": 13}
        session.send("Input.dispatchKeyEvent", {"type": kind, "timestamp": now + at * 0.08, **enter})
        after_a_frame(page)
    assert (xgid(page), page.locator(".counting").count()) == (question, 0)


def test_keys_work_on_any_layout_and_the_dice_are_a_control(visitor):
    page = visitor.open("#xgid=-b----E-C---eE---c-e----AA:0:0:1:31:0:0:0:5:10", before=quick)
    session = page.context.new_cdp_session(page)

    def press(*keys):
        for text, code in keys:
            session.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": text, "text": text, "code": code})
            session.send("Input.dispatchKeyEvent", {"type": "keyUp", "key": text, "code": code})

    button(page, "Dice: 3 then 1. Swap them").click()
    button(page, "Dice: 1 then 3. Swap them").press("Enter")
    expect(button(page, "Dice: 3 then 1. Swap them")).to_be_visible()
    press(("и", "KeyB"), ("ф", "KeyA"), ("к", "KeyR"), (".", "Slash"), ("۲", "Digit2"), ("۱", "Digit1"))
    expect(page.get_by_label("Type your move")).to_have_value("bar/21")
    page.keyboard.press("Enter")
    press(("ی", "KeyD"))
    expect_xgid(page, "-b----E-C---eE---c-e-A--A-:0:0:-1:00:0:0:0:5:10")
    press(("к", "KeyR"))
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
