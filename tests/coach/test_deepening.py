import asyncio
import json
from pathlib import Path

import pytest

from barpoint.coach import Review
from barpoint.coach.summary import depth_text, figures
from barpoint.formats import parse_link
from barpoint.rules import Double, Drop, Match, Settings
from tests.coach.helpers import engine, reviewed, sloppy_match
from tests.engine.helpers import run
from tests.rules.helpers import match_from

FROZEN = Path(__file__).parents[1] / "frozen"
MATCH = Match.new(Settings(3), sloppy_match(1).events[:24])


class Watched:
    """The engine under another identity. It can fail after so many searches, or answer them out of order."""

    def __init__(self, searches=10**6, jobs=1):
        self.searches, self.jobs, self.waiting, self.most_waiting = searches, jobs, 0, 0
        self.judge_cube, self.roll_equities = engine().judge_cube, engine().roll_equities

    async def identity(self):
        return "another"

    async def rank_plays(self, state, depth, include):
        self.searches -= 1
        if self.searches < 0:
            raise asyncio.CancelledError
        self.waiting += 1
        self.most_waiting = max(self.most_waiting, self.waiting)
        for _ in range(sum(state.dice) * (self.jobs > 1)):
            await asyncio.sleep(0)
        self.waiting -= 1
        return await engine().rank_plays(state, depth, include)


def restored(match, text):
    review = Review(match)
    list(review.restore(text))
    return review


def summary(review):
    losses = [(place, each.depth, pytest.approx(each.loss, abs=1e-4)) for place, each in review.decisions.items()]
    return losses, list(review.mistakes()), review.effort


def test_only_errors_and_close_calls_are_deepened_and_they_get_the_deeper_figures():
    review, deep = reviewed(MATCH), reviewed(MATCH, 1)
    doubtful, effort, before = review.doubtful(1), review.effort, dict(review.decisions)
    assert set(review.mistakes()) <= set(doubtful) < set(before)
    assert before[doubtful[0]].loss == max(each.loss for each in before.values())
    run(review.deepen(engine(), 1))
    assert review.decisions == {place: (deep.decisions if place in doubtful else before)[place] for place in before}
    assert list(review.mistakes()) == [place for place, each in review.decisions.items() if each.grade]
    assert (review.doubtful(1), review.depths, review.effort > effort) == ([], (0, 1), True)
    assert depth_text(review) == "Judged at depth 0, and in part at depth 1."
    assert summary(restored(MATCH, review.dump(0))) == summary(review)


def test_deepening_that_is_cancelled_keeps_its_work_and_goes_on_from_storage():
    whole, part = reviewed(MATCH), reviewed(MATCH)
    run(whole.deepen(engine(), 1))
    left = len(part.doubtful(1))
    with pytest.raises(asyncio.CancelledError):
        run(part.deepen(Watched(searches=2), 1))
    resumed = restored(MATCH, part.dump(0))
    assert len(resumed.doubtful(1)) <= left - 2 and 0 < resumed.effort < whole.effort
    run(resumed.deepen(engine(), 1))
    assert summary(resumed) == summary(whole)


def test_several_searches_are_kept_in_flight_and_the_result_is_the_same():
    async def go_through(pool):
        review = Review(MATCH)
        await review.finish(pool, 0)
        first, pool.most_waiting = pool.most_waiting, 0
        await review.deepen(pool, 1)
        return review.dump(0), min(first, pool.most_waiting)

    text, at_once = asyncio.run(go_through(Watched(jobs=2)))
    assert at_once > 2 and text == run(go_through(Watched()))[0]


def test_one_decision_can_be_deepened_and_a_double_and_its_answer_go_together():
    review = reviewed(match_from("6x3 5x3", "19x3 20x3").after(Double(), Drop()))
    run(review.deepen(engine(), 3, [3, 99]))
    assert [each.depth_of(each.chosen) for each in review.decisions.values()] == [3, 3]
    effort = review.effort
    run(review.deepen(engine(), 2, [3]))
    assert (review.decisions[3].depth, review.effort) == (3, effort)


def test_a_review_by_another_engine_is_redone_at_the_depths_that_it_had():
    review = reviewed(MATCH)
    run(review.deepen(engine(), 1))
    (losses, mistakes, effort), other = summary(review), Watched()
    assert not review.outdated(run(engine().identity())) and len(review.outdated("another")) > 20
    run(review.update(other))
    assert summary(review)[:2] == (losses, mistakes) and review.effort > effort
    assert not review.outdated("another") and json.loads(review.dump(0))["engines"] == ["another"]


def test_a_first_version_review_is_out_of_date_and_keeps_its_figures_until_they_are_replaced():
    frozen = json.loads((FROZEN / "coach-v1.json").read_text())
    match = parse_link(frozen["match"])
    review = restored(match, json.dumps(frozen["review"]))
    before, outdated = dict(review.decisions), review.outdated("another")
    assert review.depths == (2,) and outdated == [
        place for place, each in enumerate(frozen["review"]["findings"]) if each
    ]
    with pytest.raises(asyncio.CancelledError):
        run(review.update(Watched(searches=1)))
    halfway = restored(match, review.dump(0))
    assert halfway.is_complete and halfway.outdated("another") == outdated[3:]
    assert all(halfway.decisions[place] == before[place] for place in before if place >= outdated[3])


def test_a_second_version_review_still_opens():
    frozen = json.loads((FROZEN / "coach-v2.json").read_text())
    review = restored(parse_link(frozen["match"]), json.dumps(frozen["review"]))
    assert review.is_complete and list(figures(review)[0][1:]) == frozen["figures"][0][1:]
    assert review.depths == (2, 3) and not review.outdated(*frozen["review"]["engines"])
    assert json.loads(review.dump(frozen["review"]["updated"])) == frozen["review"]
