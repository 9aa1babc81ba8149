"""Whether the best play's gain comes from wins or from gammons, at this score."""

from typing import NamedTuple

from barpoint.coach.reasons.comparison import Comparison
from barpoint.coach.take_points import HIGH_GAMMON_VALUE, gammon_value
from barpoint.text import Message, percent, signed, t

_VISIBLE = 0.002
_NOTABLE = 0.015
_NO_VALUE = 0.1


class Gains(NamedTuple):
    """What the best play gains in each way, all counted in winning chances. Any may be negative."""

    wins: float
    gammons_won: float
    gammons_saved: float
    backgammons_saved: float


def gains_of(both: Comparison) -> Gains:
    state, played, best = both.state, both.worse.chances, both.better.chances
    won, lost = _values(both)
    return Gains(
        best.win - played.win,
        won * (best.win_gammon - played.win_gammon),
        lost * (played.lose_gammon - best.lose_gammon),
        gammon_value(state, 1 - state.turn, level=3) * (played.lose_backgammon - best.lose_backgammon),
    )


def _values(both: Comparison) -> tuple[float, float]:
    """Of a gammon won and of one lost. Under the Jacoby rule they count once the cube is turned, as it mostly is."""
    state = both.state
    if not state.gammons_count:
        return 0.25, 0.25
    return gammon_value(state, state.turn), gammon_value(state, 1 - state.turn)


def main_gain(both: Comparison) -> Message | None:
    """None where the chances without the cube do not show the gain."""
    played, best, gains = both.worse.chances, both.better.chances, gains_of(both)
    if max(gains) < _VISIBLE:
        return None
    won, lost = _values(both)
    if gains.backgammons_saved == max(gains):
        sentence = t("The best play loses fewer backgammons: {best} of games, against {played}.")
        return _filled(sentence, best.lose_backgammon, played.lose_backgammon)
    if gains.gammons_won == max(gains):
        if won >= HIGH_GAMMON_VALUE:
            sentence = t(
                "Gammons count extra for you at this score: the best play wins {best} gammons, yours {played}."
            )
        else:
            sentence = t("The gain is mainly in gammons: {best} of games with the best play, against {played}.")
        return _filled(sentence, best.win_gammon, played.win_gammon)
    if gains.gammons_saved == max(gains):
        if lost >= HIGH_GAMMON_VALUE:
            sentence = t("Gammons cost you extra at this score: the best play loses {best} gammons, yours {played}.")
        else:
            sentence = t("The best play mainly saves gammons: it is gammoned in {best} of games, against {played}.")
        return _filled(sentence, best.lose_gammon, played.lose_gammon)
    if played.win_gammon - best.win_gammon >= _NOTABLE and won < _NO_VALUE:
        sentence = t("A gammon gains you little at this score, so play for wins: {best} of games, against {played}.")
    elif best.lose_gammon - played.lose_gammon >= _NOTABLE and lost < _NO_VALUE:
        sentence = t("A gammon costs you little at this score, so play for wins: {best} of games, against {played}.")
    elif gains.gammons_won >= max(gains.wins / 2, _NOTABLE / 2):
        sentence = t("The best play wins more games, {best} against {played}, and more gammons too.")
    elif gains.gammons_saved >= max(gains.wins / 2, _NOTABLE / 2):
        sentence = t("The best play wins more games, {best} against {played}, and loses fewer gammons.")
    else:
        sentence = t("The gain is in wins: {best} of games with the best play, against {played}.")
    return _filled(sentence, best.win, played.win)


def in_equity(both: Comparison) -> Message:
    best, played = signed(both.better.equity), signed(both.worse.equity)
    return t("The best play has an equity of {best}, and yours {played}.", best=best, played=played)


def _filled(sentence: Message, best: float, played: float) -> Message:
    first, second = distinct_percentages(best, played)
    return sentence.fill(best=first, played=second)


def distinct_percentages(first: float, second: float) -> tuple[str, str]:
    """Two percentages, with a decimal where whole ones would hide or stretch the gap, or read as certain."""
    is_fine = abs(first - second) < 0.02 or not 0.005 < min(first, second) <= max(first, second) < 0.995
    return percent(first, int(is_fine)), percent(second, int(is_fine))
