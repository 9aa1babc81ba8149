"""Share, Export, and opening a link or an ID."""

from dataclasses import replace

import pytest

from barpoint.formats import make_link, make_mat, make_xgid, parse_id, parse_link, read_match
from barpoint.formats.links.position import parse_position_link
from barpoint.rules import Rules, Settings, match_at
from barpoint.runtime.routing import Route
from barpoint.runtime.screen import static
from barpoint.screens.routes import ROUTES
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.ui.scene import scene_of
from barpoint.ui.seating import Seating
from barpoint.ui.views import BoardView
from tests.files.matches import sample
from tests.files.test_misreads import case
from tests.rules.helpers import random_match
from tests.screens.importing import paste, stored
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

XGID = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
MATCH = replace(sample(0), players=("Ann/..", "Bo"))


class BoardRoute(Route):
    """A bare board, so that these tests depend on no screen."""

    def load(self):
        async def opener(services, argument):
            state = parse_position_link(argument)
            return static(BoardView("Board", state, Seating(("Ann", "Bo")), scene_of(state, 1), match=match_at(state)))

        return opener


def on_board(position):
    return Window(f"board={position}", routes=ROUTES | {"board": BoardRoute("play.")})


def with_match(match=MATCH, kind=Kind.IMPORTED, **changes):
    window = Window("library")
    record = replace(MatchRecord.new(kind, match, 0), updated=1, **changes)
    window.do(window.do(window.app.store.library).save, record)
    return window, record.id


def test_the_board_is_shared_as_links_and_ids():
    window = on_board(f"{XGID}&rules=tavla")
    window.go("share")
    window.click("Copy a link to this position")
    state = parse_position_link(window.device.clipboard.partition("#xgid=")[2])
    assert (make_xgid(state), state.settings.rules, "copied" in window.toast) == (f"XGID={XGID}", Rules.TAVLA, True)
    window.click("Copy GNUbg ID")
    assert window.device.clipboard == "4HPwATDgc/ABMA:cInlAAAAAAAE"


def test_a_match_of_the_library_is_shared_under_the_player_s_name():
    match = replace(random_match(1, Settings.of(Rules.PORTES, 3)), players=("", ""))
    window, match_id = with_match(match, Kind.COMPUTER, me=1)
    window.go(f"share={match_id}")
    window.fill("name", "Zoë")
    window.click("Copy a link to the whole match")
    assert parse_link(window.device.clipboard.partition("#match=")[2]) == replace(match, players=("Computer", "Zoë"))


def test_a_match_is_exported_under_a_safe_name():
    window, match_id = with_match()
    window.go(f"export={match_id}")
    window.click("SGF")
    ((name, text),) = window.device.downloads.items()
    assert (name, read_match(text).state.totals, name in window.text) == ("Ann-v-Bo.sgf", MATCH.state.totals, True)


def test_a_recording_that_breaks_off_is_not_called_the_whole_match():
    window, match_id = with_match(kind=Kind.RECORDED, later="double")
    window.go(f"export={match_id}")
    assert ("The whole match" in window.text, "Correct it" in window.labels) == (False, True)
    window.go(f"share={match_id}")
    assert "the link ends there" in window.text


def test_a_picture_keeps_its_look_for_the_next():
    window = on_board(XGID)
    window.go("export")
    window.fill("is_on_white", True)
    window.escape()
    window.go("export")
    window.click("PNG")
    assert "on-white" in window.device.downloads["position.png"] and "Saved position.png." in window.text


@pytest.mark.parametrize("route", ["share", "export"])
def test_with_no_board_it_says_so(route):
    window = Window("library")
    window.go(route)
    assert "no position" in window.toast


@pytest.mark.parametrize("name", ["ogid.txt", "post-with-game-line.txt", "pasted-xg.txt"])
def test_a_pasted_position_is_shown_and_analysed(name):
    window = Window("library")
    paste(window, text := case(name).decode())
    window.click("Analyse")
    assert parse_position_link(window.route.removeprefix("analyse=")) == parse_id(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("<b>nonsense", "“<b>nonsense” is not a Barpoint link"), ("board:You:Bo:3" + ":0" * 49, "FIBS board line")],
)
def test_what_cannot_be_opened_says_why_only_once_it_is_submitted(text, cause):
    window = Window("library")
    window.go("open")
    window.fill("text", text)
    assert cause not in window.text
    window.submit()
    assert cause in window.text


def test_a_link_or_the_text_of_a_match_opens_and_other_pastes_do_nothing():
    window = Window("library")
    paste(window, "Hello")
    assert window.display.dialog is None
    paste(window, f"Look! https://example.org/#match={make_link(MATCH)}")
    window.submit()
    assert window.route.startswith(("match=", "replay="))
    window.go("open")
    window.fill("text", make_mat(sample(6)))
    window.submit()
    window.wait(1)
    assert sample(6).state.totals in [record.match.state.totals for record in stored(window)]


@pytest.mark.parametrize("route", ["share", "export", "open", f"open={XGID}"])
def test_a_monkey_breaks_nothing(route):
    window = on_board(XGID)
    for seed in range(3):
        window.go(f"board={XGID}")
        window.go(route)
        run_monkey(window, seed, steps=6)
