"""A seeded player who does anything that is on offer."""

import random

from barpoint.rules.position import BAR
from barpoint.session.pending_play import Drag, Swap, Tap, Type, Undo
from barpoint.ui.actions import AskToDouble, Swipe
from barpoint.ui.views import BoardView

TEXTS = ("", " ", "0", "3", "-1", "99999999999", "1.5", "۳", "Ann", "<b>&\"'", "x" * 300, "24/18 13/11", "bar/20")


def run_monkey(window, seed, steps=40, stays_on=None):
    """If it wanders off, it returns to the route `stays_on` now and then."""
    chance = random.Random(seed)
    for step in range(steps):
        if stays_on is not None and step % 10 == 9 and window.route.partition("=")[0] != stays_on.partition("=")[0]:
            window.go(stays_on)
        chance.choice(_options(window, chance))()


def _options(window, chance):
    page, view = window.page, window.view
    options = [window.back, lambda: window.wait(chance.choice((1, 30)))]
    if controls := page.controls():
        # By kind, so that a long list does not crowd out the rest.
        kinds = {}
        for control in controls:
            kinds.setdefault(control["data-do"] or (control["href"] or "").partition("=")[0], []).append(control)
        options += [lambda each=each: window.activate(chance.choice(each)) for each in kinds.values()] * 2
    if fields := [each for each in page.fields() if each["type"] != "file" and "disabled" not in each]:
        options += [lambda: _fill(window, chance, chance.choice(fields))] * 4
    if isinstance(view, BoardView) and not window.display.dialog:
        options += [lambda: window.send(chance.choice(list(view.keys.values())))] * (4 if view.keys else 0)
        if window.app.screen.handles(Swipe):
            options.append(lambda: window.send(Swipe(chance.random() < 0.5)))
        if view.reach:
            options += [lambda: window.move(_move(view, chance))] * 8
        if window.app.screen.handles(AskToDouble) and any(each["data-do"] == "double" for each in controls):
            options.append(lambda: window.send(AskToDouble()))
    return options


def _fill(window, chance, field):
    if field.tag == "select":
        value = chance.choice(field.options)["value"]
    elif field["type"] == "range":
        value = str(chance.randint(int(field["min"] or 0), int(field["max"] or 100)))
    else:
        value = {"checkbox": chance.random() < 0.5, "radio": field["value"]}.get(field["type"], chance.choice(TEXTS))
    window.fill(field["name"], value)


def _move(view, chance):
    anywhere = chance.randint(0, BAR)
    source = chance.choice(sorted(view.scene.movable) or [anywhere])
    target = chance.choice(sorted(view.reach(source)) or [anywhere])
    likely = [Tap(source), Drag(source, target)] * 4
    return chance.choice([*likely, Tap(anywhere), Drag(anywhere, source), Type(chance.choice(TEXTS)), Swap(), Undo()])
