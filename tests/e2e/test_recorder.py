from playwright.sync_api import expect

from tests.e2e.playing import button, check_axe, quick


def test_a_match_is_typed_faster_than_it_is_ranked_and_a_roll_is_corrected(visitor):
    page = visitor.open("#record", before=quick)
    page.get_by_label("White").fill("Ann")
    page.get_by_label("Black").fill("<i>Bo")
    check_axe(page)
    button(page, "Start").click()
    expect(page.locator("#status")).to_have_text("What did Ann roll?")
    button(page, "Turn the board round").click()  # Enter must not press this again.
    page.keyboard.type("31\n42q6113/7 8/7\n5413/4\nxt")
    moves = ["3-1 8/5 6/5", "4-2 8/4 6/4", "6-1 13/7 8/7", "5-4 13/4", "Doubles to 2", "Takes"]
    expect(page.locator(".moves li")).to_have_text(moves)

    page.keyboard.press("PageUp")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("43\n")
    expect(page.locator("#status")).to_have_text("“8/4 6/4” no longer fits 4-3. Enter the play.")
    check_axe(page)
    page.keyboard.type("13/9 13/10\n")
    expect(page.locator(".moves li")).to_have_text([moves[0], "4-3 13/10 13/9", *moves[2:]])
