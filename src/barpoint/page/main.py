"""Where the page's Python starts. What it imports is the first bundle: all that the first game needs, and no more."""

import barpoint.screens.play.game.addresses
import barpoint.screens.play.start  # noqa: F401
from barpoint.browser.bundles import late
from barpoint.browser.device import Browser, is_installed
from barpoint.browser.display import PageDisplay
from barpoint.browser.drops import Drops
from barpoint.browser.history import PageHistory
from barpoint.browser.keyboard import Keyboard
from barpoint.browser.language import use_chosen_language
from barpoint.browser.listeners import Listeners
from barpoint.browser.pointer import Pointer
from barpoint.browser.sound import Sounds
from barpoint.runtime.app import App
from barpoint.screens.routes import ROUTES
from barpoint.storage.database import Changes
from barpoint.storage.object_stores import SETTINGS


def start() -> None:
    use_chosen_language()
    sounds, history = Sounds(), PageHistory()
    display = PageDisplay(sounds)
    app = App(Browser(sounds), display, history, ROUTES)
    Listeners(app, history, sounds)
    Drops(app)
    Keyboard(app, display.board, Pointer(app, display.board))
    app.arrive()
    app.spawn(sounds.load())

    if is_installed():
        app.spawn(late(lambda: _take_launches(app)))
    if app.device.should_install and not app.preferences.was_offered_install:
        app.spawn(late(lambda: _offer_install(app)))

    def join_review_all(changes: Changes) -> None:
        if changes.touch(SETTINGS) and app.preferences.reviews_all:
            app.spawn(late(lambda: _start_reviews(app)))

    app.followers.append(join_review_all)
    join_review_all(Changes())


def _take_launches(app: App) -> None:
    from barpoint.browser.launches import take_launches

    app.spawn(take_launches(app))


def _offer_install(app: App) -> None:
    from barpoint.screens.matches.backup import offer_install

    app.spawn(offer_install(app))


def _start_reviews(app: App) -> None:
    from barpoint.jobs.reviews import Reviews

    app.job(Reviews)
