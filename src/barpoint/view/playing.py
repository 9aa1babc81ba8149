"""The play screen's words and cards."""

from functools import cache

from barpoint.app.fair_dice import fingerprint, game_seed
from barpoint.app.hand import Hand
from barpoint.app.table import Table
from barpoint.rules import events
from barpoint.rules.match import Moment
from barpoint.rules.position import BAR
from barpoint.rules.state import LEVEL_NAMES, Ending, Phase, State
from barpoint.view.drawing import die_face
from barpoint.view.icons import tool
from barpoint.view.markup import Child, Markup, button, h, join
from barpoint.view.seating import Seating
from barpoint.view.speech import counted, describe, describe_result, dice_text

_FIRST_EVENTS = 6
_HOW = {Ending.DROPPED: "The double was passed.", Ending.RESIGNED: "By resignation."}


@cache
def play_tools() -> Markup:
    return join(
        tool("hint", "Hint", "hint", aria_keyshortcuts="h"),
        tool("moves", "Move list", "show", aria_keyshortcuts="m"),
        tool("share", "Share", "dialog", "share"),
        tool("menu", "Menu", "dialog", "menu"),
    )


def last_play(moments: tuple[Moment, ...]) -> Moment | None:
    """The latest moment, if it leaves a mark on the board."""
    return moments[-1] if moments and isinstance(moments[-1].event, events.Play | events.Roll) else None


def prompt(state: State, hand: Hand | None, seating: Seating) -> str:
    """What the player who must act should do next."""
    is_me, name = state.actor == seating.me, seating.names[state.actor]
    if state.phase is Phase.OVER:
        return describe_result(state, seating)
    if state.resignation:
        return "Accept, or play on?"
    if hand:
        return _hand_prompt(hand, "Play" if is_me else f"{name} to play")
    if state.phase is Phase.OPENING:
        return "Roll one die each to see who starts."
    if state.phase is Phase.DOUBLED:
        return f"Take and play on, or pass and lose {counted(state.cube.value, 'point')}."
    if state.position.is_closed_out:
        return f"{'You are' if is_me else f'{name} is'} closed out, so there is no need to roll."
    return "Your roll." if is_me else f"{name} to roll."


def _hand_prompt(hand: Hand, lead: str) -> str:
    turn = hand.turn
    if turn.is_complete:
        if not turn.steps:
            return f"No legal play with {dice_text(turn.dice)}. The turn passes."
        return "No more can be played. Press Done." if turn.unused and not turn.position.is_finished else "Press Done."
    if turn.steps:
        return (
            f"{lead} {turn.steps_left} more {hand.order[0]}s."
            if turn.steps_left > 1
            else f"{lead} the {hand.order[0]}."
        )
    return f"{lead} {dice_text(turn.dice)}{': enter from the bar' * bool(turn.position.mover[BAR])}."


def status(table: Table, seating: Seating, is_newcomer: bool = False) -> str:
    state, last = table.state, table.moments[-1] if table.moments else None
    if table.refusal:
        return table.refusal
    if table.entered is not None:
        return "Throw your own dice and enter them."
    news = _news(last, seating) if last and not table.saved.steps and state.phase is not Phase.OVER else ""
    ties = "".join(f"A tie at {dice[0]}. " for dice in table.ties[:1]) if news else ""
    next_step = (
        prompt(state, table.hand, seating)
        if table.person_acts
        else "Thinking…"
        if news
        else f"{seating.names[state.actor]} is thinking…"
    )
    is_unsure = is_newcomer and len(table.moments) < _FIRST_EVENTS and not table.saved.steps
    how = " Tap a ringed checker, or drag it." if is_unsure and table.hand and not table.hand.turn.is_complete else ""
    return f"{ties}{news} {next_step}".strip() + how


def _news(last: Moment, seating: Seating) -> str:
    """What just happened, where the board alone might not make it plain."""
    before, event = last.before, last.event
    if isinstance(event, events.Roll) and before.phase is not Phase.OPENING:
        return ""
    if not (isinstance(event, events.Play) and event.steps and before.dice):
        return describe(last, seating)
    if seating.me in (None, before.turn):
        return ""
    was_hit = last.after.position.mover[BAR] > before.position.opponent[BAR]
    return f"{seating.names[before.turn]} played {dice_text(before.dice)}{' and hit you' * was_hit}."


def notice(table: Table, seating: Seating) -> Markup:
    state = table.state
    if table.entered is not None:
        return _dice_entry(state, table.entered, seating)
    if state.resignation and table.person_acts:
        return resignation_card(state, seating)
    if state.result:
        goes_on = state.match_winner is None
        return result_card(
            state,
            seating,
            button("Next game" if goes_on else "Rematch", "next_game" if goes_on else "rematch", kind="primary"),
            h("a.button", "Review", href=f"#review={table.saved.id}"),
            bool(table.saved.secret) and h("a.small", "Check the dice", href=f"#dice={table.saved.id}"),
        )
    if state.phase is Phase.OPENING and table.saved.secret:
        digest = fingerprint(game_seed(table.saved.secret, state.game))
        return h("a.seal", "Dice sealed: ", h("code", digest[:16]), href=f"#dice={table.saved.id}")
    return join()


def result_card(state: State, seating: Seating, *actions: Child) -> Markup:
    result, length = state.result, state.settings.length
    assert result is not None
    what = " the match" if state.match_winner is not None and length > 1 else ""
    headline = f"You win{what}" if result.winner == seating.me else f"{seating.names[result.winner]} wins{what}"
    kind = f"A {LEVEL_NAMES[result.level]}!" if result.level > 1 else ""
    worth = f"{counted(result.points, 'point')}." if length != 1 else ""
    near, far = seating.bottom, 1 - seating.bottom
    score = (
        h("bdi", seating.names[near]),
        h("b", f"{state.totals[near]} – {state.totals[far]}"),
        h("bdi", seating.names[far]),
    )
    return h(
        "div.card",
        h("h2", headline),
        h("p", " ".join(filter(None, [_HOW.get(result.ending), kind, worth])) or "All fifteen checkers are off."),
        length != 1 and h("p.scoreline", score),
        h("div.row", actions),
    )


def retry_card(problem: str) -> Markup:
    return h(
        "div.card", h("p.problem", problem, role="alert"), h("div.row", button("Try again", "retry", kind="primary"))
    )


def resignation_card(state: State, seating: Seating) -> Markup:
    assert state.resignation is not None
    level = state.resignation.level
    points = state.cube.value * (level if state.gammons_count else 1)
    worth = "" if state.settings.length == 1 else f" a {LEVEL_NAMES[level]}, worth {counted(points, 'point')}"
    return h(
        "div.card",
        h("h2", f"{seating.names[state.resignation.player]} resigns"),
        h("p", f"They offer to give up{worth or ' the game'}."),
        h("div.row", button("Accept", "accept", kind="primary"), button("Play on", "refuse")),
    )


def _dice_entry(state: State, entered: tuple[int, ...], seating: Seating) -> Markup:
    if state.phase is Phase.OPENING:
        question = f"{seating.subject(0 if entered else 1)} threw…"
    else:
        question = f"{seating.subject(state.turn)} rolled{f' {entered[0]} and' if entered else ''}…"
    faces = (
        button(
            h("svg.die.near", die_face(face, 90), viewBox="-50 -50 100 100", aria_hidden="true"),
            *("die", face, "face"),
            aria_label=str(face),
            aria_keyshortcuts=str(face),
        )
        for face in range(1, 7)
    )
    again = button("Start over", "die", 0, "quiet", disabled=not entered)
    return h("div.card", h("h2", question), h("div.faces", faces), again)
