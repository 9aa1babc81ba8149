"""A match as Jellyfish match text, laid out as GNU Backgammon lays it out."""

import re

from barpoint.formats.comments import Comments, GameComments, comments_on
from barpoint.formats.fields import clean_name
from barpoint.formats.ids.xgid import make_board
from barpoint.formats.mat.comments import END, START, comment_lines, turn_label
from barpoint.formats.transcript import PRODUCER, written_names
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.rules.plays import hits, legal_plays, stepped
from barpoint.rules.position import BAR, across
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Phase, State

_TAGS = {"site": "Site", "event": "Event", "round": "Round", "annotator": "Transcriber", "scoring": "Scoring"}
_CELL_WIDTH = 27


def make_mat(match: Match, comments: Comments | None = None) -> str:
    """The text of a `.mat` file. It has no place for a resignation that was refused, so those are left out."""
    players = written_names(match.players)
    names = (column_name(players[0]), column_name(players[1]))
    games = match.games()
    header, lines = _header(match, games[0]), ["", f" {match.settings.length} point match", ""]
    for number, game in enumerate(games, 1):
        end = game[-1].after if game else match.state
        left, right = (f"{name} : {score}" for name, score in zip(names, end.scores, strict=True))
        rows, labelled = _rows(game, end, names, comments_on(game, match, comments or {}))
        lines += [f" Game {number}", f" {left:<29}  {right}", *rows, ""]
        header += [line for label, comment in labelled for line in comment_lines(number, label, comment)]
    return "\n".join(header + lines) + "\n"


def column_name(name: str) -> str:
    """A name without what readers take for structure: colons, a rating, a comment, a heading, a forum's tag."""
    return re.sub(r"[:;()]|^[#>\[<`&]|[\[<](?=/)|,(?=\s*\d)|(?<=Game) ", "_", clean_name(name))


def _header(match: Match, first_game: list[Moment]) -> list[str]:
    details, settings = dict(match.details), match.settings
    tags = {tag: details.get(key, "") for key, tag in _TAGS.items()}
    tags |= dict(zip(("Player 1", "Player 2"), written_names(match.players), strict=True))
    # GNU Backgammon wants this spelling, and knows no other set of rules.
    tags["Variation"] = "NackGammon" if settings.rules is Rules.NACKGAMMON else "Backgammon"
    tags["Rules"] = settings.rules.capitalize() * settings.rules.rolls_afresh
    tags["EventDate"] = details.get("date", "").replace("-", ".")
    tags["EventTime"] = details.get("time", "").replace(":", ".")
    switches = {"Jacoby": settings.jacoby, "Beaver": settings.beavers}
    if settings.length:
        switches = {"Crawford": settings.crawford}
        opening = first_game[-1].after if first_game else match.state
        if settings.crawford and opening.scores.count(settings.length - 1) == 1 and not opening.crawford:
            switches["PostCrawford"] = True
    tags |= {tag: "On" if is_on else "Off" for tag, is_on in switches.items()}
    tags |= {"CubeLimit": str(settings.cube_limit), "Generator": PRODUCER}
    return [f'; [{tag} "{clean_name(value)}"]' for tag, value in tags.items() if clean_name(value)]


class _Table:
    """Cells set in two columns, the left one first in time."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.rows = 0
        self.is_right_free = False

    def add(self, player: int, text: str) -> None:
        if not (player and self.is_right_free):
            self.rows += 1
            self.lines.append(f"{self.rows:3}) ")
        if player:
            self.lines[-1] = f"{self.lines[-1]:<{_CELL_WIDTH + 5}} "
        self.lines[-1] += text
        self.is_right_free = not player

    def add_line(self, text: str) -> None:
        self.lines.append(text)
        self.is_right_free = False


def _rows(
    game: list[Moment], end: State, names: tuple[str, str], comments: GameComments
) -> tuple[list[str], list[tuple[str, str]]]:
    """A game's lines, and its comments with their labels."""
    table, labelled = _Table(), [(START, comments.start)]
    shown = [moment for moment in game if not isinstance(moment.event, events.Resign | events.Refuse)]
    for index, (number, before, event, after) in enumerate(shown):
        rest = [moment.event for moment in shown[index + 1 : index + 3]]
        match event:
            case events.Roll(player, (first, second)):
                following = shown[index + 1] if rest else None
                if (play := _play_text(after, following, names)) is not None:
                    table.add(player, f"{first}{second}: {play}")
            case events.Double():
                table.add(before.actor, f" Doubles => {before.cube.value * 2}")
            case events.Beaver():
                # GNU Backgammon takes “Beavers” to promise a take and a roll, and fails if they do not come.
                is_plain = rest[:1] == [events.Beaver()] or _is_take_and_roll(rest)
                table.add(before.actor, f" {'Beavers' if is_plain else 'Doubles'} => {after.cube.value * 2}")
            case events.Take() if not (before.offers > 1 and _is_take_and_roll([event, *rest])):
                table.add(before.actor, " Takes")
            case events.Drop():
                table.add(before.actor, " Drops")
            case events.SetUp():
                table.add_line(_set_position(after, says_turn=not rest or isinstance(rest[0], events.Accept)))
        if comment := comments.turns.get(number):
            player = event.player if isinstance(event, events.Roll) else before.actor
            labelled.append((turn_label(table.rows, player, is_play=before.phase is Phase.PLAY), comment))
    if end.result:
        text = f" Wins {end.result.points} point{'s' * (end.result.points != 1)}"
        if end.result.winner and table.is_right_free:
            table.add(1, text)
        else:
            table.add_line(" " * (_CELL_WIDTH + 6 if end.result.winner else 5) + text)
    return table.lines, [*labelled, (END, comments.end)]


def _is_take_and_roll(log: list[events.Event]) -> bool:
    return len(log) > 1 and isinstance(log[0], events.Take) and isinstance(log[1], events.Roll)


def _play_text(state: State, following: Moment | None, names: tuple[str, str]) -> str | None:
    """What follows the dice, or None where the roll itself must be left out."""
    assert state.dice is not None
    match following and following.event:
        case events.Play(steps):
            position, words = state.position, []
            for step in steps:
                words.append(f"{step.source}/{step.target}{'*' * hits(position, step)}")
                position = stepped(position, step)
            return " ".join(words)
        case events.IllegalPlay() if following:
            return f"Illegal play ({_dump(following.after, state.turn, names)})"
        case events.SetUp():
            return None
    plays = legal_plays(state.position, state.dice)
    if len(plays) == 1 and plays[0].position.is_finished and following:
        return None  # GNU Backgammon would make the forced play, and score the game by that.
    return "" if plays else "???"


def _dump(state: State, mover: int, names: tuple[str, str]) -> str:
    """Snowie's 40 values, seen by the player who rolls next."""
    first = 1 - mover
    position, cube = state.seen_by(first), state.cube
    points = (position.mover[point] - position.opponent[across(point)] for point in range(1, BAR))
    plain = [re.sub(r"[\\'\"]", "_", name) for name in names]  # GNU Backgammon reads these as quoting.
    values = (
        *(state.settings.length, int(state.settings.jacoby), 1, 0, mover, plain[first], plain[mover]),
        *(int(state.crawford), state.scores[first], state.scores[mover], cube.value),
        *({first: 1, mover: -1, None: 0}[cube.owner], -position.opponent[BAR], *points, position.mover[BAR], 0, 0),
    )
    return "".join(f"{value};" for value in values)


def _set_position(state: State, says_turn: bool) -> str:
    """eXtreme Gammon's line for a game that starts in mid-play. The words after it are ours."""
    assert state.phase is Phase.ROLL
    power = state.cube.value.bit_length() - 1
    line = f"; Set Pos={make_board(state.seen_by(0))}/{-power if state.cube.owner == 0 else power}"
    centred = " centred" if power and state.cube.owner is None else ""
    return line + centred + (f" turn={state.turn}" if says_turn else "")
