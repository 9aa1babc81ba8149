"""The recorder, driven by its keys, with no browser."""

import random
from dataclasses import replace

import pytest

from barpoint.errors import BarpointError
from barpoint.features.record import menus, view
from barpoint.features.record.desk import Desk
from barpoint.features.record.facts import facts_of, match_with
from barpoint.features.record.keystrokes import BACKSPACE, ENTER, ESCAPE, PLAY_KEYS, pressed
from barpoint.features.record.misfits import later_entries, why_it_does_not_fit
from barpoint.features.record.model import Extent, Recording
from barpoint.formats import make_mat, make_play, read_match
from barpoint.formats.log import make_log
from barpoint.rules import (
    Accept,
    Beaver,
    Double,
    Drop,
    IllegalPlay,
    Match,
    Play,
    Refuse,
    Resign,
    Roll,
    Settings,
    Skip,
    Take,
    legal_plays,
)
from barpoint.session.pending_play import Drag, Tap
from barpoint.storage.match_format import dump_record, load_record
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.summary import summary_of
from barpoint.ui.seating import Seating
from tests.files.matches import closed_out, sample, story
from tests.needs import ROOT
from tests.storage.devices import Device, Tab, run

NAMED = {"\n": ENTER, "\b": BACKSPACE, "\x1b": ESCAPE}
SEATING = Seating(("Bo", "Ann"))
FOUR_TURNS = "318/5 6/5\n4224/22 13/9\n6113/7 8/7\n5413/4\n"


def blank(length=5, **rules):
    return Desk.of(Recording(Match.new(Settings(length, **rules), players=("Bo", "Ann"))))


def ranked(desk):
    state = desk.state
    return [play.steps for play in legal_plays(state.position, state.dice)][:6] if state.dice else []


def keyed(desk, text):
    for key in text:
        desk = pressed(desk, NAMED.get(key, key), ranked(desk)) or desk
    return desk


def written(desk):
    """Each play of the part that fits."""
    moments = desk.recording.moments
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
    desk = blank(match.settings.length, jacoby=match.settings.jacoby, beavers=match.settings.beavers)
    for moment in match.moments():
        if isinstance(moment.event, Accept):
            desk = desk.entered(moment.before.resignation, Accept())
        elif not isinstance(moment.event, Resign | Refuse):
            desk = keyed(desk, keys_for(moment))
    assert story(read_match(make_mat(desk.recording.match))) == story(desk.recording.match) == story(match)


def test_a_turn_takes_three_keys_and_the_higher_opening_die_starts():
    first = keyed(blank(), "25")
    desk = keyed(first, "\n66w")
    assert [desk.recording.match.events[place] for place in (0, 1, 2)] == [
        Roll(0, (2, 5)),
        Play(ranked(first)[0]),
        Roll(1, (6, 6)),
    ]
    assert desk.recording.match.events[3] == Play(ranked(desk.at(3))[1])
    with pytest.raises(BarpointError, match="cannot open with doubles"):
        keyed(blank(), "33")


def test_the_next_roll_confirms_checkers_moved_by_hand():
    desk = keyed(keyed(blank(), "31").moved(Drag(8, 5)).moved(Tap(6)), "42")
    assert (written(desk), desk.state.dice) == (["8/5 6/5"], (4, 2))


def test_a_closed_out_player_may_roll_or_not():
    desk = Desk.of(Recording.of(MatchRecord.new(Kind.RECORDED, closed_out(0), 0)))
    desk = keyed(desk, "2113/10\n")
    assert keyed(desk, "\n").recording.match.events[-1] == Skip()
    assert keyed(desk, "6612").recording.match.events[-3:] == (Roll(1, (6, 6)), Play(), Roll(0, (1, 2)))


def test_a_corrected_roll_points_at_its_play_and_then_the_later_turns_come_back():
    whole = keyed(blank(), FOUR_TURNS)
    desk = keyed(whole.at_turn(2), "43\n")
    assert (written(desk), desk.state.dice) == (["8/5 6/5"], (4, 3))
    assert view.misfit(desk) == "“24/22 13/9” no longer fits 4-3. Enter the play."
    listed = [(entry.player, entry.dice, entry.text) for entry in later_entries(desk.recording)]
    assert listed == [(0, "4-3", "24/22 13/9"), (1, "6-1", "13/7 8/7"), (0, "5-4", "13/4")]
    desk = keyed(desk, "13/9 13/10\n")
    assert (written(desk), desk.recording.later) == (["8/5 6/5", "13/10 13/9", "13/7 8/7", "13/4"], ())
    assert keyed(desk, "\b\b").recording == whole.recording


def test_a_corrected_play_stops_at_the_first_later_turn_that_it_spoils():
    desk = keyed(keyed(blank(), "318/5 6/5\n6113/7 8/7\n215/3 5/4\n436/2 6/3\n").at_turn(0), "24/20\n")
    assert (written(desk), len(desk.recording.later)) == (["24/20", "13/7 8/7"], 3)
    assert "5/4 5/3" in view.misfit(desk)
    assert written(keyed(desk, "6/4 6/5\n"))[2:] == ["6/5 6/4", "6/3 6/2"]


def test_the_other_starter_swaps_the_sides_of_that_game_only():
    whole = keyed(blank(), FOUR_TURNS + "xp" + FOUR_TURNS)
    desk = keyed(whole.at_turn(0), "13\n")
    rolls = [event.player for event in desk.recording.match.events if isinstance(event, Roll)]
    assert (rolls, written(desk), desk.state.scores) == ([0, 1, 0, 1, 1, 0, 1, 0], written(whole), (1, 0))


def test_a_double_and_turns_are_inserted_changed_and_removed():
    whole = keyed(blank(), FOUR_TURNS)
    doubled = keyed(whole.at_turn(4), "oxt")
    assert (doubled.state.cube.value, written(doubled)) == (2, written(whole))
    assert doubled.at_turn(5).without(Extent.TURN).recording == whole.recording
    passed = keyed(doubled.at_turn(5), "p")
    assert view.misfit(passed) == "The game ends here now, but more was recorded."
    assert keyed(passed, "31\n").recording == passed.recording
    assert passed.without(Extent.GAME).recording.later == ()

    one_more = keyed(whole.at_turn(4).before_the_roll(inserts=True), "2124/21\n")
    assert "other player's turn" in view.misfit(one_more)
    two_more = keyed(one_more, "216/3\n")
    assert written(two_more) == [*written(whole)[:2], "24/21", "6/3", "13/7 8/7", "13/4*"]
    assert two_more.at_turn(4).without(Extent.TURN).without(Extent.TURN).recording == whole.recording


def test_an_illegal_play_is_typed_or_tapped_and_follows_an_earlier_correction():
    rolled = keyed(blank(), "318/5 6/5\n42")
    with pytest.raises(BarpointError):
        keyed(rolled, "13/8\n")
    typed, tapped = keyed(rolled, "13/8i\n"), keyed(keyed(rolled, "i").moved(Tap(13)).moved(Tap(8)), "\n")
    assert typed.recording == tapped.recording
    assert isinstance(typed.recording.match.events[3], IllegalPlay)
    assert isinstance(keyed(rolled, "i13/7\n").recording.match.events[3], Play)

    corrected = keyed(typed.at_turn(0), "13/9\n")
    near, far = corrected.state.seen_by(1).mover, corrected.state.seen_by(0).mover
    assert (near[9], near[5], far[8]) == (1, 0, 4)


def test_a_shorter_length_keeps_the_games_that_no_longer_belong():
    whole = keyed(blank(), "31\nxp" * 3).recording
    short = whole.under(Match.new(Settings(2, crawford=False)))
    assert (short.match.state.match_winner, why_it_does_not_fit(short)[:18]) == (0, "The game ends here")
    assert short.under(Match.new(Settings(5), players=("Bo", "Ann"))) == whole


def test_any_keys_leave_a_record_that_can_be_drawn_stored_and_read_back():
    rng, tab = random.Random(3), Tab(Device())
    desk, saved = (
        blank(0, beavers=True),
        tab.store.keep(MatchRecord.new(Kind.RECORDED, blank(0, beavers=True).recording.match, 0)),
    )
    most_later = 0
    for _ in range(900):
        before = desk
        try:
            if (luck := rng.random()) < 0.03:
                desk = desk.at_turn(rng.randrange(desk.recording.end + 1))
            elif luck < 0.04:
                desk = desk.without(rng.choice([Extent.TURN, Extent.GAME]))
            elif luck < 0.06:
                desk = desk.loosened().moved(Drag(13, 3)).done()
            elif desk.hand:
                desk = keyed(desk, rng.choice([*PLAY_KEYS, "\n", "\n", "\b", "o", "\x1b"]))
            else:
                desk = keyed(desk, rng.choice("123456" * 5 + "xtttvp\b\n"))
        except BarpointError:
            desk = replace(desk, die=0)
        most_later = max(most_later, len(desk.recording.later))
        assert view.misfit(desk) or view.status(desk, SEATING)
        assert view.scene(desk, 1) and view.buttons(desk) and view.moves(desk, SEATING) and menus.turn_menu(desk)
        assert view.choices(desk, ranked(desk), True)
        if desk.recording is not before.recording:
            saved = tab.store.keep(desk.recording.stored_in(saved))
            if rng.random() < 0.1:
                run(tab.settle())
                assert Recording.of(tab.device.matches()[saved.id]) == desk.recording
    run(tab.settle())
    assert (tab.warnings, list(tab.device.matches()), most_later > 10) == ([], [saved.id], True)
    assert (tab.store.active.unfinished(), saved.log) == ([], make_log(desk.recording.match.events))


def test_a_frozen_recording_opens_whole():
    text = (ROOT / "tests/frozen/saved-match-v2-recorded.json").read_text("utf-8").strip()
    saved = load_record(text)
    assert load_record(dump_record(saved)) == saved
    desk = keyed(Desk.of(Recording.of(saved)), "8/4 6/5\n")
    assert (desk.recording.later, isinstance(desk.recording.match.events[3], IllegalPlay)) == ((), True)
    assert not summary_of(saved).is_finished


@pytest.mark.parametrize(
    ("name", "value"), [("length", "100"), ("length", "-1"), ("length", ""), ("date", "0202-01-01")]
)
def test_details_that_make_no_sense_are_refused(name, value):
    facts = facts_of(Match.new(Settings(7), players=("Bo", "Ann"), details=[("event", "Open"), ("date", "2024-12-01")]))
    assert facts_of(match_with(facts)) == facts
    with pytest.raises(BarpointError, match=r"0 for money|from 1970"):
        match_with(facts | {name: value})
