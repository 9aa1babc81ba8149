"""Where a player's equity goes, over many matches."""

RULES_VERSION = 1
"""Raise it with any change to which row a decision falls in, so that stored digests are made again."""
