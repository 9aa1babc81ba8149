"""A round of drills, and its messages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from barpoint.coach.collection import Collection
from barpoint.coach.decisions import Decision
from barpoint.coach.drills import Card
from barpoint.coach.homework import Homework
from barpoint.components import puzzle
from barpoint.components.puzzle import Puzzle
from barpoint.msg import Msg
from barpoint.ui.form_messages import Failed


class Source(NamedTuple):
    """Where a round's drills come from."""

    again: str
    """The route of another round; empty for a single drill."""
    back: str = "train"
    keeps_every_answer: bool = True
    """Otherwise a drill joins the player's own only if they get it wrong."""
    collection: Collection | None = None


@dataclass(frozen=True, slots=True)
class Model:
    source: Source
    cards: tuple[Card, ...]
    size: int
    """More than there are cards while the engine has still to find cube questions."""
    puzzle: Puzzle | None
    """None once the round is over."""
    now: int
    homework: Homework | None = None
    index: int = 0
    answers: Mapping[int, Decision] = field(default_factory=dict)
    """The first to each drill."""
    is_retry: bool = False
    is_waiting: bool = False
    """For the next card to be found."""

    @property
    def card(self) -> Card:
        return self.cards[self.index]

    @property
    def misses(self) -> list[int]:
        return [index for index, each in self.answers.items() if each.grade and not self.cards[index].is_removed]


class NextDrill(Msg): ...


class RemoveDrill(Msg): ...


class Retry(Msg):
    first: int


class CardFound(Msg):
    card: Card


class Recorded(Msg):
    card: Card
    homework: Homework | None
    now: int


Message = NextDrill | RemoveDrill | Retry | CardFound | Failed | Recorded | puzzle.Message
