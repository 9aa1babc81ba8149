"""All that is public about a game with a friend: what one link says."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from barpoint.formats.links.bits import BitWriter
from barpoint.friend.chain import TAG_BYTES, Chain, chain_below, invitation_token
from barpoint.friend.dealer import Dealer
from barpoint.friend.decisions import Handover, NoDouble, Question, Reply, in_words
from barpoint.friend.packed_replies import write_reply
from barpoint.friend.terms import GUEST, HOST, Terms, short_name
from barpoint.rules.events import Resign
from barpoint.rules.match import Match
from barpoint.rules.rule_sets import Rules
from barpoint.text import t

MOST_HANDOVERS = 32


class PendingResignation(NamedTuple):
    """The resignation of the player who is waiting. The other's next reply takes it in, with this as their MAC."""

    level: int
    mac: bytes


class SeatRequest(NamedTuple):
    """A browser with a new secret asks for a seat."""

    seat: int
    commitment: bytes
    key: bytes

    @property
    def code(self) -> str:
        """Six digits that the asking and the answering screens both show, to tell this request from another."""
        number = int.from_bytes(hashlib.sha256(b"barpoint code:" + self.commitment + self.key).digest(), "big")
        return f"{number // 1000 % 1000:03} {number % 1000:03}"


@dataclass(frozen=True, slots=True)
class History:
    """`names`, `chains` and `macs` hold one entry in an invitation, and two once it is accepted."""

    terms: Terms
    names: tuple[str, ...]
    """As their owners wrote them. Cleaning is left to `players`, since it varies with Python's Unicode tables."""
    chains: tuple[Chain, ...] = field(repr=False)
    """The reveals that are out. After a handover's base they are the new chain's."""
    macs: tuple[bytes, ...]
    """Each player's approval of the history up to their own last reply. Only they can check it."""
    replies: tuple[str, ...]
    """In words."""
    dealer: Dealer = field(compare=False, repr=False)
    """The dealer after the last reply. Copy it before dealing on."""
    packed: str = field(default="", compare=False, repr=False)
    """The decisions as bits, kept so that a turn costs the same late in a match."""
    keys: tuple[bytes, ...] = ()
    """Each seat's public key on the relays; none in a game by links alone."""
    banks: tuple[int, int] = (0, 0)
    """The milliseconds that each player says they have left."""
    pending_resignation: PendingResignation | None = None
    request: SeatRequest | None = None
    token: bytes = b""
    """The right to accept a live invitation or ask for a seat. Watchers' links and relayed links lack it."""
    former_keys: tuple[bytes, ...] = ()
    """Of the browsers that have lost a seat. They can still dispute the game."""
    disputed: bool = False
    """A player says that someone else was given their seat, so the game has no result."""

    @property
    def tag(self) -> bytes:
        return self.chains[HOST][0][:TAG_BYTES]

    @property
    def id(self) -> str:
        return game_id(self.tag)

    @property
    def is_invitation(self) -> bool:
        return len(self.replies) == 1

    @property
    def author(self) -> int:
        """The seat that sent the last reply."""
        return self.dealer.authors[-1]

    @property
    def players(self) -> tuple[str, str]:
        guest = t("Your friend") if self.is_invitation else short_name(self.names[GUEST], GUEST)
        return short_name(self.names[HOST], HOST), guest

    @property
    def labels(self) -> tuple[str, str]:
        """The players' names, told apart if they are the same."""
        host, guest = self.players
        if host.casefold() != guest.casefold():
            return host, guest
        return t("{name} (host)", name=host), t("{name} (guest)", name=guest)

    @property
    def is_watch_only(self) -> bool:
        return bool(self.keys) and not self.token

    @property
    def progress(self) -> tuple[int, bool]:
        """How far the game has got: the number of replies, and whether a resignation follows them."""
        return len(self.replies), self.pending_resignation is not None

    @property
    def match(self) -> Match:
        return self.match_at(self.dealer)

    def match_at(self, dealer: Dealer) -> Match:
        return Match(dealer.state.settings, tuple(dealer.events), dealer.state, self.players, ())

    @property
    def handovers(self) -> dict[int, Handover]:
        """By the number of their reply."""
        return {number: each for (number, _), each in self.dealer.interruptions.items() if isinstance(each, Handover)}

    def commitments(self, seat: int) -> list[bytes]:
        """Of each chain that has had the seat. The last has it now."""
        later = (handover.commitment for handover in self.handovers.values() if handover.seat == seat)
        return [self.chains[seat][0], *later] if seat < len(self.chains) else []

    def has_moved(self, seat: int) -> bool:
        """Whether this seat has ever been handed to another browser."""
        return len(self.commitments(seat)) > 1

    def after(self, reply: Reply, chains: Sequence[Chain]) -> "History":
        """With the sender's next reply. `chains` reach at least as far as the reveals that it gives out."""
        dealer, bits = self.dealer.copy(), BitWriter()
        write_reply(bits, dealer, chains, reply)
        return replace(self._dealt(dealer, chains, in_words(reply)), packed=self.packed + bits.written())

    def after_handover(self, handover: Handover, chains: Sequence[Chain]) -> "History":
        dealer = self.dealer.copy()
        dealer.hand_over(handover)
        return self._dealt(dealer, chains, in_words(handover))

    def is_due(self, reveal: bytes) -> bool:
        """Whether this is the sender's reveal of the roll that they are playing, for which the other's is out."""
        dealer, seat = self.dealer, self.dealer.sender
        is_awaited = dealer.revealed[seat] < dealer.next_roll <= dealer.revealed[1 - seat] and not dealer.is_over
        return is_awaited and chain_below(reveal, seat, dealer.next_roll)[0] == self.commitments(seat)[-1]

    def chains_with(self, reveal: bytes) -> tuple[Chain, ...]:
        """`reveal` is empty, or due."""
        seat = self.dealer.sender
        return self.chains_joined(seat, chain_below(reveal, seat, self.dealer.next_roll) if reveal else ())

    def chains_joined(self, seat: int, chain: Chain) -> tuple[Chain, ...]:
        """The reveals that are out, and what this seat's chain adds to them."""
        return tuple((*out, *chain[len(out) :]) if each == seat else out for each, out in enumerate(self.chains))

    def with_roll(self, reveal: bytes) -> Dealer:
        """The dealer as the waiting player and watchers see it: with the sender's roll, if its reveal is known."""
        is_known = min(self.dealer.revealed) >= self.dealer.next_roll  # A handover kept it.
        if not (reveal or is_known):
            return self.dealer
        dealer, chains = self.dealer.copy(), self.chains_with(reveal)
        if dealer.ask(chains) is Question.CUBE:
            dealer.decide(NoDouble())
            dealer.ask(chains)
        return dealer

    def fork_from(self, other: "History") -> int | None:
        """The number of the first reply in which two histories of one invitation differ."""
        if not (self.is_invitation or other.is_invitation) and self.chains[GUEST][0] != other.chains[GUEST][0]:
            return 1
        pairs = enumerate(zip(self.replies, other.replies, strict=False))
        return next((number for number, (ours, theirs) in pairs if ours != theirs), None)

    def has_sent(self, seat: int, since: int) -> bool:
        """Whether this seat wrote the reply of this number, or a later one."""
        return seat in self.dealer.authors[since:]

    def transcript(self, seat: int, resignation: Resign | None = None) -> str | None:
        """What this seat's MAC covers. None where it has been handed over, and has approved nothing since."""
        authors, terms = self.dealer.authors, self.terms
        own = len(authors) - 1 - authors[::-1].index(seat)
        last = max([own, *(number for number, handover in self.handovers.items() if handover.seat == seat)])
        interruptions = (each for (number, _), each in self.dealer.interruptions.items() if number > last)
        resignations = tuple(each for each in (*interruptions, resignation) if isinstance(each, Resign))
        if last > own and not resignations:
            return None
        seats = min(last + 1, 2)
        commitments = [chain[0].hex() for chain in self.chains[:seats]]
        agreed = [terms.length, terms.cube.value, terms.rematch_of.hex(), terms.start, self.names[:seats], commitments]
        clock = [terms.delay, terms.bank] if terms.bank else []
        rules = [] if terms.rules is Rules.STANDARD else [terms.rules]
        return json.dumps([*agreed, *clock, *rules, ";".join([*self.replies[: last + 1], in_words(resignations)])])

    def _dealt(self, dealer: Dealer, chains: Sequence[Chain], words: str) -> "History":
        out = tuple(chain[: index + 1] for chain, index in zip(chains, dealer.revealed, strict=True))
        return replace(
            self, chains=out, replies=(*self.replies, words), dealer=dealer, pending_resignation=None, request=None
        )


def public_token(history: History) -> bytes:
    """For a live game begun before links had tokens, where any link gave every right."""
    return invitation_token(history.chains[HOST][0])


def game_id(tag: bytes) -> str:
    return f"friend-{tag.hex()}"
