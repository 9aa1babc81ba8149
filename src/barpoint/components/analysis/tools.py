"""The panel's tools: two plays against all 36 replies, one cube decision at every score, take points, and the race."""

from bisect import bisect_right
from collections.abc import Sequence

from barpoint.coach.reasons.cube_question import CubeQuestion
from barpoint.coach.reference import (
    CubeAction,
    ReplyPair,
    Score,
    at_score,
    cube_action,
    keith_count,
    lead_share,
    score_figures,
)
from barpoint.components.analysis.messages import ChangeOption, PickCell
from barpoint.components.analysis.model import GRID_DEPTH, REPLY_DEPTH, Analysis, Pair
from barpoint.components.analysis.table import by_player, cube_rows, table
from barpoint.engine.match_equity import match_winning_chance
from barpoint.formats.notation import make_play
from barpoint.rules.position import pips
from barpoint.rules.state import State
from barpoint.text import decimal, joined, percent, sentences, signed, t
from barpoint.ui.forms import segments, select
from barpoint.ui.markup import Child, Markup, button, form, h, join
from barpoint.ui.score_tables import AFTER_CRAWFORD, COLUMNS, MY_ROWS, TABLES, grid, length_choice, score_table
from barpoint.ui.seating import Seating
from barpoint.ui.speech import dice_text

_SHADES = (0.02, 0.08, 0.2)
_MOST_OFFERED = 8
_SIDES = "AB"
_SHORT = {
    CubeAction.NO_DOUBLE: t("ND", context="short for No double"),
    CubeAction.DOUBLE_TAKE: t("DT", context="short for Double, take"),
    CubeAction.DOUBLE_PASS: t("DP", context="short for Double, pass"),
    CubeAction.TOO_GOOD: t("TG", context="short for Too good"),
    CubeAction.TOO_GOOD_TAKE: t("TGT", context="short for Too good, take"),
}
_NONE = "–"


def replies(model: Analysis, _: Seating) -> Markup:
    assert model.decision
    pair = model.pair
    indexes = [model.positions.index(position) for position in pair]
    offered = sorted({*model.listed(_MOST_OFFERED), *indexes})
    names = {str(index): model.decision.name_of(model.plays[index]) for index in offered}
    pickers = (h(f"div.side-{side}", select(name, name, names, str(indexes[side]))) for side, name in enumerate(_SIDES))
    head = form(pickers, on_change=ChangeOption, class_="pair", dir="ltr")
    if (found := model.tools.replies.get(pair)) is None:
        return join(head, h("progress.searching", aria_label=t("Thinking…")))
    if not found:
        return join(head, h("p.aside", t("The game is over.")))
    chosen = model.tools.cell or max(found, key=lambda dice: abs(found[dice].edge))

    def cell(row: int, column: int) -> Markup:
        dice = row + 1, column + 1
        edge, is_chosen = found[dice].edge, str(sorted(dice) == sorted(chosen)).lower()
        shade, side = bisect_right(_SHADES, abs(edge)), int(edge < 0)
        text = (shade > 0 and h("small", _SIDES[side], " "), decimal(abs(edge), 2))
        # The other half of the grid repeats this one, so the keyboard passes over it.
        face = button(text, PickCell(*dice), aria_pressed=is_chosen, tabindex=None if row >= column else -1)
        return h(f"td.side-{side}.shade-{shade}", face)

    meaning = t("Each cell shows which play does better against that roll, and by how much.")
    words = sentences(meaning, t("Judged at depth {depth}.", depth=REPLY_DEPTH))
    rolls = grid("123456", "123456", cell, t("Replies"))
    return join(head, rolls, _best_replies(pair, found[chosen]), h("p.aside", words))


def scores(model: Analysis, seating: Seating) -> Markup:
    state, longest, verdicts = model.state, model.choices.longest, model.tools.verdicts
    needs = [need for need in range(1, longest + 1) if at_score(state, (need, longest)).can_double]
    now = None if state.crawford else _score_now(state)
    chosen = model.tools.cell or now

    def cell(row: int, column: int) -> Markup:
        score = needs[row], column + 1
        if score not in verdicts:
            return h("td")
        action = cube_action(verdicts[score])
        face = button(_SHORT[action], PickCell(*score), aria_pressed=str(score == chosen).lower())
        return h(f"td.{_css_class(action)}{'.now' * (score == now)}", face)

    keys = (h("span", h(f"b.{_css_class(action)}", short), " ", action.label) for action, short in _SHORT.items())
    detail: Child = None
    if chosen and chosen in verdicts:
        title = joined(" – ", *(t("{points}-away", points=need) for need in chosen))
        detail = h("h3", title), table(cube_rows(verdicts[chosen], GRID_DEPTH), title)
    return join(
        grid(list(map(str, needs)), ["1*", *map(str, range(2, longest + 1))], cell, t("Every score")),
        h("p.legend", keys),
        detail,
        h("p.aside", sentences(_axes(state, seating), t("Judged at depth {depth}.", depth=GRID_DEPTH))),
        form(length_choice(longest), on_change=ChangeOption),
    )


def _score_now(state: State) -> Score | None:
    """None for money."""
    length = state.settings.length
    return (length - state.scores[state.turn], length - state.scores[1 - state.turn]) if length else None


def _axes(state: State, seating: Seating) -> str:
    theirs = t("Rows show the points that {name} needs."), t("Rows show the points that the computer needs.")
    rows = seating.about(state.turn, MY_ROWS, *theirs)
    return sentences(rows, COLUMNS, state.settings.cube_limit > 1 and AFTER_CRAWFORD)


def _best_replies(pair: Pair, both: ReplyPair) -> Markup:
    rows = (
        h(
            f"tr.side-{side}",
            h("th", _SIDES[side], scope="row"),
            h("td.reply", make_play(left.turned(), reply.play.steps) if reply.play else t("No move")),
            h("td", signed(equity)),
        )
        for side, (left, reply, equity) in enumerate(zip(pair, both, both.equities, strict=True))
    )
    caption = h("caption", t("The best reply with {dice}", dice=dice_text(both.first.dice)))
    return h("table.equities.replies", caption, h("tbody", rows), dir="ltr")


def _css_class(action: CubeAction) -> str:
    return action.key.replace(" ", "-")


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
        score_table(chosen, choices.longest, settings, state.cube.value, _score_now(state), state.crawford),
        h("p.aside", _axes(state, seating)),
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
