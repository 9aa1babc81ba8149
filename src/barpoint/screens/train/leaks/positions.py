"""`#leak=<query>`: one row's errors and blunders as diagrams, with its drill and its lesson."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from barpoint.coach.decisions import action_label
from barpoint.coach.drills import Card
from barpoint.coach.leaks.digest import Mistake
from barpoint.coach.lessons import LESSONS
from barpoint.coach.terms import grade
from barpoint.components.leaks import LeakQuery, load_mistakes
from barpoint.errors import BarpointError
from barpoint.formats.notation import parse_play
from barpoint.runtime.effects import set_address
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.train.leaks.lessons import lesson_for
from barpoint.storage.match_record import Kind
from barpoint.storage.stats import MatchStats
from barpoint.text import day, joined, signed, t
from barpoint.ui import gallery
from barpoint.ui.gallery import ShowMore
from barpoint.ui.icons import icon
from barpoint.ui.markup import Markup, h
from barpoint.ui.scene import Arrows
from barpoint.ui.seating import COMPUTER
from barpoint.ui.verdict import badge
from barpoint.ui.views import Page


@dataclass(frozen=True, slots=True)
class Model:
    query: LeakQuery
    mistakes: Sequence[tuple[MatchStats, Mistake]]
    shown: int


async def open_leak(services: Services, argument: str) -> Start:
    query, shown = LeakQuery.of(argument), gallery.shown_from(argument.partition("&shown=")[2])
    return Screen(update, view).start(Model(query, await load_mistakes(services, query), shown))


def update(model: Model, message: ShowMore, shared: Shared) -> Next[Model, ShowMore]:
    shown = model.shown + gallery.PAGE
    return replace(model, shown=shown), [set_address(f"{model.query.route('leak')}&shown={shown}")]


def view(model: Model, shared: Shared) -> Page:
    query, count = model.query, len(model.mistakes)
    lesson = lesson_for(query.row, [each.position for _, each in model.mistakes])
    onward = (
        count > 0 and h("a.button.primary", t("Drill these"), href="#" + query.route("leakdrill")),
        lesson
        and h("a.button", icon("learn"), t("Lesson: {title}", title=LESSONS[lesson].title), href=f"#learn={lesson}"),
    )
    words = t("{count} error, the worst first.", "{count} errors, the worst first.", count=count)
    body = h(
        "div.sections",
        h("div.row", onward),
        h("p.muted", words if count else t("Every loss here is too small to count as an error.")),
        gallery.gallery(_diagrams(model, shared), count > model.shown),
    )
    title = joined(" · ", query.grouping.label_of(query.row) or t("Leaks"), query.player)
    return Page(title, body, back=query._replace(row="").route("leaks"))


def _diagrams(model: Model, shared: Shared) -> Iterator[Markup]:
    for match, mistake in model.mistakes[: model.shown]:
        with suppress(BarpointError):
            state, summary = Card(mistake.xgid).state, match.summary
            plays = {"played": mistake.played, "best": mistake.best}.items()
            arrows = [Arrows(parse_play(state.position, state.dice, play), kind) for kind, play in plays if state.dice]
            title = (
                badge(grade(mistake.loss) or "error"),
                h("b", h("bdi", action_label(mistake.played))),
                " ",
                h("span.equity", signed(-mistake.loss)),
                h("small", t("Best: {play}", play=action_label(mistake.best))),
            )
            opponent = COMPUTER if summary.kind is Kind.COMPUTER else match.opponent or t("Opponent")
            origin = h("p.aside", joined(" · ", h("bdi", opponent), day(summary.played)))
            diagram = gallery.diagram_of(state, shared.preferences, *arrows)
            yield gallery.item(diagram, state, f"analysis={summary.id}&at={mistake.event_index}", title, origin)
