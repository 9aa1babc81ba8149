import asyncio
import time

import pytest

from barpoint.assets import static_file
from barpoint.coach.decisions import action_key, judge
from barpoint.coach.lessons import LESSONS
from barpoint.engine import local_engine
from barpoint.formats.ids.xgid import parse_xgid
from barpoint.formats.notation import parse_play
from barpoint.rules import Double, Drop, Play, Take, legal_plays
from barpoint.screens.learn.lessons.positions import POSITIONS
from barpoint.screens.play.daily import local_day, streak
from barpoint.storage.backup import backup_lines, restore_backup
from barpoint.text.figures import DAY, HOUR
from tests.needs import ROOT
from tests.screens.monkey import run_monkey
from tests.screens.test_lessons import answer
from tests.screens.window import Window
from tools.puzzles.daily import renew

PUZZLES = dict(line.split(" ", 1) for line in static_file("puzzles.txt").read_text().splitlines())
FROZEN = ROOT / "tests/frozen/backup-learning-v1.jsonl"
CUBE_ACTIONS = {"double": Double(), "roll": None, "take": Take(), "pass": Drop()}
OTHER_ACTION = {"double": "roll", "roll": "double", "take": "pass", "pass": "take"}


def test_every_answer_is_clearly_best_for_the_shipped_engine():
    async def doubtful(engine, answers):
        for xgid, key in answers.items():
            state = parse_xgid(xgid)
            action = Play(parse_play(state.position, state.dice, key)) if state.dice else CUBE_ACTIONS[key]
            decision = await judge(engine, state, action)
            if decision.chosen.equity - decision.options[1].equity < 0.04:
                yield xgid

    async def main():
        taught = dict(line.split(" ", 1) for lines in POSITIONS.values() for line in lines)
        assert (len(PUZZLES) >= 731, len(taught), list(POSITIONS)) == (True, 3 * len(LESSONS), list(LESSONS))
        assert [xgid async for xgid in doubtful(local_engine(), PUZZLES | taught)] == []

    asyncio.run(main())


def test_the_tool_keeps_a_sound_puzzle_on_its_day_and_replaces_a_wrong_one(tmp_path):
    xgid, key = next(each for each in PUZZLES.items() if each[1] in OTHER_ACTION)
    target, sound = tmp_path / "puzzles.txt", " ".join(list(PUZZLES.items())[-1])
    target.write_text(f"{xgid} {OTHER_ACTION[key]}\n{sound}\n")
    assert asyncio.run(renew(local_engine(), target, 2)) == 1
    new, kept = target.read_text().splitlines()
    assert kept == sound and new.split()[0] not in PUZZLES
    assert asyncio.run(renew(local_engine(), target, 2)) == 0


def play(window, rightly):
    state = window.view.state
    right = next(key for xgid, key in PUZZLES.items() if parse_xgid(xgid) == state)
    plays = (action_key(state, Play(play.steps)) for play in legal_plays(state.position, state.dice or (1, 2)))
    answer(window, right if rightly else OTHER_ACTION.get(right) or next(key for key in plays if key != right))
    return right


def next_day(window, days=1):
    window.wait(days * DAY / 1000)
    window.reload()


def test_everyone_has_the_same_puzzle_on_a_date_and_another_on_the_next():
    window, today = Window("daily"), Window("daily").view.state
    assert window.view.state == today
    next_day(window)
    assert window.view.state != today


def test_the_first_answer_stands_through_a_retry_a_reload_and_a_second_window():
    window = Window("daily")
    other = Window("daily", window.profile)
    play(window, rightly=False)
    window.click("Try again")
    play(window, rightly=True)
    play(other, rightly=True)
    assert "Missed." in other.text
    window.reload()
    assert "Missed." in window.text and "Share result" in window.labels


def test_the_streak_grows_is_shared_without_the_answer_and_breaks():
    window = Window("daily")
    play(window, rightly=False)
    next_day(window)
    right = play(window, rightly=True)
    window.click("Share result")
    assert window.device.clipboard.endswith("2027. 2 days in a row. 🟥🟩\nhttps://barpoint.example/#daily")
    assert right not in window.device.clipboard
    next_day(window, 2)
    play(window, rightly=True)
    assert "in a row." not in window.page.text.partition("Solved.")[2]


def test_an_answer_after_midnight_counts_for_its_own_day_and_offers_the_new_puzzle():
    window = Window("daily")
    window.wait(DAY / 1000)
    play(window, rightly=True)
    window.click("Today’s puzzle")
    play(window, rightly=True)
    assert "2 days in a row." in window.text


@pytest.mark.parametrize(("zone", "expected"), [("UTC0", 9), ("EAST-3", 10), ("WEST+11", 9)])
def test_the_day_follows_the_players_calendar(monkeypatch, zone, expected):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", zone)
        time.tzset()
        found = local_day(9 * DAY + 22 * HOUR)
    time.tzset()
    assert found == expected


@pytest.mark.parametrize(("days", "length"), [((), 0), ((10,), 1), ((8, 9), 2), ((7, 9, 10, 11), 2), ((7, 8), 0)])
def test_a_streak_lasts_until_a_whole_day_is_missed(days, length):
    assert len(streak(dict.fromkeys(days, False), 10)) == length


def test_a_backup_carries_lessons_and_puzzles_to_another_device():
    async def move(text, window):
        async def pieces():
            yield text.encode()

        await restore_backup(window.app.store, window.app.set_preferences, pieces())
        return "".join([lines async for lines in backup_lines(window.app.store, 0)])

    first, second = Window("daily"), Window("learn")
    second.do(move, first.do(move, FROZEN.read_text(), first), second)
    assert "1 of 11" in second.text and "1 of 12" in second.text
    second.click("Continue")
    assert second.route == "learn=race&position=2"
    second.go("daily")
    assert "Solved. 2 days in a row." in second.text


def test_monkey():
    run_monkey(Window("daily"), seed=3, stays_on="daily")
