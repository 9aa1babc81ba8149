"""What a player's board and a watcher's have in common."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Never

from barpoint.components.game.model import GameBoard
from barpoint.friend.history import History
from barpoint.msg import Msg
from barpoint.runtime.effects import animate
from barpoint.runtime.screen import Effect
from barpoint.runtime.services import Services
from barpoint.session.clock import Clock
from barpoint.session.session import Session
from barpoint.storage.preferences import Preferences
from barpoint.text import t
from barpoint.ui.clock_face import clock_face
from barpoint.ui.markup import NOTHING, Child, Markup, h
from barpoint.ui.move_list import Entry, plain_move_list
from barpoint.ui.scene import frames_of

_TICK_SECONDS = 0.25


class Tick(Msg):
    now: int
    is_seen: bool
    """Whether the page is in front, with its checkers at rest."""


async def ticks(services: Services, history: History) -> AsyncIterator[Tick]:
    """Each second of a game with a clock, and as soon as the board can be seen."""
    last = None
    while history.terms.bank:
        tick = Tick(services.device.now(), not (services.device.is_hidden() or services.display.is_animating))
        if last != (last := (tick.now // 1000, tick.is_seen)):
            yield tick
        await asyncio.sleep(_TICK_SECONDS)


def board_of(session: Session, history: History, preferences: Preferences) -> GameBoard:
    board = GameBoard.of(session, preferences)
    return replace(board, seating=replace(board.seating, names=history.labels, me=session.record.me))


def replayed(board: GameBoard, number: int) -> list[Effect[Never]]:
    """The replay has the engine's advice, so while the match lasts a move is shown again on the board."""
    moments = (moment for moment in board.session.moments if moment.number == number)
    return [animate(frames_of(moment, board.seating.bottom)) for moment in moments]


def moves_panel(board: GameBoard, history: History) -> Markup:
    """The move list, with a line for each change of browser."""
    moments = board.session.moments
    first, last = (moments[0].number, moments[-1].number + 1) if moments else (0, 0)
    ends = ((history.dealer.ends[number], handover.seat) for number, handover in history.handovers.items())
    moved = (Entry(end - 1, seat, "", t("New browser")) for end, seat in ends if first <= end <= last)
    return plain_move_list(tuple(sorted((*board.entries, *moved), key=lambda entry: entry.number)), board.seating)


def clock_faces(clock: Clock | None) -> tuple[Markup, Markup]:
    return (clock_face(clock, 0), clock_face(clock, 1)) if clock else (NOTHING, NOTHING)


def card(title: str, *content: Child, actions: Child = None) -> Markup:
    return h("div.card.wordy", h("h2", title), (h("p", each) for each in content if each), h("div.row", actions))


def code_line(code: str) -> Markup:
    return h("b.request-code", code, dir="ltr")
