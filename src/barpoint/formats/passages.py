"""Parts of a text file that know where in it they stand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from barpoint.formats.limits import MAX_LINE_CHARS


class Line(NamedTuple):
    number: int
    text: str


class Passage(NamedTuple):
    line: int
    """The number of its first line."""
    text: str


def passages(text: str, starts: list[int]) -> Iterator[Passage]:
    """The text from each of these offsets to the next."""
    line, counted = 1, 0
    for start, end in zip(starts, [*starts[1:], len(text)], strict=True):
        line, counted = line + text.count("\n", counted, start), start
        yield Passage(line, text[start:end])


def lines_of(passage: Passage) -> Iterator[Line]:
    """Those with text. A long one is cut to just past the limit."""
    number, counted = passage.line, 0
    for found in re.finditer(r"(?m)^[ \t]*+\S.*", passage.text):
        number, counted = number + passage.text.count("\n", counted, found.start()), found.start()
        yield Line(number, found[0].rstrip() if len(found[0]) <= MAX_LINE_CHARS else found[0][:MAX_LINE_CHARS] + "…")
