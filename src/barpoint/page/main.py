"""Where the page's Python starts. What it imports is the first bundle: all that the first game needs, and no more."""

from collections.abc import Callable
from typing import Any

from barpoint.browser.bundles import late
from barpoint.browser.device import Browser
from barpoint.browser.display import PageDisplay
from barpoint.browser.drops import Drops
from barpoint.browser.history import PageHistory
from barpoint.browser.keyboard import Keyboard
from barpoint.browser.language import use_chosen_language
from barpoint.browser.listeners import Listeners
from barpoint.browser.pointer import Pointer
from barpoint.browser.shell import MixedApp, Shell
from barpoint.browser.sound import Sounds
from barpoint.page.routes import DIALOGS, SCREENS
from barpoint.screens.routes import ROUTES


def start() -> None:
    use_chosen_language()
    sounds, history = Sounds(), PageHistory()
    display = PageDisplay(sounds)
    app = MixedApp(Browser(sounds), display, history, ROUTES, SCREENS, DIALOGS)
    Listeners(app, history, sounds)
    Drops(app.shell, _importer)
    Keyboard(app, display.board, Pointer(app, display.board))
    app.arrive()
    app.spawn(sounds.load())
    if app.preferences.reviewing_tab:
        app.spawn(late(lambda: _review_on(app.shell)))


def _review_on(shell: Shell) -> None:
    from barpoint.features.review.backlog import BACKLOG

    BACKLOG.go_on(shell)


def _importer() -> Callable[[Shell, list[Any]], None]:
    from barpoint.features.library.importing import import_all

    return import_all
