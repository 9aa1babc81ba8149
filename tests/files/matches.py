"""Matches for the file tests, all made here."""

import io
import random
import zipfile
from functools import cache

from barpoint.formats import make_mat
from barpoint.rules import (
    Accept,
    Beaver,
    Double,
    Drop,
    IllegalPlay,
    Match,
    NextGame,
    Phase,
    Play,
    Position,
    Refuse,
    Resign,
    Roll,
    SetScore,
    Settings,
    SetUp,
    Skip,
    Step,
    Take,
)
from tests.rules.helpers import position, random_event, random_match

OPENING = (Roll(0, (3, 1)), Play((Step(8, 3), Step(6, 1))))
RULES = (
    Settings(1),
    Settings(3),
    Settings(5),
    Settings(3, crawford=False),
    Settings(0),
    Settings(0, jacoby=True, beavers=True),
)


@cache
def sample(seed):
    """A random match under one of the sets of rules, with cube actions and resignations."""
    return random_match(seed, RULES[seed % len(RULES)])


def played_on(match, seed, skips=False):
    """To the end of the game in hand."""
    rng = random.Random(seed)
    while match.state.phase is not Phase.OVER:
        state = match.state
        may_skip = skips and state.phase is Phase.ROLL and state.position.is_closed_out and not state.resignation
        match = match.after(Skip() if may_skip else random_event(state, rng))
    return match


def from_position(player, cube=(1, None), scores=(0, 0), crawford=False, length=7):
    board = position("bar 24 13x4 8x3 6x4 5x2", "bar 1 12x4 17x2 18 19x4 21x2")
    score = [SetScore(scores, crawford)] if scores != (0, 0) else []
    return Match.new(Settings(length), [*score, SetUp(board, player, *cube)])


def closed_out(player):
    board = position("13x3 6x2 5x2 4x2 3x2 2x2 1x2", "bar 19x14")
    return Match.new(Settings(3), [SetUp(board, player)])


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def long_session(games):
    """A money session as match text: one game over and over, with the score running on."""
    once = played_on(Match.new(Settings(0)), 3)
    head, *rows = make_mat(once).partition(" Game 1\n")
    result, moves = once.state.result, rows[1].partition("\n")[2]
    scores = ([game * result.points * (result.winner == seat) for seat in (0, 1)] for game in range(games))
    texts = (f" Game {n + 1}\n {f'Black : {a}':<31}White : {b}\n{moves}\n" for n, (a, b) in enumerate(scores))
    return (head + "".join(texts)).encode()


def only(results):
    (each,) = results
    return each


def results(match):
    ends = (game[-1].after if game else match.state for game in match.games())
    return [end.result and (end.result.winner, end.result.points) for end in ends]


def story(match):
    """The log as a file can tell it: each event with the checkers after it, and the results.

    Refused resignations are left out. Plays are compared by where they lead, since no file says which die bore off.
    """
    told = []
    for _, _, event, after in match.moments():
        if isinstance(event, Resign | Refuse):
            continue
        dice = sorted(event.dice) if isinstance(event, Roll) else None
        result = after.result and (after.result.winner, after.result.points)
        told.append((type(event).__name__, dice, after.seen_by(0), after.cube, after.scores, result, after.crawford))
    return told


@cache
def special_cases():
    """What random play from the opening position never or seldom makes, by name."""
    doubled = Match.new(Settings(0, beavers=True), [*OPENING, Double(), Beaver()])
    seven_pips = Position.of({24: 2, 13: 4, 8: 3, 7: 1, 6: 5}, {24: 2, 13: 5, 8: 2, 6: 4, 5: 2})
    illegal = [Roll(1, (2, 1)), IllegalPlay(seven_pips)]
    illegal_on_left = [Roll(1, (3, 1)), OPENING[1], Roll(0, (2, 1)), IllegalPlay(seven_pips)]
    last_checker = Match.new(Settings(5), [SetUp(position("1", "19x15"), 0), Roll(0, (6, 5))])
    two_turns = [*OPENING, Roll(1, (3, 1)), OPENING[1]]
    starts = {
        "beaver": doubled.after(Take()),
        "raccoon": doubled.after(Beaver(), Take()),
        "beaver dropped": doubled.after(Drop(), NextGame()),
        "beaver taken, then resigned": doubled.after(Take(), Resign(0, 2), Accept(), NextGame()),
        "opens at a score": Match.new(Settings(7), [SetScore((2, 5))]),
        "opens at Crawford": Match.new(Settings(7), [SetScore((6, 3), crawford=True)]),
        "set up, left to roll": from_position(0),
        "set up, right to roll and owning the cube": from_position(1, (2, 1), (2, 3)),
        "set up, left owning the cube": from_position(1, (4, 0), (1, 0), length=11),
        "illegal play on the right": Match.new(Settings(3), [*OPENING, *illegal]),
        "illegal play on the left": Match.new(Settings(3), illegal_on_left),
        "right closed out": closed_out(0),
        "left closed out": closed_out(1),
    }
    cases = {name: played_on(match, seed, skips=True) for seed, (name, match) in enumerate(starts.items())}
    return cases | {
        "resigned after a roll": Match.new(Settings(5), [*two_turns, Roll(0, (6, 2)), Resign(0, 2), Accept()]),
        "resigned though sure to win": last_checker.after(Resign(0, 1), Accept()),
        "unfinished": Match.new(Settings(5), [*two_turns, Roll(0, (6, 2))]),
    }
