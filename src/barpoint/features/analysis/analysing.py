"""The base of every screen that shows the analysis board."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.dom import reveal
from barpoint.browser.engine_worker import worker_engine
from barpoint.browser.moving import MovingScreen
from barpoint.engine.engine import Engine
from barpoint.errors import BarpointError
from barpoint.features.analysis import counts, grids, rollout_view, view
from barpoint.features.analysis.forum import forum_text
from barpoint.features.analysis.model import Analysis
from barpoint.features.analysis.rolling import Rolling
from barpoint.features.analysis.tools import Choices, Tools
from barpoint.session.pending_play import Move, Undo
from barpoint.storage.pacing import Throttle
from barpoint.text import t
from barpoint.ui.forms import problem
from barpoint.ui.markup import Child, Markup, button, h, join
from barpoint.ui.seating import Seating

_CHOICES = Choices()


class AnalysingScreen(MovingScreen):
    """Call `analyse`, and draw `analysis_card` and `view.scene`. Drawing asks the engine for whatever is missing."""

    analysis: Analysis | None = None
    is_always_full = False
    """Whether every figure and tool is shown, whatever the settings say."""
    _errands: dict[object, asyncio.Task[None]] | None = None
    _failure: BarpointError | None = None
    _holds_a_checker = False

    def analyse(self, analysis: Analysis | None) -> None:
        for task in (self._errands or {}).values():
            task.cancel()
        self.analysis, self._errands, self._failure, self.refusal = analysis, {}, None, ""
        if analysis:
            self._tools, self._rolling = Tools(analysis, _CHOICES), Rolling(self, analysis.state)

    def analysis_card(self, seating: Seating, frame: view.Frame) -> Markup:
        analysis, is_full = self.analysis, self.is_always_full or self.shell.preferences.full_analysis
        assert analysis
        self._run_errands(analysis, is_full)
        failure = self._failure is not None and (problem(self._failure), button(t("Try again"), "ask_again"))
        tools = is_full and view.tabs(self._tools, bool(self._rolling.bench.known), self._tool(analysis, seating))
        actions = view.actions(analysis, is_full, not self.is_always_full, frame.actions)
        return view.card(analysis, seating, frame, is_full, h("div.failure", failure), tools, actions)

    def found(self) -> None:
        """The engine has answered something."""

    def move(self, move: Move) -> None:
        if self.analysis is None:
            super().move(move)
            return
        try:
            self.refusal = ""
            self.analysis.move(move)
        except BarpointError as error:
            self.refusal = error.message
            self.shell.say(self.refusal)

    def reach(self, source: int) -> dict[int, bool]:
        if (analysis := self.analysis) is None:
            return super().reach(source)
        reach = analysis.hand.targets(source) if analysis.hand and not analysis.shows_result else {}
        self._holds_a_checker = bool(reach)
        return reach

    def swipe(self, forward: bool) -> bool:
        """A drag of a checker that can move is no swipe."""
        return not (self.analysis and self._holds_a_checker) and super().swipe(forward)

    def do_undo_try(self, _: str) -> None:
        self.move(Undo())

    def do_option(self, index: str) -> None:
        if self.analysis:
            self.refusal = ""
            self.analysis.pick(int(index))

    def do_list_all(self, _: str) -> None:
        if self.analysis:
            self.analysis.lists_all = not self.analysis.lists_all

    def do_ask_again(self, _: str) -> None:
        self._failure = None

    def do_tool(self, tab: str) -> None:
        _CHOICES.tab, self._tools.cell = "" if tab == self._tools.tab else tab, None
        if _CHOICES.tab:
            self.shell.render()
            reveal(".verdict .tabs")

    def do_cell(self, place: str) -> None:
        row, column = map(int, place.split())
        self._tools.cell = row, column

    def do_begin_rollout(self, _: str) -> None:
        self._rolling.begin(self._rolling.bench.plays(self._tools.analysis))

    def do_toggle_rollout(self, _: str) -> None:
        self._rolling.toggle()

    def do_show_rollout(self, name: str) -> None:
        self._rolling.show(name)

    def do_copy_analysis(self, _: str) -> Coroutine[Any, Any, None]:
        return self._report_copy(sharing.copy(forum_text(self._tools.analysis, self._rolling.bench.rollout)))

    def change_detail(self, _: str, is_full: bool) -> None:
        self.shell.set_preferences({"full_analysis": is_full})

    def change_depth(self, _: str, depth: str) -> None:
        self._tools.analysis.depth = int(depth)

    def change_pair(self, side: str, index: str) -> None:
        if play := self._tools.analysis.plays[int(index)].play:
            self._tools.compared[int(side)] = play.position

    def change_longest(self, _: str, length: str) -> None:
        _CHOICES.longest = int(length)

    def change_table(self, _: str, name: str) -> None:
        _CHOICES.table = name

    def change_rolled(self, index: str, is_in: bool) -> None:
        chosen = self._rolling.bench.plays(self._tools.analysis)
        if play := self._tools.analysis.plays[int(index)].play:
            self._rolling.chosen = chosen | {play.position} if is_in else chosen - {play.position}

    def change_rollout_kind(self, _: str, is_full: str) -> None:
        self._rolling.is_full = is_full == "1"

    def _tool(self, analysis: Analysis, seating: Seating) -> Child:
        tools = self._tools
        if tools.tab == "rollout":
            return rollout_view.rollouts(self._rolling.bench, analysis, seating)
        if tools.tab == "replies":
            return grids.replies(tools)
        draw = {"scores": grids.scores, "score": counts.score, "race": counts.race}.get(tools.tab)
        return draw(tools, seating) if draw else join()

    def _run_errands(self, analysis: Analysis, is_full: bool) -> None:
        wanted, running, drawing = analysis.errands(), self._errands or {}, Throttle(0.15)
        if is_full:
            wanted |= self._tools.errands(lambda: drawing.when_due(self.shell.render))
            wanted |= {} if self._rolling.is_loaded else {"rollouts": lambda _: self._rolling.load()}
        for key in running.keys() - wanted.keys():
            running[key].cancel()
        self._errands = {
            key: running[key] if key in running and not running[key].done() else self.spawn(self._run(errand))
            for key, errand in wanted.items()
            if not self._failure
        }

    async def _run(self, errand: Callable[[Engine], Awaitable[None]]) -> None:
        try:
            await errand(worker_engine())
        except Exception as error:  # Drawing would otherwise ask again, for ever.
            self._failure = self.shell.explained(error)
        else:
            self.found()

    async def _report_copy(self, copying: Coroutine[Any, Any, bool]) -> None:
        self.shell.toast(t("{what}: copied.", what=t("Analysis")) if await copying else sharing.NOT_COPIED)
