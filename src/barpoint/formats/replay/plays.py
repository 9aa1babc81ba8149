"""Where a recorded play leaves the checkers, when the rules and its own text do not settle it."""

from collections.abc import Sequence

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, WholeMatchError, quoted
from barpoint.formats.notation import AmbiguousPlayError, parse_hops, parse_play
from barpoint.formats.transcript import Action, ActionKind, GameRecord
from barpoint.formats.values import HYPERGAMMON, not_played
from barpoint.rules.dice import Dice
from barpoint.rules.plays import Steps, legal_plays, played
from barpoint.rules.position import BAR, OFF, Position, across
from barpoint.rules.rule_sets import Rules
from barpoint.text import t

LOOK_AHEAD = 40
"""How many later actions may be asked what a play must have been."""
_TURNS_THAT_SHOW_A_VARIANT = 4


def as_written(position: Position, text: str) -> Position:
    """Where an illegal play leaves the checkers. Raises FormatError if no hand could have made it."""
    hops, starred = parse_hops(text)
    mover, opponent = list(position.mover), list(position.opponent)
    for source, target in hops:
        mover[source] -= 1
        mover[target] += 1
    for point in {target for _, target in hops} | starred:
        if OFF < point < BAR and opponent[across(point)] == 1:
            opponent[across(point)] = 0
            opponent[BAR] += 1
    for point, count in enumerate(mover):
        if count < 0 and point == BAR:
            cause = t("{text} cannot be played: there is no checker to move from the bar.")
        elif count < 0:
            cause = t("{text} cannot be played: there is no checker to move from the {point} point.")
        elif count and OFF < point < BAR and opponent[across(point)]:
            cause = t("{text} cannot be played: the other player holds the {point} point.")
        else:
            continue
        raise FormatError(cause.fill(text=quoted(text), point=str(point)))
    return Position(tuple(mover), tuple(opponent))


def likeliest_routes(position: Position, action: Action, later: Sequence[Action], marks_hits: bool) -> list[Steps]:
    """The legal steps of a written play; more than one answer means that nothing tells them apart.

    Merged steps such as `24/13` hide the point on the way. Where no star says what was hit there, later plays do.
    """
    try:
        plain = parse_play(position, action.dice, action.text)
    except AmbiguousPlayError as error:
        return _best_borne_out(position, action.dice, error.candidates, later)
    if marks_hits or len(plain) <= len(parse_hops(action.text)[0]):
        return [plain]
    reached = played(position, action.dice, plain)
    others = [
        play.steps
        for play in legal_plays(position, action.dice)
        if play.position.mover == reached.mover and play.position != reached
    ]
    best = _best_borne_out(position, action.dice, [plain, *others], later) if others else [plain]
    return [plain] if plain in best else best


def _best_borne_out(position: Position, dice: Dice, routes: Sequence[Steps], later: Sequence[Action]) -> list[Steps]:
    runs = [legal_run(played(position, dice, steps), later) for steps in routes]
    return [steps for steps, run in zip(routes, runs, strict=True) if run == max(runs)]


def legal_run(reached: Position, later: Sequence[Action]) -> int:
    """How many of the later turns are legal as written, after a play that left its mover with this position."""
    turns = [action for action in later if action.kind in (ActionKind.PLAY, ActionKind.NO_PLAY)]
    for count, action in enumerate(turns):
        position = reached.turned()
        try:
            steps = parse_play(position, action.dice, action.text) if action.text else ()
            reached = played(position, action.dice, steps)
        except BarpointError:
            return count
    return len(turns)


def unnamed_variant(
    game: GameRecord, rules: Rules, taken_doubles: Sequence[Position], has_failed: bool
) -> WholeMatchError | None:
    """The true cause, where a game makes no sense as backgammon but all its plays are legal from another start.

    `taken_doubles` are from the games before. A game that has not failed may still have had illegal plays.
    """
    turns = [action for action in game.actions[:LOOK_AHEAD] if action.kind is ActionKind.PLAY]
    if not turns or legal_run(rules.start, turns) == len(turns):
        return None
    for taken in taken_doubles:
        if len(turns) > 1 and legal_run(taken.turned(), turns) == len(turns):
            cause = t(
                "this is DailyGammon’s double-repeat, where a game is played again from a double that was taken. "
                "Barpoint does not play that variant."
            )
            return WholeMatchError(cause)
    if not has_failed or len(turns) < _TURNS_THAT_SHOW_A_VARIANT:
        return None
    if legal_run(HYPERGAMMON, turns) == len(turns):
        return not_played("Hypergammon")
    if legal_run(Rules.NACKGAMMON.start, turns) == len(turns):
        return WholeMatchError(t("these plays are from Nackgammon, but the file does not say so."))
    return None
