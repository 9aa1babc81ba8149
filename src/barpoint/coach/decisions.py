"""One choice by one player, set against the best."""

from collections.abc import Sequence
from dataclasses import dataclass

from barpoint.coach.explain import explain_play, explain_play_with
from barpoint.coach.explain_doubling import explain_cube, explain_cube_with
from barpoint.coach.terms import ERROR, Stage, grade
from barpoint.engine.answers import CubeVerdict, RankedPlay
from barpoint.engine.engine import Engine
from barpoint.formats.notation import make_play
from barpoint.rules.dice import moves_of
from barpoint.rules.events import Beaver, Double, Drop, Event, Play, Take
from barpoint.rules.plays import Steps, most_steps, stepped
from barpoint.rules.position import HOME, Position, rearmost
from barpoint.rules.state import Phase, State
from barpoint.text import t

SAME_EQUITY = 0.001
_NO_CHOICE = 0.0001
"""Plays that all lie within this are no decision. It gives the counts of eXtreme Gammon, which shows four decimals."""
CLOSE_CUBE = 0.050
"""A cube decision is a close call within this, and a play within `ERROR`."""
_PLAIN_NO_DOUBLE = 0.200
_HOPELESS = -0.900

_CUBE_KEYS: dict[Event | None, str] = {
    None: "roll",
    Double(): "double",
    Take(): "take",
    Drop(): "pass",
    Beaver(): "beaver",
}
_CUBE_LABELS = {
    "roll": t("No double"),
    "double": t("Double"),
    "take": t("Take"),
    "pass": t("Pass"),
    "beaver": t("Beaver"),
}


@dataclass(frozen=True, slots=True)
class Option:
    """An action and its equity for the player who chooses. None is rolling without a double."""

    action: Event | None
    equity: float
    play: RankedPlay | None = None


@dataclass(frozen=True, slots=True)
class Decision:
    """What a player chose in `state`, among `options`, which are best first."""

    state: State
    chosen: Option
    options: tuple[Option, ...]
    is_rated: bool
    """False for what needed no thought, such as a forced play or a plain no-double. A rating leaves those out."""
    verdict: CubeVerdict | None = None
    depth: int = 2
    """How deeply the best option and the chosen one were searched."""

    @property
    def player(self) -> int:
        return self.state.actor

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def loss(self) -> float:
        return max(self.best.equity - self.chosen.equity, 0.0)

    @property
    def grade(self) -> str:
        """`blunder`, `error` or an empty string."""
        return grade(self.loss)

    @property
    def is_doubtful(self) -> bool:
        """Whether it lost anything or was a close call, and so is worth a deeper search."""
        if not self.is_rated or len(self.options) < 2:
            return False
        return self.loss > 0 or self.best.equity - self.options[1].equity < (CLOSE_CUBE if self.verdict else ERROR)

    def name_of(self, option: Option) -> str:
        """A play in notation, or a word such as `Double`."""
        return action_label(action_key(self.state, option.action))

    def depth_of(self, option: Option) -> int:
        """Plays far behind the best are searched less deeply."""
        return option.play.depth if option.play else self.depth

    def explain(self) -> tuple[str, ...]:
        """Why the best action is best, from the board and the figures at hand."""
        if self.verdict:
            return explain_cube(self.state, self.verdict)
        assert self.chosen.play and self.best.play
        return explain_play(self.state, self.chosen.play, self.best.play)

    async def explain_with(self, engine: Engine) -> tuple[str, ...]:
        """The same, grounded in what the engine makes of the next rolls."""
        if self.verdict:
            return await explain_cube_with(engine, self.state, self.verdict)
        assert self.chosen.play and self.best.play
        return await explain_play_with(engine, self.state, self.chosen.play, self.best.play)


def action_key(state: State, action: Event | None) -> str:
    """A play in notation, or a cube action's key. It is the same in every language, so it may be stored."""
    return make_play(state.position, action.steps) if isinstance(action, Play) else _CUBE_KEYS[action]


def action_label(key: str) -> str:
    return _CUBE_LABELS.get(key, key)


def stage_of(state: State, is_opening: bool) -> Stage:
    if state.phase is not Phase.PLAY:
        return Stage.CUBE
    if rearmost(state.position.mover) <= HOME:
        return Stage.BEAR_OFF
    if not state.position.has_contact:
        return Stage.RACE
    return Stage.OPENING if is_opening else Stage.MIDDLE


def after_steps(position: Position, steps: Steps) -> Position:
    for step in steps:
        position = stepped(position, step)
    return position


def play_decision(state: State, play: Play, ranked: Sequence[RankedPlay], has_choice: bool) -> Decision | None:
    """None where the play is not among those ranked, as when no checker can move."""
    reached = after_steps(state.position, play.steps)
    options = tuple(Option(Play(each.steps), each.equity, each) for each in ranked)
    chosen = next((option for option in options if option.play and option.play.position == reached), None)
    return Decision(state, chosen, options, has_choice, depth=ranked[0].depth) if chosen else None


def offers_a_choice(ranked: Sequence[RankedPlay]) -> bool:
    return any(abs(ranked[0].equity - play.equity) > _NO_CHOICE for play in ranked)


def cube_decision(state: State, action: Event | None, verdict: CubeVerdict, depth: int = 2) -> Decision | None:
    """None where the action is no answer to the cube question in this state."""
    if state.phase is Phase.DOUBLED:
        options = [Option(Take(), -verdict.double_take), Option(Drop(), -verdict.double_pass)]
        options += [Option(Beaver(), -2 * verdict.double_take)] * state.can_beaver
    else:
        options = [Option(None, verdict.no_double), Option(Double(), verdict.doubled)]
    chosen = next((option for option in options if option.action == action), None)
    if chosen is None:
        return None
    # After the Crawford game a double often ties with waiting, and is then the right action.
    options.sort(key=lambda option: (verdict.should_double and option.action is None, -option.equity))
    loss = options[0].equity - chosen.equity
    if action is None:
        margin, higher = verdict.no_double - verdict.doubled, max(verdict.no_double, verdict.doubled)
        is_rated = loss > SAME_EQUITY or (margin <= _PLAIN_NO_DOUBLE and higher >= _HOPELESS)
    else:
        is_rated = loss > SAME_EQUITY or state.phase is Phase.DOUBLED or state.can_double
    return Decision(state, chosen, tuple(options), is_rated, verdict, depth)


def is_cube_question(state: State) -> bool:
    """Whether the player to act may double, or has a first double to answer."""
    return not state.resignation and (state.can_double or state.offers == 1)


def is_question(state: State) -> bool:
    """Whether there is a play to make or a cube action to choose. Recorded matches also turn dead cubes."""
    return most_steps(state.position, moves_of(state.dice)) > 0 if state.dice else is_cube_question(state)


async def judge(engine: Engine, state: State, action: Event | None, depth: int = 2) -> Decision | None:
    """The decision that this action settles, or None where there is nothing to decide."""
    if isinstance(action, Play) and state.phase is Phase.PLAY:
        ranked = await engine.rank_plays(state, depth, include=[after_steps(state.position, action.steps)])
        return play_decision(state, action, ranked, offers_a_choice(ranked))
    if action in _CUBE_KEYS and is_cube_question(state):
        return cube_decision(state, action, await engine.judge_cube(state, depth), depth)
    return None
