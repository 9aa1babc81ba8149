"""Two players at one screen, through the page contract."""

import re

from playwright.sync_api import expect

from barpoint.formats import parse_id
from barpoint.rules import BAR, OFF
from tests.e2e.playing import button, centre, drag, expect_xgid, play_game, quick, racing_play, target, xgid
from tests.e2e.visits import PHONE, wait_ready, wait_until

OPENING = "-b----E-C---eE---c-e----B-"
AFTER_31 = "-b---BD-B---eE---c-e----B-"


def go(page, position):
    page.evaluate("position => { location.hash = `xgid=${position}` }", position)
    expect_xgid(page, position)


def by_tapping(page, state):
    bottom, steps = state.turn == 1, racing_play(state).steps
    if len(steps) == 2 and steps[0].die < steps[1].die:
        page.touchscreen.tap(*centre(page.locator("#dice")))
    for step in steps:
        page.touchscreen.tap(*centre(target(page, step.source, bottom)))


def test_a_whole_game_by_taps_on_a_phone(visitor):
    page = visitor.open(size=PHONE, before=quick)
    page.get_by_role("button", name="Two players").tap()
    play_game(page, by_tapping, lambda name: page.touchscreen.tap(*centre(page.locator(f"[data-do={name.lower()}]"))))
    expect(page.locator("#notice h2")).to_contain_text("wins")
    board = xgid(page)[:26]
    assert board in (board.upper(), board.lower())
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    button(page, "Rematch").tap()
    expect_xgid(page, f"{OPENING}:0:0:1:00:0:0:0:1:10")


def test_drags_on_a_desktop(visitor):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:65:0:0:0:0:10")
    page.mouse.move(*centre(target(page, 24)))
    page.mouse.down()
    expect(page.locator("#reach .target")).to_have_count(2)
    page.mouse.move(*centre(target(page, 19)), steps=3)
    page.mouse.up()
    expect(page.locator("#status")).to_contain_text("The 19 point is closed")
    drag(page, 24, 13)
    button(page, "Undo").click()
    expect(button(page, "Done")).to_be_disabled()
    drag(page, 18, 13)
    assert xgid(page) == f"{OPENING}:0:0:1:65:0:0:0:0:10"
    button(page, "Done").click()
    expect_xgid(page, "-b----E-C---eF---c-e----A-:0:0:-1:00:0:0:0:0:10")

    go(page, "a--A--------------------b-:0:0:-1:31:0:0:0:0:10")
    target(page, 24).click()
    expect(page.locator("#status")).to_have_text("Enter from the bar first.")
    drag(page, BAR, 22, bottom=False)
    drag(page, 22, 21, bottom=False)
    button(page, "Done").click()
    expect_xgid(page, "----a-------------------bA:0:0:1:00:0:0:0:0:10")

    go(page, "---A-A-------------o------:0:0:1:63:0:0:0:0:10")
    drag(page, 3, OFF)
    drag(page, 5, OFF)
    button(page, "Done").click()
    expect(page.locator("#notice")).to_contain_text("A gammon! 2 points.")


def test_cube_turns_resignations_and_turns_that_pass(visitor):
    page = visitor.open(f"#xgid={AFTER_31}:0:0:1:00:0:0:0:3:10", before=quick)
    spots = {name: centre(button(page, name)) for name in ("Roll", "Double")}
    button(page, "Double").dblclick()
    expect_xgid(page, f"{AFTER_31}:0:0:1:D:0:0:0:3:10")
    spots |= {name: centre(button(page, name)) for name in ("Take", "Pass")}
    button(page, "Take").click()
    expect_xgid(page, f"{AFTER_31}:1:-1:1:00:0:0:0:3:10")
    expect(button(page, "Double")).to_have_count(0)
    button(page, "Roll").click()
    spots["Done"] = centre(button(page, "Done"))
    assert len({(x // 40, y // 40) for x, y in spots.values()}) == 5

    for answer in ("Play on", "Accept"):
        button(page, "Menu").click()
        button(page, "Resign…").click()
        button(page, "A single game: 2 points").click()
        button(page, answer).click()
    button(page, "Next game").click()
    expect_xgid(page, f"{OPENING}:0:0:1:00:0:2:1:3:10")
    expect(page.locator("#top")).to_contain_text("Crawford")

    go(page, f"{AFTER_31}:0:0:1:D:0:0:3:0:10")
    button(page, "Beaver").click()
    button(page, "Pass").click()
    expect(page.locator("#notice")).to_contain_text("Black wins")

    page.evaluate("location.hash = 'xgid=-b-B--B------------m------:0:0:1:55:0:0:0:0:10'")
    expect_xgid(page, "-b-B--B------------m------:0:0:-1:00:0:0:0:0:10")
    expect(page.locator("#status")).to_contain_text("White could not move")


def test_a_reload_or_a_killed_tab_resumes_in_mid_turn(visitor, host):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:00:0:0:0:5:10")
    button(page, "Roll").click()
    rolled = xgid(page)
    target(page, 8).click()
    expect(page.locator("#near")).not_to_contain_text("167")
    stepped = page.inner_text("#near")
    page.reload()
    wait_ready(page)
    assert (xgid(page), page.inner_text("#near")) == (rolled, stepped)
    second = page.context.new_page()
    page.close()
    second.goto(host.url)
    wait_ready(second)
    assert (xgid(second), second.inner_text("#near")) == (rolled, stepped)
    button(second, "Undo").click()
    assert (xgid(second), parse_id(rolled).dice is None) == (rolled, False)
    second.go_back()
    expect(second.get_by_role("button", name="Continue")).to_be_visible()


def test_links_open_in_a_fresh_browser_and_bad_ones_say_so(visitor):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:31:2:4:0:7:10", permissions=["clipboard-read", "clipboard-write"])
    target(page, 5).click()
    button(page, "Done").click()
    button(page, "Share").click()
    copied = {}
    for label, route in (("Link to this position", "#xgid="), ("Link to the whole match", "#match=")):
        button(page, f"Copy a {label.lower()}").click()
        expect(page.locator("#toast")).to_contain_text("The link is copied.")
        wait_until(page, "async (route) => (await navigator.clipboard.readText()).includes(route)", route)
        copied[label] = page.evaluate("navigator.clipboard.readText()")
    copied["GNUbg ID"] = page.locator("input[name=gnubg]").input_value()

    fresh = visitor.open(copied["Link to the whole match"])
    expect_xgid(fresh, xgid(page))
    button(fresh, "Previous move").click()
    expect_xgid(fresh, f"{OPENING}:0:0:1:00:2:4:0:7:10")
    fresh.get_by_role("link", name="3-1 8/5 6/5").click()
    expect_xgid(fresh, xgid(page))

    link = copied["Link to the whole match"]
    altered = link[:-9] + ("b" if link[-9] == "a" else "a") + link[-8:]
    for bad, cause in (
        (link[:-9], "cut off"),
        (altered, "altered"),
        (copied["Link to this position"][:-12], "cut off"),
    ):
        fresh.goto(bad)
        expect(fresh.get_by_role("alert")).to_contain_text(cause)
    button(fresh, "Paste a link").click()
    fresh.get_by_role("textbox").fill("<b>nonsense")
    button(fresh, "Open").click()
    expect(fresh.locator("dialog [role=alert]")).to_contain_text("“<b>nonsense” is not a Barpoint link")
    fresh.get_by_role("textbox").fill(copied["GNUbg ID"])
    button(fresh, "Analyse").click()
    expect(fresh).to_have_url(re.compile("#analyse="))
    expect_xgid(fresh, xgid(page))
    go(fresh, f"{OPENING}:0:0:1:00:0:0:0:0:10")
    fresh.goto(copied["Link to this position"].replace(":0:", "%3A0%3A") + ").")
    expect_xgid(fresh, xgid(page))


def test_settings_apply_at_once_and_last(visitor):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:31:0:0:0:0:10")
    assert centre(target(page, 1))[0] > centre(target(page, 12))[0]
    button(page, "Menu").click()
    page.get_by_role("link", name="Settings").click()
    for choice in ("Linen", "Left", "Dark"):
        page.get_by_role("radio", name=choice).check()
    page.get_by_role("switch", name="Pip counts").uncheck()
    page.reload()
    wait_ready(page)
    expect(page.locator("html")).to_have_attribute("data-theme", "linen")
    expect(page.locator("#near")).to_have_text("Black Score 0", use_inner_text=True)
    assert centre(target(page, 1))[0] < centre(target(page, 12))[0]
    drag(page, 13, 9)
    expect(button(page, "Done")).to_be_enabled()
