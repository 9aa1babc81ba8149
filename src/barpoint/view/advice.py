"""Hints and the tutor's cautions, laid over the play screen."""

from dataclasses import replace

from barpoint.app.advice import Advice, Caution, PlayHint
from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.formats.notation import make_play
from barpoint.rules.events import Play
from barpoint.rules.state import Phase, State
from barpoint.view.dock import KEYS
from barpoint.view.icons import tool
from barpoint.view.markup import Child, Markup, button, h, join
from barpoint.view.scene import Arrows, scene_of
from barpoint.view.stage import NOTHING, Stage

_PLAYS_SHOWN = 8
_CLOSE_KEY = "Escape"


def advised(stage: Stage, advice: Advice) -> Stage:
    state = stage.state
    if isinstance(advice, Caution):
        return _cautioned(stage, advice)
    if isinstance(advice, CubeVerdict):
        return replace(stage, panel=_cube_panel(state, advice), panel_shown=True)
    arrows = (
        ()
        if stage.scene.position != state.seen_by(stage.seating.bottom)
        else (Arrows(advice.plays[advice.chosen].steps),)
    )
    return replace(
        stage, scene=replace(stage.scene, arrows=arrows), panel=_plays_panel(state, advice), panel_shown=True
    )


def spoken(state: State, advice: Advice) -> str:
    if isinstance(advice, Caution):
        return (
            _why(advice) if advice.shows_why else "The tutor thinks that is a blunder. Think again, see why, or go on."
        )
    if isinstance(advice, CubeVerdict):
        return f"Hint: {_verdict(state, advice)}. {_percent(_own_chances(state, advice).win)} wins."
    play = advice.plays[advice.chosen]
    return (
        f"Hint: {make_play(state.position, play.steps)}. {_percent(play.chances.win)} wins, equity {play.equity:+.3f}."
    )


def _percent(chance: float) -> str:
    return f"{100 * chance:.1f}%"


def _signed(equity: float) -> str:
    return f"{round(equity, 3) + 0.0:+.3f}".replace("-", "−")


def _panel(title: str, *contents: Child, action: Child = None) -> Markup:
    close = tool("close", "Close the hint", "advice", "close", aria_keyshortcuts=_CLOSE_KEY)
    return h("section.advice", h("header", h("h2", title), action, close), contents, aria_label="Hint")


def _plays_panel(state: State, hint: PlayHint) -> Markup:
    def row(index: int, play: RankedPlay) -> Markup:
        chances = play.chances
        cells = (
            h("b", make_play(state.position, play.steps)),
            *(h("span", _percent(chance)) for chance in (chances.win, chances.win_gammon, chances.lose_gammon)),
            h("span", f"({_signed(play.equity - hint.plays[0].equity)})" if index else _signed(play.equity)),
        )
        return button([(cell, " ") for cell in cells], "advice", index, aria_pressed=str(index == hint.chosen).lower())

    head = h("div.head", (h("span", word) for word in ("Play", "Win", "Win G", "Lose G", "Equity")))
    rows = (row(index, play) for index, play in enumerate(hint.plays[:_PLAYS_SHOWN]))
    make = button("Play it", "advice", "make", aria_keyshortcuts="y")
    return _panel("Best plays", h("div.ranked", head, rows), action=make)


def _own_chances(state: State, verdict: CubeVerdict) -> Chances:
    return verdict.chances if state.actor == state.turn else verdict.chances.turned()


def _verdict(state: State, verdict: CubeVerdict) -> str:
    answer = "beaver" if verdict.should_beaver else "take" if verdict.should_take else "pass"
    if state.phase is Phase.DOUBLED:
        return answer.title() if state.offers == 1 else "Take" if verdict.double_take > -1 else "Pass"
    if not verdict.available:
        return "Roll on"
    if verdict.too_good:
        return "Too good to double"
    return f"Double, {answer}" if verdict.should_double else "No double"


def _cube_panel(state: State, verdict: CubeVerdict) -> Markup:
    chances = _own_chances(state, verdict)
    equities = {
        "No double": verdict.no_double,
        "Double, take": verdict.double_take,
        "Double, pass": verdict.double_pass,
    }
    names = h("tr", (h("th", name, scope="col") for name in equities))
    values = h("tr", (h("td", _signed(equity)) for equity in equities.values()))
    odds = (
        f"You win {_percent(chances.win)}, {_percent(chances.win_gammon)} by a gammon, "
        f"and lose a gammon {_percent(chances.lose_gammon)}."
    )
    table = h("table", h("caption", "Equity for the doubler"), h("thead", names), h("tbody", values))
    return _panel(_verdict(state, verdict), verdict.available and table, h("p", odds))


def _why(caution: Caution) -> str:
    return " ".join([f"Better: {caution.opinion.better_name}.", *caution.opinion.sentences])


def _cautioned(stage: Stage, caution: Caution) -> Stage:
    opinion = caution.opinion
    choices = h(
        "div.row",
        button("Think again", "advice", "again", "primary", aria_keyshortcuts=KEYS["undo"]),
        not caution.shows_why and button("See why", "advice", "why", aria_keyshortcuts="w"),
        button("Go on", "advice", "stand", aria_keyshortcuts="g"),
    )
    stage = replace(stage, dock=NOTHING, status=f"That gives up {opinion.loss:.3f} in equity.", alert=False)
    if not caution.shows_why:
        card = h("div.card", h("h2", "Are you sure?"), h("p", "The tutor sees something much better."), choices)
        return replace(stage, notice=card)
    arrows = tuple(
        Arrows(event.steps, kind)
        for event, kind in ((caution.event, "played"), (opinion.better, "best"))
        if isinstance(event, Play)
    )
    words = join(
        h("header", h("h2", f"Better: {opinion.better_name}")),
        (h("p", sentence) for sentence in opinion.sentences),
        bool(arrows) and h("p.muted", "Solid arrows show it; dashed arrows show your play."),
    )
    scene = replace(scene_of(stage.state, stage.seating.bottom), arrows=arrows)
    return replace(
        stage, scene=scene, dock=choices, panel=h("section.advice", words, aria_label="Tutor"), panel_shown=True
    )
