"""Two people's actions in a game between friends. Nothing passes between them but the clipboard and the relays."""

import json

from playwright.sync_api import expect

from barpoint.formats import make_play, make_xgid, parse_id
from barpoint.friend.recovery import make_code
from barpoint.rules import legal_plays
from tests.e2e.filing import stored
from tests.e2e.playing import button, go, racing_play
from tests.e2e.visits import wait_until

INSTANT = json.dumps(json.dumps({"version": 1, "speed": "instant", "sound": False}))
# Profiles in one browser share a real clipboard, so each page gets its own.
OWN_CLIPBOARD = "navigator.clipboard.writeText = async (text) => { window.copied = text; };"
# Each side needs three or four rolls. The host is on roll, one point from the end of the match but with the cube alive.
LAST_ROLLS = "-BBB------------------bbb-:0:0:1:00:1:1:0:3:10"


def person(visitor, link="#friends", animated=False, script="", watch=None, **options):
    def prepare(page):
        quick = "" if animated else f"localStorage['barpoint.preferences'] ??= {INSTANT};"
        page.context.add_init_script(f"if (navigator.clipboard) {{ {quick} {OWN_CLIPBOARD} {script} }}")
        if watch:
            watch(page)

    return visitor.open(link, before=prepare, **options)


def heading(page):
    return page.locator("#top h1 span")


def copied(page, label):
    page.evaluate("window.copied = null")
    button(page, label).click()
    wait_until(page, "() => window.copied")
    return page.evaluate("window.copied")


def invite(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Make an invitation").click()
    return copied(page, "Copy invitation")


def join(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Accept and play").click()


def accept(page, name):
    join(page, name)
    return copied(page, "Copy reply")


def follow(page, link):
    """Open a link in a page that is already open, and wait until the stored game is shown."""
    page.evaluate("link => { location.href = link; }", link)
    wait_until(page, "() => location.hash.startsWith('#friend=')")


def paste(page, text):
    go(page, "friends")
    button(page, "Paste a link or recovery code").click()
    page.get_by_role("dialog").get_by_role("textbox").fill(text)
    button(page, "Open").click()


def seat(page, game):
    """Give a page a game that was played up to here without a browser."""
    paste(page, make_code(game))
    page.wait_for_url(f"**/#friend={game.id}*")
    if not game.dealer.is_over:
        button(page, "It is up to date").click()
        expect(button(page, "It is up to date")).to_have_count(0)


def shows(page, game):
    expect(page.locator("#board")).to_have_attribute("data-xgid", make_xgid(game.match.state, game.seat))


def logs(page):
    return sorted(json.loads(text)["log"] for text in stored(page, "matches"))


def state_of(page):
    return parse_id(page.get_attribute("#board", "data-xgid"))


def type_play(page, steps=None):
    state = state_of(page)
    if legal_plays(state.position, state.dice):
        steps = steps or racing_play(state).steps
        page.locator("#typed").fill(make_play(state.position, steps))
        page.keyboard.press("Enter")
    button(page, "Done").click()
