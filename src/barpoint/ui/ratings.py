"""A PR as every screen shows it: with its count of decisions, and not at all from too few."""

from barpoint.coach.terms import Rating
from barpoint.text import decimal, joined, percent, t
from barpoint.ui.markup import Child, Markup, h, join

PR_MEANING = t("PR measures mistakes, so lower is better.")
TOO_FEW = t("Too few moves for a PR")


def decisions_text(rating: Rating) -> str:
    return t("{count} decision", "{count} decisions", count=rating.decisions)


def pr_text(rating: Rating) -> str:
    """Empty with too few decisions."""
    if rating.pr is None or not rating.band:
        return ""
    return joined(" · ", t("PR {rating}", rating=decimal(rating.pr, 1)), rating.band)


def rating_card(who: Child, rating: Rating, good_share: float | None = None) -> Markup:
    """It leads with the share of good moves if that is given, and otherwise with the PR."""
    if good_share is not None:
        figure: str = percent(good_share)
        unit, level = t("good moves"), pr_text(rating)
    else:
        figure, unit, level = _pr_figure(rating), t("PR"), rating.band or ""
    return h(
        "div.card.rating",
        h("p.who", who),
        h("p.big", figure, h("small", " ", unit)),
        h("p", h("b", level)) if level else good_share is None and h("p.muted", TOO_FEW),
        h("p.muted", decisions_text(rating)),
    )


def rating_figure(rating: Rating) -> Markup:
    """With its count of decisions set small beneath it."""
    return join(_pr_figure(rating), h("small", " ", decisions_text(rating)))


def _pr_figure(rating: Rating) -> str:
    return decimal(rating.pr, 1) if rating.pr is not None and rating.band else "–"
