import pytest

from barpoint.rules import Rules, Settings
from barpoint.session.starting import as_preferences, usual_settings
from barpoint.storage.preferences import Preferences


@pytest.mark.parametrize(
    "settings",
    [Settings(0, beavers=True), Settings(0, jacoby=True), Settings(7, cube_limit=1), Settings.of(Rules.PORTES, 3)],
)
def test_the_last_match_that_was_set_up_is_the_usual_one(settings):
    assert usual_settings(Preferences().changed(as_preferences(settings)), "tr") == settings


@pytest.mark.parametrize(("language", "rules"), [("tr", Rules.TAVLA), ("fa", Rules.TAVLA), ("el", Rules.PORTES)])
def test_a_newcomer_starts_with_their_countrys_rules(language, rules):
    assert usual_settings(Preferences(), language) == Settings.of(rules, 5)
    assert usual_settings(Preferences(has_played=True), language) == usual_settings(Preferences(), "de") == Settings()


def test_settings_that_make_no_sense_give_a_single_game():
    assert usual_settings(Preferences(rules="chess", length="99"), "en") == Settings()
