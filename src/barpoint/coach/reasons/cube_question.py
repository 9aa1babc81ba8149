"""A cube decision, with the figures that its reasons share: take points, and the rolls that lose the market."""

from dataclasses import dataclass, replace
from functools import cached_property

from barpoint.coach.replies import replies_from
from barpoint.coach.take_points import CUBE_EFFICIENCY, can_redouble, take_points
from barpoint.engine.answers import Chances, CubeVerdict
from barpoint.engine.deep import on_roll
from barpoint.engine.engine import Engine
from barpoint.engine.match_equity import Payoffs
from barpoint.rules.dice import ROLLS, Dice
from barpoint.rules.position import CHECKERS, OFF, pips
from barpoint.rules.state import Cube, Phase, Settings, State

_RACE_EFFICIENCY = 0.6


@dataclass(frozen=True, slots=True)
class Market:
    """What a player risks by not doubling."""

    lost: dict[Dice, int]
    """For each roll, best first: after how many of the 36 replies the game is won, or a double would be passed."""

    @property
    def losers(self) -> list[Dice]:
        """The rolls that lose the market against most replies."""
        return [dice for dice, replies in self.lost.items() if replies > 18]

    @property
    def ways(self) -> int:
        return sum(ways for dice, ways in ROLLS if dice in self.losers)

    @property
    def share(self) -> float:
        """Of the 1,296 pairs of a roll and a reply."""
        return sum(ways * self.lost.get(dice, 0) for dice, ways in ROLLS) / 36**2


async def market_of(engine: Engine, state: State) -> Market:
    """For the player on turn, who has not yet rolled."""
    doubler, cube = state.turn, state.cube.value
    rolling = on_roll(state, state.position, doubler)
    taken = replace(rolling, cube=Cube(2 * cube, 1 - doubler))
    # The taker's equity is scaled to the doubled cube, where a pass is worth this.
    passing = Payoffs(taken, 1 - doubler).equity(-cube)
    lost = {}
    for roll in sorted(await replies_from(engine, rolling), key=lambda roll: -roll.equity):
        position = roll.play.position if roll.play else state.position
        if position.is_finished:
            lost[roll.dice] = 36
        else:
            equities = await engine.roll_equities(on_roll(taken, position, 1 - doubler))
            lost[roll.dice] = sum(ways for dice, ways in ROLLS if equities[dice] < passing)
    return Market(lost)


@dataclass(frozen=True)
class CubeQuestion:
    state: State
    verdict: CubeVerdict
    market: Market | None = None
    """Where the engine has been asked."""

    @property
    def is_answer(self) -> bool:
        """Whether "you" is the player who has been doubled."""
        return self.state.phase is Phase.DOUBLED

    @property
    def favours_doubler(self) -> bool:
        """Whether the verdict rests on the doubler's strength: a double, too good to double, or a pass."""
        return not self.verdict.should_take if self.is_answer else not self.is_early

    @property
    def is_early(self) -> bool:
        return not self.verdict.should_double and self.verdict.should_take

    @property
    def stake(self) -> int:
        return 2 * self.state.cube.value

    @property
    def doubler_needs(self) -> int:
        """Points; 0 for money."""
        return max(self.state.settings.length - self.state.scores[self.state.turn], 0)

    @property
    def taker_needs(self) -> int:
        return max(self.state.settings.length - self.state.scores[1 - self.state.turn], 0)

    @property
    def taker_can_redouble(self) -> bool:
        return can_redouble(self.state, 1 - self.state.turn, self.stake) and self._efficiency > 0

    @cached_property
    def take_point(self) -> float:
        """With this position's gammons, and redoubles."""
        return take_points(self.state, self.verdict.chances, self._efficiency).real

    @property
    def take_point_if_never_gammoned(self) -> float:
        chances = self.verdict.chances
        spared = Chances(chances.win, 0, 0, chances.lose_gammon, chances.lose_backgammon)
        return take_points(self.state, spared, self._efficiency).real

    @property
    def take_point_for_money(self) -> float:
        money = replace(self.state, settings=Settings(0, cube_limit=self.state.settings.cube_limit))
        return take_points(money, self.verdict.chances, self._efficiency).real

    @property
    def _efficiency(self) -> float:
        """The cube is worth less in a race, and nothing to a taker who is sure to be off in one roll."""
        position = self.state.position
        if position.has_contact:
            return CUBE_EFFICIENCY
        return 0 if pips(position.opponent) <= 3 and CHECKERS - position.opponent[OFF] <= 2 else _RACE_EFFICIENCY
