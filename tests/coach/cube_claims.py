"""What each sentence about the cube states. Every check also needs the sentence to agree with the verdict."""

from dataclasses import replace
from functools import cached_property

from barpoint.rules import Cube, Phase, Settings
from tests.coach.claims import Claims
from tests.coach.helpers import engine, hitting_rolls_by_brute_force
from tests.coach.seen import Seen, gammon_worth, match_chance
from tests.engine.helpers import run

CUBE_CLAIMS = Claims()


def is_true_of_cube(sentence, state, verdict):
    return CUBE_CLAIMS.holds(sentence, Asked(state, verdict))


class Asked:
    """`board` is seen by the doubler, and `yours` by whoever is to decide."""

    def __init__(self, state, verdict):
        self.state, self.verdict, self.chances = state, verdict, verdict.chances
        self.cube, self.is_answer = state.cube.value, state.phase is Phase.DOUBLED
        self.board = Seen(state.position, state.position, state)
        self.yours = Seen(*[state.seen_by(state.actor)] * 2)
        length = state.settings.length
        self.needs, self.taker_needs = (length and length - state.scores[each] for each in (state.turn, 1 - state.turn))
        self.takes = verdict.double_take < 1
        self.beavers = verdict.beavers and verdict.double_take < 0
        self.doubled = 2 * verdict.double_take if self.beavers else min(verdict.double_take, 1)
        doubles = self.doubled > verdict.no_double - 1e-5
        self.double, self.too_good, self.early = (
            not self.is_answer and each for each in (doubles, not (doubles or self.takes), self.takes and not doubles)
        )
        self.take, self.drop = self.is_answer and self.takes, self.is_answer and not self.takes
        self.strong = self.double or self.too_good

    def take_point(self, state=None, is_gammoned=True):
        """The chance at which Janowski's mix of a dead and a live cube equals a pass."""
        state, doubler, chances = state or self.state, self.state.turn, self.chances
        rates = {
            doubler: [
                is_gammoned * each / max(chances.win, 1e-9) for each in (chances.win_gammon, chances.win_backgammon)
            ],
            1 - doubler: [each / max(chances.lose, 1e-9) for each in (chances.lose_gammon, chances.lose_backgammon)],
        }

        def ends(taker, stake):
            for winner, sign in ((1 - taker, -1), (taker, 1)):
                shares = (1 - rates[winner][0], rates[winner][0] - rates[winner][1], rates[winner][1])
                yield sum(share * match_chance(state, taker, sign * stake * n) for n, share in enumerate(shares, 1))

        def solve(taker, cube, stake, live):
            low, high = ends(taker, stake)
            can_redouble = (
                live
                and stake < state.settings.cube_limit
                and not 0 < state.settings.length <= state.scores[taker] + stake
            )
            cash_point = 1 - solve(1 - taker, stake, 2 * stake, 1) if can_redouble else 1
            cashed = match_chance(state, taker, stake) if can_redouble else high
            slope = (1 - live) * (high - low) + live * (cashed - low) / max(cash_point, 1e-9)
            return min((match_chance(state, taker, -cube) - low) / slope, 1)

        is_last_roll = len(self.board.theirs) <= 2 and sum(25 - point for point in self.board.theirs) <= 3
        live = 0.68 if self.board.contact else 0 if is_last_roll else 0.6
        needed = solve(1 - doubler, self.cube, 2 * self.cube, live)
        is_dead = not live or 0 < self.taker_needs <= 2 * self.cube
        return needed if is_dead else min(needed, solve(1 - doubler, self.cube, 4 * self.cube, 0))

    @property
    def shift(self):
        return self.take_point() - self.take_point(replace(self.state, settings=Settings(0)))

    def quotes(self, wins, needed):
        return wins.stands_for(self.chances.lose) and abs(needed - self.take_point()) <= needed.slack + 2e-4

    def gammons_decide(self, wins, needed, gammons):
        is_take_without = self.take_point(is_gammoned=False) < self.chances.lose
        return (
            self.quotes(wins, needed)
            and wins < needed
            and gammons.stands_for(self.chances.win_gammon)
            and is_take_without
        )

    def quotes_gammons(self, wins, gammons):
        return wins.stands_for(self.chances.win) and gammons.stands_for(self.chances.win_gammon) and gammons > 0

    @cached_property
    def market(self):
        """For each of the 36 rolls, the replies after which a take would have been worse than a pass."""
        state, lost = self.state, {}
        taken = replace(state, turn=1 - state.turn, cube=Cube(2 * self.cube, 1 - state.turn))
        low, passing, high = (match_chance(state, 1 - state.turn, times * self.cube) for times in (-2, -1, 2))
        for dice in ((a, b) for a in range(1, 7) for b in range(1, a + 1)):
            after = self.board.next_plays.get(dice, self.board).position
            equities = {} if after.is_finished else run(engine().roll_equities(replace(taken, position=after.turned())))
            takes = sum(
                2 - (a == b) for (a, b), each in equities.items() if (each + 1) / 2 >= (passing - low) / (high - low)
            )
            lost[dice] = lost[dice[::-1]] = 36 - takes
        return lost

    @property
    def losers(self):
        return {dice for dice, replies in self.market.items() if replies > 18}

    @property
    def shots(self):
        rolls = hitting_rolls_by_brute_force(self.state.position.turned()).values()
        return sum(min(points) <= 18 for points in rolls)

    @property
    def favours_you(self):
        return self.strong or self.take

    def races(self, mine, theirs):
        return sum(self.yours.mine) == mine and self.yours.lead == theirs - mine

    @property
    def has_free_drop(self):
        return (self.taker_needs, self.cube, self.needs % 2) == (1, 1, 0)

    @property
    def is_gammon_go(self):
        return 2 * self.cube < self.needs <= 4 * self.cube

    @property
    def gammons_are_dear(self):
        return gammon_worth(self.state, self.state.turn, 2 * self.cube) > 0.6


# fmt: off
CUBE_CLAIMS.update({
    # Verdicts
    "should pass, and that sure win": lambda c: c.double and not c.takes,
    "should take, but you gain": lambda c: c.double and c.takes,
    "too good to double": lambda c: not (c.is_answer or c.double) and c.verdict.no_double > 1,
    "Do not double yet": lambda c: c.early and c.verdict.no_double < 1.001 and c.state.cube.owner is None,
    "Do not redouble yet": lambda c: c.early and c.state.cube.owner == c.state.turn,
    "worth the same": lambda c: not c.is_answer and abs(c.doubled - c.verdict.no_double) < 0.001,
    "Beaver:": lambda c: c.take and c.beavers,
    "Take:": lambda c: c.take and not c.beavers,
    "Pass:": lambda c: c.drop,
    "The cube is dead": lambda c: 0 < c.needs <= c.cube,
    # Figures
    "if you take and": lambda c, taking, passing:
        taking.stands_for(-c.verdict.double_take) and passing == -1 and (taking >= -1 if c.take else taking <= -1),
    "if you double and": lambda c, doubling, waiting:
        doubling.stands_for(c.doubled) and waiting.stands_for(c.verdict.no_double)
        and (doubling >= waiting if c.double else doubling <= waiting),
    "above this position’s take point": lambda c, wins, needed: c.take and c.quotes(wins, needed) and wins > needed,
    "below this position’s take point": lambda c, wins, needed: c.drop and c.quotes(wins, needed) and wins < needed,
    "but lose a gammon in": lambda c, **figures: c.drop and c.gammons_decide(**figures),
    "but loses a gammon in": lambda c, **figures: c.double and not c.takes and c.gammons_decide(**figures),
    "needs only {needed} to take": lambda c, wins, needed: c.early and c.quotes(wins, needed) and wins > needed,
    "close to their take point": lambda c, wins, needed:
        c.double and c.takes and c.quotes(wins, needed) and 0 < wins - needed < 0.085,
    "and needs {needed} to take": lambda c, wins, needed:
        c.double and not c.takes and c.quotes(wins, needed) and wins < needed,
    "A pass would leave you": lambda c, **figures: c.too_good and c.quotes_gammons(**figures),
    "including a gammon": lambda c, wins, gammons:
        c.double and c.quotes_gammons(wins, gammons) and wins > 0.5 and not 0 < c.needs <= 2 * c.cube,
    "not even the favourite": lambda c, wins: c.early and wins.stands_for(c.chances.win) and wins < 0.5,
    "unlikely to lose your market": lambda c: c.early and not c.losers,
    "with only {count} of 36": lambda c, count: c.early and len(c.losers) == count <= 5,
    "market with {ways} of 36": lambda c, ways, rolls:
        c.double and len(c.losers) == ways > 5 and {*rolls} <= c.losers,
    "If you wait": lambda c, share: c.double and share.stands_for(sum(c.market.values()) / 1296) and share > 0.15,
    # The score
    "After the Crawford game": lambda c: c.double and c.taker_needs == 1 and not c.state.crawford,
    "lose the match anyway": lambda c: c.double and 1 < c.taker_needs <= c.cube,
    "both of you 2 points away": lambda c: c.double and c.needs == c.taker_needs == 2,
    "a gammon wins you the match.": lambda c, stake: c.double and stake == 2 * c.cube and c.is_gammon_go,
    "a gammon loses you the match": lambda c, stake: c.drop and stake == 2 * c.cube and c.is_gammon_go,
    "Jacoby": lambda c: c.double and c.state.settings.jacoby and c.cube == 1,
    "your gammons count for more": lambda c: c.double and c.gammons_are_dear,
    "costs you more than usual": lambda c: c.drop and c.gammons_are_dear,
    "could never use it against you": lambda c: c.double and 0 < c.taker_needs <= 2 * c.cube,
    "you could not redouble": lambda c: c.drop and 0 < c.taker_needs <= 2 * c.cube,
    "so you can double sooner": lambda c: c.double and c.shift > 0.02,
    "so you must wait longer": lambda c: c.early and c.shift < -0.02,
    "your take point is higher": lambda c: c.drop and c.shift > 0.02,
    "your take point is lower": lambda c: c.take and c.shift < -0.02,
    "make your gammons worthless": lambda c: (c.early or c.too_good) and c.cube < c.needs <= 2 * c.cube,
    "would redouble at once": lambda c: c.early and 0 < c.needs <= 2 * c.cube < c.taker_needs,
    "you can redouble at once": lambda c: c.take and 0 < c.needs <= 2 * c.cube < c.taker_needs,
    "once you take, a gammon": lambda c: c.take and 0 < c.needs <= 2 * c.cube,
    "opponent has a free drop": lambda c: c.double and c.has_free_drop,
    "This is your free drop": lambda c: c.drop and c.has_free_drop,
    "You have a free drop": lambda c: c.take and c.has_free_drop,
    "no free drop": lambda c: c.take and (c.taker_needs, c.cube, c.needs % 2) == (1, 1, 1) and c.needs > 1,
    # The board
    "You are stuck behind": lambda c, points: c.drop and c.board.prime == points,
    "opponent is stuck behind": lambda c, points: c.strong and c.board.prime == points,
    "You are on the bar": lambda c, points: c.drop and 0 in c.board.theirs and c.board.home == points,
    "opponent is on the bar": lambda c, points: c.strong and 0 in c.board.theirs and c.board.home == points,
    "opponent can hit a blot": lambda c, ways: c.drop and c.shots == ways,
    "You can hit a blot": lambda c, ways: c.strong and c.shots == ways,
    "Your anchor on": lambda c, point: c.take and point in c.yours.held and point >= 18,
    "opponent’s anchor on": lambda c, point: c.early and point in c.yours.walls and point <= 7,
    "opponent still has": lambda c, count: c.take and c.board.between(18) == count,
    "You still have": lambda c, count: c.early and c.board.between(18) == count,
    "The race is close": lambda c, mine, theirs:
        (c.early or c.take) and c.races(mine, theirs) and abs(mine - theirs) <= 0.081 * min(mine, theirs),
    "ahead in the race": lambda c, mine, theirs: c.favours_you and c.races(mine, theirs) and mine < theirs,
    "behind in the race": lambda c, mine, theirs: not c.favours_you and c.races(mine, theirs) and mine > theirs,
    "left to bear off": lambda c, count, other:
        (len(c.yours.mine), len(c.yours.theirs)) == (count, other)
        and (count <= other if c.favours_you else count >= other),
})
# fmt: on
