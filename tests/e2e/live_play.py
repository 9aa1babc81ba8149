"""Plays a live game from either side, in Playwright or Selenium, through the page contract."""

import time

from selenium.webdriver import Keys

from barpoint.formats import make_play, parse_id
from barpoint.rules import legal_plays
from tests.e2e.playing import racing_play

# The first thing that a player can do, and the position.
PROMPT = """[document.querySelector(`
    #notice :is([data-do=next_game], [data-do=rematch], [data-do=accept]),
    #dock :is(.spot-roll, .spot-take, .spot-done)
`)?.dataset.do ?? null, board.dataset.xgid]"""
PATIENCE_SECONDS = 90


class Seat:
    """A Playwright page. It presses keys, so that the guard against second taps never makes it wait."""

    def __init__(self, page):
        self.page = page

    def prompt(self):
        return tuple(self.page.evaluate(PROMPT))

    def press(self, action):
        self.page.locator(f"[data-do={action}]:enabled").first.press("Space")  # A quick second Enter is ignored.

    def type(self, text):
        self.page.locator("#typed").fill(text)
        self.page.keyboard.press("Enter")


class SeleniumSeat:
    def __init__(self, player):
        self.player, self.press = player, player.press

    def prompt(self):
        return tuple(self.player.driver.execute_script(f"return {PROMPT}"))

    def type(self, text):
        self.player.driver.execute_script("typed.focus()")
        self.player.driver.switch_to.active_element.send_keys(text, Keys.ENTER)


def waited(look):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return seen


def next_action(seat):
    """With the position. None while there is nothing to do, as in a turn with no legal play, which passes by itself."""
    action, xgid = seat.prompt()
    state = parse_id(xgid) if action in ("roll", "take", "done") else None
    is_stuck = action == "done" and state.dice and not legal_plays(state.position, state.dice)
    return (None if is_stuck else action), state


def act(seat, choose=None):
    """Do the next thing, and return what it was. `choose(action, state)` may turn the cube or pass."""
    action, state = before = waited(lambda: (seen := next_action(seat))[0] and seen)
    if action == "done" and state.dice:
        seat.type(make_play(state.position, racing_play(state).steps))
    seat.press(action := (state and choose and choose(action, state)) or action)
    waited(lambda: next_action(seat) != before)
    return action


def who_acts(seats):
    """None once the match is over for all."""

    def look():
        actions = [next_action(seat)[0] for seat in seats]
        acting = [seat for seat, action in zip(seats, actions, strict=True) if action not in (None, "rematch")]
        return acting or (set(actions) == {"rematch"} and [None])

    return waited(look)[0]


def play_turn(seats, choose=None):
    """Up to the end of one play, and return who made it."""
    while act(seat := who_acts(seats), choose) != "done":
        pass
    return seat


def play_out(seats, choose=None):
    """Returns what was done."""
    return [act(seat, choose) for seat in iter(lambda: who_acts(seats), None)]


def doubles_once(action, state):
    return "double" if action == "roll" and state.can_double and state.cube.owner is None else action
