"""A hint: an arrow and one sentence, with the figures for those who unfold them."""

from dataclasses import dataclass, replace

from barpoint.coach.explain_doubling import explain_cube
from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.errors import BarpointError
from barpoint.formats.links.position import make_position_link
from barpoint.formats.notation import make_play
from barpoint.rules.plays import Steps
from barpoint.rules.state import Phase, State
from barpoint.runtime.services import Services
from barpoint.screens.play.game.messages import CloseHint, MakeHintedPlay, ShowFigures, ShowHintedPlay
from barpoint.screens.play.game.purpose import purpose
from barpoint.session.session import Session
from barpoint.text import percent, sentences, signed, t
from barpoint.ui.icons import tool
from barpoint.ui.markup import Child, Markup, button, h, join
from barpoint.ui.scene import Arrows, scene_of
from barpoint.ui.views import BoardView

_PLAYS_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Hint:
    state: State
    plays: tuple[RankedPlay, ...] = ()
    verdict: CubeVerdict | None = None
    """In place of plays, before the roll."""
    chosen: int = 0
    hides_steps: bool = False
    """Whether the board shows the position before the player's own steps, where the arrows begin."""

    @property
    def steps(self) -> Steps:
        return self.plays[self.chosen].steps if self.plays else ()

    @property
    def advice(self) -> str:
        return _cube_advice(self.state, self.verdict) if self.verdict else make_play(self.state.position, self.steps)

    @property
    def chances(self) -> Chances:
        """The player's own."""
        if self.verdict is None:
            return self.plays[self.chosen].chances
        return self.verdict.chances if self.state.actor == self.state.turn else self.verdict.chances.turned()

    @property
    def reason(self) -> str:
        """One sentence."""
        if self.verdict and (self.state.can_double or self.state.offers == 1):
            return explain_cube(self.state, self.verdict)[-1]
        if len(self.plays) == 1:
            return t("It is the only legal play.")
        if self.plays and (done := purpose(self.state.position, self.plays[self.chosen].position)):
            return done
        return t("You have a {chance} chance of winning.", chance=percent(self.chances.win, 0))

    def spoken(self) -> str:
        return sentences(t("Hint: {advice}.", advice=self.advice), self.reason)

    def shown_on(self, view: BoardView, shows_figures: bool) -> BoardView:
        scene = scene_of(self.state, view.seating.bottom) if self.hides_steps else view.scene
        if self.plays and scene.position == self.state.seen_by(view.seating.bottom):
            scene = replace(scene, arrows=(Arrows(self.steps),))
        status = view.status if view.alert else ""
        panel = join(_panel(self, shows_figures), view.panel)
        return replace(view, scene=scene, status=status, panel=panel, panel_shown=True)


async def find_hint(services: Services, session: Session) -> Hint:
    state = session.state
    engine = await services.device.engine()
    if not state.dice:
        return Hint(state, verdict=await engine.judge_cube(state))
    if plays := await engine.rank_plays(state):
        return Hint(state, plays[:_PLAYS_SHOWN])
    raise BarpointError(t("No checker can move with this roll."))


def _cube_advice(state: State, verdict: CubeVerdict) -> str:
    if state.phase is Phase.DOUBLED:
        if state.offers == 1 and verdict.should_beaver:
            return t("Beaver", context="button")
        takes = verdict.should_take if state.offers == 1 else verdict.double_take > -1
        return t("Take", context="button") if takes else t("Pass", context="button")
    if not verdict.available:
        return t("Roll on")
    if verdict.too_good:
        return t("Too good to double")
    if verdict.should_double:
        return t("Double, take") if verdict.should_take else t("Double, pass")
    return t("No double")


def _panel(hint: Hint, shows_figures: bool) -> Markup:
    heading = h(
        "header",
        h("h2", hint.advice if hint.verdict else unbroken(hint.advice)),
        bool(hint.plays) and button(t("Play it"), MakeHintedPlay(), aria_keyshortcuts="y"),
        tool("close", t("Close the hint"), CloseHint(), aria_keyshortcuts="Escape"),
    )
    label = t("Hide figures") if shows_figures else t("Show figures")
    fold = button(label, ShowFigures(not shows_figures), kind="quiet", aria_expanded=str(shows_figures).lower())
    gist = h("div.gist", h("p", hint.reason), fold)
    return h("section.advice", heading, gist, shows_figures and _figures(hint), aria_label=t("Hint"))


def _figures(hint: Hint) -> Markup:
    position = make_position_link(hint.state, hint.state.actor)
    return join(
        _cube_figures(hint.verdict, hint.chances) if hint.verdict else _play_figures(hint),
        h("div.gist", h("a.button.quiet", t("Analyse"), href=f"#analyse={position}")),
    )


def unbroken(play: str) -> Markup:
    """A play in notation, which may wrap between its moves and never within one."""
    return h("bdi.play", ((h("span", move), " ") for move in play.split()), dir="ltr")


def _play_figures(hint: Hint) -> Markup:
    def row(index: int, play: RankedPlay) -> Markup:
        chances, behind = play.chances, signed(play.equity - hint.plays[0].equity)
        cells = (
            h("b", unbroken(make_play(hint.state.position, play.steps))),
            *(h("span", percent(chance, 1)) for chance in (chances.win, chances.win_gammon, chances.lose_gammon)),
            h("span", ("(", behind, ")") if index else signed(play.equity)),
        )
        is_chosen = str(index == hint.chosen).lower()
        return button([(cell, " ") for cell in cells], ShowHintedPlay(index), aria_pressed=is_chosen)

    names = t("Play", context="column"), t("Win", context="column"), t("Win G"), t("Lose G"), t("Equity")
    rows = (row(index, play) for index, play in enumerate(hint.plays))
    return h("div.ranked", h("div.head", ((h("span", name), " ") for name in names)), rows)


def _cube_figures(verdict: CubeVerdict, chances: Chances) -> Child:
    names = (h("th", name, scope="col") for name in (t("No double"), t("Double, take"), t("Double, pass")))
    values = (h("td", signed(each)) for each in (verdict.no_double, verdict.double_take, verdict.double_pass))
    table = h(
        "table", h("caption", t("Equity for the doubler")), h("thead", h("tr", names)), h("tbody", h("tr", values))
    )
    odds = t(
        "You win {win}, {gammon} by a gammon, and lose a gammon {lost}.",
        win=percent(chances.win, 1),
        gammon=percent(chances.win_gammon, 1),
        lost=percent(chances.lose_gammon, 1),
    )
    return join(verdict.available and table, h("p", odds))
