"""A review in words and figures, the same on the page and at the command line."""

from barpoint.coach.review import Review
from barpoint.coach.terms import Rating
from barpoint.coach.words import counted
from barpoint.rules.state import Phase, State


def question(state: State) -> str:
    """What there was to decide."""
    if state.dice:
        return f"{max(state.dice)}-{min(state.dice)} to play"
    return "doubled" if state.phase is Phase.DOUBLED else "before rolling"


def rating_text(rating: Rating) -> str:
    """A rating never goes without its count of decisions."""
    count = counted(rating.decisions, "decision")
    return count if rating.pr is None else f"{rating.pr:.1f} ({count})"


def figures(review: Review) -> list[tuple[str, str, str]]:
    """Rows of a label and a figure for each player."""
    left, right = (_figures(review, player) for player in (0, 1))
    return [(label, left[label], right[label]) for label in left]


def _figures(review: Review, player: int) -> dict[str, str]:
    rating = review.rating(player)
    grades = [decision.grade for decision in review.mistakes(player).values()]
    return {
        "Performance rating": rating_text(rating),
        "Level": rating.band or "too few decisions",
        "Checker play": rating_text(review.checker_rating(player)),
        "Cube": rating_text(review.cube_rating(player)),
        "Errors": str(grades.count("error")),
        "Blunders": str(grades.count("blunder")),
        "Equity lost": f"{rating.equity_lost:.3f}",
        "Luck": f"{review.luck(player):+.3f}",
        "Jokers": "{} good, {} bad".format(*review.jokers(player)),
    }


def luck_against_skill(review: Review, names: tuple[str, str]) -> str:
    """Whom the dice favoured and who played better, each with what it was worth."""
    is_match = review.match.settings.length > 0

    def favoured(edge: float) -> str:
        if round(abs(edge), 2) == 0:
            return "neither side"
        worth = f"{abs(edge):.0%}" if is_match else f"{abs(edge):.2f} points"
        return f"{names[edge > 0]} by {worth}"

    luck, skill = review.edges(1)
    opening = "In winning chances, the" if is_match else "The"
    return f"{opening} dice favoured {favoured(luck)}, and skill favoured {favoured(skill)}."
