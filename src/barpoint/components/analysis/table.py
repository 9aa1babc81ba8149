"""Plays or cube actions side by side, whoever judged them: our search, a rollout or eXtreme Gammon."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from itertools import zip_longest
from math import isfinite
from typing import NamedTuple, TypeVar

from barpoint.coach.decisions import action_label
from barpoint.coach.reference import CubeAction
from barpoint.coach.terms import ROLLED
from barpoint.components.analysis.messages import PickPlay
from barpoint.components.analysis.model import Analysis
from barpoint.engine.answers import Chances, CubeVerdict
from barpoint.rules.events import Double
from barpoint.rules.rule_sets import Rules
from barpoint.text import decimal, joined, percent, signed, t
from barpoint.ui.markup import Child, Markup, button, h, scroller, sends
from barpoint.ui.seating import Seating

T = TypeVar("T")
EQUITY, DEPTH, PLAYED = t("Equity"), t("Depth"), t("played")
CHANCES = (t("Win", context="column"), t("Win G"), t("Win BG"), t("Lose G"), t("Lose BG"))


class Row(NamedTuple):
    name: str
    equity: float
    chances: Chances | None = None
    depth: int | None = None
    note: str = ""
    is_best: bool = False
    margin: float | None = None
    play_index: int | None = None
    """Among the analysis's plays, if the row can be picked."""
    arrows: str = ""
    """The style of its arrows on the board."""
    is_shown: bool = False


def rows_of(model: Analysis, most: int) -> list[Row]:
    if (decision := model.decision) is None:
        return []
    if decision.verdict and not decision.state.offers:
        rows = cube_rows(decision.verdict, decision.depth)
        made = (1 if decision.verdict.should_take else 2) if decision.chosen.action == Double() else 0
        return [row._replace(note=PLAYED) if model.was_played and at == made else row for at, row in enumerate(rows)]
    return [option_row(model, index) for index in model.listed(most) or range(len(decision.options))]


def option_row(model: Analysis, index: int) -> Row:
    decision = model.decision
    assert decision
    option, was_played = decision.options[index], model.was_played and index == model.played
    depth, is_shown = decision.depth_of(option), index == model.shown
    note = joined(" · ", was_played and PLAYED, depth == ROLLED and t("Rollout"))
    row = Row(decision.name_of(option), option.equity, None, None if depth == ROLLED else depth, note, not index)
    if not option.play:
        return row
    arrows = "played" if was_played and index else "best" if is_shown else ""
    return row._replace(chances=option.play.chances, play_index=index, arrows=arrows, is_shown=is_shown)


def cube_rows(verdict: CubeVerdict, depth: int | None = None, margins: Sequence[float] = ()) -> list[Row]:
    """A double is worth whichever answer is worse for the doubler, so both are given.

    A rollout has `margins` for the first two rows.
    """
    doubles, takes = verdict.should_double, verdict.should_take
    rows = [
        (action_label("roll"), verdict.no_double, not doubles),
        (CubeAction.DOUBLE_TAKE.label, verdict.double_take, doubles and takes),
        (CubeAction.DOUBLE_PASS.label, verdict.double_pass, doubles and not takes),
        *[(t("Double, beaver"), verdict.doubled, False)] * verdict.should_beaver,
    ]
    return [
        Row(name, equity, depth=depth, is_best=is_best, margin=margin)
        for (name, equity, is_best), margin in zip_longest(rows, margins)
    ]


def _counted(columns: Sequence[T], rules: Rules) -> Sequence[T]:
    """Of the five chances, those that these rules pay for."""
    return columns if rules.highest_level == 3 else [*columns[:2], *columns[3:4]]


def table(rows: Sequence[Row], label: str, rules: Rules = Rules.STANDARD) -> Markup:
    """A row that is not the best shows how far it is from it. At a large size of text it is wider than a phone."""
    best = next((row.equity for row in rows if row.is_best), rows[0].equity)
    has_depth = any(row.depth is not None for row in rows)
    names = (*(_counted(CHANCES, rules) if rows[0].chances else ()), EQUITY, *[DEPTH] * has_depth)
    head = h("thead", h("tr", h("td"), (h("th", name, scope="col") for name in names)))
    body = h("tbody", (_table_row(row, best, has_depth, rules) for row in rows))
    kind = "table.equities.wide" if rows[0].chances else "table.equities"
    return scroller(h(kind, head, body, aria_label=label), label)


def chances_table(chances: Chances, name: str, rules: Rules = Rules.STANDARD) -> Markup:
    head = h("tr", h("td"), (h("th", each, scope="col") for each in _counted(CHANCES, rules)))
    shares = (h("td", percent(each, 1)) for each in _counted(astuple(chances), rules))
    row = h("tr", h("th", h("bdi", name), scope="row"), shares)
    return scroller(h("table.equities.odds", h("thead", head), h("tbody", row)), t("Winning chances"))


def by_player(rows: Mapping[str, Sequence[str]], seating: Seating, kind: str = "by-player") -> Markup:
    """Each row has a text for each seat."""
    seats = seating.bottom, 1 - seating.bottom
    head = h("tr", h("td"), (h("th", h("bdi", seating.shown_name(seat)), scope="col") for seat in seats))
    body = (
        h("tr", h("th", name, scope="row"), (h("td", texts[seat]) for seat in seats)) for name, texts in rows.items()
    )
    return h(f"table.figures.{kind}", h("thead", head), h("tbody", body))


def margin_text(margin: float | None) -> str:
    return joined("", "±", decimal(margin, 3)) if margin is not None and isfinite(margin) else ""


def row_name(row: Row, note: str) -> Markup:
    """A button where the row can be picked, with a sample of its arrows."""
    name = h("span", h("bdi", row.name), note and h("small", " ", note))
    if row.play_index is None:
        return name
    sample = h("span.arrow-sample", class_=row.arrows or None)
    return button((sample, name), PickPlay(row.play_index), aria_pressed=str(row.is_shown).lower())


def _table_row(row: Row, best: float, has_depth: bool, rules: Rules) -> Markup:
    equity: Child = (
        h("span.own", signed(row.equity)),
        not row.is_best and h("span.gap", " (", signed(row.equity - best), ")"),
        row.margin is not None and h("small", " ", margin_text(row.margin)),
    )
    return h(
        "tr",
        h("th", row_name(row, row.note), scope="row"),
        (h("td", decimal(100 * share, 1)) for share in (_counted(astuple(row.chances), rules) if row.chances else ())),
        h("td.equity", equity),
        has_depth and h("td.depth", row.depth),
        class_=joined(" ", row.is_best and "best", row.is_shown and "shown") or None,
        **({} if row.play_index is None else sends(PickPlay(row.play_index))),
    )
