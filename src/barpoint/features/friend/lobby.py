"""Play a friend: this browser's games with friends, and a new invitation."""

from dataclasses import replace
from typing import Any

from barpoint.browser.dom import now
from barpoint.browser.relays import site_relays
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.features.friend.dialogs import PasteDialog
from barpoint.features.friend.joining import keep_new, new_keys
from barpoint.features.friend.lobby_view import friends_page, invite_form
from barpoint.features.friend.switchboard import has_relays, is_live, switchboard
from barpoint.features.friend.waiting import waits_for_player
from barpoint.formats.ids.find import MAX_ID_CHARS, parse_id
from barpoint.formats.percent import percent_decode
from barpoint.friend.game import Game, Status
from barpoint.friend.inviting import invite
from barpoint.friend.stored import Record
from barpoint.friend.terms import CubeMode, Terms
from barpoint.rules.state import State
from barpoint.storage import friend_games
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import FRIENDS
from barpoint.text import t
from barpoint.ui.clock_face import chosen_clock
from barpoint.ui.views import Page


class FriendsScreen(Screen):
    """`#friends`, or `#friends=<XGID>` to play on from a position."""

    _records: list[Record]
    _start: State | None
    _choices: dict[str, Any]
    _problem = ""
    _is_inviting = False

    async def open(self, argument: str) -> None:
        self._start = parse_id(percent_decode(argument[: 3 * MAX_ID_CHARS])) if argument else None
        length = Terms.from_position(self._start, CubeMode.QUICK).length if self._start else 1
        name = self.shell.preferences.name
        self._choices = {"name": name, "length": str(length), "cube": CubeMode.QUICK.value, "by_hand": False}
        await self._load()

    def view(self) -> Page:
        form = invite_form(self._choices, self._start, site_relays(), self._problem)
        records = [] if self._start else self._records
        return Page(t("Play a friend"), friends_page(records, self._status_of, now(), form, self._is_live))

    def follow(self, changes: Changes) -> None:
        if changes.touch(FRIENDS) and not self._is_inviting:
            self.spawn(self._load())

    def change_choice(self, name: str, value: object) -> None:
        self._choices[name] = value

    async def submit_invite(self, _: dict[str, str]) -> None:
        if self._is_inviting:
            return
        self._is_inviting, name = True, self._choices["name"]
        try:
            game = await keep_new(self.shell, invite(name, self._terms(), *await new_keys(self._is_live)))
        except BarpointError as error:
            self._is_inviting, self._problem = False, error.message
            return
        self.shell.set_preferences({"name": name})
        self.shell.go(f"friend={game.id}")

    def do_paste(self, _: str) -> None:
        self.shell.show_dialog(PasteDialog(self.shell))

    @property
    def _is_live(self) -> bool:
        return has_relays() and not self._choices["by_hand"]

    def _terms(self) -> Terms:
        length = int(self._choices["length"])
        cube = CubeMode.NONE if length == 1 else CubeMode(self._choices["cube"])
        delay, bank = chosen_clock(self._choices, length)
        terms = Terms.from_position(self._start, cube) if self._start else Terms(length, cube)
        return replace(terms, delay=delay, bank=bank)

    def _status_of(self, game: Game) -> Status:
        if not (is_live(game.history) and game.status in (Status.TO_SEND, Status.WAITING)):
            return game.status
        if waits_for_player(self.shell, game):
            return Status.TO_SEND if game.status is Status.TO_SEND else Status.TO_PLAY
        return Status.OVER if game.dealer.is_over else Status.WAITING

    async def _load(self) -> None:
        self._records, problems = await friend_games.current(await self.shell.store.library())
        self.spawn(switchboard(self.shell).connect_running(self._records))
        if problems:
            self.shell.warn(problems[0])
