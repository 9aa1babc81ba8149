import json
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from io import StringIO

import pytest

from barpoint.cli.main import main
from barpoint.formats import make_mat
from barpoint.rules import Match, Play, Roll, Settings, Step
from tests.coach.helpers import sloppy_match


def barpoint(name, *words):
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
        status = main([name, "--depth", "0", *map(str, words)])
    return status, out.getvalue(), err.getvalue()


review, leaks = partial(barpoint, "review"), partial(barpoint, "leaks")


def test_review_prints_the_same_for_people_and_for_programs(tmp_path):
    (path := tmp_path / "match.mat").write_text(
        make_mat(Match.new(Settings(3), sloppy_match(1).events[:24], ("Ada", "Ben")))
    )
    status, out, _ = review(path, "--json")
    data, text = json.loads(out), review(path, "--jobs", "1")[1]
    assert status == 0 and out.count("\n") == 1
    assert [player["name"] for player in data["players"]] == ["Ada", "Ben"]
    for player in data["players"]:
        assert player["pr"] == pytest.approx(500 * player["equity_lost"] / player["decisions"], abs=0.02)
        assert player["decisions"] == player["checker"]["decisions"] + player["cube"]["decisions"]
        assert f"({player['decisions']} decisions)" in text and isinstance(player["luck"], float)
    assert len(data["mistakes"]) == sum(player["errors"] + player["blunders"] for player in data["players"]) > 5
    assert all(line in text for mistake in data["mistakes"] for line in (mistake["xgid"], *mistake["why"]))


def test_a_match_with_no_moves_has_no_rating(tmp_path):
    (path := tmp_path / "empty.mat").write_text(make_mat(Match.new(Settings(5))))
    assert [player["decisions"] for player in json.loads(review(path, "--json")[1])["players"]] == [0, 0]
    assert "no decisions" in review(path)[1]


def test_a_file_that_is_no_match_gets_one_line(tmp_path):
    (path := tmp_path / "notes.txt").write_text("shopping list")
    status, out, err = review(path)
    assert (status, out, err.count("\n")) == (1, "", 1)


def test_deepening_gives_each_mistake_its_depth(tmp_path):
    blunder = Match.new(Settings(1), [Roll(1, (3, 1)), Play((Step(6, 3), Step(3, 1)))])
    (path := tmp_path / "match.mat").write_text(make_mat(blunder))
    data = json.loads(review(path, "--deepen", "--json")[1])
    assert ([mistake["depth"] for mistake in data["mistakes"]], data["depths"]) == ([3], [3])


def test_the_rows_of_leaks_add_up_to_what_review_says(tmp_path):
    seats = {"a.mat": ("Ada", "Ben"), "b.mat": ("Cy", "ADA"), "c.mat": ("Cy", "Ben")}
    for seed, (name, players) in enumerate(seats.items()):
        (tmp_path / name).write_text(make_mat(Match.new(Settings(3), sloppy_match(seed).events[:30], players)))
    status, out, _ = leaks("--player", "ada", tmp_path, "--json")
    found, reviews = (
        json.loads(out),
        map(json.loads, review(tmp_path / "a.mat", tmp_path / "b.mat", "--json")[1].splitlines()),
    )
    hers = [player for each in reviews for player in each["players"] if player["name"].lower() == "ada"]
    assert (status, found["matches"], found["skipped"], found["trend"]["lately"]["matches"]) == (0, 2, 1, 1)
    assert found["decisions"] == sum(player["decisions"] for player in hers)
    for grouping in ("leaks", "positions", "scores"):
        assert sum(row["count"] for row in found[grouping]) == found["count"] > 10
        for name in ("equity_lost", "errors", "blunders"):
            assert sum(row[name] for row in found[grouping]) == pytest.approx(
                sum(each[name] for each in hers), abs=2e-4
            )
    text = leaks("--player", "ada", tmp_path)[1]
    assert all(f"{row['equity_lost']:.3f}" in text for row in found["leaks"]) and "XGID=" in text
    status, out, err = leaks("--player", "Dee", tmp_path)
    assert (status, out) == (1, "")
    assert err == "barpoint: No match has a player called “Dee”. Names found: “Ben”, “Cy”, “Ada”, “ADA”.\n"
