"""IDs as people paste them."""

import io
import json
import sys

import pytest

from barpoint.cli.main import main
from barpoint.coach.drills import parse_drill_link
from barpoint.formats import make_gnubg_id, make_xgid, parse_id, read_match
from barpoint.formats.kinds import holds_a_match
from barpoint.formats.links.addresses import split_route
from barpoint.formats.links.base62 import encode_payload
from barpoint.friend.terms import CubeMode, Terms
from tests.needs import ROOT

CASES = ROOT / "tests/files/cases"
BARE = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10"
POSITION, MATCH = "4HPwATDgc/ABMA", "cInlAAAAAAAE"
ART = " +13-14-15-16-17-18------19-20-21-22-23-24-+\n | X           O    |   | O              X |\n"
COPIED = {
    "XG": f"XGID={BARE}\n\nX:Ann   O:Bo\nScore is X:0 O:0 7 pt.(s) match.\n{ART}X to play 31\n\nVersion: 2.10",
    "gnubg": f" GNU Backgammon  Position ID: {POSITION}\n                 Match ID   : {MATCH}\n{ART}",
    "gnubg in French": f"GNU Backgammon  ID de position: {POSITION}\n  ID de match : {MATCH}\n{ART}",
    "BGBlitz": f"{ART}\n Position-ID: {POSITION}    Match-ID: {MATCH}\n XGID={BARE}\n\n Red to move 3-1\n ==========",
    "forum": f"Hi all\nAt 12:30 I had this well-known one:\n[code]XGID={BARE}[/code]\nThanks",
}


@pytest.mark.parametrize(
    "text",
    [
        *(CASES / "ids.txt").read_text("utf-8").splitlines(),
        *COPIED.values(),
        *(f"**XGID={BARE}**", f"“{BARE}”", f"[xgid]{BARE}[/xgid]", f"XGID：{BARE}です", f"XGID={BARE}: what now?"),
        *(f"https://example.org/#xgid={BARE.replace(':', '%3A')}&x=1", f"What is an XGID? This: {BARE}, I think"),
        *(f"> XGID={BARE[:12]}\n> {BARE[12:]}", f"Hello\n{BARE}", f"XGID={BARE.replace('-', '‑')}"),
        *(BARE.replace("--", "—"), BARE.replace("--", "–"), BARE.replace("---", "—").replace("--", "–")),
        *(f"({POSITION}:{MATCH}).", f"{MATCH} {POSITION}", f"https://example.org/{POSITION}:{MATCH}?x"),
        f"XGID=-b—E-C—eE—c-e—B-:0:0:1:31:0:0:0:7:10 or {POSITION}:{MATCH}",
        pytest.param("All work and no play. " * 4000 + BARE, id="long"),
    ],
)
def test_an_id_is_found_in_the_text_around_it(text):
    assert make_xgid(parse_id(text)) == f"XGID={BARE}"


@pytest.mark.parametrize(
    "post",
    [
        (CASES / "post-with-game-line.txt").read_text(),
        f"7 point match\nGame 3\nAnn : 1   Bo : 3\nXGID={BARE}\n1) 31: 8/5 6/5\n2) 31: 24/20",
        f"It began\n1) 31: 8/5 6/5   42: 8/4 6/4\nand then {POSITION}:{MATCH}",
    ],
)
def test_a_post_that_looks_like_a_match_is_its_position(post):
    assert (holds_a_match(post), read_match(post).state) == (False, parse_id(post))


@pytest.mark.parametrize("name", ["galaxy-money.txt", "quoted.mat", "playstrategy-quoted.sgf"])
def test_a_match_with_an_id_in_it_is_a_match(name):
    assert holds_a_match(f"{(CASES / name).read_text()}\nXGID={BARE}")


def test_the_pasted_cases_are_read():
    copied, labelled = (parse_id((CASES / f"pasted-{name}.txt").read_text("utf-8")) for name in ("xg", "labels"))
    assert [(state.settings.length, state.turn, state.dice) for state in (copied, labelled)] == [
        (5, 0, (4, 2)),
        (5, 1, (3, 1)),
    ]


@pytest.mark.parametrize(
    ("text", "offers"),
    [*((line, 2) for line in (CASES / "beaver-ids.txt").read_text().split()), ("sGfwATDgc/ABMA:QhEAAAAAAAAA", 3)],
)
def test_a_beaver_or_raccoon_may_wait_for_its_answer(text, offers):
    state = parse_id(text)
    assert (state.offers, state.cube.value, make_gnubg_id(state)) == (offers, 2 ** (offers - 1), text)
    assert parse_id(make_xgid(state)) == state


ZERO = "-b---BD-B---eE---c-e----B-:0:0:1:00:0:0:0:5:0"


def test_a_last_field_of_0_is_no_limit_except_in_the_links_of_the_first_release():
    for text in (ZERO, f"XGID={ZERO}", f"Try {ZERO}.", f"https://example.org/?id={ZERO}"):
        assert parse_id(text).can_double
    assert parse_id(f"#xgid={ZERO}".replace(":00:", ":D:")).offers == 1
    for route in (f"xgid={ZERO}", f"editor={ZERO}", f"xgid={ZERO.replace(':', '%3A')}&opening"):
        assert parse_id(f"https://example.org/#{route}").settings.cube_limit == 1
        assert parse_id(split_route(route)[1]).settings.cube_limit == 1
    assert Terms(5, CubeMode.QUICK, start=f"XGID={ZERO}").opening().settings.cube_limit == 1


def test_no_cube_survives_being_written_and_an_old_drill_link_keeps_its_meaning():
    state = parse_id(f"{ZERO}0")
    assert state.settings.cube_limit == 1
    assert parse_id(make_xgid(state)) == state
    old_link = encode_payload(1, ZERO.replace(":00:", ":31:").encode())
    assert parse_drill_link(old_link).state.settings.cube_limit == 1


def answers(monkeypatch, capsys, text, command="plays"):
    monkeypatch.setattr(sys, "stdin", io.StringIO(text))
    status = main([command, "--json", *["--depth", "0"] * (command == "hint")])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("name", COPIED)
def test_each_position_pasted_on_standard_input_is_answered_once(monkeypatch, capsys, name):
    status, found = answers(monkeypatch, capsys, f"{COPIED[name]}\n\n{COPIED[name]}")
    assert (status, [len(each["plays"]) for each in found]) == (0, [16, 16])


@pytest.mark.parametrize(
    ("lines", "status", "count"),
    [
        ([BARE, f"{POSITION}:{MATCH}", BARE], 0, 3),
        ([BARE, (CASES / "ogid.txt").read_text(), BARE], 0, 3),
        ([BARE, "nonsense", BARE], 1, 1),
        ([BARE, "not an id", BARE], 1, 1),
        ([BARE, BARE[:20], BARE], 1, 1),
        (["nonsense", BARE], 1, 0),
        (["Dear Ann,", "I forgot the ID."], 1, 0),
    ],
)
def test_a_list_of_ids_still_stops_at_a_bad_one(monkeypatch, capsys, lines, status, count):
    ended, found = answers(monkeypatch, capsys, "\n".join(lines))
    assert (ended, len(found)) == (status, count)


def test_on_the_command_line_only_a_link_says_no_cube(monkeypatch, capsys):
    _, found = answers(monkeypatch, capsys, f"{ZERO}\n#xgid={ZERO}", "hint")
    assert [each["cube"]["available"] for each in found] == [True, False]


def test_a_link_s_rules_count_wherever_it_is_pasted(monkeypatch, capsys):
    link = "https://example.org/#xgid=-B-o----------------------:0:0:1:00:0:0:0:0:00"
    assert parse_id(f"Look at {link}&rules=Tavla&opening.").settings.rules == "tavla"
    _, found = answers(monkeypatch, capsys, f"{link}\n{link}&rules=tavla", "hint")
    assert [each["cube"]["no_double"] for each in found] == [3, 2]
