"""People who play each other in windows of separate browsers, by links or through simulated relays."""

import asyncio
import random

from barpoint.formats import make_play
from barpoint.friend.recovery import make_code
from barpoint.rules import legal_plays
from tests.friend.simulated import World
from tests.screens.fakes import Profile, VirtualTimeLoop
from tests.screens.window import Window

# Each side needs three or four rolls. The host is on roll, one point from the end of the match but with the cube alive.
LAST_ROLLS = "-BBB------------------bbb-:0:0:1:00:1:1:0:3:10"


class People:
    def __init__(self, live=True):
        self.loop, self.world = VirtualTimeLoop(), World(random.Random(0)) if live else None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        while tasks := asyncio.all_tasks(self.loop):
            for task in tasks:
                task.cancel()
            self.loop.run_for(0)
        self.loop.close()

    def open(self, link="friends"):
        window = Window(link.rpartition("#")[2], Profile(self.loop, self.world))
        window.wait(1)
        return window

    def start(self, route=f"friends={LAST_ROLLS}", names=("Ann", "Bob"), **choices):
        """A live game: its host, its guest and its invitation."""
        host = self.open(route)
        link = invite(host, names[0], **choices)
        guest = self.open(link)
        join(guest, names[1])
        return host, guest, link

    def seat(self, game):
        """A window with a game that was played up to here without one."""
        window = self.open()
        paste(window, make_code(game))
        if not game.dealer.is_over:
            window.click("It is up to date")
        return window


def click(window, label):
    window.click(label)
    window.wait(1)


def copied(window, label):
    window.device.clipboard = ""
    window.click(label)
    return window.device.clipboard


def invite(window, name, **choices):
    for field, value in {"name": name, **choices}.items():
        window.fill(field, value)
    click(window, "Make an invitation")
    return copied(window, "Copy invitation")


def join(window, name):
    window.fill("name", name)
    click(window, "Accept and play")


def follow(window, link):
    window.go(link.rpartition("#")[2])


def paste(window, text):
    window.go("open")
    window.fill("text", text)
    window.submit()


def menu(window, *labels):
    for label in ("Menu", *labels):
        window.click(label)
    window.wait(1)


def act(window):
    """Do the next thing on the board, if there is one. Whoever can turn the cube first does."""
    state = window.view.state
    if "Double" in window.labels and state.cube.owner is None:
        click(window, "Double")
    elif label := next((each for each in ("Take", "Roll", "Next game") if each in window.labels), None):
        click(window, label)
    elif window.model.board.session.pending:
        for play in legal_plays(state.position, state.dice)[:1]:
            window.type_moves(make_play(state.position, play.steps))
        click(window, "Done")
    else:
        return False
    return True


def play_turn(window):
    while act(window):
        pass


def play_out(*windows):
    while any(act(window) for window in windows):
        pass
    assert {window.view.title for window in windows} == {"Finished"}
