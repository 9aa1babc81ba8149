"""What the page does with a review: who may have one, where its board stops, and what is kept from it."""

from collections.abc import Iterable
from dataclasses import dataclass

from barpoint.coach.decisions import Decision
from barpoint.coach.review import Review
from barpoint.features.replay.model import Stop
from barpoint.rules.events import Roll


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


def review_stops(stops: Iterable[Stop], review: Review, asked_for: Iterable[int] = ()) -> list[Stop]:
    """A replay's stops, and one before each roll at which the cube was mishandled or has been asked about."""
    by_place = {stop.number: stop for stop in stops}
    for place in (*review.mistakes(), *asked_for):
        if place in review.decisions and isinstance(review.match.events[place], Roll):
            by_place[place] = Stop(place, review.decisions[place].state, None)
    return [by_place[place] for place in sorted(by_place)]
