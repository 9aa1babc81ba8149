"""The board of a game, with its status line, buttons, move list and the questions about a resignation."""

from barpoint.components.game.model import Accept, GameBoard, NextGame, Refuse, Resign
from barpoint.rules import events
from barpoint.rules.match import Moment
from barpoint.rules.position import BAR
from barpoint.rules.state import Phase, State
from barpoint.runtime.screen import Shared
from barpoint.session.session import Session
from barpoint.storage.preferences import Preferences
from barpoint.text import joined, sentences, t
from barpoint.ui.cards import worth
from barpoint.ui.dock import turn_buttons
from barpoint.ui.markup import NOTHING, Markup, button, h, join
from barpoint.ui.move_list import Show, plain_move_list
from barpoint.ui.prompts import prompt
from barpoint.ui.scene import last_play, scene_of
from barpoint.ui.seating import Seating
from barpoint.ui.speech import OFFERS, RULES_NAMES, describe, dice_text, format_name, points_text
from barpoint.ui.strips import crawford_word
from barpoint.ui.views import BoardView, Page

_EVENTS_WITH_TIPS = 8
_LEVELS = {1: t("A single game"), 2: t("A gammon"), 3: t("A backgammon")}
_KEYS = {"m": Show()}


def view(
    board: GameBoard, shared: Shared, tools: Markup = NOTHING, notice: Markup = NOTHING, subtitle: str = ""
) -> BoardView:
    """The screen gives its `tools`, and as `notice` its result card or any other. It changes more with `replace`."""
    session, seating, state = board.session, board.seating, board.session.state
    # While the last checkers are on their way, the score and the words must not give the result away.
    is_ending = state.result is not None and shared.is_animating
    must_answer = state.resignation and session.person_acts
    return BoardView(
        format_name(state.settings),
        state,
        seating,
        scene_of(state, seating.bottom, session.pending, last_play(session.moments)),
        status="" if is_ending else status(session, seating, shared.preferences),
        alert=bool(session.refusal),
        dock=_dock(session),
        notice=notice or (resignation_card(state, seating) if must_answer else NOTHING),
        panel=plain_move_list(board.entries, seating),
        numbers_stay=session.record.me is not None,
        tools=tools,
        subtitle=joined(" · ", crawford_word(state) or subtitle, RULES_NAMES.get(state.settings.rules)),
        holds_score=is_ending,
        is_game=True,
        reach=board.reach,
        keys=_KEYS,
        match=session.record.match,
    )


def next_game_button() -> Markup:
    return button(t("Next game"), NextGame(), kind="primary")


def resignation_card(state: State, seating: Seating) -> Markup:
    assert state.resignation is not None
    player = state.resignation.player
    level = min(state.resignation.level, state.levels_that_count(1 - player)[-1])
    return h(
        "div.card",
        h("h2", seating.about(player, t("You resign"), t("{name} resigns"), t("The computer resigns"))),
        state.settings.length != 1 and h("p", sentences(OFFERS[level], worth(state.cube.value * level))),
        h("div.row", button(t("Accept"), Accept(), kind="primary"), button(t("Play on"), Refuse())),
    )


def _dock(session: Session) -> Markup:
    if not session.person_acts or session.entered is not None:
        return NOTHING
    return turn_buttons(session.state, session.pending)


def status(session: Session, seating: Seating, preferences: Preferences) -> str:
    state, last = session.state, session.moments[-1] if session.moments else None
    if session.refusal:
        return session.refusal
    if session.entered is not None:
        return t("Throw your own dice and enter them.")
    news = news_of(last, seating) if last and not session.record.steps and state.phase is not Phase.OVER else ""
    ties = [] if state.settings.rules.rolls_afresh else session.opening_throws
    if news and ties:
        news = sentences(t("A tie at {face}.", face=str(ties[0][0])), news)
    if not session.person_acts:
        thinking = t("Thinking…"), t("{name} is thinking…"), t("The computer is thinking…")
        return sentences(news, thinking[0] if news else seating.about(state.actor, *thinking))
    return sentences(news, prompt(state, session.pending, seating), _tip(session, preferences))


def _tip(session: Session, preferences: Preferences) -> str:
    """In the first turns of a first game."""
    pending, state = session.pending, session.state
    if len(session.moments) >= _EVENTS_WITH_TIPS or state.resignation:
        return ""
    if pending and not pending.turn.is_complete:
        return "" if preferences.has_played or pending.turn.steps else t("Tap a ringed checker, or drag it.")
    if preferences.knows_taps:
        return ""
    if pending:
        return t("Or tap the dice.") if pending.turn.steps else ""
    return t("You can tap the board to roll.") if state.phase is Phase.ROLL and not state.position.is_closed_out else ""


def news_of(last: Moment, seating: Seating) -> str:
    """What just happened, where the board alone might not make it plain."""
    before, event = last.before, last.event
    if isinstance(event, events.Roll) and before.phase is not Phase.OPENING:
        return ""
    if not (isinstance(event, events.Play) and event.steps and before.dice):
        return describe(last, seating)
    if seating.me in (None, before.turn):
        return ""
    if last.after.position.mover[BAR] > before.position.opponent[BAR]:
        words = t("{name} played {play} and hit you."), t("The computer played {play} and hit you.")
    else:
        words = t("{name} played {play}."), t("The computer played {play}.")
    return seating.about_other(before.turn, *words, play=dice_text(before.dice))


def resign_question(board: GameBoard) -> Page:
    state, seating = board.session.state, board.seating
    seat = state.actor if seating.me is None else seating.me
    levels = state.levels_that_count(1 - seat)
    offers = (button(offer_label(state, seat, level), Resign(seat, level)) for level in levels)
    note = len(levels) > 1 and h("p", t("Your opponent can accept, or play on for more."))
    return Page(seating.about(seat, t("Resign?"), t("Resign for {name}?")), join(note, h("div.stack", offers)))


def offer_label(state: State, seat: int, level: int) -> str:
    if state.settings.length == 1:
        return t("Resign the game")
    points = level * state.cube.value
    loses_match = 0 < state.settings.length <= state.scores[1 - seat] + points
    offer = t("{what}: {points}", what=_LEVELS[level], points=points_text(points))
    return joined(" · ", offer, loses_match and t("loses the match"))
