"""The figures behind a cube verdict. One that would argue against it is left out."""

from barpoint.coach.reasons.comparison import rolls_listed
from barpoint.coach.reasons.cube_question import CubeQuestion
from barpoint.coach.reasons.gains import distinct_percentages
from barpoint.text import Message, percent, signed, t

_VISIBLE = 0.001
_NOTABLE_GAMMONS = 0.1
_NEAR = 0.07
_FEW_LOSERS, _SMALL_SHARE = 5, 0.17
_MOST_NAMED = 3


def take_figures(cube: CubeQuestion) -> Message:
    verdict, wins = cube.verdict, cube.verdict.chances.lose
    if not _supports_the_answer(cube):
        taking, passing = signed(-verdict.double_take), signed(-verdict.double_pass)
        return t("Your equity is {taking} if you take and {passing} if you pass.", taking=taking, passing=passing)
    if not verdict.should_take and _gammons_decide(cube):
        sentence = t(
            "You win {wins} of games, but lose a gammon in {gammons}. That raises your take point to {needed}.",
            gammons=percent(verdict.chances.win_gammon),
        )
    elif verdict.should_take:
        sentence = t("You win {wins} of games, above this position’s take point of {needed}.")
    else:
        sentence = t("You win only {wins} of games, below this position’s take point of {needed}.")
    return _filled(sentence, wins, cube.take_point)


def double_figures(cube: CubeQuestion) -> Message:
    verdict, chances = cube.verdict, cube.verdict.chances
    if not (verdict.should_double or verdict.should_take) and chances.win_gammon >= _VISIBLE * 10:
        return t(
            "You win {wins} of games, and a gammon in {gammons}. A pass would leave you with a single win.",
            wins=percent(chances.win),
            gammons=percent(chances.win_gammon),
        )
    if cube.is_early and chances.win < 0.495:
        return t("You win only {wins} of games, so you are not even the favourite.", wins=percent(chances.win))
    if _supports_the_answer(cube) and (verdict.should_double or cube.is_early):
        if cube.is_early:
            sentence = t("Your opponent wins {wins} of games, and needs only {needed} to take.")
        elif verdict.should_take:
            sentence = t("Your opponent wins {wins} of games, which is close to their take point of {needed}.")
        elif _gammons_decide(cube):
            sentence = t(
                "Your opponent wins {wins} of games, but loses a gammon in {gammons}. That raises their take point "
                "to {needed}.",
                gammons=percent(chances.win_gammon),
            )
        else:
            sentence = t("Your opponent wins only {wins} of games, and needs {needed} to take.")
        if cube.is_early or chances.lose - cube.take_point < _NEAR:
            return _filled(sentence, chances.lose, cube.take_point)
    has_gammons = chances.win_gammon >= 2 * _NOTABLE_GAMMONS and not 0 < cube.doubler_needs <= cube.stake
    if verdict.should_double and chances.win > 0.505 and has_gammons:
        wins, gammons = percent(chances.win), percent(chances.win_gammon)
        return t("You win {wins} of games, including a gammon in {gammons}.", wins=wins, gammons=gammons)
    doubling, waiting = signed(verdict.doubled), signed(verdict.no_double)
    return t("Your equity is {doubling} if you double and {waiting} if you wait.", doubling=doubling, waiting=waiting)


def market_figures(cube: CubeQuestion) -> Message | None:
    """What waiting risks, where that is the question: the opponent has a take now."""
    market, verdict = cube.market, cube.verdict
    if market is None or not verdict.should_take:
        return None
    if not verdict.should_double:
        if market.ways > _FEW_LOSERS or market.share > 1.3 * _SMALL_SHARE or verdict.chances.win < 0.5:
            return None
        if not market.ways:
            return t("You are unlikely to lose your market with any roll, so you can wait and double later.")
        return t(
            "You risk losing your market with only {count} of 36 rolls, so you can wait and double later.",
            count=market.ways,
        )
    if market.ways > _FEW_LOSERS:
        return t(
            "You risk losing your market with {ways} of 36 rolls, such as {rolls}: next turn your opponent would pass.",
            ways=market.ways,
            rolls=rolls_listed(sorted(market.losers[:_MOST_NAMED], reverse=True)),
        )
    if market.share >= _SMALL_SHARE:
        return t(
            "If you wait, you lose your market {share} of the time: next turn your opponent would pass.",
            share=percent(market.share),
        )
    return None


def _supports_the_answer(cube: CubeQuestion) -> bool:
    """The take point comes from a model and the verdict from a search, so now and then they disagree."""
    margin = cube.verdict.chances.lose - cube.take_point
    return (margin if cube.verdict.should_take else -margin) > _VISIBLE


def _gammons_decide(cube: CubeQuestion) -> bool:
    """Whether it would be a take but for the gammons."""
    chances = cube.verdict.chances
    return chances.win_gammon >= _NOTABLE_GAMMONS / 2 and chances.lose > cube.take_point_if_never_gammoned


def _filled(sentence: Message, wins: float, needed: float) -> Message:
    first, second = distinct_percentages(wins, needed)
    return sentence.fill(wins=first, needed=second)
