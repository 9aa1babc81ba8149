"""What the panel asks of the engine."""

from collections.abc import AsyncIterator
from dataclasses import replace

from barpoint.coach.decisions import Decision, cube_decision, is_cube_question, offers_a_choice, play_decision
from barpoint.coach.reference import cube_grid, effective_pips, reply_grid
from barpoint.components.analysis import messages as m
from barpoint.components.analysis.model import GRID_DEPTH, REPLY_DEPTH, Analysis, Pair
from barpoint.engine.answers import CubeVerdict
from barpoint.engine.deep import on_roll
from barpoint.engine.engine import Engine
from barpoint.jobs.rollouts import Rollouts
from barpoint.rules.events import Play, Take
from barpoint.rules.state import State
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Effect
from barpoint.runtime.services import Services

EFFECT_NAMES = SEARCH, TOOL, ROLLOUTS, BEGINNING = "search", "tool", "rollouts", "beginning"


def wanted(model: Analysis) -> dict[str, tuple[object, Effect[m.Message]]]:
    """The requests that should be running, by effect name. One is started again only when its key changes."""
    state, tab = model.state, model.tab
    requests: dict[str, tuple[object, Effect[m.Message]]] = {}
    if model.is_searching:
        requests[SEARCH] = (model.depth, model.found_depth, model.tried, model.has_all_plays), run(_search, model)
    elif model.explained:
        requests[SEARCH] = model.explained, run(_explain, model.explained)
    if tab == "replies" and model.pair not in model.tools.replies:
        requests[TOOL] = model.pair, run(_find_replies, state, model.pair)
    elif tab == "scores":
        requests[TOOL] = model.choices.longest, run(_judge_scores, state, model.choices.longest)
    elif tab == "race" and not state.position.has_contact:
        requests[TOOL] = tab, run(_count_pips, state)
    if model.shows_figures and "rollout" in model.tabs:
        requests[ROLLOUTS] = tab == "rollout", run(_watch_rollouts, state)
    return requests


async def search(engine: Engine, model: Analysis) -> m.Searched:
    state, depth = model.state, model.depth
    made = model.decision.chosen if model.decision and model.was_played else None
    if not state.dice:
        verdict, action = await engine.judge_cube(state, depth), made.action if made else None
        if not (made or is_cube_question(state)):
            return m.Searched(depth, None, verdict)
        decision = cube_decision(state, action or (Take() if state.offers else None), verdict, depth)
        return m.Searched(depth, decision if made or not decision else replace(decision, chosen=decision.best), verdict)
    play = made.play if made else None
    if ranked := await engine.rank_plays(state, depth, include={*model.tried, *([play.position] if play else [])}):
        return m.Searched(depth, play_decision(state, Play((play or ranked[0]).steps), ranked, offers_a_choice(ranked)))
    theirs = await engine.judge_cube(on_roll(state, state.position, 1 - state.turn), depth)
    return m.Searched(depth, None, CubeVerdict(-theirs.equity, 0, 0, theirs.chances.turned(), available=False))


async def begin_rollout(services: Services, model: Analysis) -> m.ShowRollout:
    job = services.job(Rollouts)
    return m.ShowRollout(await job.begin(model.state, model.to_roll_out, model.choices.full_rollout))


async def toggle_rollout(services: Services, state: State, key: str) -> None:
    await services.job(Rollouts).toggle(state, key)


async def _search(services: Services, model: Analysis) -> m.Searched:
    if model.deepen and model.decision and model.depth > model.decision.depth:
        deeper = await model.deepen(services, model.depth)
        if deeper.depth == model.depth:
            return m.Searched(model.depth, deeper, has_all_plays=False)
    return await search(await services.device.engine(), model)


async def _explain(services: Services, decision: Decision) -> m.Explained:
    return m.Explained(await decision.explain_with(await services.device.engine()))


async def _find_replies(services: Services, state: State, pair: Pair) -> m.RepliesFound:
    return m.RepliesFound(pair, await reply_grid(await services.device.engine(), state, *pair, REPLY_DEPTH))


async def _judge_scores(services: Services, state: State, longest: int) -> AsyncIterator[m.ScoresJudged]:
    async for row in cube_grid(await services.device.engine(), state, longest, GRID_DEPTH):
        yield m.ScoresJudged(row)


async def _count_pips(services: Services, state: State) -> m.PipsCounted:
    engine = await services.device.engine()
    return m.PipsCounted(tuple([await effective_pips(engine, state.seen_by(seat).mover) for seat in (0, 1)]))


async def _watch_rollouts(services: Services, state: State) -> AsyncIterator[m.RolloutsChanged]:
    async for rollouts in services.job(Rollouts).watch(state):
        yield m.RolloutsChanged(rollouts)
