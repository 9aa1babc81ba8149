"""What is alike in two copies of one match, whatever file each came through. Nothing here replays a match."""

import hashlib
import re
from collections.abc import Iterator
from itertools import islice

from barpoint.storage.match_record import Kind, MatchHeader

TELLING_PLAYS = 16
"""Two matches that share so many first plays, dice and all, are one match."""


def plain_word(word: str) -> str:
    """A word of a log, the same in whatever order its dice or steps were written."""
    if word[0] == "R":
        return word[:2] + "".join(sorted(word[2:]))
    if word[0] != "P":
        return word
    sources, targets = list(word[1::2]), []
    for letter, die in zip(word[1::2], word[2::2], strict=False):
        targets.append(chr(max(ord(letter) - ord(die) + ord("0"), ord("`"))))  # "`" is before "a", and so is off.
    for letter in tuple(sources):
        if letter in targets:
            sources.remove(letter)
            targets.remove(letter)
    return f"P{''.join(sorted(sources))}>{''.join(sorted(targets))}"


def is_a_play(word: str) -> bool:
    """Whether a checker moved."""
    return (word[0] == "P" and len(word) > 1) or word.startswith("illegal")


def plays_of(log: str) -> Iterator[str]:
    """Each play with its roll, and each set-up position. Files differ in how they record all else."""
    words = log.split()
    for place, word in enumerate(words):
        if is_a_play(word):
            yield plain_word(words[place - 1]) + plain_word(word)
        elif word.startswith("setup"):
            yield " ".join(map(plain_word, words[place : place + 2]))


def count_plays(log: str) -> int:
    """How many `plays_of` would give."""
    return len(re.findall(r"\b(?:P[a-y][1-6]|illegal,|setup,)", log))


def fingerprints(heading: MatchHeader) -> list[str]:
    """One of its first plays and, for a match played here, one that all its forks share."""
    plays = list(islice(plays_of(heading.lineage.log), TELLING_PLAYS))
    is_imported = heading.kind is Kind.IMPORTED
    has_a_story = bool(plays) or is_imported or "accept" in heading.lineage.log
    return [_digest(heading.length, plays)] * has_a_story + [origin(heading)] * (not is_imported)


def origin(heading: MatchHeader) -> str:
    return _digest(heading.kind.value, heading.id if heading.kind is Kind.FRIEND else heading.created, heading.secret)


def imported_id(heading: MatchHeader, plays: list[str]) -> str:
    """The same on every device."""
    return _digest(heading.players, heading.length, heading.date, heading.time, plays)


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
