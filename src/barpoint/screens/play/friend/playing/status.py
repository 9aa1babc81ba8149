"""The status line of a game with a friend: whose turn it is, and where the last turn has got to."""

from barpoint.components.game import view as board_view
from barpoint.friend.game import Status
from barpoint.friend.live.status import Delivery
from barpoint.rules import events
from barpoint.runtime.screen import Shared
from barpoint.screens.play.friend.playing.model import Playing
from barpoint.screens.play.friend.relay_check import CUT_OFF, WRONG_CLOCK
from barpoint.text import sentences, t
from barpoint.ui.prompts import prompt
from barpoint.ui.speech import describe

REFUSED = t("{name} has refused your resignation, so the game goes on.")
_DELIVERIES = {
    Delivery.SENDING: t("Sending…"),
    Delivery.STORED: t("Sent. {name} has not seen it yet."),
    Delivery.DELIVERED: t("Delivered. Waiting for {name}."),
}


def status(playing: Playing, shared: Shared) -> str:
    game, session, seating = playing.game, playing.board.session, playing.board.seating
    if problem := session.refusal or playing.connection.problem:
        return problem
    if playing.goes_by_hand and (playing.is_live or not session.person_acts):
        return _by_hand(playing)
    if game.claimed:
        return ""
    if session.state.result:
        return t("The next game is ready.") if session.person_acts else prompt(session.state, None, seating)
    if was_resignation_refused(playing):
        to_do = session.person_acts and prompt(session.state, session.pending, seating)
        return sentences(REFUSED.fill(name=game.friend), to_do)
    if any(request.seat != game.seat for request in game.agreed):
        return t("{name} moves to the new browser unless their old one refuses.", name=game.friend)
    if game.has_reply:
        return _waiting(playing)
    if len(session.moments) > 1 and isinstance(session.moments[-1].event, events.Roll) and not session.record.steps:
        # With no cube the roll follows the friend's play at once, and would hide it.
        return sentences(describe(session.moments[-2], seating), prompt(session.state, session.pending, seating))
    return board_view.status(session, seating, shared.preferences)


def was_resignation_refused(playing: Playing) -> bool:
    """Since this player's last play or cube action."""
    own_actions = events.Play | events.Double | events.Take | events.Resign
    for moment in reversed(playing.board.session.moments):
        is_own = getattr(moment.event, "player", moment.before.actor) == playing.game.seat
        if isinstance(moment.event, events.Refuse) and not is_own:
            return not playing.game.history.pending_resignation or playing.game.resignation_refused
        if is_own and isinstance(moment.event, own_actions):
            break
    return playing.game.resignation_refused


def _by_hand(playing: Playing) -> str:
    game = playing.game
    if game.status is not Status.TO_SEND:
        waiting = game.status is Status.WAITING and t(
            "Waiting for {name}. Open their link when it comes.", name=game.friend
        )
        return CUT_OFF if playing.is_live else waiting or ""
    if not playing.is_live:
        return t("Not sent yet. {name} needs this link.", name=game.friend)
    if playing.connection.is_clock_wrong:
        return WRONG_CLOCK
    return t("No relay has taken your turn. Barpoint keeps trying, or you can send it as a link.")


def _waiting(playing: Playing) -> str:
    game, connection = playing.game, playing.connection
    if connection.is_cut_off:
        return CUT_OFF
    if connection.is_friend_outdated and playing.delivery is not Delivery.DELIVERED:
        return t("{name} has an older version of Barpoint. Ask them to reload the page.", name=game.friend)
    if game.history.pending_resignation:
        return t("You have offered to resign. Waiting for {name}.", name=game.friend)
    if playing.awaits_dice and connection.is_friend_here:
        return t("Rolling…")
    if playing.awaits_dice:
        return t("No double. Your dice come when {name} opens the game.", name=game.friend)
    return _DELIVERIES[playing.delivery].fill(name=game.friend)
