"""Why an action is better, in one to three sentences. "You" is the player who had the decision."""

from collections.abc import Iterator

from barpoint.coach.facts import Facts
from barpoint.coach.reasons import Reason, board_reasons
from barpoint.coach.words import percent
from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.engine.match_equity import Worth, take_point
from barpoint.rules.position import pips
from barpoint.rules.state import Phase, State

MOST_SENTENCES = 3
_LEAST_WEIGHT = 3.5
_LEAST_FURTHER_WEIGHT = 5
_NOTABLE_GAMMON_SHIFT = 0.02
_NOTABLE_GAMMONS = 0.15


def explain_play(state: State, played: RankedPlay, best: RankedPlay) -> tuple[str, ...]:
    """What the best play does better than the one played; nothing where they are the same play."""
    if played.position == best.position:
        return ()
    return tuple(reason.sentence for reason in reasons_for(state, played, best)) or (_in_numbers(played, best),)


def reasons_for(state: State, played: RankedPlay, best: RankedPlay) -> list[Reason]:
    """The facts that differ most and favour the best play, weightiest first. There may be none."""
    found = [
        *board_reasons(Facts(state.position, played.position), Facts(state.position, best.position)),
        *_gammons(state, played.chances, best.chances),
    ]
    by_topic: dict[str, Reason] = {}
    for reason in sorted(found, reverse=True):
        by_topic.setdefault(reason.topic, reason)
    kept = [reason for reason in by_topic.values() if reason.weight >= _LEAST_WEIGHT][:MOST_SENTENCES]
    # A slight difference is worth saying when it is the only one, but beside a real reason it is noise.
    kept[1:] = [each for each in kept[1:] if each.weight >= max(_LEAST_FURTHER_WEIGHT, kept[0].weight / 3)]
    # What can be seen on the board comes before what follows from it.
    return sorted(kept, key=lambda reason: reason.topic == "gammon")


def _gammon_prices(state: State, player: int, cube: int) -> tuple[float, float]:
    """What a gammon adds to a win, and to a loss, at this score. Both are 1 for money."""
    worth = Worth(state, player)
    scale = (worth.equity(cube) - worth.equity(-cube)) / 2
    won, lost = (abs(worth.equity(2 * points) - worth.equity(points)) / scale for points in (cube, -cube))
    return won, lost


def _gammons(state: State, played: Chances, best: Chances) -> Iterator[Reason]:
    won, lost = _gammon_prices(state, state.turn, state.cube.value)
    share = 70 if state.gammons_count else 35
    if (saved := played.lose_gammon - best.lose_gammon) >= _NOTABLE_GAMMON_SHIFT:
        risk = f"Your play loses a gammon {percent(played.lose_gammon)} of the time"
        yield Reason(share * saved * lost, "gammon", f"{risk}; the best play, {percent(best.lose_gammon)}.")
    if (gained := best.win_gammon - played.win_gammon) >= _NOTABLE_GAMMON_SHIFT:
        chance = f"The best play wins a gammon {percent(best.win_gammon)} of the time"
        yield Reason(share * gained * won, "gammon", f"{chance}; yours, {percent(played.win_gammon)}.")


def _in_numbers(played: RankedPlay, best: RankedPlay) -> str:
    if best.chances.win - played.chances.win >= 0.002:
        return f"The best play wins {best.chances.win:.1%} of games, and yours {played.chances.win:.1%}."
    return f"The best play has an equity of {best.equity:+.3f}, and yours {played.equity:+.3f}."


def explain_cube(state: State, verdict: CubeVerdict) -> tuple[str, ...]:
    """The right cube action: for the player on roll or, while a double waits for its answer, for the one doubled."""
    is_answer = state.phase is Phase.DOUBLED
    *grounds, conclusion = _answering(state, verdict) if is_answer else _doubling(state, verdict)
    position = state.seen_by(1 - state.turn if is_answer else state.turn)
    if not position.has_contact and verdict.available:
        grounds.append(f"In the race you have {pips(position.mover)} pips to go, against {pips(position.opponent)}.")
    return (*grounds[: MOST_SENTENCES - 1], conclusion)


def _needed(state: State) -> str:
    where = "at this score " if state.settings.length else ""
    return f"{where}a take needs {percent(take_point(state))}, leaving aside gammons and redoubles"


def _doubling(state: State, verdict: CubeVerdict) -> Iterator[str]:
    chances = verdict.chances
    wins = f"You win {percent(chances.win)} of games from here"
    if not (verdict.available and state.can_double):
        yield f"{wins}, and the cube is of no use to you now."
        return
    yield f"{wins} and your opponent {percent(chances.lose)}; {_needed(state)}."
    gammons_pay = _gammon_prices(state, state.turn, state.cube.value * (1 if verdict.too_good else 2))[0] > 0
    if chances.win_gammon >= _NOTABLE_GAMMONS and gammons_pay and (verdict.should_double or verdict.too_good):
        yield f"You win a gammon {percent(chances.win_gammon)} of the time."
    if abs(verdict.doubled - verdict.no_double) < 0.0005:
        yield "Doubling and rolling on are worth the same."
    elif verdict.should_double and verdict.should_take:
        yield "Double: your opponent should take, but you gain more by raising the stakes now than by waiting."
    elif verdict.should_double:
        yield "Double: your opponent should pass, and that sure win is worth more than playing on."
    elif verdict.should_take:
        yield "Do not double yet: your opponent would take, and then own the cube."
    else:
        yield "You are too good to double: playing on is worth more than a pass would give you."


def _answering(state: State, verdict: CubeVerdict) -> Iterator[str]:
    chances, taker, stake = verdict.chances.turned(), 1 - state.turn, 2 * state.cube.value
    yield f"You win {percent(chances.win)} of games from here; {_needed(state)}."
    has_enough = chances.win >= take_point(state)
    won, lost = _gammon_prices(state, taker, stake)
    if not verdict.should_take and lost > 0 and chances.lose_gammon >= (0.01 if has_enough else _NOTABLE_GAMMONS):
        yield f"{'But you' if has_enough else 'You also'} lose a gammon {percent(chances.lose_gammon)} of the time."
    elif verdict.should_take and not has_enough:
        length = state.settings.length
        if won > 0 and chances.win_gammon >= 0.05:
            yield f"But you win a gammon {percent(chances.win_gammon)} of the time."
        elif stake < state.settings.cube_limit and not 0 < length <= state.scores[taker] + stake:
            yield "But you would own the cube, and could redouble if the game turns."
    if verdict.should_beaver:
        yield "Beaver: with the cube on your side, you expect to gain from this game."
    elif verdict.should_take:
        yield "Take: playing on for double the stakes costs less, on average, than giving up."
    else:
        yield "Pass: giving up costs less, on average, than playing on for double the stakes."
