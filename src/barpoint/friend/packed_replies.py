"""A reply's decisions as bits. Interruptions are written apart, so these bits are the same in every version."""

from collections.abc import Mapping, Sequence

from barpoint.formats.links.bits import BitReader, BitWriter, read_steps, write_steps
from barpoint.friend.chain import Chain
from barpoint.friend.dealer import NOT_NOW, Dealer
from barpoint.friend.decisions import Decision, Handover, Interruption, Question, Reply, in_words
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.events import Play, Resign
from barpoint.rules.state import LEVEL_NAMES


def write_reply(bits: BitWriter, dealer: Dealer, chains: Sequence[Chain], reply: Reply) -> None:
    """The dealer deals it too."""
    decisions = iter(reply)
    while question := dealer.ask(chains):
        decision, index, state = next(decisions), dealer.decision_index, dealer.state
        dealer.decide(decision)
        if index in dealer.interruptions:
            continue
        bits.choice(question.value.index(type(decision)), len(question.value))
        if isinstance(decision, Resign):
            bits.choice(decision.level - 1, len(LEVEL_NAMES))
        elif isinstance(decision, Play):
            write_steps(bits, state, decision.steps)
    dealer.end_reply()


def read_reply(
    bits: BitReader, dealer: Dealer, chains: Sequence[Chain], interruptions: Mapping[tuple[int, int], Interruption]
) -> str:
    """Deal the next reply, and return it in words."""
    if isinstance(handover := interruptions.get(dealer.decision_index), Handover):
        dealer.hand_over(handover)
        return in_words(handover)
    if dealer.is_over:
        raise IllegalActionError(NOT_NOW)
    decisions = []
    while question := dealer.ask(chains):
        interruption = interruptions.get(dealer.decision_index)
        decisions.append(interruption if isinstance(interruption, Decision) else _read_decision(bits, dealer, question))
        dealer.decide(decisions[-1])
    dealer.end_reply()
    return in_words(tuple(decisions))


def _read_decision(bits: BitReader, dealer: Dealer, question: Question) -> Decision:
    kind = question.value[bits.choice(len(question.value))]
    if kind is Resign:
        return Resign(dealer.sender, bits.choice(len(LEVEL_NAMES)) + 1)
    if kind is Play:
        return Play(read_steps(bits, dealer.state))
    plain: Decision = kind()
    return plain
