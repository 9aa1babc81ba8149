"""`#print=<id>`: a collection as a sheet of problems, with the answers on pages of their own."""

from collections.abc import Iterator

from barpoint.browser.engine_worker import worker_engine
from barpoint.browser.pictures import print_page
from barpoint.browser.screen import Screen
from barpoint.coach.drills import SOLVER
from barpoint.engine.kernel import map_concurrently
from barpoint.features.analysis.lines import chances_table, lines_of, table
from barpoint.features.analysis.model import Analysis
from barpoint.features.analysis.view import heading, reasons
from barpoint.features.collections.view import positions_in
from barpoint.rules.state import State
from barpoint.storage import collection_store
from barpoint.storage.pacing import Throttle, go_through
from barpoint.text import joined, t
from barpoint.ui.diagram import Look, diagram
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.question import question_scene, stakes, task
from barpoint.ui.seating import YOU, Seating
from barpoint.ui.views import BoardView, Page

_DEPTH, _PLAYS = 3, 3
_LOOK = Look(has_answer=False, has_names=False, is_on_white=True)


class PrintScreen(Screen):
    async def open(self, argument: str) -> None:
        self._collection = await collection_store.find_collection(await self.shell.store.library(), argument)
        self._positions = [(state, note) for _, state, note in positions_in(self._collection)]
        self._problems: list[Markup] = []
        self._answers: dict[int, Markup] = {}
        await go_through(self._draw_problems())
        self.spawn(self._answer_all())

    def view(self) -> Page:
        name, done, total = self._collection.name, len(self._answers), len(self._positions)
        progress = h("label", t("Answers"), h("progress", value=done, max=max(total, 1)))
        answers = h(
            "section.answers",
            h("h2", joined(" · ", h("bdi", name), t("Answers"))),
            h("ol", (self._answers[each] for each in sorted(self._answers))),
        )
        body = join(
            h("div.working", progress, button(t("Print"), "print", kind="primary", disabled=done < total)),
            h(
                "div.paper.on-white",
                h("h2", h("bdi", name)),
                h("ol.problems", self._problems),
                done == total and answers,
            ),
        )
        return Page(t("Print"), body, back=f"collection={self._collection.id}")

    def do_print(self, _: str) -> None:
        print_page()

    def _draw_problems(self) -> Iterator[None]:
        for number, (state, _) in enumerate(self._positions, 1):
            self._problems.append(self._problem(number, state))
            yield

    def _problem(self, number: int, state: State) -> Markup:
        preferences = self.shell.preferences
        seating = Seating(("", ""), SOLVER, preferences.colour == "light")
        drawn = diagram(
            BoardView("", state, seating, question_scene(state, SOLVER)), preferences.direction == "left", _LOOK
        )
        return h("li", h("h3", joined(" · ", str(number), task(state))), h("p", stakes(state)), drawn)

    async def _answer_all(self) -> None:
        engine, drawing = worker_engine(background=True), Throttle(0.5)

        async def answer(index: int) -> None:
            state, note = self._positions[index]
            analysis = Analysis(state)
            analysis.depth = _DEPTH
            await analysis.search(engine)
            self._answers[index] = _answer(index + 1, analysis, note)
            drawing.when_due(self.shell.render)

        await map_concurrently(answer, range(len(self._positions)), engine.jobs)


def _answer(number: int, analysis: Analysis, note: str) -> Markup:
    lines, verdict = (
        [each._replace(option=None, is_shown=False) for each in lines_of(analysis, _PLAYS)],
        analysis.verdict,
    )
    return h(
        "li",
        h("h3", joined(" · ", str(number), heading(analysis))),
        bool(lines) and table(lines, True, str(number)),
        verdict is not None
        and chances_table(verdict.chances.turned() if analysis.state.offers % 2 else verdict.chances, YOU),
        reasons(analysis),
        note and h("p.written", note, dir="auto"),
    )
