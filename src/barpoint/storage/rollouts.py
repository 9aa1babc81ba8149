"""Rollouts, kept by their position."""

import zlib
from contextlib import suppress
from dataclasses import replace

from barpoint.coach.drills import Card
from barpoint.engine.rollout import Rollout
from barpoint.errors import BarpointError
from barpoint.rules.state import Phase, State
from barpoint.storage.attachments import fields_of, number_in
from barpoint.storage.facts import FactType
from barpoint.storage.library import Library
from barpoint.storage.object_stores import ROLLOUTS


def _trials(text: str) -> tuple[float, float, str]:
    data = fields_of(text)
    lines = data["lines"] if isinstance(data.get("lines"), list) else ()
    return sum(number_in(line, "played") for line in lines if isinstance(line, dict)), number_in(data, "trials"), text


ROLLOUT = FactType[str](ROLLOUTS, str, str, lambda one, other: max(one, other, key=_trials))
"""Rollouts with one key play the same trials, so the one that has played more holds all of the other."""


def rollout_key(rollout: Rollout) -> str:
    plays = sorted((play.position.mover, play.position.opponent) for play in rollout.plays)
    recipe = repr((rollout.engine_identity, rollout.seed, rollout.is_full, plays))
    return f"{position_key(rollout.state)}{zlib.crc32(recipe.encode(errors='replace')):08x}"


async def save_rollout(library: Library, rollout: Rollout) -> None:
    await library.add(ROLLOUT, rollout_key(rollout), rollout.dump(), quietly=True)


async def rollouts_of(library: Library, state: State) -> list[Rollout]:
    """The most thorough first. One that cannot be read stays where it is, for backups to keep."""
    prefix, found = position_key(state), []
    keys = [(ROLLOUTS, key) for key in await library.database.keys(ROLLOUTS) if key.startswith(prefix)]
    for text in await library.database.get(keys):
        with suppress(BarpointError):
            found.append(Rollout.load(text or ""))
    return sorted(found, key=lambda each: (each.is_full, each.played), reverse=True)


def position_key(state: State) -> str:
    """The same from either seat, and for a double and its answer."""
    asked = replace(state, offers=0, phase=Phase.ROLL) if state.offers == 1 else state
    return f"{Card.of(asked).key_text} "
