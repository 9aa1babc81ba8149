from datetime import datetime

from playwright.sync_api import expect

from barpoint.assets import static_file
from tests.e2e.playing import button, check_axe, expect_xgid, quick
from tests.e2e.visits import PATIENCE_MS, PHONE, wait_offline_ready, wait_ready

BUTTONS = {"double": "Double", "roll": "No double", "take": "Take", "pass": "Pass"}


def solve(page, line):
    xgid, answer = line.split(" ", 1)
    expect_xgid(page, xgid)
    if answer not in BUTTONS:
        page.get_by_label("Type your move").fill(answer)
        page.keyboard.press("Enter")
    button(page, BUTTONS.get(answer, "Done")).click()
    expect(page.locator(".streak")).to_contain_text("Solved.", timeout=PATIENCE_MS)


def test_the_puzzle_on_two_days_of_which_the_second_is_offline(visitor, host):
    def on_new_years_morning(page):  # In Tokyo; in Greenwich it is still the day before.
        quick(page)
        page.clock.set_system_time(datetime.fromisoformat("2026-12-31T20:00Z"))

    puzzles = static_file("puzzles.txt").read_text().splitlines()
    page = visitor.open("#daily", PHONE, before=on_new_years_morning, timezone_id="Asia/Tokyo", service_workers="allow")
    solve(page, puzzles[1])
    check_axe(page)
    wait_offline_ready(page)
    host.stop()
    page.clock.set_system_time(datetime.fromisoformat("2027-01-01T16:00Z"))
    page.reload()
    wait_ready(page)
    solve(page, puzzles[2])
    expect(page.locator(".streak")).to_contain_text("2 days in a row.")
