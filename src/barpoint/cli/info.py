"""`barpoint info`: what a match file holds."""

import argparse
from typing import Any

from barpoint.cli.console import counted, print_json
from barpoint.cli.match_files import add_files_arguments, heading, label, read_matches
from barpoint.formats.errors import printable
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.match_info import is_position
from barpoint.formats.notes import NOTES, notes_of
from barpoint.rules import IllegalPlay, Match, Moment, Play, State

configure = add_files_arguments


def run(args: argparse.Namespace) -> None:
    with read_matches(args) as matches:
        for index, found in enumerate(matches):
            summary = _summary(found.match) | ({"file": label(found)} if label(found) not in args.files else {})
            if args.json:
                print_json(summary)
            else:
                print("\n" * bool(index) + _for_people(found.match, summary))


def _summary(match: Match) -> dict[str, Any]:
    return {
        "length": match.settings.length,
        "rules": match.settings.rules,
        "jacoby": match.settings.jacoby,
        "beavers": match.settings.beavers,
        "players": match.players,
        "games": [_game(game, game[-1].after if game else match.state) for game in match.games()],
        "score": match.state.totals,
        "winner": match.state.match_winner,
        "details": {key: value for key, value in match.details if key != NOTES},
        "notes": notes_of(match),
        "position": make_xgid(match.state, bottom=0) if is_position(match) else None,
    }


def _game(moments: list[Moment], end: State) -> dict[str, Any]:
    result = end.result
    illegal = [(before, event) for _, before, event, _ in moments if isinstance(event, IllegalPlay)]
    legal_plays = sum(isinstance(moment.event, Play) and bool(moment.event.steps) for moment in moments)
    return {
        "winner": result.winner if result else None,
        "points": result.points if result else 0,
        "plays": legal_plays + sum(event.position != before.position for before, event in illegal),
        "illegal_plays": len(illegal),
        "ending": result.ending.value if result else None,
        "cube": end.cube.value,
        "score": end.scores,
        "crawford": end.crawford,
    }


def _for_people(match: Match, summary: dict[str, Any]) -> str:
    players, lines = match.players, [heading(match)]
    lines += [f"{key.capitalize()}: {value}" for key, value in summary["details"].items()]
    lines += [f"{key.capitalize()}: {printable(summary[key])}" for key in ("file", "position") if summary.get(key)]
    lines.append("")
    for number, game in enumerate(summary["games"], 1):
        result = "unfinished"
        if game["winner"] is not None:
            result = f"{players[game['winner']]} wins {counted(game['points'], 'point')} ({game['ending']})"
        score = "{}-{}".format(*game["score"]) + ", Crawford" * game["crawford"]
        lines.append(f"Game {number} at {score}: {result}, {counted(game['plays'], 'play')}")
    verdict = "" if summary["winner"] is None else f", {players[summary['winner']]} wins the match"
    lines += ["", "Score: {}-{}".format(*summary["score"]) + verdict, *summary["notes"]]
    return "\n".join(lines)
