"""The match in words, for the status line and for screen readers."""

import re
from collections.abc import Sequence

from barpoint.formats.notation import make_play
from barpoint.rules import events
from barpoint.rules.dice import Dice
from barpoint.rules.match import Moment
from barpoint.rules.position import BAR, OFF, Position, Side, across, pips
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Ending, Phase, Settings, State
from barpoint.session.pending_play import PendingPlay
from barpoint.text import Message, joined, sentences, t
from barpoint.ui.seating import Seating

_Sentences = tuple[Message, Message, Message]
"""For `Seating.about`."""

_PLAIN: dict[type, _Sentences] = {
    events.Skip: (t("You could not move."), t("{name} could not move."), t("The computer could not move.")),
    events.Double: (t("You doubled to {cube}."), t("{name} doubled to {cube}."), t("The computer doubled to {cube}.")),
    events.Beaver: (
        t("You beavered to {cube}."),
        t("{name} beavered to {cube}."),
        t("The computer beavered to {cube}."),
    ),
    events.Take: (t("You took."), t("{name} took."), t("The computer took.")),
    events.Drop: (t("You passed."), t("{name} passed."), t("The computer passed.")),
    events.Accept: (t("You accepted."), t("{name} accepted."), t("The computer accepted.")),
    events.Refuse: (
        t("You refused the resignation."),
        t("{name} refused the resignation."),
        t("The computer refused the resignation."),
    ),
}
_RESIGNS = t("You offered to resign."), t("{name} offered to resign."), t("The computer offered to resign.")
_WINS = t("You won the game."), t("{name} won the game."), t("The computer won the game.")
_PLAYED = t("You played {play}."), t("{name} played {play}."), t("The computer played {play}.")
_STARTS = t("You start."), t("{name} starts."), t("The computer starts.")
ROLLED = t("You rolled {dice}."), t("{name} rolled {dice}."), t("The computer rolled {dice}.")
OFFERS = {1: t("The offer is a single game."), 2: t("The offer is a gammon."), 3: t("The offer is a backgammon.")}
RULES_NAMES = {Rules.TAVLA: t("Tavla"), Rules.PORTES: t("Portes"), Rules.NACKGAMMON: t("Nackgammon")}


def dice_text(dice: Dice) -> str:
    return f"{max(dice)}-{min(dice)}"


def points_text(count: int) -> str:
    return t("{count} point", "{count} points", context="score", count=count)


def format_name(settings: Settings) -> str:
    if settings.length == 0:
        return t("Money session")
    return t("Single game") if settings.length == 1 else t("Match to {length}", length=settings.length)


def describe(moment: Moment, seating: Seating, numbered_for: int | None = None) -> str:
    """What just happened, with the result if it ended the game. Empty for bookkeeping.

    A play is in its mover's numbering, unless the board stays `numbered_for` one player.
    """
    has_ended = moment.after.result is not None and moment.after.result != moment.before.result
    return sentences(_action(moment, seating, numbered_for), has_ended and describe_result(moment.after, seating))


def _action(moment: Moment, seating: Seating, numbered_for: int | None) -> str:
    _, before, event, after = moment
    match event:
        case events.Roll(player, dice) if before.phase is Phase.OPENING:
            if before.settings.rules.rolls_afresh:
                return seating.about(player, *_STARTS)
            higher = (
                t("You threw higher, {high} to {low}."),
                t("{name} threw higher, {high} to {low}."),
                t("The computer threw higher, {high} to {low}."),
            )
            return seating.about(player, *higher, high=str(max(dice)), low=str(min(dice)))
        case events.Roll(player, dice):
            return seating.about(player, *ROLLED, dice=dice_text(dice))
        case events.Play(steps) if steps:
            play = make_play(before.position, steps)
            if numbered_for not in (None, before.turn):
                play = re.sub(r"(?<![(\d])\d+", lambda point: str(across(int(point[0]))), play)
            hits = after.seen_by(before.turn).opponent[BAR] - before.position.opponent[BAR]
            were_hit = hits > 0 and t("{count} blot was hit.", "{count} blots were hit.", count=hits)
            return sentences(seating.about(before.turn, *_PLAYED, play=play), were_hit)
        case events.IllegalPlay():
            stood = t("You made an illegal play, which stood."), t("{name} made an illegal play, which stood.")
            return seating.about(before.actor, *stood)
        case events.Resign(player, level):
            levels = before.levels_that_count(1 - player)
            return sentences(seating.about(player, *_RESIGNS), len(levels) > 1 and OFFERS[min(level, levels[-1])])
        case events.NextGame():
            words = t("Game {number}, the Crawford game.") if after.crawford else t("Game {number}.")
            return words.fill(number=after.game + 1)
        case events.Abandon():
            return t("The game broke off.")
    plain = _PLAIN.get(events.Skip if isinstance(event, events.Play) else type(event))
    return seating.about(before.actor, *plain, cube=str(after.cube.value * 2)) if plain else ""


def gammon_word(state: State) -> str:
    """For a game that is over. Empty for a plain win, and for a gammon that counts for nothing."""
    if state.result is None or state.result.ending is Ending.AWARDED or state.level_won == 1:
        return ""
    if state.level_won == 3:
        return t("A backgammon!")
    return t("A mars!") if state.settings.rules is Rules.TAVLA else t("A gammon!")


def describe_result(state: State, seating: Seating) -> str:
    if (result := state.result) is None:
        return ""
    won = sentences(seating.about(result.winner, *_WINS), gammon_word(state))
    if state.match_winner is not None:
        return sentences(won, state.settings.length > 1 and t("That wins the match."))
    return sentences(won, t("That is {count} point.", "That is {count} points.", count=result.points))


def describe_dice(faces: Sequence[int], can_swap: bool) -> str:
    """In the order that taps play them."""
    if can_swap:
        return t("Dice: {first} then {second}. Swap them", first=str(faces[0]), second=str(faces[1]))
    return t("Dice: {dice}", dice="-".join(map(str, faces[:2])))


def describe_point(position: Position, point: int, seating: Seating, near_numbers: bool) -> str:
    """A target's name. `position` and `point` are the near player's; the number spoken may be the other's."""
    near, far = seating.names[seating.bottom], seating.names[1 - seating.bottom]
    if point in (OFF, BAR):
        words = t("Bar: {near} {ours}, {far} {theirs}") if point else t("Tray: {near} {ours}, {far} {theirs}")
        return words.fill(near=near, ours=position.mover[point], far=far, theirs=position.opponent[point])
    ours, theirs = position.mover[point], position.opponent[across(point)]
    number = str(point if near_numbers else across(point))
    if not (ours or theirs):
        return t("Point {point}: empty", point=number)
    return t("Point {point}: {name} {checkers}", point=number, name=near if ours else far, checkers=ours or theirs)


def describe_position(state: State, position: Position, seating: Seating, numbers_stay: bool = False) -> str:
    """Everything on the board, numbered as the board is. The near player is `position`'s mover."""
    position = position if state.turn == seating.bottom else position.turned()
    for_mover = not numbers_stay or state.turn == seating.bottom
    names = seating.names
    said = [
        _side(names[state.turn], position.mover, for_mover),
        _side(names[1 - state.turn], position.opponent, not for_mover),
    ]
    if state.settings.length != 1:
        said.append(_cube(state, seating))
        score = t("{format}: {left} {first}, {right} {second}.", format=format_name(state.settings))
        said.append(score.fill(left=names[0], first=state.totals[0], right=names[1], second=state.totals[1]))
    if state.dice:
        said.append(seating.about(state.turn, *ROLLED, dice=dice_text(state.dice)))
    return sentences(*said)


def _cube(state: State, seating: Seating) -> str:
    if not state.settings.has_cube:
        return ""
    if state.crawford or state.cube.owner is None:
        return t("It is the Crawford game.") if state.crawford else t("Centred cube.")
    owned = (
        t("You own the cube, at {cube}."),
        t("{name} owns the cube, at {cube}."),
        t("The computer owns the cube, at {cube}."),
    )
    return seating.about(state.cube.owner, *owned, cube=str(state.cube.value))


def _side(name: str, side: Side, has_the_numbering: bool) -> str:
    held = {point if has_the_numbering else across(point): side[point] for point in range(1, BAR) if side[point]}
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
