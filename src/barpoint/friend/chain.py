"""Hash chains, and the dice that a pair of them gives.

A chain is a list of values in which each is the hash of the next. Value 0, the commitment, is public from the start, so
it fixes all the others and gives none away. A player makes value t public, a reveal, for roll t.
"""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from functools import lru_cache

from barpoint.rules.dice import Dice, throws

SECRET_BYTES = REVEAL_BYTES = TOKEN_BYTES = 16
MAC_BYTES = 8
TAG_BYTES = 6
KEY_BYTES = 32

Chain = Sequence[bytes]


def chain_below(reveal: bytes, seat: int, index: int) -> Chain:
    """Reveals 0 to `index`, given the last of them."""
    reveals = [reveal]
    for number in range(index, 0, -1):
        reveal = hashlib.sha256(b"barpoint chain:%d:%d:%b" % (seat, number, reveal)).digest()[:REVEAL_BYTES]
        reveals.append(reveal)
    return tuple(reversed(reveals))


@lru_cache(maxsize=16)
def whole_chain(secret: bytes, seat: int, rolls: int) -> Chain:
    return chain_below(_keyed(secret, "chain")[:REVEAL_BYTES], seat, rolls)


def throws_for(chains: Sequence[Chain], index: int) -> Iterator[Dice]:
    """The throws of one roll. They depend on the two chains and on nothing that a player chooses later."""
    host, guest = chains
    return throws((host[0] + guest[0] + host[index] + guest[index]).hex(), index)


def mac(secret: bytes, transcript: str) -> bytes:
    return _keyed(secret, f"history:{transcript}")[:MAC_BYTES]


def signing_key(secret: bytes) -> bytes:
    """The private key with which a seat signs what it sends through relays."""
    return _keyed(secret, "signing")


def invitation_token(secret: bytes) -> bytes:
    return _keyed(secret, "token")[:TOKEN_BYTES]


def _keyed(secret: bytes, text: str) -> bytes:
    return hmac.new(secret, text.encode(errors="replace"), hashlib.sha256).digest()
