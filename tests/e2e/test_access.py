"""Keyboard, screen readers, zoom and axe-core, on the screens of play."""

import pytest
from playwright.sync_api import expect

from tests.e2e.playing import button, check_axe, expect_xgid, quick, settings, target

OPENING = "-b----E-C---eE---c-e----B-"


def test_a_turn_the_cube_and_a_bear_off_by_moving_focus(visitor):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:31:0:0:0:0:10", before=quick)
    speech, press = page.get_by_role("log"), page.keyboard.press
    while not page.evaluate("document.activeElement.dataset.point"):
        press("Tab")
    expect(page.locator(":focus")).to_have_accessible_name("Point 8: White 3")
    for key in ("s", "Enter", "u", "s", "Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        press(key)
    expect(speech).to_contain_text("6/5. Press Done.")
    button(page, "Done").press("Enter")
    press("x")
    expect(speech).to_contain_text("Black doubled to 2.")
    press("d")
    press("r")
    press("t")
    expect_xgid(page, "-b---BD-B---eE---c-e----B-:1:1:-1:00:0:0:0:0:10")
    press("l")
    expect(page.locator("#toast")).to_contain_text("Black: 2 on 24, 5 on 13, 3 on 8, 5 on 6; 167 pips.")

    press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    press("r")
    press("Escape")
    expect(target(page, 6)).to_be_focused()
    expect(button(page, "Roll")).to_be_visible()

    page.evaluate("location.hash = 'xgid=---A-A-------------n------:0:0:1:63:0:0:0:0:10'")
    expect(page.locator("#status")).to_contain_text("White to play 6-3.")
    target(page, 1).focus()
    for key in ("ArrowRight", "Enter", "Enter", "d"):
        press(key)
    expect(speech).to_contain_text("White won the game. That is 1 point.")


def test_after_a_typed_move_enter_moves_nothing_and_an_arrow_goes_to_the_points(visitor):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:31:0:0:0:0:10", before=quick)
    page.keyboard.type("6/5\n\n")
    expect(page.locator("#board")).to_be_focused()
    expect(button(page, "Done")).to_be_disabled()
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_accessible_name("Point 8: White 3")


def test_a_screen_readers_click_swaps_the_dice_and_moves_a_checker(visitor):
    page = visitor.open(f"#xgid={OPENING}:0:0:1:31:0:0:0:0:10")
    button(page, "Dice: 3 then 1. Swap them").dispatch_event("click")
    target(page, 6).dispatch_event("click")
    expect(target(page, 5)).to_have_accessible_name("Point 5: White 1")
    expect(page.get_by_role("img", name="Dice: 1-3")).to_be_attached()


@pytest.mark.parametrize(("theme", "size"), [("linen", (360, 640)), ("contrast", (720, 450))])
def test_axe_finds_nothing_in_the_themes_that_the_tour_does_not_use(visitor, theme, size):
    page = visitor.open(size=size, before=settings(has_played=True, theme=theme))

    def check(shown):
        page.locator(shown).first.wait_for()
        check_axe(page)

    def go(route, shown):
        page.evaluate("route => { location.hash = route }", route)
        check(shown)

    check("#home")
    go("settings", "dialog h2")
    go("match=broken", ".problem")
    go(f"xgid={OPENING}:0:0:1:31:0:0:0:7:10", ".spot-done")
    button(page, "Hint").click()
    button(page, "Show figures").click()
    check(".ranked")
    button(page, "Play it").click()
    button(page, "Done").click()
    button(page, "Double").click()
    check(".spot-take")
    button(page, "Pass").click()
    check(".scoreline")
    button(page, "Menu").click()
    button(page, "Move list").click()
    check(".scrubber")
