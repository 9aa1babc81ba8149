"""A history as the text after `#turn=`. Reading one needs no secret, and checks every reveal and every play."""

from collections.abc import Sequence
from dataclasses import replace

from barpoint.formats.errors import FormatError, NewerVersionError, TooLargeError
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.formats.links.bits import BitReader, BitWriter
from barpoint.friend.chain import KEY_BYTES, MAC_BYTES, REVEAL_BYTES, TAG_BYTES, TOKEN_BYTES, Chain, chain_below
from barpoint.friend.dealer import Dealer
from barpoint.friend.decisions import Handover, Interruption, OutOfTime
from barpoint.friend.errors import WRONG_CHAIN, LinkError
from barpoint.friend.history import MOST_HANDOVERS, History, PendingResignation, SeatRequest, public_token
from barpoint.friend.packed_replies import read_reply
from barpoint.friend.terms import LONGEST_MATCH, CubeMode, Terms, short_name
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.events import Resign
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import LEVEL_NAMES
from barpoint.text import t

VERSION = 3
MAX_PAYLOAD_BYTES = 12_000
_INTERRUPTIONS = (Resign, OutOfTime, Handover)
_PADDING_BITS = 7

Interruptions = dict[tuple[int, int], Interruption]


def make_turn_link(history: History) -> str:
    bits = BitWriter()
    write_history(bits, history)
    return encode_payload(VERSION, _bounded(bits.to_bytes()))


def parse_turn_link(text: str, *known: History) -> History:
    """Raises a BarpointError that says what is wrong with the link. A `known` beginning is not dealt again."""
    return read_history(*open_bits(text), *known)


def open_bits(text: str) -> tuple[BitReader, int]:
    version, payload = decode_payload(text, VERSION)
    return BitReader(_bounded(payload)), version


def write_history(bits: BitWriter, history: History) -> None:
    terms = history.terms
    bits.choice(terms.length, LONGEST_MATCH + 1)
    bits.choice(list(CubeMode).index(terms.cube), len(CubeMode))
    bits.choice(int(bool(terms.rematch_of)), 2)
    write_bytes(bits, terms.rematch_of)
    bits.text(terms.start)
    bits.number(terms.delay)
    bits.number(terms.bank)
    bits.text("" if terms.rules is Rules.STANDARD else terms.rules)
    bits.number(len(history.replies) - 1)
    for seat, (name, chain, mac) in enumerate(zip(history.names, history.chains, history.macs, strict=True)):
        bits.text(name)
        bits.number(index := _last_reveal(history, seat))
        write_bytes(bits, chain[index] + chain[0][:TAG_BYTES] + mac)
    _write_interruptions(bits, history)
    bits.append(history.packed)
    _write_extras(bits, history)


def read_history(bits: BitReader, version: int, *known: History) -> History:
    length, cube = bits.choice(LONGEST_MATCH + 1), list(CubeMode)[bits.choice(len(CubeMode))]
    rematch_of, start = read_bytes(bits, TAG_BYTES * bits.choice(2)), bits.text()
    delay, bank = (bits.number(), bits.number()) if version > 1 else (0, 0)
    terms = Terms(length, cube, rematch_of, start, delay, bank)
    if version > 2 and (rules := bits.text()):
        if rules not in tuple(Rules):
            raise NewerVersionError(t("This link is from a newer version of Barpoint. Go online and reload to update."))
        terms = replace(terms, rules=Rules(rules))
    count = bits.number() + 1
    names, firsts, macs = zip(*(_read_seat(bits, terms, seat) for seat in range(min(count, 2))), strict=True)
    chains = list(firsts)
    interruptions = _read_interruptions(bits, chains, terms.rolls) if version > 1 else {}
    ahead = bits.rest()
    for earlier in sorted(known, key=lambda each: -len(each.replies)):
        if earlier.terms == terms and _begins(earlier, count, chains, interruptions) and bits.skip(earlier.packed):
            dealer, replies = earlier.dealer.copy(), list(earlier.replies)
            break
    else:
        dealer, replies = Dealer(terms), [""]
    try:
        while len(replies) < count:
            replies.append(read_reply(bits, dealer, chains, interruptions))
        if dealer.interruptions != interruptions:
            raise FormatError(WRONG_CHAIN)
    except (IllegalActionError, FormatError):
        culprit = short_name(names[dealer.sender % len(names)], dealer.sender)
        raise LinkError(t("This link holds a play by {name} that the rules do not allow.", name=culprit)) from None
    if any(len(chain) - 1 != out for chain, out in zip(chains, dealer.revealed, strict=False)):
        raise LinkError(WRONG_CHAIN)
    packed, full = ahead[: len(ahead) - len(bits.rest())], terms.bank * 1000
    history = History(terms, names, tuple(chains), macs, tuple(replies), dealer, packed, banks=(full, full))
    return _read_extras(bits, history, version)


def _begins(known: History, count: int, chains: Sequence[Chain], interruptions: Interruptions) -> bool:
    """Whether the same bits would deal the known history again."""
    if len(known.replies) > count:
        return False
    earlier = {index: interruption for index, interruption in interruptions.items() if index[0] < len(known.replies)}
    has_same_dice = all(theirs[: len(ours)] == ours for ours, theirs in zip(known.chains, chains, strict=False))
    return earlier == known.dealer.interruptions and has_same_dice


def _read_seat(bits: BitReader, terms: Terms, seat: int) -> tuple[str, Chain, bytes]:
    name, index = bits.text(), bits.number()
    reveal, tag, mac = (read_bytes(bits, count) for count in (REVEAL_BYTES, TAG_BYTES, MAC_BYTES))
    if index > terms.rolls or not (chain := chain_below(reveal, seat, index))[0].startswith(tag):
        raise LinkError(WRONG_CHAIN)
    return name, chain, mac


def _bounded(payload: bytes) -> bytes:
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise TooLargeError(
            t("This is too long for a turn’s link, which holds {limit} bytes at most.", limit=MAX_PAYLOAD_BYTES)
        )
    return payload


def write_bytes(bits: BitWriter, data: bytes) -> None:
    bits.choice(int.from_bytes(data, "big"), 256 ** len(data))


def read_bytes(bits: BitReader, count: int) -> bytes:
    return bits.choice(256**count).to_bytes(count, "big")


def _last_reveal(history: History, seat: int, since: int = 0) -> int:
    """The index of the last reveal that is out of the chain which had the seat after the reply of this number."""
    bases = (each.base for number, each in history.handovers.items() if each.seat == seat and number > since)
    return next(bases, len(history.chains[seat]) - 1)


def _write_interruptions(bits: BitWriter, history: History) -> None:
    bits.number(len(history.dealer.interruptions))
    for (number, index), interruption in history.dealer.interruptions.items():
        bits.number(number)
        bits.number(index)
        bits.choice(_INTERRUPTIONS.index(type(interruption)), len(_INTERRUPTIONS))
        if isinstance(interruption, Resign):
            bits.choice(interruption.player, 2)
            bits.choice(interruption.level - 1, len(LEVEL_NAMES))
        elif isinstance(interruption, Handover):
            last = _last_reveal(history, interruption.seat, number)
            bits.choice(interruption.seat, 2)
            bits.number(last - interruption.base)
            write_bytes(bits, interruption.commitment)
            write_bytes(bits, history.chains[interruption.seat][last] if last > interruption.base else b"")


def _read_interruptions(bits: BitReader, chains: list[Chain], rolls: int) -> Interruptions:
    """Each handover's reveals are added to `chains`."""
    interruptions: Interruptions = {}
    commitments = [chain[0] for chain in chains]
    for _ in range(bits.number()):
        index, kind = (bits.number(), bits.number()), _INTERRUPTIONS[bits.choice(len(_INTERRUPTIONS))]
        if kind is Resign:
            interruptions[index] = Resign(bits.choice(2), bits.choice(len(LEVEL_NAMES)) + 1)
        elif kind is OutOfTime:
            interruptions[index] = OutOfTime()
        else:
            seat, count, commitment = bits.choice(len(chains)), bits.number(), read_bytes(bits, REVEAL_BYTES)
            base = len(chains[seat]) - 1
            if base + count > rolls or commitment in commitments or len(commitments) >= MOST_HANDOVERS + len(chains):
                raise LinkError(WRONG_CHAIN)
            reveals = chain_below(read_bytes(bits, REVEAL_BYTES), seat, base + count) if count else (commitment,)
            if reveals[0] != commitment:
                raise LinkError(WRONG_CHAIN)
            commitments.append(commitment)
            interruptions[index], chains[seat] = Handover(seat, base, commitment), (*chains[seat], *reveals[base + 1 :])
    return interruptions


def _write_extras(bits: BitWriter, history: History) -> None:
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


def _read_extras(bits: BitReader, history: History, version: int) -> History:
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
