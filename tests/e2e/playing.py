"""Plays through the page contract, as a person would."""

import json
from pathlib import Path

from playwright.sync_api import expect

from barpoint.formats import parse_id
from barpoint.rules import BAR, OFF, Phase, legal_plays, pips

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def settings(**values):
    """A `before` hook that stores these settings, once. Animation is off unless they say otherwise."""
    text = json.dumps(json.dumps({"version": 1, "speed": "instant", **values}))
    script = f"if (!localStorage.getItem('barpoint.preferences')) localStorage.setItem('barpoint.preferences', {text})"
    return lambda page: page.add_init_script(script)


quick = settings()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def go(page, route):
    page.evaluate("route => { location.hash = route; }", route)


def xgid(page):
    return page.get_attribute("#board", "data-xgid").removeprefix("XGID=")


def expect_xgid(page, text):
    expect(page.locator("#board")).to_have_attribute("data-xgid", f"XGID={text}")


def target(page, point, bottom=True):
    """The target for a point in the numbering of the bottom or the top player."""
    name = {BAR: "bar", OFF: "off"}.get(point, point if bottom else 25 - point)
    return page.locator(f'#board [data-point="{name}"]')


def centre(locator):
    while (box := locator.bounding_box()) is None:  # A node can be redrawn between being found and being measured.
        locator.wait_for()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, source, goal, bottom=True):
    page.mouse.move(*centre(target(page, source, bottom)))
    page.mouse.down()
    page.mouse.move(*centre(target(page, goal, bottom)), steps=3)
    page.mouse.up()


def racing_play(state):
    """The legal play that hits least and runs most, so that games are short."""

    def cost(play):
        return pips(play.position.opponent), sum(count * point**2 for point, count in enumerate(play.position.mover))

    return min(legal_plays(state.position, state.dice), key=cost)


def next_prompt(page):
    """Wait until a person has something to do, and return the name of the action, or "end" at a result."""
    waiting = page.locator(
        "#dock [data-do=roll], #dock [data-do=take], #dock [data-do=done], #notice [data-do=accept], #notice .card h2"
    )
    while True:
        waiting.first.wait_for()
        actions = page.eval_on_selector_all("#dock [data-do], #notice [data-do]", "all => all.map(n => n.dataset.do)")
        for name in ("accept", "roll", "take", "done"):
            if name in actions:
                return name
        if "next_game" in actions or "rematch" in actions:
            return "end"


def play_game(page, make_play, press=None):
    """Play every turn of a person until the game ends. `make_play(page, state)` moves the checkers."""
    press = press or (lambda name: button(page, name).click())
    while (prompt := next_prompt(page)) != "end":
        before = xgid(page)
        if prompt != "done":
            press(prompt.title())
            continue
        state = parse_id(before)
        if state.phase is Phase.PLAY and legal_plays(state.position, state.dice):
            make_play(page, state)
            press("Done")
        elif state.can_double:
            press("Done")
        else:  # The turn passes by itself.
            expect(page.locator("#board")).not_to_have_attribute("data-xgid", f"XGID={before}")


def by_typing(page, state):
    steps = racing_play(state).steps
    page.keyboard.type(" ".join(f"{step.source}/{step.target}" for step in steps))
    page.keyboard.press("Enter")


def check_axe(page):
    assert axe_violations(page) == []


def axe_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    # The page has no link that skips within it. axe takes any link to a route for one, if it is scrolled out of sight.
    options = {"preload": False, "resultTypes": ["violations"], "rules": {"skip-link": {"enabled": False}}}
    violations = page.evaluate("options => axe.run(options).then(results => results.violations)", options)
    return [(each["id"], [node["html"][:160] for node in each["nodes"][:3]]) for each in violations]
