"""The rules page, with a few sentences and a diagram for each part of the game, and the glossary."""

from barpoint.rules.plays import Step
from barpoint.rules.position import BAR, NACKGAMMON_START, START, Position
from barpoint.runtime.screen import Start, static
from barpoint.runtime.services import Services
from barpoint.text import local, t
from barpoint.ui.geometry import WIDE
from barpoint.ui.glossary import TERMS
from barpoint.ui.marks import picture
from barpoint.ui.markup import Markup, h, join
from barpoint.ui.scene import Arrows, CubeFace, Die, Scene
from barpoint.ui.views import Page


def _play(position: Position, *steps: Step) -> Scene:
    return Scene(position, dice=tuple(Die(step.die, True) for step in steps), arrows=(Arrows(steps),))


_SECTIONS = (
    (
        t("The race"),
        Scene(spotlight=frozenset(range(1, 7))),
        t("The starting position, with your home board marked"),
        t(
            "Each side has 15 checkers. Yours run from your 24 point down to your home board, points 1 to 6. Your "
            "opponent’s run the other way. Bring all 15 home and bear them off first, and you win."
        ),
        t("To start, each player throws one die, again on a tie. The higher plays both numbers."),
    ),
    (
        t("Moving"),
        _play(START, Step(13, 5), Step(24, 3)),
        t("A roll of 5-3 played from 13 to 8 and from 24 to 21"),
        t(
            "Each die is its own move, by two checkers or by the same one. Doubles play four times. A point with two "
            "or more opposing checkers is closed: you cannot land there, even on the way. A point holds any number of "
            "yours."
        ),
        t(
            "Play as much of the roll as you can. If either die could be played but not both, play the larger. With no "
            "legal play, your turn passes."
        ),
    ),
    (
        t("Hitting and entering"),
        _play(
            Position.of({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 16: 1, 13: 4, 8: 3, 6: 5}),
            Step(13, 4),
            Step(BAR, 3),
        ),
        t("A checker enters from the bar with a 3, and another hits a blot with a 4"),
        t("A lone checker is a blot. Land on one and it goes to the bar."),
        t(
            "With a checker on the bar, you must enter it in your opponent’s home board before you move any other. If "
            "all six points there are closed, you need not roll."
        ),
    ),
    (
        t("Bearing off"),
        _play(Position.of({5: 3, 4: 4, 3: 3, 2: 2, 1: 1}, {6: 4, 5: 4, 4: 3, 2: 2}), Step(5, 6), Step(3, 3)),
        t("A 6 bears off from the 5 point, the highest, and a 3 from the 3 point"),
        t(
            "Once all your checkers are home, a die takes one off the point of that number, or moves one as usual. A "
            "die higher than your highest checker takes that checker. If you are hit, you stop until all are home "
            "again."
        ),
        t(
            "Win before the loser has borne off a checker, and it is a gammon, worth double. If they also have one on "
            "the bar or in your home board, it is a backgammon, worth triple."
        ),
    ),
    (
        t("The cube"),
        Scene(
            Position.of({13: 2, 8: 3, 6: 4, 5: 3, 4: 3}, {24: 2, 13: 4, 8: 3, 6: 4, 5: 2}),
            cube=CubeFace(2, False, True),
        ),
        t("The cube, offered to your opponent at 2"),
        t(
            "In a match or money session, you may double before you roll. Your opponent passes and loses the old "
            "value, or takes, plays on for twice as much and alone may double next."
        ),
        t(
            "When a player first comes within one point of winning a match, the next game has no cube: the Crawford "
            "game. For money you can add the Jacoby rule (gammons count only once the cube is turned) and beavers "
            "(redouble at once and keep the cube). You can offer to resign a single game, a gammon or a backgammon."
        ),
    ),
    (
        t("Tavla, Portes and Nackgammon"),
        Scene(NACKGAMMON_START),
        t("The starting position of Nackgammon"),
        t(
            "Tavla, or Takhteh, has no cube and no triple win. A gammon, or mars, is worth 2 points. Whoever wins the "
            "opening throw rolls both dice afresh."
        ),
        t("Portes is the same, and the winner of a game starts the next."),
        t("Nackgammon has the standard rules, but each side starts with four back checkers."),
    ),
)


async def open_rules(services: Services, argument: str) -> Start:
    sections = (
        h("section.illustrated", h("div", h("h2", title), (h("p", text) for text in texts)), picture(WIDE, scene, alt))
        for title, scene, alt, *texts in _SECTIONS
    )
    onward = h("a.button.primary", t("Try it: a five-minute lesson"), href="#learn=direction")
    return static(Page(t("Rules"), join(sections, h("div.row", onward)), back="learn"))


async def open_glossary(services: Services, argument: str) -> Start:
    return static(Page(t("Glossary"), _all_terms(), back="learn"))


async def open_term(services: Services, key: str) -> Start:
    if key not in TERMS:
        return static(Page(t("Glossary"), _all_terms()))
    return static(Page(TERMS[key].name, h("p", TERMS[key].meaning)))


def _all_terms() -> Markup:
    terms = sorted(TERMS.values(), key=lambda term: local(term.name).casefold())
    rows = (h("div", h("dt", term.name), h("dd", term.meaning)) for term in terms)
    return h("dl.glossary", rows, tabindex=0)  # With nothing to focus, the keyboard could not scroll it.
