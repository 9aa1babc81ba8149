"""A game's moves in standard notation, in two columns."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from barpoint.formats.notation import make_play
from barpoint.msg import Msg
from barpoint.rules import events
from barpoint.rules.match import Moment
from barpoint.text import t
from barpoint.ui.markup import Markup, button, h
from barpoint.ui.seating import Seating
from barpoint.ui.speech import dice_text

_WORDS: dict[type, str] = {
    events.Skip: t("Closed out"),
    events.Take: t("Takes"),
    events.Drop: t("Passes"),
    events.Accept: t("Accepts"),
    events.Refuse: t("Refuses"),
    events.IllegalPlay: t("Illegal play"),
}
_RESIGNS = {1: t("Resigns a single game"), 2: t("Resigns a gammon"), 3: t("Resigns a backgammon")}


class Show(Msg):
    """A move, by its event's index. With none, the latest."""

    number: int | None = None


class Entry(NamedTuple):
    number: int
    """The event's index in the log."""
    player: int
    dice: str
    text: str


def entry_for(moment: Moment) -> Entry | None:
    """The line for a decision; None for a roll or bookkeeping."""
    number, before, event, _ = moment
    match event:
        case events.Play(steps):
            text = make_play(before.position, steps) or t("No move")
        case events.Double() | events.Beaver():
            words = t("Doubles to {cube}") if isinstance(event, events.Double) else t("Beavers to {cube}")
            text = words.fill(cube=str(moment.after.cube.value * 2))
        case events.Resign(player, level):
            return Entry(number, player, "", _RESIGNS[level])
        case events.Award(winner, points):
            return Entry(number, winner, "", t("Wins {count} point", "Wins {count} points", count=points))
        case _:
            text = _WORDS.get(type(event), "")
    is_play = isinstance(event, events.Play | events.IllegalPlay)
    dice = dice_text(before.dice) if is_play and before.dice else ""
    return Entry(number, before.actor, dice, text) if text else None


def entries_for(moments: Iterable[Moment]) -> list[Entry]:
    return [entry for entry in map(entry_for, moments) if entry]


def move_list(
    entries: Sequence[Entry], seating: Seating, current: int | None = None, badges: Mapping[int, Markup] = {}
) -> Markup:
    """Each move is a button that sends `Show`. Badges, by number, follow their moves."""
    columns = (seating.bottom, 1 - seating.bottom)
    head = h("div.moves-head", (h("bdi", seating.shown_name(player)) for player in columns))
    items = (
        _item(each, columns.index(each.player), each.number == current, badges.get(each.number)) for each in entries
    )
    return h("div.moves", head, h("ol", items, aria_label=t("Moves")))


@lru_cache(maxsize=1)
def plain_move_list(entries: tuple[Entry, ...], seating: Seating) -> Markup:
    """For the play screen, which is drawn after every tap but gains a move only once a turn."""
    return move_list(entries, seating)


@lru_cache(maxsize=256)
def _item(entry: Entry, column: int, is_current: bool, badge: Markup | None) -> Markup:
    # Links, not buttons: "Doubles to 2" must not pass for the Double button with anyone who finds controls by name.
    label = (entry.dice and h("b", entry.dice), " ", h("bdi", entry.text), badge)
    return h(
        f"li.column-{column}",
        button(label, Show(entry.number), role="link", tabindex=-1, aria_current="step" if is_current else None),
    )
