"""One match: its replay, its review and its analysis board."""

import json
import random
import re
from dataclasses import replace
from functools import cache

import pytest

from barpoint.formats import make_link, make_play, parse_play
from barpoint.formats.annotations import (
    Annotations,
    Candidate,
    dump_annotations,
    plays_entry,
    shape_of,
)
from barpoint.rules import Match, Phase, Play, Position, Roll, Rules, Settings, State, legal_plays, match_at
from barpoint.screens.matches.match.opening import view
from barpoint.screens.matches.match.update import arrive
from barpoint.session.starting import new_match
from barpoint.session.take_back import with_first_try, with_hint
from barpoint.storage.imports import import_match
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import REVIEWS
from barpoint.storage.reviews import save_review
from barpoint.ui.actions import Swipe
from tests.coach.helpers import reviewed
from tests.rules.helpers import match_from, random_match
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

# A close bear-off, in which 6/3 is a blunder: two checkers can come off.
BEARING_OFF = State(Settings(), Position.of({6: 1, 3: 1, 2: 3, 1: 1}, {3: 2, 2: 2, 1: 2}), 1, Phase.PLAY, (2, 1))
BLUNDER, BEST = (Play(parse_play(BEARING_OFF.position, (2, 1), text)) for text in ("6/3", "2/off 1/off"))


@cache
def bear_off(players=("Ada", "Ben")):
    """Played at random and with no doubles, so full of mistakes, and quick to review."""
    rng, side = random.Random(5), {6: 1, 5: 1, 4: 2, 3: 1, 2: 2, 1: 2}
    match = match_at(State(Settings(3), Position.of(side, side), 1, Phase.ROLL), players)
    while (state := match.state).phase is not Phase.OVER:
        if state.dice:
            match = match.after(Play(rng.choice(legal_plays(state.position, state.dice)).steps))
        else:
            match = match.after(Roll(state.turn, (rng.randint(1, 4), rng.randint(1, 4))))
    return match


def opened(match, tab="replay", annotations=""):
    window = Window("met")

    async def store():
        return (await import_match(await window.app.store.library(), match, 1, annotations)).record

    return visit(window, f"{tab}={window.do(store).id}")


def kept(record, tab):
    window = Window("met")
    window.do(window.app.store.keep, replace(record, updated=1))
    return visit(window, f"{tab}={record.id}")


def visit(window, route):
    window.go(route)
    window.wait(1)
    return window


def listed(window):
    links = [each["href"] or "" for each in window.page.controls() if each.parent.tag == "li"]
    return [int(re.search(r"at=(\d+)", link)[1]) for link in links]


def test_a_replay_is_stepped_through_and_a_reload_finds_the_same_move():
    window = opened(random_match(3, Settings(3)))
    assert window.view.status == "The start of game 1." and not window.model.report.is_begun
    window.key("ArrowRight")
    window.send(Swipe(forward=True))
    assert window.display.frames and window.view.status in window.display.spoken
    status = window.view.status
    window.wait(1)
    window.reload()
    window.wait(1)
    assert window.view.status == status
    window.key("PageUp")
    assert window.view.status == "The start of game 1."
    window.fill("at", "99999")
    assert "That wins the match." in window.view.status and not window.model.report.is_begun


def test_a_linked_match_is_kept_once_and_an_unfinished_one_opens_where_it_stands():
    match, window = Match.new(Settings(1), [Roll(1, (3, 1))]), Window("met")
    for _ in range(2):
        visit(window, f"match={make_link(match)}")
    assert "rolled 3-1" in window.view.status
    assert len(window.do(window.do(window.app.store.library).summaries)) == 1


def test_a_reviewed_match_opens_with_its_errors_marked_and_each_leads_to_its_reasons():
    window = opened(bear_off())
    assert "Blunder" not in window.text
    window.click("Review")
    window.wait(1)
    assert window.route.startswith("review=") and "good moves" in window.text
    window.go(window.route.replace("review", "replay"))
    window.reload()
    window.wait(1)
    window.activate(next(each for each in window.page.controls() if "Blunder" in each.text))
    window.click("See why")
    assert window.route.startswith("analysis=") and window.model.analysis.reasons[0] in window.text


def test_the_review_is_plain_until_figures_are_asked_for_and_gives_no_pr_from_a_few_moves():
    window = opened(bear_off(), "review")
    plain = window.text.partition("In figures")[0]
    assert plain.count("Too few moves for a PR") == 1 and not re.search(r"PR \d+\.|Depth|\d\.\d{3}", plain)
    window.click("Go through the mistakes")
    assert not re.search(r"Depth|Equity", window.text)
    window.click("Show figures")
    window.back()
    window.wait(1)
    assert "Depth 3" in window.text


@pytest.mark.parametrize("order", [{}, {"costliest": True}, {"costliest": True, "blunders": True, "by": "1"}])
def test_going_through_the_mistakes_follows_the_list_and_ends_by_offering_drills(order):
    window = opened(bear_off(), "review")
    in_play_order = listed(window)
    for name, value in order.items():
        window.fill(name, value)
    expected, mistakes = listed(window), window.model.report.mistakes
    assert len(expected) > 1 and (expected != in_play_order) == bool(order)
    if order:
        assert expected == sorted(expected, key=lambda index: -mistakes[index].loss)
    window.click("Go through the mistakes")
    window.reload()
    window.wait(1)
    seen = [window.model.stop.number]
    while "Next mistake" in window.labels:
        if order:
            window.key("ArrowLeft")
            window.key("ArrowRight")
        window.click("Next mistake")
        seen.append(window.model.stop.number)
    assert seen == expected and "Drill these" in window.labels
    window.click("Previous mistake")
    assert window.model.stop.number == expected[-2]


def test_saying_who_one_was_turns_the_review_round_and_neither_keeps_the_name():
    window = opened(bear_off(), "review")
    assert "seat" not in window.page.values()
    window.fill("seat", "0")
    assert window.app.preferences.screen_names == ("Ada",) and "Your chance" in window.text
    assert {window.model.report.mistakes[index].player for index in listed(window)} == {0}
    window.fill("seat", "")
    window.reload()
    window.wait(1)
    assert (
        window.app.preferences.screen_names == ("Ada",) and window.model.seat is None and "seat" in window.page.values()
    )


@pytest.mark.parametrize(("answer", "seat"), [("0", 0), ("1", 1), ("", None)])
def test_where_two_of_my_names_met_it_asks_which_i_was_and_keeps_both(answer, seat):
    window = opened(bear_off())
    window.do(window.app.set_preferences, {"screen_names": ("ada", "Ben")})
    visit(window, window.route.replace("replay", "review"))
    assert window.text.index("Which player were you?") < window.text.index("Go through the mistakes")
    window.fill("seat", answer)
    window.reload()
    window.wait(1)
    assert (window.model.seat, window.model.asks_seat) == (seat, False)
    assert window.app.preferences.screen_names == ("ada", "Ben")


@pytest.mark.parametrize("tab", ["replay", "analysis"])
def test_the_menu_lists_each_thing_once_and_adds_the_position_to_a_collection(tab):
    window = opened(bear_off(), tab)
    window.key("ArrowRight")
    window.click("Menu")
    assert len(window.labels) == len(set(window.labels)) and "Add to a collection" in window.labels


def test_a_missed_double_has_a_stop_and_a_line_in_the_move_list():
    window = kept(MatchRecord.new(Kind.LOCAL, match_from("4 1", "24").after(Roll(1, (2, 1))), 0, None), "review")
    window.click("Go through the mistakes")
    assert "rolled without doubling" in window.view.status and window.view.state.can_double
    assert any(label.startswith("No double") for label in window.labels)
    window.key("ArrowRight")
    assert "rolled 2-1" in window.view.status


def test_a_no_double_that_was_right_is_shown_only_when_it_is_asked_for():
    window = opened(bear_off(), "analysis")
    index = next(index for index, each in window.model.report.decisions.items() if each.verdict and not each.loss)
    visit(window, f"analysis={window.model.record.id}&at={index - 1}")
    window.key("ArrowRight")
    assert window.model.stop.number == index + 1
    window.click("Show figures")
    window.click("The cube before this roll")
    assert "rolled without doubling" in window.view.status and "The best cube action" in window.text


def test_a_hinted_mistake_says_so_and_can_be_tried_again():
    window = kept(with_hint(new_match(BEARING_OFF, 0, "expert")).after(BLUNDER), "review")
    window.click("Go through the mistakes")
    assert "Played after a hint" in window.text
    assert [each.kind for each in window.view.scene.arrows] == ["played", "best"]
    window.click("Try again")
    window.type_moves("2/off 1/off")
    window.click("Done")
    assert "Right!" in window.text
    window.click("Back to the review")
    window.wait(1)
    assert "Blunder" in window.text
    window.click("Drill these")
    window.wait(2)
    assert window.view.state.position == BEARING_OFF.position and "Find the best play" in window.text


def test_an_old_review_is_read_as_it_is_and_updated_on_request_and_a_deeper_search_goes_into_it():
    record = with_first_try(new_match(BEARING_OFF, 0, "expert"), BLUNDER).after(BEST)
    old = json.loads(reviewed(record.match, 2, first_tries=record.first_tries).dump(0))
    old["findings"] = [{key: value for key, value in each.items() if key != "by"} for each in old["findings"]]
    window = kept(record, "replay")
    window.do(window.app.store.flush)

    async def put(transaction):
        transaction.put(REVIEWS, record.id, json.dumps(old | {"version": 1}))

    window.do(window.do(window.app.store.library).change, put)
    visit(window, f"review={record.id}")
    assert "An earlier engine" in window.text and "Judged at depth 2." in window.text
    window.click("Update")
    assert "An earlier engine" not in window.text and "depth 3" in window.text
    window.click("Go through the mistakes")
    assert "In the end you chose 2/off 1/off" in window.text and not window.model.report.grades
    window.click("Show figures")
    window.fill("depth", "4")
    window.reload()
    window.wait(1)
    assert window.model.analysis.found_depth == 4 and not window.model.analysis.is_searching


def test_xgs_comments_are_read_with_their_moves_and_its_figures_on_request():
    match = bear_off()
    index, before, play, _ = next(each for each in match.moments() if isinstance(each.event, Play))
    plays = {str(index): plays_entry([Candidate(play.steps, 0.777, (0.5, 0, 0, 0, 0), 3, None)])}
    comments = {str(index - 1): "On the roll", str(index): "<b>On the play"}
    window = opened(match, annotations=dump_annotations(Annotations(shape_of(match), plays, {}, comments)))
    assert "On the" not in window.text
    window.key("ArrowRight")
    assert "On the roll <b>On the play" in window.text
    visit(window, f"analysis={window.model.record.id}&at={index}")
    assert "On the play" in window.text and "0.777" not in window.text
    window.click("Show figures")
    assert re.search(f"XG’s analysis.*{make_play(before.position, play.steps)}.*0.777", window.text)


def test_an_imported_position_leads_to_the_analysis_board_with_its_comment():
    match = match_at(BEARING_OFF)
    annotations = Annotations(shape_of(match), comments={str(len(match.events)): "Best!"})
    window = opened(match, annotations=dump_annotations(annotations))
    assert window.view.subtitle == "Position" and "Best!" in window.text
    window.click("Analyse")
    assert "Best: 2/off 1/off" in window.text and "Best!" in window.text


def test_a_change_of_scoring_shows_at_once():
    window = opened(random_match(3, Settings(3)))
    window.click("Menu")
    window.click("Change the scoring…")
    window.fill("length", "25")
    window.click("Save")
    window.wait(1)
    assert window.view.title == "Match to 25"


def test_a_change_of_scoring_keeps_the_view_and_the_place():
    window = opened(bear_off(), "analysis")
    window.click("Next mistake")
    route = window.route
    window.click("Menu")
    window.click("Change the scoring…")
    window.fill("length", "25")
    window.click("Save")
    window.wait(1)
    assert (window.route, window.view.title, window.toast) == (route, "Match to 25", "The scoring is changed.")


def test_an_unfinished_match_with_a_friend_can_be_replayed_but_not_reviewed():
    record = MatchRecord.new(Kind.FRIEND, Match.new(Settings(1), [Roll(1, (3, 1))]), 0, 1)
    window = kept(record, "replay")
    assert "Review" not in window.labels and not window.view.allows_help
    for tab in ("review", "analysis", "retry"):
        assert "once it is finished" in visit(window, f"{tab}={record.id}").text


def test_odd_addresses_and_an_empty_match_open():
    window = opened(Match.new(Settings(0)), "review")
    assert "None so far." in window.text
    match_id = window.model.record.id
    for route in (f"analysis={match_id}&at=99999999999999", f"replay={match_id}&at=x&by=<", f"analysis={match_id}"):
        assert visit(window, route).view.status == "The start of game 1."
    assert "no reviewed decision" in visit(window, f"retry={match_id}&at=3").text


@pytest.mark.parametrize(
    "settings",
    [
        Settings(2),
        Settings(0, jacoby=True, beavers=True),
        Settings.of(Rules.PORTES, 2),
        Settings.of(Rules.NACKGAMMON, 1),
    ],
)
def test_every_stop_of_any_match_can_be_drawn_with_no_engine(settings):
    window = opened(match := random_match(5, settings, money_games=1))
    window.do(save_review, window.do(window.app.store.library), window.model.record, reviewed(match), 1)
    window.reload()
    window.wait(1)
    model, shared = window.model, window.app.shared
    assert model.report.is_complete and "nan" not in view(replace(model, tab="review"), shared).body
    assert ("Cube" in [label for label, *_ in model.report.figures]) == settings.has_cube
    for at in [*range(0, len(model.stops), 7), len(model.stops) - 1]:
        shown, _ = arrive(replace(model, tab="analysis", at=at), shared.preferences)
        assert view(shown, shared).status and "verdict" in view(shown, shared).panel


@pytest.mark.parametrize("tab", ["replay", "review", "analysis"])
def test_monkey_with_names_that_stay_text(tab):
    window = opened(bear_off(("<script>x</script>", '"><img src=x>')), tab)
    assert "<script>x</script>" in window.text
    run_monkey(window, seed=3, steps=50, stays_on=window.route)


@pytest.mark.parametrize("me", [0, 1])
def test_a_replay_begins_in_the_players_own_numbering_and_names_the_computer_as_the_game_did(me):
    record = replace(new_match(State(Settings(3)), 0, "casual"), me=me, updated=1).after(Roll(me, (3, 1)))
    window = Window()
    window.do(window.app.store.keep, record)
    window.go(f"replay={record.id}&at=0")
    while "start of game" not in window.view.status:
        window.send(Swipe(forward=False))
    assert window.view.scene.near_on_turn
    assert window.view.seating.shown_name(1 - me) == "Rabbit"
