"""What a reply between two friends can hold."""

from dataclasses import dataclass
from enum import Enum

from barpoint.formats.log import make_word, parse_word
from barpoint.rules.events import Accept, Double, Drop, Event, Play, Refuse, Resign, Take
from barpoint.rules.position import OFF
from barpoint.rules.state import State


@dataclass(frozen=True, slots=True)
class NoDouble:
    """The choice to roll where the player could double."""


@dataclass(frozen=True, slots=True)
class OutOfTime:
    """The sender's own clock has run out."""


@dataclass(frozen=True, slots=True)
class Handover:
    """A seat goes to a new chain. The other player sends this, at any time, as a reply by itself."""

    seat: int
    base: int
    """The index of the last reveal that the old chain gives."""
    commitment: bytes


Decision = NoDouble | Play | Double | Take | Drop | Resign | Accept | Refuse | OutOfTime
Reply = tuple[Decision, ...]
Interruption = Resign | OutOfTime | Handover
"""What answers no question: the receiver's resignation, a lost clock or a handover."""


class Question(Enum):
    """What the sender must decide, with the kinds of decision that answer it. Links rely on their order."""

    CUBE = (NoDouble, Double, Resign)
    PLAY = (Play, Resign)
    TAKE = (Take, Drop)
    RESIGNATION = (Accept, Refuse)


def in_words(reply: Reply | Handover) -> str:
    """MACs rely on these words."""
    if isinstance(reply, Handover):
        return f"seat,{reply.seat},{reply.base},{reply.commitment.hex()}"
    return " ".join(map(_word, reply))


def from_words(words: str) -> tuple[NoDouble | Event, ...]:
    return tuple(NoDouble() if word == "roll" else parse_word(word) for word in words.split())


def _word(decision: Decision) -> str:
    if isinstance(decision, NoDouble):
        return "roll"
    return "time" if isinstance(decision, OutOfTime) else make_word(decision)


def is_final(state: State, resignation: Resign) -> bool:
    """Whether playing on could win the opponent no more, so that the resignation needs no answer."""
    loser, level = resignation.player, resignation.level
    highest = state.settings.rules.highest_level if state.gammons_count and not state.seen_by(loser).mover[OFF] else 1
    return level >= highest or 0 < state.settings.length <= state.scores[1 - loser] + level * state.cube.value


def resignations(state: State, seat: int) -> list[Resign]:
    """The offers that differ in effect, lowest first."""
    offers = [Resign(seat, 1)]
    while not is_final(state, offers[-1]):
        offers.append(Resign(seat, offers[-1].level + 1))
    return offers
