"""What the page does with a review: who may have one, where its board stops, and what is kept from it."""

import re
import time
from collections.abc import Iterable

from barpoint.app.replay import Stop
from barpoint.app.saved import Kind, Saved
from barpoint.coach.decisions import is_question
from barpoint.coach.drills import Card
from barpoint.coach.progress import Report
from barpoint.coach.review import Review
from barpoint.errors import BarpointError
from barpoint.rules.events import Roll


def new_review(saved: Saved) -> Review:
    if saved.kind is Kind.FRIEND and not saved.is_finished:
        raise BarpointError("A match with a friend can be reviewed once it is finished, so that neither side has help.")
    return Review(saved.match, saved.hinted, saved.first_tries)


def review_stops(stops: Iterable[Stop], review: Review) -> list[Stop]:
    """A replay's stops, and one before each roll at which the cube was mishandled."""
    by_place = {stop.number: stop for stop in stops}
    for place, decision in review.mistakes().items():
        if isinstance(review.match.events[place], Roll):
            by_place[place] = Stop(place, decision.state, None)
    return [by_place[place] for place in sorted(by_place)]


def report_of(saved: Saved, review: Review, seat: int, now: int) -> Report:
    return Report(saved.id, now, _when_played(saved), seat, saved.match.players[1 - seat], review.by_stage(seat))


def drills_from(review: Review, seat: int, now: int) -> list[Card]:
    mistakes = review.mistakes(seat).values()
    return [Card.of(decision.state, now, decision.loss) for decision in mistakes if is_question(decision.state)]


def _when_played(saved: Saved) -> int:
    date = re.match(r"(19[89]\d|20\d\d)-(\d\d)-(\d\d)", dict(saved.match.details).get("date", ""), re.ASCII)
    if saved.kind is not Kind.IMPORTED or not date:
        return saved.created
    return 1000 * int(time.mktime((int(date[1]), int(date[2]), int(date[3]), 12, 0, 0, 0, 0, -1)))
