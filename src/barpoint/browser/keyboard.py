"""Keys. A shortcut presses the button that declares it in `aria-keyshortcuts`, so it works only when that does."""

from pyscript import document

from barpoint.browser.dom import Event, by_id, listen
from barpoint.browser.pointer import Pointer
from barpoint.browser.shell import Shell
from barpoint.browser.targets import point_of
from barpoint.session.pending_play import Type

_STARTS_A_MOVE = frozenset("123456789b")
_FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select"
_CONTROLS = "button, a, summary, [data-point]"


class Keyboard:
    def __init__(self, shell: Shell, pointer: Pointer) -> None:
        self._shell, self._pointer = shell, pointer
        self._form, self._box = by_id("typing"), by_id("typed")
        listen(document, "keydown", shell.guarded(self._key))
        listen(self._form, "submit", shell.guarded(self._submit))

    def _key(self, event: Event) -> None:
        key, target, shell = str(getattr(event, "key", "")), event.target, self._shell
        if event.ctrlKey or event.metaKey or event.altKey or shell.dialog:
            return
        if key == "Escape" and target == self._box:
            self._leave_box()
        elif not target.matches(_FIELDS) and self._handled(key, event):
            event.preventDefault()

    def _handled(self, key: str, event: Event) -> bool:
        shell, point = self._shell, point_of(event.target)
        is_letter = len(key) == 1
        is_wanted = not (event.repeat or (is_letter and not shell.preferences.letter_keys))
        if is_wanted and shell.screen.key(key.lower() if is_letter else key, bool(event.target.closest(_CONTROLS))):
            shell.render()
            return True
        if point is not None and shell.screen.takes_moves:
            if key in ("Enter", " "):
                self._pointer.tap(point)
                return True
            # In a review, Left and Right step through the moves even with a point in focus.
            if key.startswith("Arrow") and not document.querySelector(f"[aria-keyshortcuts={key}]"):  # not for players
                shell.board.targets.move_focus(point, key)
                return True
        if is_letter and (event.repeat or not (shell.preferences.letter_keys or key == "?")):
            return False
        key = key.lower() if is_letter else key
        if key.isalnum() and (shortcut := document.querySelector(f'[aria-keyshortcuts~="{key}" i]:not(:disabled)')):
            shortcut.click()
        elif key in _STARTS_A_MOVE and shell.screen.takes_moves:
            self._box.value = key
            self._box.focus()
        elif key == "?":
            shell.go("keys")
        elif key == "l":
            shell.act("read_position")
        elif key == "s" and shell.screen.takes_moves:
            shell.act("swap")
        else:
            return False
        return True

    def _submit(self, event: Event) -> None:
        event.preventDefault()
        text = self._box.value
        self._leave_box()
        if text.strip():
            self._shell.board.finish()
            self._shell.screen.move(Type(text))
            self._shell.render()

    def _leave_box(self) -> None:
        self._box.value = ""
        self._shell.board.targets.focus()
