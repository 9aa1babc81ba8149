"""The analysis beside the board. A beginner sees the verdict, the best plays and why; one switch shows all the rest."""

from dataclasses import replace
from typing import NamedTuple

from barpoint.coach.reference.grids import cube_action
from barpoint.features.analysis.lines import DEPTH, EQUITY, chances_table, lines_of, table
from barpoint.features.analysis.model import DEPTHS, Analysis
from barpoint.features.analysis.tools import TABS, Tools
from barpoint.formats.ids.xgid import make_xgid
from barpoint.rules.events import Play
from barpoint.rules.state import Phase, State
from barpoint.rules.turn import Turn
from barpoint.session.pending_play import PendingPlay
from barpoint.text import joined, percent, sentences, signed, t
from barpoint.ui import verdict
from barpoint.ui.forms import segments, switch
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, button, h, join
from barpoint.ui.question import question_scene
from barpoint.ui.scene import Scene, scene_of
from barpoint.ui.seating import Seating

_FEW, _SEVERAL = 2, 5


class Frame(NamedTuple):
    """What a screen adds to the analysis."""

    title: str = ""
    beside: Child = None
    aside: str = ""
    remarks: Child = None
    actions: Child = None


def scene(analysis: Analysis, bottom: int) -> Scene:
    state, hand, decision = analysis.state, analysis.hand, analysis.decision
    if hand and hand.turn.steps:
        return replace(scene_of(state, bottom, hand), trail=hand.turn.steps)
    if decision is None:
        return question_scene(state, bottom)
    shown = decision.options[analysis.shown]
    if analysis.shows_result and state.dice and isinstance(play := shown.action, Play):
        return replace(
            scene_of(state, bottom, PendingPlay(Turn(state.position, state.dice, play.steps))), trail=play.steps
        )
    drawn = verdict.verdict_scene(decision, bottom, analysis.shown)
    return drawn if analysis.was_played else replace(drawn, arrows=drawn.arrows[-1:])


def heading(analysis: Analysis) -> str:
    decision = analysis.decision
    if decision is None:
        if analysis.is_searching:
            return t("Thinking…")
        if analysis.state.phase is Phase.OVER:
            return t("The game is over.")
        return t("No checker can move.") if analysis.state.dice else t("Winning chances")
    if analysis.was_played:
        return verdict.headline(decision)
    if decision.verdict and not decision.state.offers:
        return cube_action(decision.verdict).label
    return t("Best: {play}", play=decision.name_of(decision.best))


def card(analysis: Analysis, seating: Seating, frame: Frame, is_full: bool, *more: Child) -> Markup:
    decision = analysis.decision
    mark = decision and analysis.was_played and h("span", verdict.badge(decision.grade), " ", aria_hidden="true")
    why, controls = reasons(analysis, frame.aside), h("div", _controls(analysis, is_full))
    return h(
        "section.verdict",
        h("div.heading", h("h2", mark or None, frame.title or heading(analysis)), frame.beside),
        _figures(analysis, seating, is_full),
        (controls, why) if is_full else (why, controls),
        h("div.extra", frame.remarks),
        more,
    )


def tabs(tools: Tools, has_rollout: bool, body: Child) -> Markup:
    def tab(name: str) -> Markup:
        dot = name == "rollout" and has_rollout and h("span.dot")
        return button((TABS[name], dot), "tool", name, aria_pressed=str(name == tools.tab).lower())

    return join(
        h("div.tabs", map(tab, tools.tabs), role="group", aria_label=t("More")), h("div.tool-body", body, id="tool")
    )


def actions(analysis: Analysis, is_full: bool, can_switch: bool, more: Child) -> Markup:
    state = analysis.state
    xgid = make_xgid(state, state.actor).removeprefix("XGID=")
    buttons = (
        button((icon("plus"), t("Save to a collection…")), "dialog", f"collect={xgid}"),
        is_full and button((icon("paste"), t("Copy as text")), "copy_analysis"),
        more,
    )
    return join(
        can_switch and h("div", switch(t("Show all figures and tools"), "full", is_full), data_change="detail"),
        state.phase is not Phase.OVER and h("div.row.actions", buttons),
    )


def whose_side(state: State, seating: Seating) -> str:
    """The reasons say "you" to whoever must decide."""
    return "" if state.actor == seating.bottom else t("Seen from {name}’s side.", name=seating.names[state.actor])


def edit_link(state: State, bottom: int) -> Markup:
    xgid = make_xgid(state, bottom).removeprefix("XGID=")
    return h("a.button", icon("editor"), t("Edit"), href=f"#editor={xgid}&hint")


def play_on_button(state: State, bottom: int) -> Markup:
    xgid = make_xgid(state, bottom).removeprefix("XGID=")
    return button((icon("dice"), t("Play on from here")), "dialog", f"setup={xgid}")


def rival_text(analysis: Analysis) -> str:
    """Which play the reasons call "your play", where it is not the one that was made."""
    contrast, decision = analysis.contrast, analysis.decision
    if not (contrast and decision) or contrast.verdict or (analysis.was_played and contrast.chosen is decision.chosen):
        return ""
    return t("If you play {play}:", play=contrast.name_of(contrast.chosen))


def reasons(analysis: Analysis, aside: str = "") -> Markup:
    lead, why = sentences(aside, rival_text(analysis)), (h("li", sentence) for sentence in analysis.reasons)
    return h("div.reasons", lead and h("p.aside", lead), bool(analysis.reasons) and h("ul.why", why))


def _figures(analysis: Analysis, seating: Seating, is_full: bool) -> Markup:
    state, figures = analysis.state, analysis.verdict
    lines = lines_of(analysis, _SEVERAL if is_full else _FEW)
    odds: Child = None
    if figures:
        chances = figures.chances if state.actor == state.turn else figures.chances.turned()
        words = t("You win {win}, {gammon} by a gammon, and lose a gammon {lost}.").fill(
            win=percent(chances.win), gammon=percent(chances.win_gammon), lost=percent(chances.lose_gammon)
        )
        odds = chances_table(chances, seating.names[state.actor]) if is_full else h("p.aside", words)
    if figures and not lines and analysis.found_at is not None and not state.offers:
        equity = joined(" · ", sentences(EQUITY, signed(figures.no_double)), sentences(DEPTH, str(analysis.found_at)))
        odds = odds, h("p.aside", equity)
    return h(
        "div.judged",
        bool(lines) and table(lines, is_full, t("Best plays") if state.dice else t("Cube")),
        odds,
        h("progress.searching", aria_label=t("Thinking…")) if analysis.is_searching else None,
    )


def _controls(analysis: Analysis, is_full: bool) -> Child:
    hand, plays = analysis.hand, analysis.plays
    can_list = is_full and (analysis.has_more or len(plays) > _SEVERAL)
    depths = segments(DEPTH, "depth", {str(depth): depth for depth in DEPTHS}, str(analysis.depth))
    controls = (
        button(t("Undo"), "undo_try", aria_keyshortcuts="u")
        if hand and hand.turn.steps
        else bool(plays)
        and button(
            t("After the play"),
            "option",
            analysis.shown,
            "toggle",
            aria_pressed=str(analysis.shows_result).lower(),
            aria_keyshortcuts="a",
        ),
        can_list and button(t("All plays"), "list_all", kind="toggle", aria_pressed=str(analysis.lists_all).lower()),
        is_full and analysis.state.phase is not Phase.OVER and h("div.depths", depths, data_change="depth"),
    )
    return any(controls) and h("div.row.controls", controls)
