"""A match as GNU Backgammon's SGF. White is player 0."""

import re
from collections.abc import Iterator

from barpoint.formats.comments import Comments, comments_on
from barpoint.formats.fields import clean_name
from barpoint.formats.transcript import PRODUCER, written_names
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.rules.position import BAR
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Ending, Settings, State

LETTERS = ("zabcdefghijklmnopqrstuvwxy", "zxwvutsrqponmlkjihgfedcbay")
"""Each player's letters for off, their points 1 to 24, and the bar."""
DETAILS = {"date": "DT", "time": "TI", "event": "EV", "round": "RO", "site": "PC", "annotator": "AN", "scoring": "SC"}
"""TI and SC are ours."""

_COLOURS = "WB"
_CUBE_WORDS = {events.Double: "double", events.Beaver: "double", events.Take: "take", events.Drop: "drop"}


def make_sgf(match: Match, comments: Comments | None = None) -> str:
    """The text of an `.sgf` file. It has no place for a resignation that was refused, so those are left out."""
    trees = []
    for game in match.games():
        start, turns, end = comments_on(game, match, comments or {})
        root = _root(match, game[-1].after if game else match.state) + _comment(start)
        trees.append("(;" + "\n;".join(filter(None, [root, *_nodes(game, turns), _comment(end)])) + ")\n")
    return "".join(trees)


def _property(name: str, *values: object) -> str:
    return name + "".join("[" + re.sub(r"([\\\]])", r"\\\1", str(value)) + "]" for value in values)


def _comment(text: str) -> str:
    return _property("C", text) if text else ""


def _root(match: Match, end: State) -> str:
    settings, details = match.settings, dict(match.details)
    info = (f"length:{settings.length}", f"game:{end.game}", f"ws:{end.scores[0]}", f"bs:{end.scores[1]}")
    properties = [f"FF[4]GM[6]CA[UTF-8]AP[{PRODUCER}:1]", _property("MI", *info)]
    properties += map(_property, ("PW", "PB"), written_names(match.players))
    if not end.game:
        properties += [_property(name, clean_name(details[key])) for key, name in DETAILS.items() if key in details]
    rules = {
        "NoCube": settings.cube_limit == 1,
        "Crawford": settings.length > 0 and settings.crawford,
        "CrawfordGame": end.crawford,
        "Jacoby": settings.jacoby,
        "Beavers": settings.beavers,
        settings.rules.capitalize(): settings.rules is not Rules.STANDARD,
    }
    if any(rules.values()):
        properties.append(_property("RU", ":".join(rule for rule, holds in rules.items() if holds)))
    if settings.cube_limit not in (1, Settings().cube_limit):
        properties.append(_property("CL", settings.cube_limit))  # Ours; other readers skip it.
    if result := end.result:
        resigned = "R" if result.ending in (Ending.RESIGNED, Ending.AWARDED) else ""
        properties.append(f"RE[{_COLOURS[result.winner]}+{result.points}{resigned}]")
    return "".join(properties)


def _nodes(game: list[Moment], comments: dict[int, str]) -> Iterator[str]:
    """A roll has no node, so a comment on the decision to roll has one to itself."""
    unplayed = ""
    for index, before, event, after in game:
        comment = _comment(comments.get(index, ""))
        colour, dice = _COLOURS[before.actor], "{}{}".format(*before.dice or (0, 0))
        match event:
            case events.Roll(player, (first, second)):
                unplayed = f"PL[{_COLOURS[player]}]DI[{first}{second}]"
                yield comment
            case events.Play(steps):
                letters, unplayed = LETTERS[before.turn], ""
                play = "".join(letters[step.source] + letters[step.target] for step in steps)
                yield f"{colour}[{dice}{play}]{comment}"
            case events.IllegalPlay():
                yield from (unplayed + comment, _board(after))
                unplayed = ""
            case events.SetUp(_, _, value, owner):
                unplayed = ""
                yield _board(after)
                if after.cube != before.cube:
                    yield from (f"CV[{value}]", f"CP[{'c' if owner is None else 'wb'[owner]}]")
            case events.Double() | events.Beaver() | events.Take() | events.Drop():
                yield f"{colour}[{_CUBE_WORDS[type(event)]}]{comment}"
    if unplayed:
        yield unplayed


def _board(state: State) -> str:
    text = f"PL[{_COLOURS[state.turn]}]AE[a:y]"
    for player, name in enumerate(("AW", "AB")):
        side = state.seen_by(player).mover
        if letters := [LETTERS[player][point] for point in range(1, BAR + 1) for _ in range(side[point])]:
            text += _property(name, *letters)
    return text
