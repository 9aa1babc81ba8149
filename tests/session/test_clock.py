import json
from dataclasses import replace

import pytest

from barpoint import BarpointError
from barpoint.formats import make_mat, make_sgf, parse_id, read_match
from barpoint.friend.terms import Terms
from barpoint.rules import Double, Ending, Settings, State, Take
from barpoint.session.clock import Clock
from barpoint.session.clocked import Timekeeper
from barpoint.session.friend import CLAIM_AFTER_MS, Friend
from barpoint.session.session import Act, RollDice, session_for, update
from barpoint.session.starting import new_match, rematch
from barpoint.storage import friend_games
from barpoint.ui.clock_face import chosen_clock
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


def test_a_clock_at_one_screen_runs_through_the_roll_pauses_and_outlasts_the_page():
    journal, table = Tab(Device()).store, session_for(new_match(AT_TWO_ONE, 0, clock=(2, 10)))
    keeper = Timekeeper(table, journal)
    keeper.tick(3000)
    for event in (Double(), Take()):  # The doubler then has a new delay.
        keeper.follow(table := update(table, Act(event)))
        keeper.tick(1500)
    keeper.follow(table := update(table, RollDice()))
    keeper.tick(1500)
    keeper.pause(True)
    reloaded = Timekeeper(table, journal)
    assert reloaded.tick(60_000) is None
    assert (reloaded.clock.bank(1), reloaded.clock.bank(0), reloaded.clock.is_paused) == (8000, 10_000, True)
    reloaded.pause(False)
    assert reloaded.tick(7999) is None

    lost = update(table, Act(keeper.tick(1))).record
    assert (lost.match.state.match_winner, lost.match.state.totals) == (0, (7, 2))
    assert dict(rematch(lost, 0).match.details)["clock"] == "2+10"


def test_the_computer_is_not_timed_and_a_loss_on_time_survives_an_export():
    journal, saved = Tab(Device()).store, new_match(State(Settings(3)), 0, "beginner", clock=(0, 1))
    while saved.match.state.actor != 0 or len(saved.match.events) < 3:
        saved = saved.after(next_event(saved))
    keeper = Timekeeper(session_for(saved), journal)
    assert keeper.tick(5000) is None
    while saved.match.state.actor != 1:
        saved = saved.after(next_event(saved))
    keeper.follow(session_for(saved))
    match = saved.after(keeper.tick(1000)).match
    for make in (make_mat, make_sgf):
        assert read_match(make(match).encode()).state.totals == (3, 0)


@pytest.mark.parametrize("reading", ["", "3 0 1 1 1 0 0", "1 x", "1 2 -5 1 1 0 0"])
def test_a_reading_that_cannot_be_used_gives_full_banks(reading):
    journal, table = Tab(Device()).store, session_for(new_match(AT_TWO_ONE, 0, clock=(2, 10)))
    journal.active._write(f"barpoint.clock.{table.record.id}", reading)
    assert Timekeeper(table, journal).clock == Clock(2000, (10_000, 10_000), 1)


def test_a_frozen_reading_goes_on():
    journal, table = Tab(Device()).store, session_for(new_match(AT_TWO_ONE, 0, clock=(2, 10)))
    journal.active._write(
        f"barpoint.clock.{table.record.id}",
        json.loads((ROOT / "tests/frozen/friend-v2.json").read_bytes())["clock_reading"],
    )
    assert Timekeeper(table, journal).clock == Clock(2000, (10_000, 9000), 1, 3000, True)


def test_the_form_follows_the_tournament_rule_and_refuses_nonsense():
    assert (chosen_clock({}, 7), chosen_clock({"clock": True}, 7)) == ((0, 0), (12, 840))
    for bad in ({"delay": "-1"}, {"bank": "601"}, {"bank": "nan"}, {"delay": ""}, {"bank": "1e999"}):
        with pytest.raises(BarpointError, match="up to 600"):
            chosen_clock({"clock": True, **bad}, 7)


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
