"""The syntax of SGF: trees of nodes of properties."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from barpoint.formats.errors import FormatError, TooLargeError, at_line, error_at, quoted
from barpoint.formats.limits import MAX_LINE_CHARS, check_game
from barpoint.formats.passages import Passage
from barpoint.text import t

MAX_PROPERTY_CHARS = 200_000

# Mail may break a line anywhere in a long root, even inside a property's name.
_VALUE = r"\[((?:[^\\\]]++|\\.)*+)\]"
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z][A-Za-z\n]*+)((?:\s*+{_VALUE})++))", re.DOTALL)
_VALUES = re.compile(_VALUE, re.DOTALL)
_TREE_OR_STRAY = re.compile(r"(\()\s*+[;(]|[A-Za-z]\[(?!/)")
_MOST_VALUES = 40
_ROOT_NAMES = ("AN", "AP", "CL", "GC", "SC", "DT", "EV", "GM", "MI", "PB", "PC", "PW", "RE", "RO", "RU", "TI")
_KEPT = frozenset((*_ROOT_NAMES, "AB", "AE", "AW", "B", "C", "CP", "CV", "DI", "PL", "W"))


class Node(NamedTuple):
    line: int
    raw: dict[str, str]
    """The bracketed values of each property that we use, unread. Most of a file is analysis that nobody asks for."""

    def values(self, name: str, limit: int = MAX_LINE_CHARS) -> list[str]:
        found = islice(_VALUES.finditer(self.raw.get(name, "")), _MOST_VALUES)
        values = [re.sub(r"\\\n|\\(.)", r"\1", value[1][:limit]) for value in found]
        # PlayStrategy's copy box puts every value of the root in quotes.
        is_quoted = self.raw.get("GM", "").startswith('["')
        return [value.removeprefix('"').removesuffix('"') for value in values] if is_quoted else values

    def text(self, name: str) -> str:
        return "".join(self.values(name, MAX_PROPERTY_CHARS)[:1])

    def value(self, name: str) -> str:
        """Without white space, which means nothing outside names."""
        return "".join("".join(self.values(name)[:1]).split())

    def words(self, name: str) -> str:
        """A line that breaks before a small letter has most likely been cut in mid-word."""
        return re.sub(r"(?<=\S)\n(?=[a-z0-9])", "", "".join(self.values(name)[:1])).strip()


def first_node(text: str, start: int) -> tuple[Node, int]:
    """The properties from this offset to the end of their node, as far as they can be read, and where they end."""
    node = Node(0, {})
    while (token := _TOKEN.match(text, start, start + MAX_PROPERTY_CHARS)) and token[2]:
        _keep(node, token)
        start = token.end()
    return node, start


def main_lines(passage: Passage) -> Iterator[tuple[list[Node], FormatError | None]]:
    """The nodes of each tree, following the first branch wherever it forks. A fault ends the passage."""
    reader = _TreeReader(passage)
    found = _TREE_OR_STRAY.search(passage.text)
    while found:
        nodes: list[Node] = []
        try:
            reader.read_tree(found.start(), nodes)
            found = _TREE_OR_STRAY.search(passage.text, reader.offset)
            if found and not found[1]:
                cause = t("there are moves outside any game, so a bracket is out of place.")
                raise error_at(reader.line_at(reader.offset), cause)
        except TooLargeError:
            raise
        except FormatError as error:
            yield nodes, error
            return
        if nodes:
            yield nodes, None


def _keep(node: Node, token: re.Match[str]) -> None:
    if (name := token[2].upper().replace("\n", "")) in _KEPT:
        node.raw[name] = token[3]


class _TreeReader:
    def __init__(self, passage: Passage) -> None:
        self.line, self.text = passage
        self.offset = self._counted = 0

    def line_at(self, offset: int) -> int:
        self.line, self._counted = self.line + self.text.count("\n", self._counted, offset), offset
        return self.line

    def read_tree(self, start: int, nodes: list[Node]) -> None:
        depth, self.offset, is_main = 0, start, True
        while depth or self.offset == start:
            token = self._token()
            if token[1] == "(":
                depth += 1
            elif token[1] == ")":
                depth, is_main = depth - 1, False
            elif is_main and token[1]:
                if nodes and not nodes[-1].raw:
                    nodes.pop()
                nodes.append(Node(self.line_at(self.offset), {}))
                check_game(self.line, len(nodes) // 2)
            elif is_main:
                if not nodes or (token[2].upper() in ("W", "B") and nodes[-1].raw.keys() & {"W", "B"}):
                    cause = t("a semicolon is missing before {text}.", text=quoted(token[0].strip(), 20))
                    raise error_at(self.line_at(self.offset), cause)
                _keep(nodes[-1], token)

    def _token(self) -> re.Match[str]:
        text, offset = self.text, self.offset
        if token := _TOKEN.match(text, offset, offset + MAX_PROPERTY_CHARS):
            self.offset = token.end()
            return token
        ahead = text[offset : offset + MAX_PROPERTY_CHARS]
        rest = ahead.lstrip()
        line = self.line_at(offset + len(ahead) - len(rest) if rest else offset)
        if len(ahead) == MAX_PROPERTY_CHARS and re.match(r"[A-Za-z]+\[", rest):
            cause = t("the line is longer than the limit of {limit} characters.", limit=MAX_PROPERTY_CHARS)
            raise TooLargeError(at_line(line, cause))
        if "]" in rest:
            raise error_at(line, t("{text} is not SGF.", text=quoted(rest, 20)))
        raise error_at(line, t("the file is cut off inside a game."))
