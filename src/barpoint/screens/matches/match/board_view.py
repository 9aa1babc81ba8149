"""The two views with a board. The replay shows each move made; the analysis shows it still to be made, with arrows."""

from dataclasses import replace

from barpoint.coach.decisions import Decision, action_label, is_question
from barpoint.components import analysis
from barpoint.components.analysis.xg_analysis import COMMENT, comments_view, xg_figures
from barpoint.components.board_menu import board_menu
from barpoint.formats.links.position import make_position_link
from barpoint.rules.events import IllegalPlay, Play
from barpoint.rules.state import Phase
from barpoint.runtime.screen import Shared
from barpoint.screens.matches.match import model as m
from barpoint.screens.matches.match import parts
from barpoint.screens.matches.match.model import Model
from barpoint.screens.matches.match.report import Report
from barpoint.storage.match_record import Kind
from barpoint.text import sentences, signed, t
from barpoint.ui import verdict
from barpoint.ui.icons import icon, link_tool, menu_link, tool
from barpoint.ui.markup import Child, Markup, button, form, h, join, link_button
from barpoint.ui.move_list import Entry, Show, entry_for, move_list
from barpoint.ui.prompts import prompt
from barpoint.ui.scene import scene_of
from barpoint.ui.seating import Seating
from barpoint.ui.speech import ROLLED, describe, dice_text, format_name
from barpoint.ui.stepper import game_label, step_buttons, stepper
from barpoint.ui.views import BoardView, Page

_NO_DOUBLE = (
    t("You rolled without doubling."),
    t("{name} rolled without doubling."),
    t("The computer rolled without doubling."),
)


def board_view(model: Model, shared: Shared) -> BoardView:
    record, stop, seating = model.record, model.stop, model.seating(shared.preferences)
    scene = scene_of(stop.state, seating.bottom, last=None if stop.is_no_double else stop.moment)
    if stop.moment:  # The numbers must fit the move that is being read.
        scene = replace(scene, near_on_turn=stop.moment.before.turn == seating.bottom)
    elif stop.state.phase is Phase.OPENING:  # Nobody is on turn yet.
        scene = replace(scene, near_on_turn=True)
    view = BoardView(
        format_name(stop.state.settings),
        model.analysis.state if model.analysis else stop.state,
        seating,
        scene,
        status=caption(model, seating),
        panel_shown=True,
        tools=join(link_tool("share", t("Share"), "share"), tool("menu", t("Menu"), m.OpenMenu())),
        subtitle=game_label(stop.state, model.stops[-1].state),
        back=parts.route_to_game(model) or "library",
        keys={"f": m.Flip()},
        match=None if record.later else record.match,
        match_id=record.id,
        allows_help=record.is_finished or record.kind is not Kind.FRIEND,
    )
    if model.is_position:
        return _as_position(view, model)
    if model.tab == m.REPLAY or model.report is None:
        return replace(view, dock=stepper(model.at, len(model.stops)), panel=_replay_panel(model, seating))
    study = h(
        "div.study.tight.move-analysis", _verdict_card(model, model.report, seating), parts.progress_bar(model.report)
    )
    panel = join(parts.tabs(model), study, _timeline(model, seating), _moves(model, seating), parts.file_notes(model))
    view = replace(view, dock=_mistake_stepper(model), panel=panel)
    return analysis.on_board(view, model.analysis) if model.analysis else view


def menu(model: Model, shared: Shared) -> Page:
    record, at = model.record, max(model.stop.number, 0)
    is_imported = record.kind is Kind.IMPORTED and not model.is_position
    return board_menu(
        board_view(model, shared),
        button((icon("flip"), t("Turn the board round")), m.Flip()),
        record.kind is Kind.RECORDED and menu_link("editor", t("Correct the record"), f"record={record.id}&at={at}"),
        is_imported and menu_link("editor", t("Change the scoring…"), f"scoring={record.id}"),
    )


def caption(model: Model, seating: Seating) -> str:
    _, state, moment = model.stop
    if model.stop.is_no_double:
        return seating.about(state.turn, *_NO_DOUBLE)
    if moment:
        dice = moment.before.dice if isinstance(moment.event, Play | IllegalPlay) else None
        return sentences(dice and f"{dice_text(dice)}:", describe(moment, seating))
    if state.dice:
        return seating.about(state.turn, *ROLLED, dice=dice_text(state.dice))
    return t("The start of game {number}.", number=state.game + 1)


def _as_position(view: BoardView, model: Model) -> BoardView:
    position = make_position_link(view.state)
    analyse = h("a.button.primary", t("Analyse"), href=f"#analyse={position}&match={model.record.id}")
    panel = join(
        comments_view(model.annotations.comments.values() if model.annotations else ()), parts.file_notes(model)
    )
    return replace(
        view,
        subtitle=t("Position"),
        status=prompt(view.state, None, view.seating) if view.state.phase is Phase.ROLL else view.status,
        dock=h("div.row", analyse, link_button(t("Play on from here"), f"setup={position}")),
        panel=panel,
        panel_shown=bool(panel),
    )


def _replay_panel(model: Model, seating: Seating) -> Markup:
    report, game = model.report, parts.route_to_game(model)
    is_reviewed = report is not None and report.is_begun
    offers = (
        game and model.record.kind is not Kind.RECORDED and h("a.button", t("Play on"), href=f"#{game}"),
        report is not None
        and not is_reviewed
        and h("a.button.primary", t("Review", context="button"), href=f"#{model.route(m.REVIEW)}"),
    )
    grade = report.grades.get(model.stop.number) if report and model.stop.moment else None
    why = is_reviewed and button((verdict.badge(grade or ""), t("See why")), m.ShowTab(m.ANALYSIS), disabled=not grade)
    return join(
        h("div.study.tight.stack", is_reviewed and parts.tabs(model), h("div.row", offers)),
        _timeline(model, seating, why),
        h("div.comments", comments_view(model.comments(model.at)), tabindex=0),
        _moves(model, seating),
        parts.file_notes(model),
    )


def _timeline(model: Model, seating: Seating, beside: Child = None) -> Markup:
    report, words = model.report, {"aria_label": t("Place in the match"), "aria_valuetext": caption(model, seating)}
    chart = report is not None and report.is_begun and parts.chart(model, report, seating, max(model.stop.number, 0))
    slider = h("input.scrubber", type="range", name="at", min=0, max=len(model.stops) - 1, value=model.at, **words)
    return h("div.timeline", form(chart, slider, on_change=m.Scrub, dir="ltr"), beside)


def _moves(model: Model, seating: Seating) -> Markup:
    """Of the game on show, with the review's marks and those of comments."""
    entries, marks, grades = [], {}, model.report.grades if model.report else {}
    for at, (number, state, moment) in enumerate(model.stops):
        if moment and state.game == model.stop.state.game and (model.is_stepped_to(at) or at == model.at):
            is_no_double = model.stops[at].is_no_double
            if entry := Entry(number, state.turn, "", action_label("roll")) if is_no_double else entry_for(moment):
                entries.append(entry)
            if number in grades:
                marks[number] = verdict.badge(grades[number])
            elif model.comments(at):
                marks[number] = h("span.commented", "“", role="img", aria_label=COMMENT)
    return move_list(entries, seating, model.stop.number, marks)


def _mistake_stepper(model: Model) -> Markup:
    def jump(label: str, by: int, key: str) -> Markup:
        return button(
            label, m.StepMistake(by), kind="jump", disabled=model.next_mistake(by) is None, aria_keyshortcuts=key
        )

    drill = model.next_mistake(1) is None and parts.drill_link(model, "jump primary")  # not for players
    return h(
        "div.row.stepper",
        jump(t("Previous mistake"), -1, "PageUp"),
        step_buttons(model.at, len(model.stops)),
        drill or jump(t("Next mistake"), 1, "PageDown"),
    )


def _verdict_card(model: Model, report: Report, seating: Seating) -> Markup:
    (index, state, moment), shown, decision = model.stop, model.analysis, model.decision
    state, remarks = moment.before if moment else state, comments_view(model.comments(model.at))
    if model.annotations and moment and (shown is None or shown.shows_figures):
        remarks = join(remarks, xg_figures(model.annotations, index, state, seating.names[state.turn]))
    if shown is None or decision is None:
        unrated = index in report.unrated and h("p.caution", parts.LOST_PLAY)
        return h("section.verdict", h("div.heading", h("h2", caption(model, seating))), unrated, remarks)
    position, can_retry = make_position_link(state, state.actor), len(decision.options) > 1 and is_question(state)
    has_cube = shown.shows_figures and bool(state.dice) and index - 1 in report.decisions
    actions = (
        can_retry and h("a.button", icon("undo"), t("Try again"), href=f"#{model.route('retry', index)}"),
        link_button((icon("dice"), t("Play on from here")), f"setup={position}"),
        shown.shows_figures and h("a.button", icon("editor"), t("Edit"), href=f"#editor={position}&hint"),
        has_cube and button((icon("back"), t("The cube before this roll")), Show(index - 1)),
    )
    aside = _aside(report, index, decision, shown.shows_figures)
    return analysis.card(shown, seating, analysis.Extras(aside=aside, remarks=remarks, actions=actions))


def _aside(report: Report, index: int, decision: Decision, has_figures: bool) -> str:
    help_taken = index in report.hinted and t("Played after a hint, so it is not counted as a decision.")
    if final := report.retakes.get(index):
        help_taken = t("This rates your first try. In the end you chose {play}.", play=final.name_of(final.chosen))
    luck = report.jokers.get(index - 1, 0) if decision.state.dice else 0
    roll = t("A very lucky roll.") if luck > 0 else t("A very unlucky roll.")
    return sentences(help_taken, *([roll, has_figures and signed(luck)] if luck else []))
