"""The base of the screens that put one question on the board."""

from barpoint.browser.moving import MovingScreen
from barpoint.browser.screen import PlainDialog
from barpoint.rules.events import Beaver, Double, Drop, Event, Play, Take
from barpoint.rules.state import State
from barpoint.session.pending_play import pending_play_for
from barpoint.text import t
from barpoint.ui.cards import double_question
from barpoint.ui.seating import YOU, Seating

_OPPONENT = t("Opponent")


class AskingScreen(MovingScreen):
    """Call `ask`, and write `answer`. Whoever must act sits at the bottom."""

    state: State

    def ask(self, state: State) -> None:
        self.state, self.hand, self.refusal = state, pending_play_for(state), ""

    def answer(self, action: Event | None) -> None:
        """None is rolling without a double."""
        raise NotImplementedError

    @property
    def seating(self) -> Seating:
        me = self.state.actor
        return Seating((_OPPONENT, YOU) if me else (YOU, _OPPONENT), me, self.shell.preferences.colour == "light", me)

    def do_done(self, _: str) -> None:
        if self.hand and self.hand.turn.is_complete:
            self.answer(Play(self.hand.turn.steps))

    def do_roll(self, _: str) -> None:
        self.answer(None)

    def do_ask_to_double(self, _: str) -> None:
        self.shell.show_dialog(PlainDialog(self.shell, lambda: double_question(self.state)))

    def do_double(self, _: str) -> None:
        self.shell.close_dialog()
        self.answer(Double())

    def do_take(self, _: str) -> None:
        self.answer(Take())

    def do_pass(self, _: str) -> None:
        self.answer(Drop())

    def do_beaver(self, _: str) -> None:
        self.answer(Beaver())
