"""The page's lines to its live games. They outlast a screen, so that a turn is still sent, and the next one heard."""

import asyncio
import functools
from collections.abc import Callable

from barpoint.browser.dom import now
from barpoint.browser.relays import Relays, follow_the_page, site_relays
from barpoint.browser.shell import Shell
from barpoint.friend.game import Game, Standing, Status
from barpoint.friend.history import History, game_id
from barpoint.friend.live.line import Line
from barpoint.friend.stored import Record
from barpoint.session.friend import present
from barpoint.storage import friend_games
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import FRIENDS
from barpoint.text import t

LINES = "lines"
"""No shelf, but the name under which a screen is told that a line has news."""
_MOST_LINES = 8
"""Each takes two subscriptions, and relays allow about twenty."""
_GATHER_SECONDS = 0.03


def has_relays() -> bool:
    return bool(site_relays())


def is_live(history: History) -> bool:
    return bool(history.keys) and has_relays()


class Switchboard:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._lines: dict[str, tuple[Line, asyncio.Task[None]]] = {}
        self._attended: Line | None = None
        self._has_news = False
        shell.followers.append(self._follow)
        follow_the_page(self._come_back, lambda: self._attended.leave() if self._attended else None)

    def line(self, game: Game) -> Line | None:
        """If it is connected already."""
        return self._lines[game.id][0] if game.id in self._lines else None

    async def connect(self, game: Game) -> Line | None:
        if not is_live(game.history) or game.standing is Standing.RETIRED:
            return None
        relays, line = await Relays.load(), self.line(game)
        if line is None or line.game.secret != game.secret:
            self._hang_up(game.id)
            spare = [name for name, (each, _) in self._lines.items() if each is not self._attended]
            if len(self._lines) >= _MOST_LINES:
                self._hang_up(min(spare, key=lambda name: self._lines[name][0].game.status is not Status.OVER))
            line = Line(relays, game, functools.partial(self._change, game.id), now, self._note_news)
            self._lines[game.id] = line, self._shell.spawn(line.run(), redraw=False)
        return line

    async def connect_running(self, records: list[Record]) -> None:
        """The latest that go on. A finished game still carries the offer of its rematch."""
        offered = {game_id(each.game.history.terms.rematch_of) for each in records if each.game.history.is_invitation}
        latest_first = [record.game for record in sorted(records, key=lambda record: -record.updated)]
        running = [game for game in latest_first if game.status is not Status.OVER or game.id in offered]
        for game in [game for game in running if is_live(game.history)][: _MOST_LINES - 1]:
            await self.connect(game)

    def attend(self, line: Line | None) -> None:
        """Say which game is on screen."""
        if self._attended and self._attended is not line:
            self._attended.leave()
        self._attended = line
        if line:
            line.attend()

    def leave(self, line: Line | None) -> None:
        if line is self._attended:
            self.attend(None)

    async def _change(self, name: str, work: Callable[[Game], Game]) -> Game:
        library, turns = await self._shell.store.library(), []

        def noted(stored: Game | None) -> Game:
            after = work(before := present(stored))
            turns.append(before.status is not after.status is Status.TO_PLAY)
            return after

        game = await friend_games.change(library, name, now(), noted)
        if turns[-1] and self.line(game) is not self._attended:
            self._call_over(game)
        return game

    def _call_over(self, game: Game) -> None:
        shell, words = self._shell, t("It is your turn against {name}.", name=game.friend)
        shell.play_sound("turn")
        if shell.painter.stage:
            shell.toast(words, t("Open"), lambda: shell.go(f"friend={game.id}"))
        else:
            shell.say(words)

    def _follow(self, changes: Changes) -> None:
        for name in self._lines:
            if changes.touch(FRIENDS, name):
                self._shell.spawn(self._refresh(name), redraw=False)

    async def _refresh(self, name: str) -> None:
        stored = await friend_games.find(await self._shell.store.library(), name)
        if name in self._lines:
            line = self._lines[name][0]
            if stored and stored.secret == line.game.secret and stored.standing is not Standing.RETIRED:
                await line.refresh(stored)
            else:
                self._hang_up(name)

    def _hang_up(self, name: str) -> None:
        if name in self._lines:
            self._lines.pop(name)[1].cancel()

    def _come_back(self) -> None:
        for line, _ in self._lines.values():
            line.wake()
        if self._attended:
            self._attended.attend()

    def _note_news(self) -> None:
        if not self._has_news:
            self._has_news = True
            asyncio.get_event_loop().call_later(_GATHER_SECONDS, self._shell.guarded(self._tell), None)

    def _tell(self, _: object) -> None:
        self._has_news = False
        self._shell.screen.follow(Changes(frozenset([(LINES, "")])))
        self._shell.render()


@functools.cache
def switchboard(shell: Shell) -> Switchboard:
    return Switchboard(shell)
