"""What stands behind the recorder's screen: it takes keys in order, and stores each change."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from barpoint.browser.engine_worker import worker_engine
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.features.record import keystrokes as keys
from barpoint.features.record import view
from barpoint.features.record.desk import Desk
from barpoint.features.record.model import Recording
from barpoint.features.record.ranking import Ranking
from barpoint.rules.match import Match
from barpoint.session.pending_play import PendingPlay
from barpoint.storage.changes import Changes
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import MATCHES
from barpoint.text import t
from barpoint.ui.seating import Seating, seating_of
from barpoint.ui.speech import describe


class Recorder(Screen):
    takes_moves = True
    saved: MatchRecord
    desk: Desk
    refusal = ""
    is_flipped = _is_typing = False

    async def open(self, argument: str) -> None:
        saved = await self.shell.store.find(argument)
        if saved.kind is not Kind.RECORDED:
            raise BarpointError(t("That match was not recorded here. Open it from the library."))
        self.ranking = Ranking(worker_engine(), self.spawn, self._take_keys)
        self._seat(saved)
        self.spawn(_warm_up())

    @property
    def seating(self) -> Seating:
        seating = replace(seating_of(self.saved, self.shell.preferences), me=None)
        return seating.flipped() if self.is_flipped != (seating.bottom == 0) else seating

    def shared_match(self) -> Match:
        return self.saved.match

    def follow(self, changes: Changes) -> None:
        if changes.touch(MATCHES, self.saved.id):
            self.spawn(self._catch_up())

    def key(self, key: str, is_on_a_control: bool) -> bool:
        """Enter belongs to the control that has the focus, unless a roll has been typed since the focus moved."""
        is_ours = len(key) == 1 or key in (keys.BACKSPACE, keys.ESCAPE, keys.ENTER)
        if not is_ours or (key == keys.ENTER and is_on_a_control and not self._is_typing):
            self._is_typing = self._is_typing and key == "Shift"  # not for players
            return False
        if self.ranking.keys or self.ranking.holds_up(self.desk, key):
            self.ranking.keys.append(key)
        elif not self._press(key):
            return False
        self._is_typing = True
        return True

    def describe_anew(self, blank: Match) -> None:
        self._seat(self.shell.store.keep(self.desk.recording.under(blank).stored_in(self.saved)))

    def _press(self, key: str) -> bool:
        return self.change(lambda desk: keys.pressed(desk, key, self.ranking.plays or ()))

    def _take_keys(self) -> None:
        waiting = self.ranking.keys
        while waiting and not self.ranking.holds_up(self.desk, waiting[0]):
            self._press(waiting.popleft())
            if self.refusal:
                waiting.clear()  # They would land on the wrong turns.

    def change(self, change: Callable[[Desk], Desk | None]) -> bool:
        """Every input goes through here. Returns whether it meant anything."""
        before, shell = self.desk, self.shell
        shell.close_dialog()
        try:
            if (desk := change(before)) is None:
                return False
        except BarpointError as error:
            self.desk, self.refusal = replace(before, die=0), error.message
            shell.say(self.refusal)
            return True
        self.desk, self.refusal = desk, ""
        self.ranking.follow(desk.state)
        if desk.recording is not before.recording:
            self._keep(desk.recording)
        elif isinstance(desk.hand, PendingPlay) and not desk.is_correcting and desk.steps != before.steps:
            shell.store.active.put_steps(replace(self.saved, steps=desk.steps))
        if not desk.typed:
            is_new = desk.recording.end == before.recording.end + 1
            shell.say(describe(desk.recording.moments[-1], self.seating) if is_new else "")
            shell.say(view.misfit(desk) or view.status(desk, self.seating))
        return True

    def _keep(self, recording: Recording) -> None:
        offered = recording.stored_in(self.saved)
        self.saved = self.shell.store.keep(offered)
        if (self.saved.id, self.saved.lineage) != (offered.id, offered.lineage):
            self._seat(self.saved)

    async def _catch_up(self) -> None:
        saved = self.saved
        latest = await self.shell.store.latest(saved)
        if self.saved is saved and (latest.id, latest.lineage, latest.revision) != (
            saved.id,
            saved.lineage,
            saved.revision,
        ):
            self._seat(latest)

    def _seat(self, saved: MatchRecord) -> None:
        self.saved, self.desk = saved, Desk.of(Recording.of(saved), saved.steps)
        self.shell.set_address(f"record={saved.id}")
        self.ranking.follow(self.desk.state)


async def _warm_up() -> None:
    with suppress(BarpointError):  # It is reported when there are plays to rank.
        await worker_engine().identity()
