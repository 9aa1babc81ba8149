"""A hint beside the board: the best plays, or the cube's equities."""

from dataclasses import dataclass, replace

from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.notation import make_play
from barpoint.rules.state import Phase, State
from barpoint.text import percent, sentences, signed, t
from barpoint.ui.icons import tool
from barpoint.ui.markup import Child, Markup, button, h
from barpoint.ui.scene import Arrows, scene_of
from barpoint.ui.views import BoardView

_PLAYS_SHOWN = 8
_DEPTH = 2
_DOUBLE_TAKE, _DOUBLE_PASS, _NO_DOUBLE = t("Double, take"), t("Double, pass"), t("No double")


@dataclass(frozen=True, slots=True)
class PlayHint:
    plays: tuple[RankedPlay, ...]
    chosen: int = 0

    @property
    def play(self) -> RankedPlay:
        return self.plays[self.chosen]


Hint = PlayHint | CubeVerdict


def with_hint_shown(stage: BoardView, hint: Hint, hides_steps: bool = False) -> BoardView:
    """Its buttons call `do_hint_choice` with "close", "make" or a play's index."""
    state = stage.state
    if isinstance(hint, CubeVerdict):
        return replace(stage, panel=_cube_panel(state, hint), panel_shown=True)
    scene = scene_of(state, stage.seating.bottom) if hides_steps else stage.scene
    if scene.position == state.seen_by(stage.seating.bottom):
        scene = replace(scene, arrows=(Arrows(hint.play.steps),))
    return replace(stage, scene=scene, panel=_plays_panel(state, hint), panel_shown=True)


def spoken(state: State, hint: Hint) -> str:
    if isinstance(hint, CubeVerdict):
        advice, chances, equity = _verdict(state, hint), _own_chances(state, hint), ""
    else:
        advice, chances = make_play(state.position, hint.play.steps), hint.play.chances
        equity = t("Equity {equity}.", equity=signed(hint.play.equity))
    return sentences(t("Hint: {advice}. {chance} wins.", advice=advice, chance=percent(chances.win, 1)), equity)


def _panel(title: str, state: State, depth: int, *contents: Child, action: Child = None) -> Markup:
    analyse = h("a", t("Analysis"), href=f"#analyse={make_xgid(state, state.actor).removeprefix('XGID=')}")
    contents += (h("p.further", h("span", t("Judged at depth {depth}.", depth=depth)), " ", analyse),)
    close = tool("close", t("Close the hint"), "hint_choice", "close", aria_keyshortcuts="Escape")
    return h("section.advice", h("header", h("h2", title), action, close), contents, aria_label=t("Hint"))


def _plays_panel(state: State, hint: PlayHint) -> Markup:
    def row(index: int, play: RankedPlay) -> Markup:
        chances = play.chances
        cells = (
            h("b", make_play(state.position, play.steps), dir="ltr"),
            *(h("span", percent(chance, 1)) for chance in (chances.win, chances.win_gammon, chances.lose_gammon)),
            h("span", ("(", signed(play.equity - hint.plays[0].equity), ")") if index else signed(play.equity)),
        )
        is_chosen = str(index == hint.chosen).lower()
        return button([(cell, " ") for cell in cells], "hint_choice", index, aria_pressed=is_chosen)

    names = t("Play", context="column"), t("Win", context="column"), t("Win G"), t("Lose G"), t("Equity")
    rows = (row(index, play) for index, play in enumerate(hint.plays[:_PLAYS_SHOWN]))
    make = button(t("Play it"), "hint_choice", "make", aria_keyshortcuts="y")
    return _panel(
        t("Best plays"),
        state,
        hint.play.depth,
        h("div.ranked", h("div.head", (h("span", name) for name in names)), rows),
        action=make,
    )


def _own_chances(state: State, verdict: CubeVerdict) -> Chances:
    return verdict.chances if state.actor == state.turn else verdict.chances.turned()


def _verdict(state: State, verdict: CubeVerdict) -> str:
    if state.phase is Phase.DOUBLED:
        if state.offers == 1 and verdict.should_beaver:
            return t("Beaver", context="button")
        takes = verdict.should_take if state.offers == 1 else verdict.double_take > -1
        return t("Take", context="button") if takes else t("Pass", context="button")
    if not verdict.available:
        return t("Roll on")
    if verdict.too_good:
        return t("Too good to double")
    return (_DOUBLE_TAKE if verdict.should_take else _DOUBLE_PASS) if verdict.should_double else _NO_DOUBLE


def _cube_panel(state: State, verdict: CubeVerdict) -> Markup:
    chances = _own_chances(state, verdict)
    names = h("tr", (h("th", name, scope="col") for name in (_NO_DOUBLE, _DOUBLE_TAKE, _DOUBLE_PASS)))
    values = h("tr", (h("td", signed(each)) for each in (verdict.no_double, verdict.double_take, verdict.double_pass)))
    odds = t(
        "You win {win}, {gammon} by a gammon, and lose a gammon {lost}.",
        win=percent(chances.win, 1),
        gammon=percent(chances.win_gammon, 1),
        lost=percent(chances.lose_gammon, 1),
    )
    table = h("table", h("caption", t("Equity for the doubler")), h("thead", names), h("tbody", values))
    return _panel(_verdict(state, verdict), state, _DEPTH, verdict.available and table, h("p", odds))
