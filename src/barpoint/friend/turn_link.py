"""A history as the text after `#turn=`. Reading one needs no secret, and checks every reveal and every play."""

from collections.abc import Sequence
from dataclasses import replace

from barpoint.formats.errors import FormatError, NewerVersionError, TooLargeError
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.formats.links.bits import BitReader, BitWriter
from barpoint.friend.chain import MAC_BYTES, REVEAL_BYTES, TAG_BYTES, Chain, chain_below
from barpoint.friend.dealer import Dealer
from barpoint.friend.errors import IllegalMoveError, WrongChainError
from barpoint.friend.history import History
from barpoint.friend.link_extras import (
    WRONG_CHAIN,
    Interruptions,
    last_reveal,
    read_bytes,
    read_extras,
    read_interruptions,
    write_bytes,
    write_extras,
    write_interruptions,
)
from barpoint.friend.packed_replies import read_reply
from barpoint.friend.terms import LONGEST_MATCH, CubeMode, Terms, short_name
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.rule_sets import Rules
from barpoint.text import t

VERSION = 3
MAX_PAYLOAD_BYTES = 12_000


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
        bits.number(index := last_reveal(history, seat))
        write_bytes(bits, chain[index] + chain[0][:TAG_BYTES] + mac)
    write_interruptions(bits, history)
    bits.append(history.packed)
    write_extras(bits, history)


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
    interruptions = read_interruptions(bits, chains, terms.rolls) if version > 1 else {}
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
        raise IllegalMoveError(
            t("This link holds a play by {name} that the rules do not allow.", name=culprit)
        ) from None
    if any(len(chain) - 1 != out for chain, out in zip(chains, dealer.revealed, strict=False)):
        raise WrongChainError(t("This link holds a dice value for the wrong roll, so it cannot be trusted."))
    packed, full = ahead[: len(ahead) - len(bits.rest())], terms.bank * 1000
    history = History(terms, names, tuple(chains), macs, tuple(replies), dealer, packed, banks=(full, full))
    return read_extras(bits, history, version)


def _begins(known: History, count: int, chains: Sequence[Chain], interruptions: Interruptions) -> bool:
    """Whether the same bits would deal the known history again."""
    if len(known.replies) > count:
        return False
    earlier = {place: interruption for place, interruption in interruptions.items() if place[0] < len(known.replies)}
    has_same_dice = all(theirs[: len(ours)] == ours for ours, theirs in zip(known.chains, chains, strict=False))
    return earlier == known.dealer.interruptions and has_same_dice


def _read_seat(bits: BitReader, terms: Terms, seat: int) -> tuple[str, Chain, bytes]:
    name, index = bits.text(), bits.number()
    reveal, tag, mac = (read_bytes(bits, count) for count in (REVEAL_BYTES, TAG_BYTES, MAC_BYTES))
    if index > terms.rolls or not (chain := chain_below(reveal, seat, index))[0].startswith(tag):
        raise WrongChainError(WRONG_CHAIN)
    return name, chain, mac


def _bounded(payload: bytes) -> bytes:
    if len(payload) > MAX_PAYLOAD_BYTES:
        raise TooLargeError(
            t("This is too long for a turn's link, which holds {limit} bytes at most.", limit=MAX_PAYLOAD_BYTES)
        )
    return payload
