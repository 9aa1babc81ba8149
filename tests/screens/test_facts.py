"""What a player did or brought stays right on every screen, through corrections, second windows and other devices."""

import json
import re

import pytest

from barpoint.coach.collection import make_collection_link
from barpoint.formats import make_mat, make_sgf, parse_id
from barpoint.rules import Accept, Double, Match, Resign, Take
from barpoint.rules.match import match_at
from barpoint.storage.collection_store import find_collection
from barpoint.storage.object_stores import DIGESTS, MISTAKES, OLD_RATINGS, is_local
from tests.coach.helpers import engine, sloppy_match
from tests.files import xg_writer
from tests.screens.fakes import FakeDevice, Profile
from tests.screens.games import OPENING, act, record_of, resign, set_up
from tests.screens.importing import drop, stored
from tests.screens.test_matches import rows
from tests.screens.training import OPENING as POSITION
from tests.screens.training import PRIMES, SECOND, teacher, with_library
from tests.screens.window import Window

PLAYED = sloppy_match(1, length=7, games=1)
MATCH = Match.new(PLAYED.settings, (*PLAYED.events[:36], Resign(0, 1), Accept()), ("Ada", "Ben"))


class QuickEngine:
    jobs = 1

    def __getattr__(self, name):
        return getattr(engine(), name)

    async def rank_plays(self, state, depth, include=()):
        return await engine().rank_plays(state, 0, include=include)

    async def judge_cube(self, state, depth):
        return await engine().judge_cube(state, 0)


@pytest.fixture(autouse=True)
def _quick_reviews(monkeypatch):
    async def choose(device, background=False):
        return QuickEngine() if background else engine()

    monkeypatch.setattr(FakeDevice, "engine", choose)


def bring(window, content):
    window.go("library")
    drop(window, {"file": content if isinstance(content, bytes) else content.encode()})
    report = window.text
    window.escape()
    window.go("library")
    return report


def backup_of(window):
    window.go("backup")
    window.click("Save a backup")
    window.escape()
    return window.device.downloads.popitem()[1]


def review_all(window):
    window.go("library")
    window.click("Review all")
    window.wait(5)


def own_drills(window):
    window.go("train")
    window.wait(1)
    return sorted(card.xgid for card in window.model.deck if card.loss)


def decisions(window, route="progress"):
    window.go(route)
    return window.model.leaks.total.total.decisions


def reviewed_as(*names):
    window = Window()
    window.do(window.app.set_preferences, {"screen_names": names})
    bring(window, make_mat(MATCH))
    review_all(window)
    return window


@pytest.mark.parametrize("write", [make_mat, make_sgf])
def test_a_stray_double_is_corrected_by_the_next_file_and_its_old_backup_does_not_bring_it_back(write):
    window = Window()
    bring(
        window,
        make_mat(Match.new(MATCH.settings, (*MATCH.events[:4], Double(), Take(), *MATCH.events[4:]), MATCH.players)),
    )
    backup = backup_of(window)
    drop(window, {"right": write(MATCH).encode()})
    assert "the cube actions" in window.text
    window.click("Replace the old one")
    bring(window, backup)
    assert [each.match.state.totals for each in stored(window)] == [MATCH.state.totals]


def test_one_board_from_xg_at_three_scores_is_three_positions():
    window = Window()
    for score in ("3:1", "0:0", "3:3", "0:0"):
        match = match_at(parse_id(f"XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:52:{score}:0:7:10"))
        assert "differ" not in bring(window, xg_writer.xg_file(xg_writer.records(match)))
    assert len(rows(window)) == 3 and "Version" not in window.text


@pytest.mark.parametrize("route", ["new=local", "new=computer&level=beginner"])
def test_an_early_export_is_known_after_playing_on(route):
    window = Window(route)
    window.wait(3)
    while record_of(window).log.count("P") < 2:
        act(window)
    game = window.route
    window.go(f"export={record_of(window).id}")
    window.click(".mat")
    window.go(game)
    for _ in range(4):
        act(window)
    bring(window, window.device.downloads.popitem()[1])
    assert len(rows(window)) == 1


def test_review_all_fills_the_drills_and_they_follow_a_corrected_screen_name():
    window, right = reviewed_as("Ben"), reviewed_as("Ada")
    backup = backup_of(window)
    assert own_drills(window) and not set(own_drills(window)) & set(own_drills(right))
    window.go("names")
    window.click("Ben")
    window.click("Ada")
    window.escape()
    bring(window, backup)
    assert own_drills(window) == own_drills(right) and f"From your matches: {len(own_drills(right))}" in window.text
    assert decisions(window) == decisions(right) != decisions(window, "progress=player=Ben")


def test_a_match_that_went_on_differently_on_two_devices_counts_its_shared_moves_once():
    phone, laptop = Window("new=computer&level=beginner"), Window()
    phone.wait(3)
    for _ in range(12):
        act(phone)
    game, alone = phone.route, []
    bring(laptop, backup_of(phone))
    for window, more in ((phone, 0), (laptop, 2)):
        window.go(game)
        for _ in range(more):
            act(window)
        resign(window)
        window.wait(5)  # The result card has the match reviewed.
        alone.append(decisions(window))
    for here, there in ((phone, laptop), (laptop, phone)):
        bring(here, backup_of(there))
        assert sorted(re.findall(r"Version \d of 2", here.text)) == ["Version 1 of 2", "Version 2 of 2"]
        assert "0 Won 1 Lost" in here.text
    assert decisions(phone) == decisions(laptop) == max(alone) > 3


def test_the_screens_agree_on_an_import_that_the_first_release_reviewed():
    window = reviewed_as("Ada")
    expected, drills, entries = decisions(window), own_drills(window), window.profile.database.entries
    profile = Profile()
    profile.database.entries = {
        key: text for key, text in entries.items() if not (is_local(key[0]) or key[0] in (DIGESTS, MISTAKES))
    }
    profile.database.entries[OLD_RATINGS, stored(window)[0].id] = json.dumps({"version": 1, "seat": 0})
    upgraded = Window("library", profile)
    assert [each.is_reviewed for each in upgraded.model.stats.summaries] == [
        True
    ] and "Review all" not in upgraded.labels
    assert decisions(upgraded) == expected and "not reviewed" not in upgraded.text
    assert own_drills(upgraded) == drills


def notes(window):
    return with_library(window, lambda library: find_collection(library, PRIMES.id)).notes


def test_a_set_that_is_sent_again_replaces_the_pupils_and_the_old_link_does_not_undo_that():
    second = PRIMES.renamed("Week 2").with_position(POSITION, "Take point is 36%.").without(SECOND)
    pupil = Window()
    for collection in (PRIMES, second, PRIMES):
        pupil.go(f"positions={make_collection_link(collection)}")
        pupil.click("Start")
    pupil.go(f"collection={PRIMES.id}")
    assert (pupil.view.title, notes(pupil)) == ("Week 2", second.notes)


def test_a_note_that_is_edited_in_two_windows_keeps_both_edits():
    first = teacher()
    windows = {"One.": first, "Two.": Window(first.route, first.profile)}
    for window in windows.values():
        window.click("Note")
    for note, window in windows.items():
        window.fill("note", note)
        window.submit()
    assert notes(first)[POSITION] == "One.\nTwo."


def test_a_restore_adds_the_lessons_that_were_passed_there():
    here, there = Window(), Window()
    here.do(here.app.set_preferences, {"lessons_passed": "direction"})
    there.do(there.app.set_preferences, {"lessons_passed": "dice anchors"})
    bring(here, backup_of(there))
    here.go("learn")
    assert here.text.count("Passed") == 3


@pytest.mark.parametrize("pauses", [False, True])
def test_a_backup_carries_a_clock_as_it_stood(pauses):
    position = f"{OPENING}:0:0:1:00:0:0:0:3:10"
    window, other = set_up(Window(), position, opponent="local", clock=True, delay="0", minutes="1"), Window()
    game = window.route
    window.click("Roll")
    window.wait(20.5)
    if pauses:
        window.click("Pause")
    window.go("library")
    bring(other, backup_of(window))
    other.go(game)
    assert "0:40" in other.text and ("Resume" in other.labels) is pauses


def test_a_backup_that_is_dropped_on_the_open_board_moves_it_on():
    here, there = Window("new=local"), Window()
    act(here)
    game = here.route
    bring(there, backup_of(here))
    there.go(game)
    for _ in range(4):
        act(there)
    log = record_of(there).log
    here.go(game)
    drop(here, {"later": backup_of(there).encode()})
    here.escape()
    assert record_of(here).log == log
    act(here)
    assert [each.log.startswith(f"{log} ") for each in stored(here)] == [True]


def test_a_damaged_game_is_set_aside_and_the_library_still_has_it():
    window = Window("new=local")
    act(window)
    record = record_of(window)
    window.profile.local_storage[f"barpoint.match.{record.id}"] = "{oops"
    window.reload()
    assert "set aside" in window.toast and record_of(window).log == record.log
    assert "{oops" in backup_of(window)
