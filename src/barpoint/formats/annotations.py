"""What a file held besides the match: comments, and eXtreme Gammon's analysis. Each is kept by an event's index.

As in a review, a cube decision has the index of its double or else its roll, and a play has its own. Where the
log stops short of that event, as it does at a position, it is the index that the event would have.
"""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from barpoint.formats.fields import check_version, damaged, get, parse_json
from barpoint.formats.log import make_word, parse_word
from barpoint.rules.events import Play
from barpoint.rules.match import Match
from barpoint.rules.plays import Steps
from barpoint.text import t

VERSION = 1
MAX_ANNOTATION_CHARS = 100_000_000
SOURCE = "XG"
ROLLOUT = 100
PARTS = ("plays", "cubes", "comments")

_SCALE = 10_000
_LEVEL_NAMES = {1000: "XG Roller", 1001: "XG Roller+", 1002: "XG Roller++"}
_BOOKS, _REDUCED_3_PLY, _DEEPEST = (998, 999), 12, 6

Chances = tuple[float, ...]
"""For the player on turn: win, win gammon, win backgammon, lose gammon, lose backgammon."""


class Rollout(NamedTuple):
    trials: int
    level: int
    """At which its checkers were played."""
    truncation: int
    """The turns after which a trial stopped; 0 if it was played out."""
    margin: float
    """Half the 95% interval of the equity; for the cube, of no double."""
    take_margin: float


class Candidate(NamedTuple):
    steps: Steps
    equity: float
    chances: Chances
    level: int
    rollout: Rollout | None


class CubeEquities(NamedTuple):
    no_double: float
    double_take: float
    double_pass: float
    chances: Chances
    level: int
    rollout: Rollout | None


def level_name(level: int) -> str:
    """As XG names it. Its 3-ply is our depth 2."""
    if level == ROLLOUT:
        return t("Rollout")
    if level in _BOOKS:
        return t("Opening book")
    if 0 <= level <= _DEEPEST or level == _REDUCED_3_PLY:
        return t("{plies}-ply", plies=3 if level == _REDUCED_3_PLY else level + 1)
    return _LEVEL_NAMES.get(level, SOURCE)


@dataclass
class Annotations:
    """Entries stay as the text that is stored, so that a long match loads at once. Reading a damaged one raises."""

    shape: int = 0
    plays: dict[str, str] = field(default_factory=dict)
    cubes: dict[str, str] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)

    def fits(self, match: Match) -> bool:
        """Whether the indexes mean the same in this match, which may be the same one read from another file."""
        return self.shape == shape_of(match)

    @property
    def all_comments(self) -> dict[int, str]:
        return {int(index): text for index, text in self.comments.items() if index.isdecimal()}

    def comment(self, index: int) -> str:
        return self.comments.get(str(index), "")

    def candidates(self, index: int) -> list[Candidate]:
        """In XG's order, which puts those that it looked at most deeply first."""
        found = []
        for entry in filter(None, self.plays.get(str(index), "").split(";")):
            word, _, numbers = entry.partition(" ")
            (equity, *chances), level, rollout = _figures(numbers, 6, "plays")
            if not isinstance(play := parse_word(word), Play):
                raise damaged("plays")
            found.append(Candidate(play.steps, equity, tuple(chances), level, rollout))
        return found

    def cube(self, index: int) -> CubeEquities | None:
        if str(index) not in self.cubes:
            return None
        (no_double, double_take, double_pass, *chances), level, rollout = _figures(self.cubes[str(index)], 8, "cubes")
        return CubeEquities(no_double, double_take, double_pass, tuple(chances), level, rollout)


def shape_of(match: Match) -> int:
    return zlib.crc32(" ".join([type(event).__name__ for event in match.events]).encode())


def plays_entry(candidates: Iterable[Candidate]) -> str:
    return ";".join(
        f"{make_word(Play(steps))} {_entry((equity, *chances), level, rollout)}"
        for steps, equity, chances, level, rollout in candidates
    )


def cube_entry(cube: CubeEquities) -> str:
    return _entry((*cube[:3], *cube.chances), cube.level, cube.rollout)


def dump_annotations(annotations: Annotations) -> str:
    return json.dumps({"version": VERSION, "source": SOURCE, **vars(annotations)}, separators=(",", ":"))


def load_annotations(text: str) -> Annotations:
    """Raises a FormatError for anything that `dump_annotations` could not have written."""
    data = parse_json(text, MAX_ANNOTATION_CHARS)
    check_version(data, VERSION)
    for part in PARTS:
        if not set(map(type, get(data, part, dict).values())) <= {str}:
            raise damaged(part)
    return Annotations(get(data, "shape", int), *(data[part] for part in PARTS))


def _entry(figures: Iterable[float], level: int, rollout: Rollout | None) -> str:
    """The level, the figures in ten-thousandths, and then any rollout."""
    numbers = [level, *[round(figure * _SCALE) for figure in figures]]
    if rollout:
        numbers += [*rollout[:3], round(rollout.margin * _SCALE), round(rollout.take_margin * _SCALE)]
    return " ".join(map(str, numbers))


def _figures(entry: str, count: int, part: str) -> tuple[list[float], int, Rollout | None]:
    try:
        level, *numbers = map(int, entry[:200].split())
    except ValueError:
        raise damaged(part) from None
    if len(numbers) not in (count, count + len(Rollout._fields)):
        raise damaged(part)
    rollout = None
    if numbers[count:]:
        trials, rolled_at, truncation, margin, take_margin = numbers[count:]
        rollout = Rollout(trials, rolled_at, truncation, margin / _SCALE, take_margin / _SCALE)
    return [number / _SCALE for number in numbers[:count]], level, rollout
