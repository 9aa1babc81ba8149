"""A game that cannot be read costs only itself."""

import pytest

from barpoint.formats import FormatError, make_mat, make_sgf, read_match
from barpoint.formats.notes import notes_of
from barpoint.rules import Play
from tests.files import xg_writer as xg
from tests.files.matches import results, sample
from tests.files.test_mat_reader import FIRST, LEFT_WINS, RIGHT_WINS, game, read

GOOD = game(FIRST, LEFT_WINS.format(1))
LONG = next(match for match in map(sample, range(2, 60, 6)) if match.state.game > 1)
BAD_ROWS = {
    "no checker": ("52: 12/7 13/11", "21: 6/3"),
    "not a roll": ("72: 13/6", "21: 6/3"),
    "not a move": ("52: 13/x", "21: 6/3"),
    "acts twice": ("", "52: 13/8 13/11"),
    "no double": (" Takes", ""),
    "Dubles": (" Dubles => 2", " Takes"),
    "not a row": "13/8 13/11",
}


def plays(match):
    return [sum(isinstance(moment.event, Play) for moment in moments) for moments in match.games()]


@pytest.mark.parametrize("cause", BAD_ROWS)
@pytest.mark.parametrize("bad", range(3))
def test_the_other_games_and_every_result_are_kept(cause, bad):
    games = [game(FIRST, *[BAD_ROWS[cause]] * (n == bad), RIGHT_WINS.format(2), score=(0, 2 * n)) for n in range(3)]
    match = read(*games)
    (note,) = notes_of(match)
    assert (results(match), plays(match)) == ([(1, 2)] * 3, [2 * (n != bad) for n in range(3)])
    assert note.startswith(f"Game {bad + 1} could not be read") and "Line" in note and cause in note
    assert results(read_match(make_mat(match))) == results(read_match(make_sgf(match))) == results(match)


@pytest.mark.parametrize(
    "ending", [[], ["Wins 1 point"], [LEFT_WINS.format(4016)], [LEFT_WINS.format(1), RIGHT_WINS.format(1)]]
)
def test_a_result_is_never_guessed(ending):
    match = read(GOOD, game(FIRST, BAD_ROWS["no checker"], *ending, score=(1, 0)))
    assert (results(match), "is left out" in notes_of(match)[0]) == ([(0, 1), None], True)


def test_a_result_that_the_next_score_contradicts_is_dropped_and_the_score_kept():
    match = read(GOOD, game(FIRST, LEFT_WINS.format(1), score=(0, 1)))
    assert (results(match), match.state.totals) == ([None, (0, 1)], (1, 1))
    assert "gives it to the other" in notes_of(match)[0]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (GOOD, "games before it make it 1–0"),
        (game(FIRST, LEFT_WINS.format(1), score=(1, 0), names=("Ann", "Cy")), "between Ann and Cy"),
        (" Game 2\n", "cut off"),
        (" Game 2\n  1) 31: 8/5 6/5\n", "both names"),
        (game(FIRST, ("52: 13/8 13/1", ""), score=(1, 0)), "cut off"),
    ],
)
def test_a_game_that_does_not_belong_scores_nothing(second, cause):
    match = read(GOOD, second)
    assert (match.state.totals, plays(match), cause in notes_of(match)[0]) == ((1, 0), [2, 0], True)


def test_a_game_after_the_end_of_the_match_is_left_out():
    match = read(GOOD, game(FIRST), length=1)
    assert (results(match), "already won" in notes_of(match)[0]) == ([(0, 1)], True)


def test_one_mistyped_score_costs_no_game():
    match = read(*(game(FIRST, LEFT_WINS.format(1), score=(points, 0)) for points in (0, 7, 2, 3)), length=9)
    assert (match.state.totals, plays(match)) == ((4, 0), [2] * 4)


def test_with_no_game_left_the_file_is_refused_for_the_first_fault():
    with pytest.raises(FormatError, match=r"^Line 7: .*no checker"):
        read(game(FIRST, BAD_ROWS["no checker"], LEFT_WINS.format(1)), game(FIRST, BAD_ROWS["Dubles"], score=(1, 0)))


@pytest.mark.parametrize("damage", [";W[77ab]", ";W[take]", "W[31]W[31]", ")", "?"])
def test_an_sgf_game_is_left_out_alone(damage):
    first, second, *rest = (f"(;{tree}" for tree in make_sgf(LONG).split("(;")[1:])
    lines = second.split("\n")
    match = read_match("".join([first, "\n".join([*lines[:2], damage, *lines[2:]]), *rest]))
    expected = [count * (n != 1) for n, count in enumerate(plays(LONG))]
    assert (results(match), plays(match), len(notes_of(match))) == (results(LONG), expected, 1)


def test_an_xg_game_is_left_out_alone():
    made = xg.records(LONG)
    xg.put(made[3], (9, "26s", b"\x7f" * 26))
    match = read_match(xg.xg_file(made))
    assert (results(match), plays(match)) == (results(LONG), [0, *plays(LONG)[1:]])
