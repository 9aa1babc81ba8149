"""Which matches the list shows and in what order, all of which is kept in the address, and the messages."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from barpoint.components import stats_prompts
from barpoint.msg import Msg
from barpoint.screens.matches.library.rows import KINDS, NOT_REVIEWED, REVIEWED, UNFINISHED, Row, row_of
from barpoint.storage.duplicates import version_groups
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.pacing import Pace
from barpoint.storage.preferences import Preferences
from barpoint.storage.stats import PlayerStats
from barpoint.storage.summary import Summary
from barpoint.text import t
from barpoint.text.searching import finder
from barpoint.ui.form_messages import ChangeField

PAGE_SIZE = 20
MAX_SEARCH_CHARS = 100
_MAX_ADDRESS_CHARS = 2000

ORDERS = {"": t("Newest first"), "oldest": t("Oldest first"), "best": t("Best PR"), "worst": t("Worst PR")}
ORIGINS = {"": t("All", context="matches"), **{kind.value: label for kind, label in KINDS.items()}}
_STATES: dict[str, tuple[str, Callable[[Row], bool]]] = {
    "": (ORIGINS[""], lambda _: True),
    "reviewed": (REVIEWED, lambda row: row.summary.is_reviewed),
    "unreviewed": (NOT_REVIEWED, lambda row: row.summary.awaits_review),
    "won": (t("Won by me"), lambda row: row.is_won is True),
    "lost": (t("Lost by me"), lambda row: row.is_won is False),
    "unfinished": (UNFINISHED, lambda row: not (row.summary.is_finished or row.summary.is_position)),
}
STATES = {key: label for key, (label, _) in _STATES.items()}
_CHOICES: dict[str, Container[str]] = {"order": ORDERS, "kind": ORIGINS, "state": STATES}


class Query(NamedTuple):
    search: str = ""
    order: str = ""
    kind: str = ""
    state: str = ""
    size: int = PAGE_SIZE
    """How many rows to show."""

    @classmethod
    def of(cls, argument: str) -> "Query":
        """Whatever makes no sense in the address is ignored."""
        query = cls()
        for name, value in parse_qsl(argument[:_MAX_ADDRESS_CHARS]):
            query = query.changed(name, value)
        return query

    @property
    def route(self) -> str:
        chosen = {name: value for name, value, usual in zip(self._fields, self, Query(), strict=True) if value != usual}
        return f"library={urlencode(chosen, quote_via=quote, errors='replace')}" if chosen else "library"

    @property
    def is_arranged(self) -> bool:
        return bool(self.order or self.kind or self.state)

    @property
    def is_plain(self) -> bool:
        """Whether it is every match, the newest first."""
        return not (self.search.strip() or self.is_arranged)

    def changed(self, name: str, value: str) -> "Query":
        if name == "size" and value.isdecimal() and len(value) <= 5:
            return self._replace(size=max(int(value), PAGE_SIZE))
        if name == "search" or value in _CHOICES.get(name, ()):
            return Query._make({**self._asdict(), name: value[:MAX_SEARCH_CHARS], "size": PAGE_SIZE}.values())
        return self


class Listing(NamedTuple):
    rows: Sequence[Row]
    found: int
    """How many fit, shown or not."""


async def listing(summaries: Sequence[Summary], query: Query, preferences: Preferences) -> Listing:
    groups, numbers, pace = version_groups(summaries), dict[str, tuple[int, int]](), Pace()

    def row(summary: Summary) -> Row:
        if summary.id not in numbers:
            versions = sorted(groups.get(summary.id, [summary]), key=lambda each: (each.updated, each.id))
            numbers.update({each.id: (number, len(versions)) for number, each in enumerate(versions, 1)})
        return row_of(summary, preferences, numbers[summary.id])

    if query.is_plain:
        return Listing(list(map(row, summaries[: query.size])), len(summaries))
    fits, is_in_state, rows = finder(query.search), _STATES[query.state][1], []
    for each in map(row, summaries[::-1] if query.order == "oldest" else summaries):
        if query.kind in ("", each.summary.kind) and is_in_state(each) and (not query.search or fits(each.words)):
            rows.append(each)
        await pace.keep()
    if query.order in ("best", "worst"):  # Matches with no PR come last.
        sign = 1 if query.order == "best" else -1
        rows.sort(key=lambda each: min((sign * pr for pr in each.prs), default=float("inf")))
    return Listing(rows[: query.size], len(rows))


@dataclass(frozen=True, slots=True)
class Model:
    query: Query
    stats: PlayerStats
    listing: Listing
    shows_filters: bool


class Loaded(Msg):
    stats: PlayerStats
    listing: Listing


class ToggleFilters(Msg): ...


class ShowAll(Msg): ...


class ShowMore(Msg): ...


class OpenMenu(Msg):
    match_id: str


class MenuLoaded(Msg):
    record: MatchRecord


class Delete(Msg):
    match_id: str
    is_confirmed: bool = False


Message = (
    Loaded | ChangeField | ToggleFilters | ShowAll | ShowMore | OpenMenu | MenuLoaded | Delete | stats_prompts.Message
)
