"""The order of play between friends: who decides what, when a roll is made, and which reveals must then be out.

The players send replies in turn. A reply is the sender's decisions and nothing else: rolls, new games and the
reveals that go out all follow from the decisions, the same way on both devices.
"""

from collections.abc import Sequence
from copy import copy

from barpoint.errors import BarpointError
from barpoint.formats.log import make_log, make_word
from barpoint.friend.chain import Chain, throws_for
from barpoint.friend.decisions import Decision, Handover, Interruption, NoDouble, OutOfTime, Question, is_final
from barpoint.friend.errors import WRONG_CHAIN, LinkError
from barpoint.friend.terms import GUEST, HOST, CubeMode, Terms
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.events import Accept, Event, NextGame, Resign, Roll
from barpoint.rules.referee import apply
from barpoint.rules.rolling import roll_from
from barpoint.rules.state import Phase, State
from barpoint.rules.time_control import forfeit
from barpoint.text import t

NOT_NOW = t("That cannot be done at this point of the game.")


class Dealer:
    """Deals one match, reply by reply. It starts just after the invitation, which is reply 0."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        opening = terms.opening()
        self.state = opening.state
        self.events, self.log = list(opening.events), make_log(opening.events)
        self.results: dict[int, State] = {}
        """How each game ended, by the index of the NextGame that follows it."""
        self.ends = [len(self.events)]
        """How many events there were at the end of each reply."""
        self.authors = [HOST]
        self.sender = GUEST
        """The seat whose turn it is to send."""
        self.interruptions: dict[tuple[int, int], Interruption] = {}
        """By their `decision_index`."""
        self.revealed = [0, 0]
        """The index of each player's last reveal."""
        self.next_roll = 1
        self._declined = False
        self._decided = 0

    @property
    def is_over(self) -> bool:
        return (self.state.match_winner if self.terms.length else self.state.result) is not None

    @property
    def decision_index(self) -> tuple[int, int]:
        """Of the next decision: the number of its reply, and its index in that."""
        return len(self.ends), self._decided

    def copy(self) -> "Dealer":
        dealer = copy(self)
        for name in ("events", "results", "ends", "authors", "interruptions", "revealed"):
            setattr(dealer, name, getattr(self, name).copy())
        return dealer

    def ask(self, chains: Sequence[Chain]) -> Question | None:
        """Do all that needs no decision. None means that the sender has nothing left to decide."""
        is_acceptance = len(self.ends) == 1
        while not (self.is_over or is_acceptance):
            state = self.state
            if state.phase is Phase.OVER:
                self.results[len(self.events)] = state
                self._apply(NextGame())
                # A roll that one player could already have seen is never used for the next game.
                self.next_roll = max(self.revealed) + 1
            elif state.phase is not Phase.OPENING and state.actor != self.sender:
                break
            elif question := self._question():
                return question
            elif self.revealed[1 - self.sender] >= self.next_roll:
                self._roll(chains)
            else:
                break
        return None

    def decide(self, decision: Decision) -> None:
        """Answer the question that `ask` has just returned, or put an interruption before the answer."""
        question = self._question()
        if question is None or (isinstance(decision, OutOfTime) and not self.terms.bank):
            raise IllegalActionError(NOT_NOW)
        if isinstance(decision, OutOfTime) or (isinstance(decision, Resign) and decision.player != self.sender):
            self.interruptions[self.decision_index] = decision
        elif type(decision) not in question.value:
            raise IllegalActionError(NOT_NOW)
        self._decided += 1
        if isinstance(decision, NoDouble):
            self._declined = True
        elif isinstance(decision, OutOfTime):
            self._apply(forfeit(self.state, self.sender))
        else:
            self._apply(decision)
        if isinstance(decision, Resign) and is_final(self.state, decision):
            self._apply(Accept())

    def end_reply(self) -> None:
        self._reveal(self.sender)
        self._end(self.sender)
        self.sender = 1 - self.sender

    def hand_over(self, handover: Handover) -> None:
        """A roll that both players know stands. A new chain never meets a reveal made before its commitment."""
        moved, other = handover.seat, 1 - handover.seat
        is_revealed = (
            moved == self.sender and self.revealed[moved] < handover.base == self.next_roll <= self.revealed[other]
        )
        if self.is_over or len(self.ends) == 1 or not (is_revealed or handover.base == self.revealed[moved]):
            raise IllegalActionError(NOT_NOW)
        if is_revealed:
            self.revealed[moved], self._declined = handover.base, True
        elif self.revealed[other] > self.revealed[moved]:
            self.next_roll = max(self.next_roll, self.revealed[other] + 1)
            if moved == self.sender:
                self._reveal(other)
        self.interruptions[self.decision_index] = handover
        self._end(other)

    def _reveal(self, giver: int) -> None:
        """Reveal the value for the next roll if that roll is the receiver's to see now."""
        state = self.state
        is_withheld = self.terms.cube is CubeMode.STRICT and self._may_double
        to_roll = state.phase is Phase.ROLL and state.turn != giver and not is_withheld
        if state.phase is Phase.OPENING or to_roll:
            if self.next_roll > self.terms.rolls:
                raise BarpointError(
                    t("This match has used all of its {rolls} rolls, and cannot go on.", rolls=self.terms.rolls)
                )
            self.revealed[giver] = self.next_roll

    def _end(self, author: int) -> None:
        self.ends.append(len(self.events))
        self.authors.append(author)
        self._decided = 0

    @property
    def _may_double(self) -> bool:
        return not self._declined and self.state.can_double

    def _question(self) -> Question | None:
        if self.state.resignation:
            return Question.RESIGNATION
        if self.state.phase is Phase.PLAY:
            return Question.PLAY
        if self.state.phase is Phase.DOUBLED:
            return Question.TAKE
        return Question.CUBE if self._may_double else None

    def _roll(self, chains: Sequence[Chain]) -> None:
        if min(map(len, chains)) <= self.next_roll:
            raise LinkError(WRONG_CHAIN)
        throws, is_opening = throws_for(chains, self.next_roll), self.state.phase is Phase.OPENING
        if is_opening:  # A chain's throws have the host's die first.
            throws = ((guest, host) for host, guest in throws)
        roll = roll_from(self.state, throws).roll
        assert roll
        self._apply(Roll(roll.player, (max(roll.dice), min(roll.dice))) if is_opening else roll)
        self.revealed[self.sender] = self.next_roll
        self.next_roll += 1
        self._declined = False

    def _apply(self, event: Event) -> None:
        self.state = apply(self.state, event)
        self.events.append(event)
        self.log = f"{self.log} {make_word(event)}".lstrip()
