"""What follows from the findings about a match: its decisions, luck and winning chances."""

from typing import NamedTuple

from barpoint.coach.decisions import Decision, cube_decision, play_decision
from barpoint.coach.findings import Finding
from barpoint.engine.match_equity import Payoffs
from barpoint.rules.events import Double, Event, NextGame, Play, Roll, SetUp
from barpoint.rules.match import Moment
from barpoint.rules.state import State

OPENING_TURNS = 10
"""The first turns of a game, both players' together, that count as its opening."""


class Luck(NamedTuple):
    player: int
    equity: float
    swing: float
    """The same in match winning chance or, for money, in points."""


class ReviewResults:
    """Findings are added in the order of the log, and any may later be replaced. Keys are event indexes."""

    def __init__(self, first_tries: dict[int, Event | None]) -> None:
        self.moments: list[Moment] = []
        self.findings: list[Finding] = []
        self.decisions: dict[int, Decision] = {}
        self.mistakes: dict[int, Decision] = {}
        self.retakes: dict[int, Decision] = {}
        self.rolls: dict[int, Luck] = {}
        self.winning_chances: dict[int, float] = {}
        self.openings: set[int] = set()
        self._first_tries = first_tries
        self._doubles: dict[int, int] = {}
        """For each answer to a double, the index of that double, whose finding judges both."""
        self._last_double = 0
        self._turns = 0

    def source_of(self, index: int) -> int:
        """The index of the finding that judges the decision at this one."""
        return self._doubles.get(index, index)

    def add(self, moment: Moment, finding: Finding) -> None:
        index, before, event, after = moment
        self.moments.append(moment)
        self.findings.append(finding)
        if isinstance(event, Double):
            self._last_double = index
        elif before.offers == 1 and not before.resignation:
            self._doubles[index] = self._last_double
        if self._turns < OPENING_TURNS:
            self.openings.add(index)
        if isinstance(event, NextGame | SetUp):
            self._turns = 0 if after.position == after.settings.rules.start else OPENING_TURNS
        self._turns += isinstance(event, Play)
        self._derive(index)

    def replace(self, index: int, finding: Finding) -> None:
        self.findings[index] = finding
        for each in (index, *(answer for answer, double in self._doubles.items() if double == index)):
            self.mistakes.pop(each, None)
            self._derive(each)
        self.mistakes = dict(sorted(self.mistakes.items()))

    def _derive(self, index: int) -> None:
        moment, finding = self.moments[index], self.findings[self.source_of(index)]
        _, before, event, _ = moment
        if isinstance(event, Roll) and finding.luck is not None:
            self.rolls[index] = Luck(event.player, finding.luck, finding.luck * stake_of(before))
        final = _decide(before, event, finding)
        # The first try is what is rated, where the tutor let the player think again.
        first = _decide(before, self._first_tries[index], finding) if index in self._first_tries else None
        if decision := first or final:
            self.decisions[index] = decision
            if decision.grade:
                self.mistakes[index] = decision
        if first and final and first.chosen != final.chosen:
            self.retakes[index] = final
        if (chance := _winning_chance(moment, final)) is not None:
            self.winning_chances[index] = min(max(chance, 0.0), 1.0)


def stake_of(state: State) -> float:
    """What one unit of equity is worth, in match winning chance or points."""
    payoffs = Payoffs(state)
    return payoffs.from_equity(1) - payoffs.from_equity(0)


def _decide(state: State, action: Event | None, finding: Finding) -> Decision | None:
    if isinstance(action, Play):
        return play_decision(state, action, finding.plays, finding.has_choice) if finding.plays else None
    if finding.verdict:
        return cube_decision(state, None if isinstance(action, Roll) else action, finding.verdict, finding.depth)
    return None


def _winning_chance(moment: Moment, decision: Decision | None) -> float | None:
    """Player 0's."""
    _, before, _, after = moment
    if after.result and after.result != before.result:
        won, points = after.result.winner == 0, after.result.points
        return Payoffs(before, 0).after(points if won else -points) if after.settings.length else float(won)
    if not (decision and (play := decision.chosen.play)):
        return None
    chance = Payoffs(before).from_equity(play.equity) if before.settings.length else play.chances.win
    return chance if before.turn == 0 else 1 - chance
