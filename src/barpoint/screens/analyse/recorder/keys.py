"""What each key does in the recorder. A usual turn is its two dice and one key for the play."""

from collections.abc import Sequence
from dataclasses import replace

from barpoint.formats.notation import MAX_PLAY_CHARS
from barpoint.rules import events
from barpoint.rules.plays import Steps
from barpoint.rules.state import Phase
from barpoint.screens.analyse.recorder.free_moves import FreeMoves
from barpoint.screens.analyse.recorder.state import RecorderState
from barpoint.ui.dock import KEYS
from barpoint.ui.keys import STARTS_A_MOVE

ENTER, BACKSPACE, ESCAPE = "Enter", "Backspace", "Escape"  # not for players
PLAY_KEYS = "qwerty"
"""For the ranked plays. Digits would be mistaken for the start of a typed move."""
STARTER_KEYS = {"q": 1, "w": 0}
OTHER_DICE, ILLEGAL = "o", "i"
COMMANDS = (*"123456789bxpvud", *PLAY_KEYS, OTHER_DICE, ILLEGAL, ENTER, BACKSPACE, ESCAPE)
WHILE_TYPING = (*COMMANDS, *"0aflms /*(),-")
"""With the rest of what moves are written in."""

_FACES = frozenset("123456")
_ANSWERS: dict[str, events.Event] = {
    KEYS["take"]: events.Take(),
    KEYS["pass"]: events.Drop(),
    KEYS["beaver"]: events.Beaver(),
}


def rank_chosen(recorder: RecorderState, key: str) -> int | None:
    """Which of the ranked plays a key picks, if it picks one."""
    if recorder.play is None or recorder.typed or isinstance(recorder.play, FreeMoves):
        return None
    if key == ENTER:
        return None if recorder.steps or recorder.is_played or recorder.is_correcting else 0
    return PLAY_KEYS.index(key) if key in tuple(PLAY_KEYS) else None


def pressed(recorder: RecorderState, key: str, plays: Sequence[Steps]) -> RecorderState:
    """Raises a BarpointError for a key that is refused."""
    if (rank := rank_chosen(recorder, key)) is not None:
        return recorder.entered(events.Play(plays[rank])) if rank < len(plays) else recorder
    if key == BACKSPACE or key == KEYS["undo"]:
        return recorder.undone()
    if key == ESCAPE:
        is_half_entered = recorder.typed or isinstance(recorder.play, FreeMoves)
        return recorder.at(recorder.index if is_half_entered else recorder.recording.end)
    if key == ILLEGAL and recorder.play:
        return recorder.moving_freely()
    if recorder.typed:
        return _while_typing(recorder, key)
    if recorder.play:
        return _after_the_roll(recorder, key)
    if recorder.asks_who_starts and key in STARTER_KEYS:
        return replace(recorder, starter=STARTER_KEYS[key])
    if key in _FACES and recorder.wants_dice:
        return recorder.with_die(int(key))
    if recorder.state.phase is Phase.DOUBLED and key in _ANSWERS:
        return recorder.entered(_ANSWERS[key])
    if key == KEYS["double"]:
        return recorder.entered(events.Double())
    return _move_on(recorder) if key in (ENTER, KEYS["done"]) else recorder


def _while_typing(recorder: RecorderState, key: str) -> RecorderState:
    if key != ENTER:
        return replace(recorder, typed=(recorder.typed + key)[:MAX_PLAY_CHARS]) if len(key) == 1 else recorder
    return recorder.with_text(recorder.typed)


def _after_the_roll(recorder: RecorderState, key: str) -> RecorderState:
    is_ready = recorder.is_played and (bool(recorder.steps) or not recorder.is_correcting)
    if key in _FACES and is_ready and not (recorder.is_correcting or isinstance(recorder.play, FreeMoves)):
        recorder = recorder.done()  # The next roll confirms the play.
        return recorder.with_die(int(key)) if recorder.wants_dice and not recorder.recording.later else recorder
    if key in STARTS_A_MOVE:
        return replace(recorder, typed=key)
    if key == OTHER_DICE:
        return recorder.before_the_roll()
    if key in (ENTER, KEYS["done"]):
        return recorder.done() if is_ready or recorder.steps else _move_on(recorder)
    return recorder


def _move_on(recorder: RecorderState) -> RecorderState:
    if recorder.is_correcting:
        return recorder.stepped(1)
    if recorder.state.phase is Phase.OVER:
        return recorder.entered(events.NextGame()) if recorder.wants_dice else recorder
    is_closed_out = recorder.state.phase is Phase.ROLL and recorder.state.position.is_closed_out
    return recorder.done() if is_closed_out else recorder
