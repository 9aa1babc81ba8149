"""A decision set against the best: its grade, its headline and its arrows."""

from dataclasses import replace
from functools import cache

from barpoint.coach.decisions import Decision
from barpoint.coach.terms import GRADES
from barpoint.rules.events import Play
from barpoint.text import decimal, joined, t
from barpoint.ui.markup import Markup, h
from barpoint.ui.question import question_scene
from barpoint.ui.scene import Arrows, Scene

_SIGNS = {"error": "?", "blunder": "??"}


@cache
def badge(grade: str) -> Markup:
    """The marks of chess notation, so that no grade is told by its colour alone."""
    if not grade:
        return h("span.badge.good", "✓", aria_hidden="true")
    return h(
        f"span.badge.{grade}", h("span", _SIGNS[grade], aria_hidden="true"), h("span.unseen", " ", GRADES[grade], " ")
    )


def verdict_scene(decision: Decision, bottom: int, shown: int = 0) -> Scene:
    """The position before the decision, with the chosen play dashed and option number `shown` solid."""
    scene, solid = question_scene(decision.state, bottom), decision.options[shown]
    drawn = {"played": decision.chosen, "best": solid}
    if solid is decision.chosen:
        del drawn["best" if shown else "played"]
    arrows = (Arrows(option.action.steps, kind) for kind, option in drawn.items() if isinstance(option.action, Play))
    return replace(scene, arrows=tuple(arrows))


def headline(decision: Decision, has_figures: bool = True) -> str:
    loss = decimal(decision.loss, 3)
    if decision.grade:
        grade = GRADES[decision.grade]
        return t("{grade}: loses {loss}", grade=grade, loss=loss) if has_figures else grade
    if len(decision.options) == 1:
        return t("The only play")
    if decision.loss >= 0.0005:
        return t("Good: loses only {loss}", loss=loss) if has_figures else t("Almost the best")
    return t("The best cube action") if decision.verdict else t("The best play")


def spoken(decision: Decision, has_figures: bool = True) -> str:
    best = bool(decision.grade) and t("Best: {play}", play=decision.name_of(decision.best))
    return joined(". ", headline(decision, has_figures), best)
