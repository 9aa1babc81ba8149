"""`#pips`: count both sides' pips, in one position after another."""

import random
import time
from dataclasses import replace

from barpoint.browser.dom import focus
from barpoint.browser.engine_worker import worker_engine
from barpoint.browser.screen import Screen
from barpoint.coach.self_play import position_to_count
from barpoint.errors import BarpointError
from barpoint.features.pips import view as counting
from barpoint.rules.state import Settings
from barpoint.text import t
from barpoint.ui.markup import button, h
from barpoint.ui.scene import scene_of
from barpoint.ui.seating import YOU, Seating
from barpoint.ui.views import BoardView

_NAMES = YOU, t("Opponent")


class PipsScreen(Screen):
    _count: counting.Count | None = None
    _right = _asked = 0

    async def open(self, argument: str) -> None:
        state = await position_to_count(worker_engine(), random.SystemRandom())
        self._state, self._count, self._began = replace(state, turn=1, settings=Settings()), None, time.monotonic()

    def view(self) -> BoardView:
        count, seating = self._count, Seating(_NAMES[::-1], 1, self.shell.preferences.colour == "light", 1)
        check = h("button.primary", t("Check"), type="submit", form="count")
        return BoardView(
            t("Counting pips"),
            self._state,
            seating,
            scene_of(self._state, 1),
            status=t("{right} of {asked} right at the first try.", right=self._right, asked=self._asked)
            if self._asked
            else "",
            dock=button(t("Next drill"), "next", kind="primary", aria_keyshortcuts="n") if count else check,
            panel=h("div.study", counting.answer(count, _NAMES) if count else counting.question(_NAMES)),
            panel_shown=True,
            back="drills",
        )

    def submit_count(self, fields: dict[str, str]) -> None:
        near, far = fields["near"].strip(), fields["far"].strip()
        if not all(each.isdecimal() and len(each) <= 3 for each in (near, far)):
            raise BarpointError(t("A pip count is a whole number."))
        self._count = counting.Count(self._state.position, (int(near), int(far)), round(time.monotonic() - self._began))
        self._asked, self._right = self._asked + 1, self._right + self._count.is_right
        self.shell.say(t("Right!") if self._count.is_right else t("Not quite"))
        self.shell.render()
        focus("#dock button")

    async def do_next(self, _: str) -> None:
        await self.open("")
        self.shell.render()
        focus("#count input")
