"""The parts of a link beside its terms, seats and decisions: interruptions, and the optional fields at its end."""

from dataclasses import replace

from barpoint.formats.links.bits import BitReader, BitWriter
from barpoint.friend.chain import KEY_BYTES, MAC_BYTES, REVEAL_BYTES, TOKEN_BYTES, Chain, chain_below
from barpoint.friend.decisions import Handover, Interruption, OutOfTime
from barpoint.friend.errors import WrongChainError
from barpoint.friend.history import History, PendingResignation, SeatRequest, public_token
from barpoint.rules.events import Resign
from barpoint.rules.state import LEVEL_NAMES
from barpoint.text import t

MOST_HANDOVERS = 32
WRONG_CHAIN = t(
    "This link holds a dice value that does not fit the ones promised at the start, so its rolls cannot be trusted."
)

_INTERRUPTIONS = (Resign, OutOfTime, Handover)
_PADDING_BITS = 7

Interruptions = dict[tuple[int, int], Interruption]


def write_bytes(bits: BitWriter, data: bytes) -> None:
    bits.choice(int.from_bytes(data, "big"), 256 ** len(data))


def read_bytes(bits: BitReader, count: int) -> bytes:
    return bits.choice(256**count).to_bytes(count, "big")


def last_reveal(history: History, seat: int, since: int = 0) -> int:
    """The index of the last reveal that is out of the chain which had the seat after the reply of this number."""
    bases = (each.base for number, each in history.handovers.items() if each.seat == seat and number > since)
    return next(bases, len(history.chains[seat]) - 1)


def write_interruptions(bits: BitWriter, history: History) -> None:
    bits.number(len(history.dealer.interruptions))
    for (number, place), interruption in history.dealer.interruptions.items():
        bits.number(number)
        bits.number(place)
        bits.choice(_INTERRUPTIONS.index(type(interruption)), len(_INTERRUPTIONS))
        if isinstance(interruption, Resign):
            bits.choice(interruption.player, 2)
            bits.choice(interruption.level - 1, len(LEVEL_NAMES))
        elif isinstance(interruption, Handover):
            last = last_reveal(history, interruption.seat, number)
            bits.choice(interruption.seat, 2)
            bits.number(last - interruption.base)
            write_bytes(
                bits,
                interruption.commitment
                + (history.chains[interruption.seat][last] if last > interruption.base else b""),
            )


def read_interruptions(bits: BitReader, chains: list[Chain], rolls: int) -> Interruptions:
    """Each handover's reveals are added to `chains`."""
    interruptions: Interruptions = {}
    commitments = [chain[0] for chain in chains]
    for _ in range(bits.number()):
        place, kind = (bits.number(), bits.number()), _INTERRUPTIONS[bits.choice(len(_INTERRUPTIONS))]
        if kind is Resign:
            interruptions[place] = Resign(bits.choice(2), bits.choice(len(LEVEL_NAMES)) + 1)
        elif kind is OutOfTime:
            interruptions[place] = OutOfTime()
        else:
            seat, count, commitment = bits.choice(len(chains)), bits.number(), read_bytes(bits, REVEAL_BYTES)
            base = len(chains[seat]) - 1
            if base + count > rolls or commitment in commitments or len(commitments) >= MOST_HANDOVERS + len(chains):
                raise WrongChainError(WRONG_CHAIN)
            reveals = chain_below(read_bytes(bits, REVEAL_BYTES), seat, base + count) if count else (commitment,)
            if reveals[0] != commitment:
                raise WrongChainError(WRONG_CHAIN)
            commitments.append(commitment)
            interruptions[place], chains[seat] = Handover(seat, base, commitment), (*chains[seat], *reveals[base + 1 :])
    return interruptions


def write_extras(bits: BitWriter, history: History) -> None:
    pending, request = history.pending_resignation, history.request
    for part in (history.keys, pending, request):
        bits.choice(int(bool(part)), 2)
    write_bytes(bits, b"".join(history.keys))
    if pending:
        bits.choice(pending.level - 1, len(LEVEL_NAMES))
        write_bytes(bits, pending.mac)
    if request:
        bits.choice(request.seat, 2)
        write_bytes(bits, request.commitment + request.key * bool(history.keys))
    for bank in history.banks if history.terms.bank else ():
        bits.number(bank)
    bits.choice(int(history.disputed), 2)
    if history.keys:
        bits.choice(int(bool(history.token)), 2)
        bits.choice(len(history.former_keys), MOST_HANDOVERS + 1)
        write_bytes(bits, b"".join((history.token, *history.former_keys)))


def read_extras(bits: BitReader, history: History, version: int) -> History:
    """Before version 3 they were optional, and began with the number 1."""
    if version < 3 and (len(bits.rest()) <= _PADDING_BITS or bits.number() != 1):
        return history
    has_keys, has_resignation, has_request = (bits.choice(2) for _ in range(3))
    history = replace(history, keys=tuple(read_bytes(bits, KEY_BYTES) for _ in history.names if has_keys))
    if has_resignation:
        pending = PendingResignation(bits.choice(len(LEVEL_NAMES)) + 1, read_bytes(bits, MAC_BYTES))
        history = replace(history, pending_resignation=pending)
    if has_request:
        request = SeatRequest(bits.choice(2), read_bytes(bits, REVEAL_BYTES), read_bytes(bits, KEY_BYTES * has_keys))
        history = replace(history, request=request)
    host, guest = (min(full, bits.number()) if full else 0 for full in history.banks)
    history = replace(history, banks=(host, guest))
    if version < 3:
        return replace(history, token=public_token(history) * has_keys)
    history = replace(history, disputed=bool(bits.choice(2) and history.handovers))
    has_token, count = (bits.choice(2), bits.choice(MOST_HANDOVERS + 1)) if has_keys else (0, 0)
    token = read_bytes(bits, TOKEN_BYTES * has_token)
    return replace(history, token=token, former_keys=tuple(read_bytes(bits, KEY_BYTES) for _ in range(count)))
