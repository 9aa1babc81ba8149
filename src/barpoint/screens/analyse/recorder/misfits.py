"""The turns that a correction has left over: how they are listed, and why the first does not fit."""

from collections.abc import Iterator

from barpoint.errors import BarpointError
from barpoint.formats.notation import make_play
from barpoint.rules import events
from barpoint.rules.match import Moment
from barpoint.rules.position import Position
from barpoint.rules.referee import apply
from barpoint.rules.state import Phase, State
from barpoint.screens.analyse.recorder.recording import ANSWERS, PLAYS, Displacement, Recording, event_for
from barpoint.text import sentences, t
from barpoint.ui.move_list import Entry, entry_for
from barpoint.ui.speech import dice_text

_NO_BLOTS = Position.of({}, {})


def later_entries(recording: Recording) -> Iterator[Entry]:
    """To the end of the present game. With no board to go by, hits are not marked."""
    state = recording.match.state
    turn, dice = state.turn, state.dice
    for number, entry in enumerate(recording.later, recording.end):
        if isinstance(entry, events.NextGame):
            return
        if isinstance(entry, events.Roll):
            turn, dice = entry.player, entry.dice
            continue
        event = events.IllegalPlay(_NO_BLOTS) if isinstance(entry, Displacement) else entry
        offers = int(isinstance(entry, ANSWERS))
        before = State(state.settings, _NO_BLOTS, turn, dice=dice, cube=state.cube, offers=offers)
        if not isinstance(entry, events.Accept) and (listed := entry_for(Moment(number, before, event, before))):
            yield listed
        turn = 1 - turn if isinstance(entry, PLAYS | events.Skip) else turn


def why_it_does_not_fit(recording: Recording) -> str:
    """Empty if it only waits for the present turn to be finished."""
    state, entry = recording.match.state, recording.later[0]
    if state.phase is Phase.OVER:
        return t("The game ends here now, but more was recorded.")
    if isinstance(entry, events.NextGame):
        return t("This game was recorded as over, but now it goes on.")
    if isinstance(entry, events.Play) and state.dice:
        play = make_play(_NO_BLOTS, entry.steps) or t("No move")
        return t("“{play}” no longer fits {dice}. Enter the play.", play=play, dice=dice_text(state.dice))
    if isinstance(entry, events.Roll) and state.phase is not Phase.ROLL:
        return ""
    try:
        apply(state, event_for(entry, state))
    except BarpointError as error:
        return sentences(t("The next turn no longer fits."), error.message)
    return ""
