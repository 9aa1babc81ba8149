import json
from pathlib import Path

import pytest

from barpoint.coach import terms
from barpoint.coach.decisions import judge
from barpoint.coach.drills import (
    DAY,
    Card,
    Schedule,
    due_cards,
    dump_card,
    load_card,
    make_drill_link,
    parse_drill_link,
)
from barpoint.coach.starter import STARTER
from barpoint.coach.terms import Rating
from barpoint.errors import BarpointError
from barpoint.formats.links.base62 import encode_payload
from barpoint.rules import Double, Match, Roll, Settings, Take
from tests.coach.helpers import engine
from tests.engine.helpers import run
from tests.rules.helpers import match_from

FROZEN = json.loads((Path(__file__).parents[1] / "frozen" / "coach-v1.json").read_text())
CARD = Card(STARTER[0])


def test_right_answers_space_a_drill_out_and_a_wrong_one_brings_it_back():
    card, waits = CARD, []
    for _ in range(8):
        now, card = card.due, card.answered(True, card.due)
        waits.append(-(-(card.due - now) // DAY))
    assert waits == [1, 3, 7, 16, 35, 90, 90, 90]
    lapsed = card.answered(False, card.due)
    assert (lapsed.streak, lapsed.due - card.due, lapsed.tries) == (0, 600_000, 9)


def test_answering_early_does_not_move_a_drill_on():
    card = CARD.answered(True, 0)
    assert card.answered(True, 1000).due == card.due


def test_repeats_come_before_new_mistakes_and_costly_ones_before_small():
    small, costly, later = Card("a", loss=0.03), Card("b", loss=0.3), Card("c", before=Schedule(1, 99))
    repeat = Card("d", before=Schedule(1, 5))
    assert due_cards([small, later, costly, repeat], 10) == [repeat, costly, small]


def test_the_same_question_is_one_card_whoever_faced_it():
    first, second = (Match.new(Settings(5), [Roll(seat, dice)]).state for seat, dice in ((0, (1, 3)), (1, (3, 1))))
    assert Card.of(first).key == Card.of(second).key != Card.of(match_from("6", "19").state).key


def test_the_solver_of_a_take_is_the_player_who_was_doubled():
    doubled = match_from("6x2", "20x3", Settings(7), scores=(1, 4)).after(Double()).state
    state = parse_drill_link(make_drill_link(Card.of(doubled))).state
    assert (state.actor, state.scores, state.seen_by(1)) == (1, (4, 1), doubled.seen_by(0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (make_drill_link(CARD)[:-9], "cut off"),
        (make_drill_link(CARD).replace("1", "2", 2), "altered|cut off"),
        (encode_payload(1, b"\xff<b>"), "XGID"),
        (encode_payload(2, b""), "newer"),
        (encode_payload(1, b"-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:1:10"), "nothing to decide"),
    ],
)
def test_a_bad_drill_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(BarpointError, match=cause):
        parse_drill_link(text)


def test_starter_drills_have_clear_answers_and_the_right_one_is_not_always_listed_first():
    cube_answers = set()
    assert len(set(STARTER)) >= 36
    for state in (Card(xgid).state for xgid in STARTER):
        if state.dice:
            best, second, *_ = run(engine().rank_plays(state, 1))
            assert best.equity - second.equity > 0.04, state
        else:
            decision = run(judge(engine(), state, Take() if state.offers else None, 1))
            assert decision.best.equity - decision.options[1].equity > 0.02, state
            cube_answers.add(decision.name_of(decision.best))
    assert cube_answers == {"No double", "Double", "Take", "Pass"}


def test_the_recent_rating_pools_the_latest_matches_by_decisions():
    ratings = [Rating(100, 6.0), Rating(50, 2.5), Rating(150, 1.5)]
    assert [rating.pr for rating in terms.trend(ratings, 5)] == pytest.approx([30, 500 * 8.5 / 150, 10])
    assert terms.trend(ratings, 1) == [terms.recent_rating(ratings)]


def test_what_the_first_release_stored_still_opens():
    card = load_card(json.dumps(FROZEN["card"]))
    assert (card.streak, card.due, card.state.dice) == (1, FROZEN["card"]["due"], (3, 1))
    assert load_card(dump_card(card)) == card and card.key == FROZEN["card_key"]
    assert parse_drill_link(FROZEN["drill_link"]).xgid == card.xgid


def test_a_drill_with_no_cube_keeps_its_key_and_its_meaning():
    old = CARD.xgid.removesuffix("10") + "0"
    card = load_card(json.dumps(FROZEN["card"] | {"xgid": old}))
    assert (card.state.settings.cube_limit, card.key_text, Card.of(card.state).key) == (1, old, card.key)
    assert parse_drill_link(encode_payload(1, old.encode())).xgid == card.xgid


def test_damaged_entries_are_refused():
    for stored in (FROZEN["card"], json.loads(dump_card(CARD.answered(True, 5)))):
        for key in stored.keys() - {"updated", "loss"}:
            for damage in (None, [7], {"cube": 1}):
                with pytest.raises(BarpointError):
                    load_card(json.dumps(stored | {key: damage}))
