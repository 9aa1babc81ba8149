"""Kinds of mistake. Each loss has exactly one: a cube mistake, or the first theme that fits a play."""

from typing import TYPE_CHECKING

from barpoint.coach.facts import BAR_POINT, FAR_BAR_POINT, Facts
from barpoint.coach.terms import Kind
from barpoint.rules.events import Beaver, Double, Drop, Take
from barpoint.rules.position import Position
from barpoint.text import t

if TYPE_CHECKING:  # A list of ratings need not load the reasons behind a decision.
    from barpoint.coach.decisions import Decision


class MistakeKind(Kind):
    MISSED_DOUBLE = t("Missed double")
    EARLY_DOUBLE = t("Early double")
    TOO_GOOD = t("Doubled when too good")
    WRONG_TAKE = t("Wrong take")
    WRONG_PASS = t("Wrong pass")
    MISSED_BEAVER = t("Missed beaver")
    WRONG_BEAVER = t("Wrong beaver")

    WASTAGE = t("Pips wasted in a race")
    MISSED_HIT = t("Missed hit")
    NEEDLESS_HIT = t("Needless hit")
    WRONG_HIT = t("Wrong checker hit")
    ANCHOR_GIVEN_UP = t("Anchor given up")
    MISSED_ANCHOR = t("Missed anchor")
    MISSED_POINT = t("Missed point")
    STAYED_TOO_LONG = t("Stayed back too long")
    RAN_TOO_SOON = t("Ran too soon")
    TOO_BOLD = t("Too bold")
    TOO_SAFE = t("Too safe")
    POINT_GIVEN_UP = t("Point given up")
    BURIED_CHECKER = t("Checker buried")
    PLACEMENT = t("Placing of spare checkers")


_KEY_POINTS = range(3, BAR_POINT + 1)
# Leaving the 24 point is splitting or running, and seldom thought of as giving up an anchor.
_ANCHORS = range(FAR_BAR_POINT, 24)
_CLEARLY_MORE_SHOTS = 3


def mistake_kind(decision: "Decision") -> MistakeKind:
    """For a decision that lost something, however little."""
    if decision.chosen.play and decision.best.play:
        return theme(decision.state.position, decision.chosen.play.position, decision.best.play.position)
    assert decision.verdict
    match decision.chosen.action:
        case Double():
            return MistakeKind.EARLY_DOUBLE if decision.verdict.should_take else MistakeKind.TOO_GOOD
        case Take():
            return MistakeKind.MISSED_BEAVER if decision.best.action == Beaver() else MistakeKind.WRONG_TAKE
        case Drop():
            return MistakeKind.WRONG_PASS
        case Beaver():
            return MistakeKind.WRONG_BEAVER
    return MistakeKind.MISSED_DOUBLE


def theme(before: Position, after_played: Position, after_best: Position) -> MistakeKind:
    """README.md states the definitions."""
    if not before.has_contact:
        return MistakeKind.WASTAGE
    played, best = Facts(before, after_played), Facts(before, after_best)
    if played.hits != best.hits:
        if len(played.hits) == len(best.hits):
            return MistakeKind.WRONG_HIT
        return MistakeKind.MISSED_HIT if len(played.hits) < len(best.hits) else MistakeKind.NEEDLESS_HIT
    kept = {point for point in best.points - played.points if before.mover[point] > 1}
    made = best.points - played.points - kept
    if kept.intersection(_ANCHORS):
        return MistakeKind.ANCHOR_GIVEN_UP
    if made.intersection(_ANCHORS):
        return MistakeKind.MISSED_ANCHOR
    if made.intersection(_KEY_POINTS):
        return MistakeKind.MISSED_POINT
    if played.back_checkers != best.back_checkers:
        return MistakeKind.STAYED_TOO_LONG if played.back_checkers > best.back_checkers else MistakeKind.RAN_TOO_SOON
    if abs(played.shots - best.shots) >= _CLEARLY_MORE_SHOTS:
        return MistakeKind.TOO_BOLD if played.shots > best.shots else MistakeKind.TOO_SAFE
    if kept:
        return MistakeKind.POINT_GIVEN_UP
    return MistakeKind.BURIED_CHECKER if played.buried > best.buried else MistakeKind.PLACEMENT
