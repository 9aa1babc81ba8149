from barpoint.rules import Settings
from barpoint.ui import verdict
from tests.coach.helpers import reviewed, sloppy_match
from tests.rules.helpers import random_match


def test_the_board_is_numbered_for_the_player_whose_move_is_shown():
    decisions = reviewed(random_match(3, Settings(7))).decisions.values()
    assert any(decision.state.offers for decision in decisions)
    for decision in decisions:
        for bottom in (0, 1):
            scene = verdict.verdict_scene(decision, bottom)
            assert scene.near_on_turn == (decision.player == bottom)
            assert scene.position == decision.state.seen_by(bottom)


def test_a_mistake_shows_the_played_and_the_best_move_and_any_alternative_on_request():
    decision = next(each for each in reviewed(sloppy_match(1)).mistakes().values() if each.chosen in each.options[2:])
    played = (decision.chosen.action.steps, "played")
    for shown in (0, 1):
        assert verdict.verdict_scene(decision, 1, shown).arrows == (
            played,
            (decision.options[shown].action.steps, "best"),
        )
