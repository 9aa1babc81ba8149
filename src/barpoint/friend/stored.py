"""A game as this device keeps it."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from barpoint.formats.errors import FormatError
from barpoint.formats.fields import Json, check_version, damaged, get, get_list, parse_json
from barpoint.friend.decisions import Decision, NoDouble, from_words, in_words
from barpoint.friend.game import Game, SeatState, Status
from barpoint.friend.history import History, SeatRequest
from barpoint.friend.recovery import holds_seat
from barpoint.friend.turn_link import parse_turn_link

VERSION = 3
MAX_STORED_CHARS = 500_000
_FLAGS = "sent", "unsure", "claimed", "overruled", "resignation_refused", "unseen"
_LINKS = "own_rematch", "friends_rematch"


class GameRecord(NamedTuple):
    game: Game
    created: int = 0
    """Milliseconds since 1970, like `updated`."""
    updated: int = 0


def dump_record(record: GameRecord) -> str:
    game, created, updated = record
    fields = {
        "version": VERSION,
        "created": created,
        "updated": updated,
        "finished": is_finished(game),
        "secret": game.secret.hex(),
        "decided": in_words(game.decided),
        "friends_reveal": game.friends_reveal.hex(),
        "agreed": [f"{each.seat:02}{each.commitment.hex()}{each.key.hex()}" for each in game.agreed],
        "refused": [commitment.hex() for commitment in game.refused],
        **{key: getattr(game, key) for key in ("seat", "seat_state", "link", "started", *_FLAGS, *_LINKS)},
    }
    return json.dumps(fields, separators=(",", ":"))


def is_finished(game: Game) -> bool:
    """Whether nothing is left to play, send or look at."""
    if game.seat_state is SeatState.WITHDRAWN or game.history.disputed:
        return game.sent and not game.unseen
    is_over = game.status is Status.OVER and not game.unseen
    return is_over or game.seat_state is SeatState.RETIRED


def finished_at(text: str) -> int | None:
    """When a stored game finished, if it has, found with no replay."""
    with suppress(FormatError):
        data = parse_json(text, MAX_STORED_CHARS)
        return get(data, "updated", int) if get(data, "finished", bool) else None
    return None


def load_record(text: str, *known: History) -> GameRecord:
    """Raises a BarpointError for anything that no release could have written."""
    data = parse_json(text, MAX_STORED_CHARS)
    if (version := check_version(data, VERSION)) < VERSION:
        data = _upgraded(data, version)
    history, seat = parse_turn_link(get(data, "link", str), *known), get(data, "seat", int)
    if get(data, "seat_state", str) not in tuple(SeatState):
        raise damaged("seat_state")
    words = from_words(get(data, "decided", str))
    agreed = (_bytes(each, "agreed", "0[01].{32}(.{64})?") for each in get_list(data, "agreed", str))
    flags: Json = {key: get(data, key, bool) for key in _FLAGS}
    game = Game(
        _bytes(get(data, "secret", str), "secret"),
        seat,
        history,
        tuple(each for each in words if isinstance(each, Decision)),
        seat_state=SeatState(data["seat_state"]),
        friends_reveal=_bytes(get(data, "friends_reveal", str), "friends_reveal", "(.{32})?"),
        started=get(data, "started", int),
        agreed=tuple(SeatRequest(each[0], each[1:17], each[17:]) for each in agreed),
        refused=tuple(_bytes(each, "refused") for each in get_list(data, "refused", str)),
        own_rematch=_link(data, "own_rematch"),
        friends_rematch=_link(data, "friends_rematch"),
        **flags,
    )
    if seat not in range(len(history.macs)) or (game.is_seated and not holds_seat(game)):
        raise damaged("secret")
    if game.friends_reveal and not history.is_due(game.friends_reveal):
        raise damaged("friends_reveal")
    if game.claimed and (history.dealer.is_over or not game.has_reply):
        game = replace(game, claimed=False)
    if game.decided != words or (game.decided and not game.question):
        raise damaged("decided")
    return GameRecord(game, get(data, "created", int), get(data, "updated", int))


def _upgraded(data: Json, version: int) -> Json:
    """Version 1 had only `rolled` for the unfinished reply. Version 2 added `more`."""
    more = get(data, "more", dict) if version > 1 else {}
    return {
        **dict.fromkeys(_FLAGS, False),
        "decided": in_words((NoDouble(),) * get(data, "rolled", bool)),
        "started": 0,
        "agreed": [],
        "friends_rematch": "",
        "seat_state": more.get("standing", SeatState.SEATED.value),
        "friends_reveal": more.get("shown", ""),
        "refused": more.get("turned_down", []),
        "own_rematch": more.get("sequel", ""),
        **more,
        **data,
    }


def _link(data: Json, key: str) -> str:
    if link := get(data, key, str):
        parse_turn_link(link)
    return link


def _bytes(text: str, key: str, shape: str = ".{32}") -> bytes:
    if not re.fullmatch(shape.replace(".", "[0-9a-f]"), text):
        raise damaged(key)
    return bytes.fromhex(text)
