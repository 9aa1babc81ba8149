"""What the list says of a match. Search looks through the same words."""

from dataclasses import dataclass
from functools import cached_property

from barpoint.coach.terms import Rating
from barpoint.engine.levels import LEVELS
from barpoint.rules.state import Settings
from barpoint.storage.match_record import Kind
from barpoint.storage.preferences import Preferences
from barpoint.storage.seats import seat_of
from barpoint.storage.summary import Summary
from barpoint.text import day, decimal, joined, local, t
from barpoint.text.searching import plain
from barpoint.ui.seating import COMPUTER, seating_for
from barpoint.ui.speech import format_name

KINDS = {
    Kind.COMPUTER: COMPUTER,
    Kind.LOCAL: t("Two players"),
    Kind.FRIEND: t("With a friend"),
    Kind.IMPORTED: t("Imported"),
    Kind.RECORDED: t("Recorded"),
}
REVIEWED, NOT_REVIEWED, UNFINISHED, RESUME = t("Reviewed"), t("Not reviewed"), t("Unfinished"), t("Resume")
_POSITION = t("Position")


@dataclass(frozen=True)
class Row:
    summary: Summary
    preferences: Preferences

    @property
    def reviewed(self) -> bool:
        return self.summary.is_reviewed

    @cached_property
    def seat(self) -> int | None:
        """This device's player's."""
        return seat_of(self.summary, self.preferences.screen_names)

    @property
    def seats(self) -> tuple[int, int]:
        """In the order shown."""
        first = int(self.summary.kind is not Kind.IMPORTED) if self.seat is None else self.seat
        return first, 1 - first

    @cached_property
    def names(self) -> tuple[str, str]:
        summary = self.summary
        return seating_for(summary.players, summary.me, self.preferences, summary.kind).names

    @property
    def winner(self) -> int | None:
        first, second = self.summary.scores
        return int(second > first) if self.summary.is_finished and first != second else None

    @cached_property
    def ratings(self) -> list[float]:
        """The player's own, or both where neither is theirs."""
        ratings = [Rating(self.summary.losses[at], self.summary.losses[at + 1] / 1e6) for at in (0, 2)]
        own = [] if self.seat is None else [ratings[self.seat].pr]
        return [pr for pr in own or [ratings[seat].pr for seat in self.seats] if pr is not None]

    @property
    def resume_route(self) -> str:
        """Empty where there is nothing to go on with. A money session never ends."""
        summary = self.summary
        is_open = summary.can_go_on or (summary.kind is Kind.RECORDED and not summary.is_finished)
        return f"{summary.kind.route}={summary.id}" if is_open else ""

    @property
    def form(self) -> str:
        return _POSITION if self.summary.is_position else format_name(Settings(self.summary.length))

    @property
    def progress(self) -> str:
        is_whole = self.summary.is_finished or self.summary.is_position
        return RESUME if self.resume_route else "" if is_whole else UNFINISHED

    @property
    def date(self) -> str:
        return day(self.summary.played)

    @property
    def origin(self) -> str:
        summary = self.summary
        level = next((level.name for level in LEVELS if level.key == summary.level), "")
        return level or ("" if summary.kind.is_played_here else summary.place) or KINDS[summary.kind]

    @property
    def review(self) -> str:
        if not self.reviewed:
            return NOT_REVIEWED if self.summary.is_finished else ""
        figures = [decimal(pr, 1) for pr in self.ratings]
        if len(figures) == 2:
            return joined(" · ", REVIEWED, t("Ratings {first} and {second}", first=figures[0], second=figures[1]))
        return joined(" · ", REVIEWED, *(t("Rating {rating}", rating=figure) for figure in figures))

    @cached_property
    def words(self) -> str:
        summary = self.summary
        shown = (*self.names, self.form, self.progress, self.date, self.origin, KINDS[summary.kind], self.review)
        return plain(
            " ".join([*map(local, shown), "{}-{}".format(*(summary.scores[seat] for seat in self.seats)), summary.date])
        )
