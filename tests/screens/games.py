"""Plays the game screen with no browser."""

from barpoint.rules import Phase, legal_plays, pips
from barpoint.storage.preferences import Preferences
from tests.screens.window import Window

OPENING = "-b----E-C---eE---c-e----B-"
THREE_ONE = f"{OPENING}:0:0:1:31:0:0:0:0:10"


def window_with(route="", **preferences):
    window = Window()
    assert set(preferences) <= set(Preferences.__slots__)
    window.do(window.app.set_preferences, preferences)
    window.go(route)
    return window


def set_up(window, position="", **choices):
    """Start a game from the sheet."""
    window.go(f"setup={position}" if position else "setup")
    for name, value in choices.items():
        window.fill(name, value)
    window.click("Start")
    return window


def record_of(window):
    return window.app.screen.model.session.record


def racing_play(state):
    """The legal play that hits least and runs most, so that games are short."""

    def cost(play):
        return pips(play.position.opponent), sum(count * point**2 for point, count in enumerate(play.position.mover))

    return min(legal_plays(state.position, state.dice), key=cost)


def act(window):
    """Do the next thing that is asked of a person, and wait for what follows."""
    state, labels = window.view.state, window.labels
    if window.view.scene.movable:
        window.type_moves(" ".join(f"{step.source}/{step.target}" for step in racing_play(state).steps))
        window.click("Done")
    elif label := next((label for label in ("Accept", "Roll", "Take", "Done") if label in labels), None):
        window.click(label)
    window.wait(3)


def play_game(window):
    for _ in range(1000):
        if window.view.state.phase is Phase.OVER:
            return
        act(window)
    raise AssertionError(f"The game does not end: {window.text}")


def resign(window, offer="Resign the game"):
    for label in ("Menu", "Resign…", offer):
        window.click(label)
    window.wait(2)
