"""What the page does with a review: who may have one, where its board stops, and what is kept from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from barpoint.coach.decisions import Decision, is_question
from barpoint.coach.drills import Card
from barpoint.coach.progress import Report
from barpoint.coach.review import Review
from barpoint.coach.screen_names import plain_name
from barpoint.errors import BarpointError
from barpoint.features.replay.model import Stop
from barpoint.rules.events import Roll
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.summary import summary_of
from barpoint.text import t

DEEPER = 3


class Pass(Enum):
    FIRST = t("Reviewing")
    UPDATE = t("Updating…")
    DEEPER = t("Checking errors and close calls at depth {depth}", depth=DEEPER)


class Work(NamedTuple):
    """What is being done to a review, or was when it stopped."""

    kind: Pass | None
    done: int = 0
    total: int = 0
    is_running: bool = False
    problem: str = ""
    is_outdated: bool = False


@dataclass
class Sieve:
    """Which mistakes are listed, and how."""

    player: int | None = None
    by_size: bool = False
    only_blunders: bool = False

    def mistakes(self, review: Review) -> dict[int, Decision]:
        """In the order of the log."""
        found = review.mistakes(self.player)
        return {place: each for place, each in found.items() if each.grade == "blunder" or not self.only_blunders}


def new_review(saved: MatchRecord) -> Review:
    if saved.kind is Kind.FRIEND and not saved.is_finished:
        raise BarpointError(
            t("A match with a friend can be reviewed once it is finished, so that neither side has help.")
        )
    return Review(saved.match, saved.hinted, saved.first_tries)


def review_stops(stops: Iterable[Stop], review: Review, asked_for: Iterable[int] = ()) -> list[Stop]:
    """A replay's stops, and one before each roll at which the cube was mishandled or has been asked about."""
    by_place = {stop.number: stop for stop in stops}
    for place in (*review.mistakes(), *asked_for):
        if place in review.decisions and isinstance(review.match.events[place], Roll):
            by_place[place] = Stop(place, review.decisions[place].state, None)
    return [by_place[place] for place in sorted(by_place)]


def names_with(names: Sequence[str], players: tuple[str, str], seat: int | None) -> list[str]:
    """The screen names of someone who was this one of the players, or neither. A colour is nobody's name."""
    both = set(map(plain_name, players))
    kept = [name for name in names if plain_name(name) not in both]
    is_a_name = seat is not None and len(both) == 2 and players[seat] not in ("", *DEFAULT_PLAYERS)
    return [players[seat], *kept] if seat is not None and is_a_name else kept


def report_of(saved: MatchRecord, review: Review, seat: int, now: int, is_by_name: bool = False) -> Report:
    opponent = saved.match.players[1 - seat]
    return Report(saved.id, now, summary_of(saved).played, seat, opponent, review.by_stage(seat), is_by_name)


def drills_from(review: Review, seat: int, now: int) -> list[Card]:
    mistakes = review.mistakes(seat).values()
    return [Card.of(decision.state, now, decision.loss) for decision in mistakes if is_question(decision.state)]
