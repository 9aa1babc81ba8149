"""Reviews, drills and the analysis board, as a person uses them."""

from playwright.sync_api import expect

from tests.e2e.playing import button
from tests.e2e.visits import PATIENCE_MS

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def copied(page):
    return page.evaluate("navigator.clipboard.readText()")


def type_play(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    button(page, "Done").click()


def expect_verdict(page, words):
    expect(page.locator(".verdict h2")).to_contain_text(words, timeout=PATIENCE_MS)
