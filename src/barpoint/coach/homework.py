"""One pupil's first answers to a collection, as they are stored and as the text after `#homework=`.

Both hold the same JSON, version 1. The link is compressed like a collection's.

| Key | Holds |
|---|---|
| `id`, `collection` | 16 hex digits each: of this pupil's sheet, and of the collection |
| `name` | When it was last sent, the pupil's name, and the collection's |
| `received` | Whether the collection came from someone else |
| `answers` | By XGID: when, the play or cube action, and the equity that it lost |

Times are milliseconds since 1970. The pupil's own engine does the marking.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from barpoint.coach.collection import MAX_COLLECTION_CHARS, MOST_POSITIONS, Collection, checked_id, too_many
from barpoint.coach.decisions import Decision, action_key
from barpoint.coach.drills import Card
from barpoint.coach.terms import grade
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import Json, check_version, clean_name, damaged, get, parse_json
from barpoint.formats.ids.xgid import parse_xgid
from barpoint.formats.links.packed_json import pack, unpack
from barpoint.text import t

VERSION = 1
_NO_HOMEWORK = t("This link does not hold answers to a collection.")


class Answer(NamedTuple):
    when: int
    action: str = ""
    """As `action_key` gives it; empty for a position that had nothing to decide."""
    loss: float = 0.0

    @classmethod
    def of(cls, decision: Decision | None, when: int) -> "Answer":
        if decision is None:
            return cls(when)
        return cls(when, action_key(decision.state, decision.chosen.action), round(decision.loss, 3))


class Heading(NamedTuple):
    when: int = 0
    pupil: str = ""
    title: str = ""


@dataclass(frozen=True, slots=True)
class Homework:
    id: str
    collection: str
    heading: Heading = field(default_factory=Heading)
    is_received: bool = False
    answers: Mapping[str, Answer] = field(default_factory=dict)

    @classmethod
    def new(cls, collection: Collection, is_received: bool = False) -> "Homework":
        return cls(os.urandom(8).hex(), collection.id, is_received=is_received)

    def answered(self, xgid: str, answer: Answer) -> "Homework":
        return replace(self, answers={xgid: answer, **self.answers})

    def merged(self, other: "Homework") -> "Homework":
        """The first answer to each position stands."""
        answers = {xgid: min(each, self.answers.get(xgid, each)) for xgid, each in other.answers.items()}
        heading, is_received = max(self.heading, other.heading), self.is_received or other.is_received
        return Homework(min(self.id, other.id), self.collection, heading, is_received, {**self.answers, **answers})

    def within(self, collection: Collection) -> "Homework":
        """Without the answers to positions that the collection no longer has."""
        return replace(self, answers={xgid: self.answers[xgid] for xgid in collection.notes if xgid in self.answers})

    @property
    def score(self) -> tuple[int, int]:
        """How many were right, and how many questions were answered."""
        marks = [not grade(each.loss) for each in self.answers.values() if each.action]
        return sum(marks), len(marks)


def dump_homework(homework: Homework) -> str:
    return json.dumps({"version": VERSION, **_to_data(homework)}, separators=(",", ":"))


def load_homework(text: str) -> Homework:
    """Raises a BarpointError for anything that `dump_homework` could not have written."""
    data = parse_json(text, MAX_COLLECTION_CHARS)
    check_version(data, VERSION)
    return _from_data(data)


def make_homework_link(homework: Homework) -> str:
    return pack(VERSION, _to_data(homework))


def parse_homework_link(text: str) -> Homework:
    """Raises a BarpointError that says whether the link is cut off, altered, too new or no homework."""
    data = unpack(text, VERSION)
    try:
        homework = _from_data(data if isinstance(data, dict) else {})
    except FormatError:
        raise FormatError(_NO_HOMEWORK) from None
    if len(homework.answers) > MOST_POSITIONS:
        raise too_many()
    if not (homework.heading.pupil and homework.heading.title):
        raise FormatError(_NO_HOMEWORK)
    return replace(homework, answers={Card.of(parse_xgid(xgid)).xgid: each for xgid, each in homework.answers.items()})


def _to_data(homework: Homework) -> Json:
    ids = {"id": homework.id, "collection": homework.collection}
    return {**ids, "name": homework.heading, "received": homework.is_received, "answers": homework.answers}


def _from_data(data: Json) -> Homework:
    match data.get("name"):
        case [int(when), str(pupil), str(title)]:
            heading = Heading(when, clean_name(pupil), clean_name(title))
        case _:
            raise damaged("name")
    answers = {xgid: _answer(each) for xgid, each in get(data, "answers", dict).items()}
    key, collection = (checked_id(get(data, name, str)) for name in ("id", "collection"))
    return Homework(key, collection, heading, get(data, "received", bool), answers)


def _answer(data: object) -> Answer:
    match data:
        case [int(when), str(action), int(loss) | float(loss)] if 0 <= loss < 100:
            return Answer(when, clean_name(action), float(loss))
    raise damaged("answers")
