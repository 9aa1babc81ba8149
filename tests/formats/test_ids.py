from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint import BarpointError
from barpoint.formats import make_gnubg_id, make_xgid, parse_id
from tests.rules.helpers import reference

PAIRS = [
    ("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10", "4HPwATDgc/ABMA:cInlAAAAAAAE"),
    ("-b---BD-B---eE---c-e----B-:0:0:-1:64:0:0:0:7:10", "sGfwATDgc/ABMA:MAHzAAAAAAAE"),
    ("---BBBBAAA---Ac-bbccbAA-A-:1:1:-1:63:4:3:0:5:8", "bFuFACWwu80BAA:EQGvADAAIAAE"),
    ("aa---BD-B---dE---cae----AA:0:0:1:52:6:3:1:7:10", "4OvgAVCwZ/ABUA:8InqADAAMAAE"),
    ("-D----------------------b-:0:0:1:00:0:0:3:0:10", "AwAAeAAAAAAAAA:cAkAAAAAAAAA"),
    ("-----CFACA-Aaaa-abaeba----:1:1:1:D:2:4:0:9:10", "aF9LBQBwvy4BAA:UREgAUAAEAAE"),
]
BOARD = "-b----E-C---eE---c-e----B-"
OGID = "11ccccchhjjjjkk:66666888dddddoo:N0N:24:W:R:2:1:7:1"
OPENING = "11ccccchhhjjjjj:66666888dddddoo"


@pytest.mark.parametrize(
    ("ogid", "xgid"),
    [
        *(
            (text.format(OGID), "-b----E-C---eE---b-db---B-:0:0:1:42:1:2:0:7:10")
            for text in ("{}", "OGID={}", "ogid: {}.", "Is this (**{}**) right?", "https://example.org/p?ogid={}&x=1")
        ),
        (OGID.replace(":", "%3A"), "-b----E-C---eE---b-db---B-:0:0:1:42:1:2:0:7:10"),
        (f"{OPENING}:N0N::W:IW:0:0:1:0", f"{BOARD}:0:0:-1:00:0:0:0:1:10"),
        (f"{OPENING}:?0N::B", f"{BOARD}:0:0:-1:00:0:0:0:0:10"),
        (f"{OPENING}:N0N::W", f"{BOARD}:0:0:-1:00:0:0:0:0:10"),
        (f"{OPENING}:N0N:31:W:C", f"{BOARD}:0:0:1:00:0:0:0:0:10"),
        (f"{OPENING}:W1O::W:D:1:3:9:4", f"{BOARD}:1:-1:-1:D:3:1:0:9:10"),
        (f"{OPENING}:B2T::B:A:0:0:0G5:4:15", f"{BOARD}:2:1:-1:00:0:0:0:0:10"),
        (f"{OPENING}:D0N:66:W:R:4:2:5C:9", f"{BOARD}:0:0:1:66:2:4:1:5:10"),
        (f"{OPENING}:N0N::W:C:4:2:5L:9", f"{BOARD}:0:0:1:00:2:4:0:5:10"),
        ("0oo:1p:N0N:12:W:R", "aA----------------------bA:0:0:1:21:0:0:0:0:10"),
    ],
)
def test_an_ogid_gives_the_position_of_its_xgid(ogid, xgid):
    assert make_xgid(parse_id(ogid)) == f"XGID={xgid}"


@pytest.mark.parametrize(("xgid", "gnubg"), PAIRS)
def test_the_two_kinds_agree(xgid, gnubg):
    assert make_gnubg_id(parse_id(xgid)) == gnubg
    assert make_gnubg_id(parse_id(gnubg)) == gnubg
    assert parse_id(":".join(gnubg.split(":")[::-1])) == parse_id(gnubg)
    assert parse_id("Position ID: {}\nMatch ID   : {}".format(*gnubg.split(":"))) == parse_id(gnubg)


@pytest.mark.parametrize(
    "xgid",
    [
        *(xgid for xgid, _ in PAIRS),
        "--CBCBC------B--b--cabbcb-:1:1:1:21:0:0:0:0:8",
        f"{BOARD}:2:-1:-1:15:0:0:0:0:10",
        f"{BOARD}:0:0:1:B:0:0:2:0:10",
        f"{BOARD}:1:-1:-1:R:0:0:2:0:10",
        f"{BOARD}:20:1:1:00:70000:0:0:0:30",
    ],
)
def test_an_xgid_comes_back_unchanged(xgid):
    assert make_xgid(parse_id(f"XGID={xgid}")) == f"XGID={xgid}"


@pytest.mark.parametrize("text", PAIRS[3])
def test_checkers_on_the_bar_are_not_read_as_off(text):
    position = parse_id(text).position
    assert (position.mover[25], position.opponent[25], position.mover[0], position.opponent[0]) == (1, 1, 0, 0)


def test_a_pending_resignation_survives_a_gnubg_id():
    assert make_gnubg_id(parse_id("4HPwATDgc/ABMA:cEEAAAAAAAAA")) == "4HPwATDgc/ABMA:cEEAAAAAAAAA"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "is not an XGID"),
        (f"XGID={BOARD}:0:0:1", "cut off"),
        (f"{BOARD[1:]}:0:0:1:31:0:0:0:7:10", "26 characters"),
        (f"{BOARD.replace('B', 'C')}:0:0:1:31:0:0:0:7:10", "16 checkers"),
        (f"{BOARD}:0:0:1:71:0:0:0:7:10", "dice"),
        (f"{BOARD}:0:0:1:31:7:0:0:7:10", "already won"),
        (f"{BOARD}:1:-1:1:D:0:0:0:7:10", "owns the cube"),
        ("4HPwATDgc/ABMA:cInlAA", "cut off"),
        ("//////////////:cInlAAAAAAAE", "too many checkers"),
        pytest.param("x" * 100_001, "too long", id="long"),
        (f"XGID={BOARD}:0:0:1:31:0:0:0:7:", "Field 10"),
        (f"XGID={BOARD}:0:0:1:31:0:0:0:7:10:3", "too long"),
        (f"Look: XGID={BOARD}:0:0:1:31:0:0:0:1?1:10.", "Field 9"),
        ("XGID=-b—E-C—eE—c-e—B-:0:0:1:31:0:0:0:7:10", "Dashes have replaced"),
        ("Position ID: 4HPwATDgc/ABMA\nMatch ID: cInlAA", "cut off"),
        ("Position ID: 4HPwATDgc/ABMA\nMatch ID: cé_lAAAAAAAE", "only letters"),
        (f"XGID={BOARD}:0:0:1:31:0:0:0:1é1:10", "Field 9"),
        ("board:You:Bo:3:0:0" + ":0" * 47, "FIBS board line.*XGID"),
        (OGID.replace(":24:", ":74:"), "Field 4 of an OGID"),
        (OGID.replace(":R:", ":G:"), "already over"),
        (OGID.replace("11c", "111c"), "16 checkers"),
        (f"{OGID}:3", "3 checkers a side"),
        (OGID[:36], "5 to 11 fields"),
        ("OGID=11ccc", "5 to 11 fields"),
        ("Congratulation", "is not an XGID"),
        ("See you at 12:30:45, well-played", "is not an XGID"),
    ],
)
def test_a_bad_id_names_the_cause(text, cause):
    with pytest.raises(BarpointError, match=cause):
        parse_id(text)


@settings(max_examples=500)
@given(st.sampled_from([text for pair in PAIRS for text in pair]), st.integers(0, 50), st.integers(0, 2), st.data())
def test_a_mutated_id_is_a_state_or_a_typed_error(text, at, dropped, data):
    added = data.draw(st.text("-:019ABDRPZaz+/=٣", max_size=2) | st.text(max_size=2))
    with suppress(BarpointError):
        state = parse_id(text[:at] + added + text[at + dropped :])
        assert sum(state.position.mover) == sum(state.position.opponent) == 15


def test_reference_ids_convert_both_ways(shared):
    for case in reference(shared, "legal_plays")[::5]:
        assert make_xgid(parse_id(case["xgid"])) == case["xgid"]
        assert make_gnubg_id(parse_id(case["xgid"]))[:14] == case["gnubgid"][:14]
