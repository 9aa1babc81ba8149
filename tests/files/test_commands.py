import json
import os

import pytest

from barpoint.cli.main import main
from barpoint.formats import make_mat, read_match
from tests.files.matches import sample, special_cases, story


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "match.anything"
    path.write_text(make_mat(sample(2)))
    return path


def test_info_gives_an_unfinished_game_no_winner(tmp_path, capsys):
    path = tmp_path / "a.mat"
    path.write_text(make_mat(special_cases()["unfinished"]))
    assert main(["info", "--json", str(path)]) == 0
    info = json.loads(capsys.readouterr().out)
    assert (info["length"], info["games"][0]["winner"], info["games"][0]["plays"]) == (5, None, 2)


def test_info_flags_an_illegal_play_for_people(tmp_path, capsys):
    path = tmp_path / "a.mat"
    path.write_text(make_mat(special_cases()["illegal play on the left"]))
    assert main(["info", str(path)]) == 0
    assert "Game 1: Black made an illegal play with 2-1" in capsys.readouterr().out


@pytest.mark.parametrize(("name", "start"), [("out.sgf", "(;FF[4]"), ("OUT.MAT", "; [")])
def test_convert_goes_by_the_extension(source, name, start):
    target = source.with_name(name)
    assert main(["convert", str(source), str(target)]) == 0
    assert target.read_text().startswith(start)
    assert story(read_match(target.read_bytes())) == story(sample(2))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["bad.mat", "old.sgf"], "bad.mat: Line 4"),
        (["absent.mat", "old.sgf"], "absent.mat: No such file"),
        (["", "old.sgf"], "name of the match file is empty"),
        (["good.mat", "old.pdf"], "must end in .mat or .sgf"),
        (["good.mat", "good.mat"], "the file being read"),
        (["good.mat", "nowhere/new.sgf"], "nowhere/new.sgf: No such file"),
        (["good.mat", "folder.sgf"], "folder.sgf: Is a directory"),
    ],
)
def test_a_failed_conversion_changes_nothing(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    files = {
        "good.mat": make_mat(sample(0)),
        "bad.mat": "1 point match\nGame 1\na : 0  b : 0\n1) 77:",
        "old.sgf": "old",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "folder.sgf").mkdir()
    assert main(["convert", *words]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert {path.name: path.read_text() for path in tmp_path.iterdir() if path.name != "folder.sgf"} == files


def test_convert_does_not_write_over_its_standard_input(source, monkeypatch, capsys):
    target = source.rename(source.with_suffix(".mat"))
    with target.open() as file:
        monkeypatch.setattr("sys.stdin", file)
        assert main(["convert", "-", str(target)]) == 1
    assert "the file being read" in capsys.readouterr().err


def test_convert_leaves_a_write_protected_file(source, monkeypatch, capsys):
    target = source.with_name("kept.sgf")
    target.write_text("kept")
    monkeypatch.setattr(os, "access", lambda *_: False)  # No mode protects a file from root, who may run this test.
    assert main(["convert", str(source), str(target)]) == 1
    assert (target.read_text(), "Permission denied" in capsys.readouterr().err) == ("kept", True)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="This system has no named pipes.")
def test_convert_writes_into_a_named_pipe(tmp_path):
    source, target = tmp_path / "a.mat", tmp_path / "pipe.sgf"
    source.write_text(make_mat(special_cases()["unfinished"]))
    os.mkfifo(target)
    with open(os.open(target, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert main(["convert", str(source), str(target)]) == 0
        assert pipe.read().startswith(b"(;FF[4]")
