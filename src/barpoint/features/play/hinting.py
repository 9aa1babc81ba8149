"""The hint that a player asks for during a game."""

from collections.abc import Callable
from dataclasses import replace

from barpoint.browser.engine_worker import worker_engine
from barpoint.errors import BarpointError
from barpoint.rules.state import Phase, State
from barpoint.session.runner import SessionRunner
from barpoint.session.session import SetSteps
from barpoint.session.take_back import with_hint
from barpoint.text import t
from barpoint.ui.hint_panel import Hint, PlayHint, spoken, with_hint_shown
from barpoint.ui.views import BoardView


class Hinter:
    def __init__(self, session: SessionRunner, say: Callable[[str], None]) -> None:
        self._session, self._say = session, say
        self._given: tuple[State, Hint] | None = None
        self._hides_steps = False

    @property
    def _hint(self) -> Hint | None:
        """A hint goes when its turn does."""
        return self._given[1] if self._given and self._given[0] is self._session.table.state else None

    def shown_on(self, stage: BoardView) -> BoardView:
        hint = self._hint
        return with_hint_shown(stage, hint, self._hides_steps) if hint else stage

    async def give(self) -> None:
        session, engine, state = self._session, worker_engine(), self._session.table.state
        if not session.table.person_acts or state.resignation or state.phase in (Phase.OPENING, Phase.OVER):
            raise BarpointError(t("A hint is for your own turn, once the game is under way."))
        hint = PlayHint(await engine.rank_plays(state)) if state.dice else await engine.judge_cube(state)
        if isinstance(hint, PlayHint) and not hint.plays:
            raise BarpointError(t("No checker can move with this roll."))
        if session.table.state is state:
            session.amend(with_hint(session.table.record))
            self._show(hint)

    def respond(self, choice: str) -> None:
        hint, self._given = self._hint, None
        if isinstance(hint, PlayHint) and choice == "make":
            self._session.send(SetSteps(hint.play.steps))
        elif isinstance(hint, PlayHint) and choice.isdigit():
            self._show(replace(hint, chosen=int(choice)))

    def reveal_steps(self) -> bool:
        """Put the player's own steps back on the board. Returns whether the hint was hiding any."""
        was_hiding, self._hides_steps = self._hint is not None and self._hides_steps, False
        return was_hiding

    def _show(self, hint: Hint) -> None:
        table = self._session.table
        self._given, self._hides_steps = (table.state, hint), bool(table.record.steps)
        self._say(spoken(table.state, hint))
