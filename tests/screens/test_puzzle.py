"""The puzzle, on a screen that holds nothing else."""

import pytest

from barpoint.components import puzzle
from barpoint.errors import BarpointError
from barpoint.formats import parse_id
from barpoint.runtime.routing import Route
from barpoint.runtime.screen import Screen
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

OPENING = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
HOPELESS = "-AADAB---------------abbe-:0:0:-1:D:0:0:0:0:10"
CRAWFORD = "-b----E-C---eE---c-e----B-:0:0:1:00:4:0:1:5:10"


def update(model, message: puzzle.Message, shared):
    return puzzle.update(model, message, shared)


async def open_puzzle(services, argument):
    model, effects = puzzle.start(parse_id(argument))
    return Screen(update, lambda model, shared: puzzle.view(model, shared.preferences, "", None)).start(model, *effects)


class PuzzleRoute(Route):
    def load(self):
        return open_puzzle


def ask(position):
    return Window(f"puzzle={position}", routes={"puzzle": PuzzleRoute("train.puzzle:")})


def test_a_wrong_play_is_explained_and_can_be_tried_again():
    window = ask(OPENING)
    assert "Find the best play" in window.text and not window.view.scene.arrows
    window.type_moves("6/2")
    window.click("Done")
    assert window.model.decision.grade and "5 point" in window.text and window.view.scene.arrows
    window.click("Try again")
    window.type_moves("8/5 6/5")
    window.click("Done")
    assert "Right!" in window.text


def test_an_answer_that_could_not_be_marked_can_be_given_again():
    window = ask(HOPELESS)
    working = window.device.engine

    async def broken(background=False):
        raise BarpointError("The engine could not be downloaded.")

    window.device.engine = broken
    window.click("Take")
    assert "could not be downloaded" in window.toast
    window.device.engine = working
    window.click("Take")
    assert window.model.decision


def test_a_position_with_no_decision_asks_for_none():
    window = ask(CRAWFORD)
    assert "Who is the favourite?" in window.text and "Double" not in window.labels
    window.click("Show the answer")
    assert "You win" in window.text


@pytest.mark.parametrize("position", [OPENING, HOPELESS, CRAWFORD])
def test_monkey(position):
    run_monkey(ask(position), seed=2, steps=25, stays_on=f"puzzle={position}")
