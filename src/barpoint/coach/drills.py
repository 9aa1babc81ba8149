"""Positions to practise, each on its own spaced-repetition schedule."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from barpoint.coach.decisions import is_question
from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import check_version, damaged, get, get_list, parse_json
from barpoint.formats.ids.xgid import make_xgid, parse_stored_xgid
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.rules.state import State
from barpoint.text import t
from barpoint.text.figures import DAY, MINUTE

VERSION = 1
SOLVER = 1
"""The seat of whoever solves a drill."""
# A little under whole days, so that yesterday evening's drills are ready this morning.
WAITS = (10 * MINUTE, *(days * DAY - DAY // 2 for days in (1, 3, 7, 16, 35, 90)))
"""How long a drill rests after so many right answers in a row."""
LEARNED = 4
_MAX_CARD_CHARS = 1_000_000


@dataclass(frozen=True, slots=True)
class Card:
    """Times are milliseconds since 1970."""

    xgid: str
    updated: int = 0
    due: int = 0
    streak: int = 0
    tries: int = 0
    loss: float = 0.0
    """What the mistake cost, for a drill from the player's own match; 0 for any other."""
    answers: tuple[tuple[int, bool], ...] = ()
    """When each answer was given, and whether it was right. By these, practice on two devices adds up."""
    before: tuple[int, int, int] = (0, 0, 0)
    """The tries, due time and streak that came before those answers."""

    @classmethod
    def of(cls, state: State, now: int = 0, loss: float = 0.0) -> "Card":
        """The same question gives the same card, whoever faced it and whichever die came first."""
        dice = (max(state.dice), min(state.dice)) if state.dice else None
        scores = state.scores if state.settings.length else (0, 0)
        xgid = make_xgid(replace(state, dice=dice, scores=scores), bottom=state.actor)
        xgid = xgid[:-1] if xgid.endswith(":00") else xgid  # A drill's key depends on how no cube is written.
        return cls(xgid.removeprefix("XGID="), now, now, loss=round(loss, 3))

    @property
    def key(self) -> str:
        text = self.xgid.encode()
        return f"drill-{zlib.crc32(text):08x}{zlib.crc32(text[::-1]):08x}"

    @property
    def state(self) -> State:
        return parse_stored_xgid(self.xgid)

    @property
    def is_cube(self) -> bool:
        """Told without reading the position, so that a large deck is sifted quickly."""
        return self.xgid.split(":")[4:5] in (["00"], ["D"])

    @property
    def is_sound(self) -> bool:
        try:
            check_question(self.state)
        except BarpointError:
            return False
        return True

    def answered(self, is_right: bool, now: int) -> "Card":
        """A right answer before the drill is due proves little, so it leaves the schedule as it is."""
        before = self.before if self.answers else (self.tries, self.due, self.streak)
        card = replace(self, updated=now, tries=self.tries + 1, answers=(*self.answers, (now, is_right)), before=before)
        if is_right and now < self.due and self.tries:
            return card
        streak = self.streak + 1 if is_right else 0
        return replace(card, due=now + WAITS[min(streak, len(WAITS) - 1)], streak=streak)

    def merged(self, other: "Card") -> "Card":
        """This drill with the answers of another copy too. Each answer counts once."""
        if not other.tries:
            return replace(self, loss=self.loss or other.loss)
        tries, due, streak = max(
            each.before if each.answers else (each.tries, each.due, each.streak) for each in (self, other)
        )
        card = Card(self.xgid, max(self.updated, other.updated), due, streak, tries, self.loss or other.loss)
        for when, is_right in sorted({*self.answers, *other.answers}):
            card = card.answered(is_right, when)
        return card


def due_cards(cards: Iterable[Card], now: int) -> list[Card]:
    """Repeats first, the longest overdue at their head; then new mistakes, the costliest first."""
    due = (card for card in cards if card.due <= now)
    return sorted(due, key=lambda card: (0, card.due) if card.tries else (1, -card.loss))


def dump_card(card: Card) -> str:
    fields = {name: getattr(card, name) for name in ("xgid", "updated", "due", "streak", "tries", "loss")}
    history = {"answers": card.answers, "before": card.before} if card.answers else {}
    return json.dumps({"version": VERSION, **fields, **history})


def load_card(text: str) -> Card:
    """Raises a BarpointError for anything that `dump_card` could not have written. `is_sound` checks the position."""
    data = parse_json(text, _MAX_CARD_CHARS)
    check_version(data, VERSION)
    updated, due, streak, tries = (get(data, name, int) for name in ("updated", "due", "streak", "tries"))
    loss = data.get("loss")
    if not (isinstance(loss, int | float) and all(0 <= number < 1e15 for number in (loss, due, streak, tries))):
        raise damaged("due")
    card = Card(get(data, "xgid", str), updated, due, streak, tries, float(loss))
    if "answers" not in data:
        return card
    tries, due, streak = get_list(data, "before", int, 3)
    answers = get_list(data, "answers", list)
    if min(tries, due, streak) < 0 or any(list(map(type, answer)) != [int, bool] for answer in answers):
        raise damaged("answers")
    return replace(card, answers=tuple((when, is_right) for when, is_right in answers), before=(tries, due, streak))


def make_drill_link(card: Card) -> str:
    """The text after `#drill=`. It holds the question alone: whoever opens it gets the answer from their own engine."""
    return encode_payload(VERSION, card.xgid.encode())


def parse_drill_link(text: str) -> Card:
    """Raises a BarpointError that says whether the link is cut off, altered, too new or no drill."""
    state = parse_stored_xgid(decode_payload(text, VERSION)[1].decode(errors="replace"))
    check_question(state)
    return Card.of(state)


def check_question(state: State) -> None:
    if not is_question(state):
        raise FormatError(t("There is nothing to decide in this position."))
