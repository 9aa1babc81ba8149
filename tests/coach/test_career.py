"""The running totals behind Progress and Leaks."""

import random
import re
from dataclasses import replace

import pytest

from barpoint.coach.leaks.groupings import Grouping
from barpoint.coach.leaks.sums import summed, trend_of
from barpoint.coach.progress import dump_report
from barpoint.features.leaks import view as leaking
from barpoint.features.leaks.model import Query, leaks_of, slips_of
from barpoint.features.leaks.prompts_view import likely_names, who_card
from barpoint.features.progress.model import results_by_level
from barpoint.features.progress.view import progress_page
from barpoint.features.review.model import report_of
from barpoint.rules import Match, Play, Position, Roll, Settings, SetUp, Step
from barpoint.storage import career as careers
from barpoint.storage.career import counted_afresh, read_career
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import CAREER, COUNTED, DIGESTS, RATINGS, UNCOUNTED
from barpoint.storage.preferences import Preferences
from barpoint.text.figures import DAY
from barpoint.ui.geometry import WIDE
from tests.coach.helpers import reviewed
from tests.coach.study_library import file_reviewed, game, records_of, sums_in
from tests.storage.devices import Device, Killed, Tab, run

ADA = Preferences(screen_names=("ada",))


def library_of(*matches):
    tab = Tab(Device())
    return tab, [run(file_reviewed(tab.library, saved)) for saved in matches]


def cut(saved, events):
    match = Match.new(saved.match.settings, saved.match.events[:events], saved.match.players)
    return replace(saved, match=match, log=" ".join(saved.log.split()[:events]))


@pytest.mark.parametrize("seed", range(6))
def test_the_totals_cannot_drift(seed, monkeypatch):
    """Whatever is written, by either of two tabs that may die at any write, they are what a fresh count gives."""
    monkeypatch.setattr(careers, "_BATCH", 2)
    rng, device, other = random.Random(seed), Device(), Tab(Device())
    matches = [game(number, rng.choice([("Ada", "Ben"), ("Cy", "ADA"), ("Ben", "Cy")])) for number in range(1, 5)]
    run(file_reviewed(other.library, matches[0]))
    backup, names, removed = run(other.backup()), ADA, []

    async def step(tab):
        library, saved, ids = tab.library, rng.choice(matches), list(device.matches())
        match rng.randrange(9):
            case 0 | 1:
                await file_reviewed(library, saved)
            case 2:
                await file_reviewed(library, cut(saved, 40))
            case 3:
                await library.file(saved)
            case 4:  # The same match as it was played here, to which the import gives way.
                await library.file(replace(saved, id=f"own{saved.id}", kind=Kind.COMPUTER, me=1))
            case 5 if ids:
                removed.append((key := rng.choice(ids), await library.delete(key)))
            case 6 if removed:
                await library.undelete(*removed.pop())
            case 7:
                await tab.restore(backup)
            case 8 if ids:
                await library.remove(DIGESTS, rng.choice(ids))

    counts = set()
    for _ in range(25):
        mortal = Tab(device)
        mortal.writes_left = rng.choice([1, 2, 99, 99])
        names = rng.choice([names] * 5 + [ADA, Preferences(screen_names=("Cy", "Ben"))])
        try:
            run(step(mortal))
            run(read_career(mortal.library, names))
        except Killed:
            mortal.close()
        if rng.random() < 0.6:
            career = run(read_career(Tab(device).library, names))
            assert career == run(counted_afresh(Tab(device).library, names)) and not device.shelf(UNCOUNTED)
            counted = [each for each in career.outings.values() if each.is_counted]
            assert career.total == summed(sums_in(device.matches()[each.id], each.seat) for each in counted)
            counts.add(len(counted))
    assert len(counts) > 1


def test_opening_the_leaks_reads_no_match_and_only_the_latest_sums():
    tab, matches = library_of(*(game(seed, when=seed * DAY) for seed in range(1, 7)))
    run(read_career(tab.library, ADA))
    read, get = [], tab.device.database.get
    tab.device.database.get = lambda keys: read.extend(keys) or get(keys)
    leaks = run(leaks_of(tab.library, ADA, run(read_career(tab.library, ADA)), Query()))
    parts = [sums_in(saved, 0) for saved in reversed(matches)]
    assert leaks == (summed(parts), trend_of(summed(parts), parts))
    assert {shelf for shelf, _ in read} == {CAREER, COUNTED} and len(read) < 1 + len(matches)


def test_damaged_totals_are_made_again_and_a_full_device_still_shows_them():
    tab, (first, second) = library_of(game(1), game(2))
    whole, database = run(read_career(tab.library, ADA)), tab.device.database
    database.entries[CAREER, "career"] = database.entries[CAREER, "career"].replace("1", "2")
    assert run(read_career(tab.library, ADA)) == whole
    database.entries[COUNTED, first.id] = database.entries[COUNTED, second.id] = "junk"
    assert run(leaks_of(tab.library, ADA, whole, Query(last="5"))).total == whole.total
    run(tab.library.delete(first.id))
    assert run(read_career(tab.library, ADA)).total == sums_in(second, 0)
    del database.entries[CAREER, "career"]
    database.is_full = True
    assert run(read_career(tab.library, ADA)).total == sums_in(second, 0)


def test_a_match_reviewed_midway_loses_its_partial_rating_once_it_is_finished():
    whole = game(1, kind=Kind.COMPUTER, me=1, level="casual")
    tab, (half,) = library_of(cut(whole, 30))
    run(tab.library.attach(RATINGS, half, dump_report(report_of(half, reviewed(half.match), 1, 0))))

    def outing():
        return run(read_career(tab.library, ADA)).outings[whole.id]

    assert outing().rating == sums_in(half, 1).total.rating and not outing().is_waiting
    run(tab.library.file(whole))
    assert (outing().decisions, outing().is_counted, outing().is_stale) == (0, False, True)
    run(file_reviewed(tab.library, whole))
    for shelf, text in records_of(half).items():  # A tab that had fallen behind.
        run(tab.library.attach(shelf, half, text))
    assert outing().rating == sums_in(whole, 1).total.rating and not outing().is_waiting


def test_a_claim_seats_the_player_but_a_name_that_was_given_up_does_not():
    for is_by_name in (False, True):
        tab, (saved,) = library_of(game(1))
        run(tab.library.attach(RATINGS, saved, dump_report(report_of(saved, reviewed(saved.match), 1, 0, is_by_name))))
        assert run(read_career(tab.library, Preferences())).outings[saved.id].seat == (None if is_by_name else 1)


def test_a_game_from_a_set_up_position_is_no_win():
    played = [game(seed, kind=Kind.COMPUTER, when=seed, level="casual", me=0) for seed in (1, 2, 3)]
    log = [SetUp(Position.of({1: 1}, {6: 2}), 1, 1, None), Roll(1, (2, 1)), Play((Step(1, 2),))]
    gift = MatchRecord.new(Kind.COMPUTER, Match.new(Settings(), log), 9, 1, "casual")
    tab, _ = library_of(*played, gift)
    (results,) = results_by_level(run(read_career(tab.library, ADA)).newest_first)
    won = sum(saved.match.state.match_winner == 0 for saved in played)
    assert gift.match.state.match_winner == 1 and results[:3] == ("Casual", won, 3 - won)


def test_any_set_of_matches_can_be_chosen_and_its_rows_open_worst_first():
    opponents = ("Zoë", "<img src=x>", "Zoë")
    tab, matches = library_of(
        *(game(seed, (name, "Ada"), when=seed * 400 * DAY) for seed, name in enumerate(opponents, 1))
    )
    nobody = run(read_career(tab.library, Preferences()))
    assert likely_names(nobody)[:2] == [("Ada", 3), ("Zoë", 2)]
    career = run(read_career(tab.library, ADA))
    cases = {
        "words=zoe": (0, 2),
        "last=1": (2,),
        "since=1972-01-01&until=1972-12-31": (1,),
        "length=7": (),
        "x=1&last=z": (0, 1, 2),
    }
    for argument, places in cases.items():
        leaks = run(leaks_of(tab.library, ADA, career, Query.of(argument)))
        assert leaks.total == summed(sums_in(matches[place], 1) for place in places)
    pages = [who_card(nobody, ()), progress_page(career, leaks, opponents)]
    for grouping in Grouping:
        pages.append(leaking.leaks_page(leaks, career, Query(by=grouping)))
        rows = [Query.of(each.replace("&amp;", "&")) for each in re.findall('href="#leak=([^"]*)', pages[-1])]
        for query, (kind, cost) in zip(rows, leaks.total.ranked(grouping), strict=True):
            slips = run(slips_of(tab.library, career, query))
            losses = [slip.loss for _, slip in slips]
            assert query.row == kind and len(losses) == cost.errors + cost.blunders and losses == sorted(losses)[::-1]
            pages.append(leaking.leak_page(slips, query, WIDE, 2))
            assert pages[-1].count("<svg") == min(len(slips), 2)
    assert not any("<img" in page for page in pages)
