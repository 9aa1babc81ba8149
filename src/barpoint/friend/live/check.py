"""Trying a relay with a throwaway game: does it take a message, pass it on, and keep it?"""

import asyncio
import os
from collections.abc import AsyncIterator
from contextlib import aclosing, suppress
from dataclasses import dataclass, replace

from barpoint.friend.live.network import EPHEMERAL, STORED, Draft, Event, RelayError, Room
from barpoint.friend.live.relays import Relays, next_batch

_ECHO_SECONDS = 5


@dataclass(frozen=True, slots=True)
class RelayReport:
    reached: bool = False
    took: bool = False
    passed_on: bool = False
    kept: bool = False
    reason: str = ""
    """The relay's own words, if it refused something."""


async def check_relay(relays: Relays, url: str) -> RelayReport:
    secret, room, report = os.urandom(16), Room(os.urandom(16).hex(), os.urandom(32)), RelayReport()
    draft = Draft(STORED, secret, room, relays.now() // 1000, "check")
    query = {"kinds": [STORED, EPHEMERAL], "authors": [relays.network.key_of(secret).hex()]}
    try:
        async with relays.status[url].query_lock, aclosing(relays.network.subscribe(url, [query])) as batches:
            await next_batch(batches)
            report = replace(report, reached=True)
            await relays.publish(url, draft)
            report = replace(report, took=True)
            report = replace(report, passed_on=await _is_echoed(batches))
        report = replace(report, kept=await relays.has_stored(url, draft))
        await relays.publish(url, draft._replace(kind=EPHEMERAL, created_at=relays.now() // 1000))
    except RelayError as error:
        return replace(report, reason=str(error))
    return report


async def _is_echoed(batches: AsyncIterator[list[Event]]) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_ECHO_SECONDS):
            return bool(await anext(batches))
    return False
