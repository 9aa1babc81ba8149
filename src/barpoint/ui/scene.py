"""What the board shows, as plain data. The board knows no rules: it is handed one of these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from barpoint.rules.dice import Dice, moves_of
from barpoint.rules.events import Play, Roll
from barpoint.rules.match import Moment
from barpoint.rules.plays import Steps
from barpoint.rules.position import START, Position
from barpoint.rules.state import Phase, State
from barpoint.rules.turn import Turn
from barpoint.session.pending_play import PendingPlay

_LOOK_MS = 550
_STEP_AND_PAUSE_MS = 430


class Die(NamedTuple):
    face: int
    near: bool
    """Whose colour it has."""
    used: bool = False


class CubeFace(NamedTuple):
    value: int
    near: bool | None
    """Who owns it, or is offered it; None in the middle."""
    offered: bool = False


class Arrows(NamedTuple):
    """A play by the side on turn, drawn from the scene's position. `kind` is "best", or "played" for dashed arrows."""

    steps: Steps
    kind: str = "best"


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position = START
    """With the near player as the mover."""
    near_on_turn: bool = True
    """Whose numbering the board shows, and whose checkers take input."""
    dice: tuple[Die, ...] = ()
    dice_near: bool = True
    cube: CubeFace | None = None
    trail: Steps = ()
    """The play just made by the side whose dice are shown."""
    arrows: tuple[Arrows, ...] = ()
    movable: frozenset[int] = frozenset()
    spotlight: frozenset[int] = frozenset()
    """Points to draw the eye to. Like `movable`, they are numbered for the side on turn."""

    @property
    def can_swap(self) -> bool:
        return bool(self.movable) and len(self.dice) == 2 and not any(die.used for die in self.dice)


class Frame(NamedTuple):
    scene: Scene
    hold_ms: float


def scene_of(state: State, bottom: int, pending: PendingPlay | None = None, last: Moment | None = None) -> Scene:
    """The board at a state, with a roll being played, or else with the `last` play and its dice still marked."""
    scene = _scene(state, bottom, pending, last)
    is_opening = last is not None and last.before.phase is Phase.OPENING
    if is_opening and state.dice and not state.settings.rules.rolls_afresh:  # Each player threw one of these dice.
        high = max(state.dice)
        return replace(scene, dice=tuple(die._replace(near=die.near == (die.face == high)) for die in scene.dice))
    return scene


def _scene(state: State, bottom: int, pending: PendingPlay | None, last: Moment | None) -> Scene:
    near = state.turn == bottom
    scene = Scene(state.seen_by(bottom), near, dice_near=near, cube=_cube(state, bottom))
    if pending:
        turn = pending.turn
        dice = _dice(turn.dice, near, len(turn.steps), {step.die for step in turn.steps}, pending.swapped)
        return replace(
            scene,
            position=turn.position if near else turn.position.turned(),
            dice=tuple(die._replace(used=True) for die in dice) if turn.is_complete else dice,
            movable=frozenset(step.source for step in turn.legal_steps),
        )
    if state.dice:
        return replace(scene, dice=_dice(state.dice, near))
    if last and last.before.dice and not state.offers:
        was_near = last.before.turn == bottom
        dice = tuple(Die(face, was_near, True) for face in sorted(last.before.dice, reverse=True))
        return replace(
            scene, dice=dice, dice_near=was_near, trail=last.event.steps if isinstance(last.event, Play) else ()
        )
    return scene


def frames_of(moment: Moment, bottom: int) -> list[Frame]:
    """A play shown slowly enough to follow: the dice, then one step at a time. Other events have no frames."""
    state, event = moment.before, moment.event
    if not isinstance(event, Play) or state.dice is None:
        return []
    frames = [Frame(scene_of(state, bottom), _LOOK_MS if event.steps else 2 * _LOOK_MS)]
    for count in range(1, len(event.steps) + 1):
        scene = scene_of(state, bottom, PendingPlay(Turn(state.position, state.dice, event.steps[:count])))
        frames.append(Frame(replace(scene, movable=frozenset()), _STEP_AND_PAUSE_MS))
    return frames


def _dice(
    dice: Dice, near: bool, steps: int = 0, used: set[int] | None = None, swapped: bool = False
) -> tuple[Die, ...]:
    faces = moves_of(dice)
    if len(faces) > 2:
        return tuple(Die(face, near, index < steps) for index, face in enumerate(faces))
    return tuple(Die(face, near, face in (used or ())) for face in (faces[::-1] if swapped else faces))


def _cube(state: State, bottom: int) -> CubeFace | None:
    if state.offers:
        return CubeFace(state.cube.value * 2, state.actor == bottom, offered=True)
    if state.cube.value == 1 and (state.crawford or 1 in (state.settings.length, state.settings.cube_limit)):
        return None
    return CubeFace(state.cube.value, None if state.cube.owner is None else state.cube.owner == bottom)


def last_play(moments: Sequence[Moment]) -> Moment | None:
    """The latest moment, if it leaves a mark on the board."""
    return moments[-1] if moments and isinstance(moments[-1].event, Play | Roll) else None
