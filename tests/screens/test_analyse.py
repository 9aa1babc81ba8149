"""The Analyse place."""

from dataclasses import replace
from urllib.parse import quote

import pytest

from barpoint.formats import make_xgid, parse_id
from barpoint.rules import BAR, Rules
from barpoint.session.starting import new_match
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

OPENING = "-b----E-C---eE---c-e----B-"
RACE = "-ABBA--A-------------bbb--:0:0:1:21:0:0:0:0:10"


def xgid(window):
    return make_xgid(window.view.state).removeprefix("XGID=")


def test_the_front_page_leads_to_pasting_files_the_recorder_and_the_table():
    window = Window("analyse")
    assert {"open", "import", "recording", "met"} <= {each["data-go"] for each in window.page.controls()}
    assert window.display.surroundings.is_front_page and window.model.analysis is None


def test_a_position_is_set_by_tapping_and_survives_a_reload():
    window = Window("editor")
    window.click("Clear the board")
    for point in (6, 6, 5, BAR):
        window.tap(point)
    assert "Black has no checkers on the board" in window.view.status
    assert not {"Play on", "Analyse", "Share"} & set(window.labels)
    window.fill("brush", "0")
    for point in (6, 6, 5):
        window.tap(point - 1)
    window.fill("brush", "erase")
    window.tap(20)
    for name, value in {"first_die": "6", "second_die": "2", "cube_owner": "0", "length": "7"}.items():
        window.fill(name, value)
    window.fill("near_score", "4")
    position = "------B-------------ba---A:1:-1:1:62:4:0:0:7:10"
    assert xgid(window) == position
    window.wait(1)
    window.fill("length", "3")
    assert "already won a match to 3" in window.view.status
    window.wait(1)
    assert window.route == f"editor={position}"
    window.click("Undo")
    assert f"setup={position}" in {each["data-go"] for each in window.page.controls()}
    window.reload()
    assert xgid(window) == position


def test_the_bar_comes_back_to_a_position_that_was_being_set_up():
    window = Window("analyse")
    window.click("Clear the board")
    window.tap(6)
    edited = window.view.state
    window.go("learn")
    window.go(f"analyse={RACE}")
    window.go("analyse")
    assert window.view.state == edited and window.display.surroundings.is_front_page
    window.go("editor")
    assert xgid(window).startswith(OPENING)


def test_a_position_that_the_bar_came_back_to_survives_a_reload():
    window = Window("analyse")
    window.drag(24, 23)
    edited = xgid(window)
    for route in ("learn", "analyse"):
        window.go(route)
    assert window.display.surroundings.is_front_page
    window.reload()
    assert xgid(window) == edited and not edited.startswith(OPENING)


def test_the_plain_odds_leave_out_gammons_that_cannot_happen():
    race = Window(f"analyse={RACE.replace(':21:', ':00:')}").text
    assert "of games." in race and "a gammon in" not in race
    assert "You win a gammon in" in Window(f"analyse={OPENING}:0:0:1:00:0:0:0:0:10").text


def test_backgammons_have_no_column_where_they_do_not_count():
    window = Window(f"analyse={OPENING}:0:0:1:31:0:0:0:5:00&rules=tavla")
    window.click("Show figures")
    assert "Win G" in window.text and "BG" not in window.text
    window.go(f"analyse={OPENING}:0:0:1:31:0:0:0:5:00")
    assert "Win BG" in window.text


def test_a_refused_edit_says_why():
    window = Window("editor")
    window.tap(5)
    assert window.view.alert and "All 15" in window.view.status and "Undo" not in window.labels


def test_the_rules_go_with_the_position():
    window = Window("editor")
    window.fill("rules", "nackgammon")
    assert window.view.state.position == Rules.NACKGAMMON.start
    window.fill("rules", "tavla")
    window.click("Analyse")
    assert window.route == f"analyse={OPENING}:0:0:1:00:0:0:0:0:00&rules=tavla"
    window.reload()
    assert window.view.state.settings.rules is Rules.TAVLA and "Winning chances" in window.text


def test_a_line_is_followed_and_taken_back():
    window = Window(f"analyse={OPENING}:0:0:1:31:0:0:0:0:10")
    window.click("Play it")
    assert window.route == "analyse=-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:0:10"
    assert "No double, take" in window.text and "Seen from Black’s side." in window.text
    window.click("Dice…")
    window.click("6-1")
    assert "Best: 13/7 8/7" in window.text and "Best: 13/7 8/7" in window.display.spoken
    window.click("Previous position")
    window.click("Previous position")
    assert "Best: 8/5 6/5" in window.text and "Previous position" not in window.labels


def test_once_asked_for_the_analysis_follows_every_edit():
    window = Window(f"editor={OPENING}:0:0:1:31:0:0:0:0:10&hint")
    assert "Best: 8/5 6/5" in window.text
    window.drag(1, 5)
    window.type_moves("13/9")
    assert xgid(window) == "-a---aE-CA--eD---c-e----B-:0:0:1:31:0:0:0:0:10"
    assert "/5*" in window.text
    window.click("Clear the board")
    assert "Best:" not in window.text


@pytest.mark.parametrize("route", ["analyse={}", "editor={}&hint", "analyse=OGID={}", "open={}"])
@pytest.mark.parametrize("spell", [str, quote])
def test_an_ogid_opens_wherever_an_id_does(route, spell):
    window = Window(route.format(spell("11ccccchhjjjjkk:66666888dddddoo:N0N:24:W:R:2:1:7:1")))
    if route.startswith("open"):
        window.click("Analyse")
    assert xgid(window) == "-b----E-C---eE---b-db---B-:0:0:1:42:1:2:0:7:10" and "Best:" in window.text


@pytest.mark.parametrize(
    ("rest", "wins", "loses"),
    [("0:0:0:0:10", True, True), ("0:0:0:1:10", False, False), ("4:0:0:5:00&rules=tavla", False, True)],
)
def test_a_gammon_that_counts_for_nothing_is_not_mentioned(rest, wins, loses):
    text = Window(f"analyse={OPENING}:0:0:1:00:{rest}").text
    assert ("You win a gammon" in text, "You lose a gammon" in text) == (wins, loses)


def test_a_term_in_the_reasons_opens_its_meaning_and_leaves_the_analysis_as_it_was():
    window = Window(f"analyse={OPENING}:0:0:1:31:0:0:0:0:10")
    window.click("Home board")
    assert "Your points 1 to 6" in window.text
    window.escape()
    assert "Best: 8/5 6/5" in window.text


def test_a_bad_position_names_its_fault():
    assert "cut off" in Window(f"analyse={OPENING}:0:0").text
    assert "The rules must be" in Window(f"editor={RACE}&rules=chess").text


def test_analysis_counts_as_a_hint_in_the_running_game_whose_checkers_it_began_from_and_no_other():
    window = Window("met")
    active = window.app.store.active
    games = [
        replace(new_match(parse_id(position), 0, "casual"), id=name * 12)
        for name, position in (("a", RACE), ("b", f"{OPENING}:0:0:1:31:0:0:0:0:10"))
    ]
    for game in games:
        window.do(window.app.store.keep, replace(game, updated=1))
    window.go(f"editor={RACE}")
    window.drag(7, 6)
    assert not any(active.get(game.id).hinted for game in games)
    window.click("Analyse")
    assert [bool(active.get(game.id).hinted) for game in games] == [True, False]


def test_the_match_equity_table_has_take_points_unless_there_is_no_cube():
    window = Window("met")
    assert "67.7" in window.text and "Take points" in window.text  # 1-away, 2-away in the Crawford game
    window.fill("longest", "25")
    window.fill("rules", "portes")
    assert " 25 " in window.text and "Take points" not in window.text and "Crawford" not in window.text


@pytest.mark.parametrize(("route", "steps"), [(f"editor={RACE}", 60), (f"analyse={RACE}", 60), ("met", 6)])
def test_monkey(route, steps):
    run_monkey(Window(route), seed=2, steps=steps, stays_on=route)


def test_a_position_may_be_too_good_to_double_though_it_is_a_take():
    window = Window("analyse=abBBBBBB----bC---abcbb----:0:0:1:00:3:1:0:5:10")
    assert "Too good, take" in window.text and "too good to double" in window.text


@pytest.mark.parametrize(
    ("ending", "name"), [("1:0:10", "Money session · Jacoby rule"), ("0:3:00&rules=tavla", "Match to 3 · Tavla")]
)
def test_the_board_names_the_rules_that_it_judges_by(ending, name):
    assert Window(f"analyse=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:{ending}").view.subtitle == name
