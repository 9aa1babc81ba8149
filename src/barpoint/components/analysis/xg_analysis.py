"""What eXtreme Gammon stored about a decision, named as its own."""

from collections.abc import Iterable
from contextlib import suppress

from barpoint.components.analysis.rollouts import trials_text
from barpoint.components.analysis.table import Row, chances_table, cube_rows, table
from barpoint.engine.answers import Chances, CubeVerdict
from barpoint.errors import BarpointError
from barpoint.formats.annotations import Annotations, Rollout, level_name
from barpoint.formats.notation import make_play
from barpoint.rules.state import State
from barpoint.text import joined, t
from barpoint.ui.markup import NOTHING, Markup, h, join

_TITLE = t("XG’s analysis")
_MOST_LISTED = 8
COMMENT = t("Comment from the file")


def comments_view(texts: Iterable[str]) -> Markup:
    text = "\n".join(filter(None, texts))
    return join(text and h("figure.comment", h("figcaption", COMMENT), h("blockquote", text, dir="auto")))


def xg_figures(annotations: Annotations, index: int, state: State, doubler: str) -> Markup:
    """For the event at this index of the log, which may be just past its end. `state` is the one before it."""
    with suppress(BarpointError):
        if state.dice:
            rows = [
                Row(
                    make_play(state.position, each.steps),
                    each.equity,
                    Chances(*each.chances),
                    note=_level(each.level, each.rollout),
                    is_best=not rank,
                    margin=each.rollout and each.rollout.margin,
                )
                for rank, each in enumerate(annotations.candidates(index)[:_MOST_LISTED])
            ]
            return join(bool(rows) and (h("h3", _TITLE), table(rows, _TITLE)))
        if cube := annotations.cube(index - 1 if state.offers else index):  # An answer shows the double's figures.
            margins = (cube.rollout.margin, cube.rollout.take_margin) if cube.rollout else ()
            return join(
                h("h3", joined(" · ", _TITLE, _level(cube.level, cube.rollout))),
                state.offers > 0 and h("p.aside", t("Equity for the doubler")),
                table(cube_rows(CubeVerdict(*cube[:3], Chances(*cube.chances)), margins=margins), _TITLE),
                chances_table(Chances(*cube.chances), doubler),
            )
    return NOTHING


def _level(level: int, rollout: Rollout | None) -> str:
    return joined(" · ", level_name(level), rollout and trials_text(rollout.trials))
