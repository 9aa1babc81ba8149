import pytest

from barpoint.formats import make_play, parse_id
from barpoint.formats.ids.xgid import make_board
from barpoint.rules import START, IllegalPlayError, ImpossiblePositionError, Position, Step, Turn, legal_plays, pips
from barpoint.rules.plays import played
from tests.rules.helpers import position, reference

RULE_CASES = {
    "both dice, where only one order works": ("24 8 6x13", "4x2 16x2 18x3 19x4 20x4", (6, 2), {"24/22 8/2"}),
    "both dice, though 7/1 looks playable": ("24 7 1x13", "14x2 20x2 22x11", (6, 4), {"24/18 7/3"}),
    "the larger die, where only one plays": ("24 1x14", "13x2 22x13", (6, 5), {"24/18"}),
    "two on the bar, one enters": ("barx2 13x13", "19x2 12x13", (6, 3), {"bar/22"}),
    "no bearing off below a blocked checker": ("6x2 3x2", "1x2 19x13", (5, 5), set()),
    "coming home in mid-turn": ("8 4x2", "19x15", (6, 4), {"8/2 4/off", "8/off"}),
    "order changes how many come off": ("5 3x2", "19x15", (6, 4), {"5/off 3/off", "5/1 3/off"}),
    "the larger die need not come first": ("5 2", "19x15", (4, 2), {"5/1 2/off", "5/off"}),
    "an intermediate landing must be open": ("24", "18x2 19x2", (6, 5), set()),
    "a hit stops the bear-off": ("bar 2x2", "12x2", (2, 1), {"bar/22", "bar/23 2/1"}),
}


def finished_turns(turn, seen=None):
    """Every complete turn that single legal steps reach. With `seen`, each part-played position is tried once."""
    if turn.is_complete:
        yield turn
    else:
        assert turn.legal_steps
    for step in turn.legal_steps:
        after = turn.after(step)
        if seen is None or (after.position, after.unused) not in seen:
            if seen is not None:
                seen.add((after.position, after.unused))
            yield from finished_turns(after, seen)


@pytest.mark.parametrize(("mover", "opponent", "dice", "expected"), RULE_CASES.values(), ids=RULE_CASES)
@pytest.mark.parametrize("order", [1, -1], ids=["high first", "low first"])
def test_rule(mover, opponent, dice, expected, order):
    start = position(mover, opponent)
    plays = legal_plays(start, dice[::order])
    assert {make_play(start, play.steps) for play in plays} == expected
    stepwise = {turn.position for turn in finished_turns(Turn(start, dice[::order]))}
    assert stepwise == ({play.position for play in plays} or {start})


def test_the_start_is_167_pips_each():
    assert pips(START.mover) == pips(START.opponent) == 167


def test_an_opening_double_two_has_538_orders_and_75_results():
    assert len(list(finished_turns(Turn(START, (2, 2))))) == 538
    assert len(legal_plays(START, (2, 2))) == 75


def test_the_last_checker_may_come_off_with_one_die():
    assert Turn(position("3", "19x15"), (6, 1)).after(Step(3, 6)).is_complete


def test_a_record_may_bear_off_the_last_checker_with_or_without_a_hit_on_the_way():
    start = position("3", "2 19x14")
    assert played(start, (6, 1), [Step(3, 6)]).is_finished
    assert played(start, (6, 1), [Step(3, 1), Step(2, 6)]).opponent[25] == 1


@pytest.mark.parametrize(
    ("mover", "opponent", "dice", "step", "reason"),
    [
        ("bar 13x14", "12x15", (6, 3), Step(13, 6), "Enter from the bar first"),
        ("24 1x14", "13x2 22x13", (6, 5), Step(24, 5), "so it must be the 6"),
        ("24 7 1x13", "14x2 20x2 22x11", (6, 4), Step(7, 6), "both dice"),
        ("13x15", "7x2", (6, 3), Step(13, 6), "7 point is closed"),
        ("13 3x14", "19x2", (4, 3), Step(3, 3), "home before you bear off"),
        ("5 3", "19x2", (6, 1), Step(3, 6), "highest point, the 5"),
        ("5 3", "19x2", (6, 1), Step(4, 1), "no checker on the 4 point"),
        ("5 3", "19x2", (6, 1), Step(5, 2), "no 2 to play"),
    ],
)
def test_a_refused_step_says_why(mover, opponent, dice, step, reason):
    with pytest.raises(IllegalPlayError, match=reason):
        Turn(position(mover, opponent), dice).after(step)


@pytest.mark.parametrize("steps", [[], [Step(24, 5)], [Step(24, 6), Step(18, 5)], [Step(24, 4)]])
def test_a_whole_play_must_be_legal(steps):
    with pytest.raises(IllegalPlayError):
        played(position("24 1x14", "13x2 22x13"), (6, 5), steps)


@pytest.mark.parametrize(("mover", "opponent"), [({6: 16}, {}), ({6: 1}, {19: 1}), ({26: 1}, {}), ({6: -1}, {})])
def test_impossible_positions_are_refused(mover, opponent):
    with pytest.raises(ImpossiblePositionError):
        Position.of(mover, opponent)


def test_plays_and_single_steps_both_match_the_reference(shared):
    cases = reference(shared, "legal_plays")
    assert len(cases) > 9000
    for number, case in enumerate(cases):
        state = parse_id(case["gnubgid" if number % 2 else "xgid"])
        start, dice = state.position, state.dice
        assert sorted(make_board(play.position) for play in legal_plays(start, dice)) == case["boards"]
        stepwise = {played(start, dice, turn.steps) for turn in finished_turns(Turn(start, dice), set()) if turn.steps}
        assert sorted(map(make_board, stepwise)) == case["boards"], case["xgid"]
