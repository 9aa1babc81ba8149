"""Whether the best play's gain comes from wins or from gammons, at this score."""

from typing import NamedTuple

from barpoint.coach.reasons.comparison import Outcome
from barpoint.coach.take_points import HIGH_GAMMON_VALUE, gammon_value
from barpoint.rules.state import State
from barpoint.text import Message, percent, t

_VISIBLE = 0.002
_NOTABLE = 0.015
_NO_VALUE = 0.1


class Gains(NamedTuple):
    """What the best play gains in each way, all counted in winning chances. Any may be negative."""

    wins: float
    gammons_won: float
    gammons_saved: float
    backgammons_saved: float


def gains_of(played: Outcome, best: Outcome) -> Gains:
    state, worse, better = best.state, played.chances, best.chances
    won, lost = _gammon_values(state)
    return Gains(
        better.win - worse.win,
        won * (better.win_gammon - worse.win_gammon),
        lost * (worse.lose_gammon - better.lose_gammon),
        gammon_value(state, 1 - state.turn, level=3) * (worse.lose_backgammon - better.lose_backgammon),
    )


def _gammon_values(state: State) -> tuple[float, float]:
    """Of a gammon won and of one lost. Under the Jacoby rule they count once the cube is turned, as it mostly is."""
    if not state.gammons_count:
        return 0.25, 0.25
    return gammon_value(state, state.turn), gammon_value(state, 1 - state.turn)


def main_gain(played: Outcome, best: Outcome) -> Message | None:
    """None where the chances without the cube do not show the gain."""
    worse, better, gains = played.chances, best.chances, gains_of(played, best)
    if max(gains) < _VISIBLE:
        return None
    won, lost = _gammon_values(best.state)
    if gains.backgammons_saved == max(gains):
        sentence = t("With the best play, you lose a backgammon in {best} of games instead of {played}.")
        return _filled(sentence, better.lose_backgammon, worse.lose_backgammon)
    if gains.gammons_won == max(gains):
        usual = t("With the best play, you win a gammon in {best} of games instead of {played}.")
        extra = t("Your gammons count extra at this score. The best play raises them from {played} to {best}.")
        return _filled(extra if won >= HIGH_GAMMON_VALUE else usual, better.win_gammon, worse.win_gammon)
    if gains.gammons_saved == max(gains):
        usual = t("With the best play, you lose a gammon in {best} of games instead of {played}.")
        extra = t("A gammon costs you extra at this score. The best play cuts that risk from {played} to {best}.")
        return _filled(extra if lost >= HIGH_GAMMON_VALUE else usual, better.lose_gammon, worse.lose_gammon)
    if worse.win_gammon - better.win_gammon >= _NOTABLE and won < _NO_VALUE:
        sentence = t("A gammon gains you little at this score. The best play wins {best} of games instead of {played}.")
    elif better.lose_gammon - worse.lose_gammon >= _NOTABLE and lost < _NO_VALUE:
        sentence = t("A gammon costs you little at this score. The best play wins {best} of games instead of {played}.")
    elif gains.gammons_won >= max(gains.wins, _NOTABLE) / 2:
        sentence = t("With the best play, you win {best} of games instead of {played}, and win more gammons too.")
    elif gains.gammons_saved >= max(gains.wins, _NOTABLE) / 2:
        sentence = t("With the best play, you win {best} of games instead of {played}, and lose fewer gammons.")
    else:
        sentence = t("With the best play, you win {best} of games instead of {played}.")
    return _filled(sentence, better.win, worse.win)


def _filled(sentence: Message, best: float, played: float) -> Message:
    first, second = distinct_percentages(best, played)
    return sentence.fill(best=first, played=second)


def distinct_percentages(first: float, second: float) -> tuple[str, str]:
    """Two percentages, with a decimal where whole ones would hide or stretch the gap, or read as certain."""
    is_fine = abs(first - second) < 0.02 or not 0.005 < min(first, second) <= max(first, second) < 0.995
    return percent(first, int(is_fine)), percent(second, int(is_fine))
