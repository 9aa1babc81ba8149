"""The recorder, driven by its keys, with no browser."""

import random
from dataclasses import replace

import pytest

from barpoint.errors import BarpointError
from barpoint.formats import make_mat, make_play, read_match
from barpoint.formats.log import make_log
from barpoint.rules import (
    Accept,
    Beaver,
    Double,
    Drop,
    IllegalPlay,
    Match,
    NextGame,
    Phase,
    Play,
    Refuse,
    Resign,
    Roll,
    Rules,
    Settings,
    Skip,
    Take,
    legal_plays,
)
from barpoint.rules.rolling import has_opening_throw, roll_from
from barpoint.runtime.screen import Shared
from barpoint.screens.analyse.recorder import view
from barpoint.screens.analyse.recorder.keys import BACKSPACE, ENTER, ESCAPE, PLAY_KEYS, pressed
from barpoint.screens.analyse.recorder.misfits import later_entries, why_it_does_not_fit
from barpoint.screens.analyse.recorder.model import Model
from barpoint.screens.analyse.recorder.recording import Extent, Recording
from barpoint.screens.analyse.recorder.state import RecorderState
from barpoint.session.pending_play import Drag, Tap
from barpoint.storage.match_record import Kind, MatchRecord, dump_record, load_record
from barpoint.storage.preferences import Preferences
from barpoint.storage.summary import summary_of
from barpoint.ui.seating import Seating
from tests.files.matches import closed_out, sample, story
from tests.needs import ROOT
from tests.storage.devices import Device, Tab, run

NAMED = {"\n": ENTER, "\b": BACKSPACE, "\x1b": ESCAPE}
SEATING = Seating(("Bo", "Ann"))
FOUR_TURNS = "318/5 6/5\n4224/22 13/9\n6113/7 8/7\n5413/4\n"


def blank(length=5, **rules):
    return RecorderState.of(Recording(Match.new(Settings(length, **rules), players=("Bo", "Ann"))))


def ranked(recorder):
    state = recorder.state
    return [play.steps for play in legal_plays(state.position, state.dice)][:6] if state.dice else []


def keyed(recorder, text):
    for key in text:
        recorder = pressed(recorder, NAMED.get(key, key), ranked(recorder))
    return recorder


def moved(recorder, *moves):
    for move in moves:
        recorder = replace(recorder, play=recorder.play.after(move))
    return recorder


def written(recorder):
    """Each play of the part that fits."""
    moments = recorder.recording.moments
    return [make_play(each.before.position, each.event.steps) for each in moments if isinstance(each.event, Play)]


def keys_for(moment):
    event = moment.event
    if isinstance(event, Roll):
        return "".join(map(str, sorted(event.dice, reverse=event.player == 1)))
    if isinstance(event, Play):
        return " ".join(f"{step.source}/{step.target}" for step in event.steps) + "\n"
    return {Double: "x", Take: "t", Drop: "p", Beaver: "v", Skip: "\n"}.get(type(event), "")


@pytest.mark.parametrize("seed", [1, 5])
def test_a_whole_match_is_typed_in_and_exported(seed):
    match = sample(seed)
    recorder = blank(match.settings.length, jacoby=match.settings.jacoby, beavers=match.settings.beavers)
    for moment in match.moments():
        if isinstance(moment.event, Accept):
            recorder = recorder.entered(moment.before.resignation, Accept())
        elif not isinstance(moment.event, Resign | Refuse):
            recorder = keyed(recorder, keys_for(moment))
    assert story(read_match(make_mat(recorder.recording.match))) == story(recorder.recording.match) == story(match)


def test_a_turn_takes_three_keys_and_the_higher_opening_die_starts():
    first = keyed(blank(), "25")
    recorder = keyed(first, "\n66w")
    assert [recorder.recording.match.events[place] for place in (0, 1, 2)] == [
        Roll(0, (2, 5)),
        Play(ranked(first)[0]),
        Roll(1, (6, 6)),
    ]
    assert recorder.recording.match.events[3] == Play(ranked(recorder.at(3))[1])
    with pytest.raises(BarpointError, match="cannot open with doubles"):
        keyed(blank(), "33")


def test_the_next_roll_confirms_checkers_moved_by_hand():
    recorder = keyed(moved(keyed(blank(), "31"), Drag(8, 5), Tap(6)), "42")
    assert (written(recorder), recorder.state.dice) == (["8/5 6/5"], (4, 2))


def test_a_closed_out_player_may_roll_or_not():
    recorder = RecorderState.of(Recording.of(MatchRecord.new(Kind.RECORDED, closed_out(0), 0)))
    recorder = keyed(recorder, "2113/10\n")
    assert keyed(recorder, "\n").recording.match.events[-1] == Skip()
    assert keyed(recorder, "6612").recording.match.events[-3:] == (Roll(1, (6, 6)), Play(), Roll(0, (1, 2)))


def test_a_corrected_roll_points_at_its_play_and_then_the_later_turns_come_back():
    whole = keyed(blank(), FOUR_TURNS)
    recorder = keyed(whole.at_turn(2), "43\n")
    assert (written(recorder), recorder.state.dice) == (["8/5 6/5"], (4, 3))
    assert view.unfit_turn_text(recorder) == "“24/22 13/9” no longer fits 4-3. Enter the play."
    listed = [(entry.player, entry.dice, entry.text) for entry in later_entries(recorder.recording)]
    assert listed == [(0, "4-3", "24/22 13/9"), (1, "6-1", "13/7 8/7"), (0, "5-4", "13/4")]
    recorder = keyed(recorder, "13/9 13/10\n")
    assert (written(recorder), recorder.recording.later) == (["8/5 6/5", "13/10 13/9", "13/7 8/7", "13/4"], ())
    assert keyed(recorder, "\b\b").recording == whole.recording


def test_a_corrected_play_stops_at_the_first_later_turn_that_it_spoils():
    recorder = keyed(keyed(blank(), "318/5 6/5\n6113/7 8/7\n215/3 5/4\n436/2 6/3\n").at_turn(0), "24/20\n")
    assert (written(recorder), len(recorder.recording.later)) == (["24/20", "13/7 8/7"], 3)
    assert "5/4 5/3" in view.unfit_turn_text(recorder)
    assert written(keyed(recorder, "6/4 6/5\n"))[2:] == ["6/5 6/4", "6/3 6/2"]


def test_the_other_starter_swaps_the_sides_of_that_game_only():
    whole = keyed(blank(), FOUR_TURNS + "xp" + FOUR_TURNS)
    recorder = whole.at_turn(0).with_other_starter()
    rolls = [event.player for event in recorder.recording.match.events if isinstance(event, Roll)]
    assert (rolls, written(recorder), recorder.state.scores) == ([0, 1, 0, 1, 1, 0, 1, 0], written(whole), (1, 0))


@pytest.mark.parametrize(("opening", "starter"), [("31", 1), ("13", 0)])
@pytest.mark.parametrize("correction", ["41\n", "14\n", "o41", "o14"])
def test_a_corrected_opening_roll_stays_with_its_player(opening, starter, correction):
    whole = keyed(blank(), opening + FOUR_TURNS[2:])
    recorder = keyed(keyed(whole.at_turn(0), correction), "13/8\n")
    assert recorder.recording.match.events[0] == Roll(starter, (4, 1) if starter else (1, 4))
    assert recorder.recording.match.events[2:] == whole.recording.match.events[2:]


@pytest.mark.parametrize("rules", list(Rules))
@pytest.mark.parametrize("cube", [True, False])
def test_a_match_is_typed_in_under_any_rules(rules, cube):
    rng, recorder = random.Random(rules.value), RecorderState.of(Recording(Match.new(Settings.of(rules, 3, cube))))
    match = recorder.recording.match
    while match.state.match_winner is None:
        state = match.state
        if state.phase is Phase.OVER:
            event, typed = NextGame(), "\n"
        elif state.dice:
            event = Play(next((play.steps for play in legal_plays(state.position, state.dice)), ()))
            typed = " ".join(f"{step.source}/{step.target}" for step in event.steps) + "\n"
        else:
            event = roll_from(state, iter(lambda: (rng.randint(1, 6), rng.randint(1, 6)), None)).roll
            typed = "wq"[event.player] * (rules.rolls_afresh and has_opening_throw(state)) + "{}{}".format(*event.dice)
        match, recorder = match.after(event), keyed(recorder, typed)
        assert recorder.state == match.state


def test_a_double_and_turns_are_inserted_changed_and_removed():
    whole = keyed(blank(), FOUR_TURNS)
    doubled = keyed(whole.at_turn(4), "oxt")
    assert (doubled.state.cube.value, written(doubled)) == (2, written(whole))
    assert doubled.at_turn(5).without(Extent.TURN).recording == whole.recording
    passed = keyed(doubled.at_turn(5), "p")
    assert view.unfit_turn_text(passed) == "The game ends here now, but more was recorded."
    assert keyed(passed, "31\n").recording == passed.recording
    assert passed.without(Extent.GAME).recording.later == ()

    one_more = keyed(whole.at_turn(4).before_the_roll(inserts=True), "2124/21\n")
    assert "other player’s turn" in view.unfit_turn_text(one_more)
    two_more = keyed(one_more, "216/3\n")
    assert written(two_more) == [*written(whole)[:2], "24/21", "6/3", "13/7 8/7", "13/4*"]
    assert two_more.at_turn(4).without(Extent.TURN).without(Extent.TURN).recording == whole.recording


def test_an_illegal_play_is_typed_or_tapped_and_follows_an_earlier_correction():
    rolled = keyed(blank(), "318/5 6/5\n42")
    with pytest.raises(BarpointError):
        keyed(rolled, "13/8\n")
    typed, tapped = keyed(rolled, "13/8i\n"), keyed(moved(keyed(rolled, "i"), Tap(13), Tap(8)), "\n")
    assert typed.recording == tapped.recording
    assert isinstance(typed.recording.match.events[3], IllegalPlay)
    assert isinstance(keyed(rolled, "i13/7\n").recording.match.events[3], Play)

    corrected = keyed(typed.at_turn(0), "13/9\n")
    near, far = corrected.state.seen_by(1).mover, corrected.state.seen_by(0).mover
    assert (near[9], near[5], far[8]) == (1, 0, 4)


def test_a_shorter_length_keeps_the_games_that_no_longer_belong():
    whole = keyed(blank(), "31\nxp" * 3).recording
    short = whole.with_header(Match.new(Settings(2, crawford=False)))
    assert (short.match.state.match_winner, why_it_does_not_fit(short)[:18]) == (0, "The game ends here")
    assert short.with_header(Match.new(Settings(5), players=("Bo", "Ann"))) == whole


def test_any_keys_leave_a_record_that_can_be_drawn_stored_and_read_back():
    rng, tab = random.Random(3), Tab(Device())
    recorder, saved = (
        blank(0, beavers=True),
        tab.store.keep(MatchRecord.new(Kind.RECORDED, blank(0, beavers=True).recording.match, 0)),
    )
    most_later = 0
    for _ in range(900):
        before = recorder
        try:
            if (luck := rng.random()) < 0.03:
                recorder = recorder.at_turn(rng.randrange(recorder.recording.end + 1))
            elif luck < 0.04:
                recorder = recorder.without(rng.choice([Extent.TURN, Extent.GAME]))
            elif luck < 0.06:
                recorder = recorder.moving_freely().with_text("13/3")
            elif recorder.play:
                recorder = keyed(recorder, rng.choice([*PLAY_KEYS, "\n", "\n", "\b", "o", "\x1b"]))
            else:
                recorder = keyed(recorder, rng.choice("123456" * 5 + "xtttvp\b\n"))
        except BarpointError:
            recorder = replace(recorder, die=0)
        most_later = max(most_later, len(recorder.recording.later))
        assert view.unfit_turn_text(recorder) or view.status(recorder, SEATING)
        assert view.view(Model(saved, recorder, "Refused", tuple(ranked(recorder))), Shared(Preferences()))
        if recorder.recording is not before.recording:
            saved = tab.store.keep(recorder.recording.stored_in(saved))
            if rng.random() < 0.1:
                run(tab.settle())
                assert Recording.of(tab.device.matches()[saved.id]) == recorder.recording
    run(tab.settle())
    assert (tab.warnings, list(tab.device.matches()), most_later > 10) == ([], [saved.id], True)
    assert (tab.store.active.unfinished(), saved.log) == ([], make_log(recorder.recording.match.events))


def test_a_frozen_recording_opens_whole():
    text = (ROOT / "tests/frozen/saved-match-v2-recorded.json").read_text("utf-8").strip()
    saved = load_record(text)
    assert load_record(dump_record(saved)) == saved
    recorder = keyed(RecorderState.of(Recording.of(saved)), "8/4 6/5\n")
    assert (recorder.recording.later, isinstance(recorder.recording.match.events[3], IllegalPlay)) == ((), True)
    assert not summary_of(saved).is_finished
