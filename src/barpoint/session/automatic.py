"""What the page does for a player without being asked."""

from typing import NamedTuple

from barpoint.rules.events import Play, Skip
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import HOME, rearmost
from barpoint.rules.state import Phase
from barpoint.session.session import Choice, Session
from barpoint.storage.preferences import Preferences

_TIME_TO_READ_MS = 1600
_TIME_TO_SEE_MS = 500


class Automatic(NamedTuple):
    choice: Choice
    delay_ms: float
    is_best_play: bool = False
    """The engine must find it, in place of `choice`."""


def next_automatic(session: Session, preferences: Preferences) -> Automatic | None:
    state, pending, position = session.state, session.pending, session.state.position
    if not session.person_acts or state.resignation or session.entered is not None:
        return None
    # A turn that passes is always on show long enough to notice, whatever the speed.
    pass_delay = _TIME_TO_READ_MS * max(preferences.pace, 0.3)
    delay = _TIME_TO_SEE_MS * preferences.pace
    bearing_off = preferences.auto_bear_off and not position.has_contact and rearmost(position.mover) <= HOME
    if state.phase is Phase.OPENING:
        return Automatic(None, delay) if preferences.auto_roll else None
    if state.phase is Phase.ROLL and not state.can_double:
        if position.is_closed_out:
            return None if position.turned().is_closed_out else Automatic(Skip(), pass_delay)
        return Automatic(None, delay) if preferences.auto_roll or bearing_off else None
    if pending is None or pending.turn.steps:
        return None
    if pending.turn.is_complete:
        return Automatic(Play(), pass_delay)
    was_taken_back = len(session.record.match.events) in dict(session.record.first_tries)
    if was_taken_back or not (bearing_off or preferences.auto_forced):
        return None
    plays = legal_plays(position, pending.turn.dice)
    if len(plays) == 1:
        return Automatic(Play(plays[0].steps), delay)
    return Automatic(None, delay, is_best_play=True) if bearing_off else None
