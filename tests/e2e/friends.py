"""Two people's actions in a game by link. Nothing passes between them but the text on the clipboard."""

import json

from playwright.sync_api import expect

from barpoint.formats import make_play, parse_id
from barpoint.friend.recovery import make_code
from barpoint.rules import legal_plays
from tests.e2e.playing import button, racing_play

INSTANT = json.dumps(json.dumps({"version": 1, "speed": "instant", "sound": False}))
# Profiles in one browser share a real clipboard, so each page gets its own.
OWN_CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text; };"


def person(visitor, link="#friends", animated=False, script="", **options):
    def prepare(page):
        quick = "" if animated else f"localStorage['barpoint.preferences'] ??= {INSTANT};"
        page.context.add_init_script(f"if (navigator.clipboard) {{ {quick} {OWN_CLIPBOARD} {script} }}")

    return visitor.open(link, before=prepare, **options)


def heading(page):
    return page.locator("#top h1 span")


def copied(page, label):
    page.evaluate("window.copied = null")
    button(page, label).click()
    expect(page.locator("#status:visible, .note:visible").last).to_contain_text("opied")
    return page.evaluate("window.copied")


def invite(page, name, length="1", cube=None):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Length").select_option(length)
    if cube:
        page.get_by_label(cube, exact=True).check()
    button(page, "Make an invitation").click()
    return copied(page, "Copy invitation")


def accept(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Accept and play").click()
    return copied(page, "Copy reply")


def follow(page, link):
    """Open a link in a page that is already open, and wait until the stored game is shown."""
    page.evaluate("link => { location.href = link; }", link)
    page.wait_for_url("**/#friend=*")


def paste(page, text):
    page.evaluate("location.hash = 'friends'")
    button(page, "Paste a link or recovery code").click()
    page.get_by_role("dialog").get_by_role("textbox").fill(text)
    button(page, "Open").click()


def seat(page, game):
    """Give a page a game that was played up to here without a browser."""
    paste(page, make_code(game))
    page.wait_for_url(f"**/#friend={game.id}")
    button(page, "Dismiss").click()


def state_of(page):
    return parse_id(page.get_attribute("#board", "data-xgid"))


def type_play(page, steps=None):
    state = state_of(page)
    if legal_plays(state.position, state.dice):
        steps = steps or racing_play(state).steps
        page.locator("#typed").fill(make_play(state.position, steps))
        page.keyboard.press("Enter")
    button(page, "Done").click()
