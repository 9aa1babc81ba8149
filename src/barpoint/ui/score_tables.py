"""Tables with a row and a column for each score: match equity, take points and gammon values."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from barpoint.coach.reference import Score, at_score, score_figures
from barpoint.engine.match_equity import match_winning_chance
from barpoint.rules.state import Cube, Phase, Settings, State
from barpoint.text import decimal, t
from barpoint.ui.forms import segments
from barpoint.ui.markup import Child, Markup, h, scroller

TABLES = {"equity": t("Match equity"), "take": t("Take points"), "gammon": t("Gammon values")}
LENGTHS = (7, 11, 15, 25)
MY_ROWS = t("Rows show the points that you need.")
COLUMNS = t("Columns show the points that the opponent needs.")
AFTER_CRAWFORD = t("1* means one point, after the Crawford game.")


def grid(rows: Sequence[str], columns: Sequence[str], cell: Callable[[int, int], Child], label: str) -> Markup:
    """`cell` is given the indexes of a row and a column, and returns a `td`."""
    head = h("tr", h("td"), (h("th", name, scope="col") for name in columns))
    body = (
        h("tr", h("th", name, scope="row"), (cell(row, column) for column in range(len(columns))))
        for row, name in enumerate(rows)
    )
    whole = h("table.grid", h("thead", head), h("tbody", body))
    return scroller(whole, label)


def length_choice(longest: int) -> Markup:
    return h("div.compact", segments(t("Length"), "longest", {str(each): each for each in LENGTHS}, str(longest)))


@lru_cache(maxsize=4)
def score_table(
    name: str, longest: int, settings: Settings, cube: int = 1, now: Score | None = None, is_crawford: bool = False
) -> Markup:
    """One of `TABLES`, with the score `now` marked. Only match equity differs in and after the Crawford game."""
    has_cube = settings.cube_limit > 1
    needs = [(1, False)] * (name == "equity" and has_cube) + [(need, has_cube) for need in range(1, longest + 1)]
    settings = Settings.of(settings.rules, longest, has_cube)
    state = State(settings, phase=Phase.ROLL, cube=Cube(cube))

    def cell(row: int, column: int) -> Markup:
        (away, is_past), (other, is_other_past) = needs[row], needs[column]
        is_past = is_past and is_other_past
        if name == "equity":
            text: str = decimal(100 * match_winning_chance(away, other, is_past, settings), 1)
        else:
            points, gammon, _ = score_figures(at_score(state, (away, other)), state.turn)
            text = decimal(gammon, 2) if name == "gammon" else decimal(100 * points.real, 1) if points else ""
        return h("td.now" if (away, other) == now and (is_past != is_crawford or not has_cube) else "td", text)

    heads = [f"{need}{'*' * (need == 1 and is_past)}" for need, is_past in needs]
    return grid(heads, heads, cell, TABLES[name])
