"""Events as short words. Saved matches and links both hold these, so a word never changes its meaning."""

import re
from collections.abc import Iterable

from barpoint.formats.errors import FormatError, quoted
from barpoint.formats.ids.xgid import make_board, parse_board
from barpoint.rules import events
from barpoint.rules.plays import Step
from barpoint.text import t

_PLAIN: dict[str, events.Event] = {
    "skip": events.Skip(),
    "double": events.Double(),
    "take": events.Take(),
    "drop": events.Drop(),
    "beaver": events.Beaver(),
    "accept": events.Accept(),
    "refuse": events.Refuse(),
    "next": events.NextGame(),
    "abandon": events.Abandon(),
}
_PLAIN_WORDS = {event: word for word, event in _PLAIN.items()}
_BEFORE_A = ord("a") - 1  # Points 1 to 24 are a to x, and the bar is y.


def make_word(event: events.Event) -> str:
    match event:
        case events.Roll(player, (first, second)):
            return f"R{player}{first}{second}"
        case events.Play(steps):
            return "P" + "".join(f"{chr(_BEFORE_A + source)}{die}" for source, die in steps)
        case events.Resign(player, level):
            return f"resign,{player},{level}"
        case events.Award(winner, points):
            return f"award,{winner},{points}"
        case events.SetScore((first, second), crawford):
            return f"score,{first},{second},{int(crawford)}"
        case events.SetUp(position, player, value, owner):
            return f"setup,{make_board(position)},{player},{value},{'c' if owner is None else owner}"
        case events.IllegalPlay(position):
            return f"illegal,{make_board(position)}"
    return _PLAIN_WORDS[event]


def parse_word(word: str) -> events.Event:
    if re.fullmatch("R[01][1-6]{2}", word):
        return events.Roll(int(word[1]), (int(word[2]), int(word[3])))
    if re.fullmatch("P(?:[a-y][1-6]){0,4}", word):
        pairs = zip(word[1::2], word[2::2], strict=True)
        return events.Play(tuple(Step(ord(letter) - _BEFORE_A, int(die)) for letter, die in pairs))
    if word in _PLAIN:
        return _PLAIN[word]
    try:
        match word[:100].split(","):
            case ["resign", player, level]:
                return events.Resign(int(player), int(level))
            case ["award", winner, points]:
                return events.Award(int(winner), int(points))
            case ["score", first, second, crawford]:
                return events.SetScore((int(first), int(second)), crawford == "1")
            case ["setup", board, player, value, owner]:
                return events.SetUp(parse_board(board), int(player), int(value), None if owner == "c" else int(owner))
            case ["illegal", board]:
                return events.IllegalPlay(parse_board(board))
    except ValueError:
        pass
    raise FormatError(t("{text} is not an action in a match.", text=quoted(word)))


def make_log(log: Iterable[events.Event]) -> str:
    return " ".join(map(make_word, log))


def parse_log(text: str) -> list[events.Event]:
    return [parse_word(word) for word in text.split()]


def plain_word(word: str) -> str:
    """A word of a log, the same in whatever order its dice or steps were written."""
    if word[0] == "R":
        return word[:2] + "".join(sorted(word[2:]))
    if word[0] != "P":
        return word
    sources, targets = list(word[1::2]), []
    for letter, die in zip(word[1::2], word[2::2], strict=False):
        targets.append(chr(max(ord(letter) - ord(die) + ord("0"), ord("`"))))  # "`" is before "a", and so is off.
    for letter in tuple(sources):
        if letter in targets:
            sources.remove(letter)
            targets.remove(letter)
    return f"P{''.join(sorted(sources))}>{''.join(sorted(targets))}"
