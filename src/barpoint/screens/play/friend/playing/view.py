"""The board and its surroundings in a game with a friend."""

from dataclasses import replace

from barpoint.components.game import view as board_view
from barpoint.friend.game import Status
from barpoint.rules import events
from barpoint.runtime.screen import Shared
from barpoint.screens.play.friend import sending
from barpoint.screens.play.friend.board_parts import clock_faces, moves_panel
from barpoint.screens.play.friend.playing import model as m
from barpoint.screens.play.friend.playing.cards import notice
from barpoint.screens.play.friend.playing.status import status
from barpoint.session.friend import clock_between, may_claim
from barpoint.text import joined, t
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, Markup, button, h, join, link_button
from barpoint.ui.move_list import Show
from barpoint.ui.views import BoardView

_HEADINGS = {Status.TO_PLAY: t("Your turn"), Status.TO_SEND: t("Send your reply"), Status.OVER: t("Finished")}


def view(playing: m.Playing, shared: Shared) -> BoardView:
    game, session = playing.game, playing.board.session
    board = board_view.view(playing.board, shared, _tools(playing), notice(playing))
    is_playing = session.person_acts and not (session.state.result and playing.is_live)
    badges = list(clock_faces(clock_between(game.history, game.started, playing.now)))
    badges[1 - game.seat] = join(_presence(playing), badges[1 - game.seat])
    return replace(
        board,
        title=_heading(playing),
        subtitle=joined(" · ", board.title, board.subtitle),
        status="" if board.holds_score else status(playing, shared),
        dock=board.dock if is_playing else _sending_dock(playing, shared),
        panel=moves_panel(playing.board, game.history) if game.history.handovers else board.panel,
        panel_shown=playing.shows_moves,
        badges=(badges[0], badges[1]),
        back="friends",
        allows_help=False,
    )


def _heading(playing: m.Playing) -> str:
    if playing.awaits_dice and playing.connection.is_friend_here and not playing.goes_by_hand:
        return _HEADINGS[Status.TO_PLAY]
    return _HEADINGS.get(playing.status) or t("{name}’s turn", name=playing.game.friend)


def _tools(playing: m.Playing) -> Markup:
    seat = playing.game.seat
    theirs = [each.number for each in playing.news if isinstance(each.event, events.Play) and each.before.turn != seat]
    return join(
        bool(theirs) and tool("first", t("See their play again"), Show(theirs[-1])),
        playing.is_live and tool("say", t("Say something"), m.Phrases()),
        tool("menu", t("Menu"), m.OpenMenu()),
    )


def _presence(playing: m.Playing) -> Markup:
    connection = playing.connection
    if connection.is_cut_off:
        return h("span.presence.cut-off", t("offline"))
    if connection.is_friend_here is None:
        return NOTHING
    if connection.is_friend_here:
        return h("span.presence.here", t("here", context="friend"))
    return h("span.presence", t("away", context="friend"))


def _sending_dock(playing: m.Playing, shared: Shared) -> Markup:
    """Nothing that marks a reply as sent lies where Done was."""
    game, paste, is_cut_off = playing.game, link_button(t("Paste their link"), "open"), playing.connection.is_cut_off
    if may_claim(game, playing.now) and not is_cut_off:
        return h("div.row", button(t("Claim the win on time"), m.Claim()))
    if not playing.goes_by_hand:
        return h("div.row", paste) if is_cut_off and playing.status is Status.WAITING else NOTHING
    if game.status is Status.TO_SEND:
        return sending.buttons(t("Send reply"), t("Copy reply"), shared)
    again = button(t("Send again"), sending.Send()) if shared.can_share else button(t("Copy again"), sending.Copy())
    return h("div.row", again, game.status is Status.WAITING and paste)
