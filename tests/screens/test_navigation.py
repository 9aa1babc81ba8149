"""What holds for every address: it opens, leads back to the start, refuses nonsense, and survives the monkey."""

import json
from typing import get_args

import pytest

from barpoint.coach.collection import make_collection_link
from barpoint.coach.drills import Card, make_drill_link
from barpoint.formats import make_link
from barpoint.friend.inviting import accept, invite
from barpoint.friend.terms import Terms
from barpoint.rules import Match
from barpoint.screens.routes import ROUTES
from barpoint.storage.collection_store import save_collection
from barpoint.storage.imports import import_match
from barpoint.storage.reviews import save_review
from barpoint.ui.navigation import header, nav_mode, place_links
from tests.coach.helpers import reviewed, sloppy_match
from tests.needs import ROOT
from tests.screens.controls import parse
from tests.screens.monkey import run_monkey
from tests.screens.training import OPENING, PRIMES, with_library
from tests.screens.window import Window

NOT_OPENED = "This could not be opened"
# What the user docs of earlier releases show.
RELEASED = """xgid match turn watch drill new setup play friend record replay review analysis retry dice analyse editor
positions collection quiz print leaks leak leakdrill learn rules library friends drills practice openings cubes pips
collections progress settings""".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def review():
    whole = sloppy_match(1, length=5, games=1)
    return reviewed(Match.new(whole.settings, whole.events[:40], ("Ada", "Ben")))


@pytest.fixture
def window(review):
    """A player with a reviewed match, and so with leaks and due drills, and a collection."""
    window = Window()

    async def fill(library):
        record = (await import_match(library, review.match, 0)).record
        await save_review(library, record, review, 0)
        await save_collection(library, PRIMES)
        return record.id

    window.match_id = with_library(window, fill)
    window.do(window.app.set_preferences, {"screen_names": ["Ada"]})
    window.wait(1)
    return window


def links(window):
    """By label, as on a phone: a board's screen has no room for the bar of places."""
    view, surroundings = window.view, window.display.surroundings
    bar = place_links() if nav_mode(view, surroundings) == "always" else ""
    controls = parse(f"{header(view, surroundings)}{bar}").controls() + window.page.controls()
    return {each.label: each for each in reversed(controls)}


def follow(window, *labels):
    """Each is the start of a label, or of an address."""
    for label in labels:
        found = [each for name, each in links(window).items() if (name + " ").startswith(label)]
        found += [each for each in window.page.controls() if (each["href"] or "").startswith(label)]
        assert found, f"{label!r} among {list(links(window))}"
        window.activate(found[0])
        window.wait(1)


def address(name, window, review):
    """A good address for the route, after whatever must be done to have one."""
    if name in ("play", "dice", "menu", "share", "export", "collect"):
        window.go(f"xgid={OPENING}")
        window.type_moves("8/5 6/5")
        window.click("Done")
        return f"{name}={window.route.partition('=')[2]}" if name in ("play", "dice") else name
    if name == "friend":
        window.go("friends")
        window.fill("name", "Ann")
        window.click("Make an invitation")
        return window.route
    if name == "record":
        window.go("record")
        window.click("Start")
        return window.route
    if name in ("leak", "leakdrill"):
        follow(window, "Train ", "#leak=")
        return f"{name}={window.route.partition('=')[2]}"
    invitation = invite("Cy", Terms(3), bytes(16))
    arguments = {
        **dict.fromkeys(("replay", "review", "analysis", "scoring"), window.match_id),
        **dict.fromkeys(("collection", "quiz", "print", "sendset", "handin"), PRIMES.id),
        "retry": f"{window.match_id}&at=4",
        "new": "computer",
        "xgid": OPENING,
        "term": "home",
        "match": make_link(review.match),
        "turn": invitation.link,
        "watch": accept(invitation.history, "Di", bytes(range(16))).link,
        "drill": make_drill_link(Card(f"XGID={OPENING}")),
        "positions": make_collection_link(PRIMES),
        "homework": json.loads((ROOT / "tests/frozen/homework-v1.json").read_text("utf-8"))["link"],
    }
    return f"{name}={arguments[name]}" if name in arguments else name


@pytest.mark.parametrize("name", ROUTES)
def test_a_screen_opens_is_two_taps_from_the_start_and_survives_the_monkey(window, review, name):
    route = address(name, window, review)
    window.go(route)
    window.wait(1)
    assert NOT_OPENED not in window.text
    for running in filter(None, (window.app.screen, window.app.dialog)):
        union = running.screen.update.__annotations__["message"]
        assert len(get_args(union)) in (0, len(running.messages)), "two messages have one name in markup"
    if route and not getattr(window.view, "is_game", False):  # Closing a dialog is the other tap.
        assert "#" in [each["href"] for each in links(window).values()] or not window.route
    run_monkey(window, seed=7, steps=10, stays_on=route)


@pytest.mark.parametrize(
    ("taps", "arrival"),
    [
        (("Analyse ", "Paste"), "textarea"),
        (("Matches ", "Import"), "file"),
        (("Train ", "#leak="), "leak"),
        (("Train ", "Start a round"), "practice"),
        (("Analyse ", "Match equity"), "met"),
        (("Analyse ", "Record"), "length"),
    ],
)
def test_what_players_look_for_is_within_three_taps_of_the_start(window, taps, arrival):
    follow(window, *taps)
    fields = [each for each in window.page.descendants() if each.tag in ("input", "select", "textarea")]
    asked_for = {word for each in fields for word in (each.tag, each["type"], each["name"])}
    assert arrival in {window.route.partition("=")[0], *asked_for}


def test_released_addresses_remain():
    assert set(RELEASED) <= set(ROUTES)


@pytest.mark.parametrize("nonsense", ["", "x", "<b>&at=-1&level=%", "۳:&=&", "9" * 5000], ids=lambda text: text[:8])
def test_no_address_with_nonsense_after_it_is_a_fault_of_ours(window, nonsense):
    for name in filter(None, ROUTES):
        window.go(f"{name}={nonsense}")
        window.wait(1)
        assert window.text and not any(each.tag == "b" and not each.text for each in window.page.descendants())
        window.escape()
