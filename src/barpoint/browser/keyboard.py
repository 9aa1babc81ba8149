"""Keys. A shortcut presses the button that declares it in `aria-keyshortcuts`, so it works only when that does."""

from pyscript import document, window

from barpoint.browser.board import Board
from barpoint.browser.dom import Event, by_id, listen
from barpoint.browser.pointer import Pointer
from barpoint.browser.targets import point_of
from barpoint.runtime.app import App
from barpoint.session.pending_play import Swap, Type
from barpoint.ui.keys import STARTS_A_MOVE, latin_digits, latin_key

_FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select"
_CONTROLS = "button, a, summary, #targets *"


class Keyboard:
    def __init__(self, app: App, board: Board, pointer: Pointer) -> None:
        self._app, self._board, self._pointer = app, board, pointer
        self._box = by_id("typed")
        listen(document, "keydown", self._key, app.warn)
        listen(by_id("typing"), "submit", self._submit, app.warn)

    def _key(self, event: Event) -> None:
        # A browser that fills in a form sends this event with no key.
        key = latin_key(str(getattr(event, "key", "")), str(getattr(event, "code", "")))
        if event.ctrlKey or event.metaKey or event.altKey or self._app.has_dialog:
            return
        if key == "Escape" and event.target == self._box:
            self._leave_box()
        elif event.target == self._box and len(key) == 1 and (typed := "/" if key == "." else key) != event.key:
            # Moves are written in Latin letters, and a Russian keyboard has a full stop in place of the slash.
            self._box.setRangeText(typed, self._box.selectionStart, self._box.selectionEnd, "end")
            event.preventDefault()
        elif not event.target.matches(_FIELDS) and self._handled(key, event):
            event.preventDefault()

    def _handled(self, key: str, event: Event) -> bool:
        app, view, takes_moves = self._app, self._app.board_view, self._pointer.takes_moves
        is_letter = len(key) == 1 and key != " "
        if is_letter and (event.repeat or not (app.preferences.letter_keys or key == "?")):
            return False
        is_on_a_control = bool(event.target.closest(_CONTROLS))
        if view and key in view.keys and not (key in ("Enter", " ") and is_on_a_control):
            if not event.repeat or key.startswith(("Arrow", "Page")):  # not for players
                app.send(view.keys[key])
                app.render()
            return True
        shortcut = key.isalnum() and document.querySelector(f'[aria-keyshortcuts~="{key}" i]:not(:disabled)')
        point = point_of(event.target) if takes_moves else None
        if shortcut:  # So in a review, Left and Right step through the moves even with a point in focus.
            shortcut.click()
        elif key in ("Enter", " ") and takes_moves and event.target.matches("#targets *"):
            if not event.repeat:
                self._pointer.press(event.target)
        elif point is not None and key.startswith("Arrow"):  # not for players
            self._board.targets.move_focus(point, key)
        elif event.target.id == "board" and takes_moves and key.startswith("Arrow"):  # not for players
            self._board.targets.focus()
        elif key in STARTS_A_MOVE and takes_moves:
            self._box.value = key
            self._box.focus()
        elif key == "?":
            app.go("keys")
        elif key == "l":
            app.press("read_position")
        elif key == "s" and takes_moves:
            self._pointer.play(Swap())
        else:
            return False
        return True

    def _submit(self, event: Event) -> None:
        event.preventDefault()
        text = latin_digits(self._box.value)
        self._leave_box()
        if text.strip():
            self._pointer.play(Type(text))

    def _leave_box(self) -> None:
        self._box.value = ""
        window.barpointFocusBoard()
