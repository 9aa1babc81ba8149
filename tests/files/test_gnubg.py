"""GNU Backgammon opens what we write, and we read what it writes of it."""

import re
import subprocess
from dataclasses import replace

import pytest

from barpoint.formats import make_mat, make_sgf, read_match
from barpoint.rules import IllegalPlay, Rules, Settings, SetUp
from tests.files.matches import results, sample, special_cases, story
from tests.rules.helpers import random_match

WRITERS = {"mat": ("import mat", make_mat), "sgf": ("load match", make_sgf)}
HOSTILE = [('a: 1  "b"] (c);', "Game 2"), ("; [Jacoby]\\", "x,1500\n Wins 9"), ("Zoë O'Hara 中", "#31: 8/5")]
# Everything that gnubg prints when all is well: the board, its IDs, and the cube of a set-up position.
ROUTINE = re.compile(r"\s*([|+v^]|GNU Backgammon  Position ID|Match ID|The cube has been|\w+ now owns the cube|$)")


def through_gnubg(gnubg, folder, match, kind, comments=None):
    """What gnubg said as it opened our file, and its own .sgf and .mat of it."""
    command, write = WRITERS[kind]
    (folder / f"ours.{kind}").write_text(write(match, comments), "utf-8")
    # A .mat file cannot set gnubg's Jacoby rule.
    setup = ["set player 0 human", "set automatic game off", f"set jacoby {'on' if match.settings.jacoby else 'off'}"]
    script = [*setup, "MARK", f"{command} ours.{kind}", "MARK", "save match its.sgf", "export match mat its.mat"]
    run = subprocess.run(
        [gnubg, "--tty", "--quiet", "--no-rc"],
        input="\n".join(script) + "\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=folder,
        env={"HOME": str(folder), "LANG": "C.UTF-8"},
        encoding="utf-8",
        errors="replace",
        timeout=60,
    )
    _, said, _ = run.stdout.split("Unknown keyword `MARK'.")
    remarks = [line for line in said.splitlines() if not ROUTINE.match(line)]
    return remarks, (folder / "its.sgf").read_bytes(), (folder / "its.mat").read_bytes()


def apart_from_crawford(match):
    """gnubg neither reads nor writes the Crawford rule in a .mat file."""
    return [step[:-1] for step in story(match) if step[0] != "SetScore"]


def check(gnubg, folder, match, kind):
    remarks, its_sgf, its_mat = through_gnubg(gnubg, folder, match, kind)
    assert remarks == []
    stated = re.findall(rb"RE\[([WB])\+(\d+)", its_sgf)
    assert [(b"WB".index(colour), int(points)) for colour, points in stated] == [
        each for each in results(match) if each
    ]
    exports = [its_sgf]
    # gnubg says that it cannot write an edited game as .mat.
    if not any(isinstance(event, SetUp | IllegalPlay) for event in match.events):
        exports.append(its_mat)
    return [read_match(export) for export in exports]


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("seed", range(18))
def test_random_matches_come_back_as_the_same_log(gnubg, tmp_path, seed, kind):
    match = sample(seed)
    for back in check(gnubg, tmp_path, match, kind):
        if match.settings.crawford:
            assert story(back) == story(match)
        else:
            assert apart_from_crawford(back) == apart_from_crawford(match)


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize(("name", "match"), special_cases().items(), ids=special_cases())
def test_special_cases_come_back_with_the_same_results(gnubg, tmp_path, name, match, kind):
    for back in check(gnubg, tmp_path, match, kind):
        assert results(back) == results(match)
        assert back.state.seen_by(0) == match.state.seen_by(0)


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("players", HOSTILE)
def test_names_cannot_break_the_file(gnubg, tmp_path, players, kind):
    match = replace(special_cases()["illegal play on the left"], players=players, details=(("event", players[1]),))
    assert story(check(gnubg, tmp_path, match, kind)[0]) == story(match)


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("rules", [Rules.NACKGAMMON, Rules.STANDARD])
def test_nackgammon_and_comments_open(gnubg, tmp_path, rules, kind):
    match = random_match(4, Settings.of(rules, 3))
    comments = dict.fromkeys(
        range(0, len(match.events), 30), "Why 31: 8/5 6/5?  Wins 2 points]\n\nGame 2 " + "長" * 1500
    )
    remarks, its_sgf, _ = through_gnubg(gnubg, tmp_path, match, kind, comments if rules is Rules.STANDARD else None)
    back = read_match(its_sgf)
    assert (remarks, back.settings.rules, story(back)) == ([], rules, story(match))
