"""Rollouts, kept by their position."""

import zlib
from dataclasses import replace
from functools import partial

from barpoint.coach.drills import Card
from barpoint.engine.rollout import Rollout
from barpoint.rules.state import Phase, State
from barpoint.storage.library import FactType, Library
from barpoint.storage.object_stores import ROLLOUTS

ROLLOUT = FactType(ROLLOUTS, Rollout.load, Rollout.dump, partial(max, key=lambda each: (each.played, each.dump())))
"""Rollouts with one key play the same trials, so the one that has played more holds all of the other."""


def rollout_key(rollout: Rollout) -> str:
    plays = sorted((play.position.mover, play.position.opponent) for play in rollout.plays)
    recipe = repr((rollout.engine_identity, rollout.seed, rollout.is_full, plays))
    return f"{position_key(rollout.state)}{zlib.crc32(recipe.encode(errors='replace')):08x}"


async def save_rollout(library: Library, rollout: Rollout) -> None:
    await library.add(ROLLOUT, rollout_key(rollout), rollout)


async def rollouts_of(library: Library, state: State) -> list[Rollout]:
    """The most thorough first."""
    found = (await library.facts(ROLLOUT, position_key(state))).values()
    return sorted(found, key=lambda each: (each.is_full, each.played), reverse=True)


def position_key(state: State) -> str:
    """The same from either seat, and for a double and its answer."""
    asked = replace(state, offers=0, phase=Phase.ROLL) if state.offers == 1 else state
    return f"{Card.of(asked).key_text} "
