"""`#retry=<id>&at=<index in the log>`: another try at one decision. It changes nothing in the match or its PR."""

from dataclasses import dataclass, replace

from barpoint.components import puzzle
from barpoint.components.puzzle import Puzzle
from barpoint.errors import BarpointError
from barpoint.jobs.reviews import Reviews
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.session.starting import parse_query
from barpoint.text import t
from barpoint.ui.markup import h
from barpoint.ui.views import BoardView


@dataclass(frozen=True, slots=True)
class Model:
    puzzle: Puzzle
    back: str


async def open_retry(services: Services, argument: str) -> Start:
    match_id, _, query = argument.partition("&")
    job, at = await services.job(Reviews).job(match_id), parse_query(query).get("at", "")
    if not at.isdecimal() or (decision := job.review.decisions.get(int(at[:9]))) is None:
        raise BarpointError(t("There is no reviewed decision at that place in the match."))
    asked, effects = puzzle.start(decision.state)
    return Screen(update, view).start(Model(asked, f"analysis={argument}"), *effects)


def update(model: Model, message: puzzle.Message, shared: Shared) -> Next[Model, puzzle.Message]:
    asked, effects = puzzle.update(model.puzzle, message, shared)
    return replace(model, puzzle=asked), effects


def view(model: Model, shared: Shared) -> BoardView:
    onward = h("a.button.primary", t("Back to the review"), href=f"#{model.back}")
    origin = t("This does not change the match or its PR.")
    return replace(puzzle.view(model.puzzle, shared.preferences, t("Try again"), onward, origin), back=model.back)
