"""A recording: the match as far as it is legal, and whatever was entered after that and no longer fits.

The second part is stored in the record's `later`, as words of the log. An illegal play there is
`shift,<board before>,<board after>`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from barpoint.errors import BarpointError
from barpoint.formats.ids.xgid import make_board, parse_board
from barpoint.formats.log import make_word, parse_word
from barpoint.rules import events
from barpoint.rules.errors import IllegalPlayError
from barpoint.rules.events import Event, IllegalPlay, NextGame, Play, Roll, Skip
from barpoint.rules.match import Match, Moment
from barpoint.rules.position import Position, Side
from barpoint.rules.referee import apply
from barpoint.rules.state import Phase, State
from barpoint.storage.match_record import MatchRecord
from barpoint.text import t


class Displacement(NamedTuple):
    """An illegal play, kept as the change that it made. Its final position would undo any earlier correction."""

    before: Position
    after: Position


RecordedEvent = Event | Displacement
RecordedEvents = tuple[RecordedEvent, ...]

PLAYS = Play | IllegalPlay | Displacement
ANSWERS = events.Take | events.Drop | events.Beaver
_FOLLOWERS = PLAYS | ANSWERS | events.Accept
"""Events that end a turn which a roll, a double or a resignation began."""
_SHIFT = "shift,"


class Extent(StrEnum):
    TURN = "turn"
    GAME = "game"
    MATCH = "match"


@dataclass(frozen=True, slots=True)
class Recording:
    match: Match
    moments: tuple[Moment, ...] = ()
    later: RecordedEvents = ()
    """Everything from the first event that a correction has made illegal."""

    @classmethod
    def of(cls, record: MatchRecord) -> "Recording":
        return cls(record.match, tuple(record.match.moments()), tuple(map(_parse_word, record.later.split())))

    def stored_in(self, record: MatchRecord) -> MatchRecord:
        """Any change but added events is an edit, which replaces the stored copies."""
        old, later = record.match, " ".join(map(_make_word, self.later))
        more = self.match.events[len(old.events) :]
        is_extended = more and old.settings == self.match.settings and old.events + more == self.match.events
        return replace(record.after(*more) if is_extended else record.rewritten(self.match), later=later)

    @property
    def end(self) -> int:
        return len(self.moments)

    def state_at(self, index: int) -> State:
        """Before the event there."""
        return self.moments[index].before if index < self.end else self.match.state

    def events_from(self, index: int) -> RecordedEvents:
        return (*map(_as_recorded, self.moments[index:]), *self.later)

    def entered(self, index: int, new: Sequence[Event], inserts: bool = False) -> "Recording":
        """The events replace one of their kind at `index`, or else go before it. Raises if the rules forbid them."""
        state, rest = self.state_at(index), self.events_from(index)
        if rest and not inserts:
            rest = _without_replaced(new[0], rest, state)
        return self._up_to(index)._replaying(rest, new)

    def without(self, index: int, extent: Extent) -> "Recording":
        """Without the turn at `index`, or all from it to the end of its game or of the match."""
        start = self.turn_start(index)
        rest = self.events_from(start)
        kept = next((index for index, entry in enumerate(rest) if index and _lies_beyond(entry, extent)), len(rest))
        return self._up_to(start)._replaying(rest[kept:])

    def without_last(self) -> "Recording":
        is_resigned = isinstance(self.match.events[-1], events.Accept)
        return self._up_to(self.end - 1 - is_resigned)

    def with_header(self, blank: Match) -> "Recording":
        """With the rules, names and details of a match that has no moves."""
        return Recording(blank)._replaying(self.events_from(0))

    def turn_start(self, index: int) -> int:
        """The index of the roll or double that began this event's turn."""
        while index and self.state_at(index).phase in (Phase.PLAY, Phase.DOUBLED):
            index -= 1
        return index

    def _up_to(self, index: int) -> "Recording":
        match = replace(self.match, events=self.match.events[:index], state=self.state_at(index))
        return Recording(match, self.moments[:index])

    def _replaying(self, recorded: RecordedEvents, new: Sequence[Event] = ()) -> "Recording":
        """Followed by the `new` events, which must be legal, and by as many of the rest as fit."""
        moments, state, queue = list(self.moments), self.match.state, (*new, *recorded)
        for count, entry in enumerate(queue):
            try:
                event = event_for(entry, state)
                moments.append(Moment(len(moments), state, event, state := apply(state, event)))
            except BarpointError:
                if count < len(new):
                    raise
                break
        match = replace(self.match, events=tuple(each.event for each in moments), state=state)
        return Recording(match, tuple(moments), queue[len(moments) - self.end :])


def event_for(entry: RecordedEvent, state: State) -> Event:
    if not isinstance(entry, Displacement):
        return entry
    position, (before, after) = state.position, entry
    mover = _shifted(position.mover, before.mover, after.mover)
    opponent = _shifted(position.opponent, before.opponent, after.opponent)
    if min(mover + opponent) < 0:
        raise IllegalPlayError(t("The checkers that it moved are no longer there."))
    return IllegalPlay(Position(mover, opponent))


def _shifted(side: Side, before: Side, after: Side) -> Side:
    return tuple(now + new - old for now, old, new in zip(side, before, after, strict=True))


def _lies_beyond(entry: RecordedEvent, extent: Extent) -> bool:
    if extent is Extent.TURN:
        return not isinstance(entry, _FOLLOWERS)
    return extent is Extent.GAME and isinstance(entry, NextGame)


def _without_replaced(new: Event, rest: RecordedEvents, state: State) -> RecordedEvents:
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


def _sides_changed(recorded: RecordedEvents) -> RecordedEvents:
    """The other player began this game. Plays are in the mover's own numbering, so they stay as they are."""
    end = next((index for index, entry in enumerate(recorded) if isinstance(entry, NextGame)), len(recorded))
    game = (
        replace(each, player=1 - each.player) if isinstance(each, Roll | events.Resign) else each
        for each in recorded[:end]
    )
    return (*game, *recorded[end:])


def _as_recorded(moment: Moment) -> RecordedEvent:
    event = moment.event
    return Displacement(moment.before.position, event.position) if isinstance(event, IllegalPlay) else event


def _make_word(entry: RecordedEvent) -> str:
    return _SHIFT + ",".join(map(make_board, entry)) if isinstance(entry, Displacement) else make_word(entry)


def _parse_word(word: str) -> RecordedEvent:
    if not word.startswith(_SHIFT):
        return parse_word(word)
    before, _, after = word.removeprefix(_SHIFT).partition(",")
    return Displacement(parse_board(before), parse_board(after))
