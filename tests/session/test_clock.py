import json
from dataclasses import replace

import pytest

from barpoint.formats import make_mat, make_sgf, parse_id, read_match
from barpoint.friend.terms import Terms
from barpoint.rules import Double, Ending, Settings, State, Take
from barpoint.rules.time_control import forfeit
from barpoint.session.clock import Clock
from barpoint.session.friend import CLAIM_AFTER_MS, Friend
from barpoint.session.session import Act
from barpoint.session.starting import new_match
from barpoint.session.timing import clock_of, reading_of
from barpoint.storage import friend_games
from tests.friend.helpers import first, has_choice, opened, plays
from tests.needs import ROOT
from tests.storage.devices import Device, Tab, next_event, run

AT_TWO_ONE = parse_id("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:1:0:7:10")


def test_only_what_goes_beyond_the_delay_comes_out_of_the_bank():
    clock = Clock(12_000, (60_000, 30_000)).after(99_000).pressed(1)
    assert (clock.after(11_000).bank(1), clock.after(11_000).delay_left) == (30_000, 1000)
    clock = clock.after(17_000).pressed(0).after(3000).pressed(1)
    assert clock.banks == (60_000, 25_000)
    assert (clock.after(36_999).overrun, clock.after(37_000).overrun, clock.after(50_000).bank(1)) == (None, 0, 0)


def stored_clock(reading):
    tab, record = Tab(Device()), new_match(AT_TWO_ONE, 0, clock=(2, 10))
    tab.store.active._write(f"barpoint.clock.{record.id}", reading)
    return clock_of(record, tab.store.clock(record))


def test_after_a_take_the_doubler_has_a_new_delay():
    record = new_match(AT_TWO_ONE, 0, clock=(2, 10))
    reading = reading_of(record, clock_of(record, None).after(3000))
    assert clock_of(record.after(Double(), Take()), reading) == Clock(2000, (10_000, 9000), 1)


def test_a_loss_on_time_survives_an_export():
    record = new_match(State(Settings(3)), 0)
    while len(record.match.events) < 4:
        record = record.after(next_event(record))
    match = record.after(forfeit(record.match.state, 1)).match
    for make in (make_mat, make_sgf):
        assert read_match(make(match).encode()).state.totals == (3, 0)


@pytest.mark.parametrize("reading", ["", "3 0 1 1 1 0 0", "1 x", "1 2 -5 1 1 0 0"])
def test_a_reading_that_cannot_be_used_gives_full_banks(reading):
    assert stored_clock(reading) == Clock(2000, (10_000, 10_000), 1)


def test_a_frozen_reading_goes_on():
    reading = json.loads((ROOT / "tests/frozen/friend-v2.json").read_bytes())["clock_reading"]
    assert stored_clock(reading) == Clock(2000, (10_000, 9000), 1, 3000, True)


def test_a_friends_clock_runs_from_when_the_turn_is_shown_even_with_the_page_closed():
    waiting, _, game = first(has_choice, Terms(5, delay=10, bank=60))
    time = [1_000_000]

    async def seat(game):
        tab = Tab(Device())
        return Friend(tab.store, await friend_games.add(tab.library, game, 0), lambda: time[0])

    async def play():
        for elapsed, bank in ((25_000, 45_000), (70_000, 0)):
            friend = await seat(game)
            time[0] += 500_000
            await friend.start_clock()
            time[0] += elapsed
            await friend.confirm(friend.table(), Act(plays(game)[0]))
            after = opened(waiting, friend.game.link)
            result = after.match.state.result
            assert (after.history.banks[game.seat], result and result.ending) == (
                bank,
                None if bank else Ending.AWARDED,
            )

        other = await seat(replace(waiting, started=time[0]))
        for elapsed in (70_000, CLAIM_AFTER_MS):
            assert not other.game.dealer.is_over
            time[0] += elapsed
            await other.claim()
        assert other.table().state.match_winner == waiting.seat

    run(play())
