"""Resigning while waiting, moving a seat to another browser, and running out of time."""

import random
from dataclasses import replace

import pytest

from barpoint import BarpointError
from barpoint.friend.chain import whole_chain
from barpoint.friend.decisions import NoDouble, OutOfTime, Question
from barpoint.friend.errors import LinkError, OldLinkError, SeatTakenError
from barpoint.friend.game import SeatState, Status
from barpoint.friend.history import PendingResignation
from barpoint.friend.inviting import accept, new_secret
from barpoint.friend.recovery import make_code, parse_code, recover
from barpoint.friend.seats import agree, ask_for_seat, granted, request_in, retired, throws_again
from barpoint.friend.terms import CubeMode, Terms
from barpoint.friend.turn_link import parse_turn_link
from barpoint.rules import Accept, Double, Drop, Ending, IllegalActionError, Refuse, Resign, Roll
from tests.friend.helpers import (
    GAME,
    QUICK,
    STRICT,
    answered,
    begin,
    exchange,
    first,
    forged,
    has_choice,
    opened,
    plays,
    reloaded,
    steady,
    wild,
)

FIVE = Terms(5, CubeMode.QUICK)


def moved(friend, seat, secret=None):
    """The friend once they have agreed, and the new browser once it has heard."""
    asking = reloaded(ask_for_seat(friend.history, seat, secret or new_secret()))
    friend = reloaded(agree(friend, request_in(friend, parse_turn_link(asking.link))))
    return friend, opened(asking, friend.link)


def test_a_waiting_player_resigns_and_it_ends_the_game_as_soon_as_it_is_seen():
    waiting, _, mover = first(has_choice)
    resigned = reloaded(replace(waiting, sent=True).resigned(1))
    assert resigned.status is Status.TO_SEND
    won = opened(mover, resigned.link)
    lost = opened(resigned, won.link)
    assert lost.match == won.match
    assert (lost.status, lost.match.state.match_winner) == (Status.OVER, mover.seat)


@pytest.mark.parametrize("has_rolled", [False, True])
def test_a_resignation_out_of_turn_can_be_refused_and_buys_no_other_roll(has_rolled):
    waiting, _, mover = first(lambda game: game.question is Question.CUBE, FIVE)
    dice = mover.after(NoDouble()).match.state.dice
    resigned = waiting.resigned(1)
    asked = opened(mover.after(NoDouble()) if has_rolled else mover, resigned.link)
    assert asked.match.state.resignation == Resign(waiting.seat, 1)
    assert opened(resigned, asked.after(Accept()).link).match.state.scores[mover.seat] == 1
    refused = opened(asked.after(Refuse()), resigned.link)
    refused = refused if has_rolled else refused.after(NoDouble())
    assert refused.match.state.dice == dice
    back = opened(resigned, refused.after(plays(refused)[0]).link)
    assert (back.question, back.match.events.count(Refuse())) == (Question.CUBE, 1)


def test_a_resignation_that_crosses_a_move_is_made_in_turn_and_one_that_crosses_a_double_is_a_pass():
    waiting, _, mover = first(lambda game: game.question is Question.CUBE, FIVE)
    resigned = waiting.resigned(2)
    played = answered(mover, steady, random.Random(0))
    assert opened(played, opened(resigned, played.link).link).match.state.resignation == Resign(waiting.seat, 2)
    assert Drop() in opened(resigned, mover.after(Double()).link).match.events


def test_nobody_can_resign_for_a_waiting_player():
    waiting, before, _ = first(has_choice, Terms(5))
    link = forged(waiting.history, pending_resignation=PendingResignation(3, waiting.history.macs[waiting.seat]))
    with pytest.raises(LinkError, match="rewritten"):
        opened(waiting, opened(before, link).link)
    with pytest.raises(OldLinkError, match="your own link"):
        opened(waiting, link)
    assert opened(begin(Terms(5))[waiting.seat], link).history.pending_resignation is None
    real = waiting.resigned(1)
    with pytest.raises(LinkError, match="rewritten"):
        opened(
            real,
            opened(
                before, forged(real.history, pending_resignation=real.history.pending_resignation._replace(level=3))
            ).link,
        )


@pytest.mark.parametrize("terms", [GAME, QUICK, STRICT], ids=["no cube", "quick", "strict"])
def test_either_seat_can_move_at_any_point_and_play_goes_on_with_fair_dice(terms):
    rng = random.Random(0)
    for sender, _, reader in list(exchange(terms, 3, wild))[:-1][:12]:
        games = {sender.seat: sender if reader.question else None, reader.seat: reader}
        for friend in filter(None, games.values()):
            seat, secret = 1 - friend.seat, rng.randbytes(16)
            if friend.dealer.is_over:
                continue
            out = friend.history.dealer.revealed[friend.seat]
            agreed, new = moved(friend, seat, secret)
            assert new.is_seated
            assert agreed.dealer.log.startswith(friend.dealer.log)
            # The new chain was chosen knowing the friend's reveals so far, so it must meet none of them.
            base = len(agreed.history.chains[seat]) - 1
            assert not base < agreed.history.dealer.next_roll <= out
            mover, other = (new, agreed) if new.question else (agreed, new)
            mover = mover if mover.question else opened(agreed, new.link)
            for _ in range(3):
                mover = answered(mover, steady, rng)
                if not mover.dealer.is_over:
                    mover, other = opened(other if other.seat != mover.seat else new, mover.link), mover
            chain = mover.history.chains[seat]
            assert chain[base + 1 :] == whole_chain(secret, seat, terms.rolls)[base + 1 : len(chain)]
            assert parse_turn_link(mover.link) == mover.history


def test_a_roll_that_has_been_shown_stands_and_one_that_has_not_is_thrown_again():
    waiting, _, mover = first(lambda game: game.question is Question.CUBE, QUICK)
    rolled = mover.after(NoDouble())
    shown = replace(waiting, friends_reveal=rolled.current_reveal)
    assert (throws_again(shown), throws_again(waiting), mover.current_reveal) == (False, True, b"")
    agreed, new = moved(shown, mover.seat)
    assert new.match == rolled.match == agreed.match
    with pytest.raises(IllegalActionError):
        new.after(Double())
    agreed, new = moved(waiting, mover.seat)
    assert (new.question, new.history.dealer.next_roll) == (Question.CUBE, mover.history.dealer.next_roll + 1)
    assert moved(rolled, waiting.seat)[0].match == rolled.match, "the roll of the player who agrees"


def test_the_old_browser_has_no_more_say():
    waiting, _, old = first(has_choice)
    agreed, new = moved(waiting, old.seat)
    with pytest.raises(OldLinkError, match="has left"):
        opened(agreed, old.after(plays(old)[0]).link)
    with pytest.raises(SeatTakenError):
        opened(old, agreed.link)
    gone = retired(old, agreed.history)
    assert recover(gone, parse_code(make_code(old))).seat_state is SeatState.RETIRED
    assert recover(new, old) is new
    assert recover(old, new) == recover(gone, parse_code(make_code(new))) == new


def test_a_request_is_for_the_friends_seat_as_it_was_and_only_the_friend_can_grant_it():
    waiting, _, mover = first(has_choice)
    stale = ask_for_seat(waiting.history, mover.seat, new_secret())
    agreed, _ = moved(waiting, mover.seat)
    assert request_in(waiting, stale.history) and not request_in(agreed, stale.history)
    assert agree(mover, stale.history.request).history == mover.history
    cheat = granted(replace(waiting, secret=new_secret()), stale.history.request)
    with pytest.raises(BarpointError):
        opened(waiting, cheat.link)


def test_an_invitation_accepted_in_two_browsers_can_go_on_in_the_second():
    host, one = begin()
    two = accept(parse_turn_link(host.link), "Bob", new_secret())
    host = answered(opened(host, one.link), steady, random.Random(0))
    host = reloaded(agree(host, request_in(host, parse_turn_link(two.link))))
    two = opened(two, host.link)
    assert opened(host, two.after(plays(two)[0]).link).question is Question.PLAY
    # A copy of that browser cannot know that its chain is still unused.
    with pytest.raises(LinkError, match="rewritten"):
        opened(replace(accept(parse_turn_link(begin()[0].link), "Bob", two.secret), unsure=True), host.link)


def test_a_lost_clock_loses_the_match_and_the_banks_travel_with_the_link():
    waiting, _, mover = first(has_choice, Terms(5, delay=12, bank=600))
    answer = opened(waiting, mover.after(plays(mover)[0], bank=590_000).link)
    assert (answer.history.banks[mover.seat], answer.history.banks[waiting.seat]) == (590_000, 600_000)
    state = opened(waiting, mover.after(OutOfTime(), bank=0).link).match.state
    assert (state.match_winner, state.result.ending, state.totals[waiting.seat]) == (waiting.seat, Ending.AWARDED, 5)
    claimed = reloaded(replace(waiting, claimed=True, friends_reveal=mover.current_reveal))
    assert (claimed.claimed, claimed.status, claimed.match) == (True, Status.WAITING, mover.match), "no result yet"
    assert isinstance(opened(claimed, mover.after(plays(mover)[0]).link).match.events[-1], Roll), "a reply overrules it"
    with pytest.raises(IllegalActionError):
        first(has_choice)[2].after(OutOfTime())
