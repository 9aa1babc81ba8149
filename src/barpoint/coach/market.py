"""What a player risks by not doubling: the rolls after which the opponent would pass."""

from dataclasses import dataclass, replace

from barpoint.coach.replies import on_roll, replies_from
from barpoint.engine.engine import Engine
from barpoint.engine.match_equity import Payoffs
from barpoint.rules.dice import ROLLS, Dice
from barpoint.rules.state import Cube, State


@dataclass(frozen=True, slots=True)
class Market:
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
