"""Storage that misbehaves, a second tab, and a fault in our own code."""

import pytest
from playwright.sync_api import expect

from tests.e2e import faults
from tests.e2e.filing import drop, mat, rows
from tests.e2e.playing import button, expect_xgid, go, target, xgid
from tests.e2e.visits import another_tab, run_python, wait_ready

LINK = "#xgid=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10"
PLAYED = "-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:5:10"
BLOCKED = """for (const name of ["localStorage", "indexedDB"])
    Object.defineProperty(window, name, { get() { throw new DOMException("denied", "SecurityError"); } });"""
FULL = 'Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); };'
LOSE_CONNECTION = """(times) => {
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...given) {
        if (times-- > 0) throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
        return begin.apply(this, given);
    };
}"""


def make_the_five_point(page):
    target(page, 5).click()
    button(page, "Done").click()
    expect_xgid(page, PLAYED)


@pytest.mark.parametrize(("script", "cause"), [(BLOCKED, "block"), (FULL, "full")], ids=["blocked", "full"])
def test_refused_storage_gets_a_message_and_play_goes_on(visitor, script, cause):
    page = visitor.open(LINK, before=lambda page: page.add_init_script(script))
    expect(page.locator("#toast")).to_contain_text(cause)
    make_the_five_point(page)
    go(page, "")
    page.locator("[data-go^='play=']").click()
    expect(button(page, "Roll")).to_be_visible()
    assert xgid(page) == PLAYED
    go(page, "library")
    expect(page.locator("#page")).to_contain_text("does not let Barpoint store" if cause == "block" else "Resume")


def test_a_tab_follows_another_and_one_that_missed_the_news_goes_on_in_a_copy(visitor):
    first = visitor.open(LINK, before=lambda page: page.add_init_script(faults.DEAF_TAB))
    target(first, 8).click()
    second, third = another_tab(first), another_tab(first)
    target(second, 6).click()
    button(second, "Done").click()
    expect_xgid(third, PLAYED)
    target(first, 24).click()
    button(first, "Done").click()
    expect(first.locator("#toast")).to_contain_text("goes on in a copy")
    games = xgid(first), xgid(second)
    for page in (first, second):
        page.reload()
        wait_ready(page)
    assert (xgid(first), xgid(second)) == games
    assert games[0] != games[1] == PLAYED


def test_a_lost_connection_to_the_library_is_opened_again_or_else_offers_a_reload(visitor):
    page = visitor.open("#library")
    page.evaluate(LOSE_CONNECTION, 1)
    drop(page, {"a.mat": mat(0)})
    page.wait_for_url("**/#replay=*")
    page.evaluate(LOSE_CONNECTION, 999)
    go(page, "library")
    button(page, "Reload").click()
    expect(rows(page)).to_have_count(1)


def test_a_python_error_is_readable_and_leaves_the_game_intact(visitor):
    visitor.allow("ZeroDivisionError")
    page = visitor.open(LINK)
    run_python(page, "from barpoint.storage.store import Store; good, Store.keep = Store.keep, lambda *_: 1 / 0")
    make_the_five_point(page)
    expect(page.locator("#toast")).to_contain_text("Something went wrong in Barpoint (ZeroDivisionError")
    run_python(page, "Store.keep = good")
    button(page, "Roll").click()
    expect(button(page, "Done")).to_be_visible()
    position = xgid(page)
    page.reload()
    expect_xgid(page, position)
