"""A board that asks for one decision: a play or a cube action. Whoever must decide sits at the bottom."""

from dataclasses import dataclass, replace
from typing import Never

from barpoint.components import board_input
from barpoint.components.board_input import BoardInput
from barpoint.rules import events
from barpoint.rules.state import State
from barpoint.runtime.effects import open_dialog
from barpoint.runtime.screen import Next
from barpoint.session.pending_play import Move, PendingPlay, pending_play_for
from barpoint.storage.preferences import Preferences
from barpoint.text import t
from barpoint.ui.actions import AskToDouble, Beaver, Done, Double, Pass, Roll, Take
from barpoint.ui.cards import double_question
from barpoint.ui.dock import action, turn_buttons
from barpoint.ui.markup import Markup, button, h
from barpoint.ui.prompts import prompt
from barpoint.ui.question import question_scene
from barpoint.ui.seating import YOU, Seating
from barpoint.ui.views import BoardView

_OPPONENT = t("Opponent")
_CUBE_ACTIONS: dict[type, events.Event] = {
    Double: events.Double(),
    Take: events.Take(),
    Pass: events.Drop(),
    Beaver: events.Beaver(),
}

Message = Move | AskToDouble
"""The screen passes these to `update`."""
Answer = Done | Roll | Double | Take | Pass | Beaver
"""The screen handles these itself, with `Question.action`."""


@dataclass(frozen=True, slots=True)
class Question:
    state: State
    input: BoardInput[PendingPlay]

    @classmethod
    def of(cls, state: State) -> "Question":
        return cls(state, BoardInput(pending_play_for(state)))

    def action(self, answer: Answer) -> events.Event | None:
        """None is rolling without a double."""
        if isinstance(answer, Done) and self.input.mode:
            return events.Play(self.input.mode.turn.steps)
        return _CUBE_ACTIONS.get(type(answer))


def update(model: Question, message: Message) -> Next[Question, Never]:
    if isinstance(message, AskToDouble):
        return model, [open_dialog(double_question(model.state))]
    moved, effects = board_input.update(model.input, message)
    return replace(model, input=moved), effects


def seating_for(state: State, preferences: Preferences) -> Seating:
    me = state.actor
    return Seating((_OPPONENT, YOU) if me else (YOU, _OPPONENT), me, preferences.colour == "light", me)


def _buttons(state: State, play: PendingPlay | None) -> Markup:
    """Cube actions keep their spots whichever is right. They lie above Next, so a double tap answers nothing."""
    if play:
        return turn_buttons(state, play)
    doubling = action("double"), button(t("No double"), Roll(), aria_keyshortcuts="r")
    return h("div.row.cube-answers", turn_buttons(state, None) if state.offers else doubling)


def view(model: Question, preferences: Preferences, title: str) -> BoardView:
    """The board, its status line and its buttons. The screen adds its panel with `replace`."""
    state, play, refusal = model.state, model.input.mode, model.input.refusal
    seating = seating_for(state, preferences)
    # Until a checker has moved, the question itself says what to do.
    has_prompt = (play.turn.steps or play.turn.is_complete) if play else state.offers
    return BoardView(
        title,
        state,
        seating,
        question_scene(state, seating.bottom, play),
        status=refusal or (prompt(state, play, seating) if has_prompt else ""),
        alert=bool(refusal),
        dock=_buttons(state, play),
        reach=model.input.reach,
    )
