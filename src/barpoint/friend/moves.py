"""Decisions as bits.

A play is written step by step, each as its place among the checkers that could move. That takes about twice the room
of an index among the legal plays, but reading it needs no list of them.
"""

from barpoint.formats.bits import BitReader, BitWriter
from barpoint.friend.table import Decision, Question, Table
from barpoint.rules.dice import moves_of
from barpoint.rules.events import Play, Resign
from barpoint.rules.plays import Step, Steps, sources, stepped
from barpoint.rules.state import LEVEL_NAMES, State


def write_decision(bits: BitWriter, table: Table, question: Question, decision: Decision) -> None:
    bits.choice(question.value.index(type(decision)), len(question.value))
    if isinstance(decision, Resign):
        bits.choice(decision.level - 1, len(LEVEL_NAMES))
    elif isinstance(decision, Play):
        _write_steps(bits, table.state, decision.steps)


def read_decision(bits: BitReader, table: Table, question: Question) -> Decision:
    kind = question.value[bits.choice(len(question.value))]
    if kind is Resign:
        return Resign(table.sender, bits.choice(len(LEVEL_NAMES)) + 1)
    if kind is Play:
        return Play(_read_steps(bits, table.state))
    plain: Decision = kind()
    return plain


def _write_steps(bits: BitWriter, state: State, steps: Steps) -> None:
    assert state.dice is not None
    moves, position = moves_of(state.dice), state.position
    bits.choice(int(len(steps) < len(moves)), 2)
    if len(steps) < len(moves):
        bits.choice(len(steps), len(moves))
    if steps:
        bits.choice(moves.index(steps[0].die), len(set(moves)))
    for step in steps:
        options = sources(position, step.die)
        bits.choice(options.index(step.source), len(options))
        position = stepped(position, step)


def _read_steps(bits: BitReader, state: State) -> Steps:
    assert state.dice is not None
    moves, position, steps = moves_of(state.dice), state.position, []
    count = bits.choice(len(moves)) if bits.choice(2) else len(moves)
    if count and bits.choice(len(set(moves))):
        moves = moves[::-1]
    for die in moves[:count]:
        options = sources(position, die)
        steps.append(Step(options[bits.choice(len(options))], die))
        position = stepped(position, steps[-1])
    return tuple(steps)
