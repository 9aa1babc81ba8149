"""What the Analyse place needs a real browser for: pointers, layout, the workers and pictures."""

import re
import struct
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.e2e.filing import downloaded, drop, mat
from tests.e2e.playing import button, check_axe, drag, expect_xgid, go, quick
from tests.e2e.studying import CLIPBOARD, copied, expect_verdict
from tests.e2e.visits import PATIENCE_MS, wait_ready, wait_until

START = "-b----E-C---eE---c-e----B-"
RACE = "-ABBBCC-A-A--------ccbbbc-"
PIXELS = """async ([bytes, spots]) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    return spots.map(([x, y]) => pen.getImageData(x, y, 1, 1).data[0]);
}"""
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
    page = visitor.open("#analyse", before=quick, **CLIPBOARD)
    either_sides_checkers_are_dragged_and_typed(page)
    a_pasted_position_is_compared_rolled_out_in_two_sittings_and_copied(page)
    page.set_viewport_size({"width": 360, "height": 640})
    the_tools_fit_a_small_phone(page)


def either_sides_checkers_are_dragged_and_typed(page):
    drag(page, 24, 23)
    drag(page, 1, 2)
    page.keyboard.type("13/9\n")
    expect_xgid(page, "-aa---E-CA--eD---c-e---AA-:0:0:1:00:0:0:0:0:10")
    check_axe(page)


def a_pasted_position_is_compared_rolled_out_in_two_sittings_and_copied(page):
    button(page, "Paste a position").first.click()
    page.locator("dialog textarea").fill(f"What now? [XGID={START}:0:0:1:31:0:0:0:7:10]")
    page.locator("dialog").get_by_role("button", name="Analyse").click()
    expect_verdict(page, "Best: 8/5 6/5")
    button(page, "Show figures").click()
    drag(page, 6, 3)
    drag(page, 6, 5)
    expect(page.locator(".equities .shown")).to_have_text(re.compile(r"^6/5 6/3.*\)2$"))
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
    figures, played = page.locator("#tool .equities").text_content(), int(page.get_attribute("#tool progress", "value"))
    check_axe(page)
    button(page, "Copy as text").click()
    expect(page.locator("#toast")).to_contain_text("copied")
    assert re.search(rf"(?s)^XGID={START}.*8/5 6/5.*Depth 2.*Full · {played} trials.*±", copied(page))
    page.reload()
    wait_ready(page)
    button(page, "Rollout").click()
    expect(page.locator("#tool .equities")).to_have_text(figures)
    button(page, "Continue").click()
    expect(page.locator("#tool progress")).not_to_have_attribute("value", str(played))
    button(page, "Stop").click()


def the_tools_fit_a_small_phone(page):
    expect(page.locator(".judged tbody tr").nth(2)).to_be_attached()
    fits(page)
    go(page, f"analyse={RACE}:0:0:-1:00:2:3:0:7:10")
    button(page, "Every score").click()
    expect(page.locator(".grid button")).to_have_count(42, timeout=PATIENCE_MS)
    expect(page.locator(".grid button").first).to_be_in_viewport()
    expect(page.locator("#tool h3")).to_have_text("4-away – 5-away")
    for tab, words in (("Every score", ""), ("Take points", "Gammon value"), ("Race", "Effective pip count")):
        if words:
            button(page, tab).click()
        expect(page.locator("#tool")).to_contain_text(words)
        check_axe(page)
        fits(page)


def test_a_picture_of_a_position_stands_alone(visitor):
    page = visitor.open("#editor", before=quick)
    drop(page, {"a.mat": mat(1, "</text><script>&", "Bo")})
    expect(page.locator("#far, #near").filter(has_text="Bo")).to_be_visible()
    button(page, "Share").click()
    page.get_by_text("Export").click()
    name, content = downloaded(page, page.get_by_role("button", name="SVG"))
    root = ElementTree.fromstring(content)
    assert name == "position.svg"
    assert {node.tag.partition("}")[2] for node in root} == {"title", "desc", "path", "text"}
    assert "</text><script>&" in [node.text for node in root]
    assert sum(node.get("fill") == "#1b1e26" for node in root) == 15 + 1  # Dark checkers, and the one by the name.
    check_axe(page)

    _, content = downloaded(page, page.get_by_role("button", name="PNG"))
    assert struct.unpack(">II", content[16:24]) == tuple(map(int, root.get("viewBox").split()[2:]))
    near_six_point, far_six_point = page.evaluate(PIXELS, [list(content), [[924, 1200], [924, 185]]])
    assert near_six_point > 200 > 60 > far_six_point
    page.get_by_label("With the names").uncheck()
    page.get_by_label("White background").check()
    content = downloaded(page, page.get_by_role("button", name="SVG"))[1]
    assert b"script" not in content and ElementTree.fromstring(content)[2].get("fill") == "#ffffff"
    assert downloaded(page, page.get_by_role("button", name="SGF"))[1].startswith(b"(;FF[4]GM[6]")
