"""The figures that players learn by heart or count at the board: match equity, take points, and the race."""

from collections.abc import Sequence

from barpoint.coach.reasons.cube_question import CubeQuestion
from barpoint.coach.reference import keith_count, lead_share, score_figures
from barpoint.components.analysis.grids import axes, score_now
from barpoint.components.analysis.messages import ChangeOption
from barpoint.components.analysis.model import Analysis
from barpoint.components.analysis.table import by_player
from barpoint.engine.match_equity import match_winning_chance
from barpoint.rules.position import pips
from barpoint.text import decimal, joined, percent, sentences, t
from barpoint.ui.forms import segments
from barpoint.ui.markup import Markup, form, h, join
from barpoint.ui.score_tables import TABLES, length_choice, score_table
from barpoint.ui.seating import Seating

_NONE = "–"


def take_points(model: Analysis, seating: Seating) -> Markup:
    state, settings, choices = model.state, model.state.settings, model.choices
    figures, has_cube = [score_figures(state, seat) for seat in (0, 1)], settings.cube_limit > 1
    rows: dict[str, Sequence[str]] = {}
    if settings.length:
        first, second = (settings.length - each for each in state.scores)
        chance = match_winning_chance(first, second, not state.crawford, settings)
        rows[TABLES["equity"]] = percent(chance, 1), percent(1 - chance, 1)
    for index, name in ((2, t("Take point")), (0, t("With a dead cube")), (1, t("With a live cube"))) * has_cube:
        rows[name] = [percent(each.take_points[index], 1) if each.take_points else _NONE for each in figures]
    if model.verdict and model.verdict.available:
        real = percent(CubeQuestion(state, model.verdict).take_point, 1)
        rows[t("With this position’s gammons")] = [_NONE if seat == state.turn else real for seat in (0, 1)]
    rows[t("Gammon value")] = [decimal(each.gammon_value, 2) for each in figures]
    if has_cube:
        rows[t("Gammon value once doubled")] = [decimal(each.gammon_value_doubled, 2) for each in figures]
    tables = {name: label for name, label in TABLES.items() if has_cube or name != "take"}
    chosen = choices.table if choices.table in tables else "equity"
    return join(
        by_player(rows, seating),
        form(segments(t("Every score"), "table", tables, chosen), on_change=ChangeOption),
        score_table(chosen, choices.longest, settings, state.cube.value, score_now(state), state.crawford),
        h("p.aside", axes(state, seating)),
        form(length_choice(choices.longest), on_change=ChangeOption),
    )


def race(model: Analysis, seating: Seating) -> Markup:
    state = model.state
    counts = [pips(state.seen_by(seat).mover) for seat in (0, 1)]
    share = percent(abs(lead_share(state.position)), 1)
    leads = [counts[1 - seat] - counts[seat] for seat in (0, 1)]
    rows: dict[str, Sequence[str]] = {
        t("Pips"): [decimal(count) for count in counts],
        t("Lead"): [joined(" · ", decimal(lead), share) if lead > 0 else _NONE for lead in leads],
    }
    if state.position.has_contact:
        return by_player(rows, seating)
    keith, effective = keith_count(state.position), model.tools.effective_pips
    rows[t("Keith count")] = [decimal(keith.mover if seat == state.turn else keith.opponent) for seat in (0, 1)]
    if effective:
        totals = [joined("", not each.is_exact and "≈", decimal(each.total, 1)) for each in effective]
        rows[t("Effective pip count")] = totals
    may_double = not state.dice and state.cube.owner != 1 - state.turn and state.settings.cube_limit > 1
    advice = t("For money, the Keith count says: {action}.", action=keith.action(state.cube.owner is not None).label)
    return join(
        by_player(rows, seating),
        h("p.aside", sentences(t("The Keith count of the player on roll has a seventh added."), may_double and advice)),
    )
