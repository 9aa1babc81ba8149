"""How a recorded game ends. Three witnesses may disagree: the board, the written result and the next score."""

from collections.abc import Callable

from barpoint.formats.errors import FormatError
from barpoint.formats.transcript import GameRecord, Outcome
from barpoint.rules import events
from barpoint.rules.referee import apply
from barpoint.rules.state import Result, State

COLUMNS_LOST = "The file has lost the spacing that sets its two columns apart; export it again."
_MOST_AUTOMATIC_DOUBLES = 2**5

Note = Callable[[str], None]
Gain = tuple[int, int]
"""A winner, and their points."""


def closing_events(
    state: State, outcome: Outcome | None, following: GameRecord | None, note: Note
) -> list[events.Event]:
    """What to log after a game's last action."""
    gain = next_gain(state, following)
    if state.result:
        return _corrections(state, state.result, outcome, gain, note)
    if outcome is None:
        if gain is None:
            return [events.Abandon()] if following else []
        note("no result is written, so it is taken from the next game's score.")
        return _conceded(state, *gain)
    winner = outcome.winner
    if winner is None:
        winner = gain[0] if gain else _only_match_winner(state, outcome)
    points = outcome.points or outcome.level * state.cube.value
    if outcome.level and not state.gammons_count:
        points = state.cube.value
    if gain and gain[0] != winner:
        raise FormatError("the game is given to one player, but the next score gives it to the other.")
    # A higher score may only mean that games are missing; a lower one cannot.
    is_doubted = not points or _ends_match(state, winner, points) or _is_absurd(state, points)
    if gain and (gain[1] < points or (gain[1] > points and is_doubted)):
        note(f"the result says {_points(points)}, but the next score says {gain[1]}, which is kept.")
        points = gain[1]
    elif _is_absurd(state, points) and not (gain and gain[1] == points):
        note(f"the result says {_points(points)}, which is read as a backgammon.")
        points = 3 * state.cube.value
    if not points:
        note("the result says 0 points, so the game is left unfinished.")
        return [events.Abandon()] if following else []
    return _conceded(state, winner, points)


def next_gain(state: State, following: GameRecord | None) -> Gain | None:
    """What the next game's score says of this one, if just one player's has risen."""
    if following is None or following.scores is None:
        return None
    left, right = (after - before for after, before in zip(following.scores, state.scores, strict=True))
    if min(left, right) != 0 or left == right:
        return None
    return (0, left) if left else (1, right)


def _corrections(
    state: State, result: Result, outcome: Outcome | None, gain: Gain | None, note: Note
) -> list[events.Event]:
    """For a game that ended on the board, which alone says who won."""
    if gain and gain[0] != result.winner:
        raise FormatError("the moves give this game to one player, but the next score gives it to the other.")
    points = outcome.points if outcome else 0
    if points in (0, result.points) or gain == (result.winner, result.points):
        return []
    if _ends_match(state, result.winner, min(points, result.points)):
        return []  # Sites write only the points needed to finish.
    if _is_absurd(state, points):
        note(f"the result says {_points(points)}, but the moves make it {result.points}, which is kept.")
        return []
    note(f"the moves make it {_points(result.points)}, but the result says {points}, which is kept.")
    return [events.Award(result.winner, points)]


def _ends_match(state: State, winner: int, points: int) -> bool:
    return 0 < state.settings.length <= state.scores[winner] + points


def _only_match_winner(state: State, outcome: Outcome) -> int:
    winners = [player for player in (0, 1) if _ends_match(state, player, outcome.points)]
    if not (outcome.ends_match and len(winners) == 1):
        raise FormatError(f"it is not clear who won. {COLUMNS_LOST}")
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
    if rest or level > (3 if state.gammons_count else 1):
        return [*log, events.Award(winner, points)]
    return [*log, events.Resign(1 - winner, level), events.Accept()]


def _points(points: int) -> str:
    return f"{points} point{'s' * (points != 1)}"
