"""Only an identical match is a duplicate."""

from dataclasses import replace

import pytest

from barpoint.formats import make_mat, make_sgf, parse_id, read_match
from barpoint.formats.annotations import Annotations, dump_annotations, shape_of
from barpoint.formats.links.match import make_link, parse_link
from barpoint.formats.scoring import rescored
from barpoint.rules import Accept, Double, Match, Resign, Settings, Take
from barpoint.rules.events import SetScore
from barpoint.rules.match import match_at
from barpoint.storage.duplicates import Difference, version_groups
from barpoint.storage.imports import edit_match, import_match, imported, replace_match
from barpoint.storage.match_record import Kind, MatchRecord, Outcome, dump_record
from barpoint.storage.object_stores import MATCHES
from tests.coach.helpers import sloppy_match
from tests.storage.devices import Device, Tab, events_reviewed, figures, run

WHOLE = sloppy_match(1, length=7, games=1)


def changed(match, events=None, **fields):
    return replace(Match.new(match.settings, events or match.events, match.players, match.details), **fields)


def start(events):
    return changed(WHOLE, WHOLE.events[:events]).after(Resign(0, 1), Accept())


MISTAKES = {
    Difference.NAMES: lambda match: changed(match, players=("Adda", "Ben")),
    Difference.CUBE: lambda match: changed(match, (*match.events[:4], Double(), Take(), *match.events[4:])),
    Difference.SCORE: lambda match: changed(match, (SetScore((2, 1)), *match.events)),
    Difference.RESULT: lambda match: changed(match, (*match.events[:-2], Resign(1, 1), Accept())),
}


def matches_in(tab):
    return [(each.match.players, each.match.state.totals) for each in tab.device.matches().values()]


@pytest.mark.parametrize("events", [8, 40])
@pytest.mark.parametrize("topic", MISTAKES)
@pytest.mark.parametrize("is_right_first", [False, True])
def test_a_correction_is_kept_beside_the_mistake_and_can_replace_it(events, topic, is_right_first):
    tab, right = Tab(Device()), start(events)
    files = [make_mat(each) for each in (MISTAKES[topic](right), right)][:: -1 if is_right_first else 1]
    first, second = (run(tab.take_in(text)) for text in files)
    assert (second.outcome, second.conflict.stored.id) == (Outcome.DIFFERS, first.record.id)
    assert topic in second.conflict.differences and Difference.MOVES not in second.conflict.differences
    assert [run(tab.take_in(text)).outcome for text in files] == [Outcome.KNOWN] * 2
    assert len(tab.device.matches()) == 2

    backup = run(tab.backup())
    kept = run(replace_match(tab.library, first.record.id, second.record.id))
    assert [each.match for each in tab.device.matches().values()] == [second.record.match]
    assert run(tab.store.find(second.record.id)).id == kept.id
    run(tab.restore(backup))
    assert [each.match for each in tab.device.matches().values()] == [second.record.match]
    assert run(tab.take_in(files[0])).outcome is Outcome.DIFFERS, "the replacement can be taken back"


def test_a_corrected_move_late_in_a_match_is_a_difference_and_the_review_holds_up_to_it():
    tab, played = Tab(Device()), Tab(Device())
    begun = played.play(played.begin(7), 41)
    one, other = (run(tab.take_in(make_mat(played.play(begun, 9, choice).match))) for choice in (0, 1))
    played.close()
    assert other.conflict.differences == (Difference.MOVES,)
    run(tab.review(one.record))
    assert 40 <= events_reviewed(tab.device, run(replace_match(tab.library, one.record.id, other.record.id))) < 50


def test_a_corrected_name_keeps_the_review_and_a_corrected_score_drops_it():
    tab = Tab(Device())
    tab.call_me("Ben")
    run(tab.review(record := run(import_match(tab.library, WHOLE, 0)).record))
    before, backup = figures(tab).total, run(tab.backup())
    run(edit_match(tab.library, record.id, MISTAKES[Difference.NAMES]))
    assert figures(tab).total == before and before.matches == 1
    run(edit_match(tab.library, record.id, lambda match: rescored(match, Settings(0))))
    run(tab.restore(backup))
    (summary,) = figures(tab).stats.summaries
    assert (summary.length, summary.awaits_review, figures(tab).total.matches, figures(tab).deck) == (0, True, 0, [])


def test_one_board_at_three_scores_is_three_positions_each_with_its_own_analysis():
    tab = Tab(Device())
    for outcome in (Outcome.ADDED, Outcome.KNOWN):
        for score in ("3:1", "0:0", "3:3"):
            match = match_at(parse_id(f"XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:52:{score}:0:7:10"))
            notes = Annotations(shape_of(match), plays={str(len(match.events)): score})
            result = run(import_match(tab.library, match, tab.now(), dump_annotations(notes)))
            assert (result.outcome, run(tab.library.annotations(result.record))) == (outcome, notes)
    assert len(tab.device.matches()) == 3


@pytest.mark.parametrize("write", [make_mat, make_sgf])
@pytest.mark.parametrize("level", ["", "casual"])
def test_an_export_is_known_after_the_match_has_been_played_on(write, level):
    tab = Tab(Device())
    early = tab.play(tab.begin(5, level=level), 4)
    later = tab.play(early, 30)
    result = run(tab.take_in(write(replace(early.match, players=("Computer" if level else "Black", "Ann")))))
    assert (result.outcome, result.record.log, list(tab.device.matches())) == (Outcome.KNOWN, later.log, [early.id])
    tab.close()


def test_a_link_to_ones_own_match_is_known_but_a_strangers_that_opens_alike_is_not():
    tab = Tab(Device())
    early = tab.play(tab.begin(5, level="casual"), 4)
    link = make_link(replace(early.match, players=("Computer", "White")))
    run(tab.store.flush())
    assert run(import_match(tab.library, parse_link(link), 0)).outcome is Outcome.KNOWN
    tab.play(early, 6)
    assert run(tab.take_in(make_mat(changed(early.match, players=("Cy", "Di"), details=())))).outcome is Outcome.ADDED
    tab.close()


@pytest.mark.parametrize("is_changed_here", [False, True])
def test_a_recording_whose_length_was_changed_on_one_device_is_one_recording(is_changed_here):
    one, other = Tab(Device()), Tab(Device())
    recording = one.store.keep(MatchRecord.new(Kind.RECORDED, WHOLE, one.now()))
    run(other.restore(run(one.backup())))
    run(other.review(recording))
    one.store.keep(recording.rewritten(rescored(WHOLE, Settings(11))))
    here, there = (one, other) if is_changed_here else (other, one)
    run(here.restore(run(there.backup())))
    assert [(each.length, each.digest) for each in figures(here).stats.summaries] == [(11, 0)]
    assert run(here.store.find(recording.id)).match.settings.length == 11
    one.close()
    other.close()


def test_short_matches_to_other_lengths_that_open_alike_are_not_versions():
    tab = Tab(Device())
    for length in (3, 5, 7):
        assert run(tab.library.save(imported(rescored(start(8), Settings(length)), 0))).outcome is Outcome.ADDED
    assert version_groups(run(tab.library.summaries())) == {}


def test_a_galaxy_money_game_that_was_stored_as_a_match_is_corrected_on_upgrade_and_on_restore():
    old, fresh = Tab(Device()), Tab(Device())
    as_match = Match.new(Settings(8), start(40).events, ("Ada", "Ben"), [("site", "BackgammonGalaxy")])
    old.device.database.entries[MATCHES, imported(as_match, 0).id] = dump_record(imported(as_match, 0))
    run(fresh.take_in(make_mat(as_match)))
    assert read_match(make_mat(as_match)).settings.length == 0
    run(fresh.restore(run(old.backup())))
    assert [[each.length for each in figures(tab).stats.summaries] for tab in (old, fresh)] == [[0], [0]]


@pytest.mark.parametrize(("date", "outcome"), [("2026-01-04", Outcome.KNOWN), ("2026-01-09", Outcome.DIFFERS)])
def test_files_that_differ_only_in_the_time_of_day_are_one_match(date, outcome):
    tab, whens = Tab(Device()), (("2026-01-04", "10:51"), (date, "13:52"))
    files = [make_mat(changed(start(40), details=(("date", day), ("time", time)))) for day, time in whens]
    assert [run(tab.take_in(text)).outcome for text in files] == [Outcome.ADDED, outcome]
