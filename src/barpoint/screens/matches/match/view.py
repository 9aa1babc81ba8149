"""Which of the views is drawn."""

from barpoint.runtime.screen import Shared
from barpoint.screens.matches.match.board_view import board_view
from barpoint.screens.matches.match.model import REVIEW, Model
from barpoint.screens.matches.match.review_view import review_view
from barpoint.ui.views import View


def view(model: Model, shared: Shared) -> View:
    return (
        review_view(model, model.report, shared) if model.tab == REVIEW and model.report else board_view(model, shared)
    )
