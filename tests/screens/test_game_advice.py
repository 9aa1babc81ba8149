"""Hints and the tutor, during a game."""

import re

import pytest

from tests.screens.games import OPENING, THREE_ONE, record_of, set_up, window_with
from tests.screens.window import Window


def test_a_hint_is_plain_until_its_figures_are_unfolded_which_is_remembered():
    window = Window(f"xgid={THREE_ONE}")
    window.tap(24)
    window.click("Hint")
    assert re.search(r"8/5 6/5 .* It makes your 5 point", window.text)
    assert ("Equity" in window.text, len(window.view.scene.arrows), record_of(window).hinted) == (False, 1, (2,))
    window.click("Show figures")
    window.click("Play it")
    window.click("Done")
    assert window.view.state.position.opponent[5] == 2
    window.reload()
    window.click("Hint")
    assert "No double" in window.text and "Equity for the doubler" in window.text


@pytest.mark.parametrize(("rules", "equity"), [("standard", "+3.000"), ("tavla", "+2.000"), ("portes", "+2.000")])
def test_a_hint_knows_what_the_rules_pay(rules, equity):
    window = window_with(f"xgid=-Ao-----------------------:0:0:1:21:0:0:0:0:00&rules={rules}", hint_figures=True)
    window.click("Hint")
    assert equity in window.text


@pytest.mark.parametrize(
    ("xgid", "words"),
    [
        (f"{OPENING}:0:0:1:00:0:0:0:0:10", "Do not double yet"),
        (f"{OPENING}:0:0:1:D:0:0:0:0:10", "Take: playing on"),
        (f"{OPENING}:0:0:1:00:0:0:0:5:00&rules=tavla", "% chance of winning"),
        ("-N-----------b--------m-A-:0:0:1:65:0:0:0:1:10", "the only legal play"),
    ],
)
def test_a_hint_has_a_sentence_for_every_kind_of_turn(xgid, words):
    window = Window(f"xgid={xgid}")
    window.click("Hint")
    assert words in window.text


def test_the_tutor_asks_before_a_blunder_is_final():
    window = set_up(Window(), THREE_ONE, tutor=True)
    for choice in ("Think again", "Go on"):
        window.type_moves("6/2")
        window.click("Done")
        assert re.search(r"cuts your chance of winning from 5\d% to 4\d%", window.text)
        window.click("See why")
        assert "Better: 8/5 6/5" in window.text
        assert len(record_of(window).match.events) == 2
        window.click(choice)
    assert "6/2" in window.text
    assert len(record_of(window).first_tries) == 1


def test_a_hint_clears_a_refusal_and_undo_under_it_takes_the_step_back():
    window = Window(f"xgid={THREE_ONE}")
    window.tap(24)
    window.tap(2)
    assert window.view.alert
    window.click("Hint")
    assert not window.view.alert
    window.click("Undo")
    assert record_of(window).steps == ()


def test_a_hint_that_comes_too_early_is_refused_only_until_the_game_moves_on():
    window = Window("new=local")
    window.click("Hint")
    assert "once the game is under way" in window.view.status and not window.toast
    window.click("Roll")
    assert "under way" not in window.view.status
