"""Progress, leaks, drills and "reviewed" follow from the matches, their reviews and who the player is."""

import json
from dataclasses import replace

import pytest

from barpoint.coach.drills import Card, drill_xgid
from barpoint.coach.leaks.digester import digest_of
from barpoint.coach.leaks.sums import summed, trend_of
from barpoint.formats.ids.xgid import make_xgid
from barpoint.rules import Match, Play, Position, Roll, Settings, SetUp, Step
from barpoint.storage import stats as stats_module
from barpoint.storage.drills import save_card
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import CACHE, DIGESTS, MISTAKES, OLD_RATINGS, is_local
from barpoint.storage.stats import choose_seat, leaks_of
from barpoint.text.figures import DAY
from tests.coach.helpers import sloppy_match
from tests.coach.study_library import game, sums_in
from tests.storage.devices import Device, Tab, figures, losses_in, run


def library_of(*records, names=("Ada",)):
    tab = Tab(Device())
    tab.call_me(*names)
    return tab, [run(tab.review(run(tab.library.save(record)).record)) for record in records]


def choose(tab, record, seat):
    summary = next(each for each in run(tab.library.summaries()) if each.id == record.id)
    tab.call_me(*run(choose_seat(tab.library, summary, seat, tab.names, tab.now())))


def test_drills_are_my_errors_and_follow_a_corrected_screen_name():
    tab, (review,) = library_of(game(1), names=["Ben"])
    assert figures(tab).losses == losses_in(review, 1) != {}
    tab.call_me("ada")
    assert figures(tab).losses == losses_in(review, 0) and len(figures(tab).deck) == len(losses_in(review, 0))


def test_a_wrong_choice_in_a_review_is_undone_there_or_among_the_names():
    tab, (review,) = library_of(record := game(1), names=["Zed"])
    choose(tab, record, 1)
    choose(tab, record, 0)
    assert (tab.names, figures(tab).losses) == (("Ada", "Zed"), losses_in(review, 0))
    tab.call_me("Ben")
    assert figures(tab).losses == losses_in(review, 1)


def test_a_colour_does_not_become_a_screen_name():
    tab, _ = library_of(record := game(1, ("Black", "White")), game(2, ("Black", "White")), names=[])
    choose(tab, record, 1)
    assert (tab.names, figures(tab).total) == ((), sums_in(record, 1))


def test_drills_follow_a_deeper_review_and_one_that_was_removed_stays_away():
    tab, (shallow,) = library_of(record := game(4))
    kept, gone, *_ = sorted(figures(tab).deck, key=lambda card: -card.loss)
    run(save_card(tab.library, kept.answered(True, 5)))
    run(save_card(tab.library, gone := gone.removed(5)))
    backup, deep = run(tab.backup()), run(tab.review(record, deepen=True))
    run(tab.restore(backup))
    expected = losses_in(deep, 0)
    assert expected != losses_in(shallow, 0) and expected.pop(gone.xgid)
    assert figures(tab).losses == expected and [card.xgid for card in figures(tab).deck if card.tries] == [kept.xgid]
    run(save_card(tab.library, gone.restored(0)))
    run(tab.restore(backup))
    assert gone.xgid in figures(tab).losses


def test_neither_leaves_out_that_match_alone():
    tab, _ = library_of(first := game(1), second := game(2))
    choose(tab, first, None)
    assert (tab.names, figures(tab).total, figures(tab).stats.ambiguous) == (("Ada",), sums_in(second, 0), [])
    other = Tab(Device())
    run(other.restore(run(tab.backup())))
    assert figures(other)[:3] == figures(tab)[:3]


def test_where_two_of_my_names_met_it_asks_and_keeps_both_names():
    tab, _ = library_of(record := game(1), names=["Ada", "Ben"])
    assert [each.id for each in figures(tab).stats.ambiguous] == [record.id]
    choose(tab, record, 1)
    assert (tab.names, figures(tab).total, figures(tab).stats.ambiguous) == (("Ada", "Ben"), sums_in(record, 1), [])


def test_moves_that_two_versions_of_a_match_share_count_once():
    phone, laptop = Tab(Device()), Tab(Device())
    shared = phone.play(phone.begin(1, level="casual"), 31)
    run(laptop.restore(run(phone.backup())))
    reviews = []
    for tab, choice in ((phone, 0), (laptop, 1)):
        record = tab.finish_game(tab.play(shared, 9, -choice))
        run(tab.settle())
        reviews.append(run(tab.review(record)))
    alone = [figures(tab).total.total.decisions for tab in (phone, laptop)]
    twice = sum(each.is_rated and each.player == 1 for index, each in reviews[0].decisions.items() if index < 31)
    for here, there in ((phone, laptop), (laptop, phone)):
        run(here.restore(run(there.backup())))
    total, results, _, stats = figures(phone)
    assert figures(laptop)[:3] == figures(phone)[:3] and twice > 3
    assert (total.matches, sum(results), total.total.decisions) == (1, 1, sum(alone) - twice)
    assert sum(each.decisions for each in stats.matches) == total.total.decisions


@pytest.mark.parametrize("is_by_name", [False, True])
def test_a_review_from_the_first_release_counts_wherever_it_is_called_reviewed(is_by_name):
    tab, _ = library_of(record := game(1), names=[])
    entries = {key: text for key, text in tab.device.facts().items() if key[0] not in (DIGESTS, MISTAKES)}
    entries[OLD_RATINGS, record.id] = json.dumps({"version": 1, "seat": 1, "by_name": is_by_name})
    tab.device.database.entries = entries
    found = figures(tab := Tab(tab.device))
    assert [(each.is_reviewed, each.awaits_review) for each in found.stats.summaries] == [(True, False)]
    assert found.total == summed([] if is_by_name else [sums_in(record, 1)])
    assert figures(tab, "ada").total == sums_in(record, 0)


def test_any_player_in_the_library_can_be_added_up():
    tab, _ = library_of(first := game(1), second := game(2, ("ben", "Cy")), game(3, ("Cy", "Di")))
    assert figures(tab, "Ben").total == sums_in(first, 1) + sums_in(second, 0)


def test_a_match_reviewed_midway_waits_again_once_it_is_finished():
    whole = game(1, kind=Kind.COMPUTER, me=1, level="casual")
    half = replace(whole, match=Match.new(Settings(1), whole.match.events[:30]), log=" ".join(whole.log.split()[:30]))
    tab, (review,) = library_of(half)
    assert figures(tab).total == digest_of(review)[0].seats[1]
    run(tab.library.save(whole))
    (summary,) = figures(tab).stats.summaries
    assert (figures(tab).total.matches, summary.awaits_review, summary.was_reviewed) == (0, True, True)
    run(tab.review(whole))
    run(tab.review(half))  # In a tab that had fallen behind.
    assert figures(tab).total == sums_in(whole, 1)


def test_a_game_from_a_position_that_was_set_up_is_no_win():
    log = [SetUp(Position.of({1: 1}, {6: 2}), 1, 1, None), Roll(1, (2, 1)), Play((Step(1, 2),))]
    tab, _ = library_of(MatchRecord.new(Kind.COMPUTER, Match.new(Settings(), log), 9, 1, "casual"), won := game(1))
    assert figures(tab).results == ((1, 0) if won.match.state.match_winner == 0 else (0, 1))


def test_caches_equal_what_they_stand_for_and_are_all_that_a_second_visit_reads(monkeypatch):
    monkeypatch.setattr(stats_module, "_BATCH", 1)
    records = [game(seed, when=seed * DAY) for seed in range(1, 7)]
    tab, _ = library_of(*records)
    parts, database, before = [sums_in(each, 0) for each in reversed(records)], tab.device.database, figures(tab)
    assert run(leaks_of(tab.library, before.stats)) == (summed(parts), trend_of(parts))
    assert run(leaks_of(tab.library, before.stats, before.stats.counted[1:3])).total == summed(parts[1:3])

    read, get = [], database.get
    database.get = lambda keys: read.extend(keys) or get(keys)
    assert figures(Tab(tab.device)) == before and {store for store, _ in read} == {CACHE}
    database.entries = {
        key: text.replace("1", "2") if key[0] == CACHE else text for key, text in database.entries.items()
    }
    assert figures(Tab(tab.device)) == before
    database.entries = {key: text for key, text in database.entries.items() if not is_local(key[0])}
    database.is_full = True
    assert figures(Tab(tab.device)) == before


def test_a_mistake_in_a_digest_names_the_same_drill_as_its_position():
    for state in (moment.before for moment in sloppy_match(2, length=0).moments() if moment.before.dice):
        same = replace(state, dice=state.dice and state.dice[::-1], scores=(0, 0))
        assert Card(drill_xgid(make_xgid(state, state.actor))).state.position == state.position
        assert Card.of(state) == Card.of(same)
