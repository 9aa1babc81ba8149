"""Seeded positions from the engine's own games, of the kinds by which it is tuned and its checkpoints compared."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from random import Random

from barpoint.engine import Engine
from barpoint.rules import BAR, OFF, START, Cube, Phase, Position, Settings, State, pips

CUBELESS = Settings(0, cube_limit=1)
_BEGINNER_TURNS = 12
_MOST_FROM_A_GAME = 3


async def ordinary(engine: Engine, state: State) -> bool:
    return len(await engine.rank_plays(state, 0)) > 1


async def hard(engine: Engine, state: State) -> bool:
    """A first look and a second prefer different plays."""
    first, second = await engine.rank_plays(state, 0), await engine.rank_plays(state, 1)
    return state.position.has_contact and len(first) > 1 and first[0].position != second[0].position


async def close_cube(engine: Engine, state: State) -> bool:
    verdict = await engine.judge_cube(state, 0)
    gaps = (verdict.doubled - verdict.no_double, verdict.double_take - verdict.double_pass)
    return verdict.available and min(map(abs, gaps)) < 0.08 and verdict.no_double < 0.99


def is_back_game(position: Position) -> bool:
    return any(
        sum(count > 1 for count in side[20:BAR]) > 1 and pips(side) - pips(rival) >= 55
        for side, rival in ((position.mover, position.opponent), (position.opponent, position.mover))
    )


def is_late_hit(position: Position) -> bool:
    return position.has_contact and any(
        side[OFF] > 2 and any(side[19:]) for side in (position.mover, position.opponent)
    )


Filter = Callable[[Engine, State], Awaitable[bool]]
KINDS: dict[str, tuple[Callable[[Position], bool], Filter]] = {
    "ordinary": (bool, ordinary),
    "hard": (bool, hard),
    "back games": (is_back_game, ordinary),
    "late hits": (is_late_hit, ordinary),
    "cubes": (bool, close_cube),
}


async def positions(engine: Engine, kind: str, count: int, seed: int = 1) -> list[State]:
    """Half are for money and half from 7-point matches. All but the cubes have dice."""
    rng, (has_shape, test) = Random(f"{kind} {seed}"), KINDS[kind]
    found: list[State] = []
    while len(found) < count:
        game = [
            state async for state in _game(engine, rng, as_beginner=has_shape is not bool) if has_shape(state.position)
        ]
        tries = len(game) // 5 if has_shape is bool else _MOST_FROM_A_GAME
        for state in rng.sample(game, min(tries, len(game))):
            state = await _with_stakes(engine, state, rng)
            state = replace(state, phase=Phase.ROLL, dice=None) if kind == "cubes" else state
            if await test(engine, state):
                found.append(state)
    return found[:count]


async def _game(engine: Engine, rng: Random, as_beginner: bool) -> AsyncIterator[State]:
    position, turns = START, 0
    while not position.is_finished and (position.has_contact or not as_beginner):
        state = State(CUBELESS, position, 1, Phase.PLAY, (rng.randint(1, 6), rng.randint(1, 6)))
        yield state
        plays, turns = await engine.rank_plays(state, 0), turns + 1
        # One side opens as a beginner does, which leads to back games and late hits.
        choices = plays[:8] if as_beginner and turns % 2 and turns < 2 * _BEGINNER_TURNS else plays[:1]
        position = (rng.choice(choices).position if plays else position).turned()


async def _with_stakes(engine: Engine, state: State, rng: Random) -> State:
    """In a lopsided game the underdog has usually taken a double."""
    win = (await engine.chances(state)).win
    is_turned = rng.random() < (0.8 if abs(win - 0.5) > 0.25 else 0.2)
    cube = Cube(2, int(win < 0.5) if abs(win - 0.5) > 0.25 else rng.randint(0, 1)) if is_turned else Cube()
    if rng.random() < 0.5:
        return replace(state, settings=Settings(0, jacoby=rng.random() < 0.7), cube=cube)
    scores = (rng.randint(0, 6), rng.randint(0, 6))
    crawford = scores.count(6) == 1 and rng.random() < 0.5
    return replace(state, settings=Settings(7), scores=scores, crawford=crawford, cube=Cube() if crawford else cube)
