"""Setting up a position by hand."""

import asyncio
from collections import deque
from dataclasses import replace

from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.errors import BarpointError
from barpoint.features.analysis import view as analysis_board
from barpoint.features.analysis.analysing import AnalysingScreen
from barpoint.features.analysis.helping import Helping
from barpoint.features.analysis.model import Analysis
from barpoint.features.editor import view as editing
from barpoint.features.editor.model import EMPTY, Draft, for_other
from barpoint.formats.ids.find import MAX_ID_CHARS, parse_id
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.notation import parse_hops
from barpoint.formats.percent import percent_decode
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.rules.position import START
from barpoint.rules.referee import apply
from barpoint.session.pending_play import Drag, Move, Tap, Type
from barpoint.text import t
from barpoint.ui.markup import button, h
from barpoint.ui.scene import scene_of
from barpoint.ui.seating import Seating, seating_for
from barpoint.ui.speech import describe_point
from barpoint.ui.strips import game_name
from barpoint.ui.views import BoardView, Page

_HINT = "&hint"
_MOST_UNDONE = 500
_ADDRESS_DELAY_SECONDS = 0.4  # Safari refuses more than 100 changes of address in 30 seconds.


class EditorScreen(AnalysingScreen):
    """`#editor`, or `#editor=<XGID or GNUbg ID>`. With `&hint`, its figures are on show."""

    is_always_full = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._draft = Draft()
        self._history: deque[Draft] = deque(maxlen=_MOST_UNDONE)
        self._tab, self._refusal = "checkers", ""
        self._side, self._is_erasing = 1, False
        self._shows_hint, self._helping = False, Helping(shell.store)
        self._addressing: asyncio.Task[None] | None = None

    async def open(self, argument: str) -> None:
        text, self._shows_hint = argument.removesuffix(_HINT), argument.endswith(_HINT)
        if text:
            self._draft = Draft.of(parse_id(percent_decode(text[: 3 * MAX_ID_CHARS])))
        await self._helping.look_round(self.shell.history.came_from)
        self._follow()

    @property
    def _seating(self) -> Seating:
        return seating_for(DEFAULT_PLAYERS, None, self.shell.preferences)

    @property
    def _problem(self) -> str:
        return self._draft.problem(self._seating.names)

    @property
    def _hand(self) -> int:
        """Whose numbering the board shows: the player whose checkers a tap adds or, with a hint, the one to act."""
        return self._side if self.analysis is None else self._draft.state.actor

    def view(self) -> BoardView:
        draft, seating, problem, analysis = self._draft, self._seating, self._problem, self.analysis
        brush = editing.ERASER if self._is_erasing else str(self._side)
        scene = replace(scene_of(draft.state, 1), near_on_turn=self._hand == 1)
        guidance = t("Drag a checker, and the figures follow.") if analysis else editing.guidance(self._tab, brush)
        frame = analysis_board.Frame(
            beside=bool(analysis and analysis.plays) and button(t("Play it"), "make", aria_keyshortcuts="y"),
            aside=analysis_board.whose_side(draft.state, seating),
        )
        panel = (
            analysis is not None and h("div.hinted", self.analysis_card(seating, frame)),
            editing.controls(draft, seating.names, self._tab, brush),
        )
        return BoardView(
            t("Editor"),
            draft.state,
            seating,
            analysis_board.scene(analysis, 1) if analysis else scene,
            status=self._refusal or problem or guidance,
            alert=bool(self._refusal or problem),
            dock=editing.editor_dock(bool(self._history), not problem, self._shows_hint),
            panel=h("div.study.tight" if self._shows_hint else "div.study", panel),
            panel_shown=True,
            tools=editing.editor_tools(not problem),
            subtitle=game_name(draft.state),
        )

    def reach(self, source: int) -> dict[int, bool]:
        return {} if self.analysis and self.analysis.shows_result else self._draft.reach(self._hand, source)

    def move(self, move: Move) -> None:
        draft, hand = self._draft, self._hand
        if self.analysis and self.analysis.shows_result:  # The checkers on show are not those being edited.
            self.analysis.shows_result = False
            return
        try:
            match move:
                case Tap(point):
                    own = point if hand == self._side else for_other(point)
                    draft = draft.erased(hand, point) if self._is_erasing else draft.tapped(self._side, own)
                case Drag(source, point):
                    draft = draft.dragged(hand, source, point)
                case Type(text):
                    point = 0
                    for source, point in parse_hops(text)[0]:
                        draft = draft.dragged(hand, source, point)
                case _:
                    return
        except BarpointError as error:
            self._refusal = error.message
            self.shell.say(self._refusal)
            return
        self.shell.say(describe_point(draft.position, point if hand else for_other(point), self._seating, hand == 1))
        self.edit(draft)

    def edit(self, draft: Draft) -> None:
        if draft != self._draft:
            self._history.append(self._draft)
        self._show(draft)

    def _show(self, draft: Draft) -> None:
        self._draft, self._refusal = draft, ""
        self._follow()
        self.shell.say(self._problem)
        if self._addressing is None or self._addressing.done():
            self._addressing = self.spawn(self._keep_in_address())

    async def _keep_in_address(self) -> None:
        """So that a reload, or coming back, finds the last position that was possible."""
        await asyncio.sleep(_ADDRESS_DELAY_SECONDS)
        if not self._problem:
            self.shell.set_address(f"editor={self._xgid}")

    @property
    def _xgid(self) -> str:
        return make_xgid(self._draft.state).removeprefix("XGID=")

    def change_field(self, name: str, value: str | bool) -> None:
        if name != "brush":
            self.edit(self._draft.changed(name, str(int(value)) if isinstance(value, bool) else value))
            return
        self._is_erasing, self._refusal = value == editing.ERASER, ""
        self._side = self._side if self._is_erasing else int(value)

    def do_tab(self, tab: str) -> None:
        self._tab = tab

    def do_clear(self, _: str) -> None:
        self._is_erasing = False
        self.edit(replace(self._draft, position=EMPTY))

    def do_opening(self, _: str) -> None:
        self.edit(replace(self._draft, position=START))

    def do_undo(self, _: str) -> None:
        if self._history:
            self._show(self._history.pop())

    def do_enter_id(self, _: str) -> None:
        self.shell.show_dialog(_IdDialog(self.shell, self))

    def do_play_on(self, _: str) -> None:
        self.shell.set_address(f"editor={self._xgid}")
        self.shell.show_dialog(_OpponentDialog(self.shell, self._xgid))

    def do_hint(self, _: str) -> None:
        self._refusal, self._shows_hint = "", not self._shows_hint
        self._follow()

    def do_make(self, _: str) -> None:
        if self.analysis and (play := self.analysis.plays[self.analysis.shown].action):
            self.edit(Draft.of(apply(self._draft.state, play)))

    def found(self) -> None:
        if self.analysis and self.analysis.found_at is not None:
            self._helping.mark(self.analysis.state)

    def _follow(self) -> None:
        """While the hint is shown, its figures follow every change."""
        state, old = self._draft.state, self.analysis
        self._helping.notice(state)
        if not self._shows_hint or self._problem:
            self.analyse(None)
        elif old is None or old.state != state:
            self.analyse(Analysis(state))


class _OpponentDialog(Screen):
    def __init__(self, shell: Shell, xgid: str) -> None:
        super().__init__(shell)
        self._xgid = xgid

    def view(self) -> Page:
        return Page(t("Play on from here"), editing.opponents(self._xgid))


class _IdDialog(Screen):
    def __init__(self, shell: Shell, editor: EditorScreen) -> None:
        super().__init__(shell)
        self._editor, self._problem = editor, ""

    def view(self) -> Page:
        return Page(t("Enter a position ID"), editing.id_form(self._problem))

    def submit_id(self, fields: dict[str, str]) -> None:
        try:
            self._editor.edit(Draft.of(parse_id(fields["text"])))
        except BarpointError as error:
            self._problem = error.message
        else:
            self.shell.close_dialog()
