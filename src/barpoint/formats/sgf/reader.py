"""One match in GNU Backgammon's SGF. White is player 0."""

import re

from barpoint.formats.errors import FormatError, WholeMatchError, at_line, error_at
from barpoint.formats.fields import clean_name
from barpoint.formats.passages import Passage
from barpoint.formats.sgf.nodes import read_nodes
from barpoint.formats.sgf.root import match_info, names_of, outcome_of
from barpoint.formats.sgf.tree import Node, main_lines
from barpoint.formats.sgf.writer import DETAILS
from barpoint.formats.transcript import PRODUCER, GameRecord, Transcript, parse_cube_limit, parse_date, seat_players
from barpoint.formats.variants import is_variant, parse_variant
from barpoint.text import t


def read_sgf(games: list[Passage]) -> Transcript:
    """Takes one of the matches that `split_sgf` gives."""
    transcript = Transcript()
    for passage in games:
        for nodes, error in main_lines(passage):
            if nodes and nodes[0].value("GM") != "6":
                raise error or WholeMatchError(
                    at_line(nodes[0].line, t("this SGF game is not backgammon, which has GM[6]."))
                )
            if not transcript.games:
                if not nodes:
                    raise error or _no_game(passage)
                transcript = _from_root(nodes[0])
            game = GameRecord(nodes[0].line if nodes else passage.line, None, error=error)
            try:
                _read_game(game, nodes or [Node(game.line, {})], transcript)
            except FormatError as raised:
                game.fail(raised)
            if nodes and any(names := names_of(nodes[0])):
                seat_players(game, transcript.players, names)
            transcript.add(game)
    if not transcript.games:
        raise _no_game(games[0])
    return transcript


def _no_game(passage: Passage) -> FormatError:
    return error_at(passage.line, t("the file ends before its first game."))


def _rules(root: Node) -> list[str]:
    return root.value("RU").lower().split(":")


def _read_game(game: GameRecord, nodes: list[Node], transcript: Transcript) -> None:
    root, info = nodes[0], match_info(nodes[0])
    game.scores = (info.get("ws", 0), info.get("bs", 0)) if info.keys() & {"ws", "bs"} else None
    # Not every producer marks the Crawford game, so its absence counts only where the scores cannot tell.
    if "crawfordgame" in _rules(root) or not transcript.games:
        game.crawford = "crawfordgame" in _rules(root)
    game.outcome = outcome_of(root, nodes[-1].line)
    read_nodes(game, nodes)


def _from_root(root: Node) -> Transcript:
    length, rules = match_info(root).get("length", 0), _rules(root)
    crawford = not length or "crawford" in rules or "crawfordgame" in rules
    transcript = Transcript(length, names_of(root), crawford, "jacoby" in rules, "beavers" in rules)
    transcript.keeps_dice_order = root.value("AP").lower().startswith(PRODUCER.lower())
    transcript.cube_limit = 1 if "nocube" in rules else parse_cube_limit(root.value("CL"))
    for name in filter(is_variant, root.value("RU").split(":")):
        transcript.rules = parse_variant(name)
    details = {key: clean_name(root.words(name)) for key, name in DETAILS.items()}
    details["date"] = parse_date(root.value("DT"))
    details["time"] = root.value("TI") if re.fullmatch("[0-9]{2}:[0-9]{2}", root.value("TI")) else ""
    transcript.details = {key: text for key, text in details.items() if text}
    return transcript
