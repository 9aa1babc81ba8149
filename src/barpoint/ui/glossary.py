"""The game's terms, and buttons that explain those which a text uses."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from barpoint.text import t
from barpoint.ui.markup import NOTHING, Markup, h, link_button

MOST_BUTTONS = 4


class Term(NamedTuple):
    name: str
    meaning: str
    pattern: str = ""
    """A regular expression for it in an English sentence. A term with none is too common to be offered."""


TERMS = {
    "anchor": Term(t("Anchor"), t("A point that you hold in or next to your opponent’s home board."), "anchor"),
    "away": Term(t("3-away"), t("Three points short of winning the match."), r"\d-away|points? away"),
    "back_checkers": Term(t("Back checkers"), t("Your checkers in your opponent’s home board."), "back.checker"),
    "back_game": Term(t("Back game"), t("Holding two anchors while far behind, to hit a late shot."), "back.game"),
    "bar": Term(t("Bar"), t("The middle of the board, where a hit checker waits to enter."), "the.bar"),
    "beaver": Term(t("Beaver"), t("To redouble at once when doubled, and keep the cube."), "beaver"),
    "blitz": Term(t("Blitz"), t("An attack on blots in your home board, to shut them out."), "blitz"),
    "blot": Term(t("Blot"), t("A checker alone on a point. It can be hit."), "blot"),
    "blunder": Term(t("Blunder"), t("A large mistake: it loses 0.08 in equity or more. An error loses 0.02 or more.")),
    "builder": Term(t("Builder"), t("A spare checker, placed to help make a point."), "builder"),
    "buried": Term(t("Checker buried"), t("One that is so deep in your home board that it is out of play."), "burie"),
    "contact": Term(t("Contact"), t("The sides have not yet passed each other, so a hit is possible."), "contact"),
    "crawford": Term(
        t("Crawford game"),
        t("The game after a player first gets within one point of the match. It has no cube."),
        "crawford",
    ),
    "cube": Term(t("Cube"), t("It shows the stakes. A double turns it to twice as much, and the taker then owns it.")),
    "equity": Term(
        t("Equity"), t("The points that a position wins on average. 1 is as good as a plain win."), "equity"
    ),
    "free_drop": Term(
        t("Free drop"), t("After the Crawford game, a pass that costs the leader almost nothing."), "free.drop"
    ),
    "gammon": Term(t("Gammon"), t("A win before the loser has borne off a checker. It counts double."), "gammon"),
    "holding_game": Term(t("Holding game"), t("Keeping one anchor while behind, to wait for a shot."), "holding.game"),
    "home": Term(t("Home board"), t("Your points 1 to 6, from which you bear off."), r"home board|\d-point board"),
    "jacoby": Term(t("Jacoby rule"), t("Gammons count only once the cube is turned."), "jacoby"),
    "joker": Term(t("Joker"), t("A very lucky roll."), "joker"),
    "leak": Term(t("Leak"), t("A kind of mistake that you keep making.")),
    "market": Term(
        t("Losing your market"), t("Getting so far ahead that your opponent would pass a double."), "your.market"
    ),
    "midpoint": Term(t("Midpoint"), t("Your 13 point."), "midpoint"),
    "money": Term(t("Money play"), t("Games with no match score, in which every point is worth the same.")),
    "pip": Term(t("Pip"), t("One step along the board. Your pip count is the steps that you still need."), r"pips?\b"),
    "pr": Term(t("PR"), t("Performance rating: the size of your average mistake. Lower is better.")),
    "prime": Term(t("Prime"), t("Several points in a row. No checker can jump six."), "prime|points.in.a.row"),
    "rollout": Term(t("Rollout"), t("Playing a position out many times to see what it is worth.")),
    "shot": Term(t("Shot"), t("A chance to hit a blot."), "shot"),
    "slot": Term(t("Slot"), t("To put one checker on a point, hoping to cover it next turn."), "slot"),
    "split": Term(t("Split"), t("To move your two back checkers apart."), "split"),
    "take_point": Term(t("Take point"), t("The least chance of winning with which you should take."), "take.point"),
    "tempo": Term(t("Tempo"), t("Hitting so that your opponent must spend half a roll entering."), "tempo"),
    "too_good": Term(t("Too good"), t("So likely to win a gammon that you should not double."), "too.good"),
}


def terms_in(texts: Iterable[str]) -> list[str]:
    """Their keys, in order of appearance. A message is English until it is drawn, so this works in any language."""
    text = " ".join(texts).lower()
    found = {key: re.search(rf"\b({term.pattern})", text) for key, term in TERMS.items() if term.pattern}
    return [key for _, key in sorted((match.start(), key) for key, match in found.items() if match)]


def term_buttons(texts: Iterable[str]) -> Markup:
    """Each opens its term's meaning."""
    buttons = [link_button(TERMS[key].name, f"term={key}") for key in terms_in(texts)[:MOST_BUTTONS]]
    label = h("small", t("Terms:", context="glossary"))
    return h("div.term-buttons", label, buttons, role="group", aria_label=t("Glossary")) if buttons else NOTHING
