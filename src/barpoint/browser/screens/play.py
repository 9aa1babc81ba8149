"""A match in progress at this device."""

import asyncio
import re
from dataclasses import replace

from barpoint.app.automatic import next_automatic
from barpoint.app.hand import Move
from barpoint.app.saved import Kind, Saved
from barpoint.app.starting import new_match, rematch
from barpoint.app.table import Act, ComputerActs, Done, EnterDie, Intent, RollDice, Table, table_for, update
from barpoint.browser.dom import now
from barpoint.browser.screens.moving import MovingScreen
from barpoint.errors import BarpointError
from barpoint.formats.armor import unquoted
from barpoint.formats.ids import MAX_ID_CHARS, parse_id
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.rules.state import Settings, State
from barpoint.view import playing
from barpoint.view.dock import turn_buttons
from barpoint.view.move_list import entries_for, move_list
from barpoint.view.scene import frames_of, scene_of
from barpoint.view.seating import Seating, seating_for
from barpoint.view.speech import describe, describe_move
from barpoint.view.stage import NOTHING, Stage, game_name


class PlayScreen(MovingScreen):
    table: Table
    _waiting: asyncio.Task[None] | None = None

    async def open(self, argument: str) -> None:
        saved = await self.shell.store.find(argument)
        if saved.kind not in (Kind.LOCAL, Kind.COMPUTER):
            raise BarpointError("That match was not played at this device. Open it from the library.")
        self._sit_down(saved)

    @property
    def seating(self) -> Seating:
        return seating_for(self.table.saved.match.players, self.table.saved.me, self.shell.preferences)

    def view(self) -> Stage:
        table, seating = self.table, self.seating
        state = table.state
        return Stage(
            game_name(state),
            state,
            seating,
            scene_of(state, seating.bottom, table.hand, playing.last_play(table.moments)),
            status=playing.status(table, seating),
            alert=bool(table.refusal),
            dock=turn_buttons(state, table.hand) if table.person_acts and table.entered is None else NOTHING,
            notice=playing.notice(table, seating),
            panel=move_list(self._entries, seating),
            tools=playing.play_tools(),
        )

    def shared_match(self) -> Match:
        return self.table.saved.match

    def wake(self) -> None:
        if self.shell.journal.has_changed(self.table.saved.id):
            self.shell.follow_address()

    def move(self, move: Move) -> None:
        before = self.table.hand
        self.send(move)
        if before and self.table.hand and not self.table.refusal:
            self.shell.say(describe_move(before, self.table.hand))

    def send(self, intent: Intent) -> None:
        """Every input, the computer's too, goes through here."""
        before, after = self.table, update(self.table, intent)
        if after.saved != before.saved:
            after = replace(after, saved=self.shell.store.keep(after.saved))
            if after.saved.id != before.saved.id:
                self.shell.set_address(f"play={after.saved.id}")
        self.table, self.hand = after, after.hand
        self.shell.say(after.refusal)
        if len(after.saved.match.events) > len(before.saved.match.events):
            self._present(before, intent)
        if not after.refusal:
            self._wait()

    def do_roll(self, _: str) -> None:
        self.send(RollDice())

    def do_die(self, face: str) -> None:
        self.send(EnterDie(int(face)))

    def do_done(self, _: str) -> None:
        self.send(Done())

    def do_double(self, _: str) -> None:
        self.send(Act(events.Double()))

    def do_take(self, _: str) -> None:
        self.send(Act(events.Take()))

    def do_pass(self, _: str) -> None:
        self.send(Act(events.Drop()))

    def do_beaver(self, _: str) -> None:
        self.send(Act(events.Beaver()))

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
        self._begin(rematch(self.table.saved, now()))

    def do_show(self, number: str) -> None:
        self.shell.go(f"replay={self.table.saved.id}&at={number or len(self.table.saved.match.events)}")

    def _begin(self, saved: Saved) -> None:
        self.shell.store.begin(saved)
        self.shell.set_address(f"play={saved.id}")
        self._sit_down(saved)

    def _sit_down(self, saved: Saved) -> None:
        self.table = table_for(saved)
        self.hand, self._entries = self.table.hand, entries_for(self.table.moments)
        self.shell.say(playing.status(self.table, self.seating))
        self._wait()

    def _present(self, before: Table, intent: Intent) -> None:
        table, shell, seating = self.table, self.shell, self.seating
        log = table.saved.match.events
        moment = Moment(len(log) - 1, before.state, log[-1], table.state)
        self._entries = self._entries + entries_for([moment]) if table.moments else []
        if isinstance(intent, ComputerActs | Act):  # A play that the player did not make by hand.
            shell.board.play(frames_of(moment, seating.bottom))
        shell.say(describe(moment, seating))
        if table.state.result:
            shell.play_sound("end")
            if not shell.preferences.has_played:
                shell.set_preferences({"has_played": True})
        elif table.person_acts:
            shell.say(playing.prompt(table.state, table.hand, seating))

    def _wait(self) -> None:
        """Start whatever should happen next without the player."""
        if self._waiting and self._waiting is not asyncio.current_task():
            self._waiting.cancel()
        self._waiting = None
        if automatic := next_automatic(self.table, self.shell.preferences):
            self._waiting = self.spawn(self._after_pause(*automatic))

    async def _after_pause(self, intent: Intent, pause_ms: float) -> None:
        await self.shell.board.settled()
        await asyncio.sleep(pause_ms / 1000)
        self.send(intent)


class NewGameScreen(PlayScreen):
    """`#new=local`: one plain game, in one tap."""

    async def open(self, argument: str) -> None:
        self._begin(new_match(State(Settings()), now()))


class PositionScreen(PlayScreen):
    """`#xgid=...`: that position, for two players at one screen."""

    async def open(self, argument: str) -> None:
        # A chat app may have taken the sentence's punctuation for part of the link.
        text = re.sub(r"[\s.,;!?)\]>'\"*_]+$", "", unquoted(argument[: 3 * MAX_ID_CHARS]))
        self._begin(new_match(parse_id(text), now()))
