"""The analysis panel, on a screen that holds nothing else."""

import re
from dataclasses import replace

import pytest

from barpoint.components import analysis
from barpoint.errors import BarpointError
from barpoint.formats import make_play, make_xgid, parse_id
from barpoint.formats.links.position import parse_position_link
from barpoint.runtime.routing import Route
from barpoint.runtime.screen import Screen
from barpoint.ui.diagram import Look, as_drawn, diagram, standalone
from barpoint.ui.scene import Scene
from barpoint.ui.seating import Seating
from barpoint.ui.views import BoardView
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

START = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
RACE = "-ABBA--A-------------bbb--"
SEATING = Seating(("<img>", "Bo"))


def update(model, message: analysis.Message, shared):
    return analysis.update(model, message)


def view(model, shared):
    panel = analysis.card(model, SEATING, analysis.Extras())
    return analysis.on_board(BoardView("", model.state, SEATING, Scene(), panel=panel), model)


async def open_panel(services, argument):
    model, effects = analysis.start(parse_position_link(argument), services.preferences)
    return Screen(update, view).start(model, *effects)


class PanelRoute(Route):
    def load(self):
        return open_panel


def panel(position, profile=None, figures=True):
    window = Window(f"panel={position}", profile, {"panel": PanelRoute("analyse.panel:")})
    if figures and "Show figures" in window.labels:
        window.click("Show figures")
    return window


def test_it_starts_plain_and_remembers_a_request_for_figures():
    window = panel(START, figures=False)
    assert "Best: 8/5 6/5" in window.text and "5 point" in window.text
    assert not re.search(r"Equity|Depth|\d\.\d{3}", window.text)
    window.click("Show figures")
    window.reload()
    assert "Equity" in window.text and "Rollout" in window.labels


@pytest.mark.parametrize(
    ("position", "tabs"),
    [
        (f"{RACE}:0:0:-1:21:0:0:0:0:10", "Replies,Take points,Race,Rollout"),
        (f"{RACE}:0:0:1:00:2:3:0:7:10", "Every score,Take points,Race,Rollout"),
        (f"{RACE}:1:1:1:D:0:0:3:0:10", "Every score,Take points,Race,Rollout"),
        (f"{RACE}:0:0:1:B:0:0:2:0:10", "Take points,Race,Rollout"),
        (f"{RACE}:1:-1:1:00:0:0:0:0:10", "Take points,Race,Rollout"),
        (f"{RACE}:0:0:1:00:4:1:1:5:10", "Every score,Take points,Race,Rollout"),
        (f"{RACE}:0:0:1:00:2:1:0:5:00&rules=portes", "Take points,Race,Rollout"),
        ("-A----------------------b-:0:0:1:21:0:0:0:1:10", "Take points,Race,Rollout"),
        ("------E------------bbbbbbA:0:0:1:21:0:0:0:0:10", "Take points,Race"),
    ],
)
def test_any_position_has_every_tool_that_fits_it(position, tabs):
    window = panel(position)
    assert ",".join(each.label for each in window.page.controls() if each["data-do"] == "toggle_tool") == tabs
    texts = []
    for tab in tabs.split(","):
        window.click(tab)
        for table in ("take", "gammon") if tab == "Take points" else ():
            window.fill("table", table)
            texts.append(window.view.panel)
        texts.append(window.view.panel)
    if "Rollout" in tabs:
        window.click("Roll out")
        window.wait(5)
        assert "±0." in window.text and "More trials" in window.labels
    window.click("Copy as text")
    state = window.model.state
    assert make_xgid(parse_id(window.device.clipboard)) == make_xgid(state, state.actor)
    assert not re.search(r"<img|\bnan\b|\binf\b|None|Thinking", "".join([*texts, window.device.clipboard]))
    assert window.view.scene.position == state.seen_by(1)


def test_a_play_made_on_the_board_joins_the_list_at_the_full_depth():
    window = panel(START)
    worst = window.model.plays[-1].play
    name = make_play(window.model.state.position, worst.steps)
    assert worst.depth < 2 and name not in window.text
    window.type_moves(name)
    assert window.model.plays[window.model.shown].play.depth == 2
    assert f"If you play {name}:" in window.text and window.view.scene.position == worst.position
    window.click("Undo")
    assert len(window.view.scene.trail) == 1
    window.click("8/5 6/5")
    assert len(window.view.scene.arrows) == 1
    window.key("a")
    assert window.view.scene.position == window.model.positions[0]
    window.tap(6)
    assert window.view.scene.position == window.model.state.position


def test_a_diagram_can_leave_out_the_answer_and_the_names():
    window, bare = panel(START), Look(False, False, True)
    for _ in ("arrows", "result"):
        board = replace(window.view, seating=Seating(("Ann", "Zed")))
        assert all(re.search(word, diagram(board, False, Look())) for word in ("Zed", "arrow|arrived"))
        drawn = diagram(board, False, bare) + standalone([], as_drawn(board, bare))
        assert not re.search("Ann|Zed|arrow|arrived", drawn)
        assert as_drawn(board, bare).scene.position == window.model.state.position
        window.click("Show result")


def test_a_failed_search_is_asked_again_only_on_request():
    window = panel(START)
    working, calls = window.device.engine, []

    async def broken(background=False):
        calls.append(1)
        raise BarpointError("No engine.")

    window.device.engine = broken
    window.fill("depth", "3")
    window.click("All plays")
    assert "No engine." in window.text and len(calls) == 1
    window.device.engine = working
    window.click("Try again")
    assert window.model.found_depth == 3 and "No engine." not in window.text


def test_a_rollout_runs_in_one_tab_and_another_can_take_it_up():
    first = panel(f"{RACE}:0:0:1:00:0:0:0:0:10")
    first.click("Rollout")
    first.fill("full_rollout", "on")
    first.click("Roll out")
    assert "Stop" in first.labels
    second = panel(f"{RACE}:0:0:1:00:0:0:0:0:10", first.profile)
    second.click("Rollout")
    assert "Running in another tab" in second.text and "Continue" not in second.labels
    first.close()
    second.wait(3)
    assert 0 < second.model.tools.rollout.played < 1296
    second.click("Continue")
    second.click("Stop")
    second.click("Continue")
    second.wait(5)
    second.reload()
    second.click("Rollout")
    assert "Full · 1,296 trials" in second.text


@pytest.mark.parametrize("dice", ["21", "00"])
def test_monkey(dice):
    position = f"{RACE}:0:0:1:{dice}:0:0:0:5:10"
    run_monkey(panel(position), seed=1, steps=60, stays_on=f"panel={position}")
