import pytest

from barpoint import BarpointError
from barpoint.formats import AmbiguousPlayError, make_play, parse_play
from barpoint.rules import START, Play, Settings, legal_plays
from barpoint.rules.plays import played
from tests.rules.helpers import position, random_match


@pytest.mark.parametrize(
    ("start", "dice", "typed", "standard"),
    [
        (START, (3, 1), "6/5, 8/5", "8/5 6/5"),
        (START, (6, 5), "24/18 18/13", "24/13"),
        (START, (4, 4), "13-5 (2)", "13/5(2)"),
        (position("6x2 13", "1"), (5, 5), "6/1*(2) 13/3", "13/3 6/1*(2)"),
        (position("bar 13", "22"), (3, 2), "25/22 13/11", "bar/22* 13/11"),
        (position("24", "18"), (6, 5), "24/13", "24/13"),
        (position("24", "18"), (6, 5), "24/18*/13", "24/18*/13"),
        (position("5 3", "19"), (6, 4), "3/0 5/Off", "5/off 3/off"),
    ],
)
def test_typed_plays_become_standard_notation(start, dice, typed, standard):
    assert make_play(start, parse_play(start, dice, typed)) == standard


def test_two_routes_that_hit_different_blots_are_ambiguous():
    with pytest.raises(AmbiguousPlayError, match=r"24/18\*/13 or 24/19\*/13"):
        parse_play(position("24", "18 19"), (6, 5), "24/13")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("up", "not a move"), ("26/20", "not a move"), ("24/19 13/7", "closed"), ("13/7", "As much"), ("8/6", "6-5")],
)
def test_a_bad_play_says_why(text, cause):
    with pytest.raises(BarpointError, match=cause):
        parse_play(START, (6, 5), text)


def test_every_legal_play_reads_back():
    for _, before, event, _ in random_match(1, Settings(3)).moments():
        if isinstance(event, Play):
            for steps, after in legal_plays(before.position, before.dice)[:20]:
                read = parse_play(before.position, before.dice, make_play(before.position, steps))
                assert played(before.position, before.dice, read) == after
