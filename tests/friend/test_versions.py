"""What each release has written still opens and plays on, and a friend on an old release is asked to update."""

import asyncio
import json
import random
from dataclasses import replace

import pytest

from barpoint.formats.errors import NewerVersionError
from barpoint.formats.fields import check_version
from barpoint.formats.links.base62 import decode_payload
from barpoint.formats.log import make_log
from barpoint.friend.chain import signing_key
from barpoint.friend.history import public_token
from barpoint.friend.inviting import accept, invite
from barpoint.friend.live.messages import Rolled, dump_envelope, load_envelope
from barpoint.friend.live.network import STORED, Draft, room_of
from barpoint.friend.recovery import parse_code
from barpoint.friend.stored import dump_record, load_record
from barpoint.friend.terms import Terms
from barpoint.friend.turn_link import make_turn_link, parse_turn_link
from barpoint.rules.rule_sets import Rules
from tests.friend.browsers import Browser, new_keys, play_out
from tests.friend.helpers import RACE, answered, exchange, forged, opened, steady, wild
from tests.friend.simulated import now, simulated
from tests.needs import ROOT

FIRST, SECOND, THIRD = (json.loads((ROOT / f"tests/frozen/friend-v{n}.json").read_text("utf-8")) for n in (1, 2, 3))


@pytest.mark.parametrize("sample", FIRST["links"], ids=lambda sample: sample["what"])
def test_frozen_version_1_links_open(sample):
    history = parse_turn_link(sample["link"])
    assert (list(history.players), make_log(history.match.events)) == (sample["players"], sample["log"])
    assert parse_turn_link(make_turn_link(history)) == history


def test_a_frozen_version_1_game_plays_on():
    for game in (load_record(FIRST["record"]).game, parse_code(FIRST["code"])):
        assert make_log(opened(game, FIRST["next_link"]).match.events) == FIRST["next_log"]
    acceptance = accept(parse_turn_link(FIRST["links"][0]["link"]), "Bob", bytes(16)).history
    assert acceptance == parse_turn_link(FIRST["acceptance"])


@pytest.mark.parametrize("sample", SECOND["links"] + THIRD["links"], ids=lambda sample: sample["what"])
def test_frozen_later_links_open(sample):
    history = parse_turn_link(sample["link"])
    pending, request = history.pending_resignation, history.request
    found = {"log": history.dealer.log, "last": history.replies[-1], "keys": [key.hex() for key in history.keys]}
    found |= {"banks": list(history.banks), "rider": pending and pending.level, "request": request and request.seat}
    found |= {"rules": history.terms.rules, "token": history.token.hex(), "disputed": history.disputed}
    assert all(found[key] == sample[key] for key in sample.keys() - {"what", "link"})
    assert parse_turn_link(make_turn_link(history)) == history


@pytest.mark.parametrize("sample", SECOND["records"] + THIRD["records"], ids=lambda sample: sample["status"])
def test_frozen_later_records_open(sample):
    record = load_record(sample["text"])
    log, status = sample["log"], sample["status"]
    if '"claimed":true' in sample["text"]:  # Its release took a claim for the result, and logged the award.
        log, status = log.rpartition(" ")[0], "waiting"
        assert record.game.claimed
    assert (record.game.dealer.log, record.game.status.value) == (log, status)
    assert load_record(dump_record(record)) == record


def test_a_frozen_version_2_game_plays_on_in_the_same_room():
    game = opened(parse_code(SECOND["code"]), SECOND["next_link"])
    room = room_of(game.history)
    assert answered(game, steady, random.Random(0)).has_reply
    assert (room.tag, room.key.hex()) == (SECOND["room"], SECOND["room_key"])
    assert signing_key(game.secret).hex() == SECOND["signing_key"]


def test_frozen_envelopes_open():
    old = json.loads(SECOND["post"])
    envelope = load_envelope(SECOND["post"])
    assert envelope.link == old["link"] and Rolled(bytes.fromhex(old["shown"])) in envelope.messages
    assert dump_envelope(load_envelope(THIRD["envelope"])) == THIRD["envelope"]


@simulated
async def test_an_acceptance_that_the_last_release_left_on_a_relay_starts_the_game(world):
    host = invite("Ann", RACE, *new_keys(world))
    host = replace(host, history=replace(host.history, token=public_token(host.history)))
    guest = accept(host.history, "Bob", *new_keys(world))
    old_text = json.dumps({"version": 1, "link": guest.link, "at": now()})
    await world.post(Draft(STORED, guest.secret, room_of(host.history), now() // 1000, old_text))
    ann = Browser(world, host)
    await asyncio.sleep(2)
    assert ann.game.friend == "Bob" and ann.status.is_friend_outdated
    await play_out([ann, Browser(world, guest)])


def test_the_readers_of_both_releases_ask_for_an_update():
    """They read links up to version 2, and envelopes of version 1."""
    with pytest.raises(NewerVersionError, match="update"):
        decode_payload(invite("Ann", Terms(), bytes(16)).link, 2)
    with pytest.raises(NewerVersionError, match="update"):
        check_version(json.loads(THIRD["envelope"]), 1)


@pytest.mark.parametrize("rules", Rules)
def test_links_carry_each_rule_set_through_a_whole_match(rules):
    for sender, _, _ in exchange(Terms(3, rules=rules), 1, wild):
        last = sender
    match = parse_turn_link(last.link).match
    assert (match, match.settings.rules, match.state.match_winner is None) == (last.match, rules, False)


def test_a_rule_set_from_a_later_release_asks_for_an_update():
    history = invite("Ann", Terms(), bytes(16)).history
    with pytest.raises(NewerVersionError):
        parse_turn_link(forged(history, terms=Terms(rules="plakoto")))
