"""Records that are easy to read wrongly without noticing: one file of each kind in `cases`, and others like it."""

import asyncio
import json
from dataclasses import replace
from pathlib import Path

import pytest

from barpoint.cli.main import main
from barpoint.coach import review_match
from barpoint.engine import local_engine
from barpoint.formats import FormatError, make_mat, make_sgf, read_match
from barpoint.formats.match_info import unrated_indexes
from barpoint.formats.notes import dump_details, load_details, notes_of
from barpoint.formats.values import HYPERGAMMON
from barpoint.rules import IllegalPlay, Match, Settings, SetUp
from barpoint.text import Message
from tests.files.matches import OPENING, results, special_cases
from tests.files.resaving import SAME, SAME_OR_EXPLAINED
from tests.files.test_mat_reader import FIRST, LEFT_WINS, RIGHT_WINS, game, kinds, read

CASES = Path(__file__).with_name("cases")


def case(name):
    return (CASES / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "left", "score", "note"),
    [
        ("resigned-match.mat", "Ilka", (7, 6), ""),
        ("wrapped-72.txt", "Ann", (0, 1), ""),
        ("tabs-width-2.mat", "Ann", (3, 0), ""),
        ("galaxy-money.txt", "Ann", (1, 0), "scored as money"),
        ("galaxy-losses-unnumbered.txt", "Ann", (3, 0), ""),
        ("playstrategy-newest-first.sgf", "Ann", (3, 1), ""),
        ("playstrategy-empty-first-turn.sgf", "Ann", (0, 1), ""),
        ("playstrategy-in-progress.sgf", "Ann", (0, 0), ""),
        ("playstrategy-quoted.sgf", "Player 1", (0, 0), ""),
        ("play-not-recorded.mat", "Ann", (2, 0), "not rated after it"),
        ("double-repeated-after-pass.sgf", "Ann", (1, 0), ""),
        ("blank-bear-offs.mat", "Ilka", (1, 0), "no play written for 2-1"),
        ("resigns-in-mid-play.mat", "Ilka", (0, 1), "Ilka resigned halfway through a play"),
        ("match-ends-early.mat", "Ilka", (2, 4), "says that the match ended"),
        ("score-in-empty-cell.mat", "Ilka Vane", (0, 1), ""),
        ("board-against-score.mat", "Ilka", (0, 2), "the result and the next score"),
        ("single-game.gam", "Ilka", (1, 0), ""),
        ("last-node-twice.sgf", "Ilka", (1, 0), ""),
        ("quoted.mat", "Ann", (3, 0), ""),
        ("utf32-no-bom.mat", "Ann", (3, 0), ""),
    ],
)
def test_each_case_is_read_rightly(name, left, score, note):
    match = read_match(case(name))
    assert (match.players[0], match.state.totals) == (left, score)
    assert [note in each for each in notes_of(match)] == [True] * bool(note)


@pytest.mark.parametrize(
    ("length", "score", "written", "points"),
    [(7, 2, "7", 5), (3, 2, "3 points and the match", 1), (3, 2, "3", 3), (7, 0, "7", 7), (7, 5, "3", 3)],
)
def test_the_length_of_the_match_as_the_points_means_that_it_was_resigned(length, score, written, points):
    assert results(read(game(FIRST, f"      Wins {written}", score=(score, 0)), length=length)) == [(0, points)]


ENDINGS = {
    "left": ([LEFT_WINS.format(1)], 0),
    "right": ([RIGHT_WINS.format(1)], 1),
    "far out": ([(" Losses 1 point", " " * 34 + "Wins 1 point and the match")], 1),
    "second row": (
        [("44: 24/20 24/20 13/9 13/9", "62: 24/18 13/11   2)  Losses 1 point" + " " * 40 + "Wins 1 point")],
        1,
    ),
    "long cell": ([("21: 13/11 24/23", " " * 14 + "22: 13/11 13/11 24/22 18/16"), RIGHT_WINS.format(1)], 1),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_no_way_of_saving_gives_the_game_to_the_other_player(ending):
    rows, winner = ENDINGS[ending]
    text = '; [Event "The long and winding championship of the lower left bank of the river"]\n 5 point match\n'
    text += game(FIRST, *rows, names=("Ann", "Bo Bartholomew Barnaby Beaumont-Blenkinsop"))
    original = read_match(text)
    assert results(original) == [(winner, 1)]
    for name, change in (SAME | SAME_OR_EXPLAINED).items():
        try:
            match = read_match(change(text))
        except FormatError as error:
            assert name in SAME_OR_EXPLAINED and ("lost the spacing" in str(error) or "wrapped" in str(error)), name
        else:
            assert (match.events, bool(match.details)) == (original.events, True), name


@pytest.mark.parametrize("indent", ["", " ", " " * 18])
def test_a_result_in_neither_column_needs_another_clue(indent):
    first = game(FIRST, f"{indent}Wins 1 point")
    assert results(read(first, game(FIRST, score=(0, 1))))[0] == (1, 1)
    assert results(read(game(FIRST, f"{indent}Wins 1 point and the match", score=(0, 4)))) == [(1, 1)]
    with pytest.raises(FormatError, match="indent cannot be trusted"):
        read(first)


def test_columns_set_with_single_tabs_are_read():
    head = "5 point match\nGame 1\nAnn : 0\tBo : 0\n1)\t\t31: 8/5 6/5\n2)\t42: 8/4 6/4\t53: 8/3 6/3\n"
    assert [results(read_match(f"{head}{tabs}Wins 1 point")) for tabs in ("\t", "\t\t")] == [[(0, 1)], [(1, 1)]]


def test_a_result_against_the_board_alone_is_noted():
    match = read(game("; Set Pos=-A------------------b-----/0", ("43: 1/0", " Wins 1 point")))
    assert (results(match), "board is followed" in notes_of(match)[0]) == ([(0, 1)], True)


def test_plays_that_a_lost_one_makes_impossible_end_the_record_of_that_game():
    match = read(game(FIRST, ("52: ", "21: 6/3"), ("41: 11/7 7/6", "21: 6/3"), RIGHT_WINS.format(1)))
    assert (results(match), kinds(match).count(IllegalPlay), len(notes_of(match))) == ([(1, 1)], 1, 1)


def test_nothing_after_a_lost_play_is_rated_and_review_shows_the_note(capsys):
    lost = game(FIRST, ("52: ", "66: 13/7 13/7 8/2 8/2"), (" Doubles => 2", " Takes"), RIGHT_WINS.format(2))
    match = read(lost, game(FIRST, ("52: 13/4", "21: 6/3"), score=(0, 2)))
    assert unrated_indexes(match) == set(range(6, 12))
    review = asyncio.run(review_match(local_engine(), match, depth=0))
    assert {1, 3, 14, 20} <= review.decisions.keys()
    assert not unrated_indexes(match) & (review.decisions.keys() | review.rolls.keys())
    assert main(["review", "--json", "--depth", "0", str(CASES / "blank-bear-offs.mat")]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["players"][1]["decisions"], "no play written" in result["notes"][0]) == (0, True)
    assert main(["review", "--depth", "0", str(CASES / "blank-bear-offs.mat")]) == 0
    assert "no play written" in capsys.readouterr().out


@pytest.mark.parametrize("play", ["???", "????", "Illegal play", "13/8 ???"])
def test_a_play_that_is_not_recorded_ends_the_rating_of_its_game_only(play):
    match = read(game(FIRST, (f"52: {play}", "21: 6/3"), LEFT_WINS.format(1)), game(FIRST, score=(1, 0)))
    assert (results(match), unrated_indexes(match)) == ([(0, 1), None], set(range(6, 10)))


def test_galaxy_s_losses_at_the_margin_never_gives_the_game_to_the_wrong_player():
    text = case("galaxy-losses-unnumbered.txt").decode()
    for name, change in (SAME | SAME_OR_EXPLAINED).items():
        try:
            assert read_match(change(text)).state.totals == (3, 0), name
        except FormatError as error:
            assert name in SAME_OR_EXPLAINED and "lost the spacing" in str(error), name


def test_a_last_play_that_is_whole_and_illegal_still_stands():
    assert IllegalPlay in kinds(read(game(FIRST, ("52: 13/7 13/11", ""), RIGHT_WINS.format(1))))


@pytest.mark.parametrize("name", ["right closed out", "opens at a score", "beaver dropped"])
def test_a_last_node_may_be_repeated_however_the_game_ends(name):
    text = make_sgf(special_cases()[name])
    last = text[text.rindex("\n;") : -2]
    assert read_match(text[:-2] + last + ")") == read_match(text)


@pytest.mark.parametrize("names", ["Ann Lee         Bo", "Ann Lee : 0     Bo : 0", "Ann Lee\tBo"])
def test_a_lone_game_needs_only_its_names(names):
    rows = game(FIRST, RIGHT_WINS.format(2)).split("\n", 2)[2]
    match = read_match(f"A game from the club\n\n {names}\n{rows}")
    assert (match.players, match.settings.length, results(match)) == (("Ann Lee", "Bo"), 0, [(1, 2)])
    for text in (
        f" Ann : 2     Bo : 0\n{rows}",
        f" {names}\n{rows}{game(FIRST)}",
        f" {names}\n{rows.rstrip()} and the match",
    ):
        with pytest.raises(FormatError, match="has given the length"):
            read_match(text)


def test_a_row_that_is_quoted_before_the_match_is_passed_over():
    assert read(game(FIRST), header="Was this right?\n 12) 31: 8/5 6/5\n") == read(game(FIRST))


PLAIN = Match.new(Settings(3), OPENING, ("Ann", "Bo"))
HYPER_ROWS = [("31: 24/21 23/22", "42: 24/20 22/20"), ("63: 22/16 21/18", "21: 23/21 20/19")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (case("double-repeat.mat"), "double-repeat"),
        (case("double-repeat.mat").replace(b"5/2 5/3", b"13/10 13/11"), "double-repeat"),
        *((make_mat(PLAIN).replace("Backgammon", name), name) for name in ("HyperGammon (3)", "Acey-Deucey", "Fevga")),
        (make_sgf(PLAIN).replace("Crawford", "Crawford:Hypergammon2"), "Hypergammon2"),
        *((write(Match.new(Settings(3), [SetUp(HYPERGAMMON, 0)])), "Hypergammon") for write in (make_mat, make_sgf)),
        ("3 point match\n" + game(*HYPER_ROWS), "Hypergammon"),
        ("3 point match\n" + game(("31: 23/20 23/22", "42: 8/4 6/4"), ("21: 6/4 6/5", "21: 6/3")), "Nackgammon"),
    ],
    ids=range(10),
)
def test_a_variant_is_named_and_refused(text, name):
    with pytest.raises(FormatError) as refusal:
        read_match(text)
    assert name in str(refusal.value)


def test_notes_can_be_translated_and_those_stored_in_english_still_show():
    match = read(game(FIRST, LEFT_WINS.format(4)), game(FIRST, score=(3, 0)))
    (note,) = notes_of(match)
    assert note == dict(match.details)["notes"]
    assert all(isinstance(each, Message) for each in (note, note.values["text"], note.values["text"].values["verdict"]))
    (loaded,) = notes_of(replace(match, details=load_details(json.loads(json.dumps(dump_details(match.details))))))
    assert (loaded, loaded.values["text"].key) == (note, note.values["text"].key)


@pytest.mark.parametrize("beside", ["5", "[", '[["Other.","","",{}]]', '[["One.","","",{}],["Two.","","",{}]]'])
def test_notes_as_release_1_stored_them_still_show(beside):
    details = load_details({"notes": "One.\nTwo.", "notes_v1": beside})
    notes = notes_of(replace(PLAIN, details=details))
    assert (len(details), notes, isinstance(notes[0], Message)) == (1, ["One.", "Two."], "One" in beside)


def test_notes_past_twenty_are_counted():
    match = read(*(game(FIRST, score=(index, 0)) for index in range(24)), length=0)
    assert notes_of(match)[20:] == ["There are 3 more notes."]
