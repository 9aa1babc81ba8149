"""A rollout as one JSON object. tests/frozen holds samples of each version.

format, version, engine  "barpoint-rollout", 2, and the engine's identity
state                    `settings` (version 1 has no `rules`: they were standard), `position` as the mover's and the
                         opponent's 26 counts, `cube` as value and owner, `turn`, `dice`, `offers`, `scores`, `crawford`
plan                     the fields of `Plan`
trials, fewest           the most to play and, only if it may stop early, the fewest
lines                    one for each play, or no double and then double and take: `steps`, the search's `guess`, trials
                         `played`, the equity's total in `groups` of six trials, and the five `chances`' totals
dropped                  the indexes in `lines` of the plays that have stopped
"""

import json
from dataclasses import asdict, replace
from math import ceil
from typing import Any

from barpoint.engine.answers import EngineError
from barpoint.engine.plans import LONGEST_TRIAL, MOST_CANDIDATES, MOST_SEED, MOST_TRIALS, PLAY_DEPTHS, ROUND, Plan
from barpoint.engine.rollout_totals import TRIALS_A_GROUP, Candidate, RolloutTotals
from barpoint.errors import BarpointError, Remedy
from barpoint.rules import Cube, Phase, Position, Settings, State, Step
from barpoint.rules.dice import check_dice
from barpoint.rules.plays import played
from barpoint.rules.state import is_cube_value
from barpoint.text import t

FORMAT, VERSION = "barpoint-rollout", 2
MOST_CHARACTERS = 4_000_000

_LARGEST_TOTAL = 10**18


class NewerRolloutError(EngineError):
    remedy = Remedy.UPDATE


def make_rollout(totals: RolloutTotals) -> str:
    state = totals.state
    record = {
        "format": FORMAT,
        "version": VERSION,
        "engine": totals.engine,
        "state": {
            "settings": asdict(state.settings),
            "position": [state.position.mover, state.position.opponent],
            "cube": [state.cube.value, state.cube.owner],
            **{name: getattr(state, name) for name in ("turn", "dice", "offers", "scores", "crawford")},
        },
        "plan": totals.plan._asdict(),
        "trials": totals.trials,
        **({"fewest": totals.fewest} if totals.fewest < totals.trials else {}),
        "lines": [
            {
                "steps": [[step.source, step.die] for step in candidate.steps],
                "guess": candidate.guess,
                "played": candidate.played,
                "groups": candidate.group_totals,
                "chances": candidate.chance_totals,
            }
            for candidate in totals.candidates
        ],
        "dropped": totals.dropped,
    }
    return json.dumps(record, separators=(",", ":"))


def parse_rollout(text: str) -> RolloutTotals:
    try:
        _require(len(text) <= MOST_CHARACTERS)
        record = json.loads(text)
        _require(record["format"] == FORMAT)
        if _whole(record["version"], 1, _LARGEST_TOTAL) <= VERSION:
            return _parse_totals(record)
    except (ValueError, TypeError, LookupError, RecursionError, BarpointError) as error:
        raise EngineError(t("That rollout is damaged, so it cannot be opened.")) from error
    raise NewerRolloutError(t("That rollout needs a newer version of Barpoint."))


def _parse_totals(record: Any) -> RolloutTotals:
    state, plan = _state(record["state"]), Plan(**record["plan"])
    limits = Plan(MOST_SEED, LONGEST_TRIAL, 255, *[PLAY_DEPTHS[-1]] * 3)
    for value, limit in zip(plan, limits, strict=True):
        _whole(value, 0, limit)
    trials, count = _whole(record["trials"], ROUND, MOST_TRIALS), len(record["lines"])
    _require(1 <= count <= MOST_CANDIDATES if state.dice else count == 2 and not record["dropped"])
    _require(isinstance(record["engine"], str) and trials % ROUND == 0)
    candidates = [_parse_candidate(candidate, state, trials) for candidate in record["lines"]]
    fewest = _whole(record.get("fewest", trials), ROUND, trials)
    totals = RolloutTotals(
        state, plan, fewest, trials, record["engine"], candidates, [_whole(n, 0, count - 1) for n in record["dropped"]]
    )
    _require({candidates[index].played for index in totals.live} == {totals.played})
    return totals


def _state(record: Any) -> State:
    settings = Settings(**record["settings"])
    _whole(settings.length, 0, _LARGEST_TOTAL)
    _require(all(isinstance(flag, bool) for flag in (settings.crawford, settings.jacoby, settings.beavers)))
    position = Position.checked(*([_whole(count, 0, 15) for count in side] for side in record["position"]))
    value, owner = record["cube"]
    cube = Cube(_whole(value, 1, _LARGEST_TOTAL), None if owner is None else _whole(owner, 0, 1))
    first, second = (
        _whole(score, 0, settings.length - 1 if settings.length else _LARGEST_TOTAL) for score in record["scores"]
    )
    _require(is_cube_value(cube.value) and isinstance(record["crawford"], bool))
    offers = _whole(record["offers"], 0, _LARGEST_TOTAL)
    phase = Phase.DOUBLED if offers else Phase.ROLL
    state = State(
        settings, position, _whole(record["turn"], 0, 1), phase, None, cube, offers, (first, second), record["crawford"]
    )
    if record["dice"] is None:
        return state
    check_dice(dice := tuple(record["dice"]))
    return replace(state, phase=Phase.PLAY, dice=dice)


def _parse_candidate(record: Any, state: State, trials: int) -> Candidate:
    steps = tuple(Step(_whole(source, 1, 25), _whole(die, 1, 6)) for source, die in record["steps"])
    candidate = Candidate(
        tuple(record["guess"]),
        steps,
        played(state.position, state.dice, steps) if state.dice else None,
        _whole(record["played"], 0, trials),
        *([_whole(total, -_LARGEST_TOTAL, _LARGEST_TOTAL) for total in record[key]] for key in ("groups", "chances")),
    )
    _require(len(candidate.guess) == 6 and all(abs(number) < _LARGEST_TOTAL for number in candidate.guess))
    _require(
        len(candidate.group_totals) == ceil(candidate.played / TRIALS_A_GROUP) and len(candidate.chance_totals) == 5
    )
    return candidate


def _whole(value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(value)
    return value


def _require(holds: object) -> None:
    if not holds:
        raise ValueError
