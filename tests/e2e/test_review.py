"""What a review needs a real browser for: the background workers, the chart and a small phone's room."""

import re

from playwright.sync_api import expect

from barpoint.formats import make_link
from tests.coach.helpers import sloppy_match
from tests.e2e.playing import button, check_axe, quick
from tests.e2e.studying import link
from tests.e2e.visits import PATIENCE_MS, wait_until

# Looking and pressing in one step leaves the review no time to finish in between.
STOP_ONCE_UNDER_WAY = """() => {
    const stop = document.querySelector(".reviewing:has(progress:not([value='0'])) button");
    stop?.click();
    return Boolean(stop);
}"""


def test_a_linked_match_is_reviewed_in_two_sittings_and_its_reasons_are_in_sight(visitor):
    match = sloppy_match(1, games=1)
    page = visitor.open(f"#match={make_link(match)}", size=(360, 640), before=quick)
    link(page, "Review").click()
    wait_until(page, STOP_ONCE_UNDER_WAY)
    expect(button(page, "Continue")).to_be_visible()
    assert 0 < int(page.get_attribute(".reviewing progress", "value")) < len(match.events)
    button(page, "Continue").click()
    expect(page.locator(".reviewing")).to_have_count(0, timeout=PATIENCE_MS)
    button(page, "Stop").click()  # The deeper pass.
    page.get_by_role("group", name="Which player were you?").get_by_label("Ada").check()
    check_axe(page)
    page.locator(".chart").click()
    expect(page).to_have_url(re.compile(r"#analysis=\w+&at=\d\d"))
    expect(page.locator("#near")).to_contain_text("Ada")
    button(page, "Previous mistake").click()
    expect(page.locator(".why")).to_be_in_viewport(ratio=0.99)
    expect(button(page, "Replay")).to_be_in_viewport(ratio=0.99)
    check_axe(page)
    button(page, "Replay").click()
    expect(page.locator(".moves [aria-current] .badge")).to_be_in_viewport()
    check_axe(page)
