"""What the result card says of the player's game, once it has been reviewed in the background."""

from barpoint.coach.decisions import SAME_EQUITY
from barpoint.coach.review import Review
from barpoint.formats.notation import make_play
from barpoint.jobs.reviews import Reviews
from barpoint.rules.events import Play
from barpoint.rules.match import Moment
from barpoint.runtime.services import Services
from barpoint.session.session import Session
from barpoint.text import decimal, percent, t
from barpoint.ui.markup import NOTHING, Markup, h, join
from barpoint.ui.speech import dice_text

_FEWEST_FOR_A_SHARE = 5
_CASUAL_PR = 17.5
"""From here on, the share of good moves tells a player more than a PR does."""


async def performance(services: Services, session: Session) -> Markup:
    record, result = session.record, session.state.result
    review = (await services.job(Reviews).finished(record.id)).review
    if not review.is_complete or record.me is None or result is None:
        return NOTHING
    plays = [moment for moment in session.moments if isinstance(moment.event, Play) and moment.event.steps]
    highlights = (
        (t("Your best move"), best_move(review, plays, record.me)),
        (t("Turning point"), turning_point(review, plays, result.winner)),
    )
    links = (
        h("a", h("span", label), " ", _play_text(play), href=f"#analysis={record.id}&at={play.number}")
        for label, play in highlights
        if play
    )
    return join(h("p", standard_of_play(review, record.me)), links)


def standard_of_play(review: Review, player: int) -> str:
    """Over the match so far."""
    rating = review.rating(player)
    if rating.band and rating.pr is not None and rating.pr < _CASUAL_PR:
        return t("{band} play: PR {pr} (lower is better)", band=rating.band, pr=decimal(rating.pr, 1))
    if rating.decisions < _FEWEST_FOR_A_SHARE:
        return ""
    good = max(rating.decisions - len(review.mistakes(player)), 0)
    return t("{share} of your moves were good.", share=percent(good / rating.decisions, 0))


def best_move(review: Review, plays: list[Moment], player: int) -> Moment | None:
    """Of the best plays that the player found unaided, the one furthest ahead of the next best."""

    def lead(play: Moment) -> float:
        decision = review.decisions.get(play.number)
        is_aided = play.number in review.hinted or play.number in review.first_tries
        if not decision or decision.player != player or is_aided or decision.loss > 0 or len(decision.options) < 2:
            return 0
        return decision.best.equity - decision.options[1].equity

    return max((play for play in plays if lead(play) > SAME_EQUITY), key=lead, default=None)


def turning_point(review: Review, plays: list[Moment], winner: int) -> Moment | None:
    """The roll and play, by either side, that moved the game furthest towards its winner."""
    chances = review.winning_chances

    def swing(play: Moment) -> float:
        before, after = chances.get(play.number - 2), chances.get(play.number)
        return 0 if before is None or after is None else (before - after if winner else after - before)

    return max((play for play in plays if swing(play) > 0), key=swing, default=None)


def _play_text(play: Moment) -> Markup:
    assert isinstance(play.event, Play) and play.before.dice
    return h("bdi", f"{dice_text(play.before.dice)}: {make_play(play.before.position, play.event.steps)}", dir="ltr")
