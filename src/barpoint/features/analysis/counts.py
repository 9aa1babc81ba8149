"""The figures that players learn by heart or count at the board: match equity, take points, and the race."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from barpoint.coach.reasons.cube_question import CubeQuestion
from barpoint.coach.reference.grids import Score, score_figures, score_grid
from barpoint.coach.reference.races import keith_count, lead_share
from barpoint.engine.match_equity import match_winning_chance
from barpoint.features.analysis.grids import axes, grid, lengths, needs_of
from barpoint.features.analysis.tools import Tools
from barpoint.rules.position import pips
from barpoint.rules.state import Cube, Phase, Settings, State
from barpoint.text import decimal, joined, percent, sentences, t
from barpoint.ui.forms import segments
from barpoint.ui.markup import Markup, h, join
from barpoint.ui.seating import Seating

_NONE = "–"
_TABLES = {"equity": t("Match equity"), "take": t("Real take point"), "gammon": t("Gammon value")}


def score(tools: Tools, seating: Seating) -> Markup:
    state, choices = tools.analysis.state, tools.choices
    figures = [score_figures(state, seat) for seat in (0, 1)]
    points = [each.take_points for each in figures]
    rows: dict[str, Sequence[str]] = {}
    if state.settings.length:
        first, second = (state.settings.length - each for each in state.scores)
        chance = match_winning_chance(first, second, not state.crawford, state.settings)
        rows[_TABLES["equity"]] = percent(chance, 1), percent(1 - chance, 1)
    for place, name in ((2, _TABLES["take"]), (0, t("With a dead cube")), (1, t("With a live cube"))):
        rows[name] = [percent(each[place], 1) if each else _NONE for each in points]
    if (verdict := tools.analysis.verdict) and verdict.available:
        real = percent(CubeQuestion(state, verdict).take_point, 1)
        rows[t("With this position’s gammons")] = [_NONE if seat == state.turn else real for seat in (0, 1)]
    rows[_TABLES["gammon"]] = [decimal(each.gammon_value, 2) for each in figures]
    rows[t("Gammon value once doubled")] = [decimal(each.gammon_value_doubled, 2) for each in figures]
    now = needs_of(state) if state.settings.length else None
    return join(
        _by_player(rows, seating),
        h("div", segments(t("Every score"), "table", _TABLES, choices.table), data_change="table"),
        _table(choices.table, state.cube.value, choices.longest, now, state.crawford),
        h("p.aside", axes(state, seating)),
        lengths(choices.longest),
    )


@lru_cache(maxsize=4)
def _table(name: str, cube: int, longest: int, now: Score | None, is_crawford: bool) -> Markup:
    """Only match equity differs between the Crawford game and those after it, so only it has both."""
    needs = [(1, False)] * (name == "equity") + [(need, True) for need in range(1, longest + 1)]
    start = State(Settings(), phase=Phase.ROLL, cube=Cube(cube))
    figures = {} if name == "equity" else score_grid(start, longest)

    def cell(row: int, column: int) -> Markup:
        (away, is_past), (other, is_other_past) = needs[row], needs[column]
        is_past = is_past and is_other_past
        if name == "equity":
            text: str = decimal(100 * match_winning_chance(away, other, is_past), 1)
        elif name == "gammon":
            text = decimal(figures[away, other].gammon_value, 2)
        else:
            text = decimal(100 * points.real, 1) if (points := figures[away, other].take_points) else ""
        return h("td.now" if (away, other) == now and is_past != is_crawford else "td", text)

    heads = [f"{need}{'*' * (need == 1 and is_past)}" for need, is_past in needs]
    return grid(heads, heads, cell, _TABLES[name])


def race(tools: Tools, seating: Seating) -> Markup:
    state = tools.analysis.state
    counts = [pips(state.seen_by(seat).mover) for seat in (0, 1)]
    share = percent(abs(lead_share(state.position)), 1)
    leads = [counts[1 - seat] - counts[seat] for seat in (0, 1)]
    rows: dict[str, Sequence[str]] = {
        t("Pips"): [decimal(count) for count in counts],
        t("Lead"): [joined(" · ", decimal(lead), share) if lead > 0 else _NONE for lead in leads],
    }
    if state.position.has_contact:
        return _by_player(rows, seating)
    keith, effective = keith_count(state.position), tools.effective
    rows[t("Keith count")] = [decimal(keith.mover if seat == state.turn else keith.opponent) for seat in (0, 1)]
    if effective:
        totals = [joined("", not each.is_exact and "≈", decimal(each.total, 1)) for each in effective]
        rows[t("Effective pip count")] = totals
    may_double = not state.dice and state.cube.owner != 1 - state.turn
    advice = t("For money, the Keith count says: {action}.", action=keith.action(state.cube.owner is not None).label)
    return join(
        _by_player(rows, seating),
        h("p.aside", sentences(t("The Keith count of the player on roll has a seventh added."), may_double and advice)),
    )


def _by_player(rows: Mapping[str, Sequence[str]], seating: Seating) -> Markup:
    seats = seating.bottom, 1 - seating.bottom
    head = h("tr", h("td"), (h("th", h("bdi", seating.names[seat]), scope="col") for seat in seats))
    body = (
        h("tr", h("th", name, scope="row"), (h("td", texts[seat]) for seat in seats)) for name, texts in rows.items()
    )
    return h("table.figures.by-player", h("thead", head), h("tbody", body))
