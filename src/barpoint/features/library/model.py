"""Which matches the list shows, and in what order. All of it is kept in the address."""

import re
from collections.abc import Callable, Container
from functools import lru_cache
from typing import NamedTuple

from barpoint.features.library.rows import KINDS, NOT_REVIEWED, REVIEWED, UNFINISHED, Row
from barpoint.storage.library import Library
from barpoint.storage.pacing import Pace
from barpoint.storage.preferences import Preferences
from barpoint.storage.reviews import summaries_with_digests
from barpoint.text import t
from barpoint.text.searching import finder

MAX_SEARCH_CHARS = 100
PAGE_SIZE = 20
_row = lru_cache(maxsize=10_000)(Row)
"""A row keeps the words that it has worked out, so that coming back to a search is quick."""

ORDERS = {"": t("Newest first"), "oldest": t("Oldest first"), "best": t("Best rating"), "worst": t("Worst rating")}
ORIGINS = {"": t("All", context="matches"), **{kind.value: label for kind, label in KINDS.items()}}
_STATES: dict[str, tuple[str, Callable[[Row], bool]]] = {
    "": (ORIGINS[""], lambda _: True),
    "reviewed": (REVIEWED, lambda row: row.reviewed),
    "unreviewed": (NOT_REVIEWED, lambda row: row.summary.awaits_review),
    "won": (t("Won by me"), lambda row: row.seat is not None and row.winner == row.seat),
    "lost": (t("Lost by me"), lambda row: row.seat is not None and row.winner == 1 - row.seat),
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
        """What an address asks for. Whatever makes no sense in it is ignored."""
        query = cls()
        for name, _, value in (pair.partition("=") for pair in argument[:2000].split("&")):
            query = query.changed(name, _unescaped(value))
        return query

    @property
    def route(self) -> str:
        pairs = zip(self._fields, self, Query(), strict=True)
        chosen = "&".join(f"{name}={_escaped(str(value))}" for name, value, usual in pairs if value != usual)
        return f"library={chosen}" if chosen else "library"

    @property
    def is_arranged(self) -> bool:
        return bool(self.order or self.kind or self.state)

    @property
    def is_plain(self) -> bool:
        """Whether it is every match, the latest first."""
        return not (self.search.strip() or self.is_arranged)

    def changed(self, name: str, value: str) -> "Query":
        if name == "size" and re.fullmatch("[0-9]{1,5}", value):
            return self._replace(size=max(int(value), PAGE_SIZE))
        if name == "search" or value in _CHOICES.get(name, ()):
            values = {**self._asdict(), name: value[:MAX_SEARCH_CHARS], "size": PAGE_SIZE}
            return Query(**values)
        return self


class Listed(NamedTuple):
    rows: list[Row]
    has_more: bool
    found: int | None = None
    """How many fit, where they have been counted."""


async def latest_rows(library: Library, preferences: Preferences, size: int) -> Listed:
    summaries = await summaries_with_digests(library)
    return Listed([_row(each, preferences) for each in summaries[:size]], len(summaries) > size)


async def all_rows(library: Library, preferences: Preferences) -> list[Row]:
    return [_row(each, preferences) for each in await summaries_with_digests(library)]


async def chosen_rows(rows: list[Row], query: Query) -> Listed:
    """`rows` are the latest first."""
    fits, is_in_state, kept, pace = finder(query.search), _STATES[query.state][1], [], Pace()
    for row in rows:
        if query.kind in ("", row.summary.kind) and is_in_state(row) and (not query.search or fits(row.words)):
            kept.append((_rank(row, query.order), row))
        await pace.keep()
    kept.sort(key=lambda pair: pair[0])
    return Listed([row for _, row in kept[: query.size]], len(kept) > query.size, len(kept))


def _rank(row: Row, order: str) -> tuple[bool, float | str]:
    """Matches with no rating come last."""
    if order in ("best", "worst") and row.ratings:
        return False, min(row.ratings) if order == "best" else -max(row.ratings)
    return True, row.summary.played if order == "oldest" else 0


def _escaped(text: str) -> str:
    return re.sub(rb"[^\w.-]", lambda found: b"%%%02X" % found[0][0], text.encode(errors="replace")).decode()


def _unescaped(text: str) -> str:
    raw = re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), text.encode(errors="replace"))
    return raw.decode(errors="replace")
