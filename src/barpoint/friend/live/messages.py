"""What a page sends through relays: the game as it knows it, and messages that are no part of the game's history."""

import json
import re
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field, fields
from typing import get_args

from barpoint.formats.fields import Json, check_version, damaged, get, get_list, parse_json
from barpoint.friend.game import Game, SeatState
from barpoint.rules.events import Refuse

VERSION = 2
MAX_ENVELOPE_CHARS = 30_000


@dataclass(frozen=True)
class Here:
    """The game is on the sender's screen, or they are being asked about their seat."""


@dataclass(frozen=True)
class Greeting:
    """They have just opened the game, and would like an answer."""


@dataclass(frozen=True)
class Rolled:
    """Their reveal for the roll that they are playing, so that the others see the dice at once."""

    reveal: bytes


@dataclass(frozen=True)
class ClockStarted:
    used: int = field(compare=False)
    """The milliseconds since then."""


@dataclass(frozen=True)
class TimeClaimed:
    """They claim a win on time."""


@dataclass(frozen=True)
class ResignationRefused:
    """They have refused the pending resignation, and are playing on."""


@dataclass(frozen=True)
class Phrase:
    key: str
    at: int


@dataclass(frozen=True)
class SeatAgreed:
    seat: int
    commitment: bytes
    key: bytes


@dataclass(frozen=True)
class SeatRefused:
    commitment: bytes


@dataclass(frozen=True)
class RematchOffered:
    game_id: str
    sealed_invitation: str = field(compare=False)
    """Encrypted for the friend alone, so that no watcher can accept it."""


@dataclass(frozen=True)
class InvitationWithdrawn:
    """The host has removed the invitation."""


AboutPresence = Here | Greeting
AboutThisTurn = Rolled | ClockStarted | ResignationRefused | Phrase
"""Worth nothing once the game has moved on."""
Lasting = TimeClaimed | SeatAgreed | SeatRefused | RematchOffered | InvitationWithdrawn
"""Relays must store these, for a friend who is away."""
Message = AboutPresence | AboutThisTurn | Lasting

_TYPES = {kind.__name__: kind for kind in get_args(Message)}


@dataclass(frozen=True)
class Envelope:
    """The content of one event. It says all that there is to say, so an earlier one that was lost does not matter."""

    link: str
    at: int = 0
    """The sender's time in milliseconds. It only orders their envelopes, so that a replayed one is no sign of life."""
    messages: tuple[Message, ...] = ()
    version: int = VERSION


def messages_of(game: Game, now: int) -> Iterator[Message]:
    if game.seat_state is SeatState.WITHDRAWN:
        yield InvitationWithdrawn()
    if game.current_reveal:
        yield Rolled(game.current_reveal)
    if game.started and game.question:
        yield ClockStarted(now - game.started)
    if game.claimed:
        yield TimeClaimed()
    if Refuse() in game.decided:
        yield ResignationRefused()
    if game.is_seated:
        yield from (SeatAgreed(*request) for request in game.agreed)
        yield from map(SeatRefused, game.refused)


def dump_envelope(envelope: Envelope) -> str:
    messages = [[type(message).__name__, *astuple(message)] for message in envelope.messages]
    data = {"version": VERSION, "link": envelope.link, "at": envelope.at, "messages": messages}
    return json.dumps(data, separators=(",", ":"), default=bytes.hex)


def load_envelope(text: str) -> Envelope:
    """Raises a BarpointError for anything that no release could have written. Unknown messages are passed over."""
    data = parse_json(text, MAX_ENVELOPE_CHARS)
    version = check_version(data, VERSION)
    rows = _version_1_rows(data) if version == 1 else get_list(data, "messages", list)
    messages = tuple(_message(*row) for row in rows if row and str(row[0]) in _TYPES)
    return Envelope(get(data, "link", str), get({"at": 0, **data}, "at", int), messages, version)


def _message(name: object, *values: object) -> Message:
    kind = _TYPES[str(name)]
    types = [each.type for each in fields(kind)]
    if len(values) != len(types):
        raise damaged("messages")
    message: Message = kind(*map(_value, values, types))
    return message


def _value(value: object, kind: object) -> object:
    if kind is bytes and isinstance(value, str) and re.fullmatch("([0-9a-f]{32}){0,2}", value):
        return bytes.fromhex(value)
    if type(value) is not kind:
        raise damaged("messages")
    return value


def _version_1_rows(data: Json) -> list[list[object]]:
    """Version 1 had a key for each message. Relays may still hold a friend's last one."""
    rows: dict[str, list[object]] = {
        "shown": ["Rolled", data.get("shown")],
        "timing": ["ClockStarted", 0],
        "whisper": ["RematchOffered", data.get("rematch"), data.get("whisper")],
    }
    refused: list[list[object]] = [["SeatRefused", each] for each in str(data.get("turned_down", "")).split()]
    return [*(row for key, row in rows.items() if data.get(key)), *refused]
