"""The tutor, who stops a blunder before it stands."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from barpoint.browser.engine_worker import worker_engine
from barpoint.coach.tutor import Opinion, second_opinion
from barpoint.errors import BarpointError
from barpoint.rules.events import Event, Play, Skip
from barpoint.session.runner import SessionRunner
from barpoint.session.session import Choice, RollDice, Session, SetSteps, event_of
from barpoint.session.take_back import with_first_try
from barpoint.text import decimal, sentences, t
from barpoint.ui.dock import KEYS
from barpoint.ui.markup import NOTHING, button, h, join
from barpoint.ui.scene import Arrows, scene_of
from barpoint.ui.views import BoardView


@dataclass(frozen=True, slots=True)
class _Caution:
    """An objection to a choice that has not been recorded."""

    table: Session
    choice: Choice
    opinion: Opinion
    shows_why: bool = False

    @property
    def event(self) -> Event | None:
        return event_of(self.table, self.choice)


class Tutor:
    def __init__(self, session: SessionRunner, say: Callable[[str], None]) -> None:
        self._session, self._say = session, say
        self._given: _Caution | None = None

    @property
    def _caution(self) -> _Caution | None:
        return self._given if self._given and self._given.table.state is self._session.table.state else None

    async def vet(self, table: Session, choice: Choice) -> None:
        """Let the choice that was made at `table` stand, unless it is a blunder."""
        session, event = self._session, event_of(table, choice)
        is_forced = isinstance(event, Skip) or (isinstance(choice, RollDice) and not table.state.can_double)
        try:
            opinion = None if is_forced else await second_opinion(worker_engine(), table.state, event)
        except BarpointError:
            opinion = None  # A tutor that cannot think must not hold up the game.
        if session.table.state is not table.state or session.table.pending != table.pending:
            return
        if opinion is None:
            session.send(choice)
            return
        session.amend(with_first_try(session.table.record, event))
        self._given = _Caution(table, choice, opinion)
        self._say(t("The tutor thinks that is a blunder. Think again, see why, or go on."))

    def respond(self, choice: str) -> None:
        caution, self._given = self._caution, None
        if caution and choice == "why":
            self._given = replace(caution, shows_why=True)
            self._say(sentences(t("Better: {play}", play=caution.opinion.better_name), *caution.opinion.sentences))
        elif caution and choice == "stand":
            self._session.send(caution.choice)
        elif caution and caution.table.pending:
            self._session.send(SetSteps(()))

    def dismiss(self) -> None:
        """Touching the board is thinking again, from the position on show."""
        if self._caution and self._caution.shows_why:
            self.respond("again")
        self._given = None

    def shown_on(self, stage: BoardView) -> BoardView:
        caution = self._caution
        return _cautioned(stage, caution) if caution else stage


def _cautioned(stage: BoardView, caution: _Caution) -> BoardView:
    opinion = caution.opinion
    choices = h(
        "div.row",
        button(t("Think again"), "tutor_choice", "again", "primary", aria_keyshortcuts=KEYS["undo"]),
        not caution.shows_why and button(t("See why"), "tutor_choice", "why", aria_keyshortcuts="w"),
        button(t("Go on"), "tutor_choice", "stand", aria_keyshortcuts="g"),
    )
    status = t("That gives up {loss} in equity.", loss=decimal(opinion.loss, 3))
    stage = replace(stage, dock=NOTHING, status=status, alert=False)
    if not caution.shows_why:
        card = h("div.card", h("h2", t("Are you sure?")), h("p", t("The tutor sees something much better.")), choices)
        return replace(stage, notice=card)
    drawn = (caution.event, "played"), (opinion.better, "best")
    arrows = tuple(Arrows(event.steps, kind) for event, kind in drawn if isinstance(event, Play))
    words = join(
        h("header", h("h2", t("Better: {play}", play=opinion.better_name))),
        (h("p", sentence) for sentence in opinion.sentences),
        bool(arrows) and h("p.muted", t("Solid arrows show it; dashed arrows show your play.")),
    )
    scene = replace(scene_of(stage.state, stage.seating.bottom), arrows=arrows)
    panel = h("section.advice", words, aria_label=t("Tutor"))
    return replace(stage, scene=scene, dock=choices, panel=panel, panel_shown=True)
