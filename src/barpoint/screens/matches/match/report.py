"""A snapshot of a review, which a frozen model can hold while the review itself goes on."""

from collections.abc import Mapping
from typing import NamedTuple

from barpoint.coach.decisions import Decision
from barpoint.coach.review import Review
from barpoint.coach.summary import depth_text, figures
from barpoint.coach.terms import JOKER, Rating
from barpoint.jobs.review import Progress, ReviewJob
from barpoint.ui.ratings import rating_figure


class Report(NamedTuple):
    """Mappings and sets are by an event's index in the log, and tuples by seat."""

    progress: Progress
    is_begun: bool
    is_complete: bool
    decisions: Mapping[int, Decision]
    mistakes: Mapping[int, Decision]
    grades: Mapping[int, str]
    retakes: Mapping[int, Decision]
    hinted: frozenset[int]
    unrated: frozenset[int]
    jokers: Mapping[int, float]
    winning_chances: Mapping[int, float]
    """Player 0's."""
    ratings: tuple[Rating, ...]
    good_shares: tuple[float | None, ...]
    luck: float
    """What the dice gained for player 0, as `skill` is what better play did."""
    skill: float
    figures: list[tuple[str, str, str]]
    depths: str


def report_of(job: ReviewJob) -> Report:
    review = job.review
    return Report(
        job.progress,
        review.done > 0,
        review.is_complete,
        dict(review.decisions),
        review.mistakes(),
        review.grades(),
        dict(review.retakes),
        frozenset(index for index in review.hinted if not review.is_counted(index)),
        frozenset(review.unrated),
        {index: roll.equity for index, roll in review.rolls.items() if abs(roll.equity) > JOKER},
        dict(review.winning_chances),
        (review.rating(0), review.rating(1)),
        (_good_share(review, 0), _good_share(review, 1)),
        *review.edges(0),
        figures(review, rating_figure),
        depth_text(review) or "",
    )


def _good_share(review: Review, player: int) -> float | None:
    """As with the PR, a hint cannot improve it."""
    grades = [
        each.grade
        for index, each in review.decisions.items()
        if each.player == player and each.is_rated and (each.grade or review.is_counted(index))
    ]
    return grades.count("") / len(grades) if grades else None
