"""What each key does in the recorder. A usual turn is its two dice and one key for the play."""

import re
from collections.abc import Sequence
from dataclasses import replace

from barpoint.features.record.desk import Desk
from barpoint.features.record.loose import LooseHand
from barpoint.formats.notation import MAX_PLAY_CHARS
from barpoint.rules import events
from barpoint.rules.plays import Steps
from barpoint.rules.state import Phase
from barpoint.session.pending_play import Type
from barpoint.ui.dock import KEYS

ENTER, BACKSPACE, ESCAPE = "Enter", "Backspace", "Escape"  # not for players
PLAY_KEYS = "qwerty"
"""For the ranked plays. Digits would be mistaken for the start of a typed move."""
OTHER_DICE, ILLEGAL = "o", "i"

_FACES, _STARTS_A_MOVE = frozenset("123456"), frozenset("123456789b")
_ANSWERS: dict[str, events.Event] = {
    KEYS["take"]: events.Take(),
    KEYS["pass"]: events.Drop(),
    KEYS["beaver"]: events.Beaver(),
}


def rank_chosen(desk: Desk, key: str) -> int | None:
    """Which of the ranked plays a key picks, if it picks one."""
    if desk.hand is None or desk.typed or isinstance(desk.hand, LooseHand):
        return None
    if key == ENTER:
        return None if desk.steps or desk.is_played or desk.is_correcting else 0
    return PLAY_KEYS.index(key) if key in tuple(PLAY_KEYS) else None


def pressed(desk: Desk, key: str, plays: Sequence[Steps]) -> Desk | None:
    """None for a key that means nothing here. Raises a BarpointError for one that is refused."""
    if (rank := rank_chosen(desk, key)) is not None:
        return desk.entered(events.Play(plays[rank])) if rank < len(plays) else desk
    if key == BACKSPACE or key == KEYS["undo"]:
        return desk.undone()
    if key == ESCAPE:
        return desk.at(desk.place if desk.typed or isinstance(desk.hand, LooseHand) else desk.recording.end)
    if key == ILLEGAL and desk.hand:
        return desk.loosened()
    if desk.typed:
        return _typing(desk, key)
    if desk.hand:
        return _with_a_roll(desk, key)
    if key in _FACES and desk.wants_dice:
        return desk.with_die(int(key))
    if desk.state.phase is Phase.DOUBLED and key in _ANSWERS:
        return desk.entered(_ANSWERS[key])
    if key == KEYS["double"]:
        return desk.entered(events.Double())
    return _going_on(desk) if key in (ENTER, KEYS["done"]) else None


def _typing(desk: Desk, key: str) -> Desk | None:
    if key != ENTER:
        return replace(desk, typed=(desk.typed + key)[:MAX_PLAY_CHARS]) if len(key) == 1 else None
    if dice := re.fullmatch(r"([1-6])([1-6])\s*", desk.typed):
        return desk.before_the_roll().with_die(int(dice[1])).with_die(int(dice[2]))
    return desk.moved(Type(desk.typed))


def _with_a_roll(desk: Desk, key: str) -> Desk | None:
    is_ready = desk.is_played and (bool(desk.steps) or not desk.is_correcting)
    if key in _FACES and is_ready and not (desk.is_correcting or isinstance(desk.hand, LooseHand)):
        desk = desk.done()  # The next roll confirms the play.
        return desk.with_die(int(key)) if desk.wants_dice and not desk.recording.later else desk
    if key in _STARTS_A_MOVE:
        return replace(desk, typed=key)
    if key == OTHER_DICE:
        return desk.before_the_roll()
    if key in (ENTER, KEYS["done"]):
        return desk.done() if is_ready or desk.steps else _going_on(desk)
    return None


def _going_on(desk: Desk) -> Desk:
    if desk.is_correcting:
        return desk.stepped(1)
    if desk.state.phase is Phase.OVER:
        return desk.entered(events.NextGame()) if desk.wants_dice else desk
    is_closed_out = desk.state.phase is Phase.ROLL and desk.state.position.is_closed_out
    return desk.done() if is_closed_out else desk
