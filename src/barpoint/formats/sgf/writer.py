"""A match as GNU Backgammon's SGF. White is player 0."""

from collections.abc import Iterator

from barpoint.formats.fields import clean_name
from barpoint.formats.sgf.tree import make_property
from barpoint.formats.transcript import written_names
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.rules.position import BAR
from barpoint.rules.state import Ending, Settings, State

LETTERS = ("zabcdefghijklmnopqrstuvwxy", "zxwvutsrqponmlkjihgfedcbay")
"""Each player's letters for off, their points 1 to 24, and the bar."""
DETAILS = {"date": "DT", "time": "TI", "event": "EV", "round": "RO", "site": "PC", "annotator": "AN"}
"""TI is ours: SGF has no place for the time of day."""

_COLOURS = "WB"
_CUBE_WORDS = {events.Double: "double", events.Beaver: "double", events.Take: "take", events.Drop: "drop"}


def make_sgf(match: Match) -> str:
    """The text of an `.sgf` file. It has no place for a resignation that was refused, so those are left out."""
    trees = []
    for game in match.games():
        nodes = [_root(match, game[-1].after if game else match.state), *_nodes(game)]
        trees.append("(;" + "\n;".join(nodes) + ")\n")
    return "".join(trees)


def _root(match: Match, end: State) -> str:
    settings, details = match.settings, dict(match.details)
    info = (f"length:{settings.length}", f"game:{end.game}", f"ws:{end.scores[0]}", f"bs:{end.scores[1]}")
    properties = ["FF[4]GM[6]CA[UTF-8]AP[Barpoint:1]", make_property("MI", *info)]
    properties += map(make_property, ("PW", "PB"), written_names(match.players))
    if not end.game:
        properties += [make_property(name, clean_name(details[key])) for key, name in DETAILS.items() if key in details]
    rules = {
        "NoCube": settings.cube_limit == 1,
        "Crawford": settings.length > 0 and settings.crawford,
        "CrawfordGame": end.crawford,
        "Jacoby": settings.jacoby,
        "Beavers": settings.beavers,
    }
    if any(rules.values()):
        properties.append(make_property("RU", ":".join(rule for rule, holds in rules.items() if holds)))
    if settings.cube_limit not in (1, Settings().cube_limit):
        properties.append(make_property("CL", settings.cube_limit))  # Ours; other readers skip it.
    if result := end.result:
        resigned = "R" if result.ending in (Ending.RESIGNED, Ending.AWARDED) else ""
        properties.append(f"RE[{_COLOURS[result.winner]}+{result.points}{resigned}]")
    return "".join(properties)


def _nodes(game: list[Moment]) -> Iterator[str]:
    unplayed = ""
    for _, before, event, after in game:
        colour, dice = _COLOURS[before.actor], "{}{}".format(*before.dice or (0, 0))
        match event:
            case events.Roll(player, (first, second)):
                unplayed = f"PL[{_COLOURS[player]}]DI[{first}{second}]"
            case events.Play(steps):
                letters, unplayed = LETTERS[before.turn], ""
                yield f"{colour}[{dice}{''.join(letters[step.source] + letters[step.target] for step in steps)}]"
            case events.IllegalPlay():
                yield from (unplayed, _board(after))
                unplayed = ""
            case events.SetUp(_, _, value, owner):
                unplayed = ""
                yield _board(after)
                if after.cube != before.cube:
                    yield from (f"CV[{value}]", f"CP[{'c' if owner is None else 'wb'[owner]}]")
            case events.Double() | events.Beaver() | events.Take() | events.Drop():
                yield f"{colour}[{_CUBE_WORDS[type(event)]}]"
    if unplayed:
        yield unplayed


def _board(state: State) -> str:
    text = f"PL[{_COLOURS[state.turn]}]AE[a:y]"
    for player, name in enumerate(("AW", "AB")):
        side = state.seen_by(player).mover
        if letters := [LETTERS[player][point] for point in range(1, BAR + 1) for _ in range(side[point])]:
            text += make_property(name, *letters)
    return text
