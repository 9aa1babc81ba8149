"""A match against the computer, or for two at this screen."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from barpoint.browser.bundles import late
from barpoint.browser.dom import now
from barpoint.browser.shell import Shell
from barpoint.errors import BarpointError
from barpoint.features.play.table_screen import TableScreen
from barpoint.features.play.view import play_tools
from barpoint.rules.events import Event
from barpoint.rules.time_control import time_control_in
from barpoint.session import take_back
from barpoint.session.opponents import Computer, Opponent
from barpoint.session.pending_play import Move
from barpoint.session.session import Choice, EnterDie, RollDice, Session, session_for
from barpoint.session.starting import level_named, rematch
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import t
from barpoint.ui.views import BoardView

if TYPE_CHECKING:
    from barpoint.features.play.computer import ComputerPlayer
    from barpoint.features.play.hinting import Hinter
    from barpoint.features.play.timing import Timing
    from barpoint.features.play.tutoring import Tutor


class PlayScreen(TableScreen):
    """`#play=<id>`."""

    _hinter: "Hinter | None" = None
    _tutor: "Tutor | None" = None
    _timing: "Timing | None" = None
    _ticking: "asyncio.Task[None] | None" = None
    _rated = "", ""
    """A log, and its rating in words."""

    async def open(self, argument: str) -> None:
        saved = await self.shell.store.find(argument)
        if saved.kind not in (Kind.LOCAL, Kind.COMPUTER):
            raise BarpointError(t("That match was not played at this screen. Open it from the library."))
        self._seat(saved)

    def begin(self, saved: MatchRecord) -> None:
        self.shell.store.begin(saved)
        self._seat(saved)

    def stage(self) -> BoardView:
        stage, level = super().stage(), self.table.record.level
        stage = replace(stage, tools=play_tools(), subtitle=stage.subtitle or (level and level_named(level).name))
        stage = self._timing.shown_on(stage) if self._timing else stage
        stage = self._hinter.shown_on(stage) if self._hinter else stage
        return self._tutor.shown_on(stage) if self._tutor else stage

    def rating(self) -> str | None:
        """The review's code is fetched, and the game reviewed, only once it is over."""
        saved = self.table.record
        if saved.kind is not Kind.COMPUTER or self.table.state.result is None:
            return None
        if self._rated[0] != saved.log:
            self._rated = saved.log, ""
            self.spawn(self._rate(saved))
        return self._rated[1]

    def witness(self, before: Session, by_hand: bool) -> None:
        super().witness(before, by_hand)
        if self._timing:
            self._timing.witness(before)
        if self.table.record.id != before.record.id:
            self.shell.set_address(f"play={self.table.record.id}")

    def move(self, move: Move) -> None:
        if self._tutor:
            self._tutor.dismiss()
        if not (self._hinter and self._hinter.reveal_steps()):
            super().move(move)

    def choose(self, choice: Choice) -> None:
        if self.preferences.tutor and self.table.record.kind is Kind.COMPUTER:
            self.spawn(self._ask_tutor(choice))
        else:
            self.session.send(choice)

    async def do_hint(self, _: str) -> None:
        await (await late(self._load_hinter)).give()

    def do_hint_choice(self, choice: str) -> None:
        if self._hinter:
            self._hinter.respond(choice)

    def do_tutor_choice(self, choice: str) -> None:
        if self._tutor:
            self._tutor.respond(choice)

    def do_pause(self, _: str) -> None:
        if self._timing:
            self._timing.pause_or_resume()

    def do_die(self, face: str) -> None:
        self.session.send(EnterDie(int(face)))

    def do_enter_again(self, _: str) -> None:
        if roll := take_back.roll_to_correct(self.table):
            self.session.amend(take_back.asking_again(self.table.record, roll).record)
            self.session.send(RollDice())

    def do_take_back(self, _: str) -> None:
        self.shell.close_dialog()
        if play := take_back.play_to_take_back(self.table):
            self.session.amend(take_back.taken_back(self.table.record, play).record)
            self.shell.toast(t("Taken back. The dice stay the same, and your rating keeps your first try."))

    def do_rematch(self, _: str) -> None:
        self.begin(rematch(self.table.record, now()))

    def do_show(self, number: str) -> None:
        self.shell.go(f"replay={self.table.record.id}&at={number or len(self.table.record.match.events)}")

    def _seat(self, saved: MatchRecord) -> None:
        store, is_computer = self.shell.store, saved.kind is Kind.COMPUTER
        self._hinter = self._tutor = self._timing = None
        self.shell.set_address(f"play={saved.id}")
        self.sit_down(session_for(saved), Computer(store, _computer_choice) if is_computer else Opponent(store))
        if is_computer:
            self.spawn(self._warm_up())
        if self._ticking:
            self._ticking.cancel()
        self._ticking = self.spawn(self._keep_time()) if any(time_control_in(saved.match)) else None

    async def _keep_time(self) -> None:
        self._timing = (await late(_timing))(self.session, self.shell)
        await self._timing.run()

    async def _warm_up(self) -> None:
        with suppress(BarpointError):  # It is reported when the computer has to move.
            await (await late(_computer_player)).warm_up(self.table.state)

    async def _rate(self, saved: MatchRecord) -> None:
        await self.settled()
        with suppress(BarpointError):  # The card does without, and Review says what is wrong.
            words = await (await late(_rating_line))(self.shell, saved)
            self._rated = (saved.log, words) if self._rated[0] == saved.log else self._rated

    async def _ask_tutor(self, choice: Choice) -> None:
        table = self.table
        try:
            tutor = await late(self._load_tutor)
        except BarpointError:
            self.session.send(choice)  # A tutor that cannot load must not hold up the game.
        else:
            await tutor.vet(table, choice)

    def _load_hinter(self) -> "Hinter":
        from barpoint.features.play.hinting import Hinter

        self._hinter = self._hinter or Hinter(self.session, self.shell.say)
        return self._hinter

    def _load_tutor(self) -> "Tutor":
        from barpoint.features.play.tutoring import Tutor

        self._tutor = self._tutor or Tutor(self.session, self.shell.say)
        return self._tutor


def _timing() -> "type[Timing]":
    from barpoint.features.play.timing import Timing

    return Timing


def _rating_line() -> Callable[[Shell, MatchRecord], Awaitable[str]]:
    from barpoint.features.review.result import rating_line

    return rating_line


def _computer_player() -> "ComputerPlayer":
    from barpoint.features.play.computer import ComputerPlayer

    return ComputerPlayer()


async def _computer_choice(table: Session) -> Event | None:
    return await (await late(_computer_player)).choice(table)
