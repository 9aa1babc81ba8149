"""The opening plays and the replies to them, for money, as our own rollouts rank them.

`python -m tools.roll_out_openings` writes the table: the best two plays at depth 2, and up to three more within 0.03.
"""

from collections.abc import Sequence
from dataclasses import astuple, replace
from functools import cache
from typing import NamedTuple

from barpoint.coach.decisions import after_steps
from barpoint.coach.opening_table import TABLE
from barpoint.coach.terms import ROLLED
from barpoint.engine.answers import Chances, RankedPlay
from barpoint.engine.deep import with_falling_equities
from barpoint.engine.rollout import RolledPlay
from barpoint.formats.log import make_word, parse_word
from barpoint.rules.dice import Dice
from barpoint.rules.events import Play
from barpoint.rules.position import START, Position
from barpoint.rules.state import Cube, Phase, Settings, State

_SCALE = 1000


class Opening(NamedTuple):
    state: State
    plays: tuple[RankedPlay, ...]
    """Best first."""
    answers: "Opening | None" = None
    """For a reply, the first roll. Its best play was made."""


def opening_state(dice: Dice, first_play: Position | None = None) -> State:
    return State(Settings(0), first_play.turned() if first_play else START, 1, Phase.PLAY, dice)


def make_row(rolls: Sequence[Dice], plays: Sequence[RolledPlay]) -> str:
    """The rolls so far, and then each play with its equity and five chances, in thousandths."""
    row = [" ".join(f"{high}{low}" for high, low in rolls)]
    for play in plays:
        figures = (str(round(_SCALE * each)) for each in (play.equity, *astuple(play.chances)))
        row.append(" ".join([make_word(Play(play.steps)), *figures]))
    return ";".join(row)


@cache
def openings() -> dict[tuple[Position, Dice], Opening]:
    by_rolls: dict[str, Opening] = {}
    for row in TABLE.split("\n"):
        rolls, *entries = row.split(";")
        first = by_rolls.get(rolls[:-3])
        state = opening_state((int(rolls[-2]), int(rolls[-1])), first and first.plays[0].position)
        by_rolls[rolls] = Opening(state, tuple(_play(entry, state.position) for entry in entries), first)
    return {(each.state.position, each.state.dice): each for each in by_rolls.values() if each.state.dice}


def opening_at(state: State) -> Opening | None:
    if state.dice is None or state.settings != Settings(0) or state.cube != Cube():
        return None
    return openings().get((state.position, (max(state.dice), min(state.dice))))


def with_rollouts(opening: Opening, searched: Sequence[RankedPlay]) -> tuple[RankedPlay, ...]:
    """A play that was not rolled out keeps its distance from the search's best, and never passes one that was."""
    rolled, drift = {play.position for play in opening.plays}, opening.plays[0].equity - searched[0].equity
    rest = (replace(play, equity=play.equity + drift) for play in searched if play.position not in rolled)
    return with_falling_equities([*opening.plays, *rest])


def _play(entry: str, position: Position) -> RankedPlay:
    word, *figures = entry.split()
    play, (equity, *chances) = parse_word(word), (int(each) / _SCALE for each in figures)
    assert isinstance(play, Play)
    return RankedPlay(play.steps, after_steps(position, play.steps), equity, Chances(*chances), ROLLED)
