"""Why a cube action is right, in up to four sentences, of which the last is the verdict."""

from barpoint.coach.reasons.cube_board import board_fact
from barpoint.coach.reasons.cube_figures import double_figures, market_figures, take_figures
from barpoint.coach.reasons.cube_question import CubeQuestion, market_of
from barpoint.coach.reasons.cube_score import free_drop_for_doubler, is_free_double, score_for_doubler, score_for_taker
from barpoint.engine.answers import CubeVerdict
from barpoint.engine.engine import Engine
from barpoint.rules.state import State
from barpoint.text import Message, t

MOST_REASONS = 3
_SAME_EQUITY = 0.0005


def explain_cube(state: State, verdict: CubeVerdict) -> tuple[str, ...]:
    """The right cube action: for the player on roll or, while a double waits for its answer, for the one doubled."""
    return _explained(CubeQuestion(state, verdict))


async def explain_cube_with(engine: Engine, state: State, verdict: CubeVerdict) -> tuple[str, ...]:
    """The same, with the rolls that lose the market counted where they bear on it."""
    cube = CubeQuestion(state, verdict)
    if state.can_double and verdict.available and verdict.should_take and not is_free_double(cube):
        cube = CubeQuestion(state, verdict, await market_of(engine, state))
    return _explained(cube)


def _explained(cube: CubeQuestion) -> tuple[str, ...]:
    verdict = cube.verdict
    if cube.is_answer:
        # After the Crawford game the score is the whole story.
        fact = None if is_free_double(cube) and cube.taker_needs == 1 else board_fact(cube)
        return _sentences(score_for_taker(cube), take_figures(cube), fact, verdict=_answer(verdict))
    if not (verdict.available and cube.state.can_double):
        return (cube.state.why_no_double() or t("The cube is dead: a win at its present value wins you the match."),)
    if verdict.should_double and is_free_double(cube):
        return _sentences(score_for_doubler(cube), free_drop_for_doubler(cube), verdict=_offer(cube))
    if abs(verdict.doubled - verdict.no_double) < _SAME_EQUITY:
        return (t("Doubling and not doubling are worth the same."),)
    reasons = score_for_doubler(cube), double_figures(cube), market_figures(cube), board_fact(cube)
    return _sentences(*reasons, verdict=_offer(cube))


def _sentences(*reasons: Message | None, verdict: Message) -> tuple[str, ...]:
    return (*[reason for reason in reasons if reason][:MOST_REASONS], verdict)


def _offer(cube: CubeQuestion) -> Message:
    verdict = cube.verdict
    if verdict.should_double and not verdict.should_take:
        return t("Double: your opponent should pass, and that sure win is worth more than playing on.")
    if verdict.should_double:
        return t("Double: your opponent should take, but you gain more by raising the stakes now than by waiting.")
    if verdict.too_good or not verdict.should_take:
        return t("You are too good to double: you gain more by playing on than by making your opponent pass.")
    if cube.state.cube.owner is not None:
        return t("Do not redouble yet: your opponent would take, and it is better to keep the cube.")
    return t("Do not double yet: your opponent would take, and you gain more by waiting.")


def _answer(verdict: CubeVerdict) -> Message:
    if verdict.should_beaver:
        return t("Beaver: with the cube on your side, you expect to gain from this game.")
    if verdict.should_take:
        return t("Take: playing on for double the stakes costs less, on average, than giving up.")
    return t("Pass: giving up costs less, on average, than playing on for double the stakes.")
