"""Whether a position makes a fair question: one answer is clearly best, and the coach can say why."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from barpoint.coach.decisions import Decision, action_key, cube_decision, play_decision
from barpoint.coach.explain import compared, reasons_for, reasons_with
from barpoint.coach.reasons.comparison import Outcome
from barpoint.coach.reasons.cube_board import board_fact
from barpoint.coach.reasons.cube_question import CubeQuestion
from barpoint.coach.self_play import self_play
from barpoint.engine import Engine
from barpoint.engine.rollout import Rollout
from barpoint.formats.ids.xgid import make_xgid, parse_xgid
from barpoint.rules import Double, Play, State, Take, apply

CLEAR, OBVIOUS = 0.10, 0.35
"""In the search, the answer beats the next best by at least the first, and by less than the second."""
STILL_CLEAR = 0.06
"""A question that a rollout has confirmed stays while the search of a later engine gives its answer this lead."""
CLEAR_IN_ROLLOUT, CERTAIN, TRIALS = 0.08, 0.995, 144
LEAST_REASON = 6
"""In hundredths of a point."""
_RIVALS, _NEAR_RIVAL = 4, 0.06


class Plays(NamedTuple):
    played: Outcome
    best: Outcome


@dataclass(frozen=True)
class Question:
    """A decision in which the best action was chosen. `turn` counts the rolls that came before it in its game."""

    decision: Decision
    turn: int

    @property
    def state(self) -> State:
        return self.decision.state

    @property
    def answer(self) -> str:
        return action_key(self.state, self.decision.best.action)

    @property
    def lead(self) -> float:
        return self.decision.best.equity - self.decision.options[1].equity

    @property
    def plays(self) -> Plays:
        """The second best play, and the best."""
        best, second = (option.play for option in self.decision.options[:2])
        assert best and second
        return Plays(Outcome.of(self.state, second), Outcome.of(self.state, best))

    @cached_property
    def topic(self) -> str:
        """What the coach's first reason for a play is about, or the cube action. Empty where it has no reason."""
        if verdict := self.decision.verdict:
            return self.answer if board_fact(CubeQuestion(self.state, verdict)) else ""
        reasons = reasons_for(*self.plays)
        return reasons[0].topic.value if reasons and reasons[0].weight >= LEAST_REASON else ""

    @property
    def line(self) -> str:
        """The XGID, with the player to act at the bottom, and the answer."""
        dice = (max(self.state.dice), min(self.state.dice)) if self.state.dice else None
        return f"{make_xgid(replace(self.state, dice=dice), self.state.actor).removeprefix('XGID=')} {self.answer}"


async def ask(engine: Engine, state: State, turn: int, depth: int) -> Question | None:
    """None where there is no choice, or where the double to be answered was a mistake."""
    if state.dice:
        plays = await engine.rank_plays(state, 0)
        if len(plays) < 2:
            return None
        if depth:
            plays = await engine.rank_plays(state, depth, include=[play.position for play in plays[:_RIVALS]])
        decision = play_decision(state, Play(plays[0].steps), plays, has_choice=True)
    else:
        verdict = await engine.judge_cube(state, depth)
        if not verdict.available or verdict.too_good or (state.offers and not verdict.should_double):
            return None
        decision = cube_decision(state, Take() if state.offers else None, verdict)
    return Question(replace(decision, chosen=decision.best), turn) if decision else None


async def still_holds(engine: Engine, line: str) -> bool:
    """Whether the answer in a `Question.line` is clearly best, and the coach can say why."""
    xgid, answer = line.split(" ", 1)
    question = await ask(engine, parse_xgid(xgid), 0, 2)
    if not (question and question.answer == answer and question.lead >= STILL_CLEAR):
        return False
    return bool(reasons_for(*question.plays) if question.state.dice else question.topic)


async def game(engine: Engine, number: int, start: State | None = None) -> list[Question]:
    """A game's decisions at a glance, shuffled. The same number gives the same game."""
    rng, found = random.Random(number), []
    for index, state in enumerate([state async for state in self_play(engine, rng, start)]):
        for each in (state, apply(state, Double())) if state.can_double else (state,) if state.dice else ():
            question = await ask(engine, each, (index + 1) // 2, 0)
            if question and CLEAR <= question.lead < OBVIOUS:
                found.append(question)
    return rng.sample(found, len(found))


async def confirmed(engine: Engine, glance: Question, fits: Callable[[Question], object]) -> Question | None:
    """The question as a deeper search sees it, if it still fits and a rollout agrees."""
    question = await ask(engine, glance.state, glance.turn, 2)
    if not (question and question.answer == glance.answer and CLEAR <= question.lead < OBVIOUS and fits(question)):
        return None
    is_sound = await (_play_holds if question.state.dice else _cube_action_holds)(engine, question)
    return question if is_sound else None


async def _play_holds(engine: Engine, question: Question) -> bool:
    both = await compared(engine, question.state, *(each.play for each in question.plays))
    reasons = await reasons_with(engine, *both)
    if not reasons or reasons[0].weight < LEAST_REASON:
        return False
    plays = [option.play for option in question.decision.options[:_RIVALS] if option.play]
    rivals = [play.position for play in plays if play.equity >= plays[1].equity - _NEAR_RIVAL]
    rollout = await Rollout.begin(engine, question.state, rivals, trials=TRIALS)
    await rollout.finish(engine)
    best, second, *_ = rollout.plays
    is_clear = best.equity - second.equity >= CLEAR_IN_ROLLOUT and rollout.certainty >= CERTAIN
    return is_clear and best.position == plays[0].position


async def _cube_action_holds(engine: Engine, question: Question) -> bool:
    rollout = await Rollout.begin(engine, question.state, trials=TRIALS)
    await rollout.finish(engine)
    assert rollout.cube
    decision = cube_decision(question.state, question.decision.best.action, rollout.cube.verdict)
    assert decision
    lead = decision.best.equity - decision.options[1].equity
    return not decision.loss and lead >= max(CLEAR_IN_ROLLOUT, rollout.cube.double_take_margin)
