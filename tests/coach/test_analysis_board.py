"""The analysis board and the trainers, with no browser."""

import random
import re
from dataclasses import replace

import pytest

from barpoint.coach.decisions import is_question
from barpoint.coach.openings import opening_at, openings
from barpoint.coach.self_play import cube_question, position_to_count
from barpoint.coach.terms import ROLLED
from barpoint.engine import Rollout
from barpoint.features.analysis import counts, grids, rollout_view, view
from barpoint.features.analysis.forum import forum_text
from barpoint.features.analysis.helping import Helping
from barpoint.features.analysis.lines import lines_of
from barpoint.features.analysis.model import Analysis
from barpoint.features.analysis.tools import Choices, Tools
from barpoint.features.drills.model import mark
from barpoint.formats import make_play, make_xgid, parse_id
from barpoint.rules import ROLLS, Play, Position, Settings, legal_plays
from barpoint.session.pending_play import Tap, Type, Undo
from barpoint.ui.diagram import Look, as_drawn, diagram, standalone
from barpoint.ui.seating import Seating
from barpoint.ui.views import BoardView
from tests.coach.helpers import engine, reviewed, sloppy_match
from tests.storage.devices import Device, Tab, run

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


@pytest.mark.parametrize(
    ("xgid", "tabs"),
    [
        (f"{RACE}:0:0:-1:21:0:0:0:0:10", "replies score race rollout"),
        (f"{RACE}:0:0:1:00:2:3:0:7:10", "scores score race rollout"),
        (f"{RACE}:1:1:1:D:0:0:3:0:10", "scores score race rollout"),
        (f"{RACE}:0:0:1:B:0:0:2:0:10", "score race rollout"),
        (f"{RACE}:1:-1:1:00:0:0:0:0:10", "score race rollout"),
        (f"{RACE}:0:0:1:00:4:1:1:5:10", "scores score race rollout"),
        (f"{RACE}:3:1:1:00:0:0:0:0:10", "scores score race rollout"),
        ("-A----------------------b-:0:0:1:21:0:0:0:1:10", "score race rollout"),
        ("------E------------bbbbbbA:0:0:1:21:0:0:0:0:10", "score race"),
    ],
)
def test_any_position_can_be_drawn_with_every_tool_that_fits_it(xgid, tabs):
    analysis = settled(Analysis(parse_id(xgid)))
    tools, pages = Tools(analysis, Choices()), [view.card(analysis, SEATING, view.Frame(), full) for full in (0, 1)]
    assert tools.tabs == tabs.split()
    views = {
        "replies": lambda tools, _: grids.replies(tools),
        "scores": grids.scores,
        "score": counts.score,
        "race": counts.race,
    }
    for tab in set(tools.tabs) & set(views):
        for table in ("equity", "take", "gammon"):
            tools.choices = Choices(tab, table=table)
            pages.append(views[tab](settled(tools, lambda: None), SEATING))
    rollout = None
    if "rollout" in tools.tabs:
        plays = rollout_view.Bench({}, "", False, None, False).plays(analysis)
        rollout = run(Rollout.begin(engine(), analysis.state, plays, trials=72))
        for name in ("", "a", "a"):
            pages.append(
                rollout_view.rollouts(rollout_view.Bench({"a": rollout}, name, False, None, False), analysis, SEATING)
            )
            run(rollout.finish(engine())) if name else None
        assert "±0." not in pages[-2] and "±0." in pages[-1]
    text = forum_text(analysis, rollout)
    assert make_xgid(parse_id(text)) == make_xgid(analysis.state, analysis.state.actor)
    assert not any(re.search(r"<img|\bnan\b|\binf\b|None", page) for page in (*pages, text))
    assert view.scene(analysis, 1).position == analysis.state.seen_by(1)


def test_a_play_made_on_the_board_joins_the_list_at_the_full_depth():
    analysis = settled(Analysis(parse_id(f"{START}:0:0:1:31:0:0:0:0:10")))
    worst = analysis.plays[-1].play
    assert len(lines_of(analysis, 3)) == 3 and worst.depth < 2
    analysis.move(Type(name := make_play(analysis.state.position, worst.steps)))
    line = lines_of(settled(analysis), 3)[-1]
    assert (line.name, line.depth, line.is_shown) == (name, 2, True)
    assert (
        view.scene(analysis, 1).position == worst.position and analysis.contrast.chosen.play.position == worst.position
    )
    analysis.move(Undo())
    assert len(analysis.hand.turn.steps) == 1
    analysis.pick(0)
    assert len(view.scene(analysis, 1).arrows) == 1
    analysis.pick(0)
    assert view.scene(analysis, 1).position == analysis.plays[0].play.position
    analysis.move(Tap(6))
    assert view.scene(analysis, 1).position == analysis.state.position


def test_reasons_come_at_once_and_are_replaced_and_a_deeper_search_goes_into_the_review():
    review = reviewed(sloppy_match(1), depth=1)
    place, decision = max(((p, d) for p, d in review.mistakes().items() if d.state.dice), key=lambda pair: pair[1].loss)

    async def deepen(depth):
        await review.deepen(engine(), depth, [place])
        return review.decisions[place]

    analysis = Analysis(decision.state, decision, deepen)
    assert analysis.reasons == decision.explain()
    assert settled(analysis).reasons == run(decision.explain_with(engine()))
    analysis.depth = 2
    assert settled(analysis).decision is review.decisions[place] and review.decisions[place].depth == 2
    analysis.lists_all = True
    assert len(lines_of(settled(analysis), 2)) == len(legal_plays(decision.state.position, decision.state.dice))
    assert analysis.decision.chosen.play.position == decision.chosen.play.position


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


def test_analysis_marks_the_running_game_whose_checkers_it_began_from_and_no_other():
    tab = Tab(Device())
    first, second = (tab.play(tab.begin(level="casual", secret=secret), 5) for secret in "ab")
    helping, state = Helping(tab.store), first.match.state
    run(helping.look_round(None))
    helping.notice(replace(state, position=state.position.turned(), dice=None))
    assert tab.store.active.get(first.id).hinted == ()
    helping.mark(replace(state, position=Position.of({1: 1}, {1: 1})))
    assert [tab.store.active.get(saved.id).hinted for saved in (first, second)] == [(5,), ()]
    tab.close()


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
