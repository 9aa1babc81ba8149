"""Moving checkers, showing what has happened, and the turns that play themselves."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Never

from barpoint.components.game.model import AskToResign, AutomaticChoice, GameBoard, Message
from barpoint.components.game.view import resign_question
from barpoint.errors import BarpointError
from barpoint.rules.events import Play
from barpoint.rules.match import Moment
from barpoint.runtime.effects import animate, cancel, go, open_dialog, run, say
from barpoint.runtime.screen import Effect, Next
from barpoint.runtime.services import Services
from barpoint.session import session as sessions
from barpoint.session.automatic import Automatic, next_automatic
from barpoint.session.session import Session, SetSteps
from barpoint.session.starting import as_preferences, usual_settings
from barpoint.storage.preferences import Preferences
from barpoint.text import sentences
from barpoint.text.language import in_use
from barpoint.ui.actions import AskToDouble
from barpoint.ui.cards import double_question
from barpoint.ui.move_list import Show, entries_for
from barpoint.ui.prompts import prompt
from barpoint.ui.scene import Die, Frame, frames_of, scene_of
from barpoint.ui.speech import describe, describe_move

NEXT_ACTION = "next_action"
"""The name of the effect that acts next without the player. There is one at most."""
_MOST_REPLAYED = 6
"""A screen that has fallen further behind than so many events jumps to where the game stands."""
_OPENING_THROW_MS = 1100


def update(board: GameBoard, message: Message | SetSteps) -> Next[GameBoard, Never]:
    record = board.session.record
    match message:
        case AskToDouble():
            return board, [open_dialog(double_question(board.session.state))]
        case AskToResign():
            return board, [open_dialog(resign_question(board))]
        case Show(number):
            return board, [go(f"replay={record.id}&at={len(record.match.events) if number is None else number}")]
    before, after = board.session, sessions.update(board.session, message)
    moved = GameBoard(after, board.seating, board.entries)
    if after.refusal:
        return moved, [say(after.refusal)]
    return moved, [run(_note_steps, before, after)]


def _note_steps(services: Services, before: Session, after: Session) -> None:
    services.store.active.put_steps(after.record)
    if (old := before.pending) and (new := after.pending) and new is not old:
        services.display.after_paint(lambda: services.display.say(describe_move(old, new)))


def advance(board: GameBoard, session: Session, by_hand: bool = False) -> Next[GameBoard, Never]:
    """Go on to a later session, and show and announce what has happened. A play made `by_hand` is on the board."""
    before = board.session
    refusal = [say(session.refusal)] if session.refusal else []
    if session.record.log == before.record.log:
        return replace(board, session=session), refusal
    news = session.news_since(before)
    is_same_game = len(news) + len(before.moments) == len(session.moments)
    entries = (*board.entries, *entries_for(news)) if is_same_game else tuple(entries_for(session.moments))
    board = GameBoard(session, board.seating, entries)
    return board, [*refusal, *present(board, news, by_hand)]


def present(board: GameBoard, news: Sequence[Moment] = (), by_hand: bool = False) -> list[Effect[Never]]:
    """Play out and announce these moments, then what the player should do."""
    shown = news if len(news) <= _MOST_REPLAYED else ()
    frames = [frame for moment in shown[by_hand:] for frame in frames_of(moment, board.seating.bottom)]
    frames += _opening_throw(board)
    effects = [animate(frames)] if frames else []
    effects.append(run(_announce, board, shown))
    return [*effects, run(_announce_result, board, news[-1])] if news and board.session.state.result else effects


def _opening_throw(board: GameBoard) -> list[Frame]:
    """Under rules where the starter rolls afresh, a look at the throw that chose them."""
    session, bottom = board.session, board.seating.bottom
    if not (session.opening_throws and session.state.settings.rules.rolls_afresh):
        return []
    first, second = session.opening_throws[-1]
    scene = replace(scene_of(session.state, bottom), dice=(Die(first, bottom == 1), Die(second, bottom == 0)))
    return [Frame(scene, _OPENING_THROW_MS)]


def _announce(services: Services, board: GameBoard, news: Sequence[Moment]) -> None:
    def speak() -> None:
        session, seating = board.session, board.seating
        told = (describe(moment, seating, seating.me) for moment in news if not moment.after.result)
        is_asked = session.person_acts and not (news and session.state.result)
        services.display.say(sentences(*told, is_asked and prompt(session.state, session.pending, seating)))

    services.display.after_paint(speak)


async def _announce_result(services: Services, board: GameBoard, last: Moment) -> None:
    await services.display.settled()
    services.display.say(describe(last, board.seating, board.seating.me))
    services.display.sound("end")
    if not ((preferences := services.preferences).has_played and preferences.knows_taps):
        # A newcomer's rules come from their language, and must outlast their first game.
        usual = as_preferences(usual_settings(preferences, in_use().code))
        services.set_preferences({"has_played": True, "knows_taps": True, **usual})


def automatic_turn(session: Session, preferences: Preferences) -> Effect[AutomaticChoice]:
    """Ask for this after each change of the session or the settings. It replaces the last `NEXT_ACTION`."""
    automatic = next_automatic(session, preferences)
    return run(_choose, session, automatic).named(NEXT_ACTION) if automatic else cancel(NEXT_ACTION)


async def _choose(services: Services, session: Session, automatic: Automatic) -> AutomaticChoice | None:
    choice = automatic.choice
    if automatic.is_best_play:
        try:
            engine = await services.device.engine()
            choice = Play((await engine.rank_plays(session.state))[0].steps)
        except BarpointError:  # With no engine, the player makes the play.
            return None
    await services.display.settled()
    await asyncio.sleep(automatic.delay_ms / 1000)
    return AutomaticChoice(choice)
