"""Each change to an analysis also asks the engine for what is now missing, and cancels what is no longer wanted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Never, assert_never

from barpoint.coach.decisions import Decision
from barpoint.components import board_input
from barpoint.components.analysis import messages as m
from barpoint.components.analysis import searches
from barpoint.components.analysis.model import DEPTHS, Analysis, Deepen, ToolOptions
from barpoint.components.analysis.words import analysis_as_text
from barpoint.components.board_input import BoardInput
from barpoint.rules.state import State
from barpoint.runtime.effects import cancel, copy, run, scroll_into_view, set_preferences
from barpoint.runtime.screen import Effect, Next
from barpoint.session.pending_play import Move, Undo, pending_play_for
from barpoint.storage.preferences import Preferences
from barpoint.text import t

_MOST_TRIED = 12


def start(
    state: State,
    preferences: Preferences,
    decision: Decision | None = None,
    previous: Analysis | None = None,
    deepen: Deepen | None = None,
) -> Next[Analysis, m.Message]:
    """A `decision` is what somebody chose here. The tool that was open in the `previous` analysis stays open."""
    model = Analysis(
        state,
        decision,
        was_played=decision is not None,
        shows_figures=preferences.full_analysis,
        depth=decision.depth if decision else DEPTHS[0],
        found_depth=decision.depth if decision else None,
        has_all_plays=decision is not None and deepen is None,
        deepen=deepen,
        input=BoardInput(pending_play_for(state)),
        choices=previous.choices if previous else ToolOptions(),
    )
    return _with_requests(model, stop())


def stop() -> list[Effect[Never]]:
    """For a screen that puts its analysis away and stays open."""
    return [cancel(name) for name in searches.EFFECT_NAMES]


def follow(model: Analysis, decision: Decision) -> Next[Analysis, m.Message]:
    """A review has worked its decision out again. Figures here that go deeper stay."""
    if not model.found_depth == model.depth <= decision.depth:
        return model, []
    depth = decision.depth
    return _with_requests(replace(model, decision=decision, depth=depth, found_depth=depth, has_all_plays=False), [])


def update(model: Analysis, message: m.Message) -> Next[Analysis, m.Message]:
    return _with_requests(*_update(model, message))


def _with_requests(model: Analysis, effects: Sequence[Effect[m.Message]]) -> Next[Analysis, m.Message]:
    model = model.with_reasons()
    wanted = {} if model.error else searches.wanted(model)
    cancelled = [cancel(name) for name in model.requests if name not in wanted]
    started = [
        call.named(name).on_error(m.SearchFailed)
        for name, (key, call) in wanted.items()
        if model.requests.get(name) != key
    ]
    return replace(model, requests={name: key for name, (key, _) in wanted.items()}), [*effects, *cancelled, *started]


def _update(model: Analysis, message: m.Message) -> Next[Analysis, m.Message]:
    if isinstance(message, Move):
        return _move(model, message)
    if isinstance(message, m.ToolMessage):
        return _update_tools(model, message)
    match message:
        case m.PickPlay(index):
            fresh, shows_result = BoardInput(pending_play_for(model.state)), model.shows_result ^ (index == model.shown)
            return replace(model, picked=model.positions[index], input=fresh, shows_result=shows_result), []
        case m.ToggleFigures():
            shows = not model.shows_figures
            return replace(model, shows_figures=shows), [set_preferences({"full_analysis": shows})]
        case m.ToggleAllPlays():
            return replace(model, lists_all=not model.lists_all), []
        case m.CopyAnalysis():
            return model, [copy(analysis_as_text(model), t("{what}: copied.", what=t("Analysis")))]
        case m.SearchAgain():
            return replace(model, error=None), []
        case m.Searched(depth, decision, estimate, has_all):
            found = replace(model, decision=decision, estimate=estimate, found_depth=depth, has_all_plays=has_all)
            # The engine may leave a play shallower than was asked. It is not asked again.
            judged = {each.play.position for each in found.plays if each.play and each.play.depth >= depth}
            return replace(found, tried=tuple(each for each in model.tried if each in judged or not has_all)), []
        case m.Explained(reasons):
            return replace(model, reasons=reasons), []
        case m.SearchFailed(error):
            return replace(model, error=error), []
    assert_never(message)


def _move(model: Analysis, move: Move) -> Next[Analysis, Never]:
    """A play made on the board joins the list."""
    if model.input.mode is None:
        return model, []
    if model.shows_result and not (isinstance(move, Undo) and model.input.mode.turn.steps):
        return replace(model, shows_result=False, input=BoardInput(pending_play_for(model.state))), []
    moved, effects = board_input.update(model.input, move)
    if not (moved.mode and moved.mode.turn.steps and moved.mode.turn.is_complete):
        return replace(model, input=moved, shows_result=False), effects
    reached = moved.mode.turn.position
    tried = (*model.tried[1 - _MOST_TRIED :], reached)
    return replace(model, input=moved, shows_result=True, picked=reached, tried=tried), effects


def _update_tools(model: Analysis, message: m.ToolMessage) -> Next[Analysis, m.Message]:
    tools = model.tools
    match message:
        case m.ToggleTool(tab):
            choices = model.choices._replace(tab="" if tab == model.tab else tab)
            reveal = [scroll_into_view(".verdict .tabs")] if choices.tab else []
            return replace(model, choices=choices, tools=replace(tools, cell=None)), reveal
        case m.ChangeOption(name, value):
            return _change_option(model, name, value), []
        case m.BeginRollout():
            return model, [run(searches.begin_rollout, model).named(searches.BEGINNING)]
        case m.ToggleRollout():
            return model, [run(searches.toggle_rollout, model.state, tools.rollout.key)] if tools.rollout else []
        case m.PickCell(row, column):
            tools = replace(tools, cell=(row, column))
        case m.RepliesFound(pair, replies):
            tools = replace(tools, replies={**tools.replies, pair: replies})
        case m.ScoresJudged(verdicts):
            tools = replace(tools, verdicts={**tools.verdicts, **verdicts})
        case m.PipsCounted(counts):
            tools = replace(tools, effective_pips=counts)
        case m.ShowRollout(key):
            tools = replace(tools, rollout_key=key)
        case m.RolloutsChanged(rollouts):
            tools = replace(tools, rollouts=rollouts)
        case _:
            assert_never(message)
    return replace(model, tools=tools), []


def _change_option(model: Analysis, name: str, value: str) -> Analysis:
    choices, tools = model.choices, model.tools
    match name:
        case "depth":
            return replace(model, depth=int(value))
        case "longest":
            choices = choices._replace(longest=int(value))
        case "table":
            choices = choices._replace(table=value)
        case "full_rollout":
            choices = choices._replace(full_rollout=bool(value))
        case "A":
            tools = replace(tools, compared=(model.positions[int(value)], tools.compared[1]))
        case "B":
            tools = replace(tools, compared=(tools.compared[0], model.positions[int(value)]))
        case _:
            play, ticked = {model.positions[int(name)]}, model.to_roll_out
            tools = replace(tools, ticked=ticked | play if value else ticked - play)
    return replace(model, choices=choices, tools=tools)
