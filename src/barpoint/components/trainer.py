"""What the trainers that ask for a number share: the running score, the verdict and the way to the next question."""

from typing import NamedTuple, Never

from barpoint.msg import Msg
from barpoint.runtime.effects import focus, say
from barpoint.runtime.screen import Next
from barpoint.text import joined, t
from barpoint.ui.markup import Markup, button


class Marks(NamedTuple):
    asked: int = 0
    right: int = 0
    verdict: str = ""


class NextQuestion(Msg): ...


def mark(marks: Marks, is_right: bool, detail: str) -> Next[Marks, Never]:
    verdict = joined(" · ", t("Right!") if is_right else t("Not quite"), detail)
    return Marks(marks.asked + 1, marks.right + is_right, verdict), [say(verdict), focus("#next-question")]


def score(marks: Marks) -> str:
    return t("{right} of {asked} right", right=marks.right, asked=marks.asked) if marks.asked else ""


def next_button() -> Markup:
    return button(t("Next"), NextQuestion(), kind="primary", id="next-question", aria_keyshortcuts="n")
