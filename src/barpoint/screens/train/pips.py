"""The trainer for counting pips: both sides' counts, in one position after another."""

import random
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.coach.self_play import position_to_count
from barpoint.components import trainer
from barpoint.components.question import seating_for
from barpoint.components.trainer import Marks, NextQuestion
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.rules.position import BAR, Side, pips
from barpoint.rules.state import Settings, State
from barpoint.runtime.effects import focus, run
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.text import decimal, joined, t
from barpoint.ui.form_messages import Submit
from barpoint.ui.forms import field
from barpoint.ui.markup import Markup, form, h, join
from barpoint.ui.scene import scene_of
from barpoint.ui.views import BoardView


@dataclass(frozen=True, slots=True)
class Model:
    state: State
    asked_at: int
    marks: Marks
    answer: tuple[int, ...] = ()


class Timed(Msg):
    answer: tuple[int, ...]
    now: int


class Asked(Msg):
    state: State
    now: int


Message = Submit | Timed | Asked | NextQuestion


async def open_pips(services: Services, argument: str) -> Start:
    asked = await _ask(services)
    return Screen(update, view).start(Model(asked.state, asked.now, Marks()))


async def _ask(services: Services) -> Asked:
    state = await position_to_count(await services.device.engine(), random.SystemRandom())
    return Asked(replace(state, turn=1, settings=Settings()), services.device.now())


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case Submit(fields):
            texts = fields["near"].strip(), fields["far"].strip()
            if not all(each.isdecimal() and len(each) <= 3 for each in texts):
                raise BarpointError(t("A pip count is a whole number."))
            return model, [run(lambda services: Timed(tuple(map(int, texts)), services.device.now()))]
        case Timed(answer, now):
            seconds = t("{count} second", "{count} seconds", count=round((now - model.asked_at) / 1000))
            marks, effects = trainer.mark(model.marks, answer == tuple(map(pips, _sides(model))), seconds)
            return replace(model, marks=marks, answer=answer), effects
        case NextQuestion():
            return model, [run(_ask).named("ask")]
        case Asked(state, now):
            return Model(state, now, model.marks), [focus(".counting input")]
    assert_never(message)


def view(model: Model, shared: Shared) -> BoardView:
    seating = seating_for(model.state, shared.preferences)
    names = seating.names[::-1]
    if model.answer:
        sums = (_sum(*each) for each in zip(names, _sides(model), model.answer, strict=True))
        panel = h("section.verdict", h("h2", model.marks.verdict), sums)
    else:
        boxes = (
            field(name, key, inputmode="numeric", required=True, maxlength=3, dir="ltr")
            for name, key in zip(names, ("near", "far"), strict=True)
        )
        row = h("div.row", boxes, h("button.primary", t("Check"), type="submit"))
        panel = form(h("h2", t("What is each side’s pip count?")), row, on_submit=Submit, class_="counting")
    return BoardView(
        t("Counting pips"),
        model.state,
        seating,
        scene_of(model.state, 1),
        status=trainer.score(model.marks),
        dock=join(bool(model.answer) and trainer.next_button()),
        panel=h("div.study.puzzle.tight", panel),
        panel_shown=True,
        back="train",
    )


def _sides(model: Model) -> tuple[Side, Side]:
    return model.state.position.mover, model.state.position.opponent


def _sum(name: str, side: Side, said: int) -> Markup:
    terms = (f"{side[point]}×{point}" if side[point] > 1 else str(point) for point in range(BAR, 0, -1) if side[point])
    miss = said != pips(side) and h("span.problem", t("You said {pips}.", pips=said))
    return h(
        "div.counted",
        h("p", h("b", joined(": ", name, decimal(pips(side)))), " ", miss),
        h("p.aside", " + ".join(terms), dir="ltr"),
    )
