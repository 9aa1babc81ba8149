"""The questions that the engine answers, wherever its kernel runs."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol

from barpoint.engine.answers import Chances, CubeVerdict, EngineError, RankedPlay
from barpoint.engine.wire import Task, make_request, parse_numbers, parse_plays
from barpoint.rules import ROLLS, Dice, Phase, Position, Settings, State
from barpoint.rules.position import HOME, rearmost


class Kernel(Protocol):
    async def call(self, request: bytes) -> bytes:
        """Run one request through kernel.wasm. Raises EngineError where that cannot be done."""


class Engine:
    """Answers are for the player on turn. Depth is the number of rolls looked ahead: 0, 1 or 2."""

    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel

    async def rank_plays(
        self, state: State, depth: int = 2, include: Iterable[Position] = ()
    ) -> tuple[RankedPlay, ...]:
        """Every legal play, best first; none where no checker can move.

        The best is searched to the full depth, as are its close rivals and plays that lead to a position in `include`.
        """
        if state.dice is None:
            raise EngineError("There are no plays to rank until the dice are rolled.")
        return parse_plays(await self._kernel.call(make_request(Task.RANK_PLAYS, state, depth, include)))

    async def judge_cube(self, state: State, depth: int = 2) -> CubeVerdict:
        """The cube decision before the roll. While a double waits for its answer, it is still the doubler's."""
        no_double, double_take, *chances = await self._numbers(Task.JUDGE_CUBE, state, depth)
        available = state.offers == 1 or replace(state, phase=Phase.ROLL, resignation=None).can_double
        beavers = replace(state, phase=Phase.DOUBLED, resignation=None).can_beaver
        return CubeVerdict(no_double, double_take, 1.0, Chances(*chances), available, beavers)

    async def roll_equities(self, state: State, depth: int = 0) -> dict[Dice, float]:
        """The equity after each roll's best play, higher die first. Any dice already rolled are ignored."""
        equities = await self._numbers(Task.ROLL_EQUITIES, state, depth)
        return {dice: equity for (dice, _), equity in zip(ROLLS, equities, strict=True)}

    async def chances(self, state: State, depth: int = 0) -> Chances:
        """The chances before the roll. The state's own dice are ignored."""
        return (await self.judge_cube(state, depth)).chances

    async def bearoff_rolls(self, position: Position) -> float:
        """The exact mean number of rolls that the mover needs to bear off, if nothing is hit."""
        if rearmost(position.mover) > HOME:
            raise EngineError("A bear-off needs every checker to be home.")
        return (await self._numbers(Task.BEAROFF_ROLLS, State(Settings(), position), 0))[0]

    async def _numbers(self, task: Task, state: State, depth: int) -> tuple[float, ...]:
        return parse_numbers(await self._kernel.call(make_request(task, state, depth)))
