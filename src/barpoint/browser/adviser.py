"""Everything that the play screen asks of the engine: the computer's choices, hints and the tutor. It loads late."""

import random
from dataclasses import replace
from typing import TYPE_CHECKING

from barpoint.app.advice import Advice, Caution, PlayHint, with_first_try, with_hint
from barpoint.app.starting import level_named
from barpoint.app.table import Act, Done, Intent, RollDice, SetSteps
from barpoint.browser.engine_worker import worker_engine
from barpoint.coach.tutor import second_opinion
from barpoint.engine.opponent import choose
from barpoint.errors import BarpointError
from barpoint.rules.events import Event, Play
from barpoint.rules.state import Phase
from barpoint.view.advice import advised, spoken
from barpoint.view.stage import Stage

if TYPE_CHECKING:
    from barpoint.browser.screens.play import PlayScreen


class Adviser:
    def __init__(self, screen: "PlayScreen") -> None:
        self._screen, self._engine = screen, worker_engine()
        self.advice: Advice | None = None

    @property
    def is_cautioning(self) -> bool:
        return isinstance(self.advice, Caution)

    def decorate(self, stage: Stage) -> Stage:
        return advised(stage, self.advice) if self.advice else stage

    async def warm_up(self) -> None:
        await self._engine.chances(self._screen.table.state)

    async def computer_choice(self) -> Event | None:
        """It is given the state alone: never the saved match, which holds the dice seed."""
        table = self._screen.table
        level = level_named(table.saved.level)
        return await choose(self._engine, table.state, level, random.SystemRandom(), not table.resignation_was_refused)

    async def hint(self) -> None:
        screen = self._screen
        state = screen.table.state
        if not screen.table.person_acts or state.resignation or state.phase in (Phase.OPENING, Phase.OVER):
            raise BarpointError("A hint is for your own turn, once the game is under way.")
        advice = PlayHint(await self._engine.rank_plays(state)) if state.dice else await self._engine.judge_cube(state)
        if isinstance(advice, PlayHint) and not advice.plays:
            raise BarpointError("No checker can move with this roll.")
        if screen.table.state is state:
            screen.send(SetSteps(()))
            screen.amend(with_hint(screen.table.saved))
            self._show(advice)

    async def vet(self, event: Event | None) -> None:
        """Let the player's action stand, unless it is a blunder."""
        screen, table = self._screen, self._screen.table
        try:
            opinion = await second_opinion(self._engine, table.state, event)
        except BarpointError:
            opinion = None  # A tutor that cannot load must not hold up the game.
        if screen.table is not table:
            return
        if opinion:
            screen.amend(with_first_try(table.saved, event))
            self._show(Caution(event, opinion))
        else:
            screen.send(_intent(event))

    def respond(self, choice: str) -> None:
        advice, screen = self.advice, self._screen
        match advice, choice:
            case PlayHint() as hint, "make":
                self.advice = None
                screen.send(SetSteps(hint.plays[hint.chosen].steps))
            case PlayHint() as hint, index if index.isdigit():
                screen.send(SetSteps(()))
                self._show(replace(hint, chosen=int(index)))
            case Caution() as caution, "why":
                self._show(replace(caution, shows_why=True))
            case Caution() as caution, "stand":
                screen.send(_intent(caution.event))
            case Caution(), "again":
                self.advice = None
                screen.send(SetSteps(()))
            case _:
                self.advice = None

    def _show(self, advice: Advice) -> None:
        self.advice = advice
        self._screen.shell.say(spoken(self._screen.table.state, advice))


def _intent(event: Event | None) -> Intent:
    return RollDice() if event is None else Done() if isinstance(event, Play) else Act(event)
