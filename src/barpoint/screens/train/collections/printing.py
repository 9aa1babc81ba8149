"""`#print=<id>`: a collection as sheets of problems, with the answers on pages of their own."""

from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import assert_never

from barpoint.coach.collection import Collection
from barpoint.components.analysis import Analysis
from barpoint.components.analysis.searches import search
from barpoint.components.analysis.view import printed
from barpoint.components.analysis.words import heading
from barpoint.components.deck import positions_in
from barpoint.components.puzzle import caption
from barpoint.engine.engine import Engine
from barpoint.engine.kernel import map_concurrently
from barpoint.msg import Msg
from barpoint.rules.position import OFF, Position, pips
from barpoint.rules.state import State
from barpoint.runtime.effects import cancel, run
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.storage.collection_store import find_collection, own_homework
from barpoint.storage.pacing import Pace
from barpoint.text import joined, t
from barpoint.ui import drawing
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import switch
from barpoint.ui.gallery import layout_of
from barpoint.ui.geometry import RADIUS, Layout
from barpoint.ui.marks import marks
from barpoint.ui.markup import Markup, button, form, h, join
from barpoint.ui.question import question_scene, stakes
from barpoint.ui.seating import YOU
from barpoint.ui.views import Page

_DEPTH = 3
_BATCH = 8


@dataclass(frozen=True, slots=True)
class Model:
    collection: Collection
    positions: tuple[tuple[str, State], ...]
    problems: tuple[Markup, ...]
    has_answers: bool
    answers: tuple[Markup, ...] = ()


class Answered(Msg):
    answers: tuple[Markup, ...]


class Print(Msg): ...


Message = ChangeField | Answered | Print


async def open_print(services: Services, argument: str) -> Start:
    library, layout, pace = await services.store.library(), layout_of(services.preferences), Pace()
    collection = await find_collection(library, argument)
    positions, problems = [], []
    for number, (xgid, state) in enumerate(positions_in(collection.notes), 1):
        positions.append((xgid, state))
        problems.append(_problem(number, xgid, state, layout))
        await pace.keep()
    is_pupil = (await own_homework(library, collection)).is_received
    model = Model(collection, tuple(positions), tuple(problems), has_answers=not is_pupil)
    return Screen(update, view).start(model, _answering(model))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(_, value):
            model = replace(model, has_answers=bool(value))
            return model, [_answering(model)]
        case Answered(answers):
            return replace(model, answers=model.answers + answers), []
        case Print():
            return model, [run(lambda services: services.device.print_page())]
    assert_never(message)


def _answering(model: Model) -> Effect[Answered]:
    return run(_answer_the_rest, model).named("answers") if model.has_answers else cancel("answers")


async def _answer_the_rest(services: Services, model: Model) -> AsyncIterator[Answered]:
    engine, size = await services.device.engine(background=True), len(model.positions)
    for start in range(len(model.answers), size, step := _BATCH * engine.jobs):
        indexes = range(start, min(start + step, size))
        yield Answered(tuple(await map_concurrently(lambda at: _answer(engine, model, at), indexes, engine.jobs)))


def view(model: Model, shared: Shared) -> Page:
    """While the answers come in, only the first sheet is shown, since each of them draws the page again."""
    name, done, size = h("bdi", model.collection.name), len(model.answers), len(model.positions)
    is_ready = done == size or not model.has_answers
    controls = form(
        switch(t("With the answers"), "answers", model.has_answers),
        button(t("Print"), Print(), kind="primary", disabled=not is_ready),
        not is_ready and h("progress", value=done, max=size, aria_label=t("Answers")),
        on_change=ChangeField,
        class_="print-controls",
    )
    answers = h(
        "section.answers", h("h2", joined(" · ", name, t("Answers"))), h("ol", model.answers if is_ready else ())
    )
    problems = h("ol.problems", model.problems if is_ready else model.problems[:6])
    title = (
        h("h2", name),
        h("p", t("You play White.") if shared.preferences.colour == "light" else t("You play Black.")),
    )
    paper = h("div.paper.on-white", title, problems, is_ready and model.has_answers and answers)
    return Page(t("Print"), join(controls, paper), back=f"collection={model.collection.id}")


def _problem(number: int, xgid: str, state: State, layout: Layout) -> Markup:
    scene = question_scene(state, state.actor)
    board = h(
        "svg.board",
        drawing.frame(layout),
        h("g.numbers", _numbers(layout)),
        _checkers(layout, scene.position),
        drawing.cube(layout, scene.cube),
        drawing.dice(layout, scene.dice, scene.dice_near),
        marks(layout, scene),
        viewBox=f"0 0 {layout.width} {layout.height}",
        role="img",
        aria_label=t("Board"),
    )
    race = t("Pips: you {yours}, your opponent {theirs}.").fill(
        yours=pips(scene.position.mover), theirs=pips(scene.position.opponent)
    )
    title = h("h3", joined(" · ", str(number), caption(state)))
    return h("li", title, h("p", stakes(state), " ", race), board, h("p.fine", f"XGID={xgid}", dir="ltr"))


@cache
def _numbers(layout: Layout) -> Markup:
    """As one text, for the same reason as the checkers."""
    digits = [
        (digit, layout.point_x(point) + 19 * at - 9 * (point > 9), layout.number_y(point))
        for point in range(1, 25)
        for at, digit in enumerate(str(point))
    ]
    text, xs, ys = zip(*digits, strict=True)
    return h("text", text, x=" ".join(map(str, xs)), y=" ".join(map(str, ys)))


def _checkers(layout: Layout, position: Position) -> Iterator[Markup]:
    """One path for each side. The usual 150 elements a board would fill a phone's memory in a long collection."""
    radius = RADIUS - 2
    disc = f"m-{radius} 0a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 -{2 * radius} 0"
    for near, side in ((True, position.mover), (False, position.opponent)):
        shapes = dict.fromkeys(
            "M{:g} {:g}".format(*layout.slot(near, point, index)) + ("m-44 -12h88v24h-88z" if point == OFF else disc)
            for point, count in enumerate(side)
            for index in range(count)
        )
        yield h(f"g.checker.{drawing.side_class(near)}", h("path.disc", d="".join(shapes)))


async def _answer(engine: Engine, model: Model, index: int) -> Markup:
    xgid, state = model.positions[index]
    found, note = await search(engine, Analysis(state, depth=_DEPTH)), model.collection.notes[xgid]
    solved = Analysis(state, found.decision, estimate=found.estimate, found_depth=_DEPTH, depth=_DEPTH)
    title = h("h3", joined(" · ", str(index + 1), heading(solved)))
    return h("li", title, printed(solved, YOU), note and h("p.written", note, dir="auto"))
