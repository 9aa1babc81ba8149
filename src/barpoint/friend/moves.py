"""Decisions as bits."""

from barpoint.formats.bits import BitReader, BitWriter
from barpoint.formats.packed_steps import read_steps, write_steps
from barpoint.friend.table import Decision, Question, Table
from barpoint.rules.events import Play, Resign
from barpoint.rules.state import LEVEL_NAMES


def write_decision(bits: BitWriter, table: Table, question: Question, decision: Decision) -> None:
    bits.choice(question.value.index(type(decision)), len(question.value))
    if isinstance(decision, Resign):
        bits.choice(decision.level - 1, len(LEVEL_NAMES))
    elif isinstance(decision, Play):
        write_steps(bits, table.state, decision.steps)


def read_decision(bits: BitReader, table: Table, question: Question) -> Decision:
    kind = question.value[bits.choice(len(question.value))]
    if kind is Resign:
        return Resign(table.sender, bits.choice(len(LEVEL_NAMES)) + 1)
    if kind is Play:
        return Play(read_steps(bits, table.state))
    plain: Decision = kind()
    return plain
