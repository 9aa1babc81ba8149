"""What a log shows of the record that it came from."""

from collections.abc import Iterable
from functools import reduce

from barpoint.rules import events
from barpoint.rules.match import Match
from barpoint.rules.plays import stepped
from barpoint.rules.position import Position

_AT_A_POSITION = (events.SetScore, events.SetUp, events.Roll, events.Double, events.Beaver)


def is_position(match: Match) -> bool:
    """Whether this is a position that was set up, with nothing played from it, as an `.xgp` file holds."""
    kinds = [type(event) for event in match.events[:10]]
    return events.SetUp in kinds and all(kind in _AT_A_POSITION for kind in kinds)


def unrated_indexes(match: Match) -> set[int]:
    """The indexes in the log at which the board cannot be trusted, so that nothing there should be rated.

    A play that the record has lost is logged as an illegal play that moves nothing. The checkers then stand where they
    did not, until the next game or a position that is set up.
    """
    indexes: set[int] = set()
    start, is_lost = 0, False
    for index, event in enumerate(match.events):
        if isinstance(event, events.NextGame | events.SetUp):
            start, is_lost = index, False
        elif is_lost:
            indexes.add(index)
        elif isinstance(event, events.IllegalPlay):
            is_lost = event.position == _position_after(match.settings.rules.start, match.events[start:index])
    return indexes


def _position_after(position: Position, log: Iterable[events.Event]) -> Position:
    """Seen by the player on turn. It is much quicker than a replay, which would need every game before this one."""
    for event in log:
        match event:
            case events.SetUp(board):
                position = board
            case events.IllegalPlay(board):
                position = board.turned()
            case events.Play(steps):
                position = reduce(stepped, steps, position).turned()
            case events.Skip():
                position = position.turned()
    return position
