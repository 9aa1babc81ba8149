"""A question that the engine marks. Once it is marked, the analysis takes over the board and the panel."""

from dataclasses import dataclass, replace
from typing import Never, assert_never

from barpoint.coach.decisions import Decision, after_steps, is_question, judge, play_decision
from barpoint.coach.drills import Card, make_drill_link
from barpoint.coach.openings import opening_at, with_rollouts
from barpoint.components import analysis, question
from barpoint.components.analysis import Analysis, Extras
from barpoint.components.question import Question
from barpoint.engine.engine import Engine
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.rules.events import Event, Play
from barpoint.rules.state import State
from barpoint.runtime.effects import cancel, run, say, scroll_to_top, share, toast
from barpoint.runtime.screen import Effect, Next, Shared
from barpoint.runtime.services import Services
from barpoint.storage.preferences import Preferences
from barpoint.text import joined, sentences, t
from barpoint.ui import verdict
from barpoint.ui.icons import link_tool, tool
from barpoint.ui.markup import NOTHING, Child, button, h, join
from barpoint.ui.question import stakes, task
from barpoint.ui.views import BoardView

_DEEPER = 3


@dataclass(frozen=True, slots=True)
class Puzzle:
    question: Question
    is_marking: bool = False
    analysis: Analysis | None = None
    decision: Decision | None = None
    """The answer, as it was marked."""

    @property
    def state(self) -> State:
        return self.question.state


class Marked(Msg):
    """A screen looks out for this. The answer is right if the decision has no grade."""

    decision: Decision


class MarkingFailed(Msg):
    error: BarpointError


class Reveal(Msg):
    """Where there is nothing to decide, this stands in for an answer."""


class TryAgain(Msg): ...


class SharePuzzle(Msg): ...


_Own = Marked | MarkingFailed | Reveal | TryAgain | SharePuzzle
Message = _Own | question.Answer | question.Message | analysis.Message


def start(state: State) -> Next[Puzzle, Message]:
    """Whatever the engine was doing for the last puzzle is cancelled."""
    spoken = say(joined(" · ", caption(state), stakes(state)))
    return Puzzle(Question.of(state)), [*stop(), spoken, run(_warm_up, state)]


def stop() -> list[Effect[Never]]:
    """For a screen that puts its puzzle away and stays open."""
    return [*analysis.stop(), cancel("mark")]


def update(model: Puzzle, message: Message, shared: Shared) -> Next[Puzzle, Message]:
    if isinstance(message, _Own):
        return _update_own(model, message, shared)
    if model.analysis and isinstance(message, analysis.Message):
        shown, effects = analysis.update(model.analysis, message)
        return replace(model, analysis=shown), effects
    if model.analysis or model.is_marking:
        return model, []
    if isinstance(message, question.Message):
        asked, effects = question.update(model.question, message)
        return replace(model, question=asked), effects
    if isinstance(message, question.Answer):
        marking = run(_mark, model.state, model.question.action(message)).named("mark").on_error(MarkingFailed)
        return replace(model, is_marking=True), [marking]
    return model, []


def _update_own(model: Puzzle, message: _Own, shared: Shared) -> Next[Puzzle, Message]:
    match message:
        case Marked(decision):
            shown, effects = analysis.start(model.state, shared.preferences, decision)
            marked = Puzzle(model.question, False, shown, decision)
            return marked, [*effects, scroll_to_top("#panel, .study"), say(analysis.spoken(shown))]
        case MarkingFailed(error):
            return replace(model, is_marking=False), [toast(error.message)]
        case Reveal():
            shown, effects = analysis.start(model.state, shared.preferences)
            return replace(model, analysis=shown), effects
        case TryAgain():
            return start(model.state)
        case SharePuzzle():
            link = shared.link_to(f"drill={make_drill_link(Card.of(model.state))}")
            return model, [share(sentences(t("A backgammon drill."), caption(model.state)), link)]
    assert_never(message)


async def mark(engine: Engine, state: State, action: Event | None) -> Decision | None:
    """As deeply as a review would judge it. An opening play or reply is judged by our rollouts."""
    if isinstance(action, Play) and (opening := opening_at(state)):
        searched = await engine.rank_plays(state, include=[after_steps(state.position, action.steps)])
        return play_decision(state, action, with_rollouts(opening, searched), True)
    decision = await judge(engine, state, action)
    return await judge(engine, state, action, _DEEPER) if decision and decision.is_doubtful else decision


async def _mark(services: Services, state: State, action: Event | None) -> Marked:
    if decision := await mark(await services.device.engine(), state, action):
        return Marked(decision)
    raise BarpointError(t("There is nothing to decide in this position."))


async def _warm_up(services: Services, state: State) -> None:
    """The engine starts while the player thinks."""
    await (await services.device.engine()).chances(state)


def caption(state: State) -> str:
    """A collection may also hold positions with nothing to decide."""
    return task(state) if is_question(state) else t("Who is the favourite?")


def view(
    model: Puzzle,
    preferences: Preferences,
    title: str,
    onward: Child,
    origin: Child = None,
    extras: Extras | None = None,
) -> BoardView:
    """`origin` is said under the question, and `onward` is the button that follows the answer."""
    state, board = model.state, question.view(model.question, preferences, title)
    has_answer = is_question(state)
    tools = join(
        has_answer and tool("share", t("Share this drill"), SharePuzzle()), link_tool("menu", t("Menu"), "menu")
    )
    board = replace(board, tools=tools, panel_shown=True)
    if model.analysis:
        extras, decision = extras or Extras(), model.analysis.decision
        if model.decision and decision and not decision.grade:
            headline = verdict.headline(decision, model.analysis.shows_figures)
            extras = extras._replace(title=sentences(t("Right!"), headline))
        panel = h("div.study.puzzle.tight", analysis.card(model.analysis, board.seating, extras))
        dock = h("div.row", has_answer and button(t("Try again"), TryAgain()), onward)
        return analysis.on_board(replace(board, status="", alert=False, panel=panel, dock=dock), model.analysis)
    asked = h("h2", caption(state)), h("p", stakes(state, has_strips=True)), h("div.muted", origin)
    board = replace(board, panel=h("div.study.puzzle", h("div.lesson", asked, tabindex=0)))
    if model.is_marking:
        return replace(board, status=t("Thinking…"), dock=NOTHING)
    if not has_answer:
        return replace(board, status="", dock=button(t("Show the answer"), Reveal(), kind="primary"), reach=None)
    return board
