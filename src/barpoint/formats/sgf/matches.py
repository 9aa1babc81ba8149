"""What the root of an SGF game says, and from that, which games make up each match.

PlayStrategy exports a player's games newest first.
"""

import re
from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from barpoint.formats.errors import FormatError, error_at, quoted
from barpoint.formats.fields import clean_name
from barpoint.formats.limits import check_matches
from barpoint.formats.passages import Passage, passages
from barpoint.formats.sgf.tree import Node, first_node
from barpoint.formats.transcript import Outcome
from barpoint.text import t

PLAYERS = {"w": 0, "b": 1}

_NO_RESULT = ("", "?", "*", "void", "0")

_NODE_START = re.compile(r"\(\s*+;")


class _Game(NamedTuple):
    passage: Passage
    root: Node
    info: dict[str, int]

    @property
    def points(self) -> int:
        return self.info.get("ws", 0) + self.info.get("bs", 0)

    @property
    def pair(self) -> frozenset[str]:
        """Spaces do not count, since a wrapped line may add or lose one."""
        return frozenset(name.casefold().replace(" ", "") for name in names_of(self.root) if name)


def split_sgf(text: str, start: int) -> list[list[Passage]]:
    """Each match's games, in the order of play. Only roots are read, so damage spoils one game."""
    games = _games(text, start)
    is_reversed = _is_newest_first(games)
    matches: list[list[_Game]] = []
    latest: dict[frozenset[str], list[_Game]] = {}  # A player may have several matches under way.
    last = None
    for game in reversed(games) if is_reversed else games:
        if game.root.value("GM") != "6":  # PlayStrategy has other games too. Each is refused alone.
            matches.append([game])
            check_matches(len(matches))
            continue
        match = latest.get(game.pair) if game.pair and game.info.get("game") else last
        if not (match and _goes_on(match[-1], game) and game.pair in (match[0].pair, frozenset())):
            matches.append(match := [])
            check_matches(len(matches))
        match.append(game)
        latest[game.pair] = last = match
    return [[game.passage for game in match] for match in (reversed(matches) if is_reversed else matches)]


def _games(text: str, start: int) -> list[_Game]:
    roots, offset = dict[int, Node](), start
    while found := _NODE_START.search(text, offset):
        root, offset = first_node(text, found.end())
        if root.value("GM").isdecimal():
            roots[found.start() if roots else start] = root
    roots = roots or {start: Node(0, {})}
    games = [_Game(each, root, {}) for each, root in zip(passages(text, list(roots)), roots.values(), strict=True)]
    for game in games:
        with suppress(FormatError):  # Reading the game reports it.
            game.info.update(match_info(game.root))
    return games


def _goes_on(before: _Game, game: _Game) -> bool:
    if "game" in game.info:
        starts_again = game.info["game"] <= before.info.get("game", 0) and game.points <= before.points
    else:
        starts_again = "ws" in game.info and game.points < before.points
    return not starts_again and game.info.get("length", before.info.get("length")) == before.info.get("length")


def _is_newest_first(games: list[_Game]) -> bool:
    """Whether more games follow from the next one between their players than from the one before."""
    by_pair = defaultdict[frozenset[str], list[_Game]](list)
    for game in games:
        by_pair[game.pair].append(game)
    neighbours = [two for each in by_pair.values() for two in pairwise(each)]
    forwards, backwards = (sum(_follows(*two[::step]) for two in neighbours) for step in (1, -1))
    return backwards > forwards or (backwards == forwards > 0 and "playstrategy" in games[0].root.value("AP").lower())


def _follows(before: _Game, game: _Game) -> int:
    """A higher number says something, the next number more, and a score that the earlier result bears out most."""
    step = game.info["game"] - before.info["game"] if "game" in game.info.keys() & before.info else 0
    if step != 1 or not _goes_on(before, game):
        return int(step > 1 and _goes_on(before, game))
    with suppress(FormatError):
        if (outcome := outcome_of(before.root, 0)) and outcome.winner is not None:
            winner = names_of(before.root)[outcome.winner]
            score = game.info.get("bs" if names_of(game.root)[1] == winner else "ws")
            return 2 + 2 * (score == before.info.get(("ws", "bs")[outcome.winner], 0) + outcome.points)
    return 2


def names_of(root: Node) -> tuple[str, str]:
    return clean_name(root.words("PW")), clean_name(root.words("PB"))


def match_info(root: Node) -> dict[str, int]:
    """Any of `length`, `game`, `ws` and `bs`."""
    info = {}
    for value in root.values("MI"):
        key, _, number = "".join(value.lower().split()).partition(":")
        if key in ("length", "game", "ws", "bs") and re.fullmatch("[0-9]{1,12}", number):
            info[key] = int(number)
        elif key in ("length", "ws", "bs"):
            raise error_at(root.line, t("{text} should end in a number.", text=quoted(value)))
    return info


def outcome_of(root: Node, line: int) -> Outcome | None:
    result = root.value("RE").lower()
    if result in _NO_RESULT:
        return None
    found = re.fullmatch(r"([wb])\+([0-9]{0,12})(?:r|resign|t|time|f|forfeit)?", result)
    if found is None:
        cause = t("the result {text} should name a winner and points, like W+2.", text=quoted(root.value("RE")))
        raise error_at(root.line, cause)
    return Outcome(line, PLAYERS[found[1]], int(found[2] or 0))
