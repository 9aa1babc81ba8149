"""A game with a friend as a session. The stored game is the truth, and each decision is stored before it is shown."""

from dataclasses import replace

from barpoint.friend.dealer import NOT_NOW, Dealer
from barpoint.friend.decisions import Decision, NoDouble
from barpoint.friend.errors import AnsweredError
from barpoint.friend.game import Game
from barpoint.friend.history import History
from barpoint.rules.errors import IllegalActionError
from barpoint.rules.events import Event, Resign, Skip
from barpoint.session.clock import Clock
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import t

CLAIM_AFTER_MS = 15_000
"""Once a friend's time has run out, as this device counts it, their own page gets this long to say so."""


def record_at(history: History, dealer: Dealer, seat: int | None, end: int | None = None) -> MatchRecord:
    """The match as it stands, or as it stood at the `end` of one of its games."""
    match, log = history.match_at(dealer), dealer.log
    if end is not None:
        match, log = replace(match, events=match.events[:end], state=dealer.results[end]), " ".join(log.split()[:end])
    return MatchRecord(history.id, Kind.FRIEND, match, log, 0, 0, seat)


def news_from(game: Game) -> int:
    """Where in the log this player's last decision, or else their friend's last reply, begins."""
    has_only_revealed = game.has_reply and not game.history.replies[-1]
    return (0, 0, *game.history.dealer.ends)[-3 if has_only_revealed else -2]


def clock_between(history: History, started: int, now: int) -> Clock | None:
    """A player's time runs from when their turn is first on their screen, whether or not it stays there."""
    if not history.terms.bank:
        return None
    runner = history.dealer.sender if started and not history.dealer.is_over else None
    return Clock(history.terms.delay * 1000, history.banks, runner).after(now - started)


def started_clock(game: Game, now: int) -> Game:
    return replace(game, started=now) if game.question and not (game.started or game.overruled) else game


def may_claim(game: Game, now: int) -> bool:
    return game.has_reply and not game.claimed and (game.overrun(now) or 0) >= CLAIM_AFTER_MS


def decided(stored: Game, seen: Game, event: Event | None, now: int) -> Game:
    """After a choice made on seeing `seen`. None is a roll. Raises a BarpointError if the game has moved on."""
    if (timed_out := stored.timed_out(now)) is not stored:
        return timed_out
    decision = NoDouble() if event is None or isinstance(event, Skip) else event
    if not isinstance(decision, Decision):
        raise IllegalActionError(NOT_NOW)
    clock, was, state = clock_between(stored.history, stored.started, now), seen.dealer.state, stored.dealer.state
    bank, stored = clock.bank(stored.seat) if clock else None, replace(stored, overruled=False)
    if isinstance(decision, Resign):
        if (was.game, was.cube) == (state.game, state.cube):
            return stored.resigned(decision.level, bank)
    elif (stored.history.replies, stored.decided) == (seen.history.replies, seen.decided):
        return stored.after(decision, bank)
    if stored.history.has_sent(seen.seat, len(seen.history.replies)):
        raise AnsweredError(t("This turn has been answered in another tab, and that answer stands."))
    raise AnsweredError(t("The game has just moved on. Look again."))
