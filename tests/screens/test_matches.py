"""The library, progress and backup, and Review all behind them."""

import asyncio
import re
from dataclasses import replace
from functools import cache

import pytest

from barpoint.errors import BarpointError
from barpoint.jobs.reviews import Reviews
from barpoint.rules import Accept, Match, Resign, Roll, Settings
from barpoint.screens.matches.backup import offer_install
from barpoint.storage.drills import read_deck
from barpoint.storage.imports import imported
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import MATCHES, REVIEWS
from barpoint.storage.reviews import save_review
from barpoint.ui.characters import CHARACTERS
from tests.coach.helpers import engine, reviewed, sloppy_match
from tests.screens.fakes import FakeDevice
from tests.screens.importing import drop
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

FILES = (
    (1, ("Søren", "Zoë"), {"date": "2019-12-07", "time": "18:30", "event": "Nordic Open"}),
    (2, ("İlkay", "<b>Ann"), {"date": "2019-12-07", "time": "09:00"}),
    (3, ("Bo", "Ёлкин"), {"date": "2021-03-01"}),
    (4, ("Cy", "Zoë"), {"date": "2020-07-27"}),
)


@cache
def review_of(seed):
    return reviewed(sloppy_match(seed, length=1))


def add(window, record, review=None):
    async def work():
        library = await window.app.store.library()
        stored = (await library.save(record)).record
        if review:
            await save_review(library, stored, review, 0)

    window.do(work)
    window.wait(2)


def short(seed, players=("Zoë", "Ben")):
    events = *sloppy_match(seed, length=1).events[:8], Resign(0, 1), Accept()
    return imported(Match.new(Settings(1), events, players), seed)


def rows(window):
    return [each.text for each in window.page.descendants() if (each["id"] or "").startswith("match-")]


def first_names(window):
    return " ".join(row.split()[1] for row in rows(window))


@pytest.fixture
def window():
    """Four imports, all reviewed but Cy's, and a match against the computer that has just begun."""
    window = Window("library")
    window.do(window.app.set_preferences, {"screen_names": ["zoë"]})
    for seed, players, details in FILES:
        match = replace(sloppy_match(seed, length=1), players=players, details=tuple(details.items()))
        add(window, imported(match, 0), review_of(seed) if seed != 4 else None)
    begun = Match.new(Settings(7), [Roll(1, (3, 1))], ("", ""))
    add(window, MatchRecord.new(Kind.COMPUTER, begun, window.device.now(), 1, "expert"))
    return window


def test_an_empty_library_offers_the_ways_to_fill_it():
    assert Window("library").labels == ["Play the computer", "Import", "Record a match", "Backup"]


def test_rows_come_by_the_date_of_the_match_with_names_scores_and_state(window):
    assert first_names(window) == "You Bo Zoë Zoë İlkay"
    running, _, waiting, rated, other = rows(window)
    assert CHARACTERS["expert"].name in running and "Match to 7" in running and running.endswith("Resume")
    assert waiting.endswith("Not reviewed") and "PR" not in waiting
    assert "Nordic Open" in rated and rated.endswith("Reviewed") and "<b>Ann" in other
    ratings = [review_of(seed).rating(seat) for seed in (1, 2, 3) for seat in (0, 1)]
    shown = re.findall(r"PR (\S+)", " ".join(rows(window)))
    assert sorted(shown) == sorted(f"{each.pr:.1f}" for each in ratings if each.band) != []


@pytest.mark.parametrize(
    ("argument", "names"),
    [
        ("search=soren", "Zoë"),
        ("search=ILKAY 2019", "İlkay"),
        ("search=%D0%B5%D0%BB%D0%BA%D0%B8%D0%BD", "Bo"),
        ("search=nordic+nowhere", ""),
        ("order=oldest&kind=imported", "İlkay Zoë Zoë Bo"),
        ("state=unreviewed", "Zoë"),
        ("state=unfinished", "You"),
        ("order=x&size=-1&=", "You Bo Zoë Zoë İlkay"),
    ],
)
def test_an_address_searches_filters_and_sorts(window, argument, names):
    window.go(f"library={argument}")
    assert first_names(window) == names


def test_a_long_list_is_paged_and_its_search_survives_a_reload(window):
    for seed in range(20):
        add(window, short(1, (f"Player{seed}", "Ben")))
    assert len(rows(window)) == 20
    window.click("Show more")
    assert len(rows(window)) == 25
    window.fill("search", "player17 & ")
    window.fill("search", "player17")
    window.reload()
    assert (window.route, first_names(window)) == ("library=search=player17", "Player17")
    window.click("Show all")
    assert window.route == "library"


def test_a_match_is_deleted_on_a_full_device_and_undo_brings_back_its_review(window):
    before = rows(window)
    window.profile.database.is_full = True
    window.click("More for Bo v")
    assert {"Replay", "Review", "Share a link", "Export a file", "Change the scoring"} < set(window.labels)
    window.click("Delete")
    window.wait(1)
    assert (first_names(window), window.toast) == ("You Zoë Zoë İlkay", "Deleted Bo v Ёлкин. Undo")
    window.profile.database.is_full = False
    window.click("Undo")
    window.wait(1)
    assert rows(window) == before


def test_deleting_a_running_game_with_a_friend_warns_first():
    window = Window("library")
    add(window, MatchRecord.new(Kind.FRIEND, Match.new(Settings(1), [Roll(1, (3, 1))], ("Ann", "Bo")), 0, 1))
    window.click("More for")
    assert "Review" not in window.labels and "Replay" not in window.labels
    with pytest.raises(BarpointError, match="once it is finished"):
        window.do(lambda: window.app.job(Reviews).job(window.app.screen.model.listing.rows[0].summary.id))
    window.click("Delete")
    assert sum(store == MATCHES for store, _ in window.profile.database.entries) == 1
    window.click("Delete anyway")
    window.wait(1)
    assert rows(window) == []


def test_a_newcomer_is_shown_no_figures_until_there_are_some():
    window = Window("library")
    add(window, MatchRecord.new(Kind.COMPUTER, Match.new(Settings(7), [Roll(1, (3, 1))]), 0, 1, "casual"))
    assert "progress" not in window.text
    add(window, replace(short(1), id="won", kind=Kind.COMPUTER, me=1, level="casual"))
    assert "My progress 1 Won 0 Lost" in window.text and "PR" not in window.text


def test_two_versions_of_one_match_say_so(window):
    add(window, imported(replace(sloppy_match(3, length=1), players=("Bob", "Ёлкин")), 5))
    assert sorted(row.split("Version ")[1][:6] for row in rows(window) if "Version" in row) == ["1 of 2", "2 of 2"]


def test_it_asks_who_the_player_is_and_which_of_two_names_they_had(window):
    window.do(window.app.set_preferences, {"screen_names": []})
    window.wait(1)
    assert "Which player" not in window.text, "one prompt at a time"
    window.go("progress")
    window.click("Zoë 2")
    window.do(window.app.set_preferences, {"screen_names": ["Zoë", "Søren"]})
    window.wait(1)
    assert "left out until you choose" in window.text
    window.click("Søren")
    window.wait(1)
    assert "Which player" not in window.text and window.app.preferences.screen_names == ("Zoë", "Søren")


def test_progress_is_shown_for_any_player(window):
    window.click("My progress")
    assert window.model.leaks.total.total.decisions == review_of(1).rating(1).decisions
    window.fill("player", "Bo")
    window.reload()
    assert (window.route, window.model.leaks.total.total.decisions) == (
        "progress=player=Bo",
        review_of(3).rating(0).decisions,
    )
    window.click("All leaks")
    assert window.route == "leaks=player=Bo"


class SlowEngine:
    """Each play takes a second, and is judged at depth 0."""

    jobs = 1

    def __getattr__(self, name):
        return getattr(engine(), name)

    async def rank_plays(self, state, depth, include):
        await asyncio.sleep(1)
        return await engine().rank_plays(state, 0, include=include)


@pytest.fixture
def reviewing(monkeypatch):
    """Review all has just begun on three matches that take four seconds each."""
    monkeypatch.setattr(FakeDevice, "engine", lambda device, background=False: asyncio.sleep(0, SlowEngine()))
    window = Window("library")
    window.do(window.app.set_preferences, {"screen_names": ["Zoë"]})
    for seed in (1, 2, 3):
        add(window, short(seed))
    window.click("Review all")
    window.wait(1)
    return window


def reviews_in(window):
    return sum(store == REVIEWS for store, _ in window.profile.database.entries)


def test_review_all_goes_on_when_a_second_tab_comes_and_goes_and_ends_in_drills(reviewing):
    second = Window("progress", reviewing.profile)
    assert "3 matches to go" in second.text
    second.close()
    reviewing.wait(20)
    assert [row.endswith("Reviewed") for row in rows(reviewing)] == [True] * 3
    assert "Stop" not in reviewing.labels and not reviewing.app.preferences.reviews_all

    async def deck():
        return await read_deck(await reviewing.app.store.library(), ("Zoë",))

    assert len(reviewing.do(deck)) == sum(len(reviewed(short(seed).match).mistakes(0)) for seed in (1, 2, 3)) > 0


def test_another_tab_takes_over_review_all_and_any_tab_can_stop_it(reviewing):
    second, third = (Window("progress", reviewing.profile) for _ in range(2))
    reviewing.close()
    second.wait(5)
    assert "2 matches to go" in third.text
    third.click("Stop")
    third.wait(30)
    assert "2 matches are not reviewed" in second.text
    third.go("progress=review")
    third.wait(30)
    assert (reviews_in(third), third.route, "not reviewed" in third.text) == (3, "progress", False)


def test_a_tab_in_view_takes_review_all_from_one_that_is_frozen(reviewing):
    reviewing.device.hidden = True
    reviewing.device.engine = lambda background=False: asyncio.Future()
    reviewing.wait(20)
    assert "2 matches to go" in reviewing.text
    second = Window("library", reviewing.profile)
    second.wait(20)
    assert reviews_in(second) == 3 and "to go" not in reviewing.text


def test_review_all_stops_and_says_why_when_the_device_is_full(reviewing):
    reviewing.profile.database.is_full = True
    reviewing.wait(5)
    assert "could not be stored" in reviewing.toast and "Review all" in reviewing.labels


def test_a_backup_is_saved_and_restored_whole(window):
    before = rows(window)
    window.click("Backup")
    window.click("Ask the browser to keep my matches")
    assert "has agreed" in window.text
    window.click("Save a backup")
    ((name, content),) = window.device.downloads.items()
    assert f"Saved {name}" in window.text
    fresh = Window("library")
    drop(fresh, {name: content.encode()})
    fresh.escape()
    assert rows(fresh) == before


@pytest.mark.parametrize(
    ("outcome", "note"), [("shared", "Sent."), ("failed", "Saved barpoint-backup"), (None, "Save a backup")]
)
def test_moving_to_another_device_uses_the_share_sheet_where_there_is_one(window, outcome, note):
    window.device.can_share_files, window.device.share_outcome = bool(outcome), outcome
    window.click("Backup")
    window.click("Move to another device")
    if outcome:
        window.click("Send the backup")
        fresh = Window("library")
        drop(fresh, {window.device.shared_file.name: window.device.shared_file.content.encode()})
        fresh.escape()
        assert len(rows(fresh)) == 5
    assert note in window.text


def test_safari_is_offered_the_app_once_when_there_is_something_to_lose():
    window = Window("library")
    window.do(lambda: window.app.spawn(offer_install(window.app)) and None)
    add(window, short(1))
    window.wait(30)
    assert not window.display.dialog
    add(window, short(2))
    window.wait(30)
    assert "Add to Home Screen" in window.text
    window.escape()
    window.wait(30)
    assert not window.display.dialog and window.app.preferences.was_offered_install


@pytest.mark.parametrize("route", ["library", "progress"])
def test_monkey(window, route, monkeypatch):
    monkeypatch.setattr(Reviews, "review_these", lambda reviews, ids: None)
    monkeypatch.setattr(Reviews, "open", Reviews.job)
    window.go(route)
    run_monkey(window, seed=3, steps=25, stays_on=route)


def test_a_gammon_in_a_single_game_is_listed_as_one_point():
    window = Window("xgid=-AA----------------cccbbb-:0:0:1:65:0:0:0:1:10")
    window.type_moves("2/off 1/off")
    window.click("Done")
    window.go("library")
    assert re.search(r"1 White .*0 Black", window.text)
