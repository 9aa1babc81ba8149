"""The page's few delegated listeners, which turn events into the messages that the markup names."""

from pyscript import document, window

from barpoint.browser.dom import Event, by_id, listen
from barpoint.browser.history import PageHistory, Travel
from barpoint.browser.sound import Sounds
from barpoint.runtime.app import App
from barpoint.storage.database import Changes


class Listeners:
    def __init__(self, app: App, history: PageHistory, sounds: Sounds) -> None:
        self._app, self._history, self._sounds, self._dialog = app, history, sounds, by_id("dialog")
        self._pressed_backdrop = False
        for target, kind, handler in (
            (document, "click", self._click),
            (document, "submit", self._submit),
            (document, "input", self._input),
            (document, "pointerup", self._unlock_sound),
            (document, "keyup", self._unlock_sound),
            (document, "visibilitychange", self._wake),
            (window, "focus", self._wake),
            (window, "popstate", self._travel),
            (self._dialog, "pointerdown", self._dialog_press),
            (self._dialog, "close", self._dialog_closed),
        ):
            listen(target, kind, handler, app.warn)

    def _click(self, event: Event) -> None:
        app, target = self._app, event.target
        if self._pressed_backdrop and target == self._dialog:
            app.close_dialog()
        elif not (control := target.closest("[data-do], [data-go], a[href^='#']")):
            return
        elif name := control.getAttribute("data-do"):
            app.display.finish_animation()
            app.press(name, control.getAttribute("data-arg") or "")
        elif not (event.ctrlKey or event.metaKey or event.shiftKey):
            event.preventDefault()
            app.go(control.getAttribute("data-go") or control.getAttribute("href")[1:])

    def _submit(self, event: Event) -> None:
        event.preventDefault()
        if name := event.target.getAttribute("data-submit"):
            self._app.press(name, "", window.Object.fromEntries(window.FormData.new(event.target)).to_py())

    def _input(self, event: Event) -> None:
        field = event.target
        if owner := field.closest("[data-change]"):
            is_off = field.type == "checkbox" and not field.checked
            value = list(field.files) if field.type == "file" else "" if is_off else field.value
            self._app.press(owner.getAttribute("data-change"), "", field.name, value)

    def _unlock_sound(self, _: Event) -> None:
        if self._app.preferences.sound:
            self._sounds.unlock()

    def _wake(self, _: Event) -> None:
        if not document.hidden:
            self._app.follow_store(Changes())

    def _travel(self, _: Event) -> None:
        match self._history.travelled(self._app.has_dialog):
            case Travel.ELSEWHERE:
                self._app.follow_address()
            case Travel.OUT_OF_A_DIALOG:
                self._app.close_dialog()

    def _dialog_press(self, event: Event) -> None:
        """Selecting text and letting go outside the dialog must not close it."""
        self._pressed_backdrop = event.target == self._dialog

    def _dialog_closed(self, _: Event) -> None:
        # The event comes late, so the next dialog may be open by now.
        if not self._dialog.open:
            self._app.close_dialog()
