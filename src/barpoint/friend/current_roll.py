"""The roll that the sender is still playing, as the other player and any watcher see it."""

from barpoint.friend.chain import Chain, chain_below
from barpoint.friend.dealer import Dealer
from barpoint.friend.decisions import NoDouble, Question
from barpoint.friend.history import History


def is_due(history: History, reveal: bytes) -> bool:
    """Whether this is the sender's reveal of a roll for which the other's reveal is out."""
    dealer, seat = history.dealer, history.dealer.sender
    if (
        history.is_invitation
        or dealer.is_over
        or not dealer.revealed[seat] < dealer.next_roll <= dealer.revealed[1 - seat]
    ):
        return False
    return chain_below(reveal, seat, dealer.next_roll)[0] == history.commitments(seat)[-1]


def chains_with(history: History, reveal: bytes) -> tuple[Chain, ...]:
    """`reveal` is empty, or due."""
    seat = history.dealer.sender
    reveals = chain_below(reveal, seat, history.dealer.next_roll) if reveal else ()
    return tuple(
        (*chain, *reveals[len(chain) :]) if each == seat else chain for each, chain in enumerate(history.chains)
    )


def with_roll(history: History, reveal: bytes, is_out_of_time: bool = False) -> Dealer:
    """The history's dealer, with the sender's roll made if its reveal is known."""
    dealer = history.dealer
    is_known = not history.is_invitation and min(dealer.revealed) >= dealer.next_roll  # A handover kept it.
    if not (reveal or is_known or is_out_of_time):
        return dealer
    dealer, chains = dealer.copy(), chains_with(history, reveal)
    if (reveal or is_known) and dealer.ask(chains) is Question.CUBE:
        dealer.decide(NoDouble())
        dealer.ask(chains)
    if is_out_of_time:
        dealer.time_out()
    return dealer
