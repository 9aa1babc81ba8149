"""The lessons on the rules: one small task for each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from barpoint.formats.notation import parse_play
from barpoint.rules.dice import Dice
from barpoint.rules.events import Double, Event, Roll, SetUp
from barpoint.rules.match import Match
from barpoint.rules.plays import Steps
from barpoint.rules.position import BAR, HOME, OFF, START, Position, rearmost
from barpoint.rules.referee import apply
from barpoint.rules.state import Phase, Settings, State
from barpoint.session.pending_play import Drag, Move, PendingPlay, Tap
from barpoint.text import t

LEARNER = 1
_NO_CUBE, _WITH_CUBE = Settings(1), Settings(0)


@dataclass(frozen=True, slots=True)
class BasicLesson:
    key: str
    title: str
    rule: str
    task: str
    state: State
    is_met: Callable[[State], bool]
    answer: str
    """One way to do it: a play in notation, or the word for a cube action."""
    praise: str
    advice: str
    """What to say after a legal try that misses the goal."""

    def is_passed_by(self, event: Event | None) -> bool:
        """Whether this action does the task. None is rolling without a double."""
        return event is not None and self.is_met(apply(self.state, event))


def answer_steps(lesson: BasicLesson) -> Steps:
    state = lesson.state
    return parse_play(state.position, state.dice, lesson.answer) if state.dice else ()


def steps_left(lesson: BasicLesson, made: Steps) -> Steps:
    """What remains of the answer, while it is being followed."""
    left = list(answer_steps(lesson))
    for step in made:
        left = [*left[: left.index(step)], *left[left.index(step) + 1 :]] if step in left else []
    return tuple(left)


def along_arrows(lesson: BasicLesson, play: PendingPlay, move: Move) -> Move:
    """A tap at the foot of an arrow follows the arrow, whichever die is first."""
    steps = (step for step in steps_left(lesson, play.turn.steps) if step in play.turn.legal_steps)
    return next((Drag(step.source, step.target) for step in steps if move == Tap(step.source)), move)


def _to_play(position: Position, dice: Dice) -> State:
    return Match.new(_NO_CUBE, [SetUp(position, LEARNER), Roll(LEARNER, dice)]).state


def _holds(wanted: Mapping[int, int]) -> Callable[[State], bool]:
    return lambda state: all(state.seen_by(LEARNER).mover[point] >= count for point, count in wanted.items())


_LESSONS = (
    BasicLesson(
        "direction",
        t("Race for home"),
        t(
            "Your checkers run round the board from point 24 down to point 1. Points 1 to 6 are your home. "
            "Your opponent runs the other way."
        ),
        t("You rolled 5 and 3. Tap the checker on 14, then tap it where it lands, to bring it home."),
        _to_play(Position.of({14: 1, 6: 4, 5: 5, 4: 5}, {6: 5, 5: 5, 4: 5}), (5, 3)),
        lambda state: rearmost(state.seen_by(LEARNER).mover) <= HOME,
        "14/6",
        t("Five points, then three more. Bring all 15 checkers home and take them off first, and you win."),
        t("One checker is still outside. Use both dice on the checker on 14."),
    ),
    BasicLesson(
        "dice",
        t("Two dice, two moves"),
        t(
            "This is how a game starts. Each die is a move of its own: play both with one checker, or one each with "
            "two."
        ),
        t("You rolled 3 and 1. Move one checker from 8 to 5, and one from 6 to 5."),
        _to_play(START, (3, 1)),
        _holds({5: 2}),
        "8/5 6/5",
        t("Two checkers together own a point. Experts play 3 and 1 just this way."),
        t("Both checkers should end on 5: the 3 from point 8, and the 1 from point 6."),
    ),
    BasicLesson(
        "doubles",
        t("Doubles count twice"),
        t("When both dice show the same number, you play that number four times."),
        t("You rolled two 4s. Move four checkers from 13 to 9."),
        _to_play(START, (4, 4)),
        _holds({9: 4}),
        "13/9(4)",
        t("Four moves from one roll. You may share them among your checkers as you like."),
        t("Play all four 4s from point 13."),
    ),
    BasicLesson(
        "closed",
        t("Closed points"),
        t("You cannot land on a point where your opponent has two or more checkers, not even between your two dice."),
        t("You rolled 5 and 6. Drag one checker from 24 to 13. Dots show where it can land."),
        _to_play(START, (5, 6)),
        _holds({13: 6}),
        "24/13",
        t("Point 19 is closed, so the 6 had to come first. Jumping over closed points is fine."),
        t("Move one checker from 24 to 18, and then the same checker on to 13."),
    ),
    BasicLesson(
        "prime",
        t("Build a wall"),
        t("Closed points in a row are a prime. No die can jump six in a row, so whatever is behind them is trapped."),
        t("You rolled 6 and 1. Close point 7 to complete your prime."),
        _to_play(Position.of({13: 2, 8: 3, 6: 4, 5: 2, 4: 2, 3: 2}, {24: 2, 13: 4, 8: 3, 6: 4, 5: 2}), (6, 1)),
        _holds(dict.fromkeys(range(3, 9), 2)),
        "13/7 8/7",
        t("Six in a row. The two checkers on point 1 cannot get out until you open it."),
        t("Point 7 needs two checkers: one from 13 and one from 8."),
    ),
    BasicLesson(
        "hit",
        t("Hit a blot"),
        t("A checker alone on a point is a blot. Land on it, and it goes to the bar in the middle to start all over."),
        t("You rolled 4 and 2. Hit the blot on 9, then play the 2 as you like."),
        _to_play(Position(START.mover, Position.of({}, {24: 1, 16: 1, 13: 5, 8: 3, 6: 5}).opponent), (4, 2)),
        lambda state: state.seen_by(LEARNER).opponent[BAR] > 0,
        "13/9* 13/11",
        t("A hit! Your own blots can be hit too, so checkers are safest in pairs."),
        t("The blot is still there. It is four points from your checkers on 13."),
    ),
    BasicLesson(
        "enter",
        t("Back from the bar"),
        t("A checker on the bar must enter before any other can move. A 1 enters on 24, a 2 on 23, and so on."),
        t("You were hit, and rolled 6 and 3. Enter from the bar, then play the other die."),
        _to_play(Position.of({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 4, 8: 3, 6: 4, 5: 2}), (6, 3)),
        lambda state: not state.seen_by(LEARNER).mover[BAR],
        "bar/22 13/7",
        t("The 6 was closed, so you entered with the 3. When both are closed, you lose your turn."),
        t("Tap your checker on the bar first."),
    ),
    BasicLesson(
        "off",
        t("Bear off"),
        t("Once all your checkers are home, you take them off the board. A 5 takes one off point 5, and so on."),
        t("You rolled 5 and 2. Tap the dice to play the 2 first. Bring the checker on 8 home, then bear one off."),
        _to_play(Position.of({8: 1, 6: 3, 5: 4, 4: 3, 3: 2, 2: 2}, {9: 2, 6: 4, 5: 4, 4: 3, 3: 2}), (2, 5)),
        _holds({OFF: 1}),
        "8/6 5/off",
        t("One off, 14 to go. A die larger than you need takes a checker off your highest point."),
        t("Use one die to bring the checker on 8 home, and the other to take a different checker off."),
    ),
    BasicLesson(
        "gammon",
        t("Win a gammon"),
        t(
            "A win is worth 1 point. Finish before your opponent has taken any checker off, and it is a gammon, worth "
            "2."
        ),
        t("You rolled 6 and 2. Bear off your last two checkers."),
        _to_play(Position.of({4: 1, 2: 1}, {14: 2, 9: 2, 6: 4, 5: 4, 4: 3}), (6, 2)),
        lambda state: state.result is not None and state.result.level == 2,
        "4/off 2/off",
        t("A gammon! With a loser’s checker still in your home or on the bar, it would be a backgammon, worth 3."),
        t("The 6 takes off the checker on 4, and the 2 takes off the other."),
    ),
    BasicLesson(
        "double",
        t("The doubling cube"),
        t(
            "Before you roll, you may offer to double the stakes with the cube, which shows 64 until it is used. "
            "Your opponent must take and play on, or pass and lose."
        ),
        t("This is your last roll, and 29 of 36 rolls win. Roll, or double first?"),
        Match.new(_WITH_CUBE, [SetUp(Position.of({4: 1, 1: 1}, {1: 1}), LEARNER)]).state,
        lambda state: state.phase is Phase.DOUBLED,
        "double",
        t("Right. Your opponent must now give up 1 point, or risk 2 on a long shot."),
        t("You would roll for 1 point, when you win four times in five. Raise the stakes first."),
    ),
    BasicLesson(
        "take",
        t("Take or pass"),
        t(
            "Pass a double and you lose 1 point. Take, and you play for 2, and only you may double next. "
            "Take if you win at least one game in four."
        ),
        t("You are doubled. Your opponent wins with 19 of 36 rolls, and otherwise you do. Take or pass?"),
        Match.new(_WITH_CUBE, [SetUp(Position.of({5: 1, 2: 1}, {1: 1}), 1 - LEARNER), Double()]).state,
        lambda state: state.result is None,
        "take",
        t("Right: you win nearly half the time. That is all you need for your first game."),
        t("You win 17 times in 36, far more than one in four. That is too good to give up."),
    ),
)
BASICS = {lesson.key: lesson for lesson in _LESSONS}
