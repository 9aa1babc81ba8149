"""A match file of any kind, told apart by what it holds."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from barpoint.formats.annotations import Annotations
from barpoint.formats.decoding import check_encoding, check_size, decoded
from barpoint.formats.errors import FormatError
from barpoint.formats.mat.parts import GAME, ROW, mat_starts
from barpoint.formats.mat.reader import read_mat
from barpoint.formats.reconstruct import reconstruct
from barpoint.formats.scanning import Passage, passages, searched
from barpoint.formats.sgf.reader import read_sgf, sgf_starts
from barpoint.formats.stages import Stages, finished, within
from barpoint.formats.transcript import Transcript, fault
from barpoint.formats.xg.archive import XG_MARK
from barpoint.formats.xg.reader import XgFile
from barpoint.rules.match import Match
from barpoint.text import t

_SHARE_OF_SPLITTING, _SHARE_OF_PARSING = 0.05, 0.3
# A name in match text can look like SGF, but does not come before every game.
_FIRST_GAME = re.compile(
    rf"(?:\A\s*+(?=\(\s*+[;(])|^[ \t]*+(?=\(\s*+;\s*+[a-z]{{1,20}}\s*+\[))(\()|^[ \t]*+(?:{GAME}[ \t]*+$|{ROW})",
    re.IGNORECASE | re.ASCII | re.MULTILINE,
)


class Reading(NamedTuple):
    match: Match
    annotations: Annotations | None
    guessed_encoding: str


class Contents(NamedTuple):
    size: int
    """How many matches."""
    readings: Iterator[tuple[int, Stages[Reading]]]
    """The line on which each begins, and the work of reading it."""


def read_match(data: bytes | str, encoding: str | None = None) -> Match:
    """The match in Jellyfish match text (`.mat`, `.txt`, `.gam`), SGF, or eXtreme Gammon's `.xg` or `.xgp`.

    `encoding` is for a file that is not Unicode; without it, one is guessed. Raises FormatError with the line and the
    cause. Whatever was odd but readable, such as an illegal play that stood, is described in the match's `notes`
    detail, one remark to a line.
    """
    return finished(read_in_stages(data, encoding))


def read_in_stages(data: bytes | str, encoding: str | None = None) -> Stages[Match]:
    contents = yield from within(0, _SHARE_OF_SPLITTING, contents_of(data, encoding, has_annotations=False))
    _, stages = next(contents.readings)
    for line, _ in contents.readings:
        raise fault(line, t("a second match begins here. Save each match as a file of its own."))
    return (yield from within(_SHARE_OF_SPLITTING, 1, stages)).match


def contents_of(data: bytes | str, encoding: str | None, has_annotations: bool) -> Stages[Contents]:
    check_size(len(data))
    check_encoding(encoding)
    data = data if isinstance(data, str) else bytes(data)
    if isinstance(data, bytes) and data.startswith(XG_MARK):
        return Contents(1, iter([(0, _xg_reading(XgFile(data, encoding, has_annotations), has_annotations))]))
    text, guess = yield from within(0, 0.5, decoded(data, encoding))
    if not (yield from within(0.5, 0.5, searched(re.compile(r"\S"), text))):
        raise FormatError(t("The file is empty."))
    first = yield from within(0.5, 0.5, searched(_FIRST_GAME, text))
    is_sgf = bool(first and first[1])
    starts = yield from within(0.5, 1, sgf_starts(text, first.start(1)) if first and is_sgf else mat_starts(text))
    read = read_sgf if is_sgf else read_mat
    return Contents(len(starts), ((each.line, _reading(read, each, guess)) for each in passages(text, starts)))


def _reading(read: Callable[[Passage], Stages[Transcript]], passage: Passage, guess: str) -> Stages[Reading]:
    transcript = yield from within(0, _SHARE_OF_PARSING, read(passage))
    transcript.guessed_encoding = guess
    match = yield from within(_SHARE_OF_PARSING, 1, reconstruct(transcript))
    return Reading(match, None, transcript.doubted_encoding)


def _xg_reading(file: XgFile, has_annotations: bool) -> Stages[Reading]:
    transcript = yield from within(0, 0.5, file.transcribed())
    match = yield from within(0.5, 1, reconstruct(transcript))
    annotations = (yield from within(1, 1, file.annotations(match))) if has_annotations else None
    return Reading(match, annotations, transcript.doubted_encoding)
