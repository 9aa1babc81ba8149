"""Galaxy's money games, and scoring a match in another way."""

import asyncio
from dataclasses import replace

import pytest

from barpoint import BarpointError
from barpoint.coach import review_match
from barpoint.engine import local_engine
from barpoint.formats import make_mat, make_sgf, read_match
from barpoint.formats.notes import notes_of
from barpoint.formats.scoring import corrected, rescored
from barpoint.rules import Double, Settings
from tests.files.matches import results, sample, special_cases
from tests.files.test_mat_reader import FIRST, LEFT_WINS, game, read
from tests.files.test_misreads import case

GALAXY = '; [Site "BackgammonGalaxy"]'
MONEY = Settings(0, jacoby=True)
GAMMON = ("; Set Pos=-A-----------o------------/0", ("43: 1/0", ""))


def test_a_double_that_is_right_for_money_loses_nothing():
    match = read_match(case("galaxy-money.txt"))
    review = asyncio.run(review_match(local_engine(), match, depth=1))
    assert (match.settings, review.decisions[match.events.index(Double())].loss) == (MONEY, 0)


@pytest.mark.parametrize("limit", [4, 8, 16])
@pytest.mark.parametrize("rows", [(FIRST, LEFT_WINS.format(1)), (*GAMMON, LEFT_WINS.format(1)), (FIRST,)])
def test_a_stored_game_is_corrected_to_what_its_file_gives_now(limit, rows):
    fresh = read(game(*rows), length=limit, header=GALAXY)
    stored = read(game(*rows), length=limit)
    stored = replace(stored, details=(*stored.details, ("site", "BackgammonGalaxy")))
    assert (fresh.settings, len(notes_of(fresh)), corrected(stored)) == (MONEY, 1, fresh)
    assert corrected(fresh) is fresh


@pytest.mark.parametrize("site", ["Backgammon Galaxy", "backgammongalaxy.com"])
def test_galaxy_s_name_may_be_spelt_otherwise(site):
    assert read(game(FIRST), length=8, header=f'; [Site "{site}"]').settings == MONEY


def test_galaxy_s_money_games_may_have_beavers():
    match = read(game(FIRST, (" Doubles => 2", " Beavers => 4"), (" Drops", "")), length=8, header=GALAXY)
    assert (match.settings.beavers, results(match)) == (True, [(1, 2)])


def test_real_matches_stay_matches():
    won = game(FIRST, LEFT_WINS.format(1))
    for match in (
        read(won, length=7, header=GALAXY),
        read(won, game(FIRST, score=(1, 0)), length=4, header=GALAXY),
        read(game(FIRST, score=(2, 1)), length=8, header=GALAXY),
        read(won, length=16, header='; [Site "Club"]'),
    ):
        assert match.settings.length and corrected(match) is match


@pytest.mark.parametrize("write", [make_mat, make_sgf])
def test_a_player_who_says_that_it_was_a_match_is_not_overruled(write):
    money = read_match(case("galaxy-money.txt"))
    match = rescored(money, Settings(16))
    assert (notes_of(match), corrected(match), read_match(write(match))) == ([], match, match)
    assert rescored(match, MONEY).events == money.events


@pytest.mark.parametrize("match", [*map(sample, range(6)), *special_cases().values()], ids=lambda _: "")
def test_the_same_settings_change_nothing(match):
    assert rescored(match, match.settings) == match


def test_points_and_the_crawford_game_follow_the_new_settings():
    match = read(game(*GAMMON), game(FIRST, score=(2, 0)), length=7)
    assert [rescored(match, rules).state.totals for rules in (MONEY, Settings(0))] == [(1, 0), (2, 0)]
    assert (match.state.crawford, rescored(match, Settings(3)).state.crawford) == (False, True)


@pytest.mark.parametrize(
    ("match", "settings", "cause"),
    [
        (read(game(FIRST, LEFT_WINS.format(1)), game(FIRST, score=(1, 0))), Settings(1), "ended with game 1"),
        (special_cases()["beaver"], Settings(5), "Beavers are not allowed"),
        (special_cases()["opens at a score"], Settings(5), "already won"),
    ],
)
def test_settings_that_the_moves_do_not_fit_are_refused(match, settings, cause):
    with pytest.raises(BarpointError, match=cause):
        rescored(match, settings)
