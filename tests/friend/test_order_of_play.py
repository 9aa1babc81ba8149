import random
import statistics
from dataclasses import replace

import pytest

from barpoint import BarpointError
from barpoint.formats import make_xgid, parse_id
from barpoint.formats.links.base62 import hyphenate
from barpoint.friend import dealer
from barpoint.friend.dealer import Dealer
from barpoint.friend.decisions import Question, resignations
from barpoint.friend.game import Status
from barpoint.friend.inviting import is_rematch_offer, new_secret, rematch
from barpoint.friend.receive import receive
from barpoint.friend.terms import CubeMode, Terms
from barpoint.friend.turn_link import make_turn_link, parse_turn_link
from barpoint.rules import (
    Accept,
    Ending,
    IllegalActionError,
    IllegalPlayError,
    Match,
    Phase,
    Play,
    Resign,
    Settings,
    Turn,
    apply,
)
from tests.friend.helpers import (
    GAME,
    QUICK,
    STRICT,
    answered,
    begin,
    dealt,
    exchange,
    first,
    forged,
    has_choice,
    opened,
    plays,
    steady,
    wild,
)
from tests.rules.helpers import match_from


@pytest.mark.parametrize("terms", [GAME, Terms(3), QUICK, STRICT], ids=["game", "no cube", "quick", "strict"])
@pytest.mark.parametrize("seed", range(10, 12))
def test_both_players_end_with_the_same_legal_match(terms, seed):
    for sender, _, reader in exchange(terms, seed, wild):
        assert parse_turn_link(sender.link) == sender.history
        assert sender.status is Status.TO_SEND
        assert reader.question or reader.has_reply or reader.status is Status.OVER
    assert sender.match == reader.match == parse_turn_link(sender.link).match
    assert Match.new(reader.match.settings, reader.match.events).state.match_winner is not None


@pytest.mark.parametrize("cube", [CubeMode.QUICK, CubeMode.STRICT])
@pytest.mark.parametrize("rest", ["0:0:1:00:0:0:3:0", "1:1:-1:52:2:1:0:5", "0:0:-1:00:0:0:0:1", "0:0:1:D:0:0:0:3"])
def test_playing_on_from_a_position(rest, cube):
    state = parse_id(f"XGID=--CBCBC------B--b--cabbcb-:{rest}:10")
    terms = Terms.from_position(state, cube)
    start = parse_turn_link(begin(terms)[0].link).match.state
    assert (start.seen_by(0), start.dice, start.actor) == (state.seen_by(1), state.dice, 1 - state.actor)
    assert start.scores == state.scores[::-1]
    for sender, _, reader in exchange(terms, 0, wild):
        assert parse_turn_link(sender.link) == sender.history
        assert reader.question or reader.has_reply or reader.status is Status.OVER
    assert reader.status is Status.OVER


def test_a_game_with_no_cube_takes_one_link_a_turn():
    for seed in range(6):
        history = dealt(GAME, seed)
        turns = sum(isinstance(event, Play) for event in history.dealer.events)
        guest_starts = history.dealer.events[0].player
        assert len(history.replies) == 2 + guest_starts + turns


def test_a_turn_with_no_legal_play_is_answered_with_an_empty_play():
    steps = (step for seed in range(20) for step in exchange(GAME, seed))
    sender, _, game = next(step for step in steps if step[2].question and plays(step[2]) == [Play()])
    assert opened(sender, game.after(Play()).link).question is Question.PLAY


def test_a_closed_out_player_still_sends_the_reveal_of_each_roll():
    closed_out = match_from("bar 6x14", "19x2 20x2 21x2 22x2 23x2 24x2 2x3", Settings()).state
    host, guest = begin(Terms.from_position(closed_out, CubeMode.NONE))
    host = opened(host, guest.link)
    assert plays(host) == [Play()]
    guest = opened(guest, host.after(Play()).link)
    assert len(guest.history.chains[host.seat]) - 1 == 2
    assert len(plays(guest)) > 1


def test_an_incomplete_play_is_refused():
    _, _, game = first(has_choice)
    with pytest.raises(IllegalPlayError):
        game.after(Play(plays(game)[0].steps[:1]))


def test_the_same_play_in_another_order_gives_the_same_reply():
    _, _, game = first(lambda game: has_choice(game) and len(set(game.match.state.dice)) == 2)
    state, links = game.match.state, {}
    start = Turn(state.position, state.dice)
    turns = [start.after(one).after(two) for one in start.legal_steps for two in start.after(one).legal_steps]
    for turn in turns:
        links.setdefault(turn.position, set()).add(game.after(Play(turn.steps)).link)
    assert len(turns) > len(links)
    assert {len(same) for same in links.values()} == {1}


def test_resigning_a_single_game_needs_no_answer():
    sender, _, game = first(has_choice)
    assert resignations(game.match.state, game.seat) == [Resign(game.seat, 1)]
    won = opened(sender, game.after(Resign(game.seat, 1)).link)
    assert won.status is Status.OVER
    assert (won.match.state.match_winner, won.match.state.result.ending) == (sender.seat, Ending.RESIGNED)


def test_an_accepted_resignation_starts_the_next_game():
    sender, _, game = first(has_choice, Terms(5))
    assert [offer.level for offer in resignations(game.match.state, game.seat)] == [1, 2, 3]
    resigned = game.after(Resign(game.seat, 2))
    accepted = opened(sender, resigned.link).after(Accept())
    state = opened(resigned, accepted.link).match.state
    assert (state.game, state.scores[sender.seat], state.phase) == (1, 2, Phase.PLAY)


def test_nobody_resigns_for_the_other():
    sender, _, game = first(has_choice)
    with pytest.raises(IllegalActionError, match="cannot be done"):
        game.after(Resign(sender.seat, 1))


def test_a_rematch_keeps_the_terms_and_has_new_dice():
    _, guest = begin(STRICT)
    again = rematch(guest, new_secret())
    invitation = parse_turn_link(again.link)
    assert invitation.terms == replace(STRICT, rematch_of=guest.history.tag)
    assert (invitation.players[0], invitation.is_invitation) == ("Bob", True)
    assert again.secret != guest.secret


def test_in_a_rematch_from_a_position_each_player_keeps_their_side():
    state = parse_id("XGID=--CBCBC------B--b--cabbcb-:1:1:1:52:2:1:0:5:10")
    for game in begin(Terms.from_position(state, CubeMode.QUICK)):
        before, again = game.history.terms.opening().state, rematch(game, new_secret())
        assert make_xgid(again.match.state, again.seat) == make_xgid(before, game.seat)
        assert is_rematch_offer(replace(game, seat=1 - game.seat), again.history)


def test_the_terms_promise_no_cube_that_the_position_lacks():
    state = parse_id("XGID=--CBCBC------B--b--cabbcb-:0:0:1:00:0:0:0:5:00")
    assert Terms.from_position(state, CubeMode.STRICT).cube is CubeMode.NONE


def test_no_invitation_starts_with_a_resignation_waiting():
    """Answering it would show the host the first roll before the cube."""
    pending = "4HPwATDgc/ABMA:MCHgAAAAAAAE"
    with pytest.raises(BarpointError, match="resignation"):
        Terms.from_position(parse_id(pending), CubeMode.STRICT)
    with pytest.raises(BarpointError, match="only from an XGID"):
        parse_turn_link(forged(begin()[0].history, terms=Terms(7, CubeMode.STRICT, start=pending)))


def test_a_turn_is_read_and_answered_without_dealing_the_match_again(monkeypatch):
    sender, before, _ = list(exchange(QUICK))[-3]
    applied = []
    monkeypatch.setattr(dealer, "apply", lambda state, event: applied.append(event) or apply(state, event))
    link = parse_turn_link(sender.link, before.history)
    assert answered(receive(before, link), steady, random.Random(0)).link
    assert 0 < len(applied) < 20 < len(link.dealer.events) / 5
    assert link == parse_turn_link(sender.link)


def test_a_spent_chain_is_refused_in_words():
    spent = Dealer(GAME)
    spent.next_roll = GAME.rolls + 1
    with pytest.raises(BarpointError, match="2,500 rolls"):
        spent.end_reply()


def test_the_longest_match_fits_its_chain_and_its_link():
    terms = Terms(25, CubeMode.STRICT)
    history = dealt(terms, 0)
    assert history.dealer.next_roll < terms.rolls / 5
    assert parse_turn_link(make_turn_link(history)) == history
    assert max(map(len, hyphenate(make_turn_link(history)).split("-"))) == 100
    assert parse_turn_link(hyphenate(make_turn_link(history))) == history


def test_links_stay_short():
    games = [len("turn=" + make_turn_link(dealt(GAME, seed))) for seed in range(20)]
    assert statistics.median(games) < 200
    assert max(games) < 300
    # These players never double, which makes a match as long as it can be.
    assert max(len("turn=" + make_turn_link(dealt(Terms(7, CubeMode.STRICT), seed))) for seed in range(4)) < 1000
