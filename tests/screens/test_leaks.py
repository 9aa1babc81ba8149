import re
from dataclasses import replace

import pytest

from barpoint.coach.drills import Card, drill_xgid
from barpoint.coach.leaks.groupings import Grouping, ScoreKind
from barpoint.coach.leaks.mistake_kinds import MistakeKind
from barpoint.coach.leaks.position_kinds import PositionKind
from barpoint.coach.leaks.sums import Cost, Sums, Trend
from barpoint.coach.lessons import LESSONS
from barpoint.components.leaks import LeakQuery, leak_rows
from barpoint.rules import Match
from barpoint.screens.train.leaks.lessons import lesson_for
from barpoint.storage.drills import read_deck
from barpoint.storage.imports import import_match
from barpoint.storage.reviews import save_review
from barpoint.storage.stats import Leaks
from tests.coach.helpers import reviewed, sloppy_match
from tests.screens.monkey import run_monkey
from tests.screens.training import answer, with_library
from tests.screens.window import Window

PLAYERS = [("Ada", "Ben"), ("<b>Cy", "ada"), ("Ada", "Zoë")]


@pytest.fixture(scope="module")
def reviews():
    games = [sloppy_match(seed, length=5, games=1) for seed in (1, 2, 3)]
    return [
        reviewed(Match.new(each.settings, each.events[:40], names)) for each, names in zip(games, PLAYERS, strict=True)
    ]


@pytest.fixture
def window(reviews):
    window = Window("train")

    async def fill(library):
        for number, review in enumerate(reviews):
            record = (await import_match(library, review.match, number)).record
            await save_review(library, record, review, number)

    with_library(window, fill)
    window.go("names")
    window.click("Ada 3")
    window.escape()
    window.wait(1)
    return window


def rows(window):
    return [each for each in window.page.controls() if (each["href"] or "").startswith("#leak=")]


def test_the_front_page_leads_to_the_worst_leak_its_positions_its_lesson_and_its_drill(window, reviews):
    mistakes = [
        each for review, seat in zip(reviews, (0, 1, 0), strict=True) for each in review.mistakes(seat).values()
    ]
    assert (
        f"{len({Card.of(each.state).xgid for each in mistakes})} drills due" in window.text and len(rows(window)) == 3
    )
    window.activate(rows(window)[0])
    losses = [float(each) for each in re.findall(r"−(\d\.\d{3})", window.text)]
    assert len(losses) > 1 and losses == sorted(losses, reverse=True)
    assert re.search(r'href="#learn=(\w+)"', window.view.body)[1] in LESSONS
    leak = window.route
    window.click("Drill these")
    assert "one of your matches" in window.text
    assert round(window.model.card.loss, 3) == losses[0] and window.view.back == leak


def test_a_leaks_diagram_opens_that_decision_in_its_match(window):
    window.activate(rows(window)[0])
    (_, worst), *_ = window.model.mistakes
    window.activate(next(each for each in window.page.controls() if "#analysis=" in (each["href"] or "")))
    assert window.route.endswith(f"&at={worst.event_index}")
    assert Card.of(window.view.state).xgid == drill_xgid(worst.xgid)


def test_a_removed_drill_is_left_out_of_its_leaks_rounds(window):
    window.go("leakdrill=by=scores&row=level")
    removed = window.model.card
    answer(window, right=False)
    window.click("Remove this drill")
    window.wait(601)
    window.reload()
    assert removed.xgid not in [card.xgid for card in window.model.cards]


def test_rounds_work_through_a_leak(window):
    window.go("leakdrill=by=scores&row=level")
    first = window.model.cards
    answer(window, right=True)
    window.reload()
    assert window.model.cards[:9] == first[1:]


@pytest.mark.parametrize(
    ("name", "value", "matches"),
    [("words", "ZOE", 1), ("last", "5", 3), ("length", "7", 0), ("since", "2099-01-01", 0), ("kind", "imported", 3)],
)
def test_matches_can_be_chosen_and_the_address_keeps_the_choice(window, name, value, matches):
    window.go("leaks")
    window.fill(name, value)
    window.reload()
    assert f"Choose matches {matches} match" in window.text and bool(rows(window)) == bool(matches)


def test_any_players_leaks_can_be_shown_and_drilled_without_becoming_mine(window, reviews):
    window.go("leaks")
    assert [each.text for each in window.page.fields()[0].options][:2] == ["Me", "Ada"]
    window.fill("player", "<b>Cy")
    window.fill("by", "scores")
    window.activate(rows(window)[0])
    assert f"{len(reviews[1].mistakes(0))} errors" in window.text and window.view.title.endswith("<b>Cy")
    before = with_library(window, lambda library: read_deck(library, ("Ada",)))
    window.click("Drill these")
    assert "your matches" not in window.text
    answer(window, right=True)
    assert with_library(window, lambda library: read_deck(library, ("Ada",))) == before


def test_one_matchs_mistakes_make_a_round(window, reviews):
    match_id = with_library(window, lambda library: library.summaries())[-1].id
    window.go(f"practice=match:{match_id}")
    assert {card.xgid for card in window.model.cards} <= {
        Card.of(each.state).xgid for each in reviews[0].mistakes(0).values()
    }


def test_a_row_with_no_loss_is_left_out_and_one_with_no_error_has_no_drill():
    costs = {("positions", "race"): Cost(9), ("positions", "blitz"): Cost(9, 1, 0, 0, 5000)}
    total = Sums(1, Cost(18, 1, 0, 0, 5000), costs)
    leaks = Leaks(total, Trend(Sums(), total))
    shown = leak_rows(leaks, LeakQuery(by=Grouping.POSITIONS))
    assert "Blitz" in shown and not re.search("Race|0 times|leakdrill", shown)
    tiny = replace(total, rows={("positions", "blitz"): Cost(9, 1, 0, 0, 4000)})
    assert "Blitz" not in leak_rows(leaks._replace(total=tiny), LeakQuery(by=Grouping.POSITIONS)) and "PR" not in shown
    assert "None so far" in leak_rows(leaks._replace(total=replace(total, rows={})), LeakQuery())


def test_every_row_has_a_lesson_and_a_general_mistake_follows_where_it_was_made():
    assert all(lesson_for(kind.key, []) in LESSONS for kind in (*MistakeKind, *PositionKind, *ScoreKind))
    assert lesson_for("too bold", ["blitz", "race", "blitz"]) == "blitz"


def test_a_name_can_be_typed_and_taken_away(window):
    window.go("names")
    window.fill("name", " Ben ")
    window.submit()
    window.click("Ada")
    assert window.app.preferences.screen_names == ("Ben",)


@pytest.mark.parametrize("route", ["train", "leaks", "leak=by=scores&row=level", "names"])
def test_monkey(window, route):
    window.go(route)
    run_monkey(window, seed=5, steps=20, stays_on=route)
