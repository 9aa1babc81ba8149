from dataclasses import replace

from barpoint.rules import Play, Roll, Rules, Settings, State, Step, legal_plays
from barpoint.session.automatic import next_automatic
from barpoint.session.pending_play import Tap
from barpoint.session.session import EnterFace, after_choice, session_for
from barpoint.session.take_back import asking_again, play_to_take_back, roll_to_correct, taken_back
from barpoint.storage.preferences import Preferences
from tests.session.test_session import ROLL, at, seated, sent

FORCED = Preferences(auto_forced=True)


def touched(session):
    return replace(session, record=replace(session.record, updated=1))


def after(session, *rolls):
    """Each roll is played in the first legal way."""
    record = session.record
    for dice in rolls:
        state = record.match.state
        plays = legal_plays(state.position, dice)
        record = record.after(Roll(state.turn, dice), Play(plays[0].steps if plays else ()))
    return session_for(record)


def test_with_forced_turns_automatic_the_last_chosen_play_is_taken_back():
    start = at("24 13 1x13", "2x2 3x13", level="casual")
    session = after(start, (2, 1), (2, 1), (6, 6), (2, 1))
    last, chosen = play_to_take_back(session), play_to_take_back(session, skip_forced=True)
    assert len(legal_plays(last.before.position, last.before.dice)) == 1
    assert (last.before.dice, chosen.before.dice) == ((6, 6), (2, 1))


def test_a_play_taken_back_is_not_made_again_for_the_player():
    for session, preferences in (
        (at("24 1x14", "13x2 22x13", Roll(1, (6, 5)), level="casual"), FORCED),
        (at("5 3x4", "19x15", Roll(1, (6, 4)), level="casual"), Preferences(auto_bear_off=True)),
    ):
        assert next_automatic(session, preferences)
        played = sent(session, Play(legal_plays(session.state.position, session.state.dice)[0].steps))
        back = taken_back(played.record, play_to_take_back(played, preferences.auto_forced))
        assert (back.state, next_automatic(back, preferences)) == (session.state, None)


def test_real_dice_can_be_entered_again_until_a_checker_moves():
    session = touched(sent(seated(secret=""), ROLL, EnterFace(5), EnterFace(2)))
    session = sent(asking_again(session.record, roll_to_correct(session)), EnterFace(5), EnterFace(3))
    assert session.record.log == "R153"
    assert roll_to_correct(sent(session, Tap(13))) is None


def test_a_mistyped_roll_for_the_computer_can_be_corrected_after_it_has_played():
    asked = after_choice(at("13x15", "12x15", level="casual", me=0, secret=""), ROLL)
    played = touched(after_choice(sent(asked, EnterFace(6), EnterFace(5)), Play((Step(13, 6), Step(13, 5)))))
    for session in (played, sent(played, ROLL)):
        again = sent(asking_again(session.record, roll_to_correct(session)), EnterFace(6), EnterFace(4))
        assert (again.state.turn, again.state.dice, again.computer_acts) == (1, (6, 4), True)


def test_with_real_dice_a_tavla_starter_enters_a_fresh_roll():
    session = sent(seated(State(Settings.of(Rules.TAVLA, 5)), secret=""), ROLL, *map(EnterFace, (3, 3, 2, 5, 6)))
    assert session.entered == (2, 5, 6)
    assert sent(session, EnterFace(6)).record.log == "R066"
