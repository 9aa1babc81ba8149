"""Real files from each producer: as they are, saved again in other ways, and damaged."""

import gzip
import json
import random
import re
from contextlib import suppress

import pytest

from barpoint.cli.main import main
from barpoint.errors import BarpointError
from barpoint.formats import FormatError, make_gnubg_id, make_mat, make_sgf, make_xgid, parse_id, read_match
from barpoint.formats.decoding import MAX_FILE_BYTES
from barpoint.rules import Match
from tests.files.matches import sample, special_cases


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


def with_tabs(width):
    def change(line):
        return "".join(
            re.sub(" {2,}$", "\t", line[at : at + width]) if line[at + width :] else line[at:]
            for at in range(0, len(line), width)
        )

    return each_line(change)


SAME = {
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian, no BOM": lambda text: text.encode("utf-16-be"),
    "UTF-16 little-endian, no BOM": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: re.sub(r"\n\s*\n", "\n", text).rstrip(),
    "trailing blanks": each_line(lambda line: line + " \t "),
    "indented": each_line(lambda line: " " * 16 + line),
    "tabs of 8": with_tabs(8),
    "tabs of 4": with_tabs(4),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "upper case": str.upper,
    "lower case": str.lower,
}
# These lose the indent of a lone “Wins”, which may be the only word of who won.
SAME_OR_EXPLAINED = {
    "squeezed": lambda text: re.sub(" +", " ", text),
    "gaps as one tab": lambda text: re.sub(" {2,}", "\t", text),
    "trimmed": each_line(str.strip),
}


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
    for path, _ in cases:
        if path.stat().st_size > 8500:
            continue  # The long files add time, and no habit that a short one lacks.
        text = path.read_text("utf-8-sig")
        original = meaning(read_match(text))
        for name, change in (SAME | SAME_OR_EXPLAINED).items():
            try:
                assert meaning(read_match(change(text))) == original, (path.name, name)
            except FormatError as error:
                assert name in SAME_OR_EXPLAINED, (path.name, name, error)
                assert re.match(r"Line \d+: .*lost the spacing", str(error)), (path.name, name)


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
    mutate_all([write(match).encode() for match in matches for write in (make_mat, make_sgf)], 25)


def test_mutated_samples_give_a_match_or_a_typed_error(cases):
    mutate_all([path.read_bytes() for path, _ in cases if path.stat().st_size < 5000], 25)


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
        (b"RGMH\x01\x00\x00\x00" + bytes(200), "binary eXtreme Gammon.*export the match as text"),
        (gzip.compress(b"1 point match"), "gzip"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary data"),
        (b" \n", "empty"),
        (b"Dear Ann,", "not a match"),
        ("1 point match".encode("utf-16")[:-1], "UTF-16 text is damaged"),
        (b" " * (MAX_FILE_BYTES + 1), "larger than 20 MB"),
    ],
    ids=range(7),
)
def test_what_is_no_match_says_what_it_is(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_match(data)
