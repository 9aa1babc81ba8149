"""The one pure function that applies an event."""

from collections.abc import Iterable
from dataclasses import replace

from barpoint.rules import events
from barpoint.rules.dice import Dice, check_dice, is_pair, is_whole
from barpoint.rules.errors import IllegalActionError, ImpossiblePositionError
from barpoint.rules.plays import played
from barpoint.rules.position import BAR, CHECKERS, HOME, OFF, Position, rearmost
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import LEVEL_NAMES, Cube, Ending, Phase, Result, State, is_cube_value
from barpoint.text import t

HIGHEST_SCORE = 10**12

_NOT_NOW = {
    Phase.OPENING: t("That cannot be done now: the game has not started."),
    Phase.ROLL: t("That cannot be done now: the dice have not been rolled."),
    Phase.PLAY: t("That cannot be done now: a roll is waiting to be played."),
    Phase.DOUBLED: t("That cannot be done now: a double is waiting for an answer."),
    Phase.OVER: t("That cannot be done now: the game is over."),
}
_UNDER_WAY = (Phase.OPENING, Phase.ROLL, Phase.PLAY, Phase.DOUBLED)


def apply(state: State, event: events.Event) -> State:
    """The state after an event. Raises IllegalActionError or ImpossiblePositionError where the rules forbid it."""
    match event:
        case events.Roll():
            return _roll(state, event)
        case events.Play(steps) if isinstance(steps, Iterable):
            return _end_turn(state, played(state.position, _dice_to_play(state), steps))
        case events.IllegalPlay(position):
            _dice_to_play(state)
            return _end_turn(state, _checked(position))
        case events.Skip():
            _expect(state, Phase.ROLL)
            if not state.position.is_closed_out:
                raise IllegalActionError(t("Only a player on the bar against a closed board need not roll."))
            return _end_turn(state, state.position)
        case events.Double() | events.Take() | events.Drop() | events.Beaver():
            return _cube_action(state, event)
        case events.Resign() | events.Accept() | events.Refuse():
            return _resignation(state, event)
        case events.NextGame():
            return _next_game(state)
        case events.SetScore():
            return _set_score(state, event)
        case events.SetUp():
            return _set_up(state, event)
        case events.Award():
            return _award(state, event)
        case events.Abandon():
            _expect(state, *_UNDER_WAY)
            return replace(state, phase=Phase.OVER, offers=0)
    raise IllegalActionError(t("That is not an action in a match."))


def loss_level(loser: tuple[int, ...]) -> int:
    """1, 2 or 3: whether a side that has lost with these checkers loses a single game, gammon or backgammon."""
    if loser[OFF]:
        return 1
    return 3 if rearmost(loser) >= BAR - HOME else 2


def _expect(state: State, *phases: Phase) -> None:
    if state.resignation:
        raise IllegalActionError(t("That cannot be done now: a resignation is waiting for an answer."))
    if state.phase not in phases:
        raise IllegalActionError(_NOT_NOW[state.phase])


def _check_player(player: int) -> None:
    if not (hasattr(player, "__index__") and player in (0, 1)):
        raise IllegalActionError(t("A player is 0 or 1."))


def _checked(position: Position) -> Position:
    """Its constructor takes anything, and an event is where a position enters a match."""
    sides = (position.mover, position.opponent) if isinstance(position, Position) else (None,)
    is_counts = all(isinstance(side, tuple) and all(map(is_whole, side)) for side in sides)
    if not is_counts or Position.checked(position.mover, position.opponent) != position:
        raise ImpossiblePositionError(t("A position has 15 checkers a side, counting those borne off."))
    return position


def _dice_to_play(state: State) -> Dice:
    _expect(state, Phase.PLAY)
    assert state.dice is not None
    return state.dice


def _roll(state: State, roll: events.Roll) -> State:
    _expect(state, Phase.OPENING, Phase.ROLL)
    check_dice(roll.dice)
    _check_player(roll.player)
    is_opening = state.phase is Phase.OPENING
    if is_opening and roll.dice[0] == roll.dice[1] and not state.settings.rules.rolls_afresh:
        raise IllegalActionError(t("A game cannot open with doubles: a tie is thrown again."))
    if roll.player != state.turn and not (is_opening and state.starter is None):
        raise IllegalActionError(t("It is the other player’s turn to roll."))
    return replace(state, phase=Phase.PLAY, turn=roll.player, dice=roll.dice, starter=None)


def _end_turn(state: State, position: Position) -> State:
    if position.mover[OFF] == CHECKERS:
        return _won(replace(state, position=position), state.turn, loss_level(position.opponent), Ending.BORNE_OFF)
    if position.is_finished:
        raise IllegalActionError(t("A play cannot bear off the other player’s checkers."))
    return replace(state, position=position.turned(), turn=1 - state.turn, phase=Phase.ROLL, dice=None)


def _won(state: State, winner: int, level: int, ending: Ending) -> State:
    paid = min(level, state.settings.rules.highest_level) if state.gammons_count else 1
    return _ended(state, Result(winner, paid * state.cube.value, paid, ending))


def _ended(state: State, result: Result) -> State:
    return replace(state, phase=Phase.OVER, dice=None, offers=0, resignation=None, result=result)


def _cube_action(state: State, event: events.Double | events.Take | events.Drop | events.Beaver) -> State:
    if isinstance(event, events.Double):
        if reason := state.why_no_double():
            raise IllegalActionError(reason)
        return replace(state, phase=Phase.DOUBLED, offers=1)
    if not (state.phase is Phase.DOUBLED and not state.resignation):
        raise IllegalActionError(t("There is no double to answer."))
    if isinstance(event, events.Drop):
        return _won(state, 1 - state.actor, 1, Ending.DROPPED)
    # However long a chain of beavers runs, the player who was first doubled keeps the cube.
    cube = Cube(state.cube.value * 2, 1 - state.turn)
    if isinstance(event, events.Take):
        return replace(state, phase=Phase.ROLL, cube=cube, offers=0)
    if not state.settings.beavers:
        raise IllegalActionError(t("Beavers are not allowed in this game."))
    if not state.can_beaver:
        raise IllegalActionError(t("The cube is at its limit."))
    return replace(state, cube=cube, offers=state.offers + 1)


def _resignation(state: State, event: events.Resign | events.Accept | events.Refuse) -> State:
    if isinstance(event, events.Resign):
        _expect(state, *_UNDER_WAY)
        _check_player(event.player)
        if not (is_whole(event.level) and event.level in LEVEL_NAMES):
            raise IllegalActionError(t("A player resigns a single game, a gammon or a backgammon."))
        return replace(state, resignation=event)
    if state.resignation is None:
        raise IllegalActionError(t("There is no resignation to answer."))
    if isinstance(event, events.Refuse):
        return replace(state, resignation=None)
    return _won(state, state.actor, state.resignation.level, Ending.RESIGNED)


def _award(state: State, award: events.Award) -> State:
    _check_player(award.winner)
    if not (is_whole(award.points) and 0 < award.points <= HIGHEST_SCORE):
        raise IllegalActionError(t("A game cannot be worth {points} points.", points=str(award.points)))
    level = min(state.settings.rules.highest_level, -(-award.points // state.cube.value))
    return _ended(state, Result(award.winner, award.points, level, Ending.AWARDED))


def _next_game(state: State) -> State:
    _expect(state, Phase.OVER)
    if state.match_winner is not None:
        raise IllegalActionError(t("The match is over."))
    settings = state.settings
    newly_at_match_point = max(state.scores) < max(state.totals) == settings.length - 1
    crawford = settings.crawford and newly_at_match_point if state.result else state.crawford
    starter = state.result.winner if state.result and settings.rules is Rules.PORTES else None
    turn = 1 if starter is None else starter
    return State(settings, turn=turn, scores=state.totals, crawford=crawford, game=state.game + 1, starter=starter)


def _set_score(state: State, event: events.SetScore) -> State:
    _expect(state, Phase.OPENING)
    length = state.settings.length
    if not is_pair(event.scores) or min(event.scores) < 0 or max(event.scores) > HIGHEST_SCORE:
        raise ImpossiblePositionError(t("A score is from 0 to {highest}.", highest=HIGHEST_SCORE))
    if length and max(event.scores) >= length:
        raise ImpossiblePositionError(
            t("A score of {score} has already won a match to {length}.", score=max(event.scores), length=length)
        )
    if event.crawford and length - 1 not in event.scores:
        raise ImpossiblePositionError(t("It is the Crawford game only when a player needs exactly one point."))
    return replace(state, scores=event.scores, crawford=event.crawford)


def _set_up(state: State, event: events.SetUp) -> State:
    _expect(state, Phase.OPENING, Phase.ROLL, Phase.PLAY)
    _check_player(event.player)
    if _checked(event.position).is_finished:
        raise ImpossiblePositionError(t("One side has no checkers left, so this game is already over."))
    if not (is_whole(event.cube_value) and is_cube_value(event.cube_value)) or event.cube_owner not in (None, 0, 1):
        raise ImpossiblePositionError(t("The cube shows a power of two, and is in the middle or with one player."))
    cube = Cube(event.cube_value, event.cube_owner)
    return replace(
        state, position=event.position, turn=event.player, phase=Phase.ROLL, dice=None, cube=cube, starter=None
    )
