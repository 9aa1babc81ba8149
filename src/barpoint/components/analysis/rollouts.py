"""A rollout: the choices for one, how far it has got, and its intervals."""

from barpoint.coach.reference import cube_action
from barpoint.components.analysis.messages import BeginRollout, ChangeOption, ShowRollout, ToggleRollout
from barpoint.components.analysis.model import Analysis
from barpoint.components.analysis.table import Row, chances_table, cube_rows, table
from barpoint.engine.plans import MOST_TRIALS
from barpoint.formats.notation import make_play
from barpoint.jobs.rollouts import RolloutStatus
from barpoint.text import joined, percent, t
from barpoint.ui.charts import interval
from barpoint.ui.forms import segments
from barpoint.ui.markup import Child, Markup, button, form, h, join
from barpoint.ui.seating import Seating

_SHORT, _FULL = t("Short", context="a rollout"), t("Full", context="a rollout")
_ABOUT = t(
    "A rollout plays the position many times over. A short one looks a few turns ahead; a full one plays each game out."
)
_SPARE_EQUITY = 0.04
_MOST_OFFERED = 8


def view(model: Analysis, seating: Seating) -> Markup:
    rollout = model.tools.rollout
    others = [button(title(each), ShowRollout(each.key)) for each in model.tools.rollouts if each is not rollout]
    if rollout is None:
        return join(_choices(model), bool(others) and h("div.row.controls", others))
    rows, progress = rows_of(rollout), h("progress", value=rollout.played, max=rollout.trials)
    rules, name = model.state.settings.rules, seating.shown_name(model.state.turn)
    return join(
        h("div.working", h("label", title(rollout), progress), _toggle(rollout)),
        table(rows, t("Rollout"), rules),
        rollout.cube is not None and chances_table(rollout.cube.verdict.chances, name, rules),
        _intervals(rows),
        h("p.certainty", certainty_text(rollout)),
        h("p.aside", t("Each ± and each bar is a 95% interval.")),
        h("div.row.controls", button(t("New rollout…"), ShowRollout("")), others),
    )


def title(rollout: RolloutStatus) -> str:
    return joined(" · ", _FULL if rollout.is_full else _SHORT, trials_text(rollout.played))


def trials_text(count: int) -> str:
    return t("{count} trial", "{count} trials", count=count)


def rows_of(rollout: RolloutStatus) -> list[Row]:
    if cube := rollout.cube:
        rows = cube_rows(cube.verdict, margins=(cube.no_double_margin, cube.double_take_margin))
        return rows if cube.verdict.available else rows[:1]
    return [
        Row(
            make_play(rollout.position, play.steps),
            play.equity,
            play.chances,
            note=trials_text(play.trials) if play.trials < rollout.played else "",
            is_best=not rank,
            margin=play.margin,
        )
        for rank, play in enumerate(rollout.plays)
    ]


def certainty_text(rollout: RolloutStatus) -> str:
    if len(rows := rows_of(rollout)) < 2:
        return ""
    best, share = cube_action(rollout.cube.verdict).label if rollout.cube else rows[0].name, rollout.certainty
    chance = t("over {share}", share=percent(0.999, 1)) if share > 0.999 else percent(share, int(share > 0.99))
    return t("The chance that “{best}” is right is {chance}.", best=best, chance=chance)


def _toggle(rollout: RolloutStatus) -> Child:
    if rollout.runs_elsewhere:
        return h("small", t("Running in another tab"))
    if rollout.runs_here:
        return button(t("Stop"), ToggleRollout())
    if rollout.played < rollout.trials:
        return button(t("Continue"), ToggleRollout(), kind="primary")
    return rollout.played < MOST_TRIALS and button(t("More trials"), ToggleRollout())


def _intervals(rows: list[Row]) -> Markup:
    """The scale follows the equities alone, so that the bars are seen to narrow."""
    low, high = min(row.equity for row in rows) - _SPARE_EQUITY, max(row.equity for row in rows) + _SPARE_EQUITY
    span = high - low
    bars = ((h("bdi", row.name), interval((row.equity - low) / span, (row.margin or 0) / span)) for row in rows)
    return h("div.intervals", bars, aria_hidden="true", dir="ltr")


def _choices(model: Analysis) -> Child:
    ticked, offered, decision = model.to_roll_out, model.listed(_MOST_OFFERED), model.decision
    boxes = [
        h(
            "label",
            h("input", type="checkbox", name=str(index), checked=position in ticked),
            h("span", decision.name_of(model.plays[index]), dir="ltr"),
        )
        for index, position in enumerate(model.positions)
        if decision and (position in ticked or index in offered)
    ]
    kinds = segments(t("Rollout"), "full_rollout", {"": _SHORT, "on": _FULL}, "on" * model.choices.full_rollout)
    return (
        bool(boxes) and form(boxes, on_change=ChangeOption, class_="ticks", aria_label=t("Best plays")),
        h(
            "div.row.controls",
            form(kinds, on_change=ChangeOption, class_="compact unlabelled"),
            button(t("Roll out"), BeginRollout(), kind="primary", disabled=bool(boxes) and not ticked),
        ),
        h("p.aside", _ABOUT),
    )
