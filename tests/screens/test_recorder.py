import asyncio

import pytest

from barpoint.engine import Engine
from barpoint.engine.answers import EngineError
from barpoint.formats.links.position import parse_position_link
from barpoint.rules import IllegalPlay, Roll, Rules, Settings
from tests.screens.fakes import FakeDevice
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

FOUR_TURNS = "31\n42q6113/7 8/7\n5413/4\n"


def recording(route="record", **fields):
    window = Window(route)
    for name, value in {"bottom": "Ann", "top": "<i>Bo", "length": "3", **fields}.items():
        window.fill(name, value)
    window.click("Start")
    return window


def typed(window, text):
    for key in text:
        window.key({"\n": "Enter", "\b": "Backspace"}.get(key, key))
    return window


def events(window):
    return window.model.record.match.events


@pytest.mark.parametrize("route", ["record", "recording"])
def test_a_recording_starts_from_the_page_or_the_dialog(route):
    window = recording(route, event="Club night")
    match = window.model.record.match
    assert (match.players, match.settings.length, dict(match.details)["event"]) == (("<i>Bo", "Ann"), 3, "Club night")
    assert window.view.status == "What did Ann roll?"


@pytest.mark.parametrize(
    ("name", "value"), [("length", "100"), ("length", "-1"), ("length", ""), ("date", "0202-01-01")]
)
def test_details_that_make_no_sense_are_refused(name, value):
    window = recording(**{name: value})
    assert window.route == "record" and ("from 1970" if name == "date" else "1 to 99 points") in window.text


def test_keys_typed_before_the_plays_are_ranked_wait_for_them(monkeypatch):
    expected, rank_plays = events(typed(recording(), FOUR_TURNS + "xt")), Engine.rank_plays

    async def slowly(engine, state):
        await asyncio.sleep(1)
        return await rank_plays(engine, state)

    monkeypatch.setattr(Engine, "rank_plays", slowly)
    window = typed(recording(), FOUR_TURNS + "xt")
    assert len(events(window)) == 1
    window.wait(5)
    assert len(expected) == 10 and events(window) == expected


def test_with_no_engine_plays_are_still_typed(monkeypatch):
    async def fail(*_):
        raise EngineError("No engine.")

    monkeypatch.setattr(FakeDevice, "engine", fail)
    window = typed(recording(), "31\n8/5 6/5\n")
    assert "No engine." in window.toast and len(events(window)) == 2


def test_a_turn_that_no_longer_fits_survives_a_reload_and_is_not_shared_as_the_match():
    window = typed(recording(), FOUR_TURNS)
    window.click("8/4 6/4")
    typed(window, "43\n").reload()
    assert window.view.status == "“8/4 6/4” no longer fits 4-3. Enter the play."
    assert window.view.match is None
    typed(window, "13/9 13/10\n")
    assert len(window.view.match.events) == 8


@pytest.mark.parametrize("place", ["record", "replay", "analysis"])
def test_a_recording_that_is_cut_short_is_never_offered_as_the_whole_match(place):
    window = typed(recording(), FOUR_TURNS)
    window.click("8/4 6/4")
    typed(window, "43\n").go(window.route.replace("record", place))
    window.wait(1)
    assert "no longer fits" in window.text
    window.click("Share")
    assert "the whole" not in window.text
    window.click("Export")
    assert "The whole match" not in window.text and "Up to that turn" in window.text and "Correct it" in window.labels


def test_the_far_players_opening_roll_is_corrected_without_changing_who_started():
    window = typed(recording(), "13" + FOUR_TURNS[2:])
    window.click("8/5 6/5")
    typed(window, "41\n13/8\n")
    assert [event.player for event in events(window)[::2]] == [0, 1, 0, 1]


def test_a_recording_starts_with_the_rules_that_the_player_plays():
    window = Window("met")
    window.do(window.app.set_preferences, {"rules": "tavla"})
    window.go("record")
    window.click("Start")
    assert window.view.state.settings == Settings.of(Rules.TAVLA, 7)


def test_a_position_goes_into_a_collection_with_its_rules():
    window = typed(recording(rules="nackgammon"), "31")
    window.click("Menu")
    (link,) = [each for each in window.page.controls() if each.label == "Add to a collection"]
    state = parse_position_link((link["data-go"] or link["href"]).partition("=")[2])
    assert (state.position, state.dice, state.settings.rules) == (Rules.NACKGAMMON.start, (3, 1), Rules.NACKGAMMON)


def test_by_touch_with_an_illegal_play_and_a_resignation():
    window = recording(length="1")
    for label in ("3", "1", "8/5 6/5", "6", "2"):
        window.click(label)
    window.drag(13, 9)
    window.click("Illegal play")
    window.tap(13)
    window.tap(9)
    window.click("Done")
    assert isinstance(events(window)[-1], IllegalPlay) and events(window)[-1].position.mover[9] == 1
    for label in ("Menu", "Resign…", "A single game: 1 point"):
        window.click(label)
    assert "<i>Bo wins" in window.text and {"Review", "Export"} <= set(window.labels)


def test_half_a_play_survives_a_reload():
    window = typed(recording(), "31")
    window.drag(8, 5)
    window.reload()
    assert window.view.scene.position.mover[5] == 1


def test_tavla_asks_who_started_and_offers_no_cube_or_triple_win():
    window = typed(recording(rules="tavla"), "6")
    assert window.view.status == "First choose who started."
    window.click("<i>Bo")
    typed(window, "66\n")
    assert events(window)[0] == Roll(0, (6, 6)) and "Double" not in window.labels
    window.click("Menu")
    window.click("Resign…")
    assert "A gammon" in window.text and "backgammon" not in window.text


def test_the_starter_is_changed_on_request():
    window = typed(recording(), FOUR_TURNS)
    for label in ("8/5 6/5", "Insert or remove…", "The other player started"):
        window.click(label)
    assert [event.player for event in events(window)[::2]] == [0, 1, 0, 1]


def test_other_details_keep_the_recording_and_reach_a_second_window():
    window = typed(recording(), FOUR_TURNS)
    route, before, other = window.route, events(window), Window(window.route, window.profile)
    window.click("Menu")
    window.click("Names, event and length…")
    for name, value in {"length": "۳۱", "top": "Cy", "rules": "portes"}.items():
        window.fill(name, value)
    window.click("Save")
    match = other.model.record.match
    assert (window.route, match.events, match.players[0]) == (route, before, "Cy")
    assert (match.settings.length, match.settings.rules) == (31, Rules.PORTES)


def test_an_address_opens_a_turn_to_correct():
    window = typed(recording(), FOUR_TURNS)
    assert Window(f"{window.route}&at=3", window.profile).view.status == "Correct the play or the dice of <i>Bo."


@pytest.mark.parametrize("rules", ["standard", "portes"])
def test_monkey(rules):
    window = typed(recording(rules=rules), "q" + FOUR_TURNS)
    run_monkey(window, seed=2, steps=80, stays_on=window.route)


def test_a_refused_play_is_replaced_by_the_next_that_is_typed_or_corrected_or_kept_as_illegal():
    right = events(typed(recording(), "3113/10 6/5\n"))
    assert len(right) == 2
    assert events(typed(recording(), "3113/7\n13/10 6/5\n")) == right
    assert events(typed(recording(), "3113/7\n\b10 6/5\n")) == right
    assert isinstance(events(typed(recording(), "3113/7\ni\n"))[-1], IllegalPlay)
