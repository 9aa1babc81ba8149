"""A friend as the opponent. The game's record is the truth here, and every decision is stored before it is shown."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.friend.dealer import NOT_NOW
from barpoint.friend.decisions import Decision, NoDouble, OutOfTime
from barpoint.friend.errors import AnsweredError
from barpoint.friend.game import Game, Status
from barpoint.friend.stored import Record
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.events import NextGame, Resign, Skip
from barpoint.rules.state import Phase
from barpoint.session.clock import Clock
from barpoint.session.opponents import Opponent
from barpoint.session.session import Choice, Intent, Session, check_turn, event_of, session_for
from barpoint.storage import friend_games
from barpoint.storage.store import Store
from barpoint.text import t

CLAIM_AFTER_MS = 15_000
"""How long after a friend's time has run out, as this device counts it, their own page has had to say so."""


class Friend(Opponent):
    def __init__(self, store: Store, game: Game, now: Callable[[], int], is_live: bool = False) -> None:
        super().__init__(store)
        self.game, self._now, self.is_live = game, now, is_live
        has_moved_on = game.status is Status.WAITING and game.dealer.state.phase is not Phase.OPENING
        self._unseen_from = len(game.dealer.events) if has_moved_on else self.news_from
        """The player has left the results that come before this place in the log."""

    def table(self, earlier: Session | None = None) -> Session:
        """The protocol starts the next game by itself, but the table lingers on a result until it has been seen."""
        game, saved = self.game, friend_games.saved_of(Record(self.game))
        end = self._lingering_at()
        if end is None:
            return session_for(self.store.active.with_steps(saved), earlier, game.question is not None)
        match = replace(saved.match, events=saved.match.events[:end], state=game.dealer.results[end])
        log = " ".join(saved.log.split()[:end])
        return session_for(replace(saved, match=match, log=log), earlier, self.next_game_is_ready)

    @property
    def next_game_is_ready(self) -> bool:
        return self._lingering_at() is not None and (self.is_live or self.game.dealer.state.phase is not Phase.OPENING)

    @property
    def news_from(self) -> int:
        """Where in the log this player's last decision, or else their friend's last message, begins."""
        history = self.game.history
        only_passed_on_a_share = self.game.has_reply and not history.messages[-1]
        return (0, 0, *history.dealer.ends)[-3 if only_passed_on_a_share else -2]

    @property
    def clock(self) -> Clock | None:
        """A player's time runs from when their turn is first on their screen, whether or not it stays there."""
        game, history = self.game, self.game.history
        if not history.terms.bank:
            return None
        is_running = game.started > 0 and (game.claimed or not game.dealer.is_over)
        runner = history.dealer.sender if is_running else None
        clock = Clock(history.terms.delay * 1000, history.banks, runner).after(self._now() - game.started)
        return clock.pressed(None) if game.claimed else clock

    @property
    def may_claim(self) -> bool:
        clock = self.clock
        return clock is not None and self.game.has_reply and (clock.overrun or 0) >= CLAIM_AFTER_MS

    def confirm(self, table: Session, intent: Intent) -> Session | Awaitable[Session]:
        assert isinstance(intent, Choice)
        if isinstance(event_of(table, intent), NextGame):
            self._unseen_from = max(self._unseen_from, (self._lingering_at() or -1) + 1)
            return self.table(table)
        return self._decide(table, intent)

    def keep(self, table: Session) -> Session:
        return table

    def keep_steps(self, table: Session) -> Session:
        self.store.active.put_steps(table.record)
        return table

    async def latest(self, table: Session) -> Session:
        self.game = await friend_games.find(await self.store.library(), self.game.id) or self.game
        latest = self.table(table)
        return table if (latest.record.log, latest.person_acts) == (table.record.log, table.person_acts) else latest

    async def change(self, work: Callable[[Game], Game]) -> None:
        library = await self.store.library()
        self.game = await friend_games.change(library, self.game.id, self._now(), lambda stored: work(present(stored)))

    async def mark_sent(self, game: Game, is_sent: bool = True) -> None:
        """To send a reply is to stand by it, whatever another copy of the seat may have sent."""
        await self.change(
            lambda stored: replace(stored, sent=is_sent, unsure=False) if stored.link == game.link else stored
        )

    async def start_clock(self) -> None:
        now = self._now()
        await self.change(lambda game: replace(game, started=now) if game.question and not game.started else game)

    async def claim(self) -> None:
        seen, may_claim = self.game, self.may_claim
        await self.change(lambda game: replace(game, claimed=True) if may_claim and game.link == seen.link else game)

    async def _decide(self, table: Session, choice: Choice) -> Session:
        event, seen, clock = event_of(table, choice), self.game, self.clock
        bank = clock.bank(seen.seat) if clock else None
        decision: object = NoDouble() if event is None or isinstance(event, Skip) else event
        if clock and clock.overrun is not None and seen.question:
            decision = OutOfTime()
        else:
            check_turn(table, choice)
        if not isinstance(decision, Decision):
            raise IllegalActionError(NOT_NOW)

        def decided(stored: Game) -> Game:
            was, state = table.state, stored.dealer.state
            if isinstance(decision, Resign):
                if (was.game, was.cube) == (state.game, state.cube):
                    return stored.resigned(decision.level, bank)
            elif (stored.history.messages, stored.decided) == (seen.history.messages, seen.decided):
                return stored.after(decision, bank)
            if stored.history.has_sent(seen.seat, len(seen.history.messages)):
                raise AnsweredError(t("This turn has been answered in another tab, and that answer stands."))
            raise AnsweredError(t("The game has just moved on. Look again."))

        await self.change(decided)
        self.store.active.forget_steps(seen.id)
        return self.table(table)

    def _lingering_at(self) -> int | None:
        return next((place for place in self.game.dealer.results if place >= self._unseen_from), None)


def present(stored: Game | None) -> Game:
    if stored is None:
        raise BarpointError(t("That game is not stored in this browser. Open its link, and you can carry on here."))
    return stored
