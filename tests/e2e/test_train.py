"""What the Train place needs a real browser for: links between browsers, layout, paper and the keyboard."""

import re

from playwright.sync_api import expect

from tests.e2e.playing import button, check_axe, go, quick
from tests.e2e.studying import CLIPBOARD, copied, expect_verdict, type_play
from tests.e2e.visits import DESKTOP, PATIENCE_MS

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"


def test_homework_goes_there_and_back_between_fresh_browsers(visitor):
    teacher = visitor.open("#collections", DESKTOP, before=quick, **CLIPBOARD)
    button(teacher, "New collection…").click()
    teacher.get_by_label("Name of the collection").fill("First <i>rolls")
    for dice, note in (("31", "Make the five point."), ("42", "")):
        teacher.get_by_label("Position ID").fill(START.format(dice))
        teacher.get_by_role("textbox", name="Note").fill(note)
        button(teacher, "Save").click()
        if note:
            teacher.get_by_role("link", name="First <i>rolls").click()
            button(teacher, "Add a position…").click()
    expect(teacher.locator(".gallery > li")).to_have_count(2)
    button(teacher, "Share").click()
    button(teacher, "QR code").click()
    expect(teacher.locator("dialog .qr")).to_be_visible(timeout=PATIENCE_MS)
    button(teacher, "Copy").click()
    expect(teacher.locator("#toast")).to_contain_text("copied")

    pupil = visitor.open(copied(teacher), (360, 640), before=quick, **CLIPBOARD)
    expect(pupil.locator("#top h1")).to_have_text("First <i>rolls")
    expect(pupil.get_by_text("Make the five point.")).to_have_count(0)
    button(pupil, "Start").click()
    for play, verdict, onward in (("6/2", "Blunder", "Next drill"), ("8/4 6/4", "Right!", "Finish")):
        expect(button(pupil, "Done")).to_be_visible()
        type_play(pupil, play)
        expect_verdict(pupil, verdict)
        if onward == "Next drill":
            expect(pupil.get_by_text("Make the five point.")).to_be_in_viewport(ratio=0.99)
        button(pupil, onward).click()
    button(pupil, "Send my answers").click()
    pupil.get_by_label("Your name").fill("Zoë <b>")
    button(pupil, "Make the link").click()
    button(pupil, "Copy").click()
    expect(pupil.locator("#toast")).to_contain_text("copied")

    teacher.goto(copied(pupil))
    expect(teacher.locator(".pupils")).to_contain_text("Zoë <b> 1 of 2 right")
    expect(teacher.locator(".given")).to_have_text([re.compile("Blunder +6/2 Zoë <b>"), "✓ 8/4 6/4 Zoë <b>"])
    check_axe(teacher)
    button(teacher, "Print").click()
    expect(teacher.locator(".answers > ol > li")).to_have_count(2, timeout=PATIENCE_MS)
    assert teacher.pdf().count(b"/Type /Page\n") == 2

    a_double_enter_leaves_the_pip_trainers_verdict(pupil)
    large_text_leaves_a_lessons_rule_task_and_buttons_apart(pupil)


def large_text_leaves_a_lessons_rule_task_and_buttons_apart(page):
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for key, title in (("off", "Bear off"), ("anchors", "Get an anchor")):
        go(page, f"learn={key}")
        expect(page.locator(".lesson h2")).to_contain_text(title)
        parts = page.locator(".lesson h2 + p"), page.locator(".lesson .task"), button(page, "Done")
        rule, task, done = (each.bounding_box() for each in parts)
        assert rule["y"] + rule["height"] <= task["y"] and task["y"] + task["height"] <= done["y"]
        parts[-1].scroll_into_view_if_needed()
        expect(parts[-1]).to_be_in_viewport(ratio=0.99)


def a_double_enter_leaves_the_pip_trainers_verdict(page):
    go(page, "pips")
    for name in ("You", "Opponent"):
        page.get_by_label(name, exact=True).fill("1")
    expect(page.locator("#near .pips").last).to_be_hidden()
    page.evaluate("addEventListener('click', (event) => (window.pressed = event.target.id))")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect_verdict(page, "Not quite")
    expect(button(page, "Next")).to_be_focused()
    assert page.evaluate("window.pressed") != "next-question"
