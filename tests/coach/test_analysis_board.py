"""The analysis board and the trainers, with no browser."""

import random
import re
from dataclasses import replace

from barpoint.coach.decisions import is_question
from barpoint.coach.openings import opening_at, openings
from barpoint.coach.self_play import cube_question, position_to_count
from barpoint.coach.terms import ROLLED
from barpoint.components.puzzle import mark
from barpoint.features.analysis import view
from barpoint.features.analysis.model import Analysis
from barpoint.formats import parse_id
from barpoint.rules import ROLLS, Play, Settings, legal_plays
from barpoint.ui.diagram import Look, as_drawn, diagram, standalone
from barpoint.ui.seating import Seating
from barpoint.ui.views import BoardView
from tests.coach.helpers import engine
from tests.storage.devices import run

START = "-b----E-C---eE---c-e----B-"
RACE = "-ABBA--A-------------bbb--"
SEATING = Seating(("<img>", "Bo"))


def settled(thing, *more):
    """Run errands, as drawing does, until there are none."""
    for _ in range(4):
        for errand in thing.errands(*more).values():
            run(errand(engine()))
    assert not thing.errands(*more)
    return thing


def test_a_diagram_can_leave_out_the_answer_and_the_names():
    analysis = settled(Analysis(parse_id(f"{START}:0:0:1:31:0:0:0:0:10")))
    for shows_result in (False, True):
        analysis.shows_result = shows_result
        stage, bare = (
            BoardView("", analysis.state, Seating(("Ann", "Zed")), view.scene(analysis, 1)),
            Look(False, False, True),
        )
        assert all(re.search(word, diagram(stage, False, Look())) for word in ("Zed", "arrow|arrived"))
        assert not re.search(
            "Ann|Zed|arrow|arrived", diagram(stage, False, bare) + standalone([], as_drawn(stage, bare))
        )
        assert as_drawn(stage, bare).scene.position == analysis.state.position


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
    assert "Rollout" in view.card(settled(Analysis(opening.state, wrong)), SEATING, view.Frame(), True)


def test_the_trainers_find_fresh_positions():
    rng = random.Random(1)
    cubes = [run(cube_question(engine(), rng)) for _ in range(4)]
    assert all(is_question(state) and not state.dice for state in cubes) and len(set(cubes)) == 4
    assert not run(position_to_count(engine(), rng)).position.is_finished
