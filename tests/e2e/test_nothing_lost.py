"""Storage that misbehaves, a second tab, and a fault in our own code."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from barpoint.formats import make_xgid, parse_id
from barpoint.storage.match_format import load_record
from tests.e2e import faults
from tests.e2e.filing import drop, mat, rows, stored
from tests.e2e.playing import button, by_typing, expect_xgid, quick, target, xgid
from tests.e2e.visits import run_python, wait_ready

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
CASES = Path(__file__).parents[1] / "storage/cases"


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


def second_tab(page, script=""):
    tab = page.context.new_page()
    tab.add_init_script(script)
    tab.goto(page.url)
    wait_ready(tab)
    return tab


def test_a_tab_follows_another_and_one_that_missed_the_news_goes_on_in_a_copy(visitor):
    first = visitor.open(LINK, before=lambda page: page.add_init_script(faults.DEAF_TAB))
    target(first, 8).click()
    second, third = second_tab(first), second_tab(first)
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


def test_a_backup_dropped_on_the_open_board_moves_it_on(visitor):
    early, later = (CASES / f"backup-{name}.jsonl" for name in ("early", "later"))
    restored = load_record(next(line["text"] for line in map(json.loads, later.open()) if line.get("part") == "match"))
    page = visitor.open(before=quick)
    drop(page, {"early": early.read_bytes()})
    expect(page.locator("#import-status")).to_have_text("1 backup restored.")
    button(page, "Close").click()
    page.get_by_role("button", name="Continue").click()
    page.wait_for_url("**/#play=*")
    drop(page, {"later": later.read_bytes()})
    expect_xgid(page, make_xgid(restored.match.state)[5:])
    button(page, "Close").click()
    if not restored.match.state.dice:
        button(page, "Roll").click()
    by_typing(page, parse_id(xgid(page)))
    button(page, "Done").click()
    position = xgid(page)
    page.evaluate("location.hash = 'library'")
    expect(rows(page)).to_have_count(1)
    assert json.loads(stored(page, "matches")[0])["log"].startswith(f"{restored.log} ")

    # With localStorage full, the library has the longer copy.
    rows(page).get_by_role("link").click()
    expect_xgid(page, position)
    page.evaluate(FULL + "0")
    button(page, "Roll").click()
    expect(page.locator("#toast")).to_contain_text("storage is full")
    position = xgid(page)
    page.evaluate("location.hash = 'library'")
    expect(rows(page)).to_have_count(1)
    page.go_back()
    page.reload()
    wait_ready(page)
    expect_xgid(page, position)


def test_a_lost_connection_to_the_library_is_opened_again_or_else_offers_a_reload(visitor):
    page = visitor.open("#library")
    page.evaluate(LOSE_CONNECTION, 1)
    drop(page, {"a.mat": mat(0)})
    page.wait_for_url("**/#replay=*")
    page.evaluate(LOSE_CONNECTION, 999)
    page.evaluate("location.hash = 'library'")
    button(page, "Reload").click()
    expect(rows(page)).to_have_count(1)


def test_a_python_error_is_readable_and_leaves_the_game_intact(visitor):
    visitor.allow("ZeroDivisionError")
    page = visitor.open(LINK)
    run_python(page, "import barpoint.session.session as play; good = play.update; play.update = lambda *_: 1 / 0")
    target(page, 8).click()
    expect(page.locator("#toast")).to_contain_text("Something went wrong in Barpoint (ZeroDivisionError")
    run_python(page, "play.update = good")
    make_the_five_point(page)
