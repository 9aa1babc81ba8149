"""A recording: the match as far as it is legal, and whatever was entered after that and no longer fits."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.ids.xgid import make_board, parse_board
from barpoint.formats.log import make_log, make_word, parse_word
from barpoint.rules import events
from barpoint.rules.errors import IllegalPlayError
from barpoint.rules.events import Event, IllegalPlay, NextGame, Play, Roll, Skip
from barpoint.rules.match import Match, Moment
from barpoint.rules.position import Position
from barpoint.rules.referee import apply
from barpoint.rules.state import Phase, State
from barpoint.storage.match_record import MatchRecord
from barpoint.text import t


class Shift(NamedTuple):
    """An illegal play as the change that it made. The position that it left would undo every correction before it."""

    before: Position
    after: Position


Line = Event | Shift
Lines = tuple[Line, ...]

PLAYS = Play | IllegalPlay | Shift
ANSWERS = events.Take | events.Drop | events.Beaver
_FOLLOWERS = PLAYS | ANSWERS | events.Accept
"""What ends a turn that another line began."""
_SHIFT = "shift,"


class Extent(StrEnum):
    TURN = "turn"
    GAME = "game"
    MATCH = "match"


@dataclass(frozen=True, slots=True)
class Recording:
    match: Match
    moments: tuple[Moment, ...] = ()
    later: Lines = ()

    @classmethod
    def of(cls, saved: MatchRecord) -> "Recording":
        return cls(saved.match, tuple(saved.match.moments()), tuple(map(_parse_line, saved.later.split())))

    def stored_in(self, saved: MatchRecord) -> MatchRecord:
        """Anything but more events is a deliberate edit, which replaces the stored copies."""
        later, known = " ".join(map(_make_line, self.later)), len(saved.match.events)
        more = self.match.events[known:]
        if more and self.match.events[:known] == saved.match.events and self.match.settings == saved.match.settings:
            return replace(saved, match=self.match, log=f"{saved.log} {make_log(more)}".strip(), steps=(), later=later)
        return replace(saved.rewritten(self.match), later=later)

    @property
    def end(self) -> int:
        return len(self.moments)

    def state_at(self, place: int) -> State:
        """Before the event there."""
        return self.moments[place].before if place < self.end else self.match.state

    def lines_from(self, place: int) -> Lines:
        return (*map(_line_of, self.moments[place:]), *self.later)

    def entered(self, place: int, new: Sequence[Event], inserts: bool = False) -> "Recording":
        """With events in place of their like there, or else before what is there. Raises if the rules forbid them."""
        state, rest = self.state_at(place), self.lines_from(place)
        if rest and not inserts:
            rest = _without_the_like(new[0], rest, state)
        return self._up_to(place)._after(new)._going_on(rest)

    def without(self, place: int, extent: Extent) -> "Recording":
        """Without the turn at a place, or all from it to the end of its game or of the match."""
        start = self.turn_start(place)
        rest = self.lines_from(start)
        kept = next((index for index, line in enumerate(rest) if index and _lies_beyond(line, extent)), len(rest))
        return self._up_to(start)._going_on(rest[kept:])

    def without_last(self) -> "Recording":
        is_resigned = isinstance(self.match.events[-1], events.Accept)
        return self._up_to(self.end - 1 - is_resigned)

    def under(self, blank: Match) -> "Recording":
        """With the rules, names and details of a match that has no moves."""
        return Recording(blank)._going_on(self.lines_from(0))

    def turn_start(self, place: int) -> int:
        """The place of the roll or double that waits for what comes at this one."""
        while place and self.state_at(place).phase in (Phase.PLAY, Phase.DOUBLED):
            place -= 1
        return place

    def _up_to(self, place: int) -> "Recording":
        match = replace(self.match, events=self.match.events[:place], state=self.state_at(place))
        return Recording(match, self.moments[:place])

    def _after(self, new: Iterable[Event]) -> "Recording":
        moments, state = list(self.moments), self.match.state
        for event in new:
            moments.append(Moment(len(moments), state, event, state := apply(state, event)))
        return _recording(self.match, moments, state, ())

    def _going_on(self, lines: Lines) -> "Recording":
        """With as many of them as fit."""
        moments, state = list(self.moments), self.match.state
        with suppress(BarpointError):
            for line in lines:
                event = event_for(line, state)
                moments.append(Moment(len(moments), state, event, state := apply(state, event)))
        return _recording(self.match, moments, state, lines[len(moments) - self.end :])


def event_for(line: Line, state: State) -> Event:
    if not isinstance(line, Shift):
        return line
    mover, opponent = (
        tuple(now + after - before for now, after, before in zip(*sides, strict=True))
        for sides in zip(
            *((each.mover, each.opponent) for each in (state.position, line.after, line.before)), strict=True
        )
    )
    if min(mover + opponent) < 0:
        raise IllegalPlayError(t("The checkers that it moved are no longer there."))
    return IllegalPlay(Position(mover, opponent))


def _lies_beyond(line: Line, extent: Extent) -> bool:
    if extent is Extent.TURN:
        return not isinstance(line, _FOLLOWERS)
    return extent is Extent.GAME and isinstance(line, NextGame)


def _recording(match: Match, moments: list[Moment], state: State, later: Lines) -> Recording:
    return Recording(replace(match, events=tuple(each.event for each in moments), state=state), tuple(moments), later)


def _without_the_like(new: Event, rest: Lines, state: State) -> Lines:
    old = rest[0]
    if isinstance(new, Roll) and isinstance(old, Roll) and state.phase is Phase.OPENING and new.player != old.player:
        return _sides_changed(rest[1:])
    if isinstance(old, Roll) and isinstance(new, Roll | Skip):
        is_its_turn = old.player == (new.player if isinstance(new, Roll) else state.turn)
        return rest[1 + isinstance(new, Skip) :] if is_its_turn else rest
    if isinstance(old, events.Resign) and isinstance(new, events.Resign):
        return rest[2:]
    is_alike = any(isinstance(old, kind) and isinstance(new, kind) for kind in (PLAYS, ANSWERS, Roll | Skip))
    return rest[is_alike:]


def _sides_changed(lines: Lines) -> Lines:
    """The other player began this game. Plays are in the mover's own numbering, so they stay as they are."""
    end = next((index for index, line in enumerate(lines) if isinstance(line, NextGame)), len(lines))
    game = (
        replace(each, player=1 - each.player) if isinstance(each, Roll | events.Resign) else each
        for each in lines[:end]
    )
    return (*game, *lines[end:])


def _line_of(moment: Moment) -> Line:
    event = moment.event
    return Shift(moment.before.position, event.position) if isinstance(event, IllegalPlay) else event


def _make_line(line: Line) -> str:
    return _SHIFT + ",".join(map(make_board, line)) if isinstance(line, Shift) else make_word(line)


def _parse_line(word: str) -> Line:
    if not word.startswith(_SHIFT):
        return parse_word(word)
    before, _, after = word.removeprefix(_SHIFT).partition(",")
    return Shift(parse_board(before), parse_board(after))
