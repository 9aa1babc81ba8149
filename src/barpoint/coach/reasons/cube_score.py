"""What the score, or a rule of money play, means for a cube decision. Only what supports the verdict is said."""

from barpoint.coach.reasons.cube_question import CubeQuestion
from barpoint.coach.take_points import HIGH_GAMMON_VALUE, gammon_value
from barpoint.text import Message, t

_NOTABLE_GAMMONS = 0.1
_NOTABLE_SHIFT = 0.025
_NEARLY_A_PASS = 0.8


def score_for_doubler(cube: CubeQuestion) -> Message | None:
    state, verdict, gammons = cube.state, cube.verdict, cube.verdict.chances.win_gammon >= _NOTABLE_GAMMONS
    if verdict.should_double:
        if is_free_double(cube):
            if cube.taker_needs == 1:
                return t("After the Crawford game, double at once: any loss ends the match, so it costs you nothing.")
            return t("Losing this game would lose the match anyway, so doubling costs you nothing.")
        if cube.doubler_needs == cube.taker_needs == 2:
            return t("With both of you 2 points away, the cube cannot be used against you, so double early.")
        if gammons and _is_gammon_go(cube):
            return t("With the cube on {stake}, a gammon wins you the match.", stake=str(cube.stake))
        if gammons and not state.gammons_count:
            return t("Under the Jacoby rule, your gammons count only once the cube has been turned.")
        if not _is_in_doubt(cube):
            return None
        if gammons and _gammons_cost_extra(cube):
            return t("At this score your gammons count for more than usual once the cube is turned.")
        if 0 < cube.taker_needs <= cube.stake < cube.doubler_needs:
            return t("At this score the cube would be dead: your opponent could never use it against you.")
        if _shift(cube) > _NOTABLE_SHIFT:
            return t("At this score your opponent’s take point is higher than in money play, so you can double sooner.")
        return None
    if 0 < cube.doubler_needs <= cube.stake:
        if gammons and cube.doubler_needs == cube.stake:
            return t("A gammon wins you the match as the cube stands, and a double would make your gammons worthless.")
        if cube.is_early and cube.taker_can_redouble:
            return t("At this score your opponent would redouble at once, with nothing more to lose.")
    if cube.is_early and verdict.chances.lose < 0.4 and _shift(cube) < -_NOTABLE_SHIFT:
        return t("At this score your opponent’s take point is lower than in money play, so you must wait longer.")
    return None


def free_drop_for_doubler(cube: CubeQuestion) -> Message | None:
    if _has_free_drop(cube) and cube.verdict.double_take > _NEARLY_A_PASS:
        return t("Your opponent has a free drop: after a pass, you would still need to win as many games as now.")
    return None


def score_for_taker(cube: CubeQuestion) -> Message | None:
    verdict, gammons = cube.verdict, cube.verdict.chances.win_gammon >= _NOTABLE_GAMMONS
    if not verdict.should_take:
        if _has_free_drop(cube):
            return t("This is your free drop: if you pass, your opponent still needs to win as many games as now.")
        if gammons and _is_gammon_go(cube):
            return t("With the cube on {stake}, a gammon loses you the match.", stake=str(cube.stake))
        if not _is_in_doubt(cube):
            return None
        if gammons and _gammons_cost_extra(cube):
            return t("At this score a gammon costs you more than usual.")
        if 0 < cube.taker_needs <= cube.stake and _shift(cube) > 0:
            return t("At this score the cube would be dead: you could not redouble, and your gammons would not count.")
        if _shift(cube) > _NOTABLE_SHIFT:
            return t("At this score your take point is higher than in money play.")
        return None
    if _has_free_drop(cube):
        return t("You have a free drop at this score, but save it for a worse position.")
    if cube.taker_needs == 1 and cube.doubler_needs % 2 and cube.stake == 2:
        return t("You have no free drop at this score: if you pass, your opponent needs to win one game fewer.")
    if 0 < cube.doubler_needs <= cube.stake and cube.taker_can_redouble:
        return t("At this score a gammon costs you nothing more, and you can redouble at once with nothing to lose.")
    if 0 < cube.doubler_needs <= cube.stake and gammons:
        return t("At this score, once you take, a gammon costs you nothing more.")
    if _shift(cube) < -_NOTABLE_SHIFT and verdict.chances.lose < cube.take_point_for_money + _NOTABLE_SHIFT:
        return t("At this score your take point is lower than in money play.")
    return None


def is_free_double(cube: CubeQuestion) -> bool:
    return 0 < cube.taker_needs <= cube.state.cube.value


def _has_free_drop(cube: CubeQuestion) -> bool:
    return cube.taker_needs == 1 and cube.doubler_needs % 2 == 0 and cube.stake == 2


def _is_gammon_go(cube: CubeQuestion) -> bool:
    return cube.stake < cube.doubler_needs <= 2 * cube.stake


def _gammons_cost_extra(cube: CubeQuestion) -> bool:
    return gammon_value(cube.state, cube.state.turn, cube.stake) > HIGH_GAMMON_VALUE


def _is_in_doubt(cube: CubeQuestion) -> bool:
    """False for what would be a plain pass at any ordinary score."""
    return cube.verdict.chances.lose > cube.take_point_for_money - 2 * _NOTABLE_SHIFT


def _shift(cube: CubeQuestion) -> float:
    return cube.take_point - cube.take_point_for_money if cube.state.settings.length else 0
