"""Live play through relays that refuse, limit, dawdle and lose things, as real ones do."""

import asyncio
from collections import Counter

from barpoint.friend.decisions import NoDouble, Question
from barpoint.friend.inviting import accept, invite
from barpoint.friend.live.check import RelayReport, check_relay
from barpoint.friend.live.network import EPHEMERAL, STORED, Draft, room_of
from barpoint.friend.live.relays import Relays
from barpoint.friend.live.status import Delivery
from tests.friend.browsers import Browser, live_pair, move, new_keys, play_out, seated, watching
from tests.friend.helpers import GAME, RACE, STRICT
from tests.friend.simulated import Faults, Network, now, simulated, until

POW = "pow: 28 bits needed"


@simulated
async def test_strangers_events_under_the_rooms_tag_hide_nothing(world):
    mover, waiter = await seated(world)
    waiter.close()
    await move(mover)
    mover.close()
    for _ in range(100):
        await world.post(Draft(STORED, new_keys(world)[0], room_of(mover.game.history), now() // 1000 + 60, "spam"))
    waiter.open()
    await until(lambda: waiter.game.question, 2)


@simulated
async def test_a_relay_that_refuses_for_good_is_written_to_no_more_and_its_reason_is_kept(world):
    for reason in (POW, "blocked: unknown key", "restricted: your subscription has expired"):
        world.first.faults.refusal, world.first.offered = reason, Counter()
        pair = await seated(world, RACE)
        offered = world.first.offered.total()
        await play_out(pair)
        assert world.first.offered.total() == offered <= 4
        assert [each.relays.status["ws://relay0"].reason for each in pair] == [reason, reason]
        for browser in pair:
            browser.close()


@simulated
async def test_a_slow_acknowledgement_delays_no_turn_and_is_no_failure(world):
    world.set_faults(answer_delay=10)
    pair = await seated(world, STRICT)
    for _ in range(12):
        await move(next(each for each in pair if each.game.question))
        assert Delivery.FAILED not in [each.status.delivery for each in pair]


@simulated
async def test_a_refused_ephemeral_event_never_delays_a_turn(world):
    pair = await seated(world, STRICT)
    for refusal in ("error: try later", "rate-limited: slow down", "blocked: not that kind"):
        world.set_faults(refusal=refusal, refused_kinds=(EPHEMERAL,))
        for _ in range(6):
            mover = next(each for each in pair if each.game.question)
            await move(mover, NoDouble() if mover.game.question is Question.CUBE else None)
            assert Delivery.FAILED not in [each.status.delivery for each in pair]


@simulated
async def test_a_limit_of_six_a_minute_is_spent_on_turns(world):
    world.set_faults(a_minute=6)
    began, turns = now(), await play_out(await seated(world), pause=5)
    assert now() - began < turns * 8000
    assert world.first.offered.total() - world.first.taken.total() < turns / 8, "refusals"


@simulated
async def test_a_wrong_device_clock_is_corrected_from_the_site_or_else_named(world):
    host = invite("Ann", RACE, *new_keys(world))
    guest = accept(host.history, "Bob", *new_keys(world))
    await play_out([Browser(world, host, clock_error=-90_000), Browser(world, guest, clock_error=3_600_000)])
    assert world.first.offered == world.first.taken
    alone = Browser(world, invite("Cy", GAME, *new_keys(world)), clock_error=3_600_000, has_site=False)
    await until(lambda: alone.status.delivery is Delivery.FAILED, 5)
    assert alone.status.is_clock_wrong
    alone.clock_error = 0
    await until(lambda: alone.game.sent, 5)


@simulated
async def test_an_invitation_counts_as_sent_only_once_a_relay_has_given_it_back(world):
    world.set_faults(keeps=False)
    host = Browser(world, invite("Ann", GAME, *new_keys(world)))
    await until(lambda: host.status.delivery is Delivery.FAILED, 10)
    assert world.first.taken[STORED] and not host.game.sent
    world.last.faults.keeps = True
    await until(lambda: host.game.sent, 10)


@simulated
async def test_an_invitation_is_not_called_free_while_a_relay_has_yet_to_answer(world):
    world.first.stop()
    host, guest = live_pair(world, GAME)
    invitation = host.game.history
    host.close()
    await until(lambda: guest.game.sent, 5)
    guest.close()
    world.start()
    world.last.faults.is_silent = True
    visitor = watching(world, invitation)
    await asyncio.sleep(20)
    assert visitor.history.is_invitation and not visitor.game.has_asked_all
    world.last.faults.is_silent = False
    await until(lambda: not visitor.history.is_invitation, 20)


@simulated
async def test_the_check_says_how_far_a_message_got_and_why_no_further(world):
    relays = Relays(Network(world), now)
    cases = [
        (Faults(), RelayReport(True, True, True, True)),
        (Faults(refusal=POW), RelayReport(True, reason=POW)),
        (Faults(keeps=False), RelayReport(True, True, True, False)),
        (Faults(drop=1), RelayReport(True, True, False, False)),
        (Faults(is_silent=True), RelayReport()),
    ]
    for world.first.faults, report in cases:
        assert await check_relay(relays, "ws://relay0") == report
