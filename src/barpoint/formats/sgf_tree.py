"""The syntax of SGF: trees of nodes of properties."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from barpoint.formats.errors import TooLargeError, quoted
from barpoint.formats.transcript import fault

MAX_DEPTH = 1000

_VALUE = r"\[((?:[^\\\]]++|\\.)*+)\]"
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z]++)((?:\s*+{_VALUE})++))", re.DOTALL)
_VALUES = re.compile(_VALUE, re.DOTALL)
TREE_START = re.compile(r"\(\s*+;\s*+[A-Za-z]{1,20}\s*+\[")


class Node(NamedTuple):
    line: int
    raw: dict[str, str]
    """Each property's bracketed values, unread: most of a file is analysis that nobody asks for."""

    def values(self, name: str) -> list[str]:
        found = _VALUES.findall(self.raw.get(name, ""))
        return [re.sub(r"\\\n|\\(.)", r"\1", value) for value in found]

    def value(self, name: str) -> str:
        return next(iter(self.values(name)), "").strip()


def main_lines(text: str) -> Iterator[list[Node]]:
    """The nodes of each tree, following the first branch wherever it forks."""
    line, counted, place = 1, 0, 0

    def line_at(offset: int) -> int:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, offset), offset
        return line

    while (start := text.find("(", place)) >= 0:
        if re.search(r"[\[\]]", text[place:start]) and place:
            raise fault(line_at(place), "there are moves outside any game, so a bracket is out of place.")
        nodes: list[Node] = []
        depth, place, is_main = 0, start, True
        while depth or place == start:
            token = _TOKEN.match(text, place)
            if token is None:
                rest = text[place:].lstrip()
                cause = f"{quoted(rest, 20)} is not SGF." if "]" in rest else "the file is cut off inside a game."
                raise fault(line_at(len(text) - len(rest) if rest else place), cause)
            place = token.end()
            if token[1] == "(":
                depth += 1
                if depth > MAX_DEPTH:
                    raise TooLargeError(f"Line {line_at(place)}: variations nest deeper than the limit of {MAX_DEPTH}.")
            elif token[1] == ")":
                depth, is_main = depth - 1, False
            elif is_main and token[1]:
                if not nodes or nodes[-1].raw:
                    nodes.append(Node(line_at(place), {}))
            elif is_main:
                name = token[2].upper()
                if not nodes or (name in ("W", "B") and nodes[-1].raw.keys() & {"W", "B"}):
                    raise fault(line_at(place), f"a semicolon is missing before {quoted(token[0].strip(), 20)}.")
                nodes[-1].raw[name] = token[3]
        if nodes:
            yield nodes
    if re.search(r"[\[\]]", text[place:]):
        raise fault(line_at(place), "there are moves outside any game, so a bracket is out of place.")


def make_property(name: str, *values: object) -> str:
    return name + "".join("[" + re.sub(r"([\\\]])", r"\\\1", str(value)) + "]" for value in values)
