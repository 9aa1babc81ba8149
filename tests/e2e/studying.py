"""Reviews, drills and the analysis board, as a person uses them."""

from playwright.sync_api import expect

from barpoint.components.puzzle import mark
from barpoint.formats import make_play, parse_id
from barpoint.rules import Play
from tests.coach.helpers import engine
from tests.e2e.playing import button, by_typing, xgid
from tests.e2e.visits import PATIENCE_MS
from tests.engine.helpers import run

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def copied(page):
    return page.evaluate("navigator.clipboard.readText()")


def type_play(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    button(page, "Done").click()


def type_best_play(page):
    state = parse_id(xgid(page))
    best = run(mark(engine(), state, Play(run(engine().rank_plays(state))[0].steps))).best
    type_play(page, make_play(state.position, best.action.steps))


def answer_anyhow(page):
    """Wait for a drill, answer it, and wait for the verdict."""
    expect(page.locator(".lesson")).to_be_visible(timeout=PATIENCE_MS)
    if (state := parse_id(xgid(page))).dice:
        by_typing(page, state)
    page.locator("#dock button").last.click()
    expect(page.locator(".verdict .lines").first).to_be_visible(timeout=PATIENCE_MS)


def wait_reviewed(page):
    """For the first pass."""
    expect(page.locator(".review .ratings")).to_be_visible(timeout=PATIENCE_MS)
    expect(page.locator(".reviewing")).to_have_count(0, timeout=PATIENCE_MS)


def expect_verdict(page, words):
    expect(page.locator(".verdict h2")).to_contain_text(words, timeout=PATIENCE_MS)
