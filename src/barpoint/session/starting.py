"""New matches and rematches."""

import re
import time
from dataclasses import replace

from barpoint.engine.levels import LEVELS, Level
from barpoint.errors import BarpointError
from barpoint.formats.fields import Json
from barpoint.rules.match import Match, match_at
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Settings, State
from barpoint.rules.time_control import clock_details, time_control_in
from barpoint.session.fair_dice import new_secret
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.preferences import Preferences
from barpoint.text import t

LONGEST_NEW_MATCH = 25
_LENGTHS = frozenset(map(str, range(LONGEST_NEW_MATCH + 1)))
_TALLY = "tally"
"""The detail of a rematch that holds each seat's earlier wins, as `2-1`."""
_LONGEST_QUERY = 300
_HOME_RULES = {"tr": Rules.TAVLA, "fa": Rules.TAVLA, "el": Rules.PORTES}


def level_named(key: str) -> Level:
    """The level with this key; for any other, the one that suits a player about whom nothing is known."""
    return next((level for level in LEVELS if level.key == key), LEVELS[1])


def next_level(key: str) -> Level | None:
    return next(iter(LEVELS[LEVELS.index(level_named(key)) + 1 :]), None)


def usual_settings(preferences: Preferences, language: str) -> Settings:
    """Those of the last match that was set up. A newcomer starts with the game of their language's country."""
    if not (preferences.rules or preferences.has_played) and language in _HOME_RULES:
        return Settings.of(_HOME_RULES[language], usual_length(_HOME_RULES[language]))
    rules = Rules(preferences.rules) if preferences.rules in tuple(Rules) else Rules.STANDARD
    length = int(preferences.length) if preferences.length in _LENGTHS else 1
    return settings_for(rules, length, preferences.cube, preferences.jacoby, preferences.beavers)


def parse_length(text: str) -> int:
    if text not in _LENGTHS:
        raise BarpointError(t("A match is 1 to {longest} points long, or 0 for money.", longest=str(LONGEST_NEW_MATCH)))
    return int(text)


def parse_query(query: str) -> dict[str, str]:
    """The `name=value` pairs of an address, which `&` separates."""
    pairs = (part.partition("=") for part in query[:_LONGEST_QUERY].split("&"))
    return {name: value for name, _, value in pairs}


def usual_length(rules: Rules) -> int:
    return 1 if rules.usually_has_cube else 5


def settings_for(rules: Rules, length: int, cube: bool, jacoby: bool, beavers: bool) -> Settings:
    """The Jacoby rule and beavers apply only for money with a cube."""
    is_cubeful_money = cube and not length
    settings = Settings.of(rules, length, cube)
    return replace(settings, jacoby=jacoby and is_cubeful_money, beavers=beavers and is_cubeful_money)


def as_preferences(settings: Settings) -> Json:
    """What makes these the usual settings."""
    for_money = {"jacoby": settings.jacoby, "beavers": settings.beavers} if settings.has_cube else {}
    usual = {"rules": settings.rules.value, "length": str(settings.length), "cube": settings.cube_limit > 1}
    return usual if settings.length else usual | for_money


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


def rematch(record: MatchRecord, now: int, level: str = "") -> MatchRecord:
    """It carries on the tally, unless it is against another `level`."""
    tally = () if level else ((_TALLY, "{}-{}".format(*tally_of(record))),)
    details = *_dated(now), *clock_details(*time_control_in(record.match)), *tally
    match = Match.new(record.match.settings, players=record.match.players, details=details)
    return MatchRecord.new(record.kind, match, now, record.me, level or record.level, record.secret and new_secret())


def tally_of(record: MatchRecord) -> tuple[int, int]:
    """By seat, the wins in this run of rematches, with this match's if it is over."""
    found = re.fullmatch(r"(\d{1,6})-(\d{1,6})", dict(record.match.details).get(_TALLY, ""), re.ASCII)
    winner = record.match.state.match_winner
    first, second = (int(found[seat + 1] if found else 0) + (seat == winner) for seat in (0, 1))
    return first, second


def _dated(now: int) -> tuple[tuple[str, str], ...]:
    year, month, day, *_ = time.localtime(now / 1000)
    return ("site", "Barpoint"), ("date", f"{year}-{month:02}-{day:02}")  # not for players
