"""Many matches at once: zips, files that hold several, and folders."""

import json
import os
import random
import zipfile
from contextlib import suppress
from dataclasses import replace

import pytest

from barpoint.cli.main import main
from barpoint.formats import FormatError, make_mat, make_sgf, read_match, zips
from barpoint.formats.errors import TooLargeError
from barpoint.formats.match_file import read_all
from barpoint.formats.results import Found, Refused
from tests.files.matches import only, sample, special_cases, zipped
from tests.files.xg_writer import xg_file

FIRST = replace(special_cases()["resigned after a roll"], players=("Ann", "Bo"), details=(("event", "Spring"),))
SECOND = replace(special_cases()["unfinished"], players=("Cy", "Di"), details=(("date", "2024-02-29"),))
MAT = make_mat(FIRST)
BROKEN = "1 point match\nGame 1\nAnn : 0     Bo : 0\n  1) 77: 8/1\n"


def told(name, data, **options):
    return [
        (each.name, each.number, each.match.players[0] if isinstance(each, Found) else str(each.error))
        for each in list(read_all(name, data, **options))
    ]


@pytest.mark.parametrize("write", [make_mat, make_sgf])
def test_a_file_of_several_matches_gives_each_with_its_own_header(write):
    matches = [FIRST, SECOND, SECOND, sample(1), FIRST]
    text = "".join(map(write, matches))
    found = list(read_all("all", text))
    assert [each.match for each in found] == [read_match(write(match)) for match in matches]
    assert [each.number for each in found] == [1, 2, 3, 4, 5]
    with pytest.raises(FormatError, match=f"^Line {write(FIRST).count(chr(10)) + 1}: a second match begins"):
        read_match(text)


@pytest.mark.parametrize(("write", "broken"), [(make_mat, BROKEN), (make_sgf, "(;GM[6]PW[X]\n\n\n;W[31h")])
def test_a_bad_match_spoils_no_other_and_is_named_by_its_line_in_the_file(write, broken):
    first, bad, last = told("all", write(FIRST) + broken + write(SECOND))
    assert (first, bad[1], last) == (("all", 1, "Ann"), 2, ("all", 3, "Cy"))
    assert bad[2].startswith(f"Line {write(FIRST).count(chr(10)) + 4}: ")


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED])
def test_a_zip_gives_all_that_is_in_it_but_junk(method):
    junk = dict.fromkeys(["__MACOSX/2024/._a.mat", "2024/.DS_Store", "Thumbs.db", ".git/HEAD", "2024/"], "")
    inner = zipped({"two.txt": MAT + make_mat(SECOND)})
    files = {"2024/é.mat": MAT, "b.xg": xg_file(SECOND), "c.zip": inner, "d.txt": "Hello", "e\n.sgf": ""}
    assert told("z", zipped(junk | files, method)) == [
        ("z/2024/é.mat", 0, "Ann"),
        ("z/b.xg", 0, "Cy"),
        ("z/c.zip/two.txt", 1, "Ann"),
        ("z/c.zip/two.txt", 2, "Cy"),
        ("z/d.txt", 0, "This is not a match: it is not SGF, and has no line such as “7 point match”."),
        ("z/e .sgf", 0, "The file is empty."),
    ]


def test_a_zip_with_wide_sizes_and_a_comment_is_read(monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 10)
    data = zipped({"a.mat": MAT, "b.mat": MAT})
    assert told("z", data[:-10] + b"\xff" * 8 + b"\2\0hi") == [("z/a.mat", 0, "Ann"), ("z/b.mat", 0, "Ann")]


def restated(data, at, value):
    """With a field of every entry in the directory changed."""
    first, *entries = data.split(b"PK\1\2")
    return b"PK\1\2".join([first, *(entry[: at - 4] + value + entry[at - 4 + len(value) :] for entry in entries)])


ONE = zipped({"a.mat": MAT})


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (ONE[:-30], "z", "cut off"),
        (ONE[:50] + b"xx" + ONE[52:], "z/a.mat", "damaged"),
        (restated(ONE, 8, b"\1"), "z/a.mat", "password"),
        (zipped({"a.mat": MAT}, zipfile.ZIP_BZIP2), "z/a.mat", "cannot undo"),
        (restated(zipped({"a.mat": " " * 10**6}), 24, b"\1\0\0\0"), "z/a.mat", "damaged"),
        (restated(ONE, 24, b"\0\0\0\2"), "z/a.mat", "larger than 20 MB"),
        (restated(zipped(dict.fromkeys(map(str, range(31)), "")), 24, b"\0\0\0\1"), "z", "limit of 500 MB"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": ONE})})}), "z/a.zip/b.zip/c.zip", "only 3 deep"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": MAT}), "z", "a document"),
        (zipped({}), "z", "empty"),
    ],
    ids=range(10),
)
def test_a_bad_zip_says_what_is_wrong(data, name, cause):
    refused = only(read_all("z", data))
    assert (refused.name, cause in str(refused.error)) == (name, True)


def test_the_limits_hold_for_nested_zips_together(monkeypatch):
    monkeypatch.setattr(zips, "MAX_UNPACKED_BYTES", 2 * len(ONE) + len(MAT) + 10)
    first, second = list(read_all("z", zipped({"a.zip": ONE, "b.zip": ONE})))
    assert (type(first), type(second.error)) == (Found, TooLargeError)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped(dict.fromkeys(map(str, range(10_001)), ""), zipfile.ZIP_STORED), "10,000 matches or files"),
        (lambda: "1 point match\nGame 1\n" * 10_001, "10,000 matches or files"),
        (lambda: MAT + "a\n" * 20_000, "10,000 lines"),
        (lambda: "1 point match\n" + "a\n" * 20_000, "10,000 lines"),
        (lambda: "(;GM[6]" + ";W[31]" * 20_001 + ")", "10,000 lines"),
        (lambda: "(;GM[6]C[" + "x" * 200_000 + "])", "200,000 characters"),
    ],
)
def test_each_limit_is_named(make, cause):
    error = only(read_all("big", make())).error
    assert (type(error), cause in str(error)) == (TooLargeError, True)


def test_mutated_zips_give_matches_and_refusals():
    rng, outcomes = random.Random(5), set()
    original = zipped(
        {"a/a.mat": MAT, "b.zip": zipped({"c.sgf": make_sgf(SECOND)}, zipfile.ZIP_STORED)}, zipfile.ZIP_STORED
    )
    for attempt in range(1200):
        data = bytearray(original if attempt % 2 else ONE)
        for _ in range(rng.choice([1, 1, 4])):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 4, 4])] = rng.choice([b"", b"\xff" * 4, bytes(4), rng.randbytes(1)])
        results = list(read_all("z", bytes(data)))
        assert results
        outcomes |= set(map(type, results))
    assert outcomes == {Found, Refused}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "all/2024").mkdir(parents=True)
    files = {"2024/a.XG": xg_file(FIRST), "b.zip": zipped({"c.mat": MAT * 2, "photo.jpg": "\0x"}), "photo.jpg": b"\0x"}
    for name, content in (files | {"._b.zip": b"\0x"}).items():
        (tmp_path / "all" / name).write_bytes(content)
    return tmp_path / "all"


def test_info_gives_each_match_in_a_folder_and_goes_on_past_a_bad_one(folder, capsys):
    assert main(["info", "--json", "all"]) == 0
    (folder / "a.mat").write_text(BROKEN)
    capsys.readouterr()
    assert main(["info", "--json", "all"]) == 1
    out, err = capsys.readouterr()
    names = [json.loads(line)["file"].replace("\\", "/") for line in out.splitlines()]
    assert names == ["all/2024/a.XG", "all/b.zip/c.mat, match 1", "all/b.zip/c.mat, match 2"]
    assert ("a.mat: Line 4" in err, err.splitlines()[1:]) == (True, ["barpoint: 1 match could not be read."])


def test_convert_writes_all_the_matches_or_none(folder):
    assert main(["convert", "all", "out.sgf"]) == 0
    assert len(list(read_all("", (folder.parent / "out.sgf").read_bytes()))) == 3
    (folder / "a.mat").write_text(BROKEN)
    assert (main(["convert", "all", "other.sgf"]), (folder.parent / "other.sgf").exists()) == (1, False)


def test_a_folder_with_no_match_file_is_refused(folder, capsys):
    (folder / "none").mkdir()
    assert (main(["info", "all/none"]), "no match file" in capsys.readouterr().err) == (1, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no control characters in names.")
def test_no_command_prints_the_control_characters_of_a_name(folder, capsys):
    name = "a\x1b[2J\x9b\x07\u202e"
    (folder / f"{name}.mat").write_text(MAT)
    (folder / f"{name}.txt").write_text(BROKEN)
    for words in (["info", "all"], ["convert", f"all/{name}.mat", f"{name}.sgf"], ["info", name], [name]):
        with suppress(SystemExit):
            main(words)
        printed = "".join(capsys.readouterr())
        assert "[2J" in printed and printed.replace("\n", "").isprintable(), words


def test_a_persian_name_in_a_zip_keeps_its_joiner():
    name = "بازی\u200cها.mat"
    assert only(read_all("z", zipped({name: MAT}))).name == f"z/{name}"
