import random
from collections import Counter

import pytest

from barpoint.formats.links.base62 import decode_payload
from barpoint.friend.chain import throws_for, whole_chain
from barpoint.friend.dealer import Dealer
from barpoint.friend.decisions import NoDouble, Question
from barpoint.friend.errors import AnsweredError, LinkError
from barpoint.friend.turn_link import parse_turn_link
from barpoint.rules import Double, Drop, IllegalActionError, Phase, Refuse, Resign, Roll, Take
from tests.friend.helpers import GAME, QUICK, STRICT, exchange, first, has_choice, opened, plays, reloaded, wild


def rolls(game):
    return [event for event in game.match.events if isinstance(event, Roll)]


def at_cube(terms):
    return first(lambda game: game.question is Question.CUBE, terms)


def test_reopening_a_link_never_changes_the_dice():
    for sender, before, after in exchange():
        for again in (opened(before, sender.link), after if after.has_reply else opened(after, sender.link)):
            assert rolls(again) == rolls(after)


def test_the_roll_does_not_depend_on_the_play_chosen():
    sender, _, game = first(has_choice)
    replies = [game.after(play).link for play in plays(game)]
    assert len(set(replies)) == len(replies) > 2
    assert len({opened(sender, reply).match.state.dice for reply in replies}) == 1


def test_neither_a_double_nor_a_refused_resignation_buys_another_roll():
    sender, _, game = at_cube(QUICK)
    expected = game.after(NoDouble()).match.state.dice
    doubled = game.after(Double())
    assert opened(doubled, opened(sender, doubled.link).after(Take()).link).match.state.dice == expected
    resigned = game.after(Resign(game.seat, 1))
    refused = opened(resigned, opened(sender, resigned.link).after(Refuse()).link)
    assert refused.after(NoDouble()).match.state.dice == expected


@pytest.mark.parametrize("terms", [GAME, QUICK, STRICT], ids=["no cube", "quick", "strict"])
@pytest.mark.parametrize("seed", range(4))
def test_a_link_holds_no_reveal_of_a_roll_that_its_reader_may_not_yet_see(terms, seed):
    """The reader may see the rolls that are made, and one more only where no decision of theirs comes before it."""
    for sender, reader, _ in exchange(terms, seed, wild):
        link = parse_turn_link(sender.link)
        dealer, state = link.dealer, link.dealer.state
        visible = len(link.chains[sender.seat]) - 1
        assert link.chains[sender.seat] == whole_chain(sender.secret, sender.seat, terms.rolls)[: visible + 1]
        assert visible <= dealer.next_roll
        if visible < dealer.next_roll or dealer.is_over:
            continue
        if state.phase is Phase.ROLL and not state.resignation and state.turn == reader.seat:
            declined = link.replies[-2] == "roll" and not link.replies[-1]
            assert terms is QUICK or not state.can_double or declined
        else:
            assert state.phase is Phase.OPENING


@pytest.mark.parametrize("seed", range(3))
def test_the_next_reveal_is_nowhere_in_a_link(seed):
    def as_bits(data):
        return "".join(f"{byte:08b}" for byte in data)

    for sender, _, _ in exchange(STRICT, seed, wild):
        chain, out = whole_chain(sender.secret, sender.seat, STRICT.rolls), sender.history.dealer.revealed[sender.seat]
        bits = as_bits(decode_payload(sender.link, 3)[1])
        assert as_bits(chain[out]) in bits
        assert as_bits(chain[out + 1]) not in bits
        assert as_bits(sender.secret) not in bits


def test_in_strict_mode_the_reveal_comes_only_after_the_player_declines_to_double():
    sender, _, game = at_cube(STRICT)
    roll = game.history.dealer.next_roll
    assert len(game.history.chains[sender.seat]) == roll
    declined = game.after(NoDouble())
    assert declined.has_reply
    assert declined.match.state.dice is None
    released = opened(sender, declined.link)
    assert released.has_reply
    assert released.match.state.dice is None
    assert opened(declined, released.link).question is Question.PLAY


def test_in_quick_mode_a_player_who_has_rolled_cannot_double_after_a_reload_or_a_resignation():
    sender, _, game = at_cube(QUICK)
    assert game.match.state.dice is None
    rolled = reloaded(game.after(NoDouble()))
    resigned = rolled.after(Resign(game.seat, 1))
    refused = opened(resigned, opened(sender, resigned.link).after(Refuse()).link)
    for later in (rolled, opened(rolled, sender.link), refused):
        assert later.match.state.dice == rolled.match.state.dice is not None
        with pytest.raises(IllegalActionError):
            later.after(Double())


def test_the_roll_that_a_doubler_could_peek_at_does_not_open_the_next_game():
    sender, _, game = at_cube(QUICK)
    peeked = game.history.dealer.next_roll
    passed = opened(sender, game.after(Double()).link).after(Drop())
    assert passed.history.dealer.state.phase is Phase.OPENING
    assert passed.history.dealer.next_roll == peeked + 1


def test_two_different_replies_to_one_link_are_detected():
    sender, _, game = first(has_choice)
    one, other = (game.after(play) for play in plays(game)[:2])
    taken = opened(sender, one.link)
    for later in (taken, taken.after(plays(taken)[0])):
        with pytest.raises(LinkError, match="two different replies"):
            opened(later, other.link)


def test_a_device_never_gives_a_second_reply():
    sender, _, game = first(has_choice)
    replied = game.after(plays(game)[0])
    with pytest.raises(AnsweredError):
        replied.after(plays(game)[1])
    with pytest.raises(AnsweredError, match="already answered"):
        opened(replied, sender.link)


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    assert len(counts) == cells
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_the_dice_pass_a_chi_squared_test():
    rng = random.Random(1)
    chains = [whole_chain(rng.randbytes(16), seat, 36_000) for seat in (0, 1)]
    dice = [next(throws_for(chains, index)) for index in range(1, 36_001)]
    # 66.62 is the 99.9th percentile with 35 degrees of freedom.
    assert chi_squared(Counter(dice), 36) < 66.62
    assert chi_squared(Counter((a[0], b[0]) for a, b in zip(dice[::2], dice[1::2], strict=True)), 36) < 66.62


def test_opening_rolls_favour_neither_seat():
    rng, openings = random.Random(2), Counter()
    for _ in range(3000):
        dealer = Dealer(GAME)
        dealer.end_reply()
        dealer.ask([whole_chain(rng.randbytes(16), seat, 2) for seat in (0, 1)])
        openings[dealer.events[0]] += 1
    assert chi_squared(openings, 30) < 58.30  # The 99.9th percentile with 29 degrees of freedom.
