"""The addresses that open the board, and its update. Edits, plays and rolls all change one draft, and can be undone."""

from contextlib import suppress
from dataclasses import replace
from typing import assert_never

from barpoint.components import analysis, board_input
from barpoint.components.analysis.messages import Searched
from barpoint.components.board_input import BoardInput
from barpoint.errors import BarpointError
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.links.position import make_position_link, parse_position_link
from barpoint.rules.events import Play
from barpoint.rules.position import Position
from barpoint.rules.referee import apply
from barpoint.rules.state import Phase, Settings, State
from barpoint.runtime.effects import open_dialog, run, say, scroll_to_top, set_address
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.analyse.board import model as m
from barpoint.screens.analyse.board.editing import changed, for_other, why_impossible
from barpoint.screens.analyse.board.model import ERASER, Message, Model, XgPosition
from barpoint.screens.analyse.board.view import dice_dialog, menu, view
from barpoint.session.pending_play import Drag, Move, Tap
from barpoint.session.starting import parse_query, usual_settings
from barpoint.session.take_back import with_hint
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.preferences import Preferences
from barpoint.text.language import in_use
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.speech import describe_point

_MOST_UNDONE = 500


class _LastEdit:
    """What was last set up in this tab, which the bar's Analyse comes back to."""

    def __init__(self, services: Services) -> None:
        self.draft: State | None = None


def _keep_edit(services: Services, draft: State) -> None:
    services.job(_LastEdit).draft = draft


async def open_analysis(services: Services, argument: str) -> Start:
    """`#analyse=<position>`. With `&match=<id>` it also shows what XG stored about that match's last position."""
    if not argument:
        if edited := services.job(_LastEdit).draft:
            model = Model(edited, is_editing=True, wants_analysis=False)
            if not model.problem(services.preferences):
                services.history.replace(_address(model))
            return await _start(services, model)
        return await open_editor(services, "")
    model = Model(parse_position_link(argument), is_editing=False, wants_analysis=True)
    with suppress(BarpointError):
        if match_id := parse_query(argument).get("match"):
            model = replace(model, is_flipped=model.draft.actor == 0)  # As the match's own screen shows it.
            record = await services.store.find(match_id)
            annotations = await (await services.store.library()).annotations(record)
            if annotations and make_xgid(record.match.state) == make_xgid(model.draft):
                model = replace(model, xg=XgPosition(model.draft, record.id, len(record.match.events), annotations))
    return await _start(services, model)


async def open_editor(services: Services, argument: str) -> Start:
    """`#editor` or `#editor=<position>`. With `&hint` the analysis is on show."""
    if text := argument.removesuffix("&hint"):
        draft = parse_position_link(text)
    else:
        rules = usual_settings(services.preferences, in_use().code).rules
        draft = State(Settings.of(rules, length=0), rules.start, phase=Phase.ROLL)
    return await _start(services, Model(draft, is_editing=True, wants_analysis=text != argument))


async def _start(services: Services, model: Model) -> Start:
    model, effects = _with_analysis(replace(model, running_games=await _running_games(services)), services.preferences)
    return Screen(update, view).start(model, *effects)


async def _running_games(services: Services) -> tuple[MatchRecord, ...]:
    store, games = services.store, []
    route, _, last = (services.history.came_from or "").partition("=")
    for match_id in {*store.active.unfinished(), *[last] * (route == "play")}:
        with suppress(BarpointError):
            games.append(store.active.get(match_id) or await store.find(match_id))
    return tuple(each for each in games if each.kind in (Kind.COMPUTER, Kind.LOCAL) and not each.match.state.result)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    draft, preferences = model.draft, shared.preferences
    if isinstance(message, Move) and model.is_editing:
        return _edit_checkers(model, message, preferences)
    if isinstance(message, analysis.Message):
        return _update_analysis(model, message)
    match message:
        case m.SetEditing(is_editing):
            switched = replace(model, is_editing=is_editing, wants_analysis=True)
            model, effects = _show(switched, draft, preferences)
            return model, [*effects, scroll_to_top()]
        case m.ShowTab(tab):
            return replace(model, tab=tab), []
        case ChangeField("brush", value):
            side = model.side if value == ERASER else int(value)
            return replace(model, side=side, is_erasing=value == ERASER, refusal=""), []
        case ChangeField(name, value):
            return _change(model, changed(draft, name, value), preferences)
        case m.ResetBoard(is_empty):
            position = Position.of({}, {}) if is_empty else draft.settings.rules.start
            return _change(replace(model, is_erasing=False), replace(draft, position=position), preferences)
        case m.StepBack():
            *earlier, last = model.earlier or (draft,)
            # An edit on the way here may have left a position that cannot be analysed.
            is_editing = model.is_editing or bool(why_impossible(last, ("", "")))
            return _show(replace(model, earlier=tuple(earlier), is_editing=is_editing), last, preferences)
        case m.AskForDice():
            return model, [open_dialog(dice_dialog())]
        case m.MakePlay():
            shown = model.analysis
            play = shown.plays[shown.shown].action if shown and shown.plays else None
            return _change(model, apply(draft, play or Play(())), preferences)
        case m.Flip():
            return replace(model, is_flipped=not model.is_flipped), []
        case m.OpenMenu():
            return model, [open_dialog(menu(model, shared))]
    assert_never(message)


def _with_analysis(model: Model, preferences: Preferences) -> Next[Model, Message]:
    """The analysis brought up to date with the draft."""
    state, old = model.draft, model.analysis
    sides = state.position, state.position.turned()
    seen = {game.id for game in model.running_games if game.match.state.position in sides}
    model = replace(model, seen_games=model.seen_games | seen)
    if not model.wants_analysis or model.problem(preferences):
        return replace(model, analysis=None), analysis.stop()
    if old and old.state == state and not (old.input.mode and old.input.mode.turn.steps):
        return model, []
    started, effects = analysis.start(state, preferences, previous=old)
    return replace(model, analysis=started), effects


def _change(model: Model, draft: State, preferences: Preferences) -> Next[Model, Message]:
    earlier = model.earlier if draft == model.draft else (*model.earlier[-_MOST_UNDONE:], model.draft)
    return _show(replace(model, earlier=earlier), draft, preferences)


def _show(model: Model, draft: State, preferences: Preferences) -> Next[Model, Message]:
    is_edit = model.is_editing and draft != model.draft
    model, effects = _with_analysis(replace(model, draft=draft, refusal=""), preferences)
    effects = [*effects, *[run(_keep_edit, draft)] * is_edit]
    problem = model.problem(preferences)  # A reload finds the last position that was possible.
    return model, [*effects, say(problem) if problem else set_address(_address(model))]


def _edit_checkers(model: Model, move: Move, preferences: Preferences) -> Next[Model, Message]:
    if model.analysis and model.analysis.shows_result:  # The checkers on show are not those being edited.
        return _update_analysis(model, move)
    edited, refusals = board_input.update(BoardInput(model.edit_mode), move)
    if edited.refusal or edited.mode is None:
        return replace(model, refusal=edited.refusal), refusals
    seating, position, player = model.seating(preferences), edited.mode.position, model.numbered_for
    draft = replace(model.draft, position=position if player == model.draft.turn else position.turned())
    is_near = player == seating.bottom
    model, effects = _change(model, draft, preferences)
    if not isinstance(move, Tap | Drag):
        return model, effects
    point = move.point if isinstance(move, Tap) else move.target
    near_side = draft.seen_by(seating.bottom)
    return model, [say(describe_point(near_side, point if is_near else for_other(point), seating, is_near)), *effects]


def _update_analysis(model: Model, message: analysis.Message) -> Next[Model, Message]:
    if model.analysis is None:
        return model, []
    updated, effects = analysis.update(model.analysis, message)
    model = replace(model, analysis=updated)
    if not isinstance(message, Searched):
        return model, effects
    helped = [game for game in model.running_games if game.id in model.seen_games]
    others = tuple(game for game in model.running_games if game.id not in model.seen_games)
    return replace(model, running_games=others), [*effects, say(analysis.spoken(updated)), run(_count_hints, helped)]


def _count_hints(services: Services, games: list[MatchRecord]) -> None:
    for game in games:
        if (marked := with_hint(game)) is not game:
            services.store.keep(marked)


def _address(model: Model) -> str:
    position = make_position_link(model.draft)
    if model.is_editing:
        return f"editor={position}" + "&hint" * model.wants_analysis
    return f"analyse={position}" + (f"&match={model.xg.match_id}" if model.xg and model.xg.draft == model.draft else "")
