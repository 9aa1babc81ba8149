"""The parts of a link that came after version 1: asides, and the annex that an earlier release passes over."""

from dataclasses import replace

from barpoint.formats.links.bits import BitReader, BitWriter
from barpoint.friend.chain import KEY_BYTES, MAC_BYTES, SHARE_BYTES, Chain, chain_below
from barpoint.friend.decisions import Aside, Handover, OutOfTime
from barpoint.friend.errors import WrongChainError
from barpoint.friend.history import History, Request, Rider
from barpoint.rules.events import Resign
from barpoint.rules.state import LEVEL_NAMES
from barpoint.text import t

ANNEX_VERSION = 1
MOST_HANDOVERS = 32
WRONG_CHAIN = t(
    "This link holds a dice value that does not fit the ones promised at the start, so its rolls cannot be trusted."
)

_ASIDES = (Resign, OutOfTime, Handover)
_PADDING_BITS = 7

Asides = dict[tuple[int, int], Aside]


def write_bytes(bits: BitWriter, data: bytes) -> None:
    bits.choice(int.from_bytes(data, "big"), 256 ** len(data))


def read_bytes(bits: BitReader, count: int) -> bytes:
    return bits.choice(256**count).to_bytes(count, "big")


def last_share(history: History, seat: int, since: int = 0) -> int:
    """The index of the last share that is out of the chain which had the seat after the message of this number."""
    bases = (each.base for number, each in history.handovers.items() if each.seat == seat and number > since)
    return next(bases, len(history.chains[seat]) - 1)


def write_asides(bits: BitWriter, history: History) -> None:
    bits.number(len(history.dealer.asides))
    for (number, place), aside in history.dealer.asides.items():
        bits.number(number)
        bits.number(place)
        bits.choice(_ASIDES.index(type(aside)), len(_ASIDES))
        if isinstance(aside, Resign):
            bits.choice(aside.player, 2)
            bits.choice(aside.level - 1, len(LEVEL_NAMES))
        elif isinstance(aside, Handover):
            last = last_share(history, aside.seat, number)
            bits.choice(aside.seat, 2)
            bits.number(last - aside.base)
            write_bytes(bits, aside.anchor + (history.chains[aside.seat][last] if last > aside.base else b""))


def read_asides(bits: BitReader, chains: list[Chain], rolls: int) -> Asides:
    """Each handover's shares are added to `chains`."""
    asides: Asides = {}
    anchors = [chain[0] for chain in chains]
    for _ in range(bits.number()):
        place, kind = (bits.number(), bits.number()), _ASIDES[bits.choice(len(_ASIDES))]
        if kind is Resign:
            asides[place] = Resign(bits.choice(2), bits.choice(len(LEVEL_NAMES)) + 1)
        elif kind is OutOfTime:
            asides[place] = OutOfTime()
        else:
            seat, count, anchor = bits.choice(len(chains)), bits.number(), read_bytes(bits, SHARE_BYTES)
            base = len(chains[seat]) - 1
            if base + count > rolls or anchor in anchors or len(anchors) >= MOST_HANDOVERS + len(chains):
                raise WrongChainError(WRONG_CHAIN)
            shares = chain_below(read_bytes(bits, SHARE_BYTES), seat, base + count) if count else (anchor,)
            if shares[0] != anchor:
                raise WrongChainError(WRONG_CHAIN)
            anchors.append(anchor)
            asides[place], chains[seat] = Handover(seat, base, anchor), (*chains[seat], *shares[base + 1 :])
    return asides


def write_annex(bits: BitWriter, history: History) -> None:
    if not (history.keys or history.rider or history.request or history.terms.bank):
        return
    bits.number(ANNEX_VERSION)
    for part in (history.keys, history.rider, history.request):
        bits.choice(int(bool(part)), 2)
    write_bytes(bits, b"".join(history.keys))
    if history.rider:
        bits.choice(history.rider.level - 1, len(LEVEL_NAMES))
        write_bytes(bits, history.rider.mac)
    if history.request:
        bits.choice(history.request.seat, 2)
        write_bytes(bits, history.request.anchor + history.request.key * bool(history.keys))
    for bank in history.banks if history.terms.bank else ():
        bits.number(bank)


def with_annex(bits: BitReader, history: History) -> History:
    """An annex of a later version is passed over: whatever a game cannot do without raises the link's own version."""
    if len(bits.rest()) <= _PADDING_BITS or bits.number() != ANNEX_VERSION:
        return history
    has_keys, has_rider, has_request = (bits.choice(2) for _ in range(3))
    keys = tuple(read_bytes(bits, KEY_BYTES) for _ in history.names if has_keys)
    rider = Rider(bits.choice(len(LEVEL_NAMES)) + 1, read_bytes(bits, MAC_BYTES)) if has_rider else None
    request = None
    if has_request:
        request = Request(bits.choice(2), read_bytes(bits, SHARE_BYTES), read_bytes(bits, KEY_BYTES * has_keys))
    host, guest = (min(full, bits.number()) if full else 0 for full in history.banks)
    return replace(history, keys=keys, rider=rider, request=request, banks=(host, guest))
