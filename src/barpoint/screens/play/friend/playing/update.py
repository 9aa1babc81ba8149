"""Storing the player's decisions, and following the stored game."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import assert_never

from barpoint.components.game import model as board
from barpoint.components.game import update as board_update
from barpoint.friend.game import Game, Status
from barpoint.friend.history import SeatRequest
from barpoint.friend.live.status import ConnectionStatus
from barpoint.friend.seats import agree, refuse
from barpoint.rules.events import Event
from barpoint.rules.state import Phase
from barpoint.runtime.effects import cancel, focus, go, open_dialog, run, save, say, set_address, sound, toast
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games, sending
from barpoint.screens.play.friend.board_parts import Tick, board_of, replayed, ticks
from barpoint.screens.play.friend.games import ConnectionChanged, Loaded
from barpoint.screens.play.friend.playing import menus
from barpoint.screens.play.friend.playing import model as m
from barpoint.screens.play.friend.playing.model import Message, Playing
from barpoint.screens.play.friend.playing.view import REFUSED, status_line, view, was_resignation_refused
from barpoint.session.friend import decided, may_claim, record_at, started_clock
from barpoint.session.pending_play import Move
from barpoint.session.session import Session, session_for
from barpoint.storage.object_stores import FRIENDS, SETTINGS
from barpoint.text import t
from barpoint.ui.form_messages import Failed
from barpoint.ui.move_list import Show


def start(services: Services, game: Game, request: SeatRequest | None = None, second_guest: str = "") -> Start:
    """Show a game, with what the friend has just done played out."""
    results_from, preferences, device = m.first_results_from(game), services.preferences, services.device
    session = _session(game, results_from, games.is_live(services, game.history))
    session = session_for(services.store.active.with_steps(session.record), session, session.person_acts)
    shown = board_of(session, game.history, preferences)
    playing = Playing(game, shown, bool(device.relay_urls), device.now(), results_from, request, second_guest)
    is_old_news = game.has_reply and (game.sent or game.history.replies[-1]) and not game.unseen
    return SCREEN.start(
        playing,
        set_address(games.address_of(game)),
        run(games.show, game),
        run(ticks, game.history),
        *board_update.present(shown, () if is_old_news else playing.news),
        board_update.automatic_turn(session, preferences),
        *_background_effects(playing, None),
    )


def update(playing: Playing, message: Message, shared: Shared) -> Next[Playing, Message]:
    game = playing.game
    if isinstance(message, board.Decision):
        return _decide(playing, message, shared)
    if isinstance(message, m.Stored):
        return _follow(playing, message, shared)
    if isinstance(message, m.Change):
        return playing, [save(games.change, game.id, partial(_changed, playing, message))]
    if isinstance(message, m.Command):
        return playing, menus.command(playing, message, shared)
    if isinstance(message, sending.Message):
        words = t("Here is how our backgammon ended.") if game.dealer.is_over else t("Your turn at backgammon.")
        return playing, [sending.effect(message, game.link, words, game, shared)]
    match message:
        case m.Rematch():
            return playing, [save(games.offer_or_accept_rematch, game)]
        case m.ShowRequest():
            return replace(playing, opened_request=next(iter(playing.requests), None), second_guest=""), []
        case board.AskToResign():
            return playing, [open_dialog(menus.resign_question(game))]
        case Show(None):
            return replace(playing, shows_moves=not playing.shows_moves), []
        case Show(int(number)) if not game.history.dealer.is_over:
            return playing, replayed(playing.board, number)
    if playing.is_saving and isinstance(message, Move):
        return playing, []
    moved, after = board_update.update(playing.board, message)
    return replace(playing, board=moved), [*after, board_update.automatic_turn(moved.session, shared.preferences)]


def _decide(playing: Playing, decision: board.Decision, shared: Shared) -> Next[Playing, Message]:
    game, session = playing.game, playing.board.session
    end = m.result_on_show(game, playing.results_from)
    if isinstance(decision, board.NextGame):
        return _shown(playing if end is None else replace(playing, results_from=end + 1), game, shared)
    if playing.is_saving or end is not None or not (session.person_acts or isinstance(decision, board.Resign)):
        return playing, []
    event = board.choice_of(session, decision)
    return replace(playing, is_saving=True), [save(_store_decision, game, event).on_error(Failed)]


async def _store_decision(services: Services, seen: Game, event: Event | None) -> m.Saved:
    now = services.device.now()
    stored = await games.change(services, seen.id, lambda game: decided(game, seen, event, now))
    services.store.active.forget_steps(seen.id)
    return m.Saved(stored.game or seen)


def _changed(playing: Playing, message: m.Change, game: Game) -> Game:
    """`game` is the stored one, which may be later than the screen's."""
    match message:
        case m.AnswerRequest(commitment, agrees):
            request = next((each for each in playing.requests if each.commitment.hex() == commitment), None)
            if request is None:
                return game
            return agree(game, request) if agrees else refuse(game, request.commitment)
        case m.ConfirmUpToDate():
            return replace(game, unsure=False)
        case m.Claim():
            return replace(game, claimed=True) if may_claim(game, playing.now) else game
        case m.PlayOn():
            return replace(game, overruled=False)
    assert_never(message)


def _follow(playing: Playing, message: m.Stored, shared: Shared) -> Next[Playing, Message]:
    game = playing.game
    match message:
        case m.Saved(stored):
            playing, after = _shown(playing, stored, shared)
            return replace(playing, is_saving=False), after
        case Failed(error):
            return replace(playing, is_saving=False), [toast(error.message), run(games.load, game.id)]
        case StoreChanged(changes):
            if changes.touch(SETTINGS):
                playing = replace(playing, board=board_of(playing.board.session, game.history, shared.preferences))
            automatic = board_update.automatic_turn(playing.board.session, shared.preferences)
            is_stale = changes.touch(FRIENDS, None if game.own_rematch else game.id)
            loads = [run(games.load, game.id, changes).named("load")] * is_stale
            return playing, [*loads, *[automatic] * changes.touch(SETTINGS)]
        case Loaded(stored):
            if stored is None or stored.secret != game.secret or not stored.is_seated or stored.history.disputed:
                return playing, [go(f"friend={game.id}" if stored else "friends", replace=True)]
            return _shown(playing, stored, shared)
        case games.RematchLoaded(offer):
            if offer and playing.rematch and playing.rematch.history.is_invitation and not offer.history.is_invitation:
                return playing, [go(f"friend={offer.id}", replace=True)]
            return replace(playing, rematch=offer), []
        case ConnectionChanged(connection):
            return replace(playing, connection=connection), _on_connection_change(playing, connection)
        case Tick(now, is_seen):
            playing = replace(playing, now=now)
            if game.timed_out(now) is not game:
                return playing, [save(games.change, game.id, lambda stored: stored.timed_out(now))]
            is_seen = is_seen and not (playing.board.session.state.result or game.unsure)
            starts = is_seen and started_clock(game, now) is not game
            return playing, [save(games.change, game.id, lambda stored: started_clock(stored, now))] * starts
    assert_never(message)


def _on_connection_change(before: Playing, connection: ConnectionStatus) -> list[Effect[Message]]:
    game, phrase, after = before.game, connection.phrase, list[Effect[Message]]()
    if phrase and phrase != before.connection.phrase and phrase.key in menus.PHRASES:
        after.append(menus.said(game.friend, phrase.key))
    for request in connection.requests if before.has_refused_many else ():
        if request.seat == game.seat:
            after.append(save(games.change, game.id, partial(refuse, commitment=request.commitment)))
    return after


def _session(game: Game, results_from: int, is_live: bool, earlier: Session | None = None) -> Session:
    end = m.result_on_show(game, results_from)
    record = record_at(game.history, game.dealer, game.seat, end)
    if earlier and earlier.record.log == record.log:
        record = replace(record, steps=earlier.record.steps)
    is_next_game_ready = is_live or game.dealer.state.phase is not Phase.OPENING
    return session_for(record, earlier, game.question is not None if end is None else is_next_game_ready)


def _shown(before: Playing, game: Game, shared: Shared) -> Next[Playing, Message]:
    """With the board brought up to a stored game."""
    playing, was = replace(before, game=game), before.board.session
    session, after = _session(game, playing.results_from, playing.is_live, was), list[Effect[Message]]()
    if (session.record.log, session.person_acts) != (was.record.log, was.person_acts):
        by_hand = before.is_saving and was.pending is not None and was.pending.turn.is_complete
        shown, told = board_update.advance(before.board, session, by_hand)
        playing = replace(playing, board=shown)
        after += [*told, board_update.automatic_turn(session, shared.preferences)]
        if session.person_acts and not (was.person_acts or before.awaits_dice or session.state.result):
            after.append(sound("turn"))
    if playing.status is Status.TO_SEND and game.link != before.game.link and not session.person_acts:
        after += [say(status_line(playing, shared)), focus("#send")]
    if was_resignation_refused(playing) > was_resignation_refused(before):
        after.append(toast(REFUSED.fill(name=game.friend)))
    return playing, [*after, *_background_effects(playing, before)]


def _background_effects(playing: Playing, before: Playing | None) -> list[Effect[Message]]:
    game, after = playing.game, list[Effect[Message]]()
    if game.unseen:
        after.append(run(games.mark_seen, game.id).named("seen"))
    if game.own_rematch:
        after.append(run(games.follow_rematch, game).named("own_rematch"))
    if playing.is_clock_running != (before is not None and before.is_clock_running):
        after.append(run(_warn_on_leaving, game).named("warn") if playing.is_clock_running else cancel("warn"))
    return after


async def _warn_on_leaving(services: Services, game: Game) -> None:
    """Until it is cancelled, the browser asks before closing the page. Another screen gets a way back."""

    async def call_back() -> None:
        stored, route = await games.find(services, game.id), f"friend={game.id}"
        if stored and stored.question and stored.started and not services.history.route.startswith(route):
            words = t("Your clock is still running against {name}.", name=game.friend)
            services.toast(words, t("Back to the game"), lambda: services.go(route))

    services.device.confirm_leaving(True)
    try:
        await asyncio.Event().wait()
    finally:
        services.device.confirm_leaving(False)
        services.spawn(call_back())


SCREEN = Screen(update, view)
