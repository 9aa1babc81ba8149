"""Real files from each producer: as they are, saved again in other ways, and damaged."""

import gzip
import json
import random
import re
from contextlib import suppress

import pytest

from barpoint.cli.main import main
from barpoint.errors import BarpointError
from barpoint.formats import FormatError, make_gnubg_id, make_mat, make_play, make_sgf, make_xgid, parse_id, read_match
from barpoint.formats.limits import MAX_FILE_BYTES
from barpoint.formats.match_file import read_all
from barpoint.rules import Match, Play
from barpoint.rules.plays import played
from tests.files.matches import only, sample, special_cases
from tests.files.resaving import SAME, SAME_OR_EXPLAINED


@pytest.fixture
def cases(shared):
    lines = (shared / "matches" / "expected.jsonl").read_text("utf-8").splitlines()
    return [(shared / "matches" / case["file"], case) for case in map(json.loads, lines)]


def meaning(match):
    return match.settings, match.events, [name.casefold() for name in match.players]


def test_every_sample_is_read_as_expected(cases, capsys):
    for path, case in cases:
        assert main(["info", "--json", str(path)]) == 0
        info = json.loads(capsys.readouterr().out)
        assert (info["length"], info["players"]) == (case["length"], case["players"])
        for got, wanted in zip(info["games"], case["games"], strict=True):
            assert (got["winner"], got["plays"]) == (wanted["winner"], wanted["plays"]), path.name
            assert got["points"] in wanted["points"], path.name


def test_every_sample_survives_conversion(cases):
    for path, _ in cases:
        match = read_match(path.read_bytes())
        assert read_match(make_mat(match)).events == read_match(make_sgf(match)).events == match.events, path.name


def test_samples_saved_in_other_ways_mean_the_same(cases):
    """Each short file is saved in every way, and each longer one in a different few."""
    changes, refused, tried = list((SAME | SAME_OR_EXPLAINED).items()), 0, 0
    for index, (path, _) in enumerate(cases):
        text = path.read_text("utf-8-sig")
        if len(text) > 10_000:
            continue  # The long files add time, and no habit that a short one lacks.
        original, step = meaning(read_match(text)), 1 + len(text) // 1000 * 4
        saved = {change(text): name for name, change in changes[index % step :: step]}
        for data, name in saved.items():
            tried += 1
            try:
                assert meaning(read_match(data)) == original, (path.name, name)
            except FormatError as error:
                refused += 1
                assert name in SAME_OR_EXPLAINED, (path.name, name, error)
                assert re.match(r"Line \d+: .*lost the spacing", str(error)), (path.name, name)
    assert refused < 20 < tried


def test_xg_files_are_read_as_their_records_say(shared, capsys):
    for case in map(json.loads, (shared / "xg/expected.jsonl").read_text("utf-8").splitlines()):
        assert main(["info", "--json", str(shared / "xg" / case["file"])]) == 0
        info = json.loads(capsys.readouterr().out)
        assert (info["length"], info["players"], info["position"]) == (case["length"], case["players"], None)
        for got, wanted in zip(info["games"], case["games"], strict=True):
            assert (got["winner"], got["points"] in wanted["points"]) == (wanted["winner"], True), case["file"]


@pytest.mark.parametrize("name", ["xg-11", "xg-13", "xg-14", "xg-15"])
def test_an_xg_file_and_its_text_twin_give_the_same_events(shared, name):
    found = only(read_all(name, (shared / f"xg/{name}.xg").read_bytes()))
    twin = read_match((shared / f"xg/{name}.mat").read_bytes())
    assert (found.match.events, found.match.settings, found.match.players) == (twin.events, twin.settings, twin.players)
    assert found.annotations.fits(twin)


def test_xg_ranks_legal_plays_and_among_them_the_one_made(shared):
    found = only(read_all("", (shared / "xg/xg-09.xg").read_bytes()))
    for place, before, event, _ in found.match.moments():
        if isinstance(event, Play) and event.steps:
            ranked = [played(before.position, before.dice, each.steps) for each in found.annotations.candidates(place)]
            assert played(before.position, before.dice, event.steps) in ranked


def test_xg_positions_hold_their_rollouts_and_matches_their_comments(shared):
    play, cube, match = (
        only(read_all("", (shared / "xg" / name).read_bytes())) for name in ("xg-02.xgp", "xg-03.xgp", "xg-12.xg")
    )
    assert make_xgid(play.match.state, 0) == "XGID=-a----EBC---fC---b-dbA--A-:0:0:1:65:0:0:1:0:10"
    best = play.annotations.candidates(len(play.match.events))[0]
    assert make_play(play.match.state.position, best.steps) == "24/13"
    assert (round(best.equity, 3), best.rollout.trials) == (0.083, 1296)
    assert make_xgid(cube.match.state, 0) == "XGID=abBBBBBB----bC---abcbb----:0:0:1:00:3:1:0:5:10"
    assert cube.annotations.cube(len(cube.match.events))[:2] == pytest.approx((1.171, 0.6), abs=0.001)
    assert match.annotations.comment(9).endswith("difficiles à trouver")


@pytest.mark.parametrize("extension", ["mat", "sgf"])
def test_convert_keeps_xg_s_comments(shared, tmp_path, extension):
    source, target = shared / "xg/xg-12.xg", tmp_path / f"out.{extension}"
    assert main(["convert", str(source), str(target)]) == 0
    before, after = (only(read_all("", path.read_bytes())).comments for path in (source, target))
    assert before == after != {}


@pytest.mark.parametrize("number", ["08", "10", "11"])
def test_galaxy_s_real_money_games_are_money(shared, number):
    settings = read_match((shared / f"matches/galaxy-{number}.txt").read_bytes()).settings
    assert (settings.length, settings.jacoby) == (0, True)


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 6])):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        size = rng.choice([1, 1, 2, 8, 60])
        words = [b"9" * 30, b"Wins 0", b" Doubles => 0 ", b"\n", b"00:", b"/off", b";AE[a:y]", b";CV[0]", b"\xc2\xb2"]
        data[at : at + rng.choice([0, size])] = rng.choice(
            [b"", data[other : other + size], rng.randbytes(1), str(rng.randrange(30)).encode(), rng.choice(words)]
        )
    return bytes(data[: rng.randrange(len(data) + 1)] if rng.random() < 0.1 else data)


def mutate_all(originals, times):
    """Any exception but FormatError fails the test. Whatever is read must be a legal log that can be written again."""
    rng, outcomes = random.Random(5), set()
    for original in originals:
        for _ in range(times):
            try:
                match = read_match(mutated(original, rng))
            except FormatError as error:
                assert "\n" not in str(error)
                outcomes.add("refused")
            else:
                assert Match.new(match.settings, match.events).state == match.state
                assert make_mat(match) and make_sgf(match)
                outcomes.add("read")
    assert outcomes == {"read", "refused"}


def test_mutated_exports_give_a_match_or_a_typed_error():
    matches = [sample(0), *special_cases().values()]
    mutate_all([write(match).encode() for match in matches for write in (make_mat, make_sgf)], 10)


def test_mutated_samples_give_a_match_or_a_typed_error(cases):
    mutate_all([path.read_bytes() for path, _ in cases if path.stat().st_size < 5000], 15)


def test_mutated_ids_give_a_position_or_a_typed_error():
    rng, read = random.Random(5), 0
    for moment in list(sample(2).moments())[1:100]:
        for make in (make_xgid, make_gnubg_id) * 10:
            with suppress(BarpointError):
                read += bool(parse_id(mutated(make(moment.after).encode(), rng).decode("latin-1")))
    assert 0 < read < 1980


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"RGMH\x01\x00\x00\x00" + bytes(200), "archive is cut off"),
        (gzip.compress(b"1 point match"), "gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary data"),
        (b" \n", "empty"),
        (b"%PDF-1.7", "a document"),
        (b"OGXM\2\0\0\0" + bytes(40), "OGXM.*as .mat"),
        ('{\n "player_white": "Ann"}'.encode("utf-16"), "OGXM"),
        (b"bgammon-replay 00000024\ni 1700000000 Ann Bo 1 0 0 1 1 0", "bgammon.org.*.mat"),
        (b"i 1700000000 Ann Bo 1 0 0 1 1 0\n1 r 5-3 13/8 24/21", "bgammon.org"),
        (b"board:You:Bo:3:0:0" + b":0" * 47, "FIBS"),
        (b"1 point match\n" + bytes(99_000) + b"\nGame 1", "binary data"),
        (b"Dear Ann,", "not a match"),
        ("1 point match".encode("utf-16")[:-1], "UTF-16 text is damaged"),
        (b" " * (MAX_FILE_BYTES + 1), "larger than 20 MB"),
    ],
    ids=range(14),
)
def test_what_is_no_match_says_what_it_is(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_match(data)
