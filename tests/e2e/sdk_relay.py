"""The relay in PyPI's `nostr-sdk`, on loopback, set up as public relays are: `python sdk_relay.py KIND PORT`."""

import asyncio
import sys

from nostr_sdk import LocalRelayBuilder, RateLimit, WritePolicy, WritePolicyResult, uniffi_set_event_loop

SLOW_SECONDS = 5  # Longer than nostr-tools waits by default.


class Slow(WritePolicy):
    async def admit_event(self, event, socket_addr):
        await asyncio.sleep(SLOW_SECONDS)
        return WritePolicyResult.ACCEPT()


KINDS = {
    "plain": lambda relay: relay,
    "proof of work": lambda relay: relay.min_pow(28),
    "rate limit": lambda relay: relay.rate_limit(RateLimit(max_reqs=500, notes_per_minute=4)),
    "ten subscriptions": lambda relay: relay.rate_limit(RateLimit(max_reqs=10, notes_per_minute=6000)),
    "slow": lambda relay: relay.write_policy(Slow()),
}


async def serve(kind, port):
    uniffi_set_event_loop(asyncio.get_running_loop())
    builder = LocalRelayBuilder().addr("127.0.0.1").port(int(port))
    relay = KINDS[kind](builder.rate_limit(RateLimit(max_reqs=500, notes_per_minute=6000))).build()
    await relay.run()
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(serve(*sys.argv[1:]))
