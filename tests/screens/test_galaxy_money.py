"""Galaxy's money games in a library that release 83b0012 stored and reviewed, in Chromium, as matches."""

import json

import pytest

from barpoint.formats import read_match
from barpoint.jobs.reviews import Reviews
from barpoint.rules import Double, Settings
from tests.needs import ROOT
from tests.screens.fakes import Profile
from tests.screens.importing import drop, stored
from tests.screens.test_import import summaries
from tests.screens.window import Window

SAMPLE = json.loads((ROOT / "tests/frozen/galaxy-money-83b0012.json").read_text("utf-8"))
DOUBLE = "b6f0db213db44d90"
MONEY = Settings(0, jacoby=True)


def upgraded(route):
    profile = Profile()
    profile.local_storage.update(SAMPLE["local_storage"])
    profile.database.entries = {(store, key): text for store, key, text in SAMPLE["database"]}
    window = Window(route, profile)
    window.wait(60)
    return window


def facts(match):
    return dict(match.details)["date"], match.settings, match.state.totals


@pytest.mark.parametrize("route", ["library", "progress", "leaks", "drills"])
def test_they_are_corrected_and_reviewed_again_unasked(route):
    window = upgraded(route)
    fresh = [facts(read_match(text)) for text in SAMPLE["files"].values()]
    assert sorted(facts(each.match) for each in stored(window)) == fresh
    assert [settings for _, settings, _ in fresh] == [MONEY, MONEY, MONEY, Settings(1)]
    assert [each.is_reviewed for each in summaries(window)] == [True] * 4
    review = window.do(window.app.job(Reviews).job, DOUBLE).review
    assert review.decisions[review.match.events.index(Double())].loss == 0


def test_one_that_is_opened_by_its_address_is_corrected_first():
    window = upgraded(f"replay={DOUBLE}")
    assert window.view.state.settings == MONEY


def test_their_files_are_known_when_they_are_imported_again():
    window = upgraded("learn")
    drop(window, {name: text.encode() for name, text in SAMPLE["files"].items()})
    assert "4 matches were here already." in window.text


def test_one_that_the_player_scores_as_a_match_again_stays_so():
    window = upgraded("library")
    window.go(f"scoring={DOUBLE}")
    window.fill("kind", "match")
    window.fill("length", "8")
    window.click("Save")
    window.reload()
    assert window.do(window.app.store.find, DOUBLE).match.settings.length == 8
