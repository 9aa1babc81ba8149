import asyncio
import hashlib
import html
import re
from dataclasses import replace

import pytest

from barpoint.engine.answers import EngineError
from barpoint.formats import make_play, make_xgid
from barpoint.rules import START, Phase, Rules, Settings
from barpoint.session.pending_play import Swap
from barpoint.ui.speech import describe_position
from tests.screens.games import OPENING, THREE_ONE, act, play_game, record_of, resign, set_up, window_with
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

LAST_ROLL = "-A----------------------a-:0:0:1:21:0:0:0:1:10"


def win(window):
    window.tap(1)
    window.click("Done")
    window.wait(5)


def test_a_whole_game_against_the_computer_is_stored_and_its_dice_can_be_checked():
    window = Window("new=computer")
    assert not window.view.notice, "nothing lies where one taps to roll"
    play_game(window)
    assert not re.search("Computer|Rabbit", " ".join(window.display.spoken)), "no sentence names it like a person"
    record = record_of(window)
    assert window.do(Window(profile=window.profile).app.store.find, record.id).log == record.log
    assert (window.display.sounds, window.app.preferences.has_played) == (["end"], True)
    assert re.search(r"of your moves were good|PR [\d.]+ \(lower is better\)", window.text)
    assert (
        f"analysis={record.id}&at=" in next(each for each in window.page.controls() if "Turning" in each.label)["href"]
    )
    window.click("Menu")
    window.click("Check the dice")
    digest, seed = re.search(r"Hash (\w+) Seed (\w+)", window.text).groups()
    assert hashlib.sha256(seed.encode()).hexdigest() == digest


@pytest.mark.parametrize(
    ("route", "settings", "level"),
    [
        ("new=computer", Settings(), "casual"),
        ("new=local", Settings(), ""),
        ("new=computer&level=expert", Settings(), "expert"),
        ("new=computer&rules=tavla&level=beginner", Settings.of(Rules.TAVLA, 5), "beginner"),
        ("new=computer&level=expert&rules=portes.", Settings.of(Rules.PORTES, 5), "expert"),
        ("new=computer&rules=Portes&level=World-Class", Settings.of(Rules.PORTES, 5), "world-class"),
        ("new=local&rules=tavla&level=expert", Settings.of(Rules.TAVLA, 5), ""),
        ("new=local&rules=nackgammon", Settings.of(Rules.NACKGAMMON, 1), ""),
    ],
)
def test_an_address_starts_a_game_that_a_reload_keeps(route, settings, level):
    window = Window(route)
    window.reload()
    assert (window.view.state.settings, record_of(window).level, window.view.state.phase) == (
        settings,
        level,
        Phase.OPENING,
    )


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("new=local&rules=<b>", "standard, tavla"),
        ("new=computer&level=hard", "beginner, casual"),
        (f"xgid={THREE_ONE[:-5]}", "cut off"),
        ("play=nothing", "not stored"),
    ],
)
def test_a_bad_address_names_its_fault(route, cause):
    assert cause in Window(route).text


def test_a_reload_keeps_the_steps_of_the_turn():
    window = Window(f"xgid={THREE_ONE}")
    window.tap(8)
    scene = window.view.scene
    window.reload()
    assert window.view.scene == scene
    window.click("Undo")
    window.move(Swap())
    window.tap(6)
    window.wait(0)
    assert window.display.spoken[-1] == "6/5. 3 to play."


def test_one_match_against_the_computer_stays_one_in_two_windows():
    first = Window("new=computer&level=beginner")
    act(first)
    second = Window(first.route, first.profile)
    for turn in range(30):
        act((first, second)[turn // 2 % 2])
        assert (first.route, record_of(first).log) == (second.route, record_of(second).log)
    assert len(record_of(first).match.events) > 20
    assert (first.toast, second.toast, first.app.store.active.unfinished()) == ("", "", [record_of(first).id])


def test_the_next_window_takes_over_when_one_closes_in_the_computers_turn():
    first = set_up(Window(), THREE_ONE)
    first.tap(8)
    second = Window(first.route, first.profile)
    second.device.hidden = True
    first.tap(6)
    first.click("Done")
    first.close()
    second.wait(3)
    assert "Roll" in second.labels


def test_two_devices_play_the_same_moves_for_the_computer():
    first, second = Window("new=computer&level=beginner"), Window()
    second.do(second.app.store.begin, record_of(first))
    second.go(first.route)
    for _ in range(20):
        act(first)
        act(second)
    assert record_of(first).log == record_of(second).log


def test_a_computer_that_cannot_think_says_so_and_tries_again():
    window = set_up(Window(), THREE_ONE)
    engine = window.device.engine

    async def broken():
        raise EngineError("The engine did not load.")

    window.device.engine = broken
    act(window)
    assert "The engine did not load." in window.text
    window.device.engine = engine
    window.click("Try again")
    window.wait(3)
    assert "Roll" in window.labels


def test_the_computers_plays_are_read_in_the_numbering_of_the_board():
    window = set_up(Window(), f"{OPENING}:0:0:1:31:0:0:0:1:10")
    act(window)
    play = record_of(window).match.events[-1]
    said = next(text for text in window.display.spoken if text.startswith("The computer played"))
    assert f"{25 - max(step.source for step in play.steps)}/" in said
    computers_turn = replace(window.view.state, turn=0)
    read_out = describe_position(computers_turn, START, window.view.seating, numbers_stay=True)
    assert "You: 2 on 24" in read_out and "Computer: 5 on 19" in read_out


def test_a_move_taken_back_keeps_its_dice_and_its_first_try():
    window = set_up(Window(), THREE_ONE)
    act(window)
    reply = record_of(window).match.events[3]
    for label in ("Menu", "Take back"):
        window.click(label)
    assert (make_xgid(window.view.state), "Taken back" in window.toast) == (f"XGID={THREE_ONE}", True)
    window.reload()
    assert [index for index, _ in record_of(window).first_tries] == [2]
    window.type_moves("8/5 6/5")
    window.click("Done")
    window.wait(3)
    assert record_of(window).match.events[3] == reply


def test_with_forced_turns_automatic_a_move_stays_taken_back():
    forced = "-N-----------b--------m-A-:0:0:1:65:0:0:0:1:10"
    window = set_up(window_with(auto_forced=True), forced)
    window.wait(1)
    assert len(record_of(window).match.events) > 2
    for label in ("Menu", "Take back"):
        window.click(label)
    window.wait(10)
    assert make_xgid(window.view.state) == f"XGID={forced}"


def test_a_bear_off_that_is_finished_for_the_player_is_the_best():
    window = window_with("xgid=--AAA-------------------d-:0:0:1:51:0:0:0:1:10", auto_bear_off=True)
    state = window.view.state
    best = window.do(window.do(window.device.engine).rank_plays, state)[0]
    window.wait(0.6)
    assert (
        make_play(state.position, record_of(window).match.events[2].steps)
        == make_play(state.position, best.steps)
        == "4/off 2/1"
    )


def test_a_move_taken_back_from_a_bear_off_that_plays_itself_waits_and_the_rest_goes_on():
    window = set_up(window_with(auto_bear_off=True), bear_off := "-BBBBBB------------bbbbbb-:0:0:1:21:0:0:0:1:10")
    window.wait(0.6)
    for label in ("Menu", "Take back"):
        window.click(label)
    window.wait(30)
    assert make_xgid(window.view.state) == f"XGID={bear_off}"
    act(window)
    window.wait(60)
    assert window.view.state.result or window.view.state.resignation


def test_turns_that_play_themselves_do_not_split_a_match_in_two_windows():
    first = window_with("xgid=-BBBBBB------------bbbbbb-:0:0:1:21:0:0:0:1:10", auto_bear_off=True)
    first.wait(0.7)
    second = Window(first.route, first.profile)
    first.wait(60)
    assert first.view.state.result
    assert (second.route, record_of(second).log, first.toast) == (first.route, record_of(first).log, "")


def test_the_menu_does_not_change_while_it_is_open():
    window = set_up(Window(), THREE_ONE)
    window.type_moves("8/5 6/5")
    window.click("Done")
    window.click("Menu")
    rows = [(each.label, each["href"]) for each in window.page.controls()]
    window.wait(5)
    assert [(each.label, each["href"]) for each in window.page.controls()] == rows


def test_the_computer_answers_doubles_and_resignations_and_asks_before_it_resigns():
    window = set_up(Window(), "-D----------------------d-:0:0:1:00:0:0:0:0:10", level="expert")
    window.click("Double")
    window.wait(2)
    assert "The double was passed. 1 point." in window.text

    set_up(window, "-C-----------------n------:0:0:1:21:0:0:0:1:10")
    act(window)
    assert "The computer resigns" in window.text
    window.click("Play on")
    window.wait(3)
    assert "Roll" in window.labels

    resign(set_up(window, THREE_ONE), "A gammon: 2 points")
    assert "The computer wins By resignation. A gammon! 2 points." in window.text


@pytest.mark.parametrize(
    ("tail", "words"),
    [
        ("0:0:0:1:10", "White wins Rematch"),
        ("4:0:0:5:10", "White wins the match White 6"),
        ("0:0:0:5:10", "A gammon! 2 points."),
        ("0:0:0:5:10&rules=tavla", "A mars! 2 points."),
    ],
)
def test_a_gammon_is_announced_only_where_it_counts(tail, words):
    window = Window(f"xgid=-A----------o-------------:0:0:1:21:{tail}")
    win(window)
    assert words in window.text
    assert ("gammon" in " ".join(window.display.spoken)) == ("gammon" in words)


def test_beating_a_level_offers_the_next_and_a_rematch_keeps_the_tally():
    window = set_up(Window(), LAST_ROLL)
    win(window)
    assert "confetti" in window.view.notice
    window.click("Rematch")
    resign(window)
    assert "Games won You 1 – 1 Rabbit" in window.text
    assert not re.search("Next opponent|confetti", window.view.notice)

    win(set_up(window, LAST_ROLL))
    window.click("Next opponent: Frog")
    assert (record_of(window).level, window.app.preferences.level) == ("intermediate", "intermediate")
    resign(window)
    assert "Games won" not in window.text


def test_under_portes_the_computer_that_won_starts_the_next_game_by_itself():
    window = Window("new=computer&rules=portes")
    resign(window, "A gammon: 2 points")
    window.click("Next game")
    window.wait(3)
    assert record_of(window).match.events[3].player == 0
    assert "Double" not in window.labels


def test_real_dice_are_entered_for_both_sides_and_the_computers_can_be_corrected():
    window = set_up(Window(), real_dice=True, level="grandmaster")
    for label in ("Roll", "1", "4"):
        window.click(label)
    window.wait(3)
    window.click("Correct last roll")
    assert "What did you roll? One die each" in window.text
    for label in ("1", "3"):
        window.click(label)
    window.wait(3)
    assert make_xgid(window.view.state) == "XGID=-b----E-C---eE---b-db---B-:0:0:1:00:0:0:0:1:10"
    assert window.app.store.active.unfinished() == [record_of(window).id]


def test_a_mistyped_roll_that_won_the_game_for_the_computer_can_be_corrected():
    window = set_up(Window(), "--B----------------b------:0:0:1:21:0:0:0:1:10", real_dice=True)
    act(window)
    for label in ("6", "6"):
        window.click(label)
    window.wait(5)
    assert "The computer wins" in window.text
    for label in ("Correct last roll", "6", "1"):
        window.click(label)
    window.wait(5)
    window.reload()
    assert (window.view.state.result, "Roll" in window.labels) == (None, True)
    window.go("")
    assert sum("Continue" in label for label in window.labels) == 1


@pytest.mark.parametrize("rules", Rules)
def test_the_dice_check_recomputes_every_game_under_any_rules(rules, capsys):
    window = set_up(Window(), opponent="local", rules=rules.value, length="5")
    for _ in range(2):
        for _ in range(4):
            act(window)
        resign(window, "A single game: 1 point")
        window.click("Accept")
        window.click("Next game")
    window.go(f"dice={record_of(window).id}")
    printed, listed = [], [each.text for each in window.page.descendants() if each["class"] == "rolls"]
    for recipe in re.findall(r"<pre.*?>(.*?)</pre>", window.view.body, re.DOTALL):
        exec(html.unescape(recipe), {})
        printed.append(" ".join(line.replace(" ", "") for line in capsys.readouterr().out.splitlines()[1:]))
    assert (len(printed), printed) == (2, listed)


@pytest.mark.parametrize(
    "choices",
    [
        {"length": "3", "tutor": True, "clock": True},
        {"rules": "portes", "real_dice": True},
        {"opponent": "local", "length": "other", "other_length": "0", "beavers": True},
    ],
)
def test_monkey(choices):
    window = set_up(Window(), **choices)
    run_monkey(window, seed=1, steps=120, stays_on=window.route)


def test_the_computer_plays_though_the_library_never_answers(monkeypatch):
    window = set_up(Window(), THREE_ONE)
    monkeypatch.setattr(window.profile.database, "keys", lambda _: asyncio.Event().wait())
    window.type_moves("8/5 6/5")
    window.click("Done")
    window.wait(20)
    assert "Roll" in window.labels
