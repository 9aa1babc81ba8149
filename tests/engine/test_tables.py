import pytest

from barpoint.coach import Rating
from barpoint.coach.opening_table import ROLLED_OUT_WITH
from barpoint.engine.levels import LEVELS, RATED_WITH
from tests.engine.helpers import run


@pytest.mark.parametrize("made_with", [RATED_WITH, ROLLED_OUT_WITH], ids=["levels", "openings"])
def test_each_table_was_made_by_the_engine_that_ships(engine, made_with):
    assert made_with == run(engine.identity()), "run `make tables`"


def test_a_person_with_a_levels_rating_is_given_its_name():
    assert [Rating(500, level.rating).band for level in LEVELS] == [level.name for level in LEVELS]
