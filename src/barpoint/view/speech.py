"""The match in words, for the status line and for screen readers. The past tense suits "You" and a name alike."""

from barpoint.app.hand import Hand
from barpoint.formats.notation import make_play
from barpoint.rules import events
from barpoint.rules.dice import Dice
from barpoint.rules.match import Moment
from barpoint.rules.position import BAR, OFF, Position, across, pips
from barpoint.rules.state import LEVEL_NAMES, Ending, Phase, Settings, State
from barpoint.view.seating import Seating


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def dice_text(dice: Dice) -> str:
    return f"{max(dice)}-{min(dice)}"


def format_name(settings: Settings) -> str:
    if settings.length == 0:
        return "Money session"
    return "Single game" if settings.length == 1 else f"Match to {settings.length}"


def describe(moment: Moment, seating: Seating) -> str:
    """What just happened, with the result if it ended the game. Empty for bookkeeping."""
    ended = moment.after.result and moment.after.result != moment.before.result
    return f"{_action(moment, seating)} {describe_result(moment.after, seating) if ended else ''}".strip()


def _action(moment: Moment, seating: Seating) -> str:
    before, who = moment.before, seating.subject(moment.before.actor)
    match moment.event:
        case events.Roll(player, dice) if before.phase is Phase.OPENING:
            return f"{seating.subject(player)} threw higher, {max(dice)} to {min(dice)}."
        case events.Roll(_, dice):
            return f"{who} rolled {dice_text(dice)}."
        case events.Play(steps) if steps:
            hit = moment.after.seen_by(before.turn).opponent[BAR] - before.position.opponent[BAR]
            hitting = f", hitting {counted(hit, 'blot')}" if hit else ""
            return f"{who} played {make_play(before.position, steps)}{hitting}."
        case events.Play() | events.Skip():
            return f"{who} could not move."
        case events.IllegalPlay():
            return f"{who} made an illegal play, which stood."
        case events.Double():
            return f"{who} doubled to {before.cube.value * 2}."
        case events.Beaver():
            return f"{who} beavered to {before.cube.value * 4}."
        case events.Take():
            return f"{who} took."
        case events.Drop():
            return f"{who} passed."
        case events.Resign(player, level):
            return f"{seating.subject(player)} offered to resign a {LEVEL_NAMES[level]}."
        case events.Accept():
            return f"{who} accepted."
        case events.Refuse():
            return f"{who} refused the resignation."
        case events.NextGame():
            return f"Game {moment.after.game + 1}{', the Crawford game' * moment.after.crawford}."
        case events.Abandon():
            return "The game broke off."
    return ""


def describe_result(state: State, seating: Seating) -> str:
    result, length = state.result, state.settings.length
    if result is None:
        return ""
    winner = seating.subject(result.winner)
    is_gammon = result.level > 1 and result.ending is not Ending.AWARDED
    what = f"a {LEVEL_NAMES[result.level]}" if is_gammon else "the game"
    if length == 1:
        return f"{winner} won {what}."
    match_over = ", and the match" if state.match_winner is not None else ""
    return f"{winner} won {what} for {counted(result.points, 'point')}{match_over}."


def describe_point(position: Position, point: int, seating: Seating, near_on_turn: bool) -> str:
    """A target's name. `position` and `point` are the near player's; the number spoken is the mover's."""
    near, far = seating.names[seating.bottom], seating.names[1 - seating.bottom]
    if point in (OFF, BAR):
        return f"{'Bar' if point else 'Tray'}: {near} {position.mover[point]}, {far} {position.opponent[point]}"
    ours, theirs = position.mover[point], position.opponent[across(point)]
    holds = f"{near if ours else far} {ours or theirs}" if ours or theirs else "empty"
    return f"Point {point if near_on_turn else across(point)}: {holds}"


def describe_position(state: State, position: Position, seating: Seating) -> str:
    """Everything on the board, in the numbering of the player on turn, who is `position`'s mover."""
    sentences = []
    for player, side in ((state.turn, position.mover), (1 - state.turn, position.opponent)):
        held = {point if player == state.turn else across(point): side[point] for point in range(1, BAR)}
        places = [f"{held[point]} on {point}" for point in sorted(held, reverse=True) if held[point]]
        places = [f"{side[BAR]} on the bar"] * bool(side[BAR]) + places + [f"{side[OFF]} off"] * bool(side[OFF])
        sentences.append(f"{seating.names[player]}: {', '.join(places)}; {pips(side)} pips.")
    if state.settings.length != 1:
        owner = "in the middle" if state.cube.owner is None else f"held by {seating.names[state.cube.owner]}"
        sentences.append("Crawford game." if state.crawford else f"Cube on {state.cube.value}, {owner}.")
        score = ", ".join(f"{name} {points}" for name, points in zip(seating.names, state.totals, strict=True))
        sentences.append(f"{format_name(state.settings)}: {score}.")
    if state.dice:
        sentences.append(f"{seating.subject(state.turn)} to play {dice_text(state.dice)}.")
    return " ".join(sentences)


def describe_move(before: Hand, after: Hand) -> str:
    """What a tap, drag, undo or swap did."""
    old, new = before.turn, after.turn
    if new.steps == old.steps:
        return f"{after.order[0]} first." if after.order else ""
    if new.steps == old.steps[: len(new.steps)]:
        return f"Undone. {after.order[0]} to play."
    goes_on = new.steps[: len(old.steps)] == old.steps
    played = make_play(old.position, new.steps[len(old.steps) :]) if goes_on else make_play(new.start, new.steps)
    hit = ", a hit" if "*" in played else ""
    return f"{played}{hit}. " + ("Press Done." if new.is_complete else f"{after.order[0]} to play.")
