"""The panel and its board."""

from dataclasses import replace
from typing import NamedTuple

from barpoint.components.analysis import messages as m
from barpoint.components.analysis import rollouts, tools
from barpoint.components.analysis.model import DEPTHS, Analysis
from barpoint.components.analysis.table import (
    DEPTH,
    EQUITY,
    PLAYED,
    chances_table,
    option_row,
    row_name,
    rows_of,
    table,
)
from barpoint.components.analysis.words import heading, other_play_text
from barpoint.formats.links.position import make_position_link
from barpoint.rules.events import Play
from barpoint.rules.state import Phase
from barpoint.rules.turn import Turn
from barpoint.session.pending_play import PendingPlay, Undo
from barpoint.text import joined, percent, sentences, signed, t
from barpoint.ui import verdict
from barpoint.ui.forms import problem, segments
from barpoint.ui.glossary import term_buttons
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, button, form, h, join, link_button
from barpoint.ui.question import question_scene
from barpoint.ui.scene import Scene, scene_of
from barpoint.ui.seating import Seating
from barpoint.ui.views import BoardView

_PLAYS_LISTED, _PLAYS_PRINTED = 5, 3
_TOOLS = {
    "replies": (t("Replies"), tools.replies),
    "scores": (t("Every score"), tools.scores),
    "take_points": (t("Take points"), tools.take_points),
    "race": (t("Race"), tools.race),
    "rollout": (t("Rollout"), rollouts.view),
}


class Extras(NamedTuple):
    """What a screen adds to the panel."""

    title: str = ""
    """In place of the verdict."""
    note: Child = None
    """It comes before the reasons."""
    aside: str = ""
    """Small print after them."""
    remarks: Child = None
    actions: Child = None


def on_board(view: BoardView, model: Analysis) -> BoardView:
    """With the analysis's arrows, and taking the plays that the user tries."""
    refusal = model.input.refusal
    return replace(
        view,
        scene=_scene(model, view.seating.bottom),
        reach=(lambda _: {}) if model.shows_result else model.input.reach,
        status=refusal or view.status,
        alert=bool(refusal) or view.alert,
    )


def card(model: Analysis, seating: Seating, extras: Extras) -> Markup:
    state, name = model.state, seating.shown_name(model.state.actor)
    # The reasons say "you" to whoever must decide.
    reader = seating.bottom if seating.me is None else seating.me
    is_theirs = state.actor != reader and bool(model.reasons or model.chances)
    side = seating.about_other(state.actor, t("Seen from {name}’s side."), t("Seen from the computer’s side."))
    aside = sentences(is_theirs and side, extras.aside)
    why = extras.note, _reasons(model), _odds(model), aside and h("p.aside", aside), term_buttons(model.reasons)
    actions = (
        not model.shows_figures and _result_button(model),
        link_button((icon("plus"), t("Add to a collection")), f"collect={make_position_link(state, state.actor)}"),
        model.shows_figures and button((icon("paste"), t("Copy as text")), m.CopyAnalysis()),
        extras.actions,
    )
    return h(
        "section.verdict",
        _heading(model, extras.title),
        h(
            "div.judged",
            _figures(model, name, _PLAYS_LISTED) if model.shows_figures else _plain_plays(model),
            model.is_searching and not model.error and h("progress.searching", aria_label=t("Thinking…")),
        ),
        h("div", model.error is not None and (problem(model.error), button(t("Try again"), m.SearchAgain()))),
        h("div.row.controls", model.shows_figures and _controls(model)),
        h("div.reasons", why),
        h("div.remarks", extras.remarks),
        model.shows_figures and _tools(model, seating),
        state.phase is not Phase.OVER and h("div.row.actions", actions),
    )


def printed(model: Analysis, name: str) -> Markup:
    """The figures and reasons with no controls. `name` is what the player who must decide is called."""
    return join(_figures(model, name, _PLAYS_PRINTED, can_pick=False), _reasons(model.with_reasons()))


def _scene(model: Analysis, bottom: int) -> Scene:
    state, play, decision = model.state, model.input.mode, model.decision
    if decision and model.shows_result and state.dice and not (play and play.turn.steps):
        shown = decision.options[model.shown].action
        play = PendingPlay(Turn(state.position, state.dice, shown.steps if isinstance(shown, Play) else ()))
    if play and play.turn.steps:
        return replace(scene_of(state, bottom, play), trail=play.turn.steps)
    if decision is None:
        return question_scene(state, bottom)
    scene = verdict.verdict_scene(decision, bottom, model.shown)
    return scene if model.was_played else replace(scene, arrows=scene.arrows[-1:])


def _plain_plays(model: Analysis) -> Child:
    """The best play, the one that it is set against and the one played. Others show where there is room."""
    main, buttons = {0, model.shown or model.played or 1, model.played}, []
    for index in model.listed(_PLAYS_LISTED):
        row, is_played = option_row(model, index), model.was_played and index == model.played
        wins = row.chances is not None and t("wins {share}", share=percent(row.chances.win))
        name = row_name(row, joined(" · ", row.is_best and t("best"), is_played and PLAYED, wins))
        buttons.append(h("div" if index in main else "div.other", name))
    return h("div.options", buttons)


def _heading(model: Analysis, title: str) -> Markup:
    """The best cube action goes in the heading, since its reasons need the room below."""
    decision, mark, best = model.decision, None, None
    if decision and model.was_played:
        mark = h("span", verdict.badge(decision.grade), " ", aria_hidden="true")
        if decision.verdict and not model.shows_figures:
            best = h("small", " ", t("Best: {play}", play=decision.name_of(decision.best)))
    figures = button(t("Hide figures") if model.shows_figures else t("Show figures"), m.ToggleFigures(), kind="quiet")
    return h("div.heading", h("h2", mark, title or heading(model), best), figures)


def _odds(model: Analysis) -> Child:
    if model.shows_figures or (chances := model.chances) is None:
        return None
    state = model.state
    gammons = (
        (state.actor, chances.win_gammon, t("You win a gammon in {share}.")),
        (1 - state.actor, chances.lose_gammon, t("You lose a gammon in {share}.")),
    )
    counted = (
        words.fill(share=percent(share))
        for winner, share, words in gammons
        if round(share, 2) and (state.settings.jacoby or 2 in state.levels_that_count(winner))
    )
    return h("p.odds", sentences(t("You win {share} of games.", share=percent(chances.win)), *counted))


def _figures(model: Analysis, name: str, most: int, can_pick: bool = True) -> Child:
    rows = rows_of(model, len(model.plays) if model.lists_all else most)
    rows = rows if can_pick else [row._replace(play_index=None, is_shown=False) for row in rows]
    rules, equity = model.state.settings.rules, ""
    if model.verdict and not rows and not model.state.offers:
        figures = sentences(EQUITY, signed(model.verdict.no_double)), sentences(DEPTH, str(model.found_depth))
        equity = joined(" · ", *figures)
    return (
        bool(rows) and table(rows, t("Best plays") if model.state.dice else t("Cube"), rules),
        model.chances is not None and chances_table(model.chances, name, rules),
        equity and h("p.aside", equity),
    )


def _reasons(model: Analysis) -> Child:
    other = other_play_text(model)
    return other and h("p.aside", other), bool(model.reasons) and h("ul.why", (h("li", each) for each in model.reasons))


def _result_button(model: Analysis) -> Child:
    if model.input.mode and model.input.mode.turn.steps:
        return button(t("Undo"), Undo(), aria_keyshortcuts="u")
    return bool(model.plays) and _toggle(t("Show result"), m.PickPlay(model.shown), model.shows_result, "a")


def _controls(model: Analysis) -> Child:
    depths = segments(DEPTH, "depth", {str(depth): depth for depth in DEPTHS}, str(model.depth))
    has_more = model.may_have_more_plays or len(model.plays) > _PLAYS_LISTED
    return (
        _result_button(model),
        has_more and _toggle(t("All plays"), m.ToggleAllPlays(), model.lists_all),
        form(depths, on_change=m.ChangeOption, class_="compact"),
    )


def _toggle(label: str, message: m.Message, is_on: bool, key: str | None = None) -> Markup:
    return button(label, message, kind="toggle", aria_pressed=str(is_on).lower(), aria_keyshortcuts=key)


def _tools(model: Analysis, seating: Seating) -> Child:
    def tab(name: str) -> Markup:
        dot = name == "rollout" and bool(model.tools.rollouts) and h("span.dot")
        return button((_TOOLS[name][0], dot), m.ToggleTool(name), aria_pressed=str(name == model.tab).lower())

    return (
        h("div.tabs", map(tab, model.tabs), role="group", aria_label=t("More")),
        h("div.tool-body", model.tab and _TOOLS[model.tab][1](model, seating), id="tool", class_=model.tab and "open"),
    )
