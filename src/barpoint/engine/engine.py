"""The questions that the engine answers, wherever its kernel runs."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from zlib import crc32

from barpoint.engine.answers import Chances, CubeVerdict, EngineError, RankedPlay
from barpoint.engine.deep import DEEPEST_IN_KERNEL, FILTERS, deepen, judge_cubes, on_roll
from barpoint.engine.kernel import Kernel, map_concurrently
from barpoint.engine.wire import Task, check_depth, make_request, parse_numbers, parse_plays
from barpoint.rules import ROLLS, Dice, Position, Settings, State
from barpoint.rules.position import HOME, rearmost
from barpoint.text import t


class Engine:
    """Answers are for the player on turn. Depth is the number of rolls looked ahead, from 0 to 4.

    `jobs` is how many requests the kernel can work on at once. It changes no answer.
    """

    def __init__(self, kernel: Kernel, jobs: int = 1) -> None:
        self._kernel, self.jobs = kernel, jobs
        self._identity = ""

    async def identity(self) -> str:
        """Twelve characters that change whenever the search or the weights do. Store them with an answer."""
        if not self._identity:
            stamp = await self._kernel(make_request(Task.IDENTITY, State(Settings())))
            self._identity = f"{stamp[-2:].hex()}{crc32(stamp + repr(FILTERS).encode()):08x}"
        return self._identity

    async def rank_plays(
        self, state: State, depth: int = 2, include: Iterable[Position] = ()
    ) -> tuple[RankedPlay, ...]:
        """Every legal play, best first; none where no checker can move.

        The best is searched to the full depth, as are its close rivals and plays that lead to a position in `include`.
        """
        check_depth(depth)
        if state.dice is None:
            raise EngineError(t("There are no plays to rank until the dice are rolled."))
        include = tuple(include)
        request = make_request(Task.RANK_PLAYS, state, depth, include)
        plays = parse_plays(await self._kernel(request))
        for further in range(DEEPEST_IN_KERNEL + 1, depth + 1) if plays else ():
            plays = await deepen(self._call_all, state, plays, further, include)
        return plays

    async def judge_cube(self, state: State, depth: int = 2) -> CubeVerdict:
        """The cube decision before the roll. While a double waits for its answer, it is still the doubler's."""
        check_depth(depth)
        return (await judge_cubes(self._call_all, [state], depth))[0]

    async def roll_equities(self, state: State, depth: int = 0) -> dict[Dice, float]:
        """The equity after each roll's best play, higher die first. Any dice already rolled are ignored."""
        check_depth(depth)
        rolls = [dice for dice, _ in ROLLS]
        if depth <= DEEPEST_IN_KERNEL:
            equities = parse_numbers(await self._kernel(make_request(Task.ROLL_EQUITIES, state, depth)))
            return dict(zip(rolls, equities, strict=True))

        async def equity_of(dice: Dice) -> float:
            if plays := await self.rank_plays(replace(state, dice=dice), depth):
                return plays[0].equity
            return -(await self.judge_cube(on_roll(state, state.position, 1 - state.turn), depth)).equity

        return dict(zip(rolls, await map_concurrently(equity_of, rolls, self.jobs), strict=True))

    async def chances(self, state: State, depth: int = 0) -> Chances:
        """The chances before the roll. The state's own dice are ignored."""
        return (await self.judge_cube(state, depth)).chances

    async def bearoff_rolls(self, position: Position) -> float:
        """The exact mean number of rolls that the mover needs to bear off, if nothing is hit."""
        if rearmost(position.mover) > HOME:
            raise EngineError(t("A bear-off needs every checker to be home."))
        return parse_numbers(await self._kernel(make_request(Task.BEAROFF_ROLLS, State(Settings(), position))))[0]

    async def _call_all(self, requests: Sequence[bytes]) -> list[bytes]:
        return await map_concurrently(self._kernel, requests, self.jobs if len(requests) > 1 else 1)
