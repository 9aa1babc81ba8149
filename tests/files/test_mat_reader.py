"""Each habit of the programs that write match text, on short games written here."""

import pytest

from barpoint.formats import FormatError, read_match
from barpoint.rules import Beaver, Double, IllegalPlay, Play, Roll, SetUp, Skip, Take
from tests.files.matches import results

FIRST = ("31: 8/5 6/5", "64: 24/18 13/9")
DOUBLED = (FIRST, (" Doubles => 2", " Takes"))
LEFT_WINS, RIGHT_WINS = "      Wins {} points", " " * 34 + "Wins {} points"


def game(*rows, score=(0, 0), names=("Ann", "Bo"), column=33):
    lines = [" Game 1", f" {f'{names[0]} : {score[0]}':<30} {names[1]} : {score[1]}"]
    pairs = 0
    for row in rows:
        pairs += isinstance(row, tuple)
        lines.append(f"{pairs:3}) {row[0]:<{column - 6}} {row[1]}" if isinstance(row, tuple) else row)
    return "\n".join(lines) + "\n\n"


def read(*games, length=5, header=""):
    return read_match(f"{header}\n {length} point match\n\n" + "".join(games))


def notes(match):
    return dict(match.details).get("notes", "")


def kinds(match):
    return [type(event) for event in match.events]


@pytest.mark.parametrize("column", [33, 38, 41, 48])
def test_the_right_column_may_start_anywhere(column):
    match = read(game(("", "31: 8/5 6/5"), ("11: 24/23 23/22 22/21 24/23", "52: 13/8 13/11"), column=column))
    assert [event.player for event in match.events if isinstance(event, Roll)] == [1, 0, 1]


@pytest.mark.parametrize(
    "play", ["25/22 13/9", "bar/22 13/9", "Bar/22, 13/9", "13/9 BAR/22", "bar/22 13/9 0/0", "bar-22 13-9"]
)
def test_a_hit_need_not_be_marked_and_the_bar_has_many_names(play):
    match = read(game(("21: 24/23 13/11", "41: 6/2 24/23"), (f"34: {play}", "")))
    assert (match.state.seen_by(0).mover[22], match.state.seen_by(0).mover[25], notes(match)) == (1, 0, "")


@pytest.mark.parametrize(("play", "on_bar"), [("24/14", 0), ("24/18*/14", 1), ("24/18* 18/14", 1)])
def test_merged_steps_hit_only_where_a_star_says(play, on_bar):
    match = read(game(("61: 13/7 24/23", f"64: {play}")))
    assert match.state.seen_by(0).mover[25] == on_bar


@pytest.mark.parametrize(("reply", "hits"), [("31: 25/22 22/21", True), ("31: 7/4 4/3", False), ("", False)])
def test_in_a_file_with_no_stars_later_plays_show_what_merged_steps_hit(reply, hits):
    match = read(game(("61: 13/7 24/23", "64: 24/14"), (reply, "")))
    assert (list(match.moments())[3].after.seen_by(0).mover[25], notes(match)) == (hits, "")


def test_a_file_with_stars_is_taken_at_its_word():
    rows = [("61: 13/7 24/23", "64: 24/14"), ("31: 25/22 13/11*", "21: 6/3")]
    with pytest.raises(FormatError, match="no checker to move from the bar"):
        read(game(*rows))


@pytest.mark.parametrize(("reply", "left_alone"), [("21: 25/23 7/6", 7), ("21: 25/23 5/4", 5), ("", None)])
def test_merged_steps_that_must_hit_one_of_two_blots_are_settled_by_later_plays(reply, left_alone):
    match = read(game(("61: 13/7 6/5", "64: 24/14"), (reply, "")))
    side = list(match.moments())[3].after.seen_by(0).mover
    assert (side[25], side[5] + side[7]) == (1, 1)
    assert (side[left_alone] == 1 and not notes(match)) if left_alone else "which blot it hit" in notes(match)


def test_marks_of_praise_and_doubt_are_passed_over():
    assert read(game(("31: 8/5 6/5!", "64: 24/18?! 13/9 ??"))).events == read(game(FIRST)).events


@pytest.mark.parametrize("play", ["5/0", "5/3* 3/0", "5/3*/off", "5/off 0/0"])
def test_the_last_checker_may_come_off_with_one_die_or_hit_on_the_way(play):
    match = read(game("; Set Pos=---a-A------------------b-/0", (f"62: {play}", "")))
    assert (results(match), notes(match)) == ([(0, 1)], "")


def test_repeats_follow_the_star():
    match = read(game(("21: 24/22 24/23", "55: 8/3*(2) 13/8(2)")))
    assert match.state.seen_by(0).mover[25] == 1


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ([LEFT_WINS.format(4)], (0, 4)),
        ([RIGHT_WINS.format(2)], (1, 2)),
        ([("52: ????", " Wins 4 point")], (1, 4)),
        ([("52: ???", " Wins 4016 point")], (1, 6)),
        ([("52: ", ""), RIGHT_WINS.format(2)], (1, 2)),
        ([("00: ????", " Wins 2 point"), ("", "")], (1, 2)),
        ([(" Wins 2 point and the match", "")], (0, 2)),
        ([(" Losses 5 point", " " * 30 + "Wins 5 point and the match")], (1, 5)),
        ([("52: 13/8 13/11", " Losses 3 point"), "", LEFT_WINS.format(3)], (0, 3)),
        ([("52: 13/8 13/11", " 3)  Losses 2 point" + " " * 40 + "Wins 2 point")], (1, 2)),
        ([("52: 13/8 13/11", " 3)Losses 2 point" + " " * 40 + "Wins 2 point")], (1, 2)),
        ([("52: 13/8 ???", " Wins 2 point")], (1, 2)),
        ([("Resign normal", "")], (1, 2)),
        ([("", "Resigned Match"), RIGHT_WINS.format(5)], (1, 5)),
        ([("Resigns", ""), RIGHT_WINS.format(2)], (1, 2)),
        ([("52: Resigned Game", ""), RIGHT_WINS.format(2)], (1, 2)),
        ([("Resign gammon", "")], (1, 4)),
        ([(" Losses 2 point", "")], (1, 2)),
        ([("52: 13/8", ""), RIGHT_WINS.format(2)], (1, 2)),
        ([("52: Illegal play", ""), RIGHT_WINS.format(2)], (1, 2)),
        ([("52: 13/8 13/11", " Doubles ==> 4"), (" Drops", " Wins 2 point")], (1, 2)),
        ([("52: 13/8 13/11", " Doubles => 4"), (" Drops", "")], (1, 2)),
        ([("Resigned Match", "")], None),
        ([], None),
    ],
)
def test_the_ways_a_game_ends(ending, result):
    assert results(read(game(*DOUBLED, *ending))) == [result]


def test_a_game_may_have_a_result_and_no_roll():
    assert results(read(game((" Losses 1 point", " Wins 1 point")), length=16)) == [(1, 1)]


def test_a_long_name_is_not_taken_for_lost_spacing():
    assert results(read(game((FIRST[0], ""), LEFT_WINS.format(1), names=("A" * 26, "Bo")))) == [(0, 1)]


def test_a_double_to_the_wrong_value_is_noted():
    match = read(game(FIRST, (" Doubles => 4", " Takes")))
    assert (match.state.cube.value, "written as to 4" in notes(match)) == (2, True)


@pytest.mark.parametrize("tag", ['EventTime "9.05"', 'EventTime "09:05"', 'Time "09:05"'])
def test_the_time_has_several_tags(tag):
    assert dict(read(game(FIRST), header=f"; [{tag}]").details) == {"time": "09:05"}


def test_a_missing_result_comes_from_the_next_score():
    match = read(game(FIRST), game(FIRST, score=(0, 2)))
    assert results(match) == [(1, 2), None]
    assert "next game’s score" in notes(match)


def test_an_absurd_result_gives_way_to_the_next_score():
    assert results(read(game(FIRST, LEFT_WINS.format(4016)), game(FIRST, score=(2, 0)))) == [(0, 2), None]


def test_a_result_that_the_next_score_cannot_hold_gives_way_to_it():
    assert results(read(game(FIRST, LEFT_WINS.format(4)), game(FIRST, score=(3, 0)))) == [(0, 3), None]


def test_the_left_score_may_touch_the_right_name():
    assert read(" Game 1\n A name too long for its column : 2Bo : 1\n").state.scores == (2, 1)


def test_missing_games_are_noted():
    match = read(game(FIRST, LEFT_WINS.format(1)), game(FIRST, score=(2, 3)))
    assert (results(match), match.state.scores) == ([(0, 1), None], (2, 3))
    assert "2–3" in notes(match)


def test_the_crawford_game_is_derived_and_comes_once():
    games = [game(FIRST, RIGHT_WINS.format(1), score=(4, 1)), game(FIRST, score=(4, 2))]
    assert [moments[-1].after.crawford for moments in read(*games).games()] == [True, False]
    assert not read(games[0], header='; [Crawford "Off"]').state.crawford
    assert not read(game(FIRST, ("52: 13/8 13/11", " Doubles => 2"), score=(4, 1))).state.crawford


@pytest.mark.parametrize("raccoon", ["Beavers", "Raccoons"])
def test_beavers_need_no_take(raccoon):
    rows = [FIRST, (" Doubles => 2", " Beavers => 4"), (f" {raccoon} => 8", ""), ("52: 13/8 13/11", "")]
    match = read(game(*rows), length=0)
    assert kinds(match)[4:] == [Double, Beaver, Beaver, Take, Roll, Play]
    assert (match.state.cube.value, match.state.cube.owner) == (8, 1)


def test_money_rules_in_the_header_of_a_match_are_ignored():
    settings = read(game(*DOUBLED), header='; [Jacoby "On"]\n; [Beaver "On"]\n; [Cubelimit "64"]').settings
    assert (settings.jacoby, settings.beavers, settings.cube_limit) == (False, False, 64)


@pytest.mark.parametrize(("play", "point"), [("13/4", 4), ("6/9 13/11", 9), ("13/10", 10)])
def test_an_illegal_play_stands_and_is_flagged(play, point):
    match = read(game(FIRST, (f"52: {play}", "21: 13/11 9/8")))
    assert kinds(match)[5:] == [IllegalPlay, Roll, Play]
    assert match.state.seen_by(0).mover[point] == 1
    assert notes(match) == "Game 1: Ann made an illegal play with 5-2, which stood."


def dump(points, names="Bo;Ann"):
    return f"Illegal play (5;0;1;0;0;{names};0;0;0;1;0;0;{points};0;1;6;)"


def test_an_illegal_play_may_be_given_as_a_position():
    after = "-2;0;0;0;0;5;0;3;0;0;0;-4;5;0;0;0;-3;-1;-5;0;0;0;0;2"
    match = read(game((f"21: {dump(after)}", "16: 13/7 8/7")))
    assert kinds(match) == [Roll, IllegalPlay, Roll, Play]
    assert match.state.seen_by(0).mover[7] == 1


def test_nackgammon_is_set_up_by_a_first_row_or_a_header():
    points = "-2;-2;0;0;0;4;0;3;0;0;0;-4;4;0;0;0;-3;0;-4;0;0;0;2;2"
    match = read(game((f"12: {dump(points)}", "31: 23/20 23/22")))
    assert (kinds(match), notes(match)) == ([SetUp, Roll, Play], "")
    match = read(game(("", "31: 23/20 23/22")), header='; [Variation "NackGammon"]')
    assert (kinds(match), match.settings.rules) == ([Roll, Play], "nackgammon")


def test_a_first_row_that_sets_up_a_later_position_is_noted():
    match = read(game((f"12: {dump('0;2' + ';0' * 21 + ';-3')}", "21: 2/0 2/1")))
    assert "begins in mid-game" in notes(match)


def test_a_game_may_start_in_mid_play_and_a_closed_out_player_need_not_roll():
    rows = ["; Set Pos=aBBBBBB------C-----n------/-1", ("21: 13/10", "00:"), ("21: 13/10", "")]
    match = read(game(*rows, score=(1, 2)))
    assert kinds(match)[1:] == [SetUp, Roll, Play, Skip, Roll, Play]
    assert (match.state.cube.value, match.state.cube.owner) == (2, 0)


def test_a_forced_play_that_is_not_written_is_filled_in():
    rows = ["; Set Pos=-D------------------d-----/0", ("21: ", "21: 5/3 5/4")]
    assert read(game(*rows)).state.seen_by(0).mover[1] == 2


def test_a_forced_play_that_later_plays_show_was_not_made_is_flagged():
    rows = ["; Set Pos=--A---------------d-------/0", ("21: ", "21: 7/5 7/6"), ("65: 2/0", "")]
    match = read(game(*rows))
    assert kinds(match)[:3] == [SetUp, Roll, IllegalPlay]
    assert notes(match).startswith("Game 1: Ann has no play written for 2-1, though it could be played.")


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        (("Player 2", "1234"), ("Player 2", "1234")),
        (("ann,1752", "bo,1600"), ("ann", "bo")),
        (("A very long name that fills it all", "Wins"), ("A very long name that fills it all", "Wins")),
        (("Team: 1 A", "Smith, J"), ("Team: 1 A", "Smith, J")),
    ],
)
def test_names_come_from_the_score_line(written, read_as):
    assert read(game(FIRST, names=written), header='; [Player 1 "Somebody"]').players == read_as


def test_players_may_change_columns():
    match = read(game(FIRST, LEFT_WINS.format(1)), game(FIRST, LEFT_WINS.format(2), names=("Bo", "Ann"), score=(0, 1)))
    assert results(match) == [(0, 1), (1, 2)]


def test_remarks_are_passed_over():
    remarks = ["; 31: 8/5 6/5 was better", "+------+", "| 13/8 |", "*** Clock stopped ***", "Ann thought for long here"]
    assert (
        read("A title\n", game(FIRST, *remarks, DOUBLED[1]), "Exported today\n").events == read(game(*DOUBLED)).events
    )


@pytest.mark.parametrize(
    ("games", "line", "cause"),
    [
        ([game(FIRST, ("52: 12/7 13/11", "21: 6/3"))], 7, "no checker to move from the 12 point"),
        ([game(FIRST, ("52: 24/19 13/11", "21: 6/3"))], 7, "the other player holds the 19 point"),
        ([game(FIRST, ("72: 13/6", ""))], 7, "“72” is not a roll"),
        ([game(FIRST, ("52: 13/x", ""))], 7, "is not a move"),
        ([game(FIRST, ("52: 13/8 13/1", ""))], 7, "may be cut off"),
        ([game(FIRST, ("", "52: 13/8 13/11"))], 7, "Bo acts twice"),
        ([game(FIRST, (" Takes", ""))], 7, "no double to answer"),
        ([game(FIRST, (" Dubles => 2", " Takes"))], 7, "Dubles"),
        ([game(FIRST, "      Wxns 2 points")], 7, "not a row"),
        ([game(FIRST, "13/8 13/11")], 7, "not a row"),
        ([game(FIRST, (" Doubles => 2", " Beavers => 4"))], 7, "Beavers are not allowed"),
        ([game(*DOUBLED, ("52: 13/6", "21: 6/3"), (" Doubles => 4", ""))], 9, "owns the cube"),
        ([game(FIRST, LEFT_WINS.format(1), ("52: 13/6", ""))], 8, "moves go on"),
        ([game(FIRST), " 3 point match\n"], 8, "second match"),
        ([game(FIRST, score=(5, 0))], 5, "already won"),
        ([" Game 1\n  1) 31: 8/5 6/5\n"], 5, "both names and the score"),
        ([game(FIRST, "  2) " + "x" * 3000)], 7, "limit of 2,000"),
    ],
)
def test_a_fault_is_named_with_its_line(games, line, cause):
    with pytest.raises(FormatError, match=f"^Line {line}: .*{cause}"):
        read(*games)


@pytest.mark.parametrize("remark", [" Мило Латесо", " ✅", ". Well played", " and the match 83 ℃, № 82"])
def test_words_after_a_result_are_a_remark(remark):
    assert results(read(game(FIRST, f"      Wins 3 points{remark}"), length=3)) == [(0, 3)]
