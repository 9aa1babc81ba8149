"""The trainer for take points: the winning chances that a take needs at a match score, with no gammons."""

import random
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.coach.take_points import can_redouble, take_points
from barpoint.components import trainer
from barpoint.components.trainer import Marks, NextQuestion
from barpoint.engine.match_equity import Payoffs
from barpoint.rules.state import Cube, Phase, Settings, State
from barpoint.runtime.effects import focus
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.text import percent, sentences, t
from barpoint.ui.form_messages import ChangeField, Submit
from barpoint.ui.markup import Markup, form, h, join
from barpoint.ui.views import Page

_LENGTH, _TAKER, _DOUBLER = 7, 1, 0
_FIRST_GUESS, _MARGIN = 30, 2

QUESTIONS = tuple(
    State(Settings(_LENGTH), turn=_DOUBLER, phase=Phase.ROLL, cube=cube, scores=(doubler, taker))
    for cube in (Cube(), Cube(2, _DOUBLER))
    for doubler in range(_LENGTH - cube.value)
    for taker in range(_LENGTH - 1)
)


@dataclass(frozen=True, slots=True)
class Model:
    questions: tuple[State, ...]
    marks: Marks
    guess: int = _FIRST_GUESS
    is_answered: bool = False

    @property
    def state(self) -> State:
        return self.questions[(self.marks.asked - self.is_answered) % len(self.questions)]


Message = ChangeField | Submit | NextQuestion


async def open_take_points(services: Services, argument: str) -> Start:
    """Redoubles are harder, so most of them come late."""
    chance = random.SystemRandom()
    questions = sorted(QUESTIONS, key=lambda state: chance.random() + state.cube.value / 2)
    return Screen(update, view).start(Model(tuple(questions), Marks()))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(_, value):
            return replace(model, guess=int(value)), []
        case Submit():
            answer = take_points(model.state).real
            is_right = abs(model.guess - round(100 * answer)) <= _MARGIN
            marks, effects = trainer.mark(model.marks, is_right, t("Take point: {share}", share=percent(answer)))
            return replace(model, marks=marks, is_answered=True), effects
        case NextQuestion():
            return Model(model.questions, model.marks), [focus(".estimate input")]
    assert_never(message)


def view(model: Model, shared: Shared) -> Page:
    state = model.state
    facts = {
        t("You"): t("{points}-away", points=_LENGTH - state.scores[_TAKER]),
        t("Opponent"): t("{points}-away", points=_LENGTH - state.scores[_DOUBLER]),
        t("Doubled to"): str(2 * state.cube.value),
    }
    score = h("div.score-line", (h("p", h("small", name), " ", h("b", fact)) for name, fact in facts.items()))
    card = h("section.card", score, _working(state, model) if model.is_answered else _question(model.guess))
    return Page(t("Take points"), h("div.estimate", card, _table(model)), back="train")


def _table(model: Model) -> Markup:
    """The take points for this cube. It fills in as they are asked."""
    now, scores = model.state, range(_LENGTH - 2, -1, -1)
    known = {*model.questions[: model.marks.asked]} - {None if model.is_answered else now}

    def cell(state: State) -> Markup:
        text = percent(take_points(state).real) if state in known else "?" if state == now else ""
        return h("td", text, aria_current=state == now and "true")

    head = h("tr", h("td"), (h("th", _LENGTH - each, scope="col") for each in scores))
    rows = (
        h("tr", h("th", _LENGTH - mine, scope="row"), (cell(replace(now, scores=(each, mine))) for each in scores))
        for mine in scores
    )
    caption = h("caption", t("Points that you need, down the side, and your opponent, across the top"))
    return h(
        "section", h("table.known", caption, h("thead", head), h("tbody", rows)), h("p", trainer.score(model.marks))
    )


def _question(guess: int) -> Markup:
    words = t("How often must you win to take?")
    return form(
        h("h2", words),
        h("p.muted", t("It is a race, with no gammons. You may be off by 2%.")),
        h("p.big", percent(guess / 100), aria_hidden="true"),
        h("input", type="range", name="guess", min=0, max=60, value=guess, aria_label=words, dir="ltr"),
        h("div.row", h("button.primary", t("Check"), type="submit")),
        on_submit=Submit,
        on_change=ChangeField,
    )


def _working(state: State, model: Model) -> Markup:
    cube, payoffs, answer = state.cube.value, Payoffs(state, _TAKER), take_points(state).real
    redoubles = can_redouble(state, _TAKER, 2 * cube) and not can_redouble(state, _DOUBLER, 2 * cube)
    stake = 4 * cube if redoubles else 2 * cube
    won, passed, lost = payoffs.after(stake), payoffs.after(-cube), payoffs.after(-stake)
    outcomes = {t("You take and win"): won, t("You pass"): passed, t("You take and lose"): lost}
    rows = (h("tr", h("th", name, scope="row"), h("td", percent(each, 1))) for name, each in outcomes.items())
    plain = (passed - lost) / (won - lost)
    words = sentences(
        redoubles and t("A loss costs the match anyway, so you redouble at once."),
        t("A take risks {risk} to gain {gain}, so it must win {share} of the time.").fill(
            risk=percent(passed - lost, 1), gain=percent(won - passed, 1), share=percent(plain)
        ),
        percent(answer) != percent(plain) and t("Owning the cube lowers that to {share}.", share=percent(answer)),
    )
    return join(
        h("h2", model.marks.verdict),
        h("p.muted", t("You said {share}.", share=percent(model.guess / 100))),
        h("table.figures", h("caption", t("Your chance of winning the match")), h("tbody", rows)),
        h("p", words),
        h("div.row", trainer.next_button()),
    )
