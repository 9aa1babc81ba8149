import pytest

from barpoint import BarpointError
from barpoint.formats import make_play, parse_id
from barpoint.formats.ids.xgid import make_board
from barpoint.rules import OFF, START, Turn
from barpoint.session.pending_play import Drag, PendingPlay, Swap, Tap, Type, Undo
from tests.rules.helpers import position, reference


def played(start, dice, *moves):
    hand = PendingPlay(Turn(start, dice))
    for move in moves:
        hand = hand.after(move)
    return make_play(start, hand.turn.steps)


@pytest.mark.parametrize(
    ("start", "dice", "moves", "expected"),
    [
        (START, (1, 3), [Tap(8), Tap(6)], "8/5 6/5"),
        (START, (3, 1), [Swap(), Tap(8)], "8/7"),
        (START, (5, 2), [Tap(24)], "24/22"),
        (START, (3, 1), [Tap(5)], "8/5 6/5"),
        (START, (4, 4), [Tap(9), Tap(4)], "13/9(2) 8/4(2)"),
        (position("8 6x2 13", "5"), (3, 1), [Tap(5)], "8/5* 6/5"),
        (START, (3, 1), [Tap(8), Tap(6), Undo(), Undo(), Undo(), Tap(24)], "24/21"),
        (START, (6, 5), [Drag(24, 13)], "24/13"),
        (START, (2, 2), [Drag(24, 20), Drag(13, 9)], "24/20 13/9"),
        (position("24", "18"), (6, 5), [Drag(24, 13)], "24/13"),
        (position("24", "18"), (6, 5), [Drag(24, 18), Drag(18, 13)], "24/18*/13"),
        (position("24", "18 19"), (6, 5), [Swap(), Drag(24, 13)], "24/19*/13"),
        (position("5 3", "19"), (6, 3), [Tap(OFF), Tap(OFF)], "5/off 3/off"),
        (START, (6, 2), [Type("13/7 24/22")], "24/22 13/7"),
        (START, (6, 2), [Type("13/7"), Type("24/22")], "24/22 13/7"),
        (START, (6, 2), [Tap(24), Type("13/5")], "13/5"),
    ],
)
def test_input_makes_the_play(start, dice, moves, expected):
    assert played(start, dice, *moves) == expected


@pytest.mark.parametrize(
    ("start", "dice", "moves", "reason"),
    [
        (position("bar 13", "12"), (6, 5), [Tap(13)], "Enter from the bar first"),
        (position("bar 13", "12"), (6, 5), [Drag(13, 2)], "Enter from the bar first"),
        (position("24 1x14", "13x2 22x13"), (6, 5), [Drag(24, 19)], "Only one die can be played, so it must be the 6"),
        (position("24 13", "18x2 19x2"), (6, 5), [Tap(24)], "blocked"),
        (position("24 7 1x13", "14x2 20x2 22x11"), (6, 4), [Drag(7, 1)], "both dice"),
        (START, (6, 5), [Tap(19)], "your own checkers"),
        (START, (6, 5), [Drag(8, 13)], "only forward"),
        (START, (6, 5), [Drag(13, 12)], "closed"),
        (START, (6, 5), [Drag(13, 9)], "cannot take that checker"),
        (START, (6, 5), [Tap(OFF)], "home before"),
        (START, (6, 5), [Drag(24, 13), Tap(13)], "Press Done"),
        (START, (6, 5), [Type("24/19")], "closed"),
        (START, (6, 5), [Type("0/5")], "no checker"),
    ],
)
def test_a_refused_move_says_why(start, dice, moves, reason):
    with pytest.raises(BarpointError, match=reason):
        played(start, dice, *moves)


def test_targets_include_those_reached_with_several_dice_and_mark_hits():
    assert PendingPlay(Turn(position("24", "13 19x2"), (6, 5))).targets(24) == {18: False, 13: True}


def test_taps_and_swaps_reach_exactly_the_reference_plays(shared):
    for case in reference(shared, "legal_plays")[::10]:
        state = parse_id(case["xgid"])
        hands, results = [PendingPlay(Turn(state.position, state.dice))], set()
        while hands:
            results |= {hand.turn.position for hand in hands if hand.turn.is_complete and hand.turn.steps}
            tapped = (
                ordered.after(Tap(step.source))
                for hand in hands
                for ordered in {hand, hand.after(Swap())}
                for step in hand.turn.legal_steps
            )
            hands = list({(hand.turn.position, hand.turn.unused): hand for hand in tapped}.values())
        assert sorted(map(make_board, results)) == case["boards"]
