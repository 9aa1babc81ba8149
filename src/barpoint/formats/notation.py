"""Plays as players write them: `24/18* 13/9`, `bar/22`, `6/off(2)`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from barpoint.formats.errors import FormatError, TooLargeError, quoted
from barpoint.rules.dice import Dice, moves_of
from barpoint.rules.errors import IllegalPlayError
from barpoint.rules.plays import LegalPlay, Step, Steps, hits, legal_plays, played, sources, stepped, without
from barpoint.rules.position import BAR, OFF, Position, across
from barpoint.rules.turn import Turn
from barpoint.text import t

MAX_PLAY_CHARS = 200

Hop = tuple[int, int]
"""A checker's journey from one point to another, by any number of dice."""

_NAMES = {BAR: "bar", OFF: "off"}
_POINTS = {str(point): point for point in range(BAR + 1)} | {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}
_SPACE_IN_A_MOVE = re.compile(r"\s+(?=[/(])|(?<=[/(])\s+")
_WORD = r"([a-z0-9]+\*?(?:[/-][a-z0-9]+\*?)+)(?:\(([1-4])\))?(\*?)"


class AmbiguousPlayError(FormatError):
    """Notation that fits more than one legal play."""

    def __init__(self, message: str, candidates: Sequence[Steps]) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)


def make_play(position: Position, steps: Sequence[Step]) -> str:
    """Standard notation. One checker's steps are merged, keeping the points where it hit."""
    journeys: list[list[tuple[int, bool]]] = []
    for step in steps:
        stop = (step.target, hits(position, step))
        journey = next((journey for journey in journeys if journey[-1][0] == step.source), None)
        if journey is None:
            journeys.append([(step.source, False), stop])
        else:
            journey.append(stop)
        position = stepped(position, step)
    starred = {point for journey in journeys for point, hit in journey if hit}
    routes = Counter(
        (first[0], *(point for point, hit in between if hit), last[0]) for first, *between, last in journeys
    )
    words = []
    for route, times in sorted(routes.items(), reverse=True):
        stops = [_point_text(point) + ("*" if point in starred else "") for point in route[1:]]
        starred -= set(route[1:])
        words.append("/".join([_point_text(route[0]), *stops]) + (f"({times})" if times > 1 else ""))
    return " ".join(words)


def parse_hops(text: str) -> tuple[list[Hop], set[int]]:
    """The journeys written, legal or not, and the points marked as hits."""
    if len(text) > MAX_PLAY_CHARS:
        raise TooLargeError(t("A play is at most {limit} characters long.", limit=MAX_PLAY_CHARS))
    hops: list[Hop] = []
    starred: set[int] = set()
    for word in _SPACE_IN_A_MOVE.sub("", text.lower().replace(",", " ")).split():
        more_hops, more_starred = _parse_move(word)
        hops += more_hops
        starred.update(more_starred)
    return hops, starred


@lru_cache(maxsize=2000)  # A match repeats a few hundred words, and reading them was a fifth of an import.
def _parse_move(word: str) -> tuple[tuple[Hop, ...], tuple[int, ...]]:
    found = re.fullmatch(_WORD, word)
    stops = re.split("[/-]", found[1] + found[3]) if found else []
    if not found or any(stop.rstrip("*") not in _POINTS for stop in stops):
        raise FormatError(t("{text} is not a move. Write moves like 13/8, bar/22 or 6/off.", text=quoted(word)))
    points = [_POINTS[stop.rstrip("*")] for stop in stops]
    starred = tuple(point for point, stop in zip(points, stops, strict=True) if stop.endswith("*"))
    return tuple(pairwise(points)) * int(found[2] or 1), starred


def parse_play(position: Position, dice: Dice, text: str) -> Steps:
    """The steps of a whole legal play. Where routes differ, it takes the one that hits only at starred points.

    Raises FormatError for text that is no play, IllegalPlayError, or AmbiguousPlayError.
    """
    hops, starred = parse_hops(text)
    written = tuple([Step(source, source - target) for source, target in hops])
    if sorted(die for _, die in written) == sorted(moves_of(dice)):
        with suppress(IllegalPlayError):  # Most files give one step for each die, in an order that can be played.
            played(position, dice, written)
            return written
    found: dict[Position, Steps] = {}
    for steps in _routes(position, moves_of(dice), hops):
        with suppress(IllegalPlayError):
            found.setdefault(played(position, dice, steps), steps)
            if len(hops) > 1 or dice[0] == dice[1]:
                break  # Only one checker playing two different dice has a choice of routes.
    plays = [LegalPlay(steps, after) for after, steps in found.items()] or _same_result(position, dice, hops)
    if not plays:
        raise IllegalPlayError(_why_not(Turn(position, dice), hops))
    if len(plays) == 1:
        return plays[0].steps
    misfits = [len(_points_hit(position, play.position) ^ starred) for play in plays]
    best = [play.steps for play, misfit in zip(plays, misfits, strict=True) if misfit == min(misfits)]
    if len(best) > 1:
        first, second, *_ = (make_play(position, steps) for steps in best)
        message = t("That could be {first} or {second}. Name the point on the way.", first=first, second=second)
        raise AmbiguousPlayError(message, best)
    return best[0]


def is_possible_so_far(position: Position, dice: Dice, text: str) -> bool:
    """Whether the dice allow each step that is written, though they may call for more."""
    return next(_routes(position, moves_of(dice), parse_hops(text)[0]), None) is not None


def _point_text(point: int) -> str:
    return _NAMES.get(point, str(point))


def _points_hit(before: Position, after: Position) -> set[int]:
    return {across(point) for point in range(1, BAR) if before.opponent[point] != after.opponent[point]}


def _routes(position: Position, moves: tuple[int, ...], hops: list[Hop]) -> Iterator[Steps]:
    """Every order of single steps that makes these journeys, the written order first."""
    if not hops:
        yield ()
    if len(hops) > len(moves):
        return
    for source, target in dict.fromkeys(hops):
        others = hops.copy()
        others.remove((source, target))
        for die in sorted(set(moves), key=lambda die: (die != source - target, -die)):
            step = Step(source, die)
            if step.target >= target and source in sources(position, die):
                rest = others if step.target == target else [(step.target, target), *others]
                yield from ((step, *more) for more in _routes(stepped(position, step), without(moves, die), rest))


def _same_result(position: Position, dice: Dice, hops: list[Hop]) -> list[LegalPlay]:
    """Legal plays that leave the mover's checkers where the journeys do, though by other steps."""
    mover = list(position.mover)
    for source, target in hops:
        mover[source] -= 1
        mover[target] += 1
    return [play for play in legal_plays(position, dice) if play.position.mover == tuple(mover)]


def _why_not(turn: Turn, hops: list[Hop]) -> str:
    for source, target in sorted(hops, key=lambda hop: hop[0] != BAR):
        if turn.is_complete:
            return t("That is more than the roll can play.")
        fitting = [die for die in turn.unused if Step(source, die).target == target]
        if not fitting:
            move, dice = f"{_point_text(source)}/{_point_text(target)}", f"{max(turn.dice)}-{min(turn.dice)}"
            return t("{move} is not part of a legal play with {dice}.", move=move, dice=dice)
        step = Step(source, fitting[-1])
        if step not in turn.legal_steps:
            return turn.why_not(step)
        turn = turn.after(step)
    return t("As much of the roll as possible must be played.")
