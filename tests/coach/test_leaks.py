import json
from functools import cache
from pathlib import Path

import pytest

from barpoint.coach.decisions import action_label, cube_decision
from barpoint.coach.leaks.digest import dump_digest, dump_mistakes, load_mistakes, load_sums
from barpoint.coach.leaks.digester import digest_of
from barpoint.coach.leaks.groupings import Grouping, ScoreKind, score_kind
from barpoint.coach.leaks.mistake_kinds import MistakeKind, mistake_kind, theme
from barpoint.coach.leaks.position_kinds import PositionKind, position_kind
from barpoint.coach.leaks.sums import Cost, Sums, added, summed, trend_of
from barpoint.coach.screen_names import seats_of
from barpoint.engine import Chances, CubeVerdict
from barpoint.errors import BarpointError
from barpoint.formats import parse_id, parse_play
from barpoint.rules import START, Beaver, Double, Drop, Settings, Take, apply
from barpoint.rules.plays import played
from tests.coach.helpers import reviewed, sloppy_match
from tests.engine.helpers import at_score, state_of
from tests.rules.helpers import position, random_match

ROOT = Path(__file__).parents[2]
THEIR_START = "1x2 12x5 17x3 19x5"

# Both sides, the kind for the mover, and the kind for the opponent where that differs.
POSITIONS = [
    ("24x2 13x5 8x3 6x5", THEIR_START, "middle game"),
    ("24x2 13x4 8x2 6x3 5x2 3x2", "bar 1 12x5 17x3 19x5", "blitz", "against a blitz"),
    ("24x2 13x4 8x2 6x3 5x2 3x2", "bar 1x2 12x4 17x3 19x5", "middle game"),
    ("24x2 13x3 8x2 7x2 6x4 5x2", THEIR_START, "prime"),
    ("24x2 13x3 8x2 7x2 6x4 5x2", "1x2 12x3 17x2 18x2 19x4 20x2", "prime against prime"),
    ("20x2 13x5 8x3 6x5", "12x5 17x4 19x6", "holding game"),
    ("20x2 13x5 8x3 6x5", "4x2 12x5 17x3 19x5", "holding game"),
    ("24x2 22x2 13x4 8x3 6x4", "12x2 17x4 19x5 20x4", "back game", "against a back game"),
    ("24x2 22x2 6x6 5x5", THEIR_START, "middle game"),
    ("13x5 8x4 6x6", "12x5 17x4 19x6", "breaking contact"),
    ("9x2 8x3 6x5 5x5", "3x2 12x3 19x10", "bearing in", "waiting for a shot"),
    ("6x5 5x5 4x3", "1x2 19x13", "bear off with contact", "waiting for a shot"),
    ("bar 3x4 2x4", "12x3 19x12", "containment"),
    ("6x15", "13x5 19x10", "bear off", "race"),
]
THEMES = [
    ("12 6x14", "19x15", "21", "6/3", "12/9", "wastage"),
    ("24x2 13x5 8x3 6x5", "9 19x14", "41", "13/8", "13/9*/8", "missed hit"),
    ("24x2 13x5 8x3 6x5", "1 19x14", "52", "13/11 6/1*", "13/6", "needless hit"),
    ("24x2 13x5 8x3 6x5", "1 5 19x13", "53", "13/10 6/1*", "13/8 8/5*", "wrong hit"),
    ("20x2 13x5 8x3 6x5", THEIR_START, "52", "20/13", "13/6", "anchor given up"),
    ("24 20 13x5 8x3 6x5", THEIR_START, "41", "13/8", "24/20 6/5", "missed anchor"),
    ("24x2 13x5 8x3 6x5", THEIR_START, "31", "13/9", "8/5 6/5", "missed point"),
    ("24x2 13x5 8x3 6x5", THEIR_START, "65", "13/2", "24/13", "stayed too long"),
    ("24x2 13x5 8x3 6x5", THEIR_START, "62", "24/16", "13/5", "ran too soon"),
    ("24x2 13x5 8x3 6x5", THEIR_START, "41", "13/9 6/5", "13/8", "too bold"),
    ("24x2 13x5 8x3 6x5", THEIR_START, "41", "13/8", "13/9 6/5", "too safe"),
    ("20x2 13x5 8x2 6x6", "12x5 19x10", "21", "8/6 8/7", "6/3", "point given up"),
    ("20x2 13x5 8x3 6x5", "12x5 19x10", "41", "6/1", "13/8", "buried checker"),
    ("20x2 13x5 8x3 6x5", "12x5 19x10", "21", "13/10", "6/3", "placement"),
]
# No double, double and take, and what the player did.
CUBE_MISTAKES = [
    (0.6, 0.8, None, "missed double"),
    (0.9, 1.3, None, "missed double"),
    (0.6, 0.4, Double(), "early double"),
    (1.1, 0.9, Double(), "early double"),
    (1.2, 2.0, Double(), "too good"),
    (0.9, 1.3, Take(), "wrong take"),
    (0.6, 0.8, Drop(), "wrong pass"),
    (0.0, -0.3, Take(), "missed beaver"),
    (0.6, 0.8, Beaver(), "wrong beaver"),
]


def test_each_kind_of_position_is_told_from_both_sides():
    for mine, theirs, *kinds in POSITIONS:
        board = position(mine, theirs)
        assert [position_kind(each).key for each in (board, board.turned())] == [kinds[0], kinds[-1]], (mine, theirs)
    assert position_kind(START, is_opening=True) is PositionKind.OPENING
    assert position_kind(position(*POSITIONS[1][:2]), is_opening=True) is PositionKind.BLITZ
    assert {"opening", *(kind for row in POSITIONS for kind in row[2:])} == {kind.key for kind in PositionKind}


def test_each_kind_of_mistake_is_told():
    for mine, theirs, roll, worse, better, kind in THEMES:
        board, dice = position(mine, theirs), tuple(map(int, roll))
        after = (played(board, dice, parse_play(board, dice, text)) for text in (worse, better))
        assert theme(board, *after).key == kind
    rolling = state_of(settings=Settings(0, beavers=True))
    for no_double, take, action, kind in CUBE_MISTAKES:
        state = rolling if action in (None, Double()) else apply(rolling, Double())
        decision = cube_decision(state, action, CubeVerdict(no_double, take, 1.0, Chances(0.7, 0, 0, 0, 0), True, True))
        assert decision.loss and mistake_kind(decision).key == kind
    assert {row[-1] for row in THEMES + CUBE_MISTAKES} == {kind.key for kind in MistakeKind}


def test_each_kind_of_score_is_told_from_both_sides():
    money = state_of()
    scores = [
        (money, "money", "money"),
        (at_score(money, 1, 1), "double match point", "double match point"),
        (at_score(state_of(cube=(2, 1)), 2, 1), "double match point", "double match point"),
        (at_score(money, 1, 4, crawford=True), "crawford leading", "crawford trailing"),
        (at_score(money, 1, 4), "post crawford leading", "post crawford trailing"),
        (at_score(money, 2, 2), "level", "level"),
        (at_score(money, 2, 3), "leading", "trailing"),
    ]
    assert [[score_kind(state, player).key for player in (1, 0)] for state, *_ in scores] == [
        kinds for _, *kinds in scores
    ]
    assert {kind for _, *kinds in scores for kind in kinds} == {kind.key for kind in ScoreKind}


def test_every_kind_is_defined_in_the_docs():
    docs = (ROOT / "src/barpoint/coach/leaks/README.md").read_text("utf-8")
    assert [kind for kind in (*PositionKind, *MistakeKind, *ScoreKind) if f"`{kind.key}`" not in docs] == []


@cache
def reviews():
    matches = (sloppy_match(1), random_match(7, Settings(0, beavers=True), money_games=2), random_match(3, Settings(7)))
    return [reviewed(match, hinted=range(0, 100, 3)) for match in matches]


def test_in_each_grouping_the_rows_add_up_to_the_review():
    for review in reviews():
        digest, slips = digest_of(review)
        for seat, sums in enumerate(digest.seats):
            rating, mistakes = review.rating(seat), review.mistakes(seat)
            assert sums.total.decisions == rating.decisions
            assert sums.total.equity_lost == pytest.approx(rating.equity_lost, abs=1e-4)
            assert sums.total.losses >= sums.total.errors + sums.total.blunders == len(mistakes)
            assert [slip.event_index for slip in slips if slip.seat == seat] == list(mistakes)
            for grouping in Grouping:
                rows = dict(sums.ranked(grouping))
                assert added(rows.values())[grouping is Grouping.LEAKS :] == sums.total[grouping is Grouping.LEAKS :]
                for kind, cost in rows.items():
                    assert cost.errors + cost.blunders == sum(
                        (each.seat, each.kind(grouping)) == (seat, kind) for each in slips
                    )
        for slip in slips:
            decision, state = review.decisions[slip.event_index], parse_id(slip.xgid)
            assert (state.actor, state.position) == (1, decision.state.position)
            assert action_label(slip.played) == decision.name_of(decision.chosen)


def test_losses_too_small_to_be_errors_have_their_rows_too():
    total = digest_of(reviews()[0])[0].seats[0].total
    assert total.losses > total.errors + total.blunders


def test_a_match_that_is_added_and_taken_away_leaves_no_trace():
    first, second, third = (digest_of(review)[0].seats[0] for review in reviews())
    assert summed([first, second, third]) - second == first + third
    assert first - first == Sums() == summed([])


def test_the_trend_sets_the_latest_half_of_the_decisions_against_the_rest():
    def match(lost):
        return Sums(
            1,
            Cost(50, 1, 1, 0, lost),
            {("leaks", "too bold"): Cost(0, 1, 1, 0, lost), ("scores", "level"): Cost(10, 1, 1, 0, lost)},
        )

    newest_first = [match(lost) for lost in (10_000, 10_000, 50_000, 50_000)]
    trend = trend_of(newest_first)
    assert trend.of(Grouping.LEAKS, "too bold") == pytest.approx((0.001, 0.0002))
    assert trend.of(Grouping.SCORES, "level") == pytest.approx((0.005, 0.001))
    assert trend_of(newest_first[:1]).of(Grouping.LEAKS, "too bold") is None
    assert trend_of(newest_first * 250).lately.matches == 40


def test_names_are_matched_in_any_case_unless_case_tells_the_players_apart():
    assert seats_of(("Ben", "Straße  X"), ["STRASSE x "]) == [1]
    assert seats_of(("ada", "Ada"), ["Ada"]) == [1] and seats_of(("Ada", "Ben"), ["ada", "Ben"]) == [0, 1]
    assert seats_of(("Adam", "Ben"), ["Ada"]) == []


def test_a_digest_is_stored_whole():
    digest, mistakes = digest_of(reviews()[0])
    assert tuple(load_sums(dump_digest(digest, 5), seat) for seat in (0, 1)) == digest.seats
    assert load_mistakes(dump_mistakes(mistakes, digest, 5)) == mistakes


@pytest.mark.parametrize(
    "damage",
    [
        {"total": [1]},
        {"total": [1, 1, 1, 1, "x"]},
        {"rows": {"leaks": 5}},
        {"rows": {"leaks": {"a": [0, 0, 0, 0, -1]}}},
        {"matches": None},
    ],
)
def test_a_damaged_digest_is_refused(damage):
    data = json.loads((ROOT / "tests/frozen/leaks-v1.json").read_text())
    data["digest"]["seats"][1] |= damage
    data["slips"]["slips"].append(list(damage.values()))
    for load, name in ((lambda text: load_sums(text, 1), "digest"), (load_mistakes, "slips")):
        with pytest.raises(BarpointError):
            load(json.dumps(data[name]))


def test_a_first_version_digest_still_opens():
    frozen = json.loads((ROOT / "tests/frozen/leaks-v1.json").read_text())
    seats = [load_sums(json.dumps(frozen["digest"]), seat) for seat in (0, 1)]
    slips = load_mistakes(json.dumps(frozen["slips"]))
    assert sum(sums.total.errors + sums.total.blunders for sums in seats) == len(slips) > 3
    assert all(Grouping(grouping).label_of(kind) != kind for sums in seats for grouping, kind in sums.rows)
