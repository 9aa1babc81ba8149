"""How a recorded game ends. The board, the written result and the next score may disagree."""

from collections.abc import Callable

from barpoint.formats.errors import FormatError, WholeMatchError
from barpoint.formats.transcript import GameRecord, Outcome
from barpoint.rules import events
from barpoint.rules.referee import apply
from barpoint.rules.state import Result, State
from barpoint.text import sentences, t

COLUMNS_LOST = t(
    "The file has lost the spacing that sets its two columns apart, so an indent cannot be trusted. "
    "Export it again, and send it as an attachment."
)
_OTHER_WINNER = t("the game is given to one player, but the next score gives it to the other.")
_MOST_AUTOMATIC_DOUBLES = 2**5
_MOST_FOR_A_GAME = 3 * 64

Note = Callable[[str], None]
Gain = tuple[int, int]
"""A winner, and their points."""


def closing_events(
    state: State, outcome: Outcome | None, following: GameRecord | None, note: Note, is_board_known: bool
) -> list[events.Event]:
    """What to log after a game's last action."""
    gain = next_gain(state, following)
    if state.result:
        return _corrections(state, state.result, outcome, gain, note, is_board_known)
    if outcome is None:
        if gain is None:
            return [events.Abandon()] if following else []
        note(t("no result is written, so it is taken from the next game’s score."))
        return _conceded(state, *gain)
    winner = outcome.winner
    if winner is None:
        winner = gain[0] if gain else _only_match_winner(state, outcome)
    if gain and gain[0] != winner:
        raise FormatError(_OTHER_WINNER)
    points = _written_points(state, outcome, winner) or outcome.level * state.cube.value
    if outcome.level and not state.gammons_count:
        points = state.cube.value
    # A higher score may only mean that games are missing; a lower one cannot.
    is_doubted = not points or _ends_match(state, winner, points) or _is_absurd(state, points)
    if gain and (gain[1] < points or (gain[1] > points and is_doubted)):
        note(_said(points, t("The next score makes it {due}, which is kept.", due=gain[1])))
        points = gain[1]
    elif _is_absurd(state, points) and not (gain and gain[1] == points):
        note(_said(points, t("It is read as a backgammon.")))
        points = 3 * state.cube.value
    if not points:
        note(_said(0, t("The game is left unfinished.")))
        return [events.Abandon()] if following else []
    return _conceded(state, winner, points)


def stated_result(state: State, outcome: Outcome | None, following: GameRecord | None) -> Gain | None:
    """For a game whose moves cannot be read: the result, if the file gives one and does not contradict it."""
    gain = next_gain(state, following)
    if outcome is None or outcome.winner is None or not outcome.points:
        return gain
    points = _written_points(state, outcome, outcome.winner)
    if following and following.scores:
        return (gain[0], min(points, gain[1])) if gain and gain[0] == outcome.winner else None
    return (outcome.winner, points) if points <= max(state.settings.length, _MOST_FOR_A_GAME) else None


def next_gain(state: State, following: GameRecord | None) -> Gain | None:
    """What the next game's score says of this one, if just one player's has risen."""
    if following is None or following.scores is None:
        return None
    left, right = (after - before for after, before in zip(following.scores, state.scores, strict=True))
    if min(left, right) != 0 or left == right:
        return None
    return (0, left) if left else (1, right)


def _corrections(
    state: State, result: Result, outcome: Outcome | None, gain: Gain | None, note: Note, is_board_known: bool
) -> list[events.Event]:
    """For a game that ended on the board, which says who won unless the result and the next score agree against it."""
    is_disputed = outcome is not None and outcome.winner == 1 - result.winner
    if gain and gain[0] != result.winner:
        if not is_disputed:
            raise FormatError(_OTHER_WINNER)
        note(t("the moves give this game to one player, but the result and the next score to the other, who keeps it."))
        return [events.Award(*gain)]
    if is_disputed and not gain:
        note(t("the result is in the column of the player who lost on the board. The board is followed."))
    points = _written_points(state, outcome, result.winner) if outcome else 0
    if points in (0, result.points) or gain == (result.winner, result.points):
        return []
    if is_board_known and _ends_match(state, result.winner, min(points, result.points)):
        return []  # Sites write only the points needed to finish.
    if _is_absurd(state, points):
        note(_said(points, t("The moves make it {due}, which is kept.", due=result.points)))
        return []
    note(_said(points, t("That is kept, though the moves make it {due}.", due=result.points)))
    return [events.Award(result.winner, points)]


def _written_points(state: State, outcome: Outcome, winner: int) -> int:
    """For a resigned match, eXtreme Gammon writes the match's length, where it means the points that were needed."""
    length, points, value = state.settings.length, outcome.points, state.cube.value
    could_be_paid = points in ((value,) if outcome.ends_match else (value, 2 * value, 3 * value))
    return length - state.scores[winner] if length and points == length and not could_be_paid else points


def _ends_match(state: State, winner: int, points: int) -> bool:
    return 0 < state.settings.length <= state.scores[winner] + points


def _only_match_winner(state: State, outcome: Outcome) -> int:
    winners = [player for player in (0, 1) if _ends_match(state, player, outcome.points)]
    if not (outcome.ends_match and len(winners) == 1):
        raise WholeMatchError(sentences(t("it is not clear who won."), COLUMNS_LOST))
    return winners[0]


def _is_absurd(state: State, points: int) -> bool:
    """More than any game or forfeit could pay, like one site's `Wins 4016 point`."""
    most = 3 * state.cube.value
    return points > (max(most, state.settings.length) if state.settings.length else most * _MOST_AUTOMATIC_DOUBLES)


def _conceded(state: State, winner: int, points: int) -> list[events.Event]:
    log: list[events.Event] = []
    if state.offers > 1 and points % (state.cube.value * 2) == 0:
        log.append(events.Take())  # The take of a beaver is never written.
        state = apply(state, log[0])
    level, rest = divmod(points, state.cube.value)
    if rest or level > (state.settings.rules.highest_level if state.gammons_count else 1):
        return [*log, events.Award(winner, points)]
    return [*log, events.Resign(1 - winner, level), events.Accept()]


def _said(points: int, verdict: str) -> str:
    """One message, since sentences that are only joined would be stored in English."""
    said = t("the result says {count} point. {verdict}", "the result says {count} points. {verdict}", count=points)
    return said.fill(verdict=verdict)
