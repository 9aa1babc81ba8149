import pytest

from barpoint.runtime.routing import Route
from barpoint.screens.routes import ROUTES
from tests.screens.monkey import run_monkey
from tests.screens.window import Window


@pytest.fixture
def window():
    return Window("settings", routes={"": Route("settings.keys:open_keys")} | ROUTES)


def test_a_setting_takes_effect_at_once_and_survives_a_reload(window):
    window.fill("theme", "linen")
    window.fill("sound", False)
    window.reload()
    assert (window.app.preferences.theme, window.app.preferences.sound) == ("linen", False)


def test_going_through_the_languages_reloads_only_once_one_is_confirmed(window):
    window.fill("language", "en")
    window.fill("language", "fa")
    assert (window.device.reloads, window.app.preferences.language) == (0, "")
    window.click("Switch")
    assert (window.device.reloads, window.app.preferences.language) == (1, "fa")


def test_a_language_that_cannot_be_fetched_leaves_the_one_in_use(window):
    window.device.is_online = False
    window.fill("language", "fa")
    window.click("Switch")
    assert "could not be downloaded" in window.text
    assert (window.device.reloads, window.app.preferences.language) == (0, "")


def test_monkey(window):
    run_monkey(window, seed=1, stays_on="settings")
