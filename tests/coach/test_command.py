import json
import subprocess
import sys
from pathlib import Path

import pytest

from barpoint.formats import make_mat
from barpoint.rules import Match, Settings
from tests.coach.helpers import sloppy_match


def review(path, *flags):
    command = [Path(sys.executable).with_name("barpoint"), "review", path, "--depth", "0", *flags]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return done.returncode, done.stdout, done.stderr


def test_review_prints_the_same_for_people_and_for_programs(tmp_path):
    (path := tmp_path / "match.mat").write_text(make_mat(sloppy_match(1)))
    status, out, _ = review(path, "--json")
    data, text = json.loads(out), review(path)[1]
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
