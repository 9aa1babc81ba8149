import pytest

from barpoint.formats.notation import parse_play
from barpoint.rules import START, Turn
from barpoint.screens.play.game.purpose import purpose
from tests.rules.helpers import position

TWO_BLOTS = position("24x2 13x5 8x3 6x5", "4 5 12x5 17x3 19x5")


@pytest.mark.parametrize(
    ("before", "dice", "play", "sentence"),
    [
        (START, (3, 1), "8/5 6/5", "It makes your 5 point."),
        (START, (3, 3), "8/5(2) 6/3(2)", "It makes your 5 point."),
        (START, (4, 4), "24/20(2) 13/9(2)", "It makes an anchor on the 20 point."),
        (START, (5, 2), "13/6", "It leaves no blot that can be hit."),
        (START, (6, 4), "24/14", "It runs with a back checker."),
        (START, (2, 1), "13/11 6/5", "It starts your 5 point, which you hope to cover next."),
        (START, (5, 4), "24/20 13/8", "It splits your back checkers."),
        (START, (4, 3), "13/10 13/9", "It brings a checker down to help make points."),
        (TWO_BLOTS, (3, 1), "8/5* 6/5", "It hits on the 5 point and makes it."),
        (TWO_BLOTS, (2, 1), "6/4* 6/5*", "It hits 2 blots."),
        (TWO_BLOTS, (5, 1), "13/8 6/5*", "It hits on the 5 point."),
        (position("13 6x14", "12 19x14"), (2, 1), "13/10", "It breaks contact, and the game becomes a race."),
        (position("8 7 6x13", "19x15"), (3, 2), "8/5 7/5", "It brings your checkers closer to home."),
        (position("6x2 5x2", "19x15"), (6, 5), "6/off 5/off", "It bears off 2 checkers."),
        (position("6x2 5x2", "19x15"), (2, 1), "6/4 6/5", ""),
        (position("2", "19x15"), (2, 1), "2/off", "It wins the game."),
    ],
)
def test_a_hint_says_what_its_play_does(before, dice, play, sentence):
    assert purpose(before, Turn(before, dice, parse_play(before, dice, play)).position) == sentence
