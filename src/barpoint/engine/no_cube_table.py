"""Match winning chances with no cube, by recursion over the results of one game."""

from functools import cache

from barpoint.rules import Rules

# From the engine's cubeless money play. tests/engine/test_match_equity.py holds them against the shipped nets.
GAMMON_RATE = 0.27
"""The share of games that end in a gammon or a backgammon, from either starting position."""
BACKGAMMON_RATE = 0.012
STARTERS_CHANCE = 0.525
"""Of winning the game, for a player who starts with a fresh roll."""


@cache
def last_winners_chance(away: int, opponent_away: int, rules: Rules) -> float:
    """For the player who won the last game. That matters only in portes, where they start the next."""
    if away <= 0:
        return 1.0
    win = STARTERS_CHANCE if rules is Rules.PORTES else 0.5
    backgammons = BACKGAMMON_RATE if rules.highest_level == 3 else 0.0
    chance = 0.0
    for points, share in ((1, 1 - GAMMON_RATE), (2, GAMMON_RATE - backgammons), (3, backgammons)):
        chance += share * win * last_winners_chance(away - points, opponent_away, rules)
        chance += share * (1 - win) * (1 - last_winners_chance(opponent_away - points, away, rules))
    return chance
