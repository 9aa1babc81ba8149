"""What live play sends, shows and refuses, through relays that behave unless a test says otherwise."""

import asyncio
from dataclasses import replace

from barpoint.friend.decisions import NoDouble, Question
from barpoint.friend.game import SeatState
from barpoint.friend.inviting import accept, invite, new_secret, rematch, withdrawn
from barpoint.friend.live.messages import Envelope, dump_envelope
from barpoint.friend.live.network import EPHEMERAL, STORED, Draft, room_of
from barpoint.friend.live.status import Delivery, why_waiting
from barpoint.friend.receive import receive
from barpoint.friend.recovery import make_code, parse_code, recover
from barpoint.friend.terms import CubeMode, Terms
from barpoint.rules import Double, Refuse
from tests.friend.browsers import Browser, live_pair, move, new_keys, play_out, seated, watch_link, watching
from tests.friend.helpers import GAME, QUICK, STRICT, steady
from tests.friend.simulated import now, simulated, until

TIMED = Terms(3, delay=10, bank=60)


@simulated
async def test_a_turn_is_one_stored_event_and_a_watcher_sees_the_dice(world):
    pair = mover, waiter = await seated(world)
    watcher = watching(world, watch_link(mover.game.history))
    await asyncio.sleep(1)
    await move(mover)
    assert mover.game.match == waiter.game.match
    assert watcher.game.dealer.state == waiter.game.match.state
    assert watcher.game.dealer.state.dice
    assert (mover.status.delivery, mover.status.is_friend_here) == (Delivery.DELIVERED, True)
    turns = await play_out(pair, pause=5)
    assert turns <= world.first.taken[STORED] <= turns + 5
    assert world.first.taken[EPHEMERAL] <= turns + 10


@simulated
async def test_a_turn_is_sent_as_soon_as_it_is_stored(world):
    mover, waiter = await seated(world)
    game, outbox = mover.game, mover.connection._outbox
    before = outbox.last_sent
    await mover.act(lambda _: game.after(steady(game.question, game.dealer.state, world.rng)))
    assert outbox.last_sent > before
    await asyncio.sleep(1)
    assert (mover.status.delivery, waiter.game.match) == (Delivery.DELIVERED, mover.game.match)


@simulated
async def test_a_turn_waits_for_a_friend_who_is_away_and_is_delivered_only_by_their_receipt(world):
    mover, waiter = await seated(world)
    waiter.close()
    await move(mover)
    assert (mover.status.delivery, mover.status.is_friend_here, mover.game.sent) == (Delivery.STORED, False, True)
    mover.close()
    await asyncio.sleep(7 * 24 * 3600)
    waiter.open()
    await until(lambda: waiter.game.question)
    waiter.close(politely=False)
    mover.open()
    await asyncio.sleep(2)
    assert (mover.status.delivery, mover.status.is_friend_here) == (Delivery.DELIVERED, False)
    assert mover.game.match == waiter.game.match


@simulated
async def test_silence_means_away_and_an_idle_game_costs_little(world):
    mover, waiter = await seated(world)
    before = len(world.sent)
    await asyncio.sleep(600)
    assert waiter.status.is_friend_here
    assert len(world.sent) - before <= 2 * 2 * 20, "two players, two relays, two a minute"
    mover.close(politely=False)
    await asyncio.sleep(90)
    assert not waiter.status.is_friend_here
    for event in world.sent:
        world.first.spread(event)
    await asyncio.sleep(1)
    assert not waiter.status.is_friend_here, "a replay is no sign of life"


@simulated
async def test_a_turn_that_no_relay_takes_is_offered_as_a_link_and_is_played_once(world):
    mover, waiter = await seated(world)
    world.stop(forgets=True)
    await move(mover)
    assert (mover.status.delivery, mover.game.sent, waiter.status.is_cut_off) == (Delivery.FAILED, False, True)
    await waiter.act(lambda game: receive(game, mover.game.history))
    await move(waiter)
    world.start()
    await until(lambda: mover.game.question, 30)
    assert mover.game.history.replies == waiter.game.history.replies


@simulated
async def test_a_recovered_seat_learns_what_it_has_sent_before_it_answers_a_double(world):
    """The cheat declines to double, sees the roll, and then sends Double to a copy that is out of date."""
    victim, cheat = await seated(world, STRICT)
    await move(victim)
    code, before = make_code(victim.game), cheat.game
    await move(cheat, NoDouble())
    assert cheat.game.question is Question.PLAY
    for browser in (victim, cheat):
        browser.close(politely=False)
    doubled = before.after(Double())
    text = dump_envelope(Envelope(doubled.link, now()))
    await world.post(Draft(STORED, doubled.secret, room_of(doubled.history), now() // 1000 + 60, text))

    by_relay = Browser(world, recover(None, parse_code(code)))
    world.last.stop()
    told_by_hand = Browser(world, receive(recover(None, parse_code(code)), doubled.history))
    assert told_by_hand.game.question is Question.TAKE
    await asyncio.sleep(5)
    for copy in (by_relay, told_by_hand):
        assert (copy.game.history.replies, copy.game.question) == (victim.game.history.replies, None)
        assert copy.game.unsure, "the relay that is down may know more"
    world.start()
    await until(lambda: not by_relay.game.unsure, 30)


@simulated
async def test_a_code_from_the_time_of_the_invitation_gives_a_second_acceptance_nothing(world):
    host, guest = live_pair(world, GAME)
    invitation, code = host.game.history, make_code(host.game)
    await asyncio.sleep(2)
    for browser in (host, guest):
        browser.close(politely=False)
    world.stop(forgets=True)
    world.start()
    Browser(world, accept(invitation, "Bob", *new_keys(world)))
    copy, before = Browser(world, recover(None, parse_code(code))), len(world.sent)
    await asyncio.sleep(60)
    assert copy.game.unsure
    assert all(event.author != invitation.keys[0] for event in world.sent[before:])
    host.open()
    await until(lambda: copy.game.history.chains[1][0] == guest.game.commitment, 30)


@simulated
async def test_a_live_game_and_its_rematch_never_have_the_quick_cube(world):
    assert invite("Ann", QUICK, *new_keys(world)).history.terms.cube is CubeMode.STRICT
    by_hand = invite("Ann", QUICK, new_secret())
    assert by_hand.history.terms.cube is CubeMode.QUICK
    assert rematch(by_hand, *new_keys(world)).history.terms.cube is CubeMode.STRICT


@simulated
async def test_an_ending_and_the_offer_of_a_rematch_wait_for_a_friend_who_is_away(world):
    mover, waiter = await seated(world)
    waiter.connection.say("game")
    await asyncio.sleep(1)
    assert mover.status.phrase.key == "game"
    waiter.close()
    await mover.act(lambda game: game.resigned(1))
    await asyncio.sleep(1)
    waiter.open(on_screen=False)
    await until(lambda: why_waiting(waiter.game) == "See the result", 5)
    await waiter.act(lambda game: replace(game, unseen=False))
    waiter.close()
    again = rematch(mover.game, *new_keys(world))
    await mover.act(lambda game: replace(game, own_rematch=again.link))
    await asyncio.sleep(1)
    mover.close()
    waiter.open(on_screen=False)
    await until(lambda: why_waiting(waiter.game) == "Wants a rematch", 5)
    assert waiter.game.friends_rematch == again.link


@simulated
async def test_a_refused_resignation_is_heard_while_the_friend_plays_on(world):
    mover, waiter = await seated(world, Terms(5))
    await waiter.act(lambda game: game.resigned(1))
    await until(lambda: mover.game.question is Question.RESIGNATION, 5)
    assert not waiter.game.resignation_refused
    await move(mover, Refuse())
    assert waiter.game.resignation_refused


@simulated
async def test_a_removed_invitation_says_so_to_a_visitor_and_to_a_guest_who_has_accepted(world):
    host = Browser(world, invite("Ann", GAME, *new_keys(world)))
    await until(lambda: host.game.sent, 5)
    host.close()
    guest = Browser(world, accept(host.game.history, "Bob", *new_keys(world)))
    await asyncio.sleep(2)
    await host.act(withdrawn)
    host.open(on_screen=False)
    await until(lambda: guest.game.seat_state is SeatState.WITHDRAWN and host.game.sent, 5)
    visitor = watching(world, host.game.history)
    await until(lambda: visitor.game.has_asked_all, 5)
    assert visitor.game.withdrawn
    assert host.game.history.is_invitation


async def clock_running(world):
    """The mover has seen the board, and then gone offline."""
    mover, waiter = await seated(world, TIMED)
    watcher = watching(world, watch_link(mover.game.history))
    await asyncio.sleep(100)
    assert waiter.game.overrun(now()) is None, "a turn that has not been seen costs no time"
    await mover.act(lambda game: replace(game, started=now()))
    await asyncio.sleep(1)
    assert all(0 <= each.game.started - mover.game.started < 1000 for each in (waiter, watcher))
    await asyncio.sleep(15)
    latecomer = watching(world, watch_link(mover.game.history))
    await asyncio.sleep(1)
    assert abs(latecomer.game.started - mover.game.started) < 1000
    mover.close(politely=False)
    return mover, waiter, watcher


async def claim(waiter, watcher):
    await until(lambda: waiter.game.overrun(now()), 100)
    await waiter.act(lambda game: replace(game, claimed=True))
    await until(lambda: watcher.game.claimed, 5)


@simulated
async def test_a_claim_on_time_is_confirmed_by_the_friends_page_though_the_game_is_not_on_screen(world):
    mover, waiter, watcher = await clock_running(world)
    await claim(waiter, watcher)
    mover.open(on_screen=False)
    await until(lambda: not waiter.game.claimed and not watcher.game.claimed, 10)
    assert mover.game.match == waiter.game.match == watcher.history.match
    assert (waiter.game.match.state.match_winner, waiter.game.overruled) == (waiter.game.seat, False)
    assert why_waiting(mover.game) == "See the result"


@simulated
async def test_a_move_in_transit_overrules_a_claim_and_the_claimant_is_told_before_their_clock_runs(world):
    mover, waiter, watcher = await clock_running(world)
    await move(mover)
    await claim(waiter, watcher)
    mover.open()
    await until(lambda: waiter.game.question and not watcher.game.claimed, 10)
    await asyncio.sleep(600)
    assert (waiter.game.overruled, waiter.game.started, waiter.game.dealer.is_over) == (True, 0, False)
    assert mover.game.match == waiter.game.match


@simulated
async def test_a_players_envelope_from_a_later_version_asks_for_an_update(world):
    mover, waiter = await seated(world)
    await world.post(Draft(EPHEMERAL, mover.game.secret, room_of(mover.game.history), now() // 1000, '{"version": 3}'))
    await asyncio.sleep(1)
    assert "newer version" in waiter.status.problem
