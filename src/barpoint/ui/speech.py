"""The match in words, for the status line and for screen readers."""

from barpoint.formats.notation import make_play
from barpoint.rules import events
from barpoint.rules.dice import Dice
from barpoint.rules.match import Moment
from barpoint.rules.position import BAR, OFF, Position, Side, across, pips
from barpoint.rules.state import Ending, Phase, Settings, State
from barpoint.session.pending_play import PendingPlay
from barpoint.text import joined, sentences, t
from barpoint.ui.seating import Seating

_PLAIN = {
    events.Skip: (t("You could not move."), t("{name} could not move.")),
    events.IllegalPlay: (t("You made an illegal play, which stood."), t("{name} made an illegal play, which stood.")),
    events.Double: (t("You doubled to {cube}."), t("{name} doubled to {cube}.")),
    events.Beaver: (t("You beavered to {cube}."), t("{name} beavered to {cube}.")),
    events.Take: (t("You took."), t("{name} took.")),
    events.Drop: (t("You passed."), t("{name} passed.")),
    events.Accept: (t("You accepted."), t("{name} accepted.")),
    events.Refuse: (t("You refused the resignation."), t("{name} refused the resignation.")),
}
_RESIGNS = {
    1: (t("You offered to resign a single game."), t("{name} offered to resign a single game.")),
    2: (t("You offered to resign a gammon."), t("{name} offered to resign a gammon.")),
    3: (t("You offered to resign a backgammon."), t("{name} offered to resign a backgammon.")),
}
_WINS = {
    1: (t("You won the game."), t("{name} won the game.")),
    2: (t("You won a gammon."), t("{name} won a gammon.")),
    3: (t("You won a backgammon."), t("{name} won a backgammon.")),
}
ROLLED = t("You rolled {dice}."), t("{name} rolled {dice}.")


def dice_text(dice: Dice) -> str:
    return f"{max(dice)}-{min(dice)}"


def points_text(count: int) -> str:
    return t("{count} point", "{count} points", context="score", count=count)


def format_name(settings: Settings) -> str:
    if settings.length == 0:
        return t("Money session")
    return t("Single game") if settings.length == 1 else t("Match to {length}", length=settings.length)


def describe(moment: Moment, seating: Seating) -> str:
    """What just happened, with the result if it ended the game. Empty for bookkeeping."""
    has_ended = moment.after.result is not None and moment.after.result != moment.before.result
    return sentences(_action(moment, seating), has_ended and describe_result(moment.after, seating))


def _action(moment: Moment, seating: Seating) -> str:
    _, before, event, after = moment
    match event:
        case events.Roll(player, dice) if before.phase is Phase.OPENING:
            higher = t("You threw higher, {high} to {low}."), t("{name} threw higher, {high} to {low}.")
            return seating.about(player, *higher, high=str(max(dice)), low=str(min(dice)))
        case events.Roll(player, dice):
            return seating.about(player, *ROLLED, dice=dice_text(dice))
        case events.Play(steps) if steps:
            played = t("You played {play}."), t("{name} played {play}.")
            hits = after.seen_by(before.turn).opponent[BAR] - before.position.opponent[BAR]
            return sentences(seating.about(before.turn, *played, play=make_play(before.position, steps)), _hits(hits))
        case events.Resign(player, level):
            return seating.about(player, *_RESIGNS[level])
        case events.NextGame():
            words = t("Game {number}, the Crawford game.") if after.crawford else t("Game {number}.")
            return words.fill(number=after.game + 1)
        case events.Abandon():
            return t("The game broke off.")
    pair = _PLAIN.get(events.Skip if isinstance(event, events.Play) else type(event))
    return seating.about(before.actor, *pair, cube=str(after.cube.value * 2)) if pair else ""


def _hits(count: int) -> str:
    return t("{count} blot was hit.", "{count} blots were hit.", count=count) if count else ""


def describe_result(state: State, seating: Seating) -> str:
    result = state.result
    if result is None:
        return ""
    won = seating.about(result.winner, *_WINS[1 if result.ending is Ending.AWARDED else result.level])
    if state.settings.length == 1:
        return won
    worth = t("That is {count} point.", "That is {count} points.", count=result.points)
    return sentences(won, worth, state.match_winner is not None and t("That wins the match."))


def describe_point(position: Position, point: int, seating: Seating, near_on_turn: bool) -> str:
    """A target's name. `position` and `point` are the near player's; the number spoken is the mover's."""
    near, far = seating.names[seating.bottom], seating.names[1 - seating.bottom]
    if point in (OFF, BAR):
        words = t("Bar: {near} {ours}, {far} {theirs}") if point else t("Tray: {near} {ours}, {far} {theirs}")
        return words.fill(near=near, ours=position.mover[point], far=far, theirs=position.opponent[point])
    ours, theirs, number = (
        position.mover[point],
        position.opponent[across(point)],
        str(point if near_on_turn else across(point)),
    )
    if not (ours or theirs):
        return t("Point {point}: empty", point=number)
    return t("Point {point}: {name} {checkers}", point=number, name=near if ours else far, checkers=ours or theirs)


def describe_position(state: State, position: Position, seating: Seating) -> str:
    """Everything on the board, in the numbering of the player on turn, who is `position`'s mover."""
    names, cube = seating.names, str(state.cube.value)
    said = [_side(names[state.turn], position.mover, True), _side(names[1 - state.turn], position.opponent, False)]
    if state.settings.length != 1:
        if state.crawford:
            said.append(t("It is the Crawford game."))
        elif state.cube.owner is None:
            said.append(t("Cube on {cube}, in the middle.", cube=cube))
        else:
            owned = t("Cube on {cube}, held by you."), t("Cube on {cube}, held by {name}.")
            said.append(seating.about(state.cube.owner, *owned, cube=cube))
        score = t("{format}: {left} {first}, {right} {second}.", format=format_name(state.settings))
        said.append(score.fill(left=names[0], first=state.totals[0], right=names[1], second=state.totals[1]))
    if state.dice:
        said.append(seating.about(state.turn, *ROLLED, dice=dice_text(state.dice)))
    return sentences(*said)


def _side(name: str, side: Side, is_on_turn: bool) -> str:
    held = {point if is_on_turn else across(point): side[point] for point in range(1, BAR) if side[point]}
    places = joined(
        ", ",
        side[BAR] > 0 and t("{checkers} on the bar", checkers=side[BAR]),
        *(t("{checkers} on {point}", checkers=held[point], point=str(point)) for point in sorted(held, reverse=True)),
        side[OFF] > 0 and t("{checkers} off", checkers=side[OFF]),
    )
    return t(
        "{name}: {places}; {count} pip.", "{name}: {places}; {count} pips.", name=name, places=places, count=pips(side)
    )


def describe_move(before: PendingPlay, after: PendingPlay) -> str:
    """What a tap, drag, undo or swap did."""
    old, new = before.turn, after.turn
    if new.steps == old.steps:
        return t("{die} first.", die=str(after.order[0])) if after.order else ""
    onward = t("Press Done.") if new.is_complete else t("{die} to play.", die=str(after.order[0]))
    if new.steps == old.steps[: len(new.steps)]:
        return sentences(t("Undone."), onward)
    goes_on = new.steps[: len(old.steps)] == old.steps
    played = make_play(old.position, new.steps[len(old.steps) :]) if goes_on else make_play(new.start, new.steps)
    return sentences(t("{play}, a hit.", play=played) if "*" in played else f"{played}.", onward)
