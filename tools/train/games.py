"""Seeded matches between computer players, and their results with the luck of the dice taken out."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from barpoint.engine import Engine
from barpoint.engine.levels import Level
from barpoint.engine.opponent import choose
from barpoint.rules import ROLLS, Match, NextGame, Phase, Roll, Settings
from barpoint.rules.rolling import roll_from


class Player(NamedTuple):
    engine: Engine
    level: Level


async def play_match(players: Sequence[Player], settings: Settings, seed: int) -> Match:
    """For money, one game. The dice depend only on the seed."""
    dice, noise, match = Random(f"dice {seed}"), Random(f"noise {seed}"), Match.new(settings)
    throws = ((dice.randint(1, 6), dice.randint(1, 6)) for _ in count())
    while (state := match.state).match_winner is None and (settings.length or not state.result):
        engine, level = players[state.actor]
        event = NextGame() if state.result else await choose(engine, state, level, noise, may_resign=False)
        event = event or roll_from(state, throws).roll
        assert event
        match = match.after(event)
    return match


async def luck_in(engine: Engine, game: Match) -> float:
    """What the dice gave player 0 after the first roll. It averages zero, so taking it away biases nothing."""
    luck = 0.0
    for _, before, event, _ in game.moments():
        if isinstance(event, Roll) and before.phase is Phase.ROLL:
            equities = await engine.roll_equities(before)
            mean = sum(ways * equities[dice] for dice, ways in ROLLS) / 36
            luck += (equities[max(event.dice), min(event.dice)] - mean) * before.cube.value * (1 - 2 * event.player)
    return luck


async def duel(first: Player, second: Player, settings: Settings, seed: int) -> tuple[float, float]:
    """The first player's points a game, as scored and with luck taken out, over one game from each seat.

    `settings` is for money or a one-point match.
    """
    scored = adjusted = 0.0
    for sign, players in ((1, (first, second)), (-1, (second, first))):
        game = await play_match(players, settings, seed)
        result = game.state.result
        assert result
        points = (1 if settings.length else result.points) * (1 - 2 * result.winner)
        scored += sign * points / 2
        adjusted += sign * (points - await luck_in((first, second)[seed % 2].engine, game)) / 2
    return scored, adjusted
