"""One player's side of a game with a friend: the history, and the secret that lets them add to it."""

from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum
from functools import cached_property

from barpoint.friend.chain import Chain, mac, whole_chain
from barpoint.friend.dealer import NOT_NOW, Dealer
from barpoint.friend.decisions import Decision, NoDouble, OutOfTime, Question, Reply, resignations
from barpoint.friend.errors import AnsweredError
from barpoint.friend.history import History, PendingResignation, SeatRequest
from barpoint.friend.turn_link import make_turn_link
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.events import Drop, Play, Resign
from barpoint.rules.match import Match
from barpoint.rules.plays import legal_plays, played
from barpoint.rules.state import State
from barpoint.text import t


class Status(Enum):
    TO_PLAY = "to play"
    TO_SEND = "to send"
    WAITING = "waiting"
    OVER = "over"
    ELSEWHERE = "elsewhere"
    DISPUTED = "disputed"


class SeatState(StrEnum):
    SEATED = "seated"
    ASKING = "asking"
    """The secret is new, and the other player has yet to agree to it."""
    UNSEATED = "unseated"
    """The friend has given the seat to another browser, and this player has yet to say whether that was them."""
    WITHDRAWN = "withdrawn"
    """The host has removed the invitation."""
    RETIRED = "retired"
    """The seat is another browser's. The secret never plays again, since its reveals are partly out."""


@dataclass(frozen=True)
class Game:
    """Immutable. Store each new Game before showing it: that is what makes a decision final."""

    secret: bytes = field(repr=False)
    seat: int
    history: History
    decided: Reply = ()
    """What the unfinished reply holds so far: the choice to roll, or the friend's resignation and its refusal."""
    sent: bool = False
    """Whether the reply has been copied, or a relay has taken it."""
    seat_state: SeatState = SeatState.SEATED
    unsure: bool = field(default=False, compare=False)
    """It came from a code or a backup, so this seat may have sent more than it knows of."""
    friends_reveal: bytes = b""
    """The friend's reveal of the roll that they are playing."""
    started: int = 0
    """When the sender's clock started, by this device's time; 0 until it has."""
    claimed: bool = False
    """The player has claimed a win on time. That is no result yet: a reply that still comes overrules it."""
    overruled: bool = False
    """Their claim has been overruled. Their clock waits until they have read that."""
    resignation_refused: bool = False
    """The friend has refused the pending resignation, and is playing on."""
    unseen: bool = False
    """The match has ended, or a rematch has been offered, and the player has not looked since."""
    agreed: tuple[SeatRequest, ...] = ()
    """The requests, for either seat, that the player has agreed to."""
    refused: tuple[bytes, ...] = ()
    """The commitments of the latest requests that either player has refused."""
    own_rematch: str = ""
    """The link of the rematch that the player has offered."""
    friends_rematch: str = ""

    @property
    def id(self) -> str:
        return self.history.id

    @property
    def name(self) -> str:
        return self.history.players[self.seat]

    @property
    def friend(self) -> str:
        return self.history.labels[1 - self.seat]

    @cached_property
    def link(self) -> str:
        """The history as a link: the reply to send, where this player has one."""
        return make_turn_link(self.history)

    @property
    def commitment(self) -> bytes:
        return self._own_chain[0]

    @property
    def is_seated(self) -> bool:
        return self.seat_state is SeatState.SEATED

    @property
    def has_reply(self) -> bool:
        return self.history.dealer.sender != self.seat

    @property
    def rolled(self) -> bool:
        """Whether the player has chosen to roll in this turn, and so can no longer double."""
        return NoDouble() in self.decided

    @property
    def status(self) -> Status:
        if self.history.disputed:
            return Status.DISPUTED
        if not self.is_seated:
            return Status.ELSEWHERE
        if self.has_reply and not (self.sent or self.claimed):
            return Status.TO_SEND
        if self.dealer.is_over:
            return Status.OVER
        return Status.WAITING if self.has_reply else Status.TO_PLAY

    @property
    def question(self) -> Question | None:
        return self._dealer_and_question[1]

    @property
    def dealer(self) -> Dealer:
        """Where the game stands as this player may see it, with the roll that is being played once they know it."""
        return self._dealer_and_question[0]

    @cached_property
    def match(self) -> Match:
        return self.history.match_at(self.dealer)

    @property
    def chains(self) -> tuple[Chain, ...]:
        """The reveals that are out, and all the rest of this player's own."""
        return self.history.chains_joined(self.seat, self._own_chain)

    @property
    def current_reveal(self) -> bytes:
        """Of the roll being played. Every decision before that roll is made, so the friend may see it at once."""
        index = self.dealer.revealed[self.seat]
        is_new = self.question is not None and index >= len(self.history.chains[self.seat])
        # The friend would put the roll before their resignation, where this reply has it after.
        return self._own_chain[index] if is_new and NoDouble() not in self.decided[1:] else b""

    def overrun(self, now: int) -> int | None:
        """How long ago the time of the player on turn ran out, if it has."""
        history = self.history
        over = now - self.started - history.terms.delay * 1000 - history.banks[history.dealer.sender]
        return over if self.started and over >= 0 and not (history.dealer.is_over or history.disputed) else None

    def timed_out(self, now: int) -> "Game":
        """With the match conceded, if this player's own time has run out."""
        is_lost = self.question and not self.unsure and self.overrun(now) is not None
        return replace(self.after(OutOfTime(), 0), unseen=True) if is_lost else self

    def after(self, decision: Decision, bank: int | None = None) -> "Game":
        """The game after a decision, with the reply made if nothing is left to decide. `bank` is the time left."""
        if self.question is None:
            raise AnsweredError(t("You have already answered this link."))
        if isinstance(decision, Resign) and decision.player != self.seat:
            raise IllegalActionError(NOT_NOW)
        if isinstance(decision, Play) and self.question is Question.PLAY:
            decision = _in_usual_order(self.dealer.state, decision)
        return replace(self, decided=(*self.decided, decision)).advanced(bank)

    def resigned(self, level: int, bank: int | None = None) -> "Game":
        """At any time. Facing a double it is a pass, which costs no more. Out of turn it is added to the last reply."""
        state = self.dealer.state
        if self.history.is_invitation or self.dealer.is_over or state.resignation or not self._can_play:
            raise IllegalActionError(NOT_NOW)
        resignation = resignations(state, self.seat)[:level][-1]
        if self.question:
            return self.after(Drop() if self.question is Question.TAKE else resignation, bank)
        if self.history.pending_resignation:
            raise IllegalActionError(NOT_NOW)
        pending = PendingResignation(
            resignation.level, mac(self.secret, self.history.transcript(self.seat, resignation) or "")
        )
        return replace(self, history=replace(self.history, pending_resignation=pending), sent=False)

    def advanced(self, bank: int | None = None) -> "Game":
        """With the friend's resignation taken in, and the reply made where nothing is left to decide."""
        history = self.history
        if self.has_reply or history.dealer.is_over or not self._can_play:
            return self
        has_resigned = any(isinstance(each, Resign) and each.player != self.seat for each in self.decided)
        if self.question and history.pending_resignation and not (has_resigned or self.dealer.state.resignation):
            return replace(
                self, decided=(*self.decided, Resign(1 - self.seat, history.pending_resignation.level))
            ).advanced(bank)
        if self.question:
            return self
        if has_resigned and history.pending_resignation:
            history = replace(history, macs=by_seat(history.macs, 1 - self.seat, history.pending_resignation.mac))
        if bank is not None:
            history = replace(history, banks=(history.banks[0], bank) if self.seat else (bank, history.banks[1]))
        return replace(self, decided=(), started=0).approving(history.after(self.decided, self.chains))

    def approving(self, history: History) -> "Game":
        """With a history whose last reply is this player's."""
        macs = by_seat(history.macs, self.seat, mac(self.secret, history.transcript(self.seat) or ""))
        return replace(self, history=replace(history, macs=macs), sent=False, friends_reveal=b"")

    @property
    def _can_play(self) -> bool:
        return self.is_seated and not self.history.disputed

    @property
    def _own_chain(self) -> Chain:
        return whole_chain(self.secret, self.seat, self.history.terms.rolls)

    @cached_property
    def _dealer_and_question(self) -> tuple[Dealer, Question | None]:
        if self.has_reply or not self._can_play:
            return self.history.with_roll(self.friends_reveal), None
        dealer, chains = self.history.dealer.copy(), self.chains
        for decision in self.decided:
            dealer.ask(chains)
            dealer.decide(decision)
        return dealer, dealer.ask(chains)


def marked_sent(stored: Game, sent: Game) -> Game:
    """Sending a reply commits the player to it, whatever another copy of the seat may have sent."""
    is_same = (stored.link, stored.seat_state) == (sent.link, sent.seat_state)
    is_news = not (stored.sent or stored.question) or stored.unsure
    return replace(stored, sent=True, unsure=False) if is_same and is_news else stored


def by_seat(values: tuple[bytes, ...], seat: int, value: bytes) -> tuple[bytes, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _in_usual_order(state: State, play: Play) -> Play:
    """So that the same play, made again in another browser, gives the same reply."""
    assert state.dice is not None
    result = played(state.position, state.dice, play.steps)
    same = (Play(legal.steps) for legal in legal_plays(state.position, state.dice) if legal.position == result)
    return next(same, play)
