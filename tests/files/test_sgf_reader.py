from dataclasses import replace
from itertools import zip_longest

import pytest

from barpoint.formats import FormatError, make_sgf, read_match
from barpoint.formats.match_file import read_all
from barpoint.formats.results import Found, Refused
from barpoint.rules import Beaver, Cube, Double, Play, Roll, Take
from tests.files.matches import results, sample
from tests.files.resaving import SAME
from tests.files.test_misreads import case

ROOT = "(;FF[4]GM[6]MI[length:5][game:0][bs:0][ws:0]PB[Bo]PW[Ann]RU[Crawford]"


def test_letters_are_absolute_and_pairs_need_not_be_in_order():
    match = read_match(ROOT + ";W[51xwmh];B[65glag])")
    assert (match.state.seen_by(0).mover[23], match.state.seen_by(1).mover[13], match.players) == (1, 6, ("Ann", "Bo"))


def test_analysis_comments_and_variations_are_passed_over():
    plain = read_match(ROOT + ";W[31hefe];B[31qtst])")
    assert read_match(ROOT + ";C[a \\] (; b]W[31hefe]A[0][x y](;B[31qtst]LU[0.1])(;B[21ac]))") == plain


def test_a_resignation_has_no_node_but_its_roll_has():
    match = read_match(ROOT + "RE[W+2R];W[31hefe];PL[B]DI[53])")
    assert (results(match), match.events[2]) == ([(0, 2)], Roll(1, (5, 3)))


def test_a_double_that_answers_a_double_is_a_beaver():
    match = read_match(ROOT.replace("length:5", "length:0") + ";W[31hefe];B[double];W[double];B[take])")
    assert [type(event) for event in match.events] == [Roll, Play, Double, Beaver, Take]


def test_a_position_is_set_up_over_several_nodes():
    state = read_match(ROOT + ";PL[B];AE[a:y]AW[a][a][y]AB[x][s];CV[4];CP[b];PL[B]DI[65])").state
    assert (state.turn, state.dice, state.cube.value, state.cube.owner) == (1, (6, 5), 4, 1)
    assert (state.position.mover[1], state.position.mover[6], state.position.opponent[25]) == (1, 1, 1)


@pytest.mark.parametrize(
    ("edit", "cube"), [("CP[w]", Cube(2, 0)), ("CV[8]", Cube(8, 1)), ("CP[c]", Cube(2)), ("CP[w];CV[4]", Cube(4, 0))]
)
def test_an_edit_of_the_cube_s_owner_or_value_leaves_the_other(edit, cube):
    assert read_match(case("cube-owner-alone.sgf").decode().replace("CP[w]", edit)).state.cube == cube


@pytest.mark.parametrize("repeats", [";B[drop]", ";W[double];B[drop]", ";W[double];B[drop];W[double]", ";B[31qtst]"])
def test_whatever_repeats_the_end_of_a_game_is_passed_over(repeats):
    text = ROOT + "RE[W+1];B[31qtst];W[double];B[drop]"
    assert read_match(f"{text}{repeats})") == read_match(f"{text})")


@pytest.mark.parametrize("way", SAME)
def test_a_root_of_many_lines_survives_being_saved_again(way):
    text = case("playstrategy-newest-first.sgf").decode()
    assert read_match(SAME[way](text)).events == read_match(text).events


def test_playstrategy_s_date_and_quotes_are_read_and_its_cube_sets_up_nothing():
    match = read_match(case("playstrategy-date.sgf"))
    assert (dict(match.details)["date"], type(match.events[0])) == ("2025-04-09", Roll)
    root, _, moves = case("playstrategy-date.sgf").decode().partition("\n\n")
    assert read_match(root.replace("[", '["').replace("]", '"]') + moves) == match


@pytest.mark.parametrize("is_mixed", [False, True])
@pytest.mark.parametrize("direction", [1, -1])
def test_a_player_s_games_make_the_same_matches_in_either_order(direction, is_mixed):
    opponents = {2: "Bo", 0: "Bo", 1: "Bo", 8: "Bo"} if not is_mixed else {2: "Bo", 8: "Cy", 14: "Di"}
    matches = [replace(sample(seed), players=("Ann", name)) for seed, name in opponents.items()]
    games = [[f"(;{game}" for game in make_sgf(match).split("(;")[1:]] for match in matches]
    in_time = [game for group in (zip_longest(*games) if is_mixed else games) for game in group if game]
    found = [each.match for each in read_all("", "".join(in_time[::direction]))]
    assert found[::direction] == [read_match(make_sgf(match)) for match in matches]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("(;FF[4]GM[1];B[dd])", 1, "not backgammon"),
        (ROOT + "\n;W[31hefe]\n;B[31q", 3, "cut off"),
        (ROOT + "\n;W[31hefe]\n;B[71qtst])", 3, "not a play"),
        (ROOT + "\n;W[31hefe]\n;W[42hdfd])", 3, "Ann acts twice"),
        (ROOT + "\n;W[31hefe]\nB[31qtst])", 3, "semicolon is missing"),
        (ROOT + "\n;W[31hefe])\n;B[31qtst])", 2, "outside any game"),
        (ROOT + "RE[W+x])", 1, "winner and points"),
        (ROOT + "\n;AE[a:y]AW[a]AB[a])", 2, "Both sides"),
        (ROOT + "(" * 100_000, 1, "cut off"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_fault_is_named_with_its_line(text, line, cause):
    with pytest.raises(FormatError, match=f"^Line {line}: .*{cause}"):
        read_match(text)


def newest_first():
    return [f"(;{game}" for game in case("playstrategy-newest-first.sgf").decode().split("(;")[1:]]


@pytest.mark.parametrize("direction", [1, -1])
def test_a_match_that_lacks_a_game_stays_one_match(direction):
    match = read_match("".join(newest_first()[::2][::direction]))
    assert (match.state.totals, results(match)) == ((3, 1), [(0, 1), (0, 2)])


@pytest.mark.parametrize("at", range(4))
def test_a_game_of_go_among_a_player_s_games_is_refused_alone(at):
    games = newest_first()
    games.insert(at, "(;FF[4]GM[1]PW[Ann]PB[Bo];B[dd])")
    found = {type(each): each for each in read_all("", "".join(games))}
    assert "not backgammon" in str(found[Refused].error)
    assert found[Found].match == read_match(case("playstrategy-newest-first.sgf"))


@pytest.mark.parametrize(
    ("written", "date"),
    [("2025.4.9", "2025-04-09"), ("2025/12/31", "2025-12-31"), ("2025.13.45", None), ("????", None)],
)
def test_a_date_is_kept_if_it_is_one(written, date):
    assert dict(read_match(f"{ROOT}DT[{written}];W[31hefe])").details).get("date") == date
