"""An analysis in a few words."""

from barpoint.coach.reference import cube_action
from barpoint.components.analysis.model import Analysis
from barpoint.rules.state import Phase
from barpoint.text import sentences, t
from barpoint.ui import verdict


def heading(model: Analysis) -> str:
    decision = model.decision
    if decision is None:
        if model.is_searching:
            return t("Thinking…")
        if model.state.phase is Phase.OVER:
            return t("The game is over.")
        return t("No checker can move.") if model.state.dice else t("Winning chances")
    if model.was_played:
        return verdict.headline(decision, model.shows_figures)
    if decision.verdict and not decision.state.offers:
        return cube_action(decision.verdict).label
    return t("Best: {play}", play=decision.name_of(decision.best))


def other_play_text(model: Analysis) -> str:
    """Which play the reasons call "your play", where it is not the one that was made."""
    other, decision = model.explained, model.decision
    if not (other and decision) or other.verdict or (model.was_played and other.chosen == decision.chosen):
        return ""
    return t("If you play {play}:", play=other.name_of(other.chosen))


def spoken(model: Analysis) -> str:
    """For screen readers."""
    if model.decision and model.was_played:
        return sentences(verdict.spoken(model.decision, model.shows_figures), *model.reasons)
    return heading(model)
