"""Stepping through a match."""

from bisect import bisect_right
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from types import MappingProxyType

from barpoint.browser.dom import now
from barpoint.browser.screen import Screen
from barpoint.errors import BarpointError
from barpoint.features.replay import view as replaying
from barpoint.features.replay.model import Stop, comments_at, stops_in_stages, stops_of
from barpoint.formats.links.match import parse_link
from barpoint.formats.match_info import is_position
from barpoint.formats.notes import notes_of
from barpoint.rules.match import Match
from barpoint.rules.state import Phase
from barpoint.storage.imports import imported
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.pacing import paced
from barpoint.text import sentences, t
from barpoint.ui.markup import Markup, h, join
from barpoint.ui.move_list import Entry, entries_for, move_list
from barpoint.ui.prompts import prompt
from barpoint.ui.scene import frames_of, scene_of
from barpoint.ui.seating import Seating, seating_of
from barpoint.ui.speech import format_name
from barpoint.ui.views import BoardView


class ReplayScreen(Screen):
    """`#replay=<id>`, or `#replay=<id>&at=<place in the log>`."""

    route = "replay"
    saved: MatchRecord
    stops: list[Stop]
    at = 0
    """The index of the stop on show."""
    comments: Mapping[str, str] = MappingProxyType({})
    """XG's, by place in the log."""
    _is_flipped = False
    _listed: tuple[int, list[Entry]] | None = None

    async def open(self, argument: str) -> None:
        match_id, _, place = argument.partition("&at=")
        await self.prepare(await self.shell.store.find(match_id))
        if self._is_position:
            self.stops, self._is_flipped = self.stops[-1:], self.seating.bottom == 1  # As XG showed it.
        if place.isascii() and place.isdigit():
            self.do_show(place[:9])

    async def prepare(self, saved: MatchRecord) -> None:
        """Like `load`, but with XG's comments, and without holding up the page for a long match."""
        self.load(saved, await paced(stops_in_stages(saved.match)))
        with suppress(BarpointError):  # With storage blocked, a match can still be watched.
            if annotations := await (await self.shell.store.library()).annotations(saved):
                self.comments = annotations.comments

    def load(self, saved: MatchRecord, stops: list[Stop] | None = None) -> None:
        self.saved, self.stops = saved, stops or stops_of(saved.match)
        self.allows_help = saved.is_finished or saved.kind is not Kind.FRIEND

    @property
    def stop(self) -> Stop:
        return self.stops[self.at]

    @property
    def seating(self) -> Seating:
        seating = seating_of(self.saved, self.shell.preferences)
        return seating.flipped() if self._is_flipped else seating

    def view(self) -> BoardView:
        stop, seating = self.stop, self.seating
        scene = scene_of(stop.state, seating.bottom, last=stop.moment)
        if stop.moment:  # The numbers must fit the move that is being read.
            scene = replace(scene, near_on_turn=stop.moment.before.turn == seating.bottom)
        stage = BoardView(
            format_name(stop.state.settings),
            stop.state,
            seating,
            scene,
            status=replaying.caption(stop, seating),
            dock=replaying.stepper(self.at, len(self.stops)),
            panel=join(
                h(
                    "div.scrubbing",
                    replaying.scrubber(self.at, self.stops, seating),
                    replaying.next_step(self.saved, stop),
                ),
                replaying.comments(comments_at(self.comments, self.stops, self.at)),
                self.moves(self._comment_marks()),
                replaying.notes(self.saved),
            ),
            panel_shown=True,
            tools=replaying.replay_tools(),
            subtitle=replaying.game_label(stop.state, self.stops[-1].state) or t("Replay"),
            back=replaying.way_back(self.saved),
        )
        return self._as_a_position(stage) if self._is_position else stage

    def moves(self, badges: Mapping[int, Markup] | None = None) -> Markup:
        """The move list of the game on show."""
        game = self.stop.state.game
        if self._listed is None or self._listed[0] != game:
            self._listed = game, entries_for(s.moment for s in self.stops if s.moment and s.state.game == game)
        return move_list(self._listed[1], self.seating, self.stop.number, badges)

    def shared_match(self) -> Match:
        return self.saved.match

    def go_to(self, index: int) -> None:
        index = min(max(index, 0), len(self.stops) - 1)
        is_next, self.at = index == self.at + 1, index
        self._keep_place()
        if is_next:
            self.animate()
        self.shell.say(
            sentences(replaying.caption(self.stop, self.seating), *comments_at(self.comments, self.stops, self.at))
        )

    def animate(self) -> None:
        """Show how the stop just stepped to came about."""
        if self.stop.moment:
            self.shell.board.play(frames_of(self.stop.moment, self.seating.bottom)[1:])

    def swipe(self, forward: bool) -> bool:
        self.go_to(self.at + (1 if forward else -1))
        return True

    def do_step(self, by: str) -> None:
        self.go_to(self.at + int(by))

    def do_game(self, by: str) -> None:
        """To the start of this game or the one before, or to the next game or the very end."""
        game = self.stop.state.game + 1 if by == "1" else self.stops[max(self.at - 1, 0)].state.game
        self.go_to(next((i for i, stop in enumerate(self.stops) if stop.state.game == game), len(self.stops)))

    def do_show(self, number: str) -> None:
        self.go_to(bisect_right(self.stops, int(number), key=lambda stop: stop.number) - 1)

    def do_flip(self, _: str) -> None:
        self._is_flipped = not self._is_flipped

    def change_scrub(self, _: str, value: str) -> None:
        self.at = min(int(value), len(self.stops) - 1)
        self._keep_place()

    @property
    def _is_position(self) -> bool:
        return self.saved.kind is Kind.IMPORTED and is_position(self.saved.match)

    def _as_a_position(self, stage: BoardView) -> BoardView:
        panel = join(replaying.comments(list(self.comments.values())), replaying.notes(self.saved))
        status = prompt(stage.state, None, stage.seating) if stage.state.phase is Phase.ROLL else stage.status
        dock = replaying.position_actions(self.saved)
        return replace(
            stage,
            subtitle=t("Position"),
            status=status,
            dock=dock,
            panel=panel,
            panel_shown=bool(self.comments or notes_of(self.saved.match)),
        )

    def _comment_marks(self) -> dict[int, Markup]:
        """For the moves of the game on show."""
        game, stops = self.stop.state.game, self.stops
        here = (at for at, stop in enumerate(stops) if stop.state.game == game) if self.comments else ()
        return {stops[at].number: replaying.comment_mark() for at in here if comments_at(self.comments, stops, at)}

    def _keep_place(self) -> None:
        self.shell.set_address(f"{self.route}={self.saved.id}" + f"&at={self.stop.number}" * (self.at > 0))


class LinkedReplayScreen(ReplayScreen):
    """`#match=<link>`: a match that someone sent. Opening the same link again keeps no second copy."""

    async def open(self, argument: str) -> None:
        store, saved = self.shell.store, imported(parse_link(argument), now())
        try:
            await store.flush()
            saved = (await (await store.library()).save(saved)).record
        except BarpointError as error:
            self.shell.warn(error)
            store.begin(saved)
        await self.prepare(saved)
        # A finished match is sent to be watched from its start; an unfinished one, to show where it stands.
        self.at = 0 if saved.is_finished else len(self.stops) - 1
