"""The database's object stores. These names are in stored data and in backups, so they never change."""

MATCHES, FRIENDS, DRILLS, COLLECTIONS, ROLLOUTS = "matches", "friends", "drills", "collections", "rollouts"
REVIEWS, DIGESTS, MISTAKES = "reviews", "digests", "slips"
ANNOTATIONS, SEATS, OLD_RATINGS, SUMMARIES = "annotations", "seats", "ratings", "summaries"
SET_ASIDE = "set aside"  # not for players
CACHE, CHANGED, MOVED = "index cache", "index changed", "index moved"  # not for players
SETTINGS, CLOCKS = "settings", "clocks"
"""Not object stores, but the names under which changes in localStorage are announced."""

ATTACHMENTS = (FRIENDS, REVIEWS, ANNOTATIONS, SEATS, DIGESTS, MISTAKES, OLD_RATINGS)
"""Keyed by a match's id. They go wherever the match goes."""
INDEX_SOURCES = (MATCHES, REVIEWS, DIGESTS, MISTAKES, SEATS, OLD_RATINGS)
STATS_SOURCES = (MATCHES, SEATS, DIGESTS, OLD_RATINGS, SETTINGS)


def is_local(store: str) -> bool:
    """Whether it stays out of backups."""
    return store == SUMMARIES or store.startswith("index ")
