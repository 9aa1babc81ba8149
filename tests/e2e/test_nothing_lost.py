"""Storage that misbehaves, a second tab, and a fault in our own code."""

import pytest
from playwright.sync_api import expect

from tests.e2e.playing import button, expect_xgid, target, xgid
from tests.e2e.visits import run_python, wait_ready

LINK = "#xgid=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10"
PLAYED = "-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:5:10"
BLOCKED = """for (const name of ["localStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });"""
FULL = 'Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };'
IGNORE_WAKING = """for (const kind of ["focus", "visibilitychange"])
    addEventListener(kind, (event) => event.stopImmediatePropagation(), true);"""


def make_the_five_point(page):
    target(page, 5).click()
    button(page, "Done").click()
    expect_xgid(page, PLAYED)


@pytest.mark.parametrize(("script", "cause"), [(BLOCKED, "block"), (FULL, "full")], ids=["blocked", "full"])
def test_refused_storage_gets_a_message_and_play_goes_on(visitor, script, cause):
    page = visitor.open(LINK, before=lambda page: page.add_init_script(script))
    expect(page.locator("#toast")).to_contain_text(cause)
    make_the_five_point(page)
    page.get_by_role("link", name="Start screen").click()
    page.get_by_role("button", name="Continue").click()
    expect(button(page, "Roll")).to_be_visible()
    assert xgid(page) == PLAYED


def test_damaged_data_is_set_aside_and_play_goes_on(visitor, host):
    page = visitor.open(LINK)
    make_the_five_point(page)
    page.get_by_role("link", name="Start screen").click()
    page.evaluate(
        "Object.keys(localStorage).filter(k => k.includes('.match.')).forEach(k => localStorage[k] = '{oops')"
    )
    page.reload()
    wait_ready(page)
    expect(page.locator("#toast")).to_contain_text("set aside")
    assert "{oops" in page.evaluate("Object.values(localStorage)")
    page.goto(host.url + LINK)
    expect(button(page, "Done")).to_be_visible()
    make_the_five_point(page)


def test_two_tabs_do_not_overwrite_each_other(visitor):
    first = visitor.open(LINK)
    target(first, 8).click()
    second = first.context.new_page()
    # Windows side by side: neither is told that it has come to the front.
    first.evaluate(IGNORE_WAKING)
    second.goto(first.url)
    wait_ready(second)
    target(second, 6).click()
    button(second, "Done").click()
    target(first, 24).click()
    expect(first.locator("#toast")).to_contain_text("goes on in a copy")
    button(first, "Done").click()
    games = xgid(first), xgid(second)
    for page in (first, second):
        page.reload()
        wait_ready(page)
    assert (xgid(first), xgid(second)) == games
    assert games[0] != games[1] == PLAYED


def test_a_python_error_is_readable_and_leaves_the_game_intact(visitor):
    visitor.allow("ZeroDivisionError")
    page = visitor.open(LINK)
    run_python(page, "import barpoint.browser.screens.play as play; good = play.update; play.update = lambda *_: 1 / 0")
    target(page, 8).click()
    expect(page.locator("#toast")).to_contain_text("Something went wrong in Barpoint (ZeroDivisionError")
    run_python(page, "play.update = good")
    make_the_five_point(page)
