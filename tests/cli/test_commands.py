import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from barpoint.cli.main import COMMANDS, main

BARPOINT = str(Path(sys.executable).with_name("barpoint"))
OPENING_31 = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
CLOSED_OUT = "XGID=------N------------bbbbbbA:0:0:1:31:0:0:0:0:10"


def run(capsys, *words):
    try:
        status = main(words)
    except SystemExit as stop:
        status = stop.code
    return status, *capsys.readouterr()


def test_plays_gives_each_result_once(capsys):
    status, out, _ = run(capsys, "plays", "--json", OPENING_31)
    plays = json.loads(out)["plays"]
    assert status == 0
    assert len({play["board"] for play in plays}) == len(plays) == 16
    assert {"play": "8/5 6/5", "board": "-b---BD-B---eE---c-e----B-"} in plays


def test_plays_for_people(capsys):
    _, out, _ = run(capsys, "plays", OPENING_31, CLOSED_OUT)
    lines = out.splitlines()
    assert (lines[0], lines[-1]) == ("3-1: 16 legal plays", "3-1: no legal play")
    assert "  8/5 6/5" in lines


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_ids_come_from_standard_input_as_an_editor_saved_them(capsys, monkeypatch, end):
    saved = f"\ufeff{OPENING_31}{end}{end}  {CLOSED_OUT}".encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(saved), newline="\n"))
    _, out, _ = run(capsys, "plays", "--json")
    assert [len(json.loads(line)["plays"]) for line in out.splitlines()] == [16, 0]


@pytest.mark.parametrize(
    ("data", "cause"), [(b"x" * 10**6, "too long"), (b"\xff\xfe\x00\x1b[2J", "is not an XGID")], ids=["long", "binary"]
)
def test_rubbish_on_standard_input_is_refused(capsys, monkeypatch, data, cause):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    status, _, err = run(capsys, "plays")
    assert status == 1
    assert cause in err
    assert err[:-1].isprintable()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["plays", "nonsense\nmore"], "is not an XGID"),
        (["plays", OPENING_31[:20]], "cut off"),
        (["plays", OPENING_31.replace(":31:", ":00:")], "no dice"),
        (["plays", "--colour"], "--colour"),
        (["dance"], "dance"),
        (["build"], "DIR"),
        (["build", ""], "empty"),
        (["build", "site", "--url", "example.org"], "not an address"),
        (["build", "site", "--relay", "https://example.org"], "not a relay's address"),
        (["build", "site", "--relay", "wss://example.org; script-src *"], "not a relay's address"),
        (["serve", "--relay", "ws://127.0.0.1:99999"], "not a relay's address"),
        (["--relay", "ws://127.0.0.1:7447", "--no-relays"], "not allowed with"),
        (["build", "site", *(f"--relay=ws://127.0.0.1:{port}" for port in range(1, 10))], "8 relays at most"),
        (["--port", "70000"], "not a port"),
        (["serve", "--port", "-1"], "not a port"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(capsys, words, cause):
    status, out, err = run(capsys, *words)
    assert status != 0
    assert out == ""
    assert len(err.splitlines()) == 1
    assert cause in err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(capsys, command):
    status, out, _ = run(capsys, command, "--help")
    assert status == 0
    assert out.startswith(f"usage: barpoint {command}")


def test_an_xgid_without_its_prefix_is_not_taken_for_a_flag(capsys):
    _, out, _ = run(capsys, "plays", OPENING_31.removeprefix("XGID="), "--json", CLOSED_OUT)
    assert [len(json.loads(line)["plays"]) for line in out.splitlines()] == [16, 0]


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "ascii"])
def test_output_survives_a_windows_console(tmp_path, encoding):
    match = tmp_path / "match.mat"
    match.write_text(
        " 1 point match\n\n Game 1\n Şükrü : 0    Иван : 0\n  1) 31: 24/23 13/10    42: 24/20 8/6\n", "utf-8"
    )
    for words, shown in (
        (["hint", OPENING_31], "-0."),
        (["review", "--depth", "0", match], "kr"),
        (["info", match], "S"),
    ):
        done = subprocess.run([BARPOINT, *words], capture_output=True, env={"PYTHONIOENCODING": encoding}, check=True)
        assert shown in done.stdout.decode(encoding)
        assert not re.search(r"\?\d", done.stdout.decode(encoding))


def test_a_reader_that_leaves_early_causes_no_complaint():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([BARPOINT, "plays", "--json"], text=True, **pipes) as process:
        # The answer comes while standard input is still open, so a program can ask and wait.
        print(OPENING_31, file=process.stdin, flush=True)
        assert "8/5 6/5" in process.stdout.readline()
        process.stdout.close()
        print(OPENING_31, file=process.stdin, flush=True)
        assert process.stderr.read() == ""
    assert process.returncode == 141


def test_every_reference_position_has_exactly_its_legal_plays(shared):
    command = [sys.executable, shared / "tools/score.py", "legal", "--command", BARPOINT]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
