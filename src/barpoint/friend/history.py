"""All that is public about a game with a friend: what one link says."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from barpoint.formats.links.bits import BitWriter
from barpoint.friend.chain import TAG_BYTES, Chain
from barpoint.friend.dealer import Dealer
from barpoint.friend.decisions import Handover, Message, in_words
from barpoint.friend.moves import write_message
from barpoint.friend.terms import GUEST, HOST, Terms, short_name
from barpoint.rules.events import Resign
from barpoint.rules.match import Match
from barpoint.text import t


class Rider(NamedTuple):
    """The resignation of the player who is waiting. The other's next message takes it in, with this as their MAC."""

    level: int
    mac: bytes


class Request(NamedTuple):
    """A browser with a new secret asks for a seat."""

    seat: int
    anchor: bytes
    key: bytes


@dataclass(frozen=True, slots=True)
class History:
    """`names`, `chains` and `macs` hold one entry in an invitation, and two once it is accepted."""

    terms: Terms
    names: tuple[str, ...]
    """As their owners wrote them. Cleaning is left to `players`, since it varies with Python's Unicode tables."""
    chains: tuple[Chain, ...] = field(repr=False)
    """The shares that are out. After a handover's base they are the new chain's."""
    macs: tuple[bytes, ...]
    """Each player's approval of the history up to their own last message. Only they can check it."""
    messages: tuple[str, ...]
    """In words."""
    dealer: Dealer = field(compare=False, repr=False)
    """The dealer after the last message. Copy it before dealing on."""
    packed: str = field(default="", compare=False, repr=False)
    """The decisions as bits, kept so that a turn costs the same late in a match."""
    keys: tuple[bytes, ...] = ()
    """Each seat's public key on the relays; none in a game by links alone."""
    banks: tuple[int, int] = (0, 0)
    """The milliseconds that each player says they have left."""
    rider: Rider | None = None
    request: Request | None = None

    @property
    def tag(self) -> bytes:
        return self.chains[HOST][0][:TAG_BYTES]

    @property
    def id(self) -> str:
        return game_id(self.tag)

    @property
    def is_invitation(self) -> bool:
        return len(self.messages) == 1

    @property
    def author(self) -> int:
        """The seat that sent the last message."""
        return self.dealer.authors[-1]

    @property
    def players(self) -> tuple[str, str]:
        guest = t("Your friend") if self.is_invitation else short_name(self.names[GUEST], GUEST)
        return short_name(self.names[HOST], HOST), guest

    @property
    def match(self) -> Match:
        return self.match_at(self.dealer)

    def match_at(self, dealer: Dealer) -> Match:
        return Match(dealer.state.settings, tuple(dealer.events), dealer.state, self.players, ())

    @property
    def handovers(self) -> dict[int, Handover]:
        """By the number of their message."""
        return {number: aside for (number, _), aside in self.dealer.asides.items() if isinstance(aside, Handover)}

    def anchors(self, seat: int) -> list[bytes]:
        """Of each chain that has had the seat. The last has it now."""
        later = (handover.anchor for handover in self.handovers.values() if handover.seat == seat)
        return [self.chains[seat][0], *later] if seat < len(self.chains) else []

    def after(self, message: Message, chains: Sequence[Chain]) -> "History":
        """With the sender's next message. `chains` reach at least as far as the shares that it gives out."""
        dealer, bits = self.dealer.copy(), BitWriter()
        write_message(bits, dealer, chains, message)
        return replace(self._dealt(dealer, chains, in_words(message)), packed=self.packed + bits.written())

    def after_handover(self, handover: Handover, chains: Sequence[Chain]) -> "History":
        dealer = self.dealer.copy()
        dealer.hand_over(handover)
        return self._dealt(dealer, chains, in_words(handover))

    def fork_from(self, other: "History") -> int | None:
        """The number of the first message in which two histories of one invitation differ."""
        if not (self.is_invitation or other.is_invitation) and self.chains[GUEST][0] != other.chains[GUEST][0]:
            return 1
        pairs = enumerate(zip(self.messages, other.messages, strict=False))
        return next((number for number, (ours, theirs) in pairs if ours != theirs), None)

    def has_sent(self, seat: int, since: int) -> bool:
        """Whether this seat wrote the message of this number, or a later one."""
        return seat in self.dealer.authors[since:]

    def transcript(self, seat: int, resignation: Resign | None = None) -> str | None:
        """What this seat's MAC covers. None where it has been handed over, and has approved nothing since."""
        authors, terms = self.dealer.authors, self.terms
        own = len(authors) - 1 - authors[::-1].index(seat)
        last = max([own, *(number for number, handover in self.handovers.items() if handover.seat == seat)])
        asides = (aside for (number, _), aside in self.dealer.asides.items() if number > last)
        riders = tuple(each for each in (*asides, resignation) if isinstance(each, Resign))
        if last > own and not riders:
            return None
        seats = min(last + 1, 2)
        anchors = [chain[0].hex() for chain in self.chains[:seats]]
        agreed = [terms.length, terms.cube.value, terms.rematch_of.hex(), terms.start, self.names[:seats], anchors]
        clock = [terms.delay, terms.bank] if terms.bank else []
        return json.dumps([*agreed, *clock, ";".join([*self.messages[: last + 1], in_words(riders)])])

    def _dealt(self, dealer: Dealer, chains: Sequence[Chain], words: str) -> "History":
        out = tuple(chain[: index + 1] for chain, index in zip(chains, dealer.out, strict=True))
        return replace(self, chains=out, messages=(*self.messages, words), dealer=dealer, rider=None, request=None)


def game_id(tag: bytes) -> str:
    return f"friend-{tag.hex()}"
