"""The rating on a game's result card."""

from barpoint.browser.shell import Shell
from barpoint.jobs.reviews import Reviews
from barpoint.storage.match_record import MatchRecord
from barpoint.text import decimal, joined, t
from barpoint.ui.ratings import decisions_text


async def rating_line(shell: Shell, saved: MatchRecord) -> str:
    """For the match so far, after a review in the background. Empty where there was nothing to rate."""
    job = await shell.app.job(Reviews).finished(saved.id)
    rating = job.review.rating(saved.me or 0)
    if rating.pr is None or not job.review.is_complete:
        return ""
    return joined(
        " · ", t("Your rating: {rating}", rating=decimal(rating.pr, 1)), rating.band or decisions_text(rating)
    )
