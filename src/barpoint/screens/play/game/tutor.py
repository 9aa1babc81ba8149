"""The tutor, who asks before a blunder is made final."""

from dataclasses import dataclass, replace

from barpoint.coach.decisions import Decision, judge
from barpoint.rules.events import Play
from barpoint.runtime.services import Services
from barpoint.screens.play.game.messages import GoOn, SeeWhy, ThinkAgain
from barpoint.session.session import Choice, Session
from barpoint.text import percent, sentences, t
from barpoint.ui.dock import KEYS
from barpoint.ui.markup import NOTHING, button, h
from barpoint.ui.scene import Arrows, scene_of
from barpoint.ui.views import BoardView

_TELLING_DROP = 0.02
"""A blunder that costs fewer wins than this is about gammons or the cube."""


@dataclass(frozen=True, slots=True)
class Objection:
    choice: Choice
    decision: Decision
    reasons: tuple[str, ...]
    shows_why: bool = False

    @property
    def cost(self) -> str:
        best, chosen = self.decision.best.play, self.decision.chosen.play
        if not (best and chosen):
            return t("There is a much better cube decision.")
        if best.chances.win - chosen.chances.win < _TELLING_DROP:
            return t("There is a much better play.")
        words = t("That play cuts your chance of winning from {best} to {chosen}.")
        return words.fill(best=percent(best.chances.win, 0), chosen=percent(chosen.chances.win, 0))

    @property
    def better(self) -> str:
        return t("Better: {play}", play=self.decision.name_of(self.decision.best))

    def spoken(self) -> str:
        return sentences(self.better, *self.reasons) if self.shows_why else sentences(t("Are you sure?"), self.cost)

    def shown_on(self, view: BoardView) -> BoardView:
        choices = h(
            "div.row",
            button(t("Think again"), ThinkAgain(), kind="primary", aria_keyshortcuts=KEYS["undo"]),
            not self.shows_why and button(t("See why"), SeeWhy(), aria_keyshortcuts="w"),
            button(t("Go on"), GoOn(), aria_keyshortcuts="g"),
        )
        view = replace(view, dock=NOTHING, status="", alert=False)
        if not self.shows_why:
            return replace(view, notice=h("div.card", h("h2", t("Are you sure?")), h("p", self.cost), choices))
        drawn = (self.decision.chosen.action, "played"), (self.decision.best.action, "best")
        arrows = tuple(Arrows(event.steps, kind) for event, kind in drawn if isinstance(event, Play))
        panel = h(
            "section.advice",
            h("header", h("h2", self.better)),
            (h("p", reason) for reason in self.reasons),
            bool(arrows) and h("p.muted", t("Solid arrows show it; dashed arrows show your play.")),
            aria_label=t("Tutor"),
        )
        scene = replace(scene_of(view.state, view.seating.bottom), arrows=arrows)
        return replace(view, scene=scene, dock=choices, panel=panel, panel_shown=True)


async def ask_tutor(services: Services, session: Session, choice: Choice) -> Objection | None:
    engine = await services.device.engine()
    decision = await judge(engine, session.state, choice)
    if decision is None or decision.grade != "blunder":
        return None
    return Objection(choice, decision, await decision.explain_with(engine))
