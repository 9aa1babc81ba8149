"""The analysis board."""

import re

from playwright.sync_api import expect

from tests.e2e.filing import drop
from tests.e2e.playing import button, check_axe, drag, go, quick
from tests.e2e.studying import CLIPBOARD, copied, expect_verdict, link
from tests.e2e.visits import PATIENCE_MS, wait_ready, wait_until
from tests.files.test_xg import annotated

START = "-b----E-C---eE---c-e----B-"
RACE = "-ABBBCC-A-A--------ccbbbc-"
# Looking and pressing in one step leaves the rollout no time to finish in between.
STOP_WITH_INTERVALS = """() => {
    const tool = document.querySelector("#tool");
    const stop = /±0/.test(tool.textContent) && tool.querySelector(".working button");
    if (stop) stop.click();
    return Boolean(stop);
}"""


def fits(page):
    """Nothing makes the page or the panel scroll sideways."""
    wide = "all => all.filter(node => node.clientWidth && node.scrollWidth > node.clientWidth + 1).length"
    assert page.eval_on_selector_all("#page, #panel, .study, .verdict", wide) == 0


def test_the_analysis_board(visitor):
    page = visitor.open("#open", before=quick, **CLIPBOARD)
    a_pasted_position_is_compared_rolled_out_in_two_sittings_and_copied(page)
    page.set_viewport_size({"width": 360, "height": 640})
    the_tools_fit_a_small_phone(page)
    xgs_figures_stand_beside_ours(page)


def a_pasted_position_is_compared_rolled_out_in_two_sittings_and_copied(page):
    page.locator("dialog textarea").fill(f"What now? [XGID={START}:0:0:1:31:0:0:0:7:10]")
    button(page, "Analyse").click()
    expect_verdict(page, "Best: 8/5 6/5")
    assert page.locator(".verdict").bounding_box()["width"] > 500
    drag(page, 6, 3)
    drag(page, 6, 5)
    expect(page.locator(".lines .shown")).to_have_text(re.compile(r"^6/5 6/3.*\)2$"))
    expect(page.locator(".reasons")).to_contain_text("If you play 6/5 6/3")
    button(page, "Replies").focus()
    page.keyboard.press("Enter")
    expect(page.locator(".grid button")).to_have_count(36)
    page.locator(".grid button").last.click()
    expect(page.locator(".replies caption")).to_contain_text("6-6")
    check_axe(page)

    button(page, "Rollout").click()
    page.get_by_label("Full").check()
    button(page, "Roll out").click()
    wait_until(page, STOP_WITH_INTERVALS)
    expect(button(page, "Continue")).to_be_visible()
    figures, played = page.locator("#tool .lines").text_content(), int(page.get_attribute("#tool progress", "value"))
    check_axe(page)
    button(page, "Copy as text").click()
    expect(page.locator("#toast")).to_contain_text("copied")
    assert re.search(rf"(?s)^XGID={START}.*8/5 6/5.*Depth 2.*Full · {played} trials.*±", copied(page))
    page.reload()
    wait_ready(page)
    button(page, "Rollout").click()
    expect(page.locator("#tool .lines")).to_have_text(figures)
    button(page, "Continue").click()
    expect(page.locator("#tool progress")).not_to_have_attribute("value", str(played))
    button(page, "Stop").click()


def the_tools_fit_a_small_phone(page):
    expect(page.locator(".judged tbody tr").nth(2)).to_be_attached()
    fits(page)
    go(page, f"analyse={RACE}:0:0:-1:00:2:3:0:7:10")
    button(page, "Every score").click()
    expect(page.locator(".grid button")).to_have_count(42, timeout=PATIENCE_MS)
    expect(page.locator("#tool h3")).to_have_text("4 away – 5 away")
    for tab, words in (("Every score", ""), ("Take points", "Gammon value"), ("Race", "Effective pip count")):
        if words:
            button(page, tab).click()
        expect(page.locator("#tool")).to_contain_text(words)
        check_axe(page)
        fits(page)


def xgs_figures_stand_beside_ours(page):
    drop(page, {"final.xg": annotated()})
    link(page, "Review").click()
    expect(page.locator(".review .ratings")).to_be_visible()
    go(page, page.url.partition("#")[2].replace("review", "analysis") + "&at=1")
    expect(page.get_by_role("table", name="XG’s analysis")).to_be_visible()
    expect(page.get_by_role("table", name="Best plays")).to_be_visible()
    expect(page.locator(".comment")).to_contain_text("Best!")
    check_axe(page)
