"""Neither the friend nor a watcher can take a player's seat without that player's say."""

import asyncio
from dataclasses import replace

import pytest

from barpoint.friend.errors import LinkError
from barpoint.friend.game import SeatState, Status
from barpoint.friend.history import public_token
from barpoint.friend.inviting import accept, invite
from barpoint.friend.live.status import why_waiting
from barpoint.friend.seats import agree, ask_for_seat, disputed, granted, marked_disputed, refuse, request_in, retired
from barpoint.friend.stored import GameRecord
from barpoint.storage.friend_games import match_record_of
from tests.friend.browsers import Browser, asking, live_pair, move, new_keys, play_out, seated, watch_link, watching
from tests.friend.helpers import GAME, RACE, opened
from tests.friend.simulated import simulated, until


async def agreed(world, holder, friend):
    """The friend asks for the holder's seat in a private window, and agrees in their own."""
    window = asking(world, friend.game.history, holder.game.seat)
    await until(lambda: friend.status.requests, 10)
    assert friend.status.requests[0].code == window.game.history.request.code
    await friend.act(lambda game: agree(game, friend.status.requests[0]))
    return window


@simulated
async def test_the_browser_that_has_the_seat_is_asked_too_and_its_refusal_stands(world):
    holder, friend = await seated(world)
    holder.close()
    holder.open(on_screen=False)
    window = await agreed(world, holder, friend)
    await asyncio.sleep(60)
    (request,) = holder.status.requests
    await holder.act(lambda game: refuse(game, request.commitment))
    await asyncio.sleep(600)
    assert (window.game.seat_state, window.game.refused) == (SeatState.ASKING, (request.commitment,))
    assert not (friend.game.agreed or friend.status.requests or friend.game.history.handovers)
    await play_out([holder, friend])


@simulated
async def test_when_both_agree_the_seat_moves_at_once_and_nothing_more_is_asked(world):
    holder, friend = await seated(world, RACE)
    window = await agreed(world, holder, friend)
    await holder.act(lambda game: agree(game, holder.status.requests[0]))
    await until(lambda: window.game.is_seated and holder.game.seat_state is SeatState.RETIRED, 3)
    await play_out([window, friend])


@simulated
async def test_a_browser_that_is_open_with_nobody_at_it_holds_the_seat_for_two_minutes(world):
    holder, friend = await seated(world)
    window = await agreed(world, holder, friend)
    await asyncio.sleep(110)
    assert holder.game.is_seated
    await until(lambda: window.game.is_seated and why_waiting(holder.game) == "Was this you?", 20)
    await holder.act(lambda game: retired(game, game.history))
    await move(window)
    assert friend.game.status is Status.TO_PLAY


@simulated
async def test_a_player_who_was_away_says_that_it_was_not_them_and_the_game_is_disputed_for_all(world):
    holder, friend = await seated(world)
    holder.close()
    window = await agreed(world, holder, friend)
    await until(lambda: window.game.is_seated, 10)
    await window.act(lambda game: game.resigned(1))
    await until(lambda: friend.game.status is Status.OVER, 10)
    assert match_record_of(GameRecord(friend.game)).is_finished
    friend.close()
    holder.open()
    await until(lambda: why_waiting(holder.game) == "Was this you?", 10)
    await holder.act(lambda game: disputed(game, game.history))
    await until(lambda: holder.game.sent, 10)
    holder.close()
    friend.open(on_screen=False)
    watcher = watching(world, watch_link(friend.game.history))
    await until(lambda: why_waiting(friend.game) == "Disputed" and watcher.history.disputed, 10)
    assert holder.game.status is friend.game.status is Status.DISPUTED
    assert not match_record_of(GameRecord(friend.game)).is_finished


@simulated
async def test_a_handover_in_spite_of_a_refusal_disputes_the_game_by_itself(world):
    holder, friend = await seated(world)
    request = asking(world, friend.game.history, holder.game.seat).game.history.request
    await holder.act(lambda game: refuse(game, request.commitment))
    await friend.act(lambda game: granted(game, request))
    await until(lambda: holder.game.status is friend.game.status is Status.DISPUTED, 10)


@simulated
async def test_handovers_of_both_seats_that_cross_dispute_the_game_for_all(world):
    pair = await seated(world)
    windows = [asking(world, each.game.history, 1 - each.game.seat) for each in pair]
    await asyncio.sleep(1)
    world.stop()
    for each, window in zip(pair, windows, strict=True):
        await each.act(lambda game, window=window: granted(game, window.game.history.request))
    world.start()
    await until(lambda: all(each.game.status is Status.DISPUTED for each in (*pair, *windows)), 30)


@simulated
async def test_a_player_whose_seat_has_never_moved_cannot_dispute_the_game(world):
    holder, friend = await seated(world)
    holder.close()
    window = await agreed(world, holder, friend)
    await until(lambda: window.game.is_seated, 10)
    await friend.act(marked_disputed)
    await until(lambda: friend.game.sent, 10)
    await asyncio.sleep(5)
    assert window.game.status is Status.TO_PLAY
    assert not opened(window.game, friend.game.link).history.disputed


@simulated
async def test_a_watchers_link_can_neither_accept_nor_ask_even_in_a_changed_page(world):
    host = Browser(world, invite("Ann", GAME, *new_keys(world)))
    link = watch_link(host.game.history)
    with pytest.raises(LinkError, match="watching only"):
        accept(link, "Eve", *new_keys(world))
    Browser(world, accept(replace(link, token=public_token(link)), "Eve", *new_keys(world)))
    await asyncio.sleep(5)
    assert host.game.history.is_invitation
    Browser(world, accept(host.game.history, "Bob", *new_keys(world)))
    watcher = watching(world, link)
    await until(lambda: not watcher.history.is_invitation, 5)
    with pytest.raises(LinkError, match="watching only"):
        ask_for_seat(watcher.history, 1, *new_keys(world))
    forger = asking(world, replace(watcher.history, token=public_token(link)), 1)
    await asyncio.sleep(5)
    assert not host.status.requests and not request_in(host.game, forger.game.history)


@simulated
async def test_the_acceptance_that_loses_can_ask_and_a_later_request_does_not_replace_its_card(world):
    host, one = live_pair(world, RACE)
    late = accept(host.game.history, "Bob", *new_keys(world))
    await asyncio.sleep(2)
    two = Browser(world, late)
    await until(lambda: two.game.seat_state is SeatState.RETIRED, 10)
    assert host.status.requests == ()
    one.close()
    first = asking(world, two.game.history, 1)
    await asyncio.sleep(3)
    second = asking(world, two.game.history, 1)
    await asyncio.sleep(3)
    requests = first.game.history.request, second.game.history.request
    assert host.status.requests == requests and requests[0].code != requests[1].code
    await host.act(lambda game: agree(game, requests[0]))
    await until(lambda: first.game.is_seated and second.game.seat_state is SeatState.RETIRED, 10)
    watcher = watching(world, watch_link(late.history))
    await play_out([host, first])
    assert watcher.history.replies == host.game.history.replies
