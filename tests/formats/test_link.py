import json
import textwrap
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import BarpointError
from barpoint.formats import make_link, parse_link
from barpoint.formats.errors import AlteredError, CutOffError, NewerVersionError, TooLargeError
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.formats.log import make_log, parse_log
from barpoint.rules import START, Abandon, Award, IllegalPlay, NextGame, Roll, Settings, Skip
from tests.rules.helpers import match_from, random_match

GAME = replace(random_match(3, Settings()), players=("Zoë <b>", "李"))
LINK = make_link(GAME)


@pytest.mark.parametrize("rules", [Settings(), Settings(7), Settings(0, jacoby=True, beavers=True, cube_limit=64)])
def test_a_match_comes_back_whole(rules):
    match = random_match(5, rules)
    assert parse_link(make_link(match)) == match


def test_the_oddities_of_recorded_matches_come_back():
    match = match_from("bar 6x14", "19x2 20x2 21x2 22x2 23x2 24x2", cube=(2, 0), scores=(3, 1))
    match = match.after(Skip(), Roll(0, (1, 2)), IllegalPlay(START), Abandon(), NextGame(), Award(0, 5))
    assert parse_link(make_link(match)) == match
    assert tuple(parse_log(make_log(match.events))) == match.events


@pytest.mark.parametrize(("version", "rules"), [(1, "standard"), (2, "portes")])
def test_a_link_of_each_version_still_opens(version, rules):
    frozen = json.loads((Path(__file__).parents[1] / "frozen" / f"match-link-v{version}.json").read_text("utf-8"))
    match = parse_link(frozen["link"])
    assert (list(match.players), make_log(match.events)) == (frozen["players"], frozen["log"])
    assert match.settings.rules == rules


def test_what_chat_apps_add_does_no_harm():
    assert LINK.isalnum()
    assert parse_link("%250A".join(textwrap.wrap(LINK, 30)) + "). See you!") == GAME


def test_every_cut_is_called_cut_off():
    for end in range(len(LINK)):
        with pytest.raises(CutOffError):
            parse_link(LINK[:end])


def test_every_changed_character_is_called_altered():
    for at, char in enumerate(LINK):
        with pytest.raises(AlteredError):
            parse_link(LINK[:at] + ("b" if char == "a" else "a") + LINK[at + 1 :])


def test_newer_and_oversized_links_say_so():
    with pytest.raises(NewerVersionError):
        parse_link(encode_payload(3, b""))
    with pytest.raises(TooLargeError):
        parse_link("1" * 200_000)


@settings(max_examples=200)
@given(st.integers(0, 150), st.binary(min_size=1, max_size=3))
def test_nonsense_under_a_good_checksum_is_a_match_or_a_typed_error(at, noise):
    payload = decode_payload(LINK, 2)[1]
    with suppress(BarpointError):
        assert (
            sum(parse_link(encode_payload(2, payload[:at] + noise + payload[at + len(noise) :])).state.position.mover)
            == 15
        )
