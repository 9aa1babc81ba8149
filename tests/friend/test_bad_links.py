import random
from dataclasses import replace
from functools import cache
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import BarpointError
from barpoint.formats.errors import AlteredError, CutOffError, NewerVersionError, TooLargeError
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.formats.links.bits import BitWriter, write_steps
from barpoint.friend import errors
from barpoint.friend import turn_link as link
from barpoint.friend.chain import chain_below, whole_chain
from barpoint.friend.inviting import accept, invite, new_secret
from barpoint.friend.receive import receive
from barpoint.friend.terms import CubeMode, Terms
from barpoint.friend.turn_link import parse_turn_link
from tests.friend.helpers import (
    GAME,
    QUICK,
    STRICT,
    begin,
    exchange,
    first,
    forged,
    has_choice,
    opened,
    plays,
    wild,
    with_chain,
)


@cache
def midgame():
    """A link's sender, and its reader before opening it."""
    return first(has_choice)[:2]


@cache
def samples():
    steps = [step for terms in (GAME, QUICK, STRICT) for step in exchange(terms, 3, wild)]
    return [(sender.link, reader) for sender, reader, _ in steps]


def test_cut_off_at_any_length():
    sender, reader = midgame()
    for length in range(len(sender.link)):
        with pytest.raises(CutOffError, match="cut off"):
            opened(reader, sender.link[:length])


def test_altered():
    sender, reader = midgame()
    with pytest.raises(AlteredError, match="altered"):
        opened(reader, sender.link[:30] + ("a" if sender.link[30] != "a" else "b") + sender.link[31:])


def test_from_a_newer_version():
    sender, reader = midgame()
    with pytest.raises(NewerVersionError, match="newer version"):
        opened(reader, encode_payload(4, decode_payload(sender.link, 3)[1]))


def test_old():
    steps = list(exchange())[:9]
    for sender, _, _ in steps[:-2]:
        with pytest.raises(errors.OldLinkError, match="old link"):
            opened(steps[-1][2], sender.link)


def test_ones_own():
    for game in (midgame()[0], *begin()):
        with pytest.raises(errors.OldLinkError, match="your own link"):
            opened(game, game.link)


def test_an_invitation_accepted_twice_plays_only_the_first():
    """Two games on one chain would show each guest the other's rolls to come."""
    host, bob = begin()
    carl = accept(parse_turn_link(host.link), "Carl", new_secret())
    host = opened(host, bob.link)
    with pytest.raises(errors.LinkError, match="from Carl, but Bob accepted"):
        opened(host, carl.link)
    host = host.after(plays(host)[0]) if host.question else host
    with pytest.raises(errors.LinkError, match="by someone else"):
        opened(carl, host.link)
    with pytest.raises(errors.LinkError, match="cannot be done"):
        accept(parse_turn_link(host.link), "Dora", new_secret())


def test_a_rewritten_play():
    """The forger changes the reader's last play for another legal one, and plays on from there."""
    sender, _, reader = first(has_choice)
    honest, other = (reader.after(play) for play in plays(reader)[:2])
    cheat = opened(sender, other.link)
    reply = cheat.after(plays(cheat)[0]).history
    macs = tuple(honest.history.macs[seat] if seat == reader.seat else reply.macs[seat] for seat in (0, 1))
    # The second is a browser that has only an early recovery code, and so only the MAC to go by.
    for knowing in (honest, begin()[reader.seat]):
        with pytest.raises(errors.LinkError, match="rewritten"):
            opened(knowing, forged(reply, macs=macs))


@pytest.mark.parametrize("change", [{"terms": Terms(1, CubeMode.QUICK)}, {"names": ("Ann", "Eve")}])
def test_rewritten_terms_or_names(change):
    sender, reader = midgame()
    with pytest.raises(errors.LinkError, match="rewritten"):
        opened(reader, forged(sender.history, **change))


def test_an_illegal_play():
    sender, _, game = first(has_choice)
    half = BitWriter()
    half.choice(0, 2)
    write_steps(half, game.match.state, plays(game)[0].steps[:1])
    with pytest.raises(errors.LinkError, match=f"play by {game.name} that the rules do not allow"):
        opened(sender, forged(game.after(plays(game)[0]).history, packed=game.history.packed + half.written()))


def test_a_wrong_chain_value():
    sender, reader = midgame()
    chain = sender.history.chains[sender.seat]
    wrong = (*chain[:-1], bytes(16))
    with pytest.raises(errors.LinkError, match="not the ones promised"):
        opened(reader, forged(sender.history, chains=with_chain(sender.history, sender.seat, wrong)))


def test_a_chain_that_matches_only_the_tag():
    sender, reader = midgame()
    chain = sender.history.chains[sender.seat]
    wrong = (chain[0], *chain_below(bytes(16), sender.seat, len(chain) - 1)[1:])
    with pytest.raises(errors.LinkError, match="not the ones promised"):
        receive(reader, replace(sender.history, chains=with_chain(sender.history, sender.seat, wrong)))


@pytest.mark.parametrize("extra", [-1, 1])
def test_a_true_reveal_of_the_wrong_roll(extra):
    sender, reader = midgame()
    chain = whole_chain(sender.secret, sender.seat, GAME.rolls)[: len(sender.history.chains[sender.seat]) + extra]
    with pytest.raises(errors.LinkError, match="not the ones promised"):
        opened(reader, forged(sender.history, chains=with_chain(sender.history, sender.seat, chain)))


def test_what_chat_and_mail_apps_add_does_no_harm():
    sender, reader = midgame()
    text = sender.link
    wrapped = "\r\n> ".join(text[start : start + 40] for start in range(0, len(text), 40))
    for mangled in (f"{text}).", wrapped, quote(quote(wrapped)), f"{text[:9]}\u200b{text[9:]} Your turn!"):
        assert opened(reader, mangled).history == sender.history


@pytest.mark.parametrize("text", ["A" * 5_000_000, encode_payload(1, bytes(20_000))], ids=["huge", "well sealed"])
def test_an_oversized_link_is_refused_before_it_is_replayed(text, monkeypatch):
    monkeypatch.setattr(link, "read_history", None)
    with pytest.raises(TooLargeError, match="too long"):
        parse_turn_link(text)


def test_names_are_one_short_line():
    assert (
        parse_turn_link(invite(" <b>Zoë\n\u202e" + "x" * 99, GAME, new_secret()).link).players[0]
        == "<b>Zoë " + "x" * 17
    )
    assert parse_turn_link(forged(begin()[0].history, names=("\0\n",))).players[0] == "Host"


def mutated(data, edits):
    data = list(data)
    for place, removed, added in edits:
        start = place % (len(data) + 1)
        data[start : start + removed] = added
    return data


def edits(items):
    return st.lists(st.tuples(st.integers(0, 400), st.integers(0, 3), st.lists(items, max_size=3)), max_size=3)


@settings(max_examples=200)
@given(st.integers(0, 999), edits(st.sampled_from("aZ09%.-\n #é") | st.characters()))
def test_a_mutated_link_is_a_clear_refusal_or_the_same_game(number, changes):
    text, reader = samples()[number % len(samples())]
    try:
        result = opened(reader, "".join(mutated(text, changes)))
    except BarpointError as refusal:
        assert str(refusal).startswith("This link")
    else:
        assert result == opened(reader, text)


def test_a_forged_link_with_a_good_checksum_never_changes_the_past_or_the_dice():
    """It can hold another legal last move, as its sender could have chosen; nothing else gets through."""
    rng, outcomes, causes = random.Random(0), set(), {"not the ones promised", "rewritten", "rules do not allow"}
    for _ in range(700):
        text, reader = rng.choice(samples())
        payload = bytearray(decode_payload(text, 3)[1])
        payload[rng.choice([rng.randrange(len(payload)), -1])] ^= 1 << rng.randrange(8)
        try:
            history = parse_turn_link(encode_payload(3, bytes(payload)))
            game = receive(reader, history)
        except BarpointError as refusal:
            outcomes.update(each for each in causes if each in str(refusal))
            continue
        past = reader.history.dealer.events
        assert list(game.match.events[: len(past)]) == past
        assert history.chains == parse_turn_link(text).chains
    assert outcomes == causes
