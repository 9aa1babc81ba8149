"""New matches and rematches."""

import time
from dataclasses import replace

from barpoint.engine.levels import LEVELS, Level
from barpoint.rules.match import Match, match_at
from barpoint.rules.state import Settings, State
from barpoint.rules.time_control import clock_details, time_control_in
from barpoint.session.fair_dice import new_secret
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.preferences import Preferences

LONGEST_NEW_MATCH = 25


def level_named(key: str) -> Level:
    """The level with this key; for any other, the one that suits a player about whom nothing is known."""
    return next((level for level in LEVELS if level.key == key), LEVELS[1])


def usual_settings(preferences: Preferences) -> Settings:
    """Those of the last match that was set up against the computer."""
    length = preferences.length
    is_sound = length.isascii() and length.isdigit() and int(length) <= LONGEST_NEW_MATCH
    return Settings(int(length), jacoby=int(length) == 0) if is_sound else Settings()


def new_match(
    start: State,
    now: int,
    level: str = "",
    players: tuple[str, str] = ("", ""),
    me: int = 1,
    real_dice: bool = False,
    clock: tuple[int, int] = (0, 0),
) -> MatchRecord:
    """A match from `start`, against the computer if there is a level, with the person in seat `me`.

    A player with no name of their own has none in the match either: the page names them as it shows them.
    """
    match = replace(match_at(start, players), details=(*_dated(now), *clock_details(*clock)))
    kind = Kind.COMPUTER if level else Kind.LOCAL
    return MatchRecord.new(kind, match, now, me if level else None, level, "" if real_dice else new_secret())


def rematch(record: MatchRecord, now: int) -> MatchRecord:
    details = *_dated(now), *clock_details(*time_control_in(record.match))
    match = Match.new(record.match.settings, players=record.match.players, details=details)
    return MatchRecord.new(record.kind, match, now, record.me, record.level, record.secret and new_secret())


def _dated(now: int) -> tuple[tuple[str, str], ...]:
    year, month, day, *_ = time.localtime(now / 1000)
    return ("site", "Barpoint"), ("date", f"{year}-{month:02}-{day:02}")  # not for players
