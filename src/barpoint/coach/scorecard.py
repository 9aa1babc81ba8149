"""The part of a review that is read: ratings, mistakes and luck."""

from collections.abc import Iterable

from barpoint.coach.decisions import Decision, stage_of
from barpoint.coach.review_results import Luck, ReviewResults, stake_of
from barpoint.coach.terms import JOKER, Rating, Stage, pooled
from barpoint.rules.events import Event


class Scorecard:
    def __init__(self, hinted: Iterable[int], first_tries: Iterable[tuple[int, Event | None]]) -> None:
        self.hinted = frozenset(hinted)
        self.first_tries = dict(reversed(list(first_tries)))
        self._results = ReviewResults(self.first_tries)
        self.decisions: dict[int, Decision] = self._results.decisions
        self.retakes: dict[int, Decision] = self._results.retakes
        """What was finally played, where the tutor stopped a first try. `decisions` holds that first try."""
        self.rolls: dict[int, Luck] = self._results.rolls
        self.winning_chances: dict[int, float] = self._results.winning_chances
        """Player 0's chance, after the event, of winning the match or, for money, the game."""

    @property
    def depths(self) -> tuple[int, ...]:
        """Each depth at which a decision was judged, least first."""
        return tuple(sorted({each.depth for each in self._results.findings if each.is_judged}))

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
        return index in self._results.openings

    def mistakes(self, player: int | None = None) -> dict[int, Decision]:
        """The errors and blunders of one player, or of both, in the order of the log. They include first tries."""
        return {index: each for index, each in self._results.mistakes.items() if player in (None, each.player)}

    def grades(self) -> dict[int, str]:
        """The marks for a list of moves: of each action as it stands in the log, whatever was tried first."""
        return {index: each.grade for index, each in (self._results.mistakes | self.retakes).items() if each.grade}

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
        skill = sum(-signs[each.player] * each.loss * stake_of(each.state) for each in self.decisions.values())
        return luck, skill
