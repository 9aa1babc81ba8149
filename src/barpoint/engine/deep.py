"""Searches of depths 3 and 4, cut into short requests. Workers can share those, and none holds up a cancellation."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.engine.wire import Task, make_request, parse_numbers
from barpoint.rules import ROLLS, Phase, Position, State
from barpoint.rules.position import HOME, rearmost


class Filter(NamedTuple):
    """Which plays go on to a depth: up to `most` that are within `margin` of the best."""

    most: int
    margin: float


CallAll = Callable[[Sequence[bytes]], Awaitable[list[bytes]]]

DEEPEST_IN_KERNEL = 2
FILTERS = {3: Filter(5, 0.04), 4: Filter(4, 0.025)}

# Fixed, because a split by the number of workers would change how the sum rounds.
_ROLLS_A_REQUEST = {3: 7, 4: 1}
# A play passes another only by this much, so a decided race keeps the natural order that the kernel gave it.
_TIE = 1e-4


async def judge_cubes(call_all: CallAll, states: Sequence[State], depth: int) -> list[CubeVerdict]:
    """A verdict for each state, at any depth."""
    shares = [_shares(state, depth) for state in states]
    requests = [
        make_request(Task.JUDGE_CUBE, state, depth, rolls=rolls)
        for state, share in zip(states, shares, strict=True)
        for rolls in share
    ]
    replies = map(parse_numbers, await call_all(requests))
    return [
        verdict_of(state, *map(sum, zip(*[next(replies) for _ in share], strict=True)))
        for state, share in zip(states, shares, strict=True)
    ]


def _shares(state: State, depth: int) -> list[tuple[int, int]]:
    # The kernel may solve a bear-off outright, and searches one quickly where it cannot.
    is_bear_off = max(rearmost(state.position.mover), rearmost(state.position.opponent)) <= HOME
    step = len(ROLLS) if is_bear_off else _ROLLS_A_REQUEST.get(depth, len(ROLLS))
    return list(pairwise(range(0, len(ROLLS) + 1, step)))


def verdict_of(state: State, no_double: float, double_take: float, *chances: float) -> CubeVerdict:
    available = state.offers == 1 or replace(state, phase=Phase.ROLL, resignation=None).can_double
    beavers = replace(state, phase=Phase.DOUBLED, resignation=None).can_beaver
    if available and 0 < state.settings.length <= state.scores[1 - state.turn] + state.cube.value:
        # A loss already loses the match, so a taken double costs nothing. Any lead for waiting is the search's error.
        no_double = min(no_double, double_take)
    return CubeVerdict(no_double, double_take, 1.0, possible_chances(*chances), available, beavers)


def possible_chances(win: float, *others: float) -> Chances:
    """A mean of samples can stray a little outside what is possible."""
    win = min(max(win, 0.0), 1.0)
    chances = [win]
    for most, gammon, backgammon in ((win, *others[:2]), (1 - win, *others[2:])):
        chances.append(min(max(gammon, 0.0), most))
        chances.append(min(max(backgammon, 0.0), chances[-1]))
    return Chances(*chances)


def on_roll(state: State, position: Position, player: int) -> State:
    """The game with `player` about to roll, where `position` is seen by the player on turn in `state`."""
    seen = position if player == state.turn else position.turned()
    return replace(state, position=seen, turn=player, phase=Phase.ROLL, dice=None, offers=0, resignation=None)


async def deepen(
    call_all: CallAll, state: State, plays: Sequence[RankedPlay], depth: int, include: Collection[Position]
) -> tuple[RankedPlay, ...]:
    """Take a ranking one depth further."""
    most, margin = FILTERS[depth]
    chosen = [
        play
        for rank, play in enumerate(plays)
        if play.position in include or (rank < most and play.equity >= plays[0].equity - margin)
    ]
    verdicts = await judge_cubes(call_all, [on_roll(state, play.position, 1 - state.turn) for play in chosen], depth)
    deeper = {
        play: replace(play, equity=-verdict.equity, chances=verdict.chances.turned(), depth=depth)
        for play, verdict in zip(chosen, verdicts, strict=True)
    }
    # A deeper search moves all the plays by much the same, so those left out keep their distance from the former best.
    drift = deeper[plays[0]].equity - plays[0].equity
    updated = [deeper.get(play) or replace(play, equity=play.equity + drift) for play in plays]
    ranked = sorted(enumerate(updated), key=lambda entry: _TIE * entry[0] - entry[1].equity)
    return with_falling_equities([play for _, play in ranked])


def with_falling_equities(plays: Sequence[RankedPlay]) -> tuple[RankedPlay, ...]:
    """No play may show a higher equity than one that is ranked above it."""
    shown = list(plays[:1])
    for play in plays[1:]:
        shown.append(replace(play, equity=shown[-1].equity) if play.equity > shown[-1].equity else play)
    return tuple(shown)
