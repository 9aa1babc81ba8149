"""Each way in which a stale copy could once replace a newer one."""

import asyncio
import json
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

from barpoint import storage
from barpoint.coach.drills import Card, Schedule
from barpoint.formats import make_mat, make_sgf
from barpoint.rules import Accept, NextGame, Play, Resign, Roll, Settings, Step
from barpoint.storage import backup as backup_module
from barpoint.storage import friend_games
from barpoint.storage.database import Changes
from barpoint.storage.drills import read_deck, save_card
from barpoint.storage.library import FactType, Library
from barpoint.storage.lineage import Lineage, Relation
from barpoint.storage.match_record import ClockReading, Outcome, dump_record, load_record
from barpoint.storage.object_stores import ATTACHMENTS, MATCHES, REVIEWS, SET_ASIDE, SUMMARIES, is_local
from barpoint.storage.stats import choose_seat
from tests.friend.helpers import QUICK, exchange, first, has_choice, plays
from tests.rules.helpers import match_from
from tests.storage.devices import Device, Tab, events_reviewed, run

FROZEN = Path(__file__).parents[1] / "frozen"
CARD = Card("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
LAST_ROLLS = match_from("2x2", "23x3").state


@pytest.fixture
def tabs():
    opened = []

    def tab(device=None):
        opened.append(Tab(device or Device()))
        return opened[-1]

    yield tab
    for each in opened:
        each.close()


def named(saved):
    return replace(saved.match, players=("Ann", "Bo"))


@pytest.mark.parametrize("is_filed", [False, True])
def test_next_game_in_a_stale_tab_catches_up(tabs, is_filed):
    first = tabs()
    second = tabs(first.device)
    stale = first.finish_game(first.begin(start=replace(LAST_ROLLS, settings=Settings(0))))
    latest = second.finish_game(second.finish_game(run(second.store.find(stale.id))))
    if is_filed:
        run(second.settle())
        second.store.active.forget(stale.id)
    pressed = first.store.keep(stale.after(NextGame()))
    run(first.settle())
    assert run(first.store.latest(pressed)).log == latest.log
    assert [saved.log for saved in first.device.matches().values()] == [latest.log]


def test_a_match_finished_in_another_tab_is_kept_beside_a_stale_tabs_other_play(tabs):
    first = tabs()
    second = tabs(first.device)
    stale = first.play(first.begin(1))
    finished = second.finish_game(run(second.store.find(stale.id)))
    run(second.settle())
    other = first.play(stale, choice=1)
    run(first.settle())
    assert {saved.log for saved in first.device.matches().values()} == {finished.log, other.log}
    assert "Both are kept" in first.warnings[0]
    assert run(first.store.latest(other)).id != finished.id


def test_a_restored_backup_is_not_erased_by_the_open_board(tabs):
    here, there = tabs(), tabs()
    early = here.play(here.begin(), 2)
    run(there.restore(run(here.backup())))
    later = there.play(run(there.store.find(early.id)), 6)
    run(here.restore(run(there.backup())))
    assert any((MATCHES, early.id) in changed for changed in here.followed)
    assert run(here.store.latest(early)).log == later.log
    here.play(early)
    run(here.settle())
    assert run(here.store.find(early.id)).log == later.log


def test_with_localstorage_full_a_reload_takes_the_librarys_longer_copy(tabs):
    tab = tabs()
    saved = tab.begin()
    tab.device.local_storage.is_full = True
    saved = tab.play(saved, 12)
    run(tab.settle())
    reloaded = tabs(tab.device)
    assert run(reloaded.store.find(saved.id)).log == saved.log
    run(reloaded.store.flush())
    assert tab.device.matches()[saved.id].log == saved.log


def test_an_older_copy_of_a_friends_game_with_a_later_time_changes_nothing(tabs):
    here, there = tabs(), tabs()
    game = first(has_choice)[2]
    run(friend_games.add(there.library, game, 9000))
    run(friend_games.add(here.library, game.after(plays(game)[0]), 1000))
    before = here.device.facts()
    run(here.restore(run(there.backup())))
    assert here.device.facts() == before
    run(there.restore(run(here.backup())))
    assert run(friend_games.find(there.library, game.id)).has_reply


def test_only_the_tab_that_wrote_a_friends_game_is_spared_reading_it_back():
    heard, game = [], first(has_choice)[2]
    library = Library(Device().database, heard.append)
    run(friend_games.add(library, game, 1))
    later = run(friend_games.change(library, game.id, 2, lambda stored: stored.after(plays(stored)[0])))
    assert [friend_games.just_written(changes, game.id) for changes in heard] == [None, later]
    assert friend_games.just_written(Changes(heard[-1].keys), game.id) is None


def test_untried_drills_from_a_backup_leave_the_schedule_alone(tabs):
    here, there = tabs(), tabs()
    practised = CARD.answered(True, 1000).answered(True, 10**9)
    run(save_card(here.library, practised))
    run(save_card(there.library, CARD))
    run(here.restore(run(there.backup())))
    assert run(read_deck(here.library, ())) == [practised]


def test_practice_on_two_devices_adds_up_on_top_of_an_old_schedule():
    old = replace(CARD, before=Schedule(3, 50, 2))
    here, there = old.answered(True, 100), old.answered(False, 200)
    assert here.merged(there) == there.merged(here) == here.answered(False, 200)
    assert here.merged(old) == old.merged(here) == here


@pytest.mark.parametrize("write", [make_mat, make_sgf])
@pytest.mark.parametrize("is_played_here", [True, False])
def test_a_match_played_on_one_device_and_imported_on_another_is_one_match_with_one_rating(tabs, write, is_played_here):
    playing, importing = tabs(), tabs()
    played = playing.play(playing.begin(1, level="casual"), 41)
    played = playing.store.keep(played.after(Resign(1, 1), Accept()))
    run(importing.review(run(importing.take_in(write(named(played)))).record))
    here, there = (playing, importing) if is_played_here else (importing, playing)
    for _ in range(2):
        assert run(here.restore(run(there.backup()))).faults == []
        assert list(here.device.matches()) == list(here.device.texts(REVIEWS)) == [played.id]
        assert events_reviewed(here.device, played) >= 40


def test_settings_from_a_newer_version_are_left_alone(tabs):
    tab, newer = tabs(), '{"version": 99, "theme": "linen", "novelty": 1}'
    tab.device.local_storage["barpoint.preferences"] = newer
    changed = tab.store.active.change_preferences({"sound": False})
    assert (changed.theme, tab.store.active.preferences().sound) == ("linen", False)
    assert tab.device.local_storage["barpoint.preferences"] == newer
    assert ["newer Barpoint" in warning for warning in tab.warnings] == [True]


def test_a_match_from_a_newer_version_is_left_alone_and_still_listed(tabs):
    tab, newer = tabs(), '{"version": 99}'
    saved = tab.play(tab.begin(), 2)
    run(tab.settle())
    entries = tab.device.database.entries
    entries[SUMMARIES, saved.id] = newer
    saved = tab.play(saved)
    run(tab.settle())
    assert [each.players for each in run(tab.library.summaries())] == [saved.match.players]
    run(tab.library.change(lambda transaction: asyncio.sleep(0, transaction.put(MATCHES, saved.id, newer))))
    assert [each.id for each in run(tab.library.summaries())] == [saved.id]
    tab.play(saved)
    run(tab.settle())
    assert entries[MATCHES, saved.id] == newer
    assert len(tab.device.texts(MATCHES)) == 2


def test_a_match_deleted_and_imported_again_takes_a_review_and_a_deleted_one_does_not(tabs):
    tab = tabs()
    text = make_mat(named(tabs().play(tabs().begin(), 6)))
    saved = run(tab.take_in(text)).record
    run(tab.store.delete(saved.id))
    run(tab.review(saved))
    assert all(is_local(store) for store, _ in tab.device.database.entries)
    run(tab.review(run(tab.take_in(text)).record))
    assert list(tab.device.texts(REVIEWS)) == [saved.id]


@pytest.mark.parametrize("write", [make_mat, make_sgf])
@pytest.mark.parametrize("events", [1, 2, 3, 5])
def test_a_very_short_match_is_known_again_after_an_export(tabs, write, events):
    tab = tabs()
    saved = tab.store.keep(tab.play(tab.begin(1), events).after(Resign(1, 1), Accept()))
    assert run(tab.take_in(write(named(saved)))).outcome is Outcome.KNOWN
    assert list(tab.device.matches()) == [saved.id]


def test_matches_that_differ_only_in_where_checkers_land_are_two(tabs):
    tab = tabs()
    for steps in ((Step(13, 5), Step(24, 3)), (Step(13, 3), Step(24, 5)), (Step(24, 3), Step(13, 5))):
        run(tab.take_in(make_mat(match_from("24x2 13x5", "6x5").after(Roll(1, (5, 3)), Play(steps)))))
    assert len(tab.device.matches()) == 2


def test_a_longer_file_extends_an_earlier_import_and_keeps_its_review(tabs):
    tab, player = tabs(), tabs()
    early = player.play(player.begin(), 40)
    first = run(tab.take_in(make_mat(named(early)))).record
    run(tab.review(first))
    longer, outcome, *_ = run(tab.take_in(make_sgf(named(player.play(early, 10)))))
    assert (longer.id, outcome, len(longer.match.events)) == (first.id, Outcome.EXTENDED, 50)
    assert events_reviewed(tab.device, longer) == 40


def test_a_money_session_between_games_and_a_restored_match_can_be_continued(tabs):
    here, there = tabs(), tabs()
    session = here.finish_game(here.begin(start=replace(LAST_ROLLS, settings=Settings(0))))
    here.finish_game(here.begin(start=replace(LAST_ROLLS, settings=Settings(1))))
    run(here.settle())
    assert here.store.active.unfinished() == [session.id]
    run(there.restore(run(here.backup())))
    assert [each.id for each in run(there.library.summaries()) if each.can_go_on] == [session.id]


def test_a_move_taken_back_replaces_the_longer_copy_but_not_one_that_went_further():
    log = Lineage("R131 Ph3f1 R065")
    taken_back = log.rewritten("R131")
    replayed = taken_back._replace(log="R131 Px3x1")
    assert [
        taken_back.relation_to(log),
        replayed.relation_to(log),
        log.relation_to(replayed.rewritten("R141 Px4x1")),
    ] == [*(Relation.AHEAD, Relation.AHEAD, Relation.BEHIND)]
    assert replayed.relation_to(Lineage("R131 Ph3f1 R065 Px6r5")) is Relation.FORKED
    assert Lineage("R131 Ph3").relation_to(Lineage("R131 P")) is Relation.FORKED


def test_a_second_version_match_keeps_its_edits():
    text = (FROZEN / "saved-match-v2.json").read_text("utf-8").strip()
    saved = load_record(text)
    assert load_record(dump_record(saved)) == saved
    assert (
        saved.lineage.relation_to(load_record((FROZEN / "saved-match-v1.json").read_text("utf-8")).lineage)
        is Relation.AHEAD
    )


def test_a_full_device_with_no_caches_still_lists_and_deletes(tabs):
    old = tabs()
    first, *_ = [old.play(old.begin(), 2) for _ in range(3)]
    run(old.settle())
    listed, database = run(old.library.summaries()), old.device.database
    database.entries = {key: text for key, text in database.entries.items() if not is_local(key[0])}
    database.is_full, tab = True, tabs(old.device)
    assert run(tab.library.summaries()) == listed and len(listed) == 3
    run(tab.store.delete(first.id))
    assert run(tab.library.summaries()) == run(old.library.summaries()) == listed[:2]


def test_a_damaged_copy_never_displaces_a_sound_one(tabs):
    tab = tabs()
    saved = tab.play(tab.begin(), 2)
    damaged = json.dumps(json.loads(dump_record(saved)) | {"log": f"{saved.log} take"})
    tab.device.database.entries[MATCHES, saved.id] = damaged
    run(tab.settle())
    assert (tab.device.matches()[saved.id].log, list(tab.device.texts(SET_ASIDE).values())) == (saved.log, [damaged])


def test_settings_changed_here_outlast_a_restore(tabs):
    here, there = tabs(), tabs()
    here.store.active.change_preferences({"theme": "linen"})
    there.store.active.change_preferences({"theme": "midnight", "speed": "fast"})
    run(here.restore(run(there.backup())))
    assert (here.store.active.preferences().theme, here.store.active.preferences().speed) == ("linen", "fast")


def test_a_restore_adds_up_lessons_and_does_not_bring_back_a_name_that_was_dropped(tabs):
    here, there = tabs(), tabs()
    there.store.active.change_preferences({"lessons_passed": "moving hitting", "screen_names": ["Ben", "Cy"]})
    run(here.restore(backup := run(there.backup())))
    here.store.active.change_preferences({"lessons_passed": "moving cube", "screen_names": ["Ada", "Cy"]})
    run(here.restore(backup))
    run(there.restore(run(here.backup())))
    for preferences in (tab.store.active.preferences() for tab in (here, there)):
        assert (preferences.lessons_passed, sorted(preferences.screen_names)) == ("cube hitting moving", ["Ada", "Cy"])


@pytest.mark.parametrize("way", ["backup", "eight other games", "the end of the match"])
def test_a_clock_stands_as_it_stood(tabs, way):
    tab, reading = tabs(), ClockReading(3, (41_000, 52_000), 1, 13_500, True)
    record = tab.play(tab.begin(1, clock=(12, 60)), 4)
    tab.store.keep_clock(record, reading._replace(used=500, is_paused=False))
    earlier = run(tab.backup())
    if way == "the end of the match":
        record = tab.store.keep(record.after(Resign(1, 1), Accept()))
        run(tab.settle())
    tab.store.keep_clock(record, reading)
    for _ in range(9 * (way == "eight other games")):
        tab.play(tab.begin(), 1)
    backup, after = run(tab.backup()), tabs() if way == "backup" else tabs(tab.device)
    assert (record.id in after.store.active.ids()) is False
    for data in (backup, earlier) if way == "backup" else (earlier,):
        run(after.restore(data))
    assert after.store.clock(run(after.store.find(record.id)))._replace(serial=0) == reading


def test_the_latest_choice_of_seat_stands_whatever_the_clocks_say(tabs):
    fast, slow = tabs(), tabs()
    run(fast.take_in(make_mat(named(tabs().play(tabs().begin(), 6)))))
    for tab, seat, now in ((fast, 0, 9000), (slow, 1, 1000)):
        run(slow.restore(early := run(fast.backup())))
        run(choose_seat(tab.library, run(tab.library.summaries())[0], seat, ("Ann", "Bo"), now))
    run(slow.restore(early))
    run(fast.restore(run(slow.backup())))
    assert [run(tab.library.summaries())[0].chosen_seat for tab in (fast, slow)] == [1, 1]


def test_matches_that_were_only_opened_do_not_pile_up(tabs):
    first = tabs()
    begun = [tabs(first.device).begin().id for _ in range(20)]
    assert set(first.store.active.ids()) == set(begun[-9:])


def test_every_kind_of_fact_has_its_merge_in_backups():
    modules = [import_module(f"barpoint.storage.{each.name}") for each in iter_modules(storage.__path__)]
    kinds = {each.store for module in modules for each in vars(module).values() if isinstance(each, FactType)}
    assert kinds - set(ATTACHMENTS) == {each.store for each in backup_module.FACT_TYPES}


def test_the_library_is_searched_for_copies_of_a_friends_match_at_each_games_end_and_not_between(tabs, monkeypatch):
    library, searched = tabs().library, []
    upsert = library.upsert
    monkeypatch.setattr(library, "upsert", lambda *given: searched.append(given[1].match.state.game) or upsert(*given))
    games = [game for _, _, game in exchange(QUICK) if game.seat == 0]
    for game in games:
        run(friend_games.change(library, game.id, 1, lambda _, game=game: game))
    last = games[-1].dealer
    assert last.results and searched == [*range(last.state.game + 1), *[last.state.game] * last.is_over]
