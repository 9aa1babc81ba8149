import contextlib
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint import BarpointError
from barpoint.formats import make_play, make_xgid
from barpoint.rules import Double, NextGame, Phase, Refuse, Resign, Roll, Settings, State
from barpoint.rules.dice import throws
from barpoint.rules.events import Play, Skip
from barpoint.screens.play.dice_check import recipe
from barpoint.session.automatic import next_automatic
from barpoint.session.fair_dice import game_seed, seed_hash
from barpoint.session.pending_play import Tap, Undo
from barpoint.session.session import EnterFace, after_choice, finished_turn, session_for, update
from barpoint.session.starting import new_match, rematch
from barpoint.storage.match_record import dump_record, load_record
from barpoint.storage.preferences import Preferences, dump_preferences, load_preferences
from tests.rules.helpers import match_from
from tests.storage.devices import Device, Tab

FROZEN = Path(__file__).parents[1] / "frozen"
ROLL = None


def seated(state=None, secret="secret", **options):
    return session_for(replace(new_match(state or State(Settings(3)), 0, **options), secret=secret))


def at(mover, opponent, *events, **options):
    return seated(match_from(mover, opponent).after(*events).state, **options)


def sent(table, *intents):
    for intent in intents:
        table = update(table, intent)
    return table


def play_out(table):
    while table.state.match_winner is None:
        if table.pending:
            steps = table.pending.turn.legal_steps
            table = update(table, Tap(steps[0].source) if steps else finished_turn(table))
        else:
            table = update(table, NextGame() if table.state.result else ROLL)
        assert not table.refusal
    return table


def test_a_whole_match_is_played_with_no_browser_and_reloads_the_same():
    table = play_out(seated())
    assert max(table.state.totals) >= 3
    assert session_for(load_record(dump_record(table.record))) == table


def test_undo_does_not_change_the_dice_and_done_waits_for_the_whole_play():
    rolled = sent(seated(), ROLL)
    stepped = update(rolled, Tap(rolled.pending.turn.legal_steps[0].source))
    assert "As much of the roll" in update(stepped, finished_turn(stepped)).refusal
    assert sent(stepped, Undo(), ROLL).record == rolled.record


def test_two_quick_taps_do_not_end_a_turn():
    table = sent(at("13x15", "12x15", Roll(1, (6, 5))), Tap(13), Tap(13), Tap(13))
    assert table.state.phase is Phase.PLAY
    assert sent(table, Undo(), Undo()).pending.turn.steps == ()


def test_a_reload_keeps_the_steps_of_the_turn_in_hand():
    table = update(at("13x15", "12x15", Roll(1, (6, 5))), Tap(13))
    assert session_for(load_record(dump_record(table.record))).pending == table.pending


@pytest.mark.parametrize("secret", ["a", "b", "c", "d", "e", "f", "g", "h"])
def test_the_published_recipe_recomputes_a_games_rolls(secret):
    table = play_out(seated(State(Settings()), secret))
    seed, output = game_seed(secret, 0), io.StringIO()
    with contextlib.redirect_stdout(output):
        exec(recipe(seed, table.moments), {})
    seal, *lines = output.getvalue().splitlines()
    rolls = ["{} {}".format(*event.dice) for event in table.record.match.events if isinstance(event, Roll)]
    assert (seal, lines) == (seed_hash(seed), rolls)


@pytest.mark.parametrize("given", [(), (Roll(1, (6, 5)),)], ids=["before a roll", "with a roll"])
def test_the_recipe_holds_for_a_game_from_a_position_whose_first_roll_is_a_double(given):
    secret = next(str(n) for n in range(99) if len(set(next(throws(game_seed(str(n), 0), 0)))) == 1)
    start = replace(match_from("24x15", "2x15").after(*given).state, settings=Settings())
    table, output = play_out(seated(start, secret)), io.StringIO()
    with contextlib.redirect_stdout(output):
        exec(recipe(game_seed(secret, 0), table.moments), {})
    rolls = ["{} {}".format(*event.dice) for event in table.record.match.events if isinstance(event, Roll)]
    assert output.getvalue().splitlines()[1:] == rolls[len(given) :]


def test_an_opening_tie_is_thrown_again():
    tied = next(table for n in range(99) if (table := update(seated(secret=str(n)), ROLL)).opening_throws)
    assert tied.opening_throws[0][0] == tied.opening_throws[0][1]
    assert tied.state.turn == (tied.state.dice[0] > tied.state.dice[1])


def test_real_dice_are_typed_in_and_an_opening_tie_is_asked_again():
    table = sent(seated(secret=""), ROLL, EnterFace(4), EnterFace(4))
    assert (table.entered, table.state.phase) == ((), Phase.OPENING)
    table = sent(table, EnterFace(1), EnterFace(0), EnterFace(2), EnterFace(6))
    assert (table.state.turn, table.state.dice, table.entered) == (0, (2, 6), None)


def test_a_rematch_has_new_dice():
    saved = new_match(State(Settings(5)), 0)
    assert rematch(saved, 1).secret != saved.secret


def test_the_player_cannot_act_for_the_computer():
    table = at("13x15", "12x15", level="expert", me=0)
    assert table.computer_acts
    assert "computer’s turn" in update(table, Double()).refusal
    assert after_choice(table, ROLL).state.phase is Phase.PLAY


def test_a_refused_resignation_is_remembered():
    table = sent(after_choice(at("13x15", "12x15", level="expert", me=0), Resign(1, 1)), Refuse())
    assert table.resignation_was_refused


def test_nothing_is_automatic_by_default_but_a_turn_that_cannot_be_played():
    defaults = Preferences()
    assert next_automatic(at("24 1x14", "13x2 22x13", Roll(1, (6, 5))), defaults) is None
    assert next_automatic(at("6x2 3x2", "1x2 19x13", Roll(1, (5, 5))), defaults).choice == Play()
    closed_out = match_from("bar 6x14", "19x2 20x2 21x2 22x2 23x2 24x2")
    assert next_automatic(seated(closed_out.state), defaults) is None
    assert next_automatic(seated(replace(closed_out.state, settings=Settings())), defaults).choice == Skip()


def test_the_settings_play_forced_turns_roll_and_bear_off():
    def play(table, **settings):
        return make_play(table.state.position, next_automatic(table, Preferences(**settings)).choice.steps)

    assert play(at("24 1x14", "13x2 22x13", Roll(1, (6, 5))), auto_forced=True) == "24/18"
    assert next_automatic(at("5 3x2", "19x15", Roll(1, (6, 4))), Preferences(auto_bear_off=True)).is_best_play
    assert next_automatic(at("13x15", "12x15"), Preferences(auto_roll=True)) is None
    no_cube = seated(match_from("13x15", "12x15", cube=(2, 0)).state)
    automatic = next_automatic(no_cube, Preferences(auto_roll=True))
    assert automatic.choice is ROLL and not automatic.is_best_play


def test_version_1_saves_and_settings_still_open():
    text = (FROZEN / "saved-match-v1.json").read_text("utf-8")
    saved = load_record(text)
    assert make_xgid(saved.match.state) == "XGID=-b---BD-B---eE---c-e----B-:1:1:-1:64:0:0:0:7:10"
    assert load_record(dump_record(saved)) == saved
    preferences = load_preferences((FROZEN / "preferences-v1.json").read_text("utf-8"))
    assert (preferences.theme, preferences.sound, preferences.level) == ("linen", False, "expert")


def test_version_1_steps_join_their_own_turn_and_no_other():
    saved = load_record((FROZEN / "saved-match-v1.json").read_text("utf-8"))
    text = (FROZEN / "steps-v1.txt").read_text("utf-8").strip()
    device, key = Device(), f"barpoint.steps.{saved.id}"
    active = Tab(device).store.active
    active.put_steps(stepped := replace(saved, steps=((24, 6), (13, 4))))
    assert (active.with_steps(saved), device.local_storage[key]) == (stepped, text)
    for other in ("", text.replace("27", "23"), text[:-1], "1 27 double", "2" + text[1:]):
        device.local_storage[key] = other
        assert active.with_steps(saved) == saved


def test_a_setting_that_makes_no_sense_is_left_as_it_was():
    changed = Preferences().changed({"theme": "<b>", "sound": "no", "speed": "fast", "pace": 3, "colour": []})
    assert load_preferences(dump_preferences(changed)) == Preferences(speed="fast")


@given(st.data(), st.recursive(st.none() | st.integers() | st.text(max_size=5), st.lists, max_leaves=3))
def test_a_damaged_save_is_a_match_or_a_typed_error(data, junk):
    fields = json.loads((FROZEN / "saved-match-v1.json").read_text("utf-8"))
    fields[data.draw(st.sampled_from(sorted(fields)))] = junk
    with contextlib.suppress(BarpointError):
        assert session_for(load_record(json.dumps(fields))).state.settings.length == 7


def test_the_manual_gives_the_same_recipe_as_the_page():
    game = play_out(seated(State(Settings()))).moments
    rolls = sum(isinstance(moment.event, Roll) for moment in game)
    assert recipe("paste a game's seed here", game).replace(f"(0, {rolls})", "(0, 60)") in (
        Path(__file__).parents[2] / "docs/playing.md"
    ).read_text("utf-8")
