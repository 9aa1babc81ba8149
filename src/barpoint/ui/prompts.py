"""What the player who must act should do next."""

from barpoint.rules.position import BAR
from barpoint.rules.rolling import has_opening_throw
from barpoint.rules.state import Phase, State
from barpoint.session.pending_play import PendingPlay
from barpoint.text import sentences, t
from barpoint.ui.seating import Seating
from barpoint.ui.speech import describe_result, dice_text


def prompt(state: State, pending: PendingPlay | None, seating: Seating) -> str:
    if state.phase is Phase.OVER:
        return describe_result(state, seating)
    if state.resignation:
        return t("Accept, or play on?")
    if pending:
        return _with_dice(pending, state.actor, seating)
    if has_opening_throw(state):
        return t("Roll one die each to see who starts.")
    if state.phase is Phase.DOUBLED:
        return t(
            "Take and play on, or pass and lose {count} point.",
            "Take and play on, or pass and lose {count} points.",
            count=state.cube.value,
        )
    if state.position.is_closed_out:
        closed_out = (
            t("You are closed out, so there is no need to roll."),
            t("{name} is closed out, so there is no need to roll."),
        )
        return seating.about(state.actor, *closed_out)
    return seating.about(state.actor, t("Your roll."), t("{name} to roll."))


def _with_dice(pending: PendingPlay, player: int, seating: Seating) -> str:
    turn = pending.turn
    if turn.is_complete:
        if not turn.steps:
            return t("No legal play with {dice}. The turn passes.", dice=dice_text(turn.dice))
        is_blocked = bool(turn.unused) and not turn.position.is_finished
        return sentences(is_blocked and t("No more can be played."), t("Press Done."))
    if turn.steps and turn.steps_left > 1:
        more = t("Play the {die} {count} more time.", "Play the {die} {count} more times.", count=turn.steps_left)
        return more.fill(die=str(pending.order[0]))
    if turn.steps:
        return t("Play the {die}.", die=str(pending.order[0]))
    words = t("Play {dice}."), t("{name} to play {dice}."), t("The computer to play {dice}.")
    to_play = seating.about(player, *words, dice=dice_text(turn.dice))
    return sentences(to_play, turn.position.mover[BAR] > 0 and t("Enter from the bar first."))
