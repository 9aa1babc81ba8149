import json
import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint.formats import make_link, make_mat, make_sgf, parse_link, read_match
from barpoint.formats.fields import clean_name
from barpoint.formats.log import make_log, plain_word
from barpoint.formats.match_file import read_all
from barpoint.rules import (
    Abandon,
    Accept,
    Award,
    Double,
    IllegalPlay,
    Match,
    NextGame,
    Play,
    Refuse,
    Resign,
    Roll,
    Rules,
    SetScore,
    Settings,
    Take,
)
from tests.files.matches import OPENING, from_position, only, played_on, results, sample, special_cases, story
from tests.needs import ROOT
from tests.rules.helpers import random_match

either_format = pytest.mark.parametrize("write", [make_mat, make_sgf])

EXACT = {
    "nothing played": Match.new(Settings(5)),
    "between games": Match.new(Settings(5), [*OPENING, Resign(1, 1), Accept(), NextGame()]),
    "double unanswered": Match.new(Settings(5), [*OPENING, Double()]),
    "resigned when doubled": Match.new(Settings(5), [*OPENING, Double(), Resign(0, 2), Accept()]),
    "resigned before a roll": Match.new(Settings(5), [Resign(1, 3), Accept()]),
    "forfeit": Match.new(Settings(7), [*OPENING, Double(), Take(), Award(0, 7)]),
    "game abandoned": Match.new(Settings(5), [*OPENING, Abandon(), NextGame(), *OPENING]),
    "after Crawford": Match.new(Settings(5), [SetScore((4, 2)), *OPENING]),
    "position alone, left to roll": from_position(0),
    "position alone, right to roll": from_position(1, (2, 0)),
    "position and dice": from_position(1).after(Roll(1, (6, 6))),
    "cube centred on 2": played_on(from_position(0, (2, None), length=0), 1),
    "no cube": Match.new(Settings(3, cube_limit=1), OPENING),
    "cube limit": Match.new(Settings(0, cube_limit=8), OPENING),
}


@either_format
@pytest.mark.parametrize("seed", range(18))
def test_a_random_match_reads_back(seed, write):
    match = sample(seed)
    back = read_match(write(match))
    assert (story(back), back.settings, back.players) == (story(match), match.settings, match.players)
    assert write(back) == write(match)


@pytest.mark.parametrize("rules", Rules)
@settings(max_examples=5)
@given(seed=st.integers(0, 10**6), length=st.sampled_from([0, 1, 3]), cube=st.booleans())
def test_a_match_under_any_rules_comes_back_from_a_link_and_from_either_format(rules, seed, length, cube):
    match = random_match(seed, Settings.of(rules, length, cube))
    assert parse_link(make_link(match)) == match
    for write in (make_mat, make_sgf):
        back = read_match(write(match))
        assert (story(back), back.settings, back.details) == (story(match), match.settings, ())


@either_format
@settings(max_examples=40)
@given(
    data=st.data(), name=st.sampled_from(["illegal play on the left", "unfinished", "resigned after a roll", "beaver"])
)
def test_comments_come_back_at_their_turns(write, data, name):
    match = special_cases()[name]
    match = Match.new(match.settings, match.events[:12])
    turns = [index for index, event in enumerate(match.events) if isinstance(event, Roll | Play | IllegalPlay | Double)]
    texts = st.lists(st.sampled_from([*"é長:;()[]\\+", "\n", " and ", "Game 2", "x" * 950, "31: 8/5"]), max_size=6)
    lines = texts.map(lambda parts: "\n".join(map(str.strip, f"A{''.join(parts)}z".split("\n"))))
    comments = data.draw(st.dictionaries(st.sampled_from(turns), lines, min_size=1))
    found = only(read_all("", write(match, comments).encode()))
    assert (found.comments, found.match) == (comments, read_match(write(match)))


@either_format
def test_comments_on_a_whole_game_or_a_position_come_back(write):
    between = EXACT["between games"].after(*OPENING)
    for match, comments in (
        (between, {3: "A pity.", 4: "Once more."}),
        (EXACT["position alone, left to roll"], {0: "From the final.", 1: "Double?"}),
        (EXACT["position and dice"], {2: "What now?"}),
    ):
        assert only(read_all("", write(match, comments))).comments == comments


@either_format
@pytest.mark.parametrize("name", EXACT)
def test_an_unusual_match_reads_back(name, write):
    back = read_match(write(EXACT[name]))
    assert (story(back), back.settings) == (story(EXACT[name]), EXACT[name].settings)


@either_format
@pytest.mark.parametrize("name", special_cases())
def test_a_special_case_ends_the_same(name, write):
    match = special_cases()[name]
    back = read_match(write(match))
    assert (results(back), back.state.seen_by(0)) == (results(match), match.state.seen_by(0))
    if name != "resigned though sure to win":
        assert story(back) == story(match)


@either_format
def test_a_refused_resignation_leaves_no_trace(write):
    refused = Match.new(Settings(3), [OPENING[0], Resign(0, 1), Refuse(), OPENING[1], Resign(1, 1)])
    assert write(refused) == write(Match.new(Settings(3), OPENING))


TRAPS = [
    ":",
    " : 0 ",
    ";",
    "#",
    "[",
    "]",
    "\\",
    "(",
    ")",
    '"',
    "\n",
    "\t",
    "Game 1",
    "Wins 1 point",
    ",1500",
    "1) ",
    "é",
]
names = st.lists(
    st.sampled_from([*TRAPS, "3 point match", "(;GM[6]", "31:", "> ", "[code]", "<br>", "</pre>", "`" * 3])
    | st.text(max_size=3),
    max_size=6,
).map("".join)


@either_format
@settings(max_examples=100)
@given(names, names)
def test_a_name_cannot_break_the_file(write, left, right):
    match = replace(special_cases()["resigned after a roll"], players=(left, right), details=(("event", left),))
    back = read_match(write(match).encode())
    assert (back.events, back.settings) == (match.events, match.settings)
    for name, read in zip(match.players, back.players, strict=True):
        assert read == clean_name(unicodedata.normalize("NFC", name)) or not clean_name(name)


@either_format
@pytest.mark.parametrize("log", [(), OPENING[:1], OPENING])
def test_the_shortest_match_keeps_its_details_and_players(write, log):
    details = (("date", "2024-02-29"), ("event", "Spring [open]"), ("round", "F"), ("site", "Köln"), ("time", "09:05"))
    match = Match.new(Settings(3), log, ("Ann", "Bo"), details)
    assert read_match(write(match)) == match


@either_format
@pytest.mark.parametrize(
    ("players", "read_as"), [(("", " "), ("Player 1", "Player 2")), (("A", ""), ("A", "Player 2"))]
)
def test_a_player_with_no_name_is_given_one(write, players, read_as):
    assert read_match(write(replace(special_cases()["unfinished"], players=players))).players == read_as


@either_format
def test_notes_are_not_exported(write):
    noted = read_match(write(special_cases()["illegal play on the left"]))
    assert [key for key, _ in noted.details] == ["notes"]
    assert write(noted) == write(replace(noted, details=()))


@pytest.mark.parametrize("frozen", json.loads((ROOT / "tests/frozen/exports.json").read_text("utf-8")))
def test_what_each_release_exported_still_opens(frozen):
    found = only(read_all("", frozen["text"]))
    assert list(map(plain_word, make_log(found.match.events).split())) == list(map(plain_word, frozen["log"].split()))
    assert (found.match.settings.rules, found.comments) == (
        frozen["rules"],
        {int(index): text for index, text in frozen["comments"].items()},
    )
