"""A match's notes say what was odd about its file. They are its `notes` detail, one to a line.

That text reads as English, and holds the messages that it was made of, so that the page can translate them.
"""

import json
from collections.abc import Sequence
from contextlib import suppress

from barpoint.formats.fields import Json, get
from barpoint.rules.match import Match
from barpoint.text import Message, joined, t
from barpoint.text.message import Joined
from barpoint.text.stored import from_data, to_data

MAX_NOTES = 20
NOTES = "notes"

Details = tuple[tuple[str, str], ...]


def in_game(index: int, text: str) -> str:
    return t("Game {game}: {text}", game=str(index + 1), text=text)


def notes_of(match: Match) -> list[str]:
    return _split(dict(match.details).get(NOTES, ""))


def with_notes(details: dict[str, str], notes: Sequence[str]) -> Details:
    """The details of a match, with these notes in place of any others."""
    return tuple(sorted((key, text) for key, text in (details | {NOTES: joined("\n", *notes)}).items() if text))


def dump_details(details: Details) -> Json:
    return {key: [to_data(note) for note in _split(text)] if key == NOTES else text for key, text in details}


def load_details(data: Json) -> Details:
    """Also reads what releases up to 1.0 stored: notes in English, with their messages beside them in `notes_v1`."""
    details = {key: get(data, key, str) for key in data if key != NOTES or not isinstance(data[key], list)}
    if isinstance(data.get(NOTES), list):
        details[NOTES] = joined("\n", *map(from_data, data[NOTES]))
    with suppress(KeyError, ValueError, TypeError, RecursionError):
        messages = joined("\n", *map(from_data, json.loads(details.pop("notes_v1"))))
        if messages == details[NOTES]:
            details[NOTES] = messages
    return tuple((key, details[key]) for key in data if key in details)


def _split(text: str) -> list[str]:
    if isinstance(text, Joined) and text.separator == "\n":
        return list(text.items)
    return [text] if isinstance(text, Message) else text.splitlines()
