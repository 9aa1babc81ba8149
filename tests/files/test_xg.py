"""eXtreme Gammon's own files, all built here."""

import json
import random
from dataclasses import replace

import pytest

from barpoint.formats import FormatError, is_position, make_mat, make_play, make_xgid, parse_id, read_match
from barpoint.formats.annotations import Rollout, dump_annotations, level_name, load_annotations
from barpoint.formats.codepages import CodePage
from barpoint.formats.errors import NewerVersionError, TooLargeError
from barpoint.formats.match_file import read_all
from barpoint.formats.notes import notes_of
from barpoint.formats.results import Found
from barpoint.formats.xg.archive import comment_text
from barpoint.rules import (
    START,
    Award,
    Double,
    Match,
    Play,
    Roll,
    Rules,
    SetScore,
    Settings,
    SetUp,
    Step,
    Take,
    legal_plays,
    match_at,
)
from tests.files import xg_writer as xg
from tests.files.matches import OPENING, only, results, sample, special_cases, story
from tests.needs import ROOT

SHORT = Match.new(Settings(7), [*OPENING, Double(), Take(), Roll(1, (6, 5)), Play((Step(24, 6), Step(18, 5)))])


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 11])
def test_a_random_match_reads_back(seed):
    match = sample(seed)
    back = read_match(xg.xg_file(match))
    assert (story(back), back.settings, back.players) == (story(match), match.settings, match.players)
    assert (back.details, is_position(back)) == ((), False)


@pytest.mark.parametrize("name", special_cases())
def test_a_special_case_reads_back(name):
    match = special_cases()[name]
    back = read_match(xg.xg_file(match))
    assert (story(back), back.settings) == (story(match), match.settings)
    assert len(notes_of(back)) == name.startswith("illegal")


def test_the_header_gives_the_details():
    made = xg.records(replace(SHORT, players=("Иван", "望月")))
    texts = [(at, "258s", text.encode("utf-16-le")) for at, text in {622: "Open", 1396: "Köln", 1654: "F"}.items()]
    xg.put(made[0], (128, "d", 45351 + 9.5 / 24), *texts)
    match = read_match(xg.xg_file(made))
    assert match.players == ("Иван", "望月")
    assert dict(match.details) == {"date": "2024-02-29", "time": "09:30", "event": "Open", "site": "Köln", "round": "F"}


def test_a_file_from_before_unicode_has_its_encoding_assumed_or_given():
    made = xg.records(SHORT)
    xg.put(made[0], (552, "i", 12), (9, "41p41p", "Иван".encode("cp1251"), b"Bo"))
    found = only(read_all("old.xg", xg.xg_file(made), CodePage("cp1251")))
    assert (found.match.players, found.assumption.encoding) == (("Иван", "Bo"), "cp1251")
    assert read_match(xg.xg_file(made), "cp1252").players[0] == "Èâàí"


@pytest.mark.parametrize("points", [2, 4])
def test_an_automatic_double_counts_in_the_cube_and_the_score(points):
    made = xg.records(Match.new(Settings(0), [*SHORT.events, Award(0, 2)]))
    xg.put(made[1], (64, "i", 1))
    xg.put(made[-1], (12, "i", 4), (28, "i", points))
    match = read_match(xg.xg_file(made))
    assert (match.state.cube.value, match.state.totals, notes_of(match)) == (4, (4, 0), [])


def test_a_resigned_match_pays_only_what_was_needed():
    made = xg.records(Match.new(Settings(7), [SetScore((5, 5)), *OPENING, Award(1, 7)]))
    xg.put(made[-2], (32, "i", 104))
    assert read_match(xg.xg_file(made)).state.totals == (5, 7)


def test_a_position_edited_during_play_is_set_up_and_noted():
    edited = Match.new(Settings(3), [*OPENING, SetUp(Rules.NACKGAMMON.start, 0, 2, 1), *OPENING, Award(1, 2)])
    back = read_match(xg.xg_file(edited))
    assert (back.events[:5], results(back)) == (edited.events[:5], [(1, 2)])
    assert notes_of(back) == ["Game 1: the position was edited during play."]


@pytest.mark.parametrize(("variant", "name"), [(2, "Hypergammon"), (3, "Longgammon")])
def test_a_variant_is_named_and_refused(variant, name):
    made = xg.records(SHORT)
    xg.put(made[0], (96, "i", variant))
    with pytest.raises(FormatError, match=f"{name}.*does not play"):
        read_match(xg.xg_file(made))


def test_what_cannot_have_happened_is_named_with_its_game():
    made = xg.records(SHORT)
    xg.put(made[4], (20, "i", 2))
    with pytest.raises(FormatError, match=r"^Game 1: Beavers are not allowed"):
        read_match(xg.xg_file(made))


@pytest.mark.parametrize(
    "xgid",
    [
        "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10",
        "---BBBBAAA---Ac-bbccbAA-A-:1:1:-1:63:4:3:1:5:8",
        "aa---BD-B---dE---cae----AA:2:-1:-1:00:0:0:3:0:10",
        "-----CFACA-Aaaa-abaeba----:1:1:1:D:2:4:0:9:10",
    ],
)
def test_an_xgp_stands_at_its_position(xgid):
    state = parse_id(xgid)
    made = xg.records(match_at(state))
    made += [xg.cube_record(state, state.turn, -1)] * (len(made) == 2)
    match = read_match(xg.xg_file(made))
    assert (make_xgid(match.state), is_position(match)) == (f"XGID={xgid}", True)


def test_a_position_saved_from_a_match_stands_before_the_play_that_was_made():
    made = xg.records(SHORT)
    match = read_match(xg.xg_file(made[:2] + made[4:]))
    assert (make_xgid(match.state), is_position(match)) == (make_xgid(list(SHORT.moments())[4].after), True)


def annotated():
    made = xg.records(SHORT)
    plays = {make_play(START, play.steps): play for play in legal_plays(START, (3, 1))}
    merged = ([Step(13, 4)], plays["13/9"].position)
    xg.analyse_plays(made[3], [(*plays["8/5 6/5"], 100, 0.218, 1), (*merged, 2, -0.0125, -1)])
    xg.analyse_cube(made[4], 100, 0.25, -0.125, rollout=0)
    xg.put(made[0], (576, "i", 2))
    xg.put(made[1], (56, "ii", 3, 4))
    xg.put(made[3], (2524, "i", 0))
    xg.put(made[4], (292, "i", 1))
    comments = [
        rb"{\rtf1 %s\par}" % words for words in (rb"Best\'21", b"Early", b"The final", b"Game one", b"Adjourned")
    ]
    return xg.xg_file(made, [xg.rollout_record(1296, 2, 0.01, 0.02), xg.rollout_record(5184, 3, 0.004)], comments)


def check_annotations(stored):
    best, other = stored.candidates(1)
    assert (make_play(START, best.steps), best.equity, best.rollout) == (
        "8/5 6/5",
        0.218,
        Rollout(5184, 3, 0, 0.004, 0),
    )
    assert (make_play(START, other.steps), other.equity, other.rollout) == ("13/9", -0.0125, None)
    assert [level_name(each.level) for each in (best, other)] == ["Rollout", "3-ply"]
    assert best.chances == (0.55, 0.17, 0.02, 0.12, 0.01)
    assert stored.cube(2) == (0.25, -0.125, 1, (0.7, 0.2, 0.01, 0.05, 0), 100, Rollout(1296, 2, 0, 0.01, 0.02))
    assert (stored.cube(0), stored.candidates(5)) == (None, [])
    assert list(map(stored.comment, range(6))) == ["The final\n\nGame one", "Best!", "Early", "", "", "Adjourned"]
    assert (stored.fits(read_match(make_mat(SHORT))), stored.fits(sample(0))) == (True, False)


def test_comments_and_analysis_are_kept_by_their_place_in_the_log():
    check_annotations(load_annotations(dump_annotations(only(read_all("a.xg", annotated())).annotations)))
    assert only(read_all("plain.xg", xg.xg_file(SHORT))).annotations is None


def test_annotations_of_version_1_still_load():
    check_annotations(load_annotations((ROOT / "tests/frozen/annotations-v1.json").read_text("utf-8")))


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"version": 2}, NewerVersionError),
        ({"plays": {"1": 5}}, FormatError),
        ({"plays": {"1": "double 1 2 3 4 5 6 7"}}, FormatError),
        ({"plays": {"1": "Ph3 1 2"}}, FormatError),
        ({"cubes": {"2": "x"}}, FormatError),
    ],
)
def test_damaged_annotations_are_refused(change, error):
    data = json.loads((ROOT / "tests/frozen/annotations-v1.json").read_text("utf-8"))
    with pytest.raises(error):
        stored = load_annotations(json.dumps(data | change))
        stored.candidates(1), stored.cube(2)


@pytest.mark.parametrize(
    ("rtf", "text"),
    [
        (rb"{\rtf1{\fonttbl{\f0 Arial;}}{\*\generator X;}\pard\b One\b0\line two\tab \{3\}\\\par}", "One\ntwo\t{3}\\"),
        (rb"{\rtf1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f0 \'e0 \f1\'c8\'e2}", "à Ив"),
        (rb"{\rtf1\ansicpg932 \'91\'be\'98Y}", "太郎"),
        (rb"{\rtf1\uc1\u287?\u-10179?\u-8704?{\uc2\u305\'3f\'3f}!}", "ğ😀ı!"),
        (b"{\\rtf1 a{\\pict 0123}\r\nb\\u27?\\u-10179?}}}", "ab\ufffd"),
        (b"plain\r\ntext", "plain\ntext"),
    ],
)
def test_rich_text_becomes_plain(rtf, text):
    assert comment_text(rtf) == text


WHOLE = xg.xg_file(SHORT)
RECORDS = b"".join(xg.records(SHORT))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (WHOLE[:5000], "cut off"),
        (WHOLE[:-100], "cut off"),
        (WHOLE[:-1], "cut off|damaged"),
        (WHOLE[:8300] + b"xx" + WHOLE[8302:], "damaged"),
        (xg.archive({"temp.xgi": RECORDS}), "damaged"),
        (xg.archive({"temp.xg": RECORDS[:-1]}), "damaged"),
        (xg.archive({"temp.xg": RECORDS[2560:]}), "damaged"),
        (xg.archive({"temp.xg": RECORDS * 9}, stated_size=len(RECORDS)), "damaged"),
        (xg.archive({"temp.xg": RECORDS}, stated_size=2**31), "limit of 300 MB"),
    ],
    ids=range(9),
)
def test_a_bad_archive_says_what_is_wrong(data, cause):
    with pytest.raises(TooLargeError if "limit" in cause else FormatError, match=cause):
        read_match(data)


def test_mutated_files_give_a_match_or_a_refusal():
    """Records are changed before they are packed, since a change to the archive seldom gets past its checksum."""
    rng, kinds, outcomes = random.Random(5), [SHORT, special_cases()["resigned after a roll"]], set()
    fields = [*range(8, 240), *range(548, 616), 292, *range(1024, 1040), 1280, *range(1408, 1440), 2344, 2480, 2524]
    original = annotated()
    for attempt in range(600):
        made, data = xg.records(kinds[attempt % 2]), bytearray(original)
        for _ in range(rng.choice([1, 2, 8])):
            rng.choice(made)[rng.choice(fields)] = rng.choice([0, 1, 2, 3, 127, 128, 255, rng.randrange(256)])
            data[rng.randrange(8232, len(data))] = rng.randrange(256)
        made.insert(rng.randrange(len(made)), made.pop() if attempt % 5 == 0 else b"")
        result = only(read_all("", xg.xg_file(made, comments=[rng.randbytes(40)]) if attempt % 3 else bytes(data)))
        outcomes.add(type(result))
        if isinstance(result, Found):
            assert Match.new(result.match.settings, result.match.events).state == result.match.state
            assert make_mat(result.match)
    assert len(outcomes) == 2
