"""A play as bits: each step as its place among the points that its die can move from. Links rely on this form.

It takes more room than an index among the legal plays, but reading it needs no list of them.
"""

from barpoint.formats.links.bits import BitReader, BitWriter
from barpoint.rules.dice import moves_of
from barpoint.rules.plays import Step, Steps, sources, stepped
from barpoint.rules.state import State


def write_steps(bits: BitWriter, state: State, steps: Steps) -> None:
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


def read_steps(bits: BitReader, state: State) -> Steps:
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
