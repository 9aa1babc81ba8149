"""A game between two others: as a link leaves it and, if it is live, as it goes on. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import replace

from barpoint.browser.dom import now
from barpoint.browser.relays import Relays
from barpoint.browser.screen import Screen
from barpoint.features.friend.invitation_view import CUT_OFF
from barpoint.features.friend.switchboard import is_live
from barpoint.features.friend.terms_view import terms_name
from barpoint.formats.links.match import make_link
from barpoint.friend.dealer import Dealer
from barpoint.friend.history import History
from barpoint.friend.live.lookout import Lookout
from barpoint.friend.turn_link import parse_turn_link
from barpoint.rules.match import Moment
from barpoint.rules.state import Phase
from barpoint.session.session import Session, session_for
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import sentences, t
from barpoint.ui.icons import tool
from barpoint.ui.markup import NOTHING, h
from barpoint.ui.move_list import Entry, entries_for, plain_move_list
from barpoint.ui.scene import frames_of, last_play, scene_of
from barpoint.ui.seating import seating_for
from barpoint.ui.speech import describe, describe_result
from barpoint.ui.views import BoardView, Page

_MOST_REPLAYED = 4


def with_handovers(entries: Sequence[Entry], history: History, moments: Sequence[Moment]) -> tuple[Entry, ...]:
    """A move list, with a line for each change of browser in the game that these moments are of."""
    first, last = (moments[0].number, moments[-1].number + 1) if moments else (0, 0)
    places = ((history.dealer.ends[number], handover.seat) for number, handover in history.handovers.items())
    moved = (Entry(place - 1, seat, "", t("New browser")) for place, seat in places if first <= place <= last)
    return tuple(sorted((*entries, *moved), key=lambda entry: entry.number))


class WatchScreen(Screen):
    """`#watch=<link>`."""

    allows_help = _panel_shown = False
    history: History
    lookout: Lookout | None = None
    _table: Session | None = None

    async def open(self, argument: str) -> None:
        self.show(parse_turn_link(argument))
        self.spawn(self.look_out())

    def show(self, history: History, dealer: Dealer | None = None) -> None:
        """Between games the one that has just ended says more than an empty board."""
        self.history, dealer, earlier = history, dealer or history.dealer, self._table
        match, log = history.match_at(dealer), dealer.log
        if dealer.state.phase is Phase.OPENING and dealer.results:
            end, state = max(dealer.results.items(), key=lambda result: result[0])
            match, log = replace(match, events=match.events[:end], state=state), " ".join(log.split()[:end])
        self._table = session_for(MatchRecord(history.id, Kind.FRIEND, match, log, 0, 0), earlier, False)
        self._seating = seating_for(history.players, None, self.shell.preferences)
        self._entries = with_handovers(entries_for(self._table.moments), history, self._table.moments)
        if earlier is None or earlier.record.log != log:
            news = self._table.news_since(earlier) if earlier else self._table.moments[-1:]
            for moment in news if len(news) <= _MOST_REPLAYED else ():
                self.shell.board.play(frames_of(moment, self._seating.bottom))
            self.shell.say("" if history.is_invitation else self._status())

    async def look_out(self) -> None:
        if is_live(self.history) and not self.history.dealer.is_over:
            self.lookout = Lookout(
                await Relays.load(), self.history, now, lambda: self.shell.guarded(self._follow)(None)
            )
            await self.lookout.run()

    def view(self) -> BoardView | Page:
        assert self._table
        table, seating, history = self._table, self._seating, self.history
        # The replay comes with analysis, so it waits for the end.
        is_over = history.dealer.is_over
        replay = is_over and h(
            "a.button.primary", t("Replay from the start"), href=f"#match={make_link(history.match)}"
        )
        return BoardView(
            t("Watching"),
            table.state,
            seating,
            scene_of(table.state, seating.bottom, None, last_play(table.moments)),
            status=self._status(),
            dock=replay or NOTHING,
            panel=plain_move_list(self._entries, seating),
            panel_shown=self._panel_shown,
            tools=tool("moves", t("Move list"), "moves", aria_keyshortcuts="m"),
            subtitle=terms_name(history.terms),
        )

    def do_moves(self, _: str) -> None:
        self._panel_shown = not self._panel_shown

    def do_show(self, number: str) -> None:
        for moment in self._table.moments if self._table else ():
            if moment.number == int(number):
                self.shell.board.play(frames_of(moment, self._seating.bottom))

    def _follow(self, _: object) -> None:
        if self.lookout:
            self.show(self.lookout.known, self.lookout.dealer)
            self.shell.render()

    def _status(self) -> str:
        assert self._table
        table, seating, state = self._table, self._seating, self._table.state
        if state.result and self.history.dealer.is_over:
            return describe_result(state, seating)
        if self.lookout and self.lookout.is_cut_off:
            return CUT_OFF
        if self.history.is_invitation or state.phase is Phase.OPENING:
            return t("The game has not begun yet.")
        last = describe(table.moments[-1], seating)
        return last if state.result else sentences(last, t("It is {name}’s turn.", name=seating.names[state.actor]))
