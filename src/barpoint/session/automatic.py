"""What the page does for a player without being asked."""

from typing import NamedTuple

from barpoint.rules.events import Play
from barpoint.rules.plays import LegalPlay, legal_plays
from barpoint.rules.position import HOME, OFF, rearmost
from barpoint.rules.state import Phase
from barpoint.session.session import Act, Done, Intent, RollDice, Session
from barpoint.storage.preferences import Preferences

_TIME_TO_READ_MS = 1600
_TIME_TO_SEE_MS = 500


class Automatic(NamedTuple):
    intent: Intent
    pause_ms: float


def next_automatic(session: Session, preferences: Preferences) -> Automatic | None:
    state, pending, position = session.state, session.pending, session.state.position
    if not session.person_acts or state.resignation or session.entered is not None:
        return None
    # A turn that passes is always on show long enough to notice, whatever the speed.
    pass_turn = Automatic(Done(), _TIME_TO_READ_MS * max(preferences.pace, 0.3))
    pause = _TIME_TO_SEE_MS * preferences.pace
    bearing_off = preferences.auto_bear_off and not position.has_contact and rearmost(position.mover) <= HOME
    if state.phase is Phase.OPENING:
        return Automatic(RollDice(), pause) if preferences.auto_roll else None
    if state.phase is Phase.ROLL and not state.can_double:
        if position.is_closed_out:
            return None if position.turned().is_closed_out else pass_turn
        return Automatic(RollDice(), pause) if preferences.auto_roll or bearing_off else None
    if pending is None or pending.turn.steps:
        return None
    if pending.turn.is_complete:
        return pass_turn
    if bearing_off or preferences.auto_forced:
        plays = legal_plays(position, pending.turn.dice)
        if bearing_off or len(plays) == 1:
            return Automatic(Act(Play(max(plays, key=_bear_off_merit).steps)), pause)
    return None


def _bear_off_merit(play: LegalPlay) -> tuple[int, int, int]:
    """Most checkers off, then fewest gaps, then the lowest rear checker."""
    side = play.position.mover
    return side[OFF], sum(map(bool, side[1:])), -rearmost(side)
