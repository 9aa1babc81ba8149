"""Whether a match from a file or a link is one that is stored already, and if it is only nearly so, what differs."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from barpoint.formats.log import make_word, plain_word
from barpoint.formats.match_info import is_position
from barpoint.rules.events import Beaver, Double, Drop, IllegalPlay, NextGame, Play, SetScore, SetUp, Take
from barpoint.rules.match import DEFAULT_PLAYERS, Match
from barpoint.storage.lineage import shared_length
from barpoint.storage.match_record import Kind
from barpoint.storage.summary import CHARS_PER_PLAY, UNIQUE_PLAYS, Summary
from barpoint.text import t


class Difference(Enum):
    NAMES = t("the names")
    DATE = t("the date")
    SCORE = t("the score")
    CUBE = t("the cube actions")
    MOVES = t("the moves")
    RESULT = t("the result")


class Entry(NamedTuple):
    """One thing that happened, after so many plays."""

    topic: Difference
    plays: int
    value: object


def outline(match: Match) -> list[Entry]:
    """A match without what files record differently: closed boards, resignations, the order of dice and steps."""
    settings, plays = match.settings, 0
    entries = [Entry(Difference.SCORE, 0, (settings.length, settings.rules.value))]
    for game in match.games():
        moments = [moment for moment in game if not isinstance(moment.event, NextGame | SetScore)]
        for number, (_, before, event, _) in enumerate(moments):
            if number == 0:
                entries.append(Entry(Difference.SCORE, plays, (before.scores, before.crawford)))
            if isinstance(event, IllegalPlay | SetUp) or (isinstance(event, Play) and event.steps):
                move = before.dice and (before.turn, *sorted(before.dice)), plain_word(make_word(event))
                entries.append(Entry(Difference.MOVES, plays, move))
                plays += 1
            elif isinstance(event, Double | Take | Drop | Beaver):
                entries.append(Entry(Difference.CUBE, plays, make_word(event)))
        if moments and (result := (state := moments[-1].after).result):
            needed = settings.length - state.scores[result.winner] if settings.length else result.points
            entries.append(Entry(Difference.RESULT, plays, (result.winner, min(result.points, needed))))
    if is_position(match):  # Here the dice and every rule are part of the question.
        entries.append(Entry(Difference.SCORE, plays, (*sorted(match.state.dice or ()), settings)))
    return entries


def may_be_versions(one: Summary, other: Summary, is_just_opened: bool) -> bool:
    """Told without a replay. Matches of a few plays may be alike by chance, so they need more in common."""
    shorter, longer = sorted((one.opening, other.opening), key=len)
    if not longer.startswith(shorter) or Kind.IMPORTED not in (one.kind, other.kind):
        return False
    if one.length != other.length and not is_just_opened:  # Both are kept, and there is nobody to ask.
        return False
    if is_unique(shorter) or _dates_differ(one, other):
        return is_unique(shorter)
    # A match that goes on stops being equal, so a merge that relied on this would depend on its order.
    if shorter == longer and (is_just_opened or (one.is_over and other.is_over)):
        return True
    is_alike = one.length == other.length and (one.kind is other.kind or one.date == other.date != "")
    return is_alike and _names_agree(one, other) and not (one.is_position or other.is_position)


def is_unique(opening: str) -> bool:
    """Too long for two matches to share by chance."""
    return len(opening) == UNIQUE_PLAYS * CHARS_PER_PLAY


def differences(one: Summary, ours: list[Entry], other: Summary, theirs: list[Entry]) -> tuple[Difference, ...]:
    """Nothing where one match is the other, or the start of it. `ours` and `theirs` are their outlines."""
    # Two programs' files of one match may give the time in different zones, so only the day counts.
    days = {one.date[:10], other.date[:10]} - {""}
    found = {Difference.NAMES: not _names_agree(one, other), Difference.DATE: len(days) > 1}
    moves = [[entry.value for entry in each if entry.topic is Difference.MOVES] for each in (ours, theirs)]
    shared = shared_length(*moves)
    # Of two files with the same plays, one is a correction of the other, and not its continuation.
    size = None if moves[0] == moves[1] and one.kind is other.kind else min(len(ours), len(theirs))
    if ours[:size] != theirs[:size]:
        found |= {entry.topic: True for entry in set(ours) ^ set(theirs) if entry.plays <= shared}
        found[Difference.MOVES] = shared < min(map(len, moves))
    return tuple(topic for topic in Difference if found.get(topic))


def version_groups(summaries: Sequence[Summary]) -> dict[str, list[Summary]]:
    """By id, all the versions of each match that has more than one: it went on differently, or was corrected."""
    played = {each.opening: each.origin for each in summaries if each.kind is not Kind.IMPORTED}
    groups: dict[str, list[Summary]] = {}
    for each in summaries:
        key = each.origin
        if each.kind is Kind.IMPORTED and each.has_plays:
            start = each.opening
            key = played.get(start, start) if is_unique(start) else f"{start} {each.date} {each.length}"
        groups.setdefault(key or each.id, []).append(each)
    return {each.id: group for group in groups.values() if len(group) > 1 for each in group}


def _names_agree(one: Summary, other: Summary) -> bool:
    """A player here may have no name, and is given one when the match is exported."""

    def is_unnamed(summary: Summary, name: str) -> bool:
        return summary.kind is Kind.COMPUTER or (summary.kind is not Kind.IMPORTED and name in ("", *DEFAULT_PLAYERS))

    pairs = zip(one.players, other.players, strict=True)
    return all(ours == theirs or is_unnamed(one, ours) or is_unnamed(other, theirs) for ours, theirs in pairs)


def _dates_differ(one: Summary, other: Summary) -> bool:
    return not (one.date.startswith(other.date) or other.date.startswith(one.date))
