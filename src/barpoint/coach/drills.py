"""Positions to practise, each on its own spaced-repetition schedule."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import NamedTuple

from barpoint.coach.decisions import is_question
from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import check_version, damaged, get, get_list, parse_json
from barpoint.formats.ids.xgid import make_xgid, parse_xgid
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.rules.state import State
from barpoint.text import t
from barpoint.text.figures import DAY, MINUTE

VERSION = 2
LINK_VERSION = 1
# A little under whole days, so that yesterday evening's drills are ready this morning.
WAITS = (10 * MINUTE, *(days * DAY - DAY // 2 for days in (1, 3, 7, 16, 35, 90)))
"""How long a drill rests after so many right answers in a row."""
LEARNED = 4
_MAX_CARD_CHARS = 1_000_000


class Schedule(NamedTuple):
    tries: int = 0
    due: int = 0
    streak: int = 0

    def after(self, when: int, is_right: bool) -> "Schedule":
        """A right answer before the drill is due proves little, so it moves nothing on."""
        if is_right and when < self.due:
            return self._replace(tries=self.tries + 1)
        streak = self.streak + 1 if is_right else 0
        return Schedule(self.tries + 1, when + WAITS[min(streak, len(WAITS) - 1)], streak)


@dataclass(frozen=True)
class Card:
    """Times are milliseconds since 1970."""

    xgid: str
    loss: float = 0.0
    """What the mistake cost, for a drill from the player's own match; 0 for any other. It is not stored."""
    answers: tuple[tuple[int, bool], ...] = ()
    """When each answer was given, and whether it was right. By these, practice on two devices adds up."""
    before: Schedule = Schedule()  # noqa: RUF009
    """The first release kept only the schedule, and not the answers that led to it."""
    removal: tuple[int, bool] = (0, False)
    """When it was last removed (True) or brought back."""

    @classmethod
    def of(cls, state: State, loss: float = 0.0) -> "Card":
        return cls(drill_xgid(make_xgid(state, bottom=state.actor)), round(loss, 3))

    @property
    def key_text(self) -> str:
        """The XGID as stored keys have it, with no cube written as the first releases wrote it."""
        return self.xgid.removesuffix("0") if self.xgid.endswith(":00") else self.xgid

    @property
    def key(self) -> str:
        text = self.key_text.encode(errors="replace")
        return f"drill-{zlib.crc32(text):08x}{zlib.crc32(text[::-1]):08x}"

    @property
    def state(self) -> State:
        return parse_xgid(self.xgid)

    @property
    def is_cube(self) -> bool:
        """Told without reading the position, so that a large deck is filtered quickly."""
        return self.xgid.split(":")[4:5] in (["00"], ["D"])

    @property
    def is_sound(self) -> bool:
        try:
            check_question(self.state)
        except BarpointError:
            return False
        return True

    @cached_property
    def schedule(self) -> Schedule:
        return reduce(lambda schedule, answer: schedule.after(*answer), self.answers, self.before)

    @property
    def tries(self) -> int:
        return self.before.tries + len(self.answers)

    @property
    def due(self) -> int:
        return self.schedule.due if self.answers else self.before.due

    @property
    def streak(self) -> int:
        return self.schedule.streak

    @property
    def is_removed(self) -> bool:
        return self.removal[1]

    @property
    def is_scheduled(self) -> bool:
        return self.tries > 0 and not self.is_removed

    def answered(self, is_right: bool, now: int) -> "Card":
        """A drill that was removed comes back only if it is missed again."""
        card = replace(self, answers=tuple(sorted({*self.answers, (now, is_right)})))
        return card.restored(now) if self.is_removed and not is_right else card

    def removed(self, now: int) -> "Card":
        return replace(self, removal=(max(now, self.removal[0] + 1), True))

    def restored(self, now: int) -> "Card":
        """Call it on what `removed` gave."""
        return replace(self, removal=(max(now, self.removal[0] + 1), False))

    def merged(self, other: "Card") -> "Card":
        answers = tuple(sorted({*self.answers, *other.answers}))
        before, removal = max(self.before, other.before), max(self.removal, other.removal)
        return Card(self.xgid, max(self.loss, other.loss), answers, before, removal)


def drill_xgid(xgid: str) -> str:
    """The same question has the same XGID, whichever die came first and whatever the score of a money session.

    It works on the text, since a deck may have thousands. The player to act must be at the bottom.
    """
    fields = xgid.removeprefix("XGID=").split(":")
    fields[4:5] = ["".join(sorted(dice, reverse=True)) for dice in fields[4:5]]
    if fields[8:9] == ["0"]:
        fields[5:7] = "0", "0"
    return ":".join(fields)


def first_version_xgid(xgid: str) -> str:
    """The first releases stored and sent no cube as 0, which now means no limit."""
    return xgid + "0" * xgid.endswith(":0")


def due_cards(cards: Iterable[Card], now: int) -> list[Card]:
    """Repeats first, the longest overdue at their head; then new mistakes, the costliest first."""
    due = (card for card in cards if card.due <= now)
    return sorted(due, key=lambda card: (0, card.due) if card.tries else (1, -card.loss))


def dump_card(card: Card) -> str:
    return json.dumps(
        {"version": VERSION, **{key: getattr(card, key) for key in ("xgid", "before", "answers", "removal")}}
    )


def load_card(text: str) -> Card:
    """Raises a BarpointError for anything that `dump_card` could not have written. `is_sound` checks the position."""
    data = parse_json(text, _MAX_CARD_CHARS)
    if check_version(data, VERSION) == 1:
        schedule = [get(data, name, int) for name in Schedule._fields]
        xgid = first_version_xgid(get(data, "xgid", str))
        data = {"before": schedule, "answers": []} | data | {"xgid": xgid, "removal": [0, False]}
    before, answers = Schedule(*get_list(data, "before", int, 3)), get_list(data, "answers", list)
    dated = [*answers, get(data, "removal", list)]
    if any(list(map(type, pair)) != [int, bool] for pair in dated):
        raise damaged("answers")
    if not all(0 <= number < 1e15 for number in (*before, *(when for when, _ in dated))):
        raise damaged("due")
    *pairs, removal = ((when, flag) for when, flag in dated)
    return Card(get(data, "xgid", str), 0.0, tuple(sorted(set(pairs))), before if before.tries else Schedule(), removal)


def make_drill_link(card: Card) -> str:
    """The text after `#drill=`. It holds the question alone: whoever opens it gets the answer from their own engine."""
    return encode_payload(LINK_VERSION, card.xgid.encode())


def parse_drill_link(text: str) -> Card:
    """Raises a BarpointError that says whether the link is cut off, altered, too new or no drill."""
    state = parse_xgid(first_version_xgid(decode_payload(text, LINK_VERSION)[1].decode(errors="replace")))
    check_question(state)
    return Card.of(state)


def check_question(state: State) -> None:
    if not is_question(state):
        raise FormatError(t("There is nothing to decide in this position."))
