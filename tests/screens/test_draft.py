from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.formats.links.position import make_position_link, parse_position_link
from barpoint.rules import BAR, OFF, Cube, ImpossiblePositionError, Phase, Position, Settings, State, match_at
from barpoint.rules.position import START
from barpoint.screens.analyse.board.editing import EditMode, changed, why_impossible
from barpoint.session.pending_play import Drag, Tap
from tests.rules.helpers import position

NAMES = ("Black", "White")
EMPTY, MONEY = Position.of({}, {}), State(Settings(0), phase=Phase.ROLL)
MATCH = replace(MONEY, settings=Settings(5))
CLOSED = "bar 6x2 5x2 4x2 3x2 2x2 1x2"


def test_a_tap_adds_a_checker_or_takes_one_of_the_others_away():
    mine = EditMode(EMPTY).after(Tap(6)).after(Tap(6)).position
    assert (mine.mover[6], mine.mover[OFF]) == (2, 13)
    theirs = EditMode(mine, "opponent").after(Tap(BAR)).after(Tap(6)).position
    assert (theirs.opponent[BAR], theirs.mover[6]) == (1, 1)


def test_a_sixteenth_checker_is_refused():
    with pytest.raises(ImpossiblePositionError, match="All 15"):
        EditMode(START).after(Tap(5))


def test_either_sides_checker_can_be_dragged_and_a_blot_is_hit():
    mode = EditMode(START).after(Drag(8, 7)).after(Drag(1, 7))
    assert (mode.position.mover[BAR], mode.position.opponent[18], mode.position.opponent[24]) == (1, 1, 1)
    with pytest.raises(ImpossiblePositionError, match="one point"):
        mode.after(Drag(24, 19))


@pytest.mark.parametrize(
    ("draft", "cause"),
    [
        (replace(MONEY, position=Position.of({6: 1}, {})), "Black has no checkers"),
        (replace(MONEY, position=position(CLOSED, "bar 19x2 20x2 21x2 22x2 23x2 24x2")), "neither could ever move"),
        (replace(MONEY, cube=Cube(1, 0)), "Nobody owns"),
        (replace(MATCH, cube=Cube(2)), "belongs to one of the players"),
        (replace(MATCH, scores=(5, 0)), "already won"),
        (replace(MATCH, crawford=True), "needs exactly one point"),
        (replace(MATCH, crawford=True, scores=(4, 4)), "both players need one point"),
        (replace(MATCH, crawford=True, scores=(4, 0), cube=Cube(2, 0)), "Crawford game"),
        (replace(MONEY, cube=Cube(2, 0), offers=1), "owns the cube"),
    ],
)
def test_an_impossible_position_says_why(draft, cause):
    assert cause in why_impossible(draft, NAMES)


FIELDS = {
    **dict.fromkeys(("offered", "crawford", "has_cube"), ("", "on")),
    **dict.fromkeys(("first_die", "second_die", "near_score", "far_score"), ("0", "2", "4")),
    "turn": ("0", "1"),
    "cube_value": ("1", "2", "64"),
    "cube_owner": ("", "0", "1"),
    "length": ("0", "1", "3", "5"),
    "rules": ("standard", "portes", "nackgammon"),
}
fields = st.sampled_from([(name, value) for name, values in FIELDS.items() for value in values])
points = st.integers(OFF, BAR)
moves = st.tuples(st.sampled_from(["mover", "opponent", ""]), points.map(Tap) | st.builds(Drag, points, points))


@given(st.lists(fields | moves, max_size=25))
def test_any_edits_leave_a_board_that_can_be_drawn_and_if_possible_played(edits):
    draft = MONEY
    for name, change in edits:
        try:
            if name in FIELDS:
                draft = changed(draft, name, change)
            else:
                draft = replace(draft, position=EditMode(draft.position, name).after(change).position)
        except ImpossiblePositionError:
            continue
        assert Position.checked(draft.position.mover, draft.position.opponent) == draft.position
        if not why_impossible(draft, NAMES):
            assert match_at(draft).state == draft
            assert parse_position_link(make_position_link(draft)) == draft
