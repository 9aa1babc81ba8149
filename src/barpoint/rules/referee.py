"""The one pure function that applies an event."""

from dataclasses import replace

from barpoint.rules import events
from barpoint.rules.dice import Dice, check_dice
from barpoint.rules.errors import IllegalActionError, ImpossiblePositionError
from barpoint.rules.plays import played
from barpoint.rules.position import BAR, CHECKERS, HOME, OFF, Position, rearmost
from barpoint.rules.state import LEVEL_NAMES, Cube, Ending, Phase, Result, State, is_cube_value

HIGHEST_SCORE = 10**12

_WAITING_FOR = {
    Phase.OPENING: "the game has not started",
    Phase.ROLL: "the dice have not been rolled",
    Phase.PLAY: "a roll is waiting to be played",
    Phase.DOUBLED: "a double is waiting for an answer",
    Phase.OVER: "the game is over",
}
_UNDER_WAY = (Phase.OPENING, Phase.ROLL, Phase.PLAY, Phase.DOUBLED)


def apply(state: State, event: events.Event) -> State:
    """The state after an event. Raises IllegalActionError or ImpossiblePositionError where the rules forbid it."""
    match event:
        case events.Roll():
            return _roll(state, event)
        case events.Play(steps):
            return _end_turn(state, played(state.position, _dice_to_play(state), steps))
        case events.IllegalPlay(position):
            _dice_to_play(state)
            return _end_turn(state, position)
        case events.Skip():
            _expect(state, "skip a turn", Phase.ROLL)
            _require(state.position.is_closed_out, "Only a player on the bar against a closed board need not roll.")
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
            _expect(state, "abandon the game", *_UNDER_WAY)
            return replace(state, phase=Phase.OVER, offers=0)


def loss_level(loser: tuple[int, ...]) -> int:
    """1, 2 or 3: whether a side that has lost with these checkers loses a single game, gammon or backgammon."""
    if loser[OFF]:
        return 1
    return 3 if rearmost(loser) >= BAR - HOME else 2


def _require(holds: bool, reason: str) -> None:
    if not holds:
        raise IllegalActionError(reason)


def _expect(state: State, action: str, *phases: Phase) -> None:
    if state.resignation:
        raise IllegalActionError(f"Cannot {action}: a resignation is waiting for an answer.")
    if state.phase not in phases:
        raise IllegalActionError(f"Cannot {action}: {_WAITING_FOR[state.phase]}.")


def _check_player(player: int) -> None:
    _require(player in (0, 1), "A player is 0 or 1.")


def _dice_to_play(state: State) -> Dice:
    _expect(state, "play", Phase.PLAY)
    assert state.dice is not None
    return state.dice


def _roll(state: State, roll: events.Roll) -> State:
    _expect(state, "roll", Phase.OPENING, Phase.ROLL)
    check_dice(roll.dice)
    if state.phase is Phase.OPENING:
        _check_player(roll.player)
        _require(roll.dice[0] != roll.dice[1], "A game cannot open with doubles: a tie is thrown again.")
    else:
        _require(roll.player == state.turn, "It is the other player's turn to roll.")
    return replace(state, phase=Phase.PLAY, turn=roll.player, dice=roll.dice)


def _end_turn(state: State, position: Position) -> State:
    if position.mover[OFF] == CHECKERS:
        return _won(replace(state, position=position), state.turn, loss_level(position.opponent), Ending.BORNE_OFF)
    _require(not position.is_finished, "A play cannot bear off the other player's checkers.")
    return replace(state, position=position.turned(), turn=1 - state.turn, phase=Phase.ROLL, dice=None)


def _won(state: State, winner: int, level: int, ending: Ending) -> State:
    paid = level if state.gammons_count else 1
    return _ended(state, Result(winner, paid * state.cube.value, paid, ending))


def _ended(state: State, result: Result) -> State:
    return replace(state, phase=Phase.OVER, dice=None, offers=0, resignation=None, result=result)


def _cube_action(state: State, event: events.Double | events.Take | events.Drop | events.Beaver) -> State:
    if isinstance(event, events.Double):
        if reason := state.why_no_double():
            raise IllegalActionError(reason)
        return replace(state, phase=Phase.DOUBLED, offers=1)
    _require(state.phase is Phase.DOUBLED and not state.resignation, "There is no double to answer.")
    if isinstance(event, events.Drop):
        return _won(state, 1 - state.actor, 1, Ending.DROPPED)
    # However long a chain of beavers runs, the player who was first doubled keeps the cube.
    cube = Cube(state.cube.value * 2, 1 - state.turn)
    if isinstance(event, events.Take):
        return replace(state, phase=Phase.ROLL, cube=cube, offers=0)
    _require(state.settings.beavers, "Beavers are not allowed in this game.")
    _require(state.can_beaver, "The cube is at its limit.")
    return replace(state, cube=cube, offers=state.offers + 1)


def _resignation(state: State, event: events.Resign | events.Accept | events.Refuse) -> State:
    if isinstance(event, events.Resign):
        _expect(state, "resign", *_UNDER_WAY)
        _check_player(event.player)
        _require(event.level in LEVEL_NAMES, "A player resigns a single game, a gammon or a backgammon.")
        return replace(state, resignation=event)
    if state.resignation is None:
        raise IllegalActionError("There is no resignation to answer.")
    if isinstance(event, events.Refuse):
        return replace(state, resignation=None)
    return _won(state, state.actor, state.resignation.level, Ending.RESIGNED)


def _award(state: State, award: events.Award) -> State:
    _check_player(award.winner)
    _require(0 < award.points <= HIGHEST_SCORE, f"A game cannot be worth {award.points} points.")
    level = min(3, -(-award.points // state.cube.value))
    return _ended(state, Result(award.winner, award.points, level, Ending.AWARDED))


def _next_game(state: State) -> State:
    _expect(state, "start the next game", Phase.OVER)
    _require(state.match_winner is None, "The match is over.")
    settings = state.settings
    newly_at_match_point = max(state.scores) < max(state.totals) == settings.length - 1
    crawford = settings.crawford and newly_at_match_point if state.result else state.crawford
    return State(settings, scores=state.totals, crawford=crawford, game=state.game + 1)


def _set_score(state: State, event: events.SetScore) -> State:
    _expect(state, "set the score", Phase.OPENING)
    length = state.settings.length
    if min(event.scores) < 0 or max(event.scores) > HIGHEST_SCORE:
        raise ImpossiblePositionError(f"A score is from 0 to {HIGHEST_SCORE}.")
    if length and max(event.scores) >= length:
        raise ImpossiblePositionError(f"A score of {max(event.scores)} has already won a match to {length}.")
    if event.crawford and length - 1 not in event.scores:
        raise ImpossiblePositionError("It is the Crawford game only when a player needs exactly one point.")
    return replace(state, scores=event.scores, crawford=event.crawford)


def _set_up(state: State, event: events.SetUp) -> State:
    _expect(state, "set up a position", Phase.OPENING, Phase.ROLL, Phase.PLAY)
    _check_player(event.player)
    if event.position.is_finished:
        raise ImpossiblePositionError("One side has no checkers left, so this game is already over.")
    if not is_cube_value(event.cube_value) or event.cube_owner not in (None, 0, 1):
        raise ImpossiblePositionError("The cube shows a power of two, and is in the middle or with one player.")
    cube = Cube(event.cube_value, event.cube_owner)
    return replace(state, position=event.position, turn=event.player, phase=Phase.ROLL, dice=None, cube=cube)
