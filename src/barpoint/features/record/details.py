"""The dialog that starts a recording, or changes what is said of one."""

import time
from collections.abc import Callable

from barpoint.browser.dom import now
from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.errors import BarpointError
from barpoint.features.record.facts import facts_form, facts_of, match_with
from barpoint.rules.match import Match
from barpoint.rules.state import Settings
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import t
from barpoint.ui.views import Page

_USUAL_LENGTH = 7


class DetailsDialog(Screen):
    """`recording`. Given a match, it hands `change` another with no moves, which has the new details."""

    _problem = ""

    def __init__(self, shell: Shell, match: Match | None = None, change: Callable[[Match], None] | None = None) -> None:
        super().__init__(shell)
        today = [("date", time.strftime("%Y-%m-%d"))]
        self._facts = facts_of(match or Match.new(Settings(_USUAL_LENGTH), (), ("", ""), today))
        self._change = change

    def view(self) -> Page:
        title, action = (t("Details"), t("Save")) if self._change else (t("Record a match"), t("Start"))
        return Page(title, facts_form(self._facts, action, self._problem))

    def change_fact(self, name: str, value: object) -> None:
        self._facts[name] = value

    def submit_facts(self, _: dict[str, str]) -> None:
        try:
            match = match_with(self._facts)
        except BarpointError as error:
            self._problem = error.message
            return
        self.shell.close_dialog()
        if self._change:
            self._change(match)
        else:
            self.shell.go(f"record={self.shell.store.keep(MatchRecord.new(Kind.RECORDED, match, now())).id}")
