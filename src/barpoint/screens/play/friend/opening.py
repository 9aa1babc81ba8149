"""The addresses of a game with a friend. What one opens depends on whether this browser has a seat in it."""

from barpoint.errors import BarpointError
from barpoint.friend.errors import AnsweredError, LinkError, OldLinkError, SeatTakenError
from barpoint.friend.game import Game, SeatState
from barpoint.friend.history import History
from barpoint.friend.inviting import for_watchers
from barpoint.friend.receive import receive
from barpoint.friend.seats import request_in
from barpoint.friend.terms import GUEST
from barpoint.friend.turn_link import parse_turn_link
from barpoint.runtime.effects import open_dialog
from barpoint.runtime.screen import Start
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import acceptance, games, invitation
from barpoint.screens.play.friend.playing import update as playing
from barpoint.screens.play.friend.watching import update as watching
from barpoint.text import t
from barpoint.ui.actions import CloseDialog
from barpoint.ui.markup import button, h, join
from barpoint.ui.views import Page


async def open_game(services: Services, argument: str) -> Start:
    """`#friend=<id>`."""
    game_id, _, link = argument.partition(games.FROM)
    if stored := await games.find(services, game_id):
        return _stored(services, stored)
    if not link:
        raise BarpointError(games.NOT_STORED)
    return await _unknown(services, parse_turn_link(link))


async def open_watch(services: Services, argument: str) -> Start:
    """`#watch=<link>`."""
    return watching.start(services, for_watchers(parse_turn_link(argument)), only_watches=True)


async def open_turn(services: Services, argument: str) -> Start:
    """`#turn=<link>`."""
    link = parse_turn_link(argument)
    known = await games.find(services, link.id)
    if known is None:
        return await _unknown(services, link)
    if request := request_in(known, link):
        return playing.start(services, known, request, "" if link.request else link.players[GUEST])
    try:
        loaded = await games.change(services, link.id, lambda game: receive(game, link))
        return _stored(services, loaded.game or known)
    except SeatTakenError:  # A link is not signed, so it unseats nobody until the player says so.
        return watching.start(services, link, known)
    except LinkError as error:
        start = _stored(services, known)
        if not known.is_seated or _needs_no_dialog(error, known):
            return start
        return start._replace(effects=[*start.effects, open_dialog(_refusal(error))])


def _stored(services: Services, game: Game) -> Start:
    if game.seat_state is SeatState.WITHDRAWN:
        return acceptance.withdrawn(game)
    if game.history.disputed or not game.is_seated:
        return watching.start(services, game.history, game)
    return invitation.start(services, game) if game.history.is_invitation else playing.start(services, game)


async def _unknown(services: Services, link: History) -> Start:
    if link.is_invitation and not link.is_watch_only:
        return await acceptance.start(services, link)
    return watching.start(services, link, only_watches=link.is_watch_only)


def _needs_no_dialog(error: LinkError, game: Game) -> bool:
    """Any link is the way back to a live game. And a reply that is unsent, or took no decision, is just shown."""
    if game.history.keys and isinstance(error, OldLinkError):
        return True
    return isinstance(error, AnsweredError) and not (game.sent and game.history.replies[-1])


def _refusal(error: LinkError) -> Page:
    body = join(
        h("p", error.message, role="alert"),
        h("p.muted", t("Your game is as it was.")),
        h("div.row", button(t("Show the game"), CloseDialog(), kind="primary", autofocus=True)),
    )
    return Page(t("About this link"), body)
