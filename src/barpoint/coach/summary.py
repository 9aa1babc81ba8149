"""A review in words and figures, the same on the page and at the command line."""

from collections.abc import Callable

from barpoint.coach.review import Review
from barpoint.coach.terms import Rating, rating_text
from barpoint.rules.state import Phase, State
from barpoint.text import Message, decimal, signed, t


def question(state: State) -> Message:
    """What there was to decide."""
    if state.dice:
        return t("{dice} to play", dice=f"{max(state.dice)}-{min(state.dice)}")
    return t("doubled", context="what there was to decide") if state.phase is Phase.DOUBLED else t("before rolling")


def depth_text(review: Review) -> Message | None:
    """How deeply the decisions were searched; None before the first."""
    if len(depths := review.depths) > 1:
        return t("Judged at depth {least}, and in part at depth {most}.", least=depths[0], most=depths[-1])
    return t("Judged at depth {depth}.", depth=depths[0]) if depths else None


def figures(review: Review, rated: Callable[[Rating], str] = rating_text) -> list[tuple[str, str, str]]:
    """Rows of a label and a figure for each player. `rated` writes a rating."""
    left, right = (_figures(review, player, rated) for player in (0, 1))
    return [(label, first, second) for (label, first), (_, second) in zip(left, right, strict=True)]


def _figures(review: Review, player: int, rated: Callable[[Rating], str]) -> list[tuple[str, str]]:
    rating, (good, bad) = review.rating(player), review.jokers(player)
    grades = [decision.grade for decision in review.mistakes(player).values()]
    by_kind = (t("Checker play"), rated(review.checker_rating(player))), (t("Cube"), rated(review.cube_rating(player)))
    return [
        (t("PR"), rated(rating)),
        (t("Level"), rating.band or t("too few decisions")),
        *(by_kind if review.match.settings.has_cube else ()),
        (t("Errors"), decimal(grades.count("error"))),
        (t("Blunders"), decimal(grades.count("blunder"))),
        (t("Equity lost"), decimal(rating.equity_lost, 3)),
        (t("Luck"), signed(review.luck(player))),
        (t("Jokers"), t("{good} good, {bad} bad", good=good, bad=bad)),
    ]
