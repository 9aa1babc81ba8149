"""A match in progress at this device."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from barpoint.app.automatic import next_automatic
from barpoint.app.hand import Move
from barpoint.app.saved import Kind, Saved
from barpoint.app.starting import level_named, rematch
from barpoint.app.table import (
    Act,
    ComputerActs,
    Done,
    EnterDie,
    Intent,
    RollDice,
    Table,
    ending_event,
    table_for,
    update,
)
from barpoint.browser import bundles
from barpoint.browser.dom import now
from barpoint.browser.screens.moving import MovingScreen
from barpoint.errors import BarpointError
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.view import playing
from barpoint.view.dock import turn_buttons
from barpoint.view.move_list import entries_for, plain_move_list
from barpoint.view.scene import frames_of, scene_of
from barpoint.view.seating import Seating, seating_for
from barpoint.view.speech import describe, describe_move
from barpoint.view.stage import NOTHING, Stage, game_name

if TYPE_CHECKING:
    from barpoint.browser.adviser import Adviser

_COMPUTER_PAUSE_MS = 450


class PlayScreen(MovingScreen):
    table: Table
    _waiting: asyncio.Task[None] | None = None
    _adviser: "Adviser | None" = None
    _engine_problem = ""

    async def open(self, argument: str) -> None:
        saved = await self.shell.store.find(argument)
        if saved.kind not in (Kind.LOCAL, Kind.COMPUTER):
            raise BarpointError("That match was not played at this screen. Open it from the library.")
        self._sit_down(saved)

    @property
    def seating(self) -> Seating:
        return seating_for(self.table.saved.match.players, self.table.saved.me, self.shell.preferences)

    def view(self) -> Stage:
        table, seating = self.table, self.seating
        state = table.state
        stage = Stage(
            game_name(state),
            state,
            seating,
            scene_of(state, seating.bottom, table.hand, playing.last_play(table.moments)),
            status=playing.status(table, seating, is_newcomer=not self.shell.preferences.has_played),
            alert=bool(table.refusal),
            dock=turn_buttons(state, table.hand) if table.person_acts and table.entered is None else NOTHING,
            notice=playing.retry_card(self._engine_problem) if self._engine_problem else playing.notice(table, seating),
            panel=plain_move_list(self._entries, seating),
            numbers_stay=table.saved.me is not None,
            tools=playing.play_tools(),
            subtitle=f"{level_named(table.saved.level).name} level" if table.saved.level else "",
        )
        return self._adviser.decorate(stage) if self._adviser else stage

    def shared_match(self) -> Match:
        return self.table.saved.match

    def wake(self) -> None:
        if self.shell.journal.has_changed(self.table.saved.id):
            self.shell.follow_address()

    def move(self, move: Move) -> None:
        if self._adviser and self._adviser.is_cautioning:
            self._adviser.advice = None  # Touching the board is thinking again.
        before = self.table.hand
        self.send(move)
        if before and self.table.hand and not self.table.refusal:
            self.shell.say(describe_move(before, self.table.hand))

    def send(self, intent: Intent) -> None:
        """Every input, the computer's too, goes through here."""
        before, after = self.table, update(self.table, intent)
        self.table, self.hand = after, after.hand
        is_a_step = after.saved.match is before.saved.match
        if after.saved != before.saved and not (is_a_step and self.shell.journal.put_steps(after.saved)):
            self.amend(after.saved)
        self.shell.say(after.refusal)
        if len(after.saved.match.events) > len(before.saved.match.events):
            self._present(before, intent)
        if not after.refusal:
            self._wait()

    def amend(self, saved: Saved) -> None:
        """Store the match, and go on with what was stored."""
        self.table = replace(self.table, saved=self.shell.store.keep(saved))
        if self.table.saved.id != saved.id:
            self.shell.set_address(f"play={self.table.saved.id}")

    async def do_hint(self, _: str) -> None:
        await (await self._load_adviser()).hint()

    def do_advice(self, choice: str) -> None:
        if self._adviser:
            self._adviser.respond(choice)

    def do_retry(self, _: str) -> None:
        self._wait()

    def do_roll(self, _: str) -> None:
        self._decide(RollDice(), None, self.table.state.can_double)

    def do_die(self, face: str) -> None:
        self.send(EnterDie(int(face)))

    def do_done(self, _: str) -> None:
        self._decide(Done(), ending_event(self.table), self.table.hand is not None)

    def do_double(self, _: str) -> None:
        self._decide_cube(events.Double())

    def do_take(self, _: str) -> None:
        self._decide_cube(events.Take())

    def do_pass(self, _: str) -> None:
        self._decide_cube(events.Drop())

    def do_beaver(self, _: str) -> None:
        self._decide_cube(events.Beaver())

    def do_resign(self, level: str) -> None:
        self.shell.close_dialog()
        me = self.table.saved.me
        self.send(Act(events.Resign(self.table.state.actor if me is None else me, int(level))))

    def do_accept(self, _: str) -> None:
        self.send(Act(events.Accept()))

    def do_refuse(self, _: str) -> None:
        self.send(Act(events.Refuse()))

    def do_next_game(self, _: str) -> None:
        self.send(Act(events.NextGame()))

    def do_rematch(self, _: str) -> None:
        self.begin(rematch(self.table.saved, now()))

    def do_show(self, number: str) -> None:
        self.shell.go(f"replay={self.table.saved.id}&at={number or len(self.table.saved.match.events)}")

    def _decide_cube(self, event: events.Event) -> None:
        self._decide(Act(event), event, is_a_choice=True)

    def _decide(self, intent: Intent, event: events.Event | None, is_a_choice: bool) -> None:
        """With the tutor on, a choice goes past it first."""
        if is_a_choice and self._adviser and self.shell.preferences.tutor and self.table.saved.kind is Kind.COMPUTER:
            self.spawn(self._adviser.vet(event))
        else:
            self.send(intent)

    async def _load_adviser(self) -> "Adviser":
        module = await bundles.require("barpoint.browser.adviser")
        adviser: Adviser = self._adviser or module.Adviser(self)
        self._adviser = adviser
        return adviser

    async def _warm_up(self) -> None:
        with suppress(BarpointError):  # It is reported when the computer has to move.
            await (await self._load_adviser()).warm_up()

    def begin(self, saved: Saved) -> None:
        self.shell.store.begin(saved)
        self.shell.set_address(f"play={saved.id}")
        self._sit_down(saved)

    def _sit_down(self, saved: Saved) -> None:
        self.table = table_for(saved)
        self.hand, self._entries = self.table.hand, tuple(entries_for(self.table.moments))
        self.shell.say(playing.status(self.table, self.seating))
        if saved.kind is Kind.COMPUTER:
            self.spawn(self._warm_up())
        self._wait()

    def _present(self, before: Table, intent: Intent) -> None:
        table, shell, seating = self.table, self.shell, self.seating
        if self._adviser:
            self._adviser.advice = None
        log = table.saved.match.events
        moment = Moment(len(log) - 1, before.state, log[-1], table.state)
        self._entries = (*self._entries, *entries_for([moment])) if table.moments else ()
        if isinstance(intent, ComputerActs | Act):  # A play that the player did not make by hand.
            shell.board.play(frames_of(moment, seating.bottom))
        shell.say(describe(moment, seating))
        if table.state.result:
            self.spawn(self._sound_the_end())
            if not shell.preferences.has_played:
                shell.set_preferences({"has_played": True})
        elif table.person_acts:
            shell.say(playing.prompt(table.state, table.hand, seating))

    def _wait(self) -> None:
        """Start whatever should happen next without the player."""
        if self._waiting and self._waiting is not asyncio.current_task():
            self._waiting.cancel()
        self._waiting, self._engine_problem = None, ""
        if self.table.computer_acts:
            self._waiting = self.spawn(self._let_computer_act())
        elif automatic := next_automatic(self.table, self.shell.preferences):
            self._waiting = self.spawn(self._after_pause(*automatic))

    async def _let_computer_act(self) -> None:
        try:
            choice = await (await self._load_adviser()).computer_choice()
        except BarpointError as error:
            self._engine_problem = str(error)
        else:
            # A play needs no pause here: its frames begin with a look at the dice.
            pause = 0 if isinstance(choice, events.Play) else _COMPUTER_PAUSE_MS * self.shell.preferences.pace
            await self._after_pause(ComputerActs(choice), pause)

    async def _sound_the_end(self) -> None:
        await self.shell.board.settled()
        self.shell.play_sound("end")

    async def _after_pause(self, intent: Intent, pause_ms: float) -> None:
        await self.shell.board.settled()
        await asyncio.sleep(pause_ms / 1000)
        self.send(intent)
