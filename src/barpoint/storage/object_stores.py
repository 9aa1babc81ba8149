"""The database's object stores. These names are in stored data and in backups, so they never change."""

MATCHES, FRIENDS, DRILLS, COLLECTIONS, ROLLOUTS = "matches", "friends", "drills", "collections", "rollouts"
REVIEWS, ANNOTATIONS, SEATS = "reviews", "annotations", "seats"
DIGESTS, MISTAKES = "digests", "slips"
"""A review's totals and its errors. They are slow to make again, so backups carry them."""
OLD_RATINGS = "ratings"
"""Written by earlier releases, and read only for who the player said they were."""
SET_ASIDE = "set aside"  # not for players
"""Whatever could not be read or merged, as it was found."""

ATTACHMENTS = (FRIENDS, REVIEWS, ANNOTATIONS, SEATS, DIGESTS, MISTAKES, OLD_RATINGS)
"""Keyed by a match's id. They go wherever the match goes."""

SUMMARIES = "summaries"
"""By id, the score of a match, which otherwise takes a replay."""
CACHE, CHANGED, MOVED = "index cache", "index changed", "index moved"
"""Derived figures; the matches that changed since the index was saved; the new id of a match merged into another."""

SETTINGS, CLOCKS = "settings", "clocks"
"""Not object stores, but the names under which changes in localStorage are announced."""

INDEX_SOURCES = (MATCHES, REVIEWS, DIGESTS, MISTAKES, SEATS, OLD_RATINGS)
STATS_SOURCES = (MATCHES, SEATS, DIGESTS, OLD_RATINGS, SETTINGS)


def is_local(store: str) -> bool:
    """Whether it stays out of backups."""
    return store == SUMMARIES or store.startswith("index ")
