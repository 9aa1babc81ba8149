"""Where the trainers' questions come from."""

import random
from dataclasses import replace

from barpoint.coach.decisions import is_question
from barpoint.coach.openings import opening_at, openings
from barpoint.coach.self_play import cube_question, position_to_count
from barpoint.coach.terms import ROLLED
from barpoint.components import analysis
from barpoint.components.analysis.view import printed
from barpoint.components.puzzle import mark
from barpoint.rules import ROLLS, Play, Settings, legal_plays
from tests.coach.helpers import engine
from tests.storage.devices import run


def test_the_opening_table_holds_every_first_roll_and_reply_and_marks_them():
    table = list(openings().values())
    assert len(table) == 15 * (1 + len(ROLLS)) and sum(each.answers is None for each in table) == 15
    for opening in table[::7]:
        legal = {play.position for play in legal_plays(opening.state.position, opening.state.dice)}
        assert {play.position for play in opening.plays} <= legal and len(opening.plays) > 1
    opening = table[-2]
    assert opening_at(replace(opening.state, settings=Settings(5))) is None
    rolled = {play.position for play in opening.plays}
    other = next(
        play for play in legal_plays(opening.state.position, opening.state.dice) if play.position not in rolled
    )
    right, wrong = (run(mark(engine(), opening.state, Play(play.steps))) for play in (opening.plays[0], other))
    assert (right.loss, right.depth) == (0, ROLLED) and wrong.chosen.equity <= opening.plays[-1].equity
    assert "Rollout" in printed(analysis.Analysis(opening.state, wrong), "")


def test_the_trainers_find_fresh_positions():
    rng = random.Random(1)
    cubes = [run(cube_question(engine(), rng)) for _ in range(4)]
    assert all(is_question(state) and not state.dice for state in cubes) and len(set(cubes)) == 4
    assert not run(position_to_count(engine(), rng)).position.is_finished
