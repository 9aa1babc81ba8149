"""The start screen, and the sheet that sets up a game."""

import pytest

from barpoint.components.match_form import MatchForm
from barpoint.rules import Accept, Resign, Rules, Settings
from barpoint.screens.play.start import start_screen
from barpoint.text.language import ENGLISH, Language, use
from tests.screens.controls import parse
from tests.screens.games import OPENING, act, record_of, resign, set_up
from tests.screens.monkey import run_monkey
from tests.screens.window import Window


def test_the_prerendered_screen_is_what_a_first_visit_shows_and_needs_no_python():
    window = Window()
    assert window.view.body == start_screen()
    assert all("data-go" in control for control in parse(start_screen()).controls())
    window.click("Play the computer")
    assert "Roll" in window.labels


def test_games_that_wait_are_listed_by_name_and_score_the_latest_first():
    window = set_up(Window(), length="7", level="expert")
    resign(window, "A backgammon: 3 points")
    against_the_fox = window.route
    act(set_up(window, opponent="local", near="<Ann>", far="Bo", rules="tavla", length="5"))
    window.go("")
    games = [label for label in window.labels if "Continue" in label]
    assert games == [
        "<Ann> v Bo Tavla · Match to 5 Continue",
        "You 0 – 3 Fox Match to 7 Continue",
    ]
    window.click(games[1])
    assert window.route == against_the_fox


def test_a_game_started_in_another_window_appears():
    window = Window()
    act(Window("new=local", window.profile))
    assert "White v Black Single game Continue" in window.labels


def test_play_the_computer_repeats_the_last_match_with_its_beavers():
    window = set_up(Window(), length="other", other_length="0", beavers=True, jacoby=False, level="expert")
    window.go("")
    window.click("Play the computer Expert · Money session")
    assert (window.view.state.settings, record_of(window).level) == (Settings(0, beavers=True), "expert")


def test_a_turkish_newcomer_plays_tavla_to_five_and_keeps_to_it():
    use(Language("tr"))
    try:
        window = Window()
        window.click("Play the computer Casual · Tavla · Match to 5")
        resign(window, "A gammon: 2 points")
        assert "A mars!" in window.text
        window.go("new=computer")
        assert window.view.state.settings == Settings.of(Rules.TAVLA, 5)
    finally:
        use(ENGLISH)


@pytest.mark.parametrize(("language", "rules"), [("fa", Rules.TAVLA), ("el", Rules.PORTES)])
def test_a_countrys_rules_outlast_a_first_game_that_began_elsewhere(language, rules):
    use(Language(language))
    try:
        window = set_up(Window(), opponent="local", length="1")
        resign(window)
        window.click("Accept")
        window.go("new=computer")
        assert (window.app.preferences.has_played, window.view.state.settings) == (True, Settings.of(rules, 5))
    finally:
        use(ENGLISH)


@pytest.mark.parametrize(
    ("choices", "settings"),
    [
        ({"rules": "tavla"}, Settings.of(Rules.TAVLA, 5)),
        ({"length": "7", "rules": "portes", "cube": True}, Settings.of(Rules.PORTES, 7, cube=True)),
        ({"length": "3", "cube": False}, Settings(3, cube_limit=1)),
        ({"length": "other", "other_length": "0", "cube": False}, Settings(0, cube_limit=1)),
        ({"rules": "nackgammon", "length": "other"}, Settings.of(Rules.NACKGAMMON, 9)),
    ],
)
def test_the_sheet_sets_up_any_match(choices, settings):
    assert set_up(Window(), **choices).view.state.settings == settings


def test_the_sheet_hands_its_choices_to_a_friends_invitation():
    form = MatchForm.of(Settings()).changed("rules", "portes").changed("clock", "on").changed("minutes", "۲,۵")
    again = MatchForm.from_query(form.to_query())
    assert (again.settings, again.time_control()) == (Settings.of(Rules.PORTES, 5), (12, 150))


@pytest.mark.parametrize(
    "bad", [{"delay": "-1"}, {"minutes": "601"}, {"minutes": "nan"}, {"delay": ""}, {"minutes": "0"}]
)
def test_a_clock_that_makes_no_sense_is_refused_in_words(bad):
    assert "up to 600" in set_up(Window(), clock=True, **bad).text


def test_the_clock_follows_the_tournament_rule():
    assert dict(record_of(set_up(Window(), length="7", clock=True)).match.details)["clock"] == "12+840"


def test_a_level_is_ticked_once_it_has_been_beaten_from_the_start():
    window = Window("new=computer")
    window.do(window.app.store.keep, record_of(window).after(Resign(0, 1), Accept()))
    window.wait(2)
    window.go("setup")
    assert [each["aria-label"] for each in window.page.fields() if "beaten" in (each["aria-label"] or "")] == [
        "Rabbit · Casual · beaten"
    ]


@pytest.mark.parametrize("route", ["", "setup", f"setup={OPENING}:0:0:1:31:0:0:0:0:10"])
def test_monkey(route):
    run_monkey(Window(route), seed=2, steps=60, stays_on=route)


@pytest.mark.parametrize(("chosen", "length"), [([], 5), (["3", "1"], 1)])
def test_other_rules_bring_their_usual_length_unless_one_was_chosen(chosen, length):
    window = Window("setup")
    for each in chosen:
        window.fill("length", each)
    window.fill("rules", "tavla")
    window.click("Start")
    assert window.view.state.settings.length == length
