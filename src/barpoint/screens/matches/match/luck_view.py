"""Whom the dice favoured, and who played better."""

from bisect import bisect_right

from barpoint.screens.matches.match.report import Report
from barpoint.text import decimal, percent, sentences, t
from barpoint.ui.charts import bar
from barpoint.ui.markup import Markup, h
from barpoint.ui.seating import Seating

# The least edge that is called slight, and clear: for a match in winning chances, and for money in points.
_STEPS = {True: (0.02, 0.1), False: (0.04, 0.2)}
_LUCK = (
    (
        t("The dice slightly favoured you."),
        t("The dice slightly favoured {name}."),
        t("The dice slightly favoured the computer."),
    ),
    (t("The dice favoured you."), t("The dice favoured {name}."), t("The dice favoured the computer.")),
)
_SKILL = (
    (t("You played slightly better."), t("{name} played slightly better."), t("The computer played slightly better.")),
    (t("You played better."), t("{name} played better."), t("The computer played better.")),
)


def luck_and_skill(report: Report, seating: Seating, is_match: bool, has_figures: bool) -> Markup:
    """Each bar leans toward the card of the player whom it favours."""
    reach, bars, said = 2 * max(0.5, abs(report.luck), abs(report.skill)), [], []
    for name, edge, words, level in (
        (t("Luck"), report.luck, _LUCK, t("The dice favoured neither side.")),
        (t("Skill"), report.skill, _SKILL, t("Both sides played about equally well.")),
    ):
        step = bisect_right(_STEPS[is_match], abs(edge))
        said.append(seating.about(int(edge < 0), *words[step - 1]) if step else level)
        worth = percent(abs(edge)) if is_match else decimal(abs(edge), 2)
        leaning = bar(0.5 + (edge if seating.bottom else -edge) / reach, 0.5)
        bars.append((h("small", name), leaning, h("small", has_figures and worth)))
    return h("div.card", h("div.leanings", bars), h("p", sentences(*said)))
