"""What the computer does on its turn. It sees the state alone, and never the dice to come."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol, TypeVar

from barpoint.engine.answers import CubeVerdict, RankedPlay
from barpoint.engine.deep import DEEPEST_IN_KERNEL, FILTERS
from barpoint.engine.engine import Engine
from barpoint.engine.levels import Level
from barpoint.engine.resigning import certain_loss, is_enough
from barpoint.rules import OFF, Accept, Beaver, Double, Drop, Event, Phase, Play, Refuse, Resign, State, Take
from barpoint.rules.position import HOME

# A weak level errs only among plays that a person might consider.
_MOST_CONSIDERED = 10
_WORST_LOSS_IN_NOISES = 2.5
# Depth 4 takes seconds while there is contact.
_DEEPEST_WITH_CONTACT = 3
_CLOSE_CUBE = {3: 0.12, 4: 0.06}

Answer = TypeVar("Answer")


class Noise(Protocol):
    """A source of chance, such as `random.Random`."""

    def gauss(self, mu: float, sigma: float) -> float: ...


async def choose(engine: Engine, state: State, level: Level, rng: Noise, may_resign: bool = True) -> Event | None:
    """The action of the player who must act, or None where they should roll or the game is over.

    It resigns only a certain loss. After a refusal, pass `may_resign=False` so that it plays on.
    """
    if state.resignation:
        return Accept() if await is_enough(engine, state, state.resignation.level) else Refuse()
    if state.phase is Phase.PLAY:
        plays = await _search(engine.rank_plays, _has_a_rival, state, level)
        return Play(_pick(state, plays, level, rng).steps if plays else ())
    if state.phase is Phase.DOUBLED:
        return await _answer_double(engine, state, level, rng)
    if state.phase is not Phase.ROLL:
        return None
    if may_resign and (loss := await certain_loss(engine, state)):
        return Resign(state.turn, loss)
    return Double() if state.can_double and await _wants_to_double(engine, state, level, rng) else None


async def _search(
    search: Callable[[State, int], Awaitable[Answer]],
    is_close: Callable[[Answer, int], bool],
    state: State,
    level: Level,
) -> Answer:
    """Deeper while the choice is close. Time is never a reason to stop, so that every device makes the same choice."""
    depth = min(level.depth, DEEPEST_IN_KERNEL)
    deepest = min(level.depth, _DEEPEST_WITH_CONTACT) if state.position.has_contact else level.depth
    while True:
        answer, depth = await search(state, depth), depth + 1
        if depth > deepest or not is_close(answer, depth):
            return answer


def _has_a_rival(plays: Sequence[RankedPlay], depth: int) -> bool:
    return len(plays) > 1 and plays[0].equity - plays[1].equity <= FILTERS[depth].margin


def _is_near_doubling(verdict: CubeVerdict, depth: int) -> bool:
    return abs(verdict.doubled - verdict.no_double) < _CLOSE_CUBE[depth]


def _is_near_passing(verdict: CubeVerdict, depth: int) -> bool:
    return abs(verdict.double_take - verdict.double_pass) < _CLOSE_CUBE[depth]


def _pick(state: State, plays: Sequence[RankedPlay], level: Level, rng: Noise) -> RankedPlay:
    best = plays[0]
    if not level.noise:
        return best
    floor = best.equity - _WORST_LOSS_IN_NOISES * level.noise
    considered = [play for play in plays[:_MOST_CONSIDERED] if play.equity >= floor]
    if not state.position.has_contact:
        # Even a beginner brings checkers home and takes them off.
        considered = [play for play in considered if _progress(play) >= _progress(best)]
    return max(considered, key=lambda play: rng.gauss(play.equity, level.noise))


def _progress(play: RankedPlay) -> tuple[int, int]:
    side = play.position.mover
    return side[OFF], -sum(count * (point - HOME) for point, count in enumerate(side) if point > HOME)


async def _wants_to_double(engine: Engine, state: State, level: Level, rng: Noise) -> bool:
    verdict = await _search(engine.judge_cube, _is_near_doubling, state, level)
    # The chance to double comes every turn, so noise both ways would nearly always double early. Weak levels are late.
    doubt = abs(rng.gauss(0, level.noise))
    nothing_to_lose = state.scores[1 - state.turn] + state.cube.value >= state.settings.length > 0
    is_obvious = not doubt or nothing_to_lose or verdict.double_take > verdict.double_pass + doubt
    return verdict.should_double and (is_obvious or verdict.doubled - verdict.no_double > doubt)


async def _answer_double(engine: Engine, state: State, level: Level, rng: Noise) -> Event:
    verdict = await _search(engine.judge_cube, _is_near_passing, state, level)
    # After a beaver it is the player on turn who answers.
    taking = verdict.double_take if state.actor == state.turn else -verdict.double_take
    if state.can_beaver and taking > level.noise:
        return Beaver()
    doubt = rng.gauss(0, level.noise) * min(1.0, 8 * verdict.chances.win, 8 * verdict.chances.lose)
    return Take() if taking + doubt > -verdict.double_pass else Drop()
