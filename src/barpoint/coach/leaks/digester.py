"""Turns a review into its digest."""

from collections.abc import Container, Iterator

from barpoint.coach.decisions import Decision, action_key
from barpoint.coach.leaks.digest import Digest, Mistake
from barpoint.coach.leaks.groupings import Grouping, score_kind
from barpoint.coach.leaks.mistake_kinds import mistake_kind
from barpoint.coach.leaks.position_kinds import position_kind
from barpoint.coach.leaks.sums import MILLION, Cost, Row, Sums, added
from barpoint.coach.review import Review, log_checksum
from barpoint.formats.ids.xgid import make_xgid


class Digester:
    """For both players, of the review as it stood when this was made. A page goes through `steps` in slices."""

    def __init__(self, review: Review, without: Container[int] = ()) -> None:
        """The decisions at the indexes in `without` are left out."""
        self._review = review
        self._decisions = [pair for pair in review.decisions.items() if pair[0] not in without]
        self._events, self._effort = review.done, review.effort
        self._totals: tuple[list[Cost], ...] = ([], [])
        self._rows: tuple[dict[Row, list[Cost]], ...] = ({}, {})
        self.mistakes: list[Mistake] = []

    def steps(self) -> Iterator[None]:
        for index, decision in self._decisions:
            if decision.is_rated:
                self._add(index, decision)
                yield

    @property
    def digest(self) -> Digest:
        first, second = (
            Sums(1, added(total), {row: added(each) for row, each in rows.items()})
            for total, rows in zip(self._totals, self._rows, strict=True)
        )
        return Digest((first, second), self._events, log_checksum(self._review.match, self._events), self._effort)

    def _add(self, index: int, decision: Decision) -> None:
        review, seat, lost, grade = self._review, decision.player, round(MILLION * decision.loss), decision.grade
        cost = Cost(int(review.is_counted(index)), int(lost > 0), int(grade == "error"), int(grade == "blunder"), lost)
        position = position_kind(decision.state.seen_by(seat), review.is_opening(index)).key
        score = score_kind(decision.state, seat).key
        costs = {(Grouping.POSITIONS, position): cost, (Grouping.SCORES, score): cost}
        if lost:
            costs[Grouping.LEAKS, kind := mistake_kind(decision).key] = cost._replace(decisions=0)
            self.mistakes += [_mistake(index, decision, kind, position, score)] if grade else []
        self._totals[seat].append(cost)
        for row, each in costs.items() if any(cost) else ():
            self._rows[seat].setdefault(row, []).append(each)


def digest_of(review: Review) -> tuple[Digest, list[Mistake]]:
    digester = Digester(review)
    list(digester.steps())
    return digester.digest, digester.mistakes


def _mistake(index: int, decision: Decision, *kinds: str) -> Mistake:
    state, seat = decision.state, decision.player
    played, best = (action_key(state, option.action) for option in (decision.chosen, decision.best))
    xgid = make_xgid(state, bottom=seat).removeprefix("XGID=")
    return Mistake(index, seat, xgid, played, best, round(decision.loss, 6), decision.depth, *kinds)
