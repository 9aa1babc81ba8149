"""GNU Backgammon's SGF. White is player 0."""

import re

from barpoint.errors import BarpointError
from barpoint.formats.errors import quoted
from barpoint.formats.fields import clean_name
from barpoint.formats.scanning import Passage, searched
from barpoint.formats.sgf.nodes import PLAYERS, actions_in
from barpoint.formats.sgf.tree import Node, first_node, main_lines
from barpoint.formats.sgf.writer import DETAILS
from barpoint.formats.stages import Stages, within
from barpoint.formats.transcript import (
    GameRecord,
    Outcome,
    Transcript,
    check_matches,
    fault,
    is_same_name,
    is_swapped,
    swap_sides,
)
from barpoint.formats.variants import is_variant, variant_start
from barpoint.rules.state import is_cube_value
from barpoint.text import t

_NODE_START = re.compile(r"\(\s*+;")
_FORMS = {"date": r"\d{4}-\d\d-\d\d", "time": r"\d\d:\d\d"}


def sgf_starts(text: str, start: int) -> Stages[list[int]]:
    """The offset of each match, of which the first is given. Only roots are read, so damage spoils one match."""
    starts, place = [start], start
    previous: Node | None = None
    while found := (yield from searched(_NODE_START, text, place)):
        root, place = yield from first_node(text, found.end())
        if "GM" in root.raw:
            if previous and _opens_match(root, previous):
                starts.append(found.start())
                check_matches(len(starts))
            previous = root
        yield place / len(text)
    return starts


def _opens_match(root: Node, previous: Node) -> bool:
    try:
        now, before = _match_info(root), _match_info(previous)
    except BarpointError:
        return False
    if now.get("game"):
        return False
    names, earlier = _names(root), _names(previous)
    is_same_pair = not any(names) or any(all(map(is_same_name, names, pair)) for pair in (earlier, earlier[::-1]))
    points, earlier_points = (info.get("ws", 0) + info.get("bs", 0) for info in (now, before))
    starts_again = points <= earlier_points if "game" in now else "ws" in now and points < earlier_points
    return starts_again or not is_same_pair or now.get("length", before.get("length")) != before.get("length")


def read_sgf(passage: Passage) -> Stages[Transcript]:
    transcript, share = Transcript(), 0.0
    for nodes in main_lines(passage):
        if isinstance(nodes, float):
            yield (share := nodes)
            continue
        root = nodes[0]
        if root.value("GM") != "6":
            raise fault(root.line, t("this SGF game is not backgammon, which has GM[6]."))
        info, names, rules = _match_info(root), _names(root), root.value("RU").lower().split(":")
        if not transcript.games:
            transcript = _from_root(root, info.get("length", 0), names, rules)
        elif info.get("length", transcript.length) != transcript.length:
            raise fault(root.line, t("this game is from a match of another length."))
        scores = (info.get("ws", 0), info.get("bs", 0)) if info.keys() & {"ws", "bs"} else None
        actions = yield from within(share, share, actions_in(nodes))
        game = GameRecord(root.line, scores, actions=actions, outcome=_outcome(root, nodes[-1].line))
        # Not every producer marks the Crawford game, so its absence counts only where the scores cannot tell.
        if "crawfordgame" in rules or not transcript.games:
            game.crawford = "crawfordgame" in rules
        if any(names) and is_swapped(transcript.players, names, root.line):
            swap_sides(game)
        transcript.add(game)
    if not transcript.games:
        raise fault(passage.line, t("the file ends before its first game."))
    return transcript


def _names(root: Node) -> tuple[str, str]:
    return clean_name(root.words("PW")), clean_name(root.words("PB"))


def _match_info(root: Node) -> dict[str, int]:
    info = {}
    for value in root.values("MI"):
        key, _, number = "".join(value.lower().split()).partition(":")
        if key in ("length", "game", "ws", "bs") and re.fullmatch("[0-9]{1,12}", number):
            info[key] = int(number)
        elif key in ("length", "ws", "bs"):
            raise fault(root.line, t("{text} should end in a number.", text=quoted(value)))
    return info


def _from_root(root: Node, length: int, names: tuple[str, str], rules: list[str]) -> Transcript:
    crawford = not length or "crawford" in rules or "crawfordgame" in rules
    transcript = Transcript(length, names, crawford, "jacoby" in rules, "beavers" in rules)
    limit = root.value("CL")
    if re.fullmatch("[0-9]{1,10}", limit) and is_cube_value(int(limit)):
        transcript.cube_limit = int(limit)
    if "nocube" in rules:
        transcript.cube_limit = 1
    for rule in filter(is_variant, root.value("RU").split(":")):
        transcript.start = variant_start(rule)
    for key, name in DETAILS.items():
        value = root.value(name) if key in _FORMS else clean_name(root.words(name))
        if re.fullmatch(_FORMS.get(key, ".+"), value, re.ASCII):
            transcript.details[key] = value
    return transcript


def _outcome(root: Node, line: int) -> Outcome | None:
    result = root.value("RE").lower()
    if result in ("", "?", "void", "0"):
        return None
    found = re.fullmatch(r"([wb])\+([0-9]{1,12})(?:r|resign)?", result)
    if found is None:
        cause = t("the result {text} should name a winner and points, like W+2.", text=quoted(root.value("RE")))
        raise fault(root.line, cause)
    return Outcome(line, PLAYERS[found[1]], int(found[2]))
