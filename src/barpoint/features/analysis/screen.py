"""A position by itself on the analysis board."""

from contextlib import suppress
from dataclasses import replace

from barpoint.browser.screen import PlainDialog
from barpoint.errors import BarpointError
from barpoint.features.analysis import view
from barpoint.features.analysis.analysing import AnalysingScreen
from barpoint.features.analysis.helping import Helping
from barpoint.features.analysis.model import Analysis
from barpoint.features.analysis.remarks import Remarks, remarks_at, remarks_view
from barpoint.formats.ids.find import MAX_ID_CHARS, parse_id
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.percent import percent_decode
from barpoint.rules.events import Event, Play
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.rules.referee import apply
from barpoint.rules.state import Phase, State
from barpoint.text import t
from barpoint.ui.drawing import die_face
from barpoint.ui.icons import tool
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.seating import Seating, seating_for
from barpoint.ui.speech import dice_text
from barpoint.ui.strips import game_name
from barpoint.ui.views import BoardView, Page


class AnalyseScreen(AnalysingScreen):
    """`#analyse=<XGID>`. With `&match=<id>` it also shows what XG stored about that match's last position."""

    is_always_full = True
    _is_flipped = False
    _said = ""

    async def open(self, argument: str) -> None:
        text, _, match_id = argument.partition("&match=")
        self._line = [parse_id(percent_decode(text[: 3 * MAX_ID_CHARS]))]
        self._first_address, self._remarks = f"analyse={argument}", Remarks()
        self._helping = Helping(self.shell.store)
        await self._helping.look_round(self.shell.history.came_from)
        with suppress(BarpointError):
            if match_id and _xgid((saved := await self.shell.store.find(match_id)).match.state) == _xgid(self._state):
                annotations = await (await self.shell.store.library()).annotations(saved)
                self._remarks = remarks_at(annotations, len(saved.match.events), saved.match.state)
        self.analyse(Analysis(self._state))

    @property
    def _state(self) -> State:
        return self._line[-1]

    @property
    def _seating(self) -> Seating:
        seating = seating_for(DEFAULT_PLAYERS, None, self.shell.preferences)
        return seating.flipped() if self._is_flipped else seating

    def view(self) -> BoardView:
        state, seating, analysis = self._state, self._seating, self.analysis
        assert analysis
        is_open = state.phase is not Phase.OVER
        frame = view.Frame(
            aside=view.whose_side(state, seating),
            remarks=len(self._line) == 1 and remarks_view(self._remarks, seating.names[state.turn]),
            actions=(view.play_on_button(state, seating.bottom), view.edit_link(state, 1)),
        )
        dock = h(
            "div.row",
            button(t("Previous move"), "step_back", disabled=len(self._line) == 1),
            button(t("Dice…"), "choose_dice", disabled=not is_open or bool(state.offers)),
            button(
                t("Play it"),
                "make",
                kind="primary",
                disabled=not state.dice or analysis.found_at is None,
                aria_keyshortcuts="y",
            ),
        )
        tools = join(
            tool("flip", t("Turn the board round"), "flip", aria_keyshortcuts="f"),
            tool("share", t("Share"), "dialog", "share"),
            tool("menu", t("Menu"), "dialog", "menu"),
        )
        return BoardView(
            *(
                t("Analysis"),
                state,
                seating,
                view.scene(analysis, seating.bottom),
                self.refusal,
                bool(self.refusal),
                dock,
            ),
            panel=h("div.study.tight", self.analysis_card(seating, frame)),
            panel_shown=True,
            tools=tools,
            subtitle=game_name(state),
        )

    def found(self) -> None:
        if self.analysis and self.analysis.found_at is not None:
            self._helping.mark(self._state)
            if (words := view.heading(self.analysis)) != self._said:
                self._said = words
                self.shell.say(words)

    def do_flip(self, _: str) -> None:
        self._is_flipped = not self._is_flipped

    def do_choose_dice(self, _: str) -> None:
        self.shell.show_dialog(PlainDialog(self.shell, lambda: Page(t("The dice"), _rolls())))

    def do_set_dice(self, faces: str) -> None:
        self.shell.close_dialog()
        before = replace(self._state, dice=None, phase=Phase.ROLL)
        self._go_on(replace(before, dice=(int(faces[0]), int(faces[1])), phase=Phase.PLAY) if faces else before)

    def do_make(self, _: str) -> None:
        analysis = self.analysis
        assert analysis
        action: Event | None = analysis.plays[analysis.shown].action if analysis.plays else None
        self._go_on(apply(self._state, action or Play(())))

    def do_step_back(self, _: str) -> None:
        if len(self._line) > 1:
            self._line.pop()
            self._show()

    def _go_on(self, state: State) -> None:
        self._line.append(state)
        self._show()

    def _show(self) -> None:
        self.analyse(Analysis(self._state))
        if self._state.phase is not Phase.OVER:
            self.shell.set_address(f"analyse={_xgid(self._state)}" if self._line[1:] else self._first_address)


def _xgid(state: State) -> str:
    return make_xgid(state).removeprefix("XGID=")


def _rolls() -> Markup:
    def roll(high: int, low: int) -> Markup:
        faces = (
            h("svg.die.near", die_face(face, 90), viewBox="-50 -50 100 100", aria_hidden="true") for face in (high, low)
        )
        return button(faces, "set_dice", f"{high}{low}", aria_label=dice_text((high, low)))

    rows = (h("div", (roll(high, low) for low in range(1, high + 1))) for high in range(1, 7))
    return join(h("div.all-rolls", rows, dir="ltr"), h("div.row", button(t("No dice: judge the cube"), "set_dice", "")))
