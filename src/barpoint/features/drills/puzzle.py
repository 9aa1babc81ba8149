"""The base of the screens on which the engine marks the player's answer to one question."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from barpoint.browser import sharing
from barpoint.browser.asking import AskingScreen
from barpoint.browser.dom import scroll_to_top
from barpoint.browser.engine_worker import worker_engine
from barpoint.coach.decisions import Decision
from barpoint.coach.drills import Card, check_question, make_drill_link
from barpoint.components.puzzle import mark
from barpoint.features.analysis.analysing import AnalysingScreen
from barpoint.features.analysis.model import Analysis
from barpoint.features.analysis.view import Frame
from barpoint.features.analysis.view import scene as analysis_scene
from barpoint.rules.events import Event
from barpoint.rules.state import State
from barpoint.session.pending_play import Move
from barpoint.text import joined, sentences, t
from barpoint.ui import verdict
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, Markup, button, h, join
from barpoint.ui.prompts import prompt
from barpoint.ui.question import answer_buttons, question_scene, stakes, task
from barpoint.ui.views import BoardView


class PuzzleScreen(AnalysingScreen, AskingScreen):
    """Once the answer is marked, the analysis board takes over."""

    decision: Decision | None = None
    _marking: asyncio.Task[None] | None = None

    def ask(self, state: State) -> None:
        check_question(state)
        super().ask(state)
        self.decision = None
        self.analyse(None)
        self.shell.say(joined(" · ", task(state), stakes(state)))
        self.spawn(_warm_up(state))

    def move(self, move: Move) -> None:
        if self._marking is None:
            super().move(move)

    def answer(self, action: Event | None) -> None:
        if self._marking is None and self.decision is None:
            self._marking = self.spawn(self._mark(action))

    async def marked(self, decision: Decision) -> None:
        """The player has answered."""

    def stage(
        self, title: str, origin: str, onward: Markup, status: str = "", back: str = "", frame: Frame | None = None
    ) -> BoardView:
        """`onward` is the button that follows a marked answer, and `status` what is said beside it."""
        state, seating, decision = self.state, self.seating, self.decision
        if decision and self.analysis:
            now = self.analysis.decision or decision
            praise = "" if now.grade else sentences(t("Right!"), verdict.headline(now))
            scene = analysis_scene(self.analysis, seating.bottom)
            panel = h("div.study.tight", self.analysis_card(seating, (frame or Frame())._replace(title=praise)))
            dock = h("div.row", button(t("Try again"), "again"), onward)
        else:
            scene = question_scene(state, seating.bottom, self.hand)
            panel = h("div.study", h("div.lesson", h("h2", task(state)), h("p", stakes(state)), h("p.muted", origin)))
            dock = NOTHING if self._marking else answer_buttons(state, self.hand)
            status = prompt(state, self.hand, seating) if self.hand or state.offers else ""
            status = t("Thinking…") if self._marking else status
        tools = join(tool("share", t("Share this drill"), "share_drill"), tool("menu", t("Menu"), "dialog", "menu"))
        return BoardView(
            *(title, state, seating, scene, self.refusal or status, bool(self.refusal), dock),
            panel=panel,
            panel_shown=True,
            tools=tools,
            back=back,
        )

    def do_again(self, _: str) -> None:
        self.ask(self.state)

    def do_share_drill(self, _: str) -> Coroutine[Any, Any, None]:
        link = sharing.address(f"drill={make_drill_link(Card.of(self.state))}")
        words = sentences(t("A backgammon drill."), task(self.state))
        return self._report(link, sharing.share(words, link))

    async def _report(self, link: str, sending: Coroutine[Any, Any, str]) -> None:
        words = {"copied": t("The link is copied."), "failed": sentences(sharing.NOT_COPIED, link)}
        if outcome := words.get(await sending):
            self.shell.toast(outcome)

    async def _mark(self, action: Event | None) -> None:
        try:
            self.decision = decision = await mark(worker_engine(), self.state, action)
        finally:
            self._marking = None
        if decision:
            self.hand = None
            self.analyse(analysis := Analysis(self.state, decision))
            scroll_to_top("#panel, .study")
            self.shell.say(sentences(verdict.spoken(decision), *analysis.reasons))
            await self.marked(decision)


async def _warm_up(state: State) -> None:
    """The engine starts while the player thinks."""
    await worker_engine().chances(state)
