"""The animal that plays each of the computer's levels."""

from functools import cache
from typing import NamedTuple

from barpoint.text import t
from barpoint.ui.markup import Markup, h

_INK, _WHITE, _PINK = "#2a2118", "#fffaf0", "#f0a0a0"


class Character(NamedTuple):
    name: str
    backdrop: str
    shapes: tuple[tuple[str, str], ...]
    """Fills and paths on a grid of 64, centred on x = 0. Each is drawn twice, mirrored."""


def _oval(x: float, y: float, width: float, height: float = 0) -> str:
    return f"M{x - width:g} {y}a{width} {height or width} 0 1 0 0-.01z"


def _eye(x: float, y: float, size: float = 2.6) -> tuple[tuple[str, str], ...]:
    return (_INK, _oval(x, y, size)), (_WHITE, _oval(x + 0.7, y - 0.9, 0.9))


CHARACTERS = {
    "beginner": Character(
        t("Chick", context="animal"),
        "#7fb8d8",
        (
            ("#ffd84d", "M0 20C-4 13-2 9 0 8zM0 21c1-7 5-9 9-9-3 2-4 6-4 9z"),
            ("#ffd84d", _oval(0, 37, 20, 19)),
            ("#ffb36b", _oval(13, 41, 3.5, 2.5)),
            ("#f07f2a", "M-.2 36L6 40-.2 46z"),
            *_eye(8.5, 33),
        ),
    ),
    "casual": Character(
        t("Rabbit", context="animal"),
        "#79b78f",
        (
            (_WHITE, _oval(8, 19, 5.5, 15)),
            (_PINK, _oval(8, 19, 2.4, 10)),
            (_WHITE, _oval(0, 42, 18, 16)),
            ("#e8808c", "M-.2 43H3.2L-.2 47z"),
            (_INK, "M-.2 46H.5c0 3 3 4 5 2.5.5 2.5-4 3.5-5.7 1z"),
            *_eye(7.5, 39),
        ),
    ),
    "intermediate": Character(
        t("Frog", context="animal"),
        "#e8c77b",
        (
            ("#5aa846", _oval(12, 23, 9)),
            ("#5aa846", _oval(0, 38, 24, 16)),
            (_WHITE, _oval(12, 23, 6)),
            (_INK, "M-.2 44C7 44 13 42 16 38 14 45 7 48-.2 48z"),
            (_INK, _oval(3, 35, 0.9)),
            *_eye(11.5, 23, 3.2),
        ),
    ),
    "advanced": Character(
        t("Cat", context="animal"),
        "#d9938a",
        (
            ("#59616e", "M5 22L20 10l1 24z"),
            (_PINK, "M11 22l7-6 .5 11z"),
            ("#59616e", _oval(0, 37, 22, 18)),
            ("#d7e86a", "M4 35c2-6 10-6 12-2-2 5-9 6-12 2z"),
            (_INK, _oval(10, 34, 1.4, 3.4)),
            (_WHITE, _oval(3.6, 45.5, 4.4, 3.4) + "M9 44l17-3v1L9 45zM9 46l16 3v1L9 47z"),
            (_PINK, "M-.2 40.5H3L-.2 44z"),
        ),
    ),
    "expert": Character(
        t("Fox", context="animal"),
        "#4f8a86",
        (
            ("#e8762c", "M-.2 20H7L21 8l1 21 4 9L-.2 56z"),
            (_INK, "M12 20l7-6 .5 11z"),
            (_WHITE, "M26 38C14 34 6 40-.2 52v5C8 55 18 48 26 38z"),
            (_INK, _oval(0, 53, 3.4, 2.8)),
            *_eye(9, 34, 2.4),
        ),
    ),
    "world-class": Character(
        t("Owl", context="animal"),
        "#47528c",
        (
            ("#9a6b45", "M-.2 17C8 17 14 15 21 10c0 8 2 16 2 25 0 14-10 22-23.2 22z"),
            ("#f1dfc0", _oval(10, 33, 11)),
            ("#f5b82e", _oval(10, 33, 6.5) + "M-.2 38L4 41-.2 50z"),
            ("#6b472c", "M-.2 29C3 21 12 17 21 18 12 20 5 24-.2 33z"),
            *_eye(10, 33, 4),
        ),
    ),
    "grandmaster": Character(
        t("Lion", context="animal"),
        "#7c2f3e",
        (
            ("#b8621f", "M-.2 6L8 11l9-1 3 8 8 5-3 9 3 9-7 6-3 9-10-1-8.2 5z"),
            ("#f2b950", _oval(13, 20, 4.5)),
            ("#f2b950", _oval(0, 35, 16, 17)),
            (_WHITE, _oval(4.2, 43.5, 5.4, 4.4)),
            (_INK, "M-.2 37.5H4.5L.5 42.5V46H-.2zM3 28l8-3 .4 1.3-8 3z"),
            *_eye(7, 32, 2.1),
        ),
    ),
}


@cache
def face(level: str) -> Markup:
    character = CHARACTERS[level]
    paths = (
        (h("path", d=path, fill=fill), h("path", d=path, fill=fill, transform="scale(-1 1)"))
        for fill, path in character.shapes
    )
    return h(
        "svg.portrait",
        h("circle", cy=32, r=32, fill=character.backdrop),
        paths,
        viewBox="-32 0 64 64",
        aria_hidden="true",
    )
