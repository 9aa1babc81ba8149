"""The recorder."""

from barpoint.browser.screen import PlainDialog
from barpoint.features.record import menus, view
from barpoint.features.record.desk import Desk
from barpoint.features.record.details import DetailsDialog
from barpoint.features.record.model import Extent
from barpoint.features.record.recorder import Recorder
from barpoint.features.replay.view import game_label
from barpoint.rules import events
from barpoint.session.pending_play import Move, Swap
from barpoint.text import joined, t
from barpoint.ui.markup import join
from barpoint.ui.speech import format_name
from barpoint.ui.views import BoardView, Page


class RecordScreen(Recorder):
    """`#record=<id>`, or `#record=<id>&at=<place in the log>` to correct the turn there."""

    async def open(self, argument: str) -> None:
        match_id, _, place = argument.partition("&at=")
        await super().open(match_id)
        if place.isascii() and place.isdigit():
            self.do_show(place[:9])

    def key(self, key: str, is_on_a_control: bool) -> bool:
        if key == "?":
            self.do_keys("")
        return key == "?" or super().key(key, is_on_a_control)

    def view(self) -> BoardView:
        desk, seating = self.desk, self.seating
        fault = self.refusal or view.misfit(desk)
        choices = view.choices(desk, self.ranking.plays, bool(self.refusal))
        return BoardView(
            t("Recording"),
            desk.state,
            seating,
            view.scene(desk, seating.bottom),
            status=view.typed_line(desk.typed, self.refusal) if desk.typed else fault or view.status(desk, seating),
            alert=bool(fault),
            dock=view.buttons(desk),
            notice=view.notice(desk, seating, self.saved.id),
            panel=join(choices, view.moves(desk, seating), view.navigation(desk)),
            panel_shown=True,
            tools=view.record_tools(),
            subtitle=joined(" · ", format_name(desk.state.settings), game_label(desk.state, self.saved.match.state)),
            back="library",
        )

    def move(self, move: Move) -> None:
        self.change(lambda desk: desk.moved(move))

    def reach(self, source: int) -> dict[int, bool]:
        return self.desk.hand.targets(source) if self.desk.hand else {}

    def do_die(self, face: str) -> None:
        self.change(lambda desk: desk.with_die(int(face)))

    def do_pick(self, rank: str) -> None:
        if plays := self.ranking.plays:
            self._enter(events.Play(plays[int(rank)]))

    def do_done(self, _: str) -> None:
        self.change(Desk.done)

    def do_undo(self, _: str) -> None:
        self.change(Desk.undone)

    def do_swap(self, _: str) -> None:
        self.move(Swap())

    def do_other_dice(self, _: str) -> None:
        self.change(Desk.before_the_roll)

    def do_illegal(self, _: str) -> None:
        self.change(Desk.loosened)

    def do_double(self, _: str) -> None:
        self._enter(events.Double())

    do_ask_to_double = do_double

    def do_take(self, _: str) -> None:
        self._enter(events.Take())

    def do_pass(self, _: str) -> None:
        self._enter(events.Drop())

    def do_beaver(self, _: str) -> None:
        self._enter(events.Beaver())

    def do_resign(self, seat_and_level: str) -> None:
        self._enter(events.Resign(*map(int, seat_and_level.split())), events.Accept())

    def do_next_game(self, _: str) -> None:
        self._enter(events.NextGame())

    def do_insert(self, _: str) -> None:
        self.change(lambda desk: desk.before_the_roll(inserts=True))

    def do_remove(self, extent: str) -> None:
        self.change(lambda desk: desk.without(Extent(extent)))

    def do_show(self, place: str) -> None:
        self.change(lambda desk: desk.at_turn(int(place)))

    def do_end(self, _: str) -> None:
        self.change(lambda desk: desk.at(desk.recording.end))

    def do_step(self, by: str) -> None:
        self.change(lambda desk: desk.stepped(int(by)))

    def do_game(self, by: str) -> None:
        self.change(lambda desk: desk.in_game(int(by)))

    def do_flip(self, _: str) -> None:
        self.is_flipped = not self.is_flipped

    def do_menu(self, _: str) -> None:
        self._offer(menus.menu(self.desk, self.saved.id))

    def do_turn_menu(self, _: str) -> None:
        self._offer(menus.turn_menu(self.desk))

    def do_ask_who_resigns(self, _: str) -> None:
        self._offer(menus.resignations(self.desk.state, self.seating))

    def do_keys(self, _: str) -> None:
        self._offer(menus.key_list())

    def do_details(self, _: str) -> None:
        self.shell.show_dialog(DetailsDialog(self.shell, self.saved.match, self.describe_anew))

    def _offer(self, page: Page) -> None:
        self.shell.show_dialog(PlainDialog(self.shell, lambda: page))

    def _enter(self, *new: events.Event) -> None:
        self.change(lambda desk: desk.entered(*new))
