import math

import pytest

from barpoint.rules import Ending, Phase
from tests.screens.games import OPENING, act, record_of, set_up
from tests.screens.window import Window

TO_ROLL = f"{OPENING}:0:0:1:00:0:0:0:3:10"


def clocked(position=TO_ROLL, delay="0", minutes="1", opponent="local"):
    return set_up(Window(), position, opponent=opponent, clock=True, delay=delay, minutes=minutes)


def seconds(window, seat=1):
    return math.ceil(window.app.screen.model.clock.clock.bank(seat) / 1000)


def test_a_move_has_one_delay_which_runs_through_the_roll():
    window = clocked(delay="5")
    window.wait(4.25)
    window.click("Roll")
    window.wait(11.25)
    assert (seconds(window), seconds(window, 0)) == (50, 60)


def test_ten_seconds_cost_ten_seconds_in_two_windows_and_none_while_both_are_hidden():
    first = clocked()
    second = Window(first.route, first.profile)
    for hidden, left in (((False, False), 50), ((False, True), 40), ((True, False), 30), ((True, True), 30)):
        first.device.hidden, second.device.hidden = hidden
        first.wait(10)
        assert abs(seconds(first) - left) <= 1 and abs(seconds(second) - left) <= 1
    first.device.hidden = second.device.hidden = False
    first.wait(1)
    second.close()
    first.wait(9)
    assert abs(seconds(first) - 20) <= 1


def test_nothing_happens_in_a_pause_even_a_turn_that_passes_by_itself():
    first = clocked("-b-B--B------------m------:0:0:1:55:0:0:0:3:10")
    second, log = Window(first.route, first.profile), record_of(first).log
    first.click("Pause")
    first.wait(70)
    first.reload()
    first.wait(70)
    assert (record_of(first).log, record_of(second).log, seconds(first), first.view.reach) == (log, log, 60, None)
    second.click("Resume")
    first.wait(2)
    assert record_of(first).log == record_of(second).log == f"{log} P"
    assert "Paused" not in first.text


def test_the_computer_is_not_timed_and_waits_in_a_pause():
    window = clocked(f"{OPENING}:0:0:1:31:0:0:0:3:10", opponent="computer")
    window.type_moves("8/5 6/5")
    window.click("Done")
    window.click("Pause")
    window.wait(100)
    assert (window.view.state.turn, window.view.state.phase) == (0, Phase.ROLL)
    window.click("Resume")
    window.wait(3)
    assert (window.view.state.turn, seconds(window, 0)) == (1, 60)


def test_a_pause_holds_automatic_turns_and_gives_no_hint():
    window = clocked("-BBBBBB------------bbbbbb-:0:0:1:21:0:0:0:3:10")
    window.click("Pause")
    log = record_of(window).log
    window.do(window.app.set_preferences, {"auto_bear_off": True, "auto_roll": True})
    window.click("Hint")
    window.wait(70)
    assert (record_of(window).log, record_of(window).hinted, window.view.scene.arrows) == (log, (), ())
    window.click("Resume")
    window.wait(1)
    assert record_of(window).log != log


def test_time_running_out_loses_the_match_once_and_a_reload_shows_the_clock_as_it_stood():
    first = clocked()
    second = Window(first.route, first.profile)
    first.wait(70)
    first.reload()
    assert "Black wins the match The clock ran out." in first.text
    assert (seconds(first), seconds(first, 0), record_of(second).log) == (0, 60, record_of(first).log)
    first.click("Rematch")
    assert seconds(first) == 60


@pytest.mark.parametrize(
    ("opponent", "delay", "reloads"), [("local", 0, False), ("computer", 0, True), ("local", 1, True)]
)
def test_for_money_the_game_after_a_loss_on_time_can_be_played(opponent, delay, reloads):
    window = clocked(f"{OPENING}:0:0:1:00:0:0:0:0:10", str(delay), opponent=opponent)
    window.wait(61 + delay)
    if reloads:
        window.reload()
    assert window.view.state.result.ending is Ending.AWARDED
    window.click("Next game")
    for _ in range(6):
        act(window)
    assert window.view.state.result is None
    assert 40 < seconds(window) < 60


def test_a_match_that_left_the_active_list_keeps_its_clock_and_its_pause():
    window = clocked()
    window.click("Roll")
    window.wait(20.5)
    window.click("Pause")
    route = window.route
    for _ in range(9):
        window.go("new=local")
        act(window)
    window.go("")
    window.go(route)
    assert (seconds(window), "Resume" in window.labels) == (40, True)
