"""What the list says of a match. Search looks through the same words."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from barpoint.coach.leaks.sums import MILLION
from barpoint.coach.terms import Rating
from barpoint.engine.levels import LEVELS
from barpoint.rules.state import Settings
from barpoint.storage.match_record import Kind
from barpoint.storage.preferences import Preferences
from barpoint.storage.summary import Summary, seat_of
from barpoint.text import day, decimal, joined, local, t
from barpoint.text.searching import plain
from barpoint.ui.seating import COMPUTER, seating_for
from barpoint.ui.speech import RULES_NAMES, format_name

KINDS = {
    Kind.COMPUTER: COMPUTER,
    Kind.LOCAL: t("Two players"),
    Kind.FRIEND: t("With a friend"),
    Kind.IMPORTED: t("Imported"),
    Kind.RECORDED: t("Recorded"),
}
REVIEWED, NOT_REVIEWED, UNFINISHED, RESUME = t("Reviewed"), t("Not reviewed"), t("Unfinished"), t("Resume")


@dataclass(frozen=True)
class Row:
    summary: Summary
    preferences: Preferences
    version: tuple[int, int] = (1, 1)
    """Which of how many, where a match went on in different ways or was imported with differences."""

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
        seating = seating_for(summary.players, summary.me, self.preferences, summary.kind, summary.level)
        return seating.shown_name(0), seating.shown_name(1)

    def score(self, seat: int) -> int:
        """In a single game a gammon counts for nothing."""
        points = self.summary.scores[seat]
        return min(points, 1) if self.summary.length == 1 else points

    @property
    def title(self) -> str:
        first, second = (self.names[seat] for seat in self.seats)
        return t("{near} v {far}", near=first, far=second)

    @property
    def is_won(self) -> bool | None:
        """None unless the player was in it and it has a winner."""
        return None if None in (self.seat, self.summary.winner) else self.summary.winner == self.seat

    def pr(self, seat: int) -> float | None:
        """None before its review, and with too few decisions."""
        rating = Rating(self.summary.losses[2 * seat], self.summary.losses[2 * seat + 1] / MILLION)
        return rating.pr if rating.band and self.summary.is_reviewed else None

    @property
    def prs(self) -> list[float]:
        """The player's own, or both where neither is theirs."""
        return [pr for seat in (self.seats if self.seat is None else [self.seat]) if (pr := self.pr(seat)) is not None]

    @property
    def resume_route(self) -> str:
        """Empty where there is nothing to go on with. A money session never ends."""
        summary = self.summary
        is_open = summary.can_go_on or (summary.kind is Kind.RECORDED and not summary.is_finished)
        return f"{summary.kind.route}={summary.id}" if is_open else ""

    @property
    def form(self) -> str:
        summary = self.summary
        rules = next((name for key, name in RULES_NAMES.items() if key == summary.rules), "")
        return joined(" · ", t("Position") if summary.is_position else format_name(Settings(summary.length)), rules)

    @property
    def state(self) -> str:
        summary = self.summary
        if self.resume_route:
            return RESUME
        if not (summary.is_finished or summary.is_position):
            return UNFINISHED
        return REVIEWED if summary.is_reviewed else NOT_REVIEWED if summary.awaits_review else ""

    @property
    def version_text(self) -> str:
        number, count = self.version
        return t("Version {number} of {versions} of this match", number=number, versions=count) if count > 1 else ""

    @property
    def date(self) -> str:
        return day(self.summary.played)

    @property
    def origin(self) -> str:
        summary = self.summary
        level = next((level.name for level in LEVELS if level.key == summary.level), "")
        return level or ("" if summary.kind.is_played_here else summary.place) or KINDS[summary.kind]

    @cached_property
    def words(self) -> str:
        summary = self.summary
        shown = *self.names, self.form, self.state, self.date, self.origin, KINDS[summary.kind], self.version_text
        score = "{}-{}".format(*map(self.score, self.seats))
        return plain(" ".join([*map(local, (*shown, *(decimal(pr, 1) for pr in self.prs))), score, summary.date[:10]]))


row_of = lru_cache(maxsize=10_000)(Row)
"""A row keeps the words that it has worked out, so that the next letter of a search is quick."""
