"""What each lesson's three positions must show, and the search for one that does."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from barpoint.coach.facts import FAR_HOME, anchors_of, back_checkers, closed_points
from barpoint.coach.leaks.position_kinds import PositionKind, position_kind
from barpoint.engine import Engine
from barpoint.rules import BAR, OFF, Settings, State
from barpoint.rules.position import HOME, NACKGAMMON_START
from barpoint.screens.learn.lessons import positions
from tools.puzzles.checking import Question, ask, confirmed, game, still_holds

MOST_GAMES = 3000
Test = Callable[[Question], object]
_STARTS = {"backgame": State(Settings(0), NACKGAMMON_START)}
"""From the usual start the engine seldom gets into a back game."""
_GAMES: dict[State | None, list[list[Question]]] = {}


def play(topic: str, *kinds: PositionKind, last_turn: int = 999) -> Callable[[Test], Test]:
    """A play with this main reason, in a position of one of these kinds, that also passes a test."""
    return lambda test: (
        lambda q: (
            q.state.dice
            and q.turn <= last_turn
            and (not kinds or position_kind(q.state.position) in kinds)
            and 0.1 < q.plays.best.chances.win < 0.97
            and (len(q.decision.options) > 3 or not q.state.position.has_contact)
            and test(q)
            and q.topic == topic
        )
    )


def makes(q: Question, point: int) -> bool:
    return q.state.position.mover[point] < 2 and point in q.plays.best.points - q.plays.played.points


def keeps(q: Question, *points: int) -> bool:
    return any(q.state.position.mover[each] > 1 for each in (q.plays.best.points - q.plays.played.points) & {*points})


def is_quiet(q: Question) -> bool:
    return not (q.plays.best.hits or q.plays.played.hits or q.state.position.mover[BAR])


def only_best_hits(q: Question, *points: int) -> bool:
    return not q.plays.played.hits and any(point in points for point in q.plays.best.hits)


def steps_to_the_edge(q: Question) -> bool:
    edge = q.plays.best.their_prime[-1] + 1
    return q.plays.best.mine[edge] > 0 and not (q.plays.played.mine[edge] or q.state.position.mover[edge])


def has_two_anchors(q: Question) -> bool:
    """After the best play, far behind, and with the other checkers still in play."""
    best = q.plays.best
    return sum(point >= FAR_HOME for point in best.anchors) == 2 and best.lead < -50 and best.buried < 3


def clears_the_rear(q: Question) -> bool:
    return q.plays.best.rearmost < q.plays.played.rearmost and not q.plays.best.shots


def cube(answer: str, test: Test) -> Test:
    return lambda q: q.decision.verdict and q.answer == answer and test(q) and q.topic


def wins(q: Question) -> float:
    """The doubler's."""
    assert q.decision.verdict
    return q.decision.verdict.chances.win


def gammons(q: Question) -> float:
    assert q.decision.verdict
    return q.decision.verdict.chances.win_gammon


Kind = PositionKind
_HOLDING, _BEARING_IN = (Kind.HOLDING_GAME, Kind.WAITING_FOR_A_SHOT), (Kind.BEARING_IN, Kind.BEAR_OFF_WITH_CONTACT)
WANTED: dict[str, tuple[Test, ...]] = {
    "opening": (
        play("points", last_turn=0)(lambda q: makes(q, 4)),
        play("hit", last_turn=1)(lambda q: only_best_hits(q, *range(13, 19))),
        play("points", last_turn=1)(lambda q: q.state.dice[0] == q.state.dice[1] and is_quiet(q)),
    ),
    "points": tuple(
        play("points", last_turn=9)(lambda q, point=point: q.turn > 2 and makes(q, point) and is_quiet(q))
        for point in (5, 4, 7)
    ),
    "anchors": (
        play("back", last_turn=9)(lambda q: makes(q, 20) and is_quiet(q)),
        play("back", last_turn=14)(lambda q: makes(q, 21) and not anchors_of(q.state.position.mover)),
        play("back", last_turn=20)(lambda q: keeps(q, 20, 21) and is_quiet(q)),
    ),
    "hitting": (
        play("hit", last_turn=9)(lambda q: q.turn > 2 and only_best_hits(q, *range(13, 22))),
        play("hit", last_turn=9)(
            lambda q: only_best_hits(q, 5) and q.plays.best.mine[5] == 1 and q.plays.best.chances.win > 0.42
        ),
        play("safety")(
            lambda q: q.plays.played.hits and not q.plays.best.hits and closed_points(q.state.position.opponent) > 3
        ),
    ),
    "blitz": (
        play("hit", last_turn=10)(
            lambda q: (
                q.plays.best.in_zone > 8
                and q.plays.best.home_points > 2
                and not q.plays.best.their_anchors
                and len(q.plays.best.hits) == 2
                and max(q.plays.best.hits) <= HOME
            )
        ),
        play("hit", Kind.BLITZ, last_turn=16)(lambda q: only_best_hits(q, *range(1, 7))),
        play("points", Kind.BLITZ, last_turn=20)(lambda q: q.plays.best.home_points > q.plays.played.home_points),
    ),
    "priming": (
        play("points", last_turn=16)(
            lambda q: len(q.plays.best.prime) == 5 > len(q.plays.played.prime) and is_quiet(q)
        ),
        play("points")(
            lambda q: (
                len(q.plays.best.prime) == 6 > len(q.plays.played.prime)
                and is_quiet(q)
                and any(makes(q, point) for point in q.plays.best.prime)
            )
        ),
        play("back", Kind.PRIME, Kind.PRIME_AGAINST_PRIME)(
            lambda q: len(q.plays.best.their_prime) > 3 and steps_to_the_edge(q) and is_quiet(q)
        ),
    ),
    "holding": (
        play("back", *_HOLDING)(
            lambda q: (
                keeps(q, 20, 21)
                and is_quiet(q)
                and q.plays.best.lead < -15
                and not back_checkers(q.state.position.opponent)
            )
        ),
        play("hit", *_HOLDING)(
            lambda q: (
                anchors_of(q.state.position.mover)
                and only_best_hits(q, *range(13, 20))
                and q.plays.best.home_points > 3
                and not back_checkers(q.state.position.opponent)
            )
        ),
        play("race", *_HOLDING)(
            lambda q: (
                q.state.position.mover[20] == 2
                and not q.plays.best.back_checkers
                and q.plays.best.lead > 0
                and is_quiet(q)
            )
        ),
    ),
    "backgame": (
        play("back")(
            lambda q: (
                has_two_anchors(q) and len(q.plays.played.anchors) < 2 and any(makes(q, at) for at in range(20, 24))
            )
        ),
        lambda q: (
            q.state.dice
            and has_two_anchors(q)
            and len(q.plays.played.anchors) < 2
            and is_quiet(q)
            and any(keeps(q, point) for point in range(20, 25))
            and q.topic
        ),
        play("hit", Kind.BACK_GAME)(lambda q: only_best_hits(q, *range(13, 24)) and q.plays.best.home_points > 2),
    ),
    "race": (
        play("race")(
            lambda q: (
                len(set(q.state.dice)) == 2
                and not q.plays.best.after.has_contact
                and q.plays.played.after.has_contact
                and q.plays.best.outside > 3
                and is_quiet(q)
            )
        ),
        play("race", Kind.RACE)(lambda q: q.plays.best.outside < q.plays.played.outside),
        play("off", Kind.BEAR_OFF)(
            lambda q: len(q.decision.options) > 2 and q.plays.best.mine[OFF] > q.plays.played.mine[OFF]
        ),
    ),
    "bearing_in": (
        play("race", Kind.BEARING_IN)(lambda q: clears_the_rear(q) and is_quiet(q) and q.plays.best.their_anchors),
        play("safety", Kind.BEARING_IN)(
            lambda q: not q.plays.best.shots and is_quiet(q) and q.plays.best.their_anchors
        ),
        play("safety", Kind.BEAR_OFF_WITH_CONTACT)(
            lambda q: clears_the_rear(q) and q.plays.best.mine[OFF] < q.plays.played.mine[OFF]
        ),
    ),
    "cube": (
        cube("double", lambda q: 0.68 < wins(q) < 0.74 and q.turn < 16 and q.decision.verdict.should_take),
        cube("take", lambda q: 0.7 < wins(q) < 0.76 and gammons(q) < 0.06 and q.turn < 30),
        cube("pass", lambda q: wins(q) < 0.74 and gammons(q) > 0.35),
    ),
}

AT_A_SCORE = (((5, 2), "double", "roll"), ((5, 2), "roll", "double"), ((5, 3), "pass", "take"))
"""The score in a match to 7, the answer there, and the other answer, which is right for money."""


async def first_that_fits(engine: Engine, start: State | None, test: Test, used: set[int]) -> Question | None:
    """No two positions come from one game."""
    games = _GAMES.setdefault(start, [])
    for number in range(MOST_GAMES):
        if number == len(games):
            games.append(await game(engine, number, start))
        for glance in filter(test, games[number] if number not in used else ()):
            if question := await confirmed(engine, glance, test):
                used.add(number)
                return question
    return None


async def at_a_score(engine: Engine, scores: tuple[int, int], answer: str, for_money: str) -> Question | None:
    """An early cube decision that the score turns round. The leader acts unless the answer is to double."""
    for number in range(MOST_GAMES):
        for glance in await game(engine, number, State(Settings(7), scores=scores)):
            leads = scores[glance.state.actor] == max(scores)
            if glance.answer != answer or leads == (answer == "double") or not 3 < glance.turn < 20:
                continue
            money = await ask(engine, replace(glance.state, settings=Settings(0), scores=(0, 0)), glance.turn, 2)
            if money and money.answer == for_money and (found := await confirmed(engine, glance, lambda q: q.topic)):
                return found
    return None


async def renew(engine: Engine) -> list[str]:
    """Replace each position that no longer holds. Returns the new ones, which are worth reading before they ship."""
    target, used, new = Path(positions.__file__), set[int](), []
    for key, lines in positions.POSITIONS.items():
        for number, line in enumerate(lines):
            if await still_holds(engine, line):
                continue
            if key == "score":
                found = await at_a_score(engine, *AT_A_SCORE[number])
            else:
                found = await first_that_fits(engine, _STARTS.get(key), WANTED[key][number], used)
            if not found:
                raise SystemExit(f"No game has a position {number + 1} for the lesson {key}.")
            target.write_text(target.read_text().replace(line, found.line))
            new.append(f"{key}: {found.line}")
    return new
