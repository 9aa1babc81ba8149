"""What follows from the findings about a match: its decisions, ratings, luck and winning chances."""

from collections.abc import Iterable
from typing import NamedTuple

from barpoint.coach.decisions import Decision, cube_decision, play_decision, stage_of
from barpoint.coach.findings import Finding
from barpoint.coach.terms import JOKER, Rating, Stage, pooled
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


class Scorecard:
    """Findings are added in the order of the log, and any may later be replaced. Keys are event indexes."""

    def __init__(self, hinted: Iterable[int], first_tries: Iterable[tuple[int, Event | None]]) -> None:
        self.hinted = frozenset(hinted)
        self.first_tries = dict(reversed(list(first_tries)))
        self._findings: list[Finding] = []
        self.decisions: dict[int, Decision] = {}
        self.retakes: dict[int, Decision] = {}
        """What was finally played, where the tutor stopped a first try. `decisions` holds that first try."""
        self.rolls: dict[int, Luck] = {}
        self.winning_chances: dict[int, float] = {}
        """Player 0's chance, after the event, of winning the match or, for money, the game."""
        self._moments: list[Moment] = []
        self._mistakes: dict[int, Decision] = {}
        self._openings: set[int] = set()
        self._doubles: dict[int, int] = {}
        """For each answer to a double, the index of that double, whose finding judges both."""
        self._last_double = self._turns = 0

    @property
    def depths(self) -> tuple[int, ...]:
        """Each depth at which a decision was judged, least first."""
        return tuple(sorted({each.depth for each in self._findings if each.is_judged}))

    def rating(self, player: int) -> Rating:
        return pooled(self.by_stage(player).values())

    def checker_rating(self, player: int) -> Rating:
        return pooled(rating for stage, rating in self.by_stage(player).items() if stage is not Stage.CUBE)

    def cube_rating(self, player: int) -> Rating:
        return self.by_stage(player)[Stage.CUBE]

    def by_stage(self, player: int) -> dict[Stage, Rating]:
        counts, losses = dict.fromkeys(Stage, 0), dict.fromkeys(Stage, 0.0)
        for index, decision in self.decisions.items():
            if decision.player == player and decision.is_rated:
                stage = stage_of(decision.state, self.is_opening(index))
                counts[stage] += self.is_counted(index)
                losses[stage] += decision.loss
        return {stage: Rating(counts[stage], losses[stage]) for stage in Stage}

    def is_counted(self, index: int) -> bool:
        """A hinted decision adds what it lost but is not counted, so a hint can never improve a rating."""
        return index in self.first_tries or index not in self.hinted

    def is_opening(self, index: int) -> bool:
        return index in self._openings

    def mistakes(self, player: int | None = None) -> dict[int, Decision]:
        """The errors and blunders of one player, or of both, in the order of the log. They include first tries."""
        return {index: each for index, each in self._mistakes.items() if player in (None, each.player)}

    def grades(self) -> dict[int, str]:
        """The marks for a list of moves: of each action as it stands in the log, whatever was tried first."""
        return {index: each.grade for index, each in (self._mistakes | self.retakes).items() if each.grade}

    def luck(self, player: int) -> float:
        """The sum, over the player's rolls, of the equity that each gained on an average roll."""
        return sum(roll.equity for roll in self.rolls.values() if roll.player == player)

    def jokers(self, player: int) -> tuple[int, int]:
        """How many of the player's rolls were very good, and how many very bad."""
        rolls = [roll.equity for roll in self.rolls.values() if roll.player == player]
        return sum(equity > JOKER for equity in rolls), sum(equity < -JOKER for equity in rolls)

    def edges(self, player: int) -> tuple[float, float]:
        """What the dice and what better play gained on the opponent, in match winning chance or, for money, points."""
        signs = {player: 1, 1 - player: -1}
        luck = sum(signs[roll.player] * roll.swing for roll in self.rolls.values())
        skill = sum(-signs[each.player] * each.loss * _stake_of(each.state) for each in self.decisions.values())
        return luck, skill

    def _source_of(self, index: int) -> int:
        """The index of the finding that judges the decision at this one."""
        return self._doubles.get(index, index)

    def _take_in(self, moment: Moment, finding: Finding) -> None:
        index, before, event, after = moment
        self._findings.append(finding)
        if isinstance(event, Double):
            self._last_double = index
        elif before.offers == 1 and not before.resignation:
            self._doubles[index] = self._last_double
        if self._turns < OPENING_TURNS:
            self._openings.add(index)
        if isinstance(event, NextGame | SetUp):
            self._turns = 0 if after.position == after.settings.rules.start else OPENING_TURNS
        self._turns += isinstance(event, Play)
        self._derive(moment)

    def _replace(self, index: int, finding: Finding) -> None:
        self._findings[index] = finding
        for each in (index, *(answer for answer, double in self._doubles.items() if double == index)):
            self._mistakes.pop(each, None)
            self._derive(self._moments[each])
        self._mistakes = dict(sorted(self._mistakes.items()))

    def _derive(self, moment: Moment) -> None:
        index, before, event, _ = moment
        finding = self._findings[self._source_of(index)]
        if isinstance(event, Roll) and finding.luck is not None:
            self.rolls[index] = Luck(event.player, finding.luck, finding.luck * _stake_of(before))
        final = _decide(before, event, finding)
        # The first try is what is rated, where the tutor let the player think again.
        first = _decide(before, self.first_tries[index], finding) if index in self.first_tries else None
        if decision := first or final:
            self.decisions[index] = decision
            if decision.grade:
                self._mistakes[index] = decision
        if first and final and first.chosen != final.chosen:
            self.retakes[index] = final
        if (chance := _winning_chance(moment, final)) is not None:
            self.winning_chances[index] = min(max(chance, 0.0), 1.0)


def _stake_of(state: State) -> float:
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
