"""A review on the analysis board, one move at a time."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from barpoint.browser.dom import scroll_to_top
from barpoint.coach.decisions import Decision
from barpoint.errors import BarpointError
from barpoint.features.analysis import view as analysis_board
from barpoint.features.analysis.analysing import AnalysingScreen
from barpoint.features.analysis.model import Analysis
from barpoint.features.analysis.remarks import Remarks, remarks_at, remarks_view
from barpoint.features.replay import view as replaying
from barpoint.features.replay.model import comments_at
from barpoint.features.replay.screen import ReplayScreen
from barpoint.features.review import analysis_view as analysing
from barpoint.features.review import view as review_page
from barpoint.features.review.model import review_stops
from barpoint.features.review.screen import ReviewingScreen, match_and_place
from barpoint.formats.annotations import Annotations
from barpoint.text import sentences, t
from barpoint.ui import verdict
from barpoint.ui.markup import Markup, h, join
from barpoint.ui.move_list import Entry, entries_for, move_list
from barpoint.ui.seating import Seating
from barpoint.ui.views import BoardView


class AnalysisScreen(AnalysingScreen, ReviewingScreen, ReplayScreen):
    """`#analysis=<id>&at=<place in the log>`. A decision is shown before it is made, with arrows."""

    route = "analysis"
    _annotations: Annotations | None = None
    _taken_in: object = None
    _analysed: int | None = None

    async def open(self, argument: str) -> None:
        match_id, place = match_and_place(argument)
        await self.open_review(match_id)
        with suppress(BarpointError):
            self._annotations = await (await self.shell.store.library()).annotations(self.job.record)
        await self.prepare(self.job.record)
        self._plain_stops, self._asked_for = self.stops, set[int]()
        self._entries: dict[int, list[Entry]] = {}
        self.do_show(str(place))

    @property
    def seating(self) -> Seating:
        return self.own_seating.flipped() if self._is_flipped else self.own_seating

    @property
    def _decision(self) -> Decision | None:
        """A stop at a last roll, still to be played, has the place of a no-double but does not show it."""
        decision = self.job.review.decisions.get(self.stop.number)
        return decision if decision and (self.stop.moment or self.stop.state is decision.state) else None

    def view(self) -> BoardView:
        self._catch_up()
        review, place, seating = self.job.review, self.stop.number, self.seating
        badges = self._comment_marks() | {number: verdict.badge(grade) for number, grade in review.grades().items()}
        timeline = (
            h("div", review_page.chart(review, seating, max(place, 0)), dir="ltr"),
            replaying.scrubber(self.at, self.stops, seating),
        )
        stage = replace(
            super().view(),
            title=t("Review"),
            subtitle=replaying.game_label(self.stop.state, self.stops[-1].state),
            status=self.refusal or self._caption(),
            alert=bool(self.refusal),
            dock=analysing.stepper(self.at, len(self.stops), *(self._mistake(by) is not None for by in (-1, 1))),
            panel=join(
                h(
                    "div.study.tight",
                    self._finding(),
                    h("div", review_page.work_bar(self.job.progress, review), id="work"),
                ),
                h("div.timeline", timeline),
                move_list(self._game_entries(), seating, place, badges),
            ),
            back=f"review={self.saved.id}",
        )
        if self.analysis is None:
            return stage
        return replace(stage, state=self.analysis.state, scene=analysis_board.scene(self.analysis, seating.bottom))

    def go_to(self, index: int) -> None:
        self.at = min(max(index, 0), len(self.stops) - 1)
        self._catch_up()
        reasons = self.analysis.reasons if self.analysis else ()
        self.shell.say(
            sentences(self._caption(), self._decision is not None and verdict.spoken(self._decision), *reasons)
        )
        self.shell.set_address(f"analysis={self.saved.id}&at={max(self.stop.number, 0)}")
        scroll_to_top("#panel, .study")

    def do_show(self, number: str) -> None:
        if (place := int(number)) in self.job.review.decisions:
            self._asked_for.add(place)
        self._catch_up()
        super().do_show(number)

    def do_mistake(self, by: str) -> None:
        if (place := self._mistake(int(by))) is not None:
            self.do_show(str(place))

    def _finding(self) -> Markup:
        review, place, seating = self.job.review, self.stop.number, self.seating
        state = self.stop.moment.before if self.stop.moment else self.stop.state
        theirs = remarks_at(self._annotations, place, state) if self.analysis or self.stop.moment else Remarks()
        comment = "\n".join(comments_at(self.comments, self.stops, self.at))
        remarks = remarks_view(theirs._replace(comment=comment), seating.names[state.turn])
        if self.analysis is None:
            unrated = place in review.unrated and h("p.caution", review_page.LOST_PLAY)
            return h("section.verdict", h("h2", self._caption()), unrated, remarks)
        is_full = self.shell.preferences.full_analysis
        frame = analysis_board.Frame(
            beside=analysing.retry_link(review, place, self.saved.id),
            aside=sentences(*analysing.asides(review, place, seating)),
            remarks=remarks,
            actions=(
                analysis_board.play_on_button(self.analysis.state, self.analysis.state.actor),
                is_full and analysis_board.edit_link(self.analysis.state, seating.bottom),
                is_full and analysing.cube_button(review, place),
            ),
        )
        return self.analysis_card(seating, frame)

    def _mistake(self, by: int) -> int | None:
        """The nearest one before or after the move on show, of those that the overview lists."""
        places = list(self.sieve.mistakes(self.job.review))
        return next((place for place in places[::by] if by * (place - self.stop.number) > 0), None)

    def _caption(self) -> str:
        if (decision := self._decision) and self.stop.moment is None:
            words = t("You rolled without doubling."), t("{name} rolled without doubling.")
            return self.seating.about(decision.player, *words)
        return replaying.caption(self.stop, self.seating)

    def _catch_up(self) -> None:
        """Take in what the review has found since the last drawing."""
        review, place = self.job.review, self.stop.number
        if self._taken_in != (mark := (review.done, review.effort, len(self._asked_for))):
            held = [place] * (self._decision is not None)  # A deeper search may have cleared the one on show.
            self._taken_in, self._entries = mark, {}
            self.stops = review_stops(self._plain_stops, review, [*self._asked_for, *held])
            self.at = next(index for index, stop in enumerate(self.stops) if stop.number == place)
        decision = self._decision
        if self._analysed != (wanted := place if decision else None):
            self._analysed = wanted
            self.analyse(Analysis(decision.state, decision, partial(self.job.deepen, place)) if decision else None)
        elif self.analysis and decision:
            self.analysis.follow(decision)

    def _game_entries(self) -> list[Entry]:
        game = self.stop.state.game
        if game not in self._entries:
            stops = [stop for stop in self.stops if stop.state.game == game]
            moves = entries_for(stop.moment for stop in stops if stop.moment)
            rolls = (stop.number for stop in stops if not (stop.moment or stop.state.dice))
            self._entries[game] = analysing.with_no_doubles(moves, self.job.review, rolls)
        return self._entries[game]
