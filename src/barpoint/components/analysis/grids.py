"""Two plays against all 36 replies, and one cube decision at every score."""

from bisect import bisect_right

from barpoint.coach.reference import CubeAction, ReplyPair, Score, at_score, cube_action
from barpoint.components.analysis.messages import ChangeOption, PickCell
from barpoint.components.analysis.model import GRID_DEPTH, REPLY_DEPTH, Analysis, Pair
from barpoint.components.analysis.table import cube_rows, table
from barpoint.formats.notation import make_play
from barpoint.rules.state import State
from barpoint.text import decimal, joined, sentences, signed, t
from barpoint.ui.forms import select
from barpoint.ui.markup import Child, Markup, button, form, h, join
from barpoint.ui.score_tables import AFTER_CRAWFORD, COLUMNS, MY_ROWS, grid, length_choice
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
}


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
    now = None if state.crawford else score_now(state)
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
        h("p.aside", sentences(axes(state, seating), t("Judged at depth {depth}.", depth=GRID_DEPTH))),
        form(length_choice(longest), on_change=ChangeOption),
    )


def score_now(state: State) -> Score | None:
    """None for money."""
    length = state.settings.length
    return (length - state.scores[state.turn], length - state.scores[1 - state.turn]) if length else None


def axes(state: State, seating: Seating) -> str:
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
