"""A history as the text after `#turn=`. Reading one needs no secret, and checks every share and every play."""

from collections.abc import Sequence

from barpoint.formats.errors import FormatError, TooLargeError
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.formats.links.bits import BitReader, BitWriter
from barpoint.friend.chain import MAC_BYTES, SHARE_BYTES, TAG_BYTES, Chain, chain_below
from barpoint.friend.dealer import Dealer
from barpoint.friend.errors import IllegalMoveError, WrongChainError
from barpoint.friend.history import History
from barpoint.friend.link_parts import (
    WRONG_CHAIN,
    Asides,
    last_share,
    read_asides,
    read_bytes,
    with_annex,
    write_annex,
    write_asides,
    write_bytes,
)
from barpoint.friend.moves import read_message
from barpoint.friend.terms import LONGEST_MATCH, CubeMode, Terms, short_name
from barpoint.rules.errors import IllegalActionError
from barpoint.text import t

VERSION = 2
MAX_PAYLOAD_BYTES = 12_000


def version_for(history: History) -> int:
    """Version 1 wherever a friend on the first release could play on from it."""
    return VERSION if history.dealer.asides or history.terms.bank or history.request else 1


def make_turn_link(history: History) -> str:
    bits = BitWriter()
    write_history(bits, history)
    return encode_payload(version_for(history), _bounded(bits.to_bytes()))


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
    for seconds in (terms.delay, terms.bank) if version_for(history) > 1 else ():
        bits.number(seconds)
    bits.number(len(history.messages) - 1)
    for seat, (name, chain, mac) in enumerate(zip(history.names, history.chains, history.macs, strict=True)):
        bits.text(name)
        bits.number(index := last_share(history, seat))
        write_bytes(bits, chain[index] + chain[0][:TAG_BYTES] + mac)
    if version_for(history) > 1:
        write_asides(bits, history)
    bits.append(history.packed)
    write_annex(bits, history)


def read_history(bits: BitReader, version: int, *known: History) -> History:
    length, cube = bits.choice(LONGEST_MATCH + 1), list(CubeMode)[bits.choice(len(CubeMode))]
    rematch_of, start = read_bytes(bits, TAG_BYTES * bits.choice(2)), bits.text()
    terms = Terms(length, cube, rematch_of, start, *(bits.number() for _ in range(2) if version > 1))
    count = bits.number() + 1
    names, firsts, macs = zip(*(_read_seat(bits, terms, seat) for seat in range(min(count, 2))), strict=True)
    chains = list(firsts)
    asides = read_asides(bits, chains, terms.rolls) if version > 1 else {}
    ahead = bits.rest()
    for earlier in sorted(known, key=lambda each: -len(each.messages)):
        if earlier.terms == terms and _begins(earlier, count, chains, asides) and bits.skip(earlier.packed):
            dealer, messages = earlier.dealer.copy(), list(earlier.messages)
            break
    else:
        dealer, messages = Dealer(terms), [""]
    try:
        while len(messages) < count:
            messages.append(read_message(bits, dealer, chains, asides))
        if dealer.asides != asides:
            raise FormatError(WRONG_CHAIN)
    except (IllegalActionError, FormatError):
        culprit = short_name(names[dealer.sender % len(names)], dealer.sender)
        raise IllegalMoveError(
            t("This link holds a play by {name} that the rules do not allow.", name=culprit)
        ) from None
    if any(len(chain) - 1 != out for chain, out in zip(chains, dealer.out, strict=False)):
        raise WrongChainError(t("This link holds a dice value for the wrong roll, so it cannot be trusted."))
    packed, full = ahead[: len(ahead) - len(bits.rest())], terms.bank * 1000
    return with_annex(
        bits, History(terms, names, tuple(chains), macs, tuple(messages), dealer, packed, (), (full,) * 2)
    )


def _begins(known: History, count: int, chains: Sequence[Chain], asides: Asides) -> bool:
    """Whether the same bits would deal the known history again."""
    if len(known.messages) > count:
        return False
    earlier = {place: aside for place, aside in asides.items() if place[0] < len(known.messages)}
    has_same_dice = all(theirs[: len(ours)] == ours for ours, theirs in zip(known.chains, chains, strict=False))
    return earlier == known.dealer.asides and has_same_dice


def _read_seat(bits: BitReader, terms: Terms, seat: int) -> tuple[str, Chain, bytes]:
    name, index = bits.text(), bits.number()
    share, tag, mac = (read_bytes(bits, count) for count in (SHARE_BYTES, TAG_BYTES, MAC_BYTES))
    if index > terms.rolls or not (chain := chain_below(share, seat, index))[0].startswith(tag):
        raise WrongChainError(WRONG_CHAIN)
    return name, chain, mac


def _bounded(payload: bytes) -> bytes:
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise TooLargeError(
            t("This is too long for a turn's link, which holds {limit} bytes at most.", limit=MAX_PAYLOAD_BYTES)
        )
    return payload
