"""`#friends`: a new invitation, and this browser's games with friends."""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, assert_never

from barpoint.components.friend_games import connections, score_of
from barpoint.components.match_form import MatchForm, clock_fields, cube_fields, folded, rules_and_length
from barpoint.errors import BarpointError
from barpoint.formats.links.position import parse_position_link
from barpoint.friend.game import Game, SeatState
from barpoint.friend.inviting import invite
from barpoint.friend.live.status import DISPUTED, why_waiting
from barpoint.friend.stored import GameRecord, is_finished
from barpoint.friend.terms import CubeMode, Terms
from barpoint.msg import Msg
from barpoint.rules.state import Settings, State
from barpoint.runtime.effects import run, save
from barpoint.runtime.screen import Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.play.friend import games, terms_view
from barpoint.session.starting import usual_settings
from barpoint.storage import friend_games
from barpoint.storage.object_stores import FRIENDS
from barpoint.text import ago, joined, t
from barpoint.text.language import in_use
from barpoint.ui.form_messages import ChangeField, Failed
from barpoint.ui.forms import problem, switch
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, form, h, link_button
from barpoint.ui.speech import format_name
from barpoint.ui.views import Page


class Row(NamedTuple):
    is_finished: bool
    markup: Markup


@dataclass(frozen=True, slots=True)
class Lobby:
    name: str
    match: MatchForm
    start: State | None
    has_relays: bool
    rows: tuple[Row, ...]
    by_hand: bool = False
    quick: bool = False
    is_inviting: bool = False
    problem: BarpointError | None = None

    @property
    def is_live(self) -> bool:
        return self.has_relays and not self.by_hand

    @property
    def has_cube(self) -> bool:
        return self.match.cube and self.match.length != 1

    def terms(self) -> Terms:
        cube = (CubeMode.QUICK if self.quick else CubeMode.STRICT) if self.has_cube else CubeMode.NONE
        terms = Terms.from_position(self.start, cube) if self.start else Terms(self.match.length, cube)
        delay, bank = self.match.time_control()
        return replace(terms, delay=delay, bank=bank, rules=self.match.rules)


class Invite(Msg):
    fields: Mapping[str, str]


class Listed(Msg):
    rows: tuple[Row, ...]


Message = ChangeField | Invite | Failed | Listed | StoreChanged


async def open_lobby(services: Services, argument: str) -> Start:
    """The argument is nothing, a position's ID, or the choices of the set-up sheet."""
    rules = usual_settings(services.preferences, in_use().code).rules
    start, match = None, MatchForm.of(Settings()).changed("rules", rules)
    if argument.startswith("rules="):
        match = MatchForm.from_query(argument)
        match = match if match.length else match.changed("length", "1")  # Friends play no money sessions.
    elif argument:
        start = parse_position_link(argument)
        match = MatchForm.of(Terms.from_position(start, CubeMode.STRICT).opening().settings)
    rows = () if argument else _rows(services, await _records(services))
    lobby = Lobby(services.preferences.name, match, start, bool(services.device.relay_urls), rows)
    return SCREEN.start(lobby, *[] if argument else [run(_list).named("list")])


def update(lobby: Lobby, message: Message, shared: Shared) -> Next[Lobby, Message]:
    match message:
        case ChangeField("name", value):
            return replace(lobby, name=value), []
        case ChangeField("by_hand", value):
            return replace(lobby, by_hand=bool(value)), []
        case ChangeField("quick", value):
            return replace(lobby, quick=bool(value)), []
        case ChangeField(name, value):
            return replace(lobby, match=lobby.match.changed(name, value), problem=None), []
        case Invite(fields):
            inviting = replace(lobby, name=fields["name"], is_inviting=True)
            return inviting, [] if lobby.is_inviting else [save(_invite, inviting).on_error(Failed)]
        case Failed(error):
            return replace(lobby, is_inviting=False, problem=error), []
        case Listed(rows):
            return lobby if lobby.is_inviting else replace(lobby, rows=rows), []
        case StoreChanged(changes):
            return lobby, [run(_list).named("list")] if changes.touch(FRIENDS) and not lobby.start else []
    assert_never(message)


async def _invite(services: Services, lobby: Lobby) -> None:
    game = await games.add(services, invite(lobby.name, lobby.terms(), *await games.new_keys(services, lobby.is_live)))
    services.set_preferences({"name": game.name})
    services.go(f"friend={game.id}")


async def _records(services: Services) -> list[GameRecord]:
    records, problems = await friend_games.current(await services.store.library())
    if problems:
        services.warn(problems[0])
    return records


async def _list(services: Services) -> AsyncIterator[Listed]:
    records = await _records(services)
    services.spawn(connections(services).connect_all(records))
    async for _ in connections(services).changes():
        yield Listed(_rows(services, records))


def _rows(services: Services, records: list[GameRecord]) -> tuple[Row, ...]:
    """Those that wait for the player come first, and then the newest."""
    pool = connections(services)
    whys = {game.id: why_waiting(game, pool.status(game.id)) for game, _, _ in records}
    return tuple(
        _row(game, whys[game.id], services.device.now() - updated)
        for game, _, updated in sorted(records, key=lambda each: (not whys[each.game.id], -each.updated))
        if game.seat_state is not SeatState.WITHDRAWN or game.unseen
    )


def _row(game: Game, why: str, age: int) -> Row:
    history, state = game.history, game.dealer.state
    has_score = not history.is_invitation and (history.terms.length > 1 or not state.result)
    facts = joined(" · ", why or _standing(game), has_score and score_of(game), format_name(state.settings), ago(age))
    name = h("b", t("Invitation") if history.is_invitation else h("bdi", game.friend))
    link = h("a.mine" if why else "a", h("span", name, " ", h("small", facts)), icon("next"), href=f"#friend={game.id}")
    return Row(is_finished(game), h("li", link))


def _standing(game: Game) -> str:
    if game.history.disputed:
        return DISPUTED
    if not game.is_seated:
        return t("In another browser")
    if game.claimed:
        return t("You claim the win on time")
    if game.dealer.is_over and (result := game.dealer.state.result):
        return t("You won") if result.winner == game.seat else t("You lost")
    return "" if game.history.is_invitation else t("Their turn")


def view(lobby: Lobby, shared: Shared) -> Page:
    running, finished = _list_of(lobby, t("Your games"), False), _list_of(lobby, t("Finished"), True)
    paste = h("div.menu", link_button((icon("paste"), t("Paste a link or recovery code")), "open"))
    board = terms_view.board_picture(lobby.start or State(lobby.match.settings), 1, lobby.start is not None)
    first, second = (running, _form(lobby)) if running else (_form(lobby), finished or board)
    columns = h("div", first), h("div", second, running and finished, paste)
    return Page(t("Play a friend"), h("div.friend-columns", columns))


def _list_of(lobby: Lobby, heading: str, are_finished: bool) -> Child:
    rows = [row.markup for row in lobby.rows if row.is_finished == are_finished]
    return bool(rows) and h("section", h("h2", heading), h("ul.friend-games", rows))


def _form(lobby: Lobby) -> Markup:
    match, start = lobby.match, lobby.start
    offers_quick = lobby.has_cube and not lobby.is_live
    more = folded(
        (not start or start.settings.has_cube) and cube_fields(replace(match, length=match.length or 2)),
        clock_fields(match),
        match.clock and h("p.muted", terms_view.CLOCK_RUNS_ON),
        lobby.has_relays
        and switch(t("Send each turn as a link"), "by_hand", lobby.by_hand, t("Nothing passes through a relay")),
        offers_quick and switch(t("Quick cube: fewer links"), "quick", lobby.quick, terms_view.QUICK_CUBE),
    )
    how = (
        t("Send one link, and play live.")
        if lobby.is_live
        else t("You take turns by sending each other links in any chat app.")
    )
    fields = (
        terms_view.name_field(lobby.name),
        h("ul.terms", terms_view.start_facts(start, 1, "")) if start else rules_and_length(match, allows_money=False),
        more,
        problem(lobby.problem),
        h("div.row", h("button.primary", t("Make an invitation"), type="submit")),
    )
    return h(
        "section.card",
        h("h2", t("Invite a friend")),
        h("p", how, " ", t("Neither of you can rig the dice.")),
        form(fields, on_submit=Invite, on_change=ChangeField),
        lobby.is_live and terms_view.relay_note(),
    )


SCREEN = Screen(update, view)
