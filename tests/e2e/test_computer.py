"""Playing the computer, whose engine runs in a worker."""

import re

from playwright.sync_api import expect

from barpoint.formats import parse_id
from tests.e2e.playing import button, by_typing, expect_xgid, go, next_prompt, play_game, quick, settings, target, xgid
from tests.e2e.visits import PATIENCE_MS, PHONE, wait_offline_ready, wait_ready


def test_a_game_against_the_computer_by_keyboard_with_the_network_off(visitor, host):
    page = visitor.open(before=settings(has_played=True), service_workers="allow")
    wait_offline_ready(page)
    host.stop()
    page.context.set_offline(True)
    page.reload()
    wait_ready(page)
    page.get_by_role("button", name="New match").press("Enter")
    page.get_by_label("World class").check()
    button(page, "Start").press("Enter")
    keys = {"Roll": "r", "Done": "d", "Take": "t"}

    def press(name):
        page.keyboard.press(keys[name]) if name in keys else button(page, name).press("Space")

    play_game(page, by_typing, press)
    expect(page.locator("#speech")).to_contain_text("won the game")
    expect(page.get_by_role("link", name="Turning point")).to_be_visible(timeout=PATIENCE_MS)


def test_a_turkish_newcomer_plays_tavla_to_five_and_wins_a_mars(visitor):
    page = visitor.open(size=PHONE, before=quick, locale="tr-TR")
    page.locator("[data-go='new=computer']").tap()
    expect_xgid(page, "-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:5:00")
    expect(page.locator("#top h1")).to_contain_text("tavla", ignore_case=True)
    page.locator("[data-do=roll]").tap()
    # Two marses and a single game are given away. At match point a mars counts for nothing, and is not offered.
    for score, offers in (("2", 2), ("4", 2), ("5", 1)):
        if score != "2":
            page.locator("[data-do=next_game]").tap()
        page.locator("[data-do=open_menu]").tap()
        page.locator("[data-do=ask_to_resign]").tap()
        expect(page.locator("[data-do=resign]")).to_have_count(offers)
        page.locator("[data-do=resign]").last.tap()
        expect(page.locator(".scoreline b")).to_have_text(["0", score])
        assert ("mars" in page.inner_text(".result").lower()) == (offers == 2)
    expect(page.locator("[data-do=rematch]")).to_be_visible()

    go(page, "setup=-A----------o-------------:0:0:1:21:3:0:0:5:00&rules=tavla")
    page.locator("dialog [type=submit]").tap()
    target(page, 1).tap()
    page.locator("[data-do=done]").tap()
    expect(page.locator(".result.won")).to_contain_text(re.compile("mars", re.IGNORECASE))
    expect(page.locator(".scoreline b")).to_have_text(["5", "0"])


def test_the_computer_plays_where_the_browser_refuses_locks(visitor):
    refusal = "navigator.locks.request = () => Promise.reject(new DOMException('', 'SecurityError'))"
    page = visitor.open("#new=computer", before=lambda page: (quick(page), page.add_init_script(refusal)))
    button(page, "Roll").click()
    if next_prompt(page) == "done":
        by_typing(page, parse_id(xgid(page)))
        button(page, "Done").click()
    expect(page.locator("#speech")).to_contain_text("The computer played")
