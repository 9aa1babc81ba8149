"""The one play screen. What varies is its opponent, and a subclass seats one."""

from barpoint.browser.screen import PlainDialog, Screen
from barpoint.features.play import view
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.session.opponents import Opponent
from barpoint.session.pending_play import Move, Swap, Undo
from barpoint.session.runner import SessionRunner
from barpoint.session.session import Act, Choice, Done, RollDice, Session
from barpoint.storage.changes import Changes
from barpoint.storage.object_stores import MATCHES, SETTINGS
from barpoint.storage.preferences import Preferences
from barpoint.ui.cards import double_question
from barpoint.ui.move_list import entries_for, plain_move_list
from barpoint.ui.prompts import prompt
from barpoint.ui.scene import frames_of, last_play, scene_of
from barpoint.ui.seating import Seating, seating_of
from barpoint.ui.speech import describe, describe_move, format_name
from barpoint.ui.strips import crawford_word
from barpoint.ui.views import BoardView, Page

_MOST_REPLAYED = 6
"""A screen that has fallen further behind than so many events jumps to where the game stands."""


class TableScreen(Screen):
    takes_moves = True
    session: SessionRunner
    seating: Seating

    @property
    def table(self) -> Session:
        return self.session.table

    @property
    def preferences(self) -> Preferences:
        return self.shell.preferences

    def sit_down(self, table: Session, opponent: Opponent) -> None:
        self.session, self.seating = SessionRunner(table, opponent, self), seating_of(table.record, self.preferences)
        self._entries = tuple(entries_for(table.moments))
        self.shell.say(self.status())
        self.session.go_on()

    def view(self) -> BoardView | Page:
        return self.stage()

    def stage(self) -> BoardView:
        table, seating, state = self.table, self.seating, self.table.state
        problem = self.session.problem
        # While the last checkers are still on their way, the score and the words must not give the result away.
        is_ending = state.result is not None and self.shell.board.is_busy
        return BoardView(
            format_name(state.settings),
            state,
            seating,
            scene_of(state, seating.bottom, table.pending, last_play(table.moments)),
            status="" if is_ending else self.status(),
            holds_score=is_ending,
            alert=bool(table.refusal),
            dock=view.dock(table),
            notice=view.retry_card(problem)
            if problem
            else view.notice(table, seating, not self.preferences.has_played, self.rating()),
            panel=plain_move_list(self._entries, seating),
            numbers_stay=table.record.me is not None,
            subtitle=crawford_word(state),
            is_game=True,
        )

    def status(self) -> str:
        return view.status(self.table, self.seating, self.preferences)

    def rating(self) -> str | None:
        """A line for the result card, where there is to be one."""
        return None

    def shared_match(self) -> Match:
        return self.table.record.match

    def follow(self, changes: Changes) -> None:
        if changes.touch(SETTINGS):
            self.seating = seating_of(self.table.record, self.preferences)
            self.session.go_on()
        if changes.touch(MATCHES, self.table.record.id):
            self.spawn(self.session.catch_up())

    async def settled(self) -> None:
        await self.shell.board.settled()

    def witness(self, before: Session, by_hand: bool) -> None:
        table = self.table
        self.shell.say(table.refusal)
        if table.record.log == before.record.log:
            return
        news = table.news_since(before)
        is_same_game = len(news) + len(before.moments) == len(table.moments)
        self._entries = (*self._entries, *entries_for(news)) if is_same_game else tuple(entries_for(table.moments))
        self.tell(news, by_hand)

    def tell(self, news: tuple[Moment, ...], by_hand: bool = False) -> None:
        """Play out and announce what has just happened."""
        shell, table = self.shell, self.table
        for moment in news if len(news) <= _MOST_REPLAYED else ():
            if not (by_hand and moment is news[0]):
                shell.board.play(frames_of(moment, self.seating.bottom))
            if not moment.after.result:
                shell.say(describe(moment, self.seating))
        if not table.state.result:
            shell.say(prompt(table.state, table.pending, self.seating) if table.person_acts else "")
        elif news:
            self.spawn(self._mark_the_end(news[-1]))

    def move(self, move: Move) -> None:
        before = self.table.pending
        self.session.send(move)
        if before and self.table.pending and self.table.pending is not before:
            self.shell.say(describe_move(before, self.table.pending))

    def reach(self, source: int) -> dict[int, bool]:
        return self.table.pending.targets(source) if self.table.pending else {}

    def choose(self, choice: Choice) -> None:
        self.session.send(choice)

    def do_undo(self, _: str) -> None:
        self.move(Undo())

    def do_swap(self, _: str) -> None:
        self.move(Swap())

    def do_roll(self, _: str) -> None:
        self.choose(RollDice())

    def do_done(self, _: str) -> None:
        self.choose(Done())

    def do_double(self, _: str) -> None:
        self.shell.close_dialog()
        self.choose(Act(events.Double()))

    def do_ask_to_double(self, _: str) -> None:
        self.shell.show_dialog(PlainDialog(self.shell, lambda: double_question(self.table.state)))

    def do_take(self, _: str) -> None:
        self.choose(Act(events.Take()))

    def do_pass(self, _: str) -> None:
        self.choose(Act(events.Drop()))

    def do_beaver(self, _: str) -> None:
        self.choose(Act(events.Beaver()))

    def do_resign(self, seat_and_level: str) -> None:
        self.shell.close_dialog()
        self.session.send(Act(events.Resign(*map(int, seat_and_level.split()))))

    def do_accept(self, _: str) -> None:
        self.session.send(Act(events.Accept()))

    def do_refuse(self, _: str) -> None:
        self.session.send(Act(events.Refuse()))

    def do_next_game(self, _: str) -> None:
        self.session.send(Act(events.NextGame()))

    def do_retry(self, _: str) -> None:
        self.session.go_on()

    async def _mark_the_end(self, last: Moment) -> None:
        await self.settled()
        self.shell.say(describe(last, self.seating))
        self.shell.play_sound("end")
        if not (self.preferences.has_played and self.preferences.knows_taps):
            self.shell.set_preferences({"has_played": True, "knows_taps": True})
