"""What the library's rows say, and which of them a query chooses."""

import json
import zlib
from dataclasses import replace
from functools import cache

import pytest

from barpoint.coach.leaks.digest import Digest, dump_digest
from barpoint.coach.leaks.sums import Cost, Sums
from barpoint.features.library.model import Query, all_rows, chosen_rows, latest_rows
from barpoint.features.library.searching import finder, plain
from barpoint.formats.pastes import holds_a_match, holds_an_id
from barpoint.rules import Match, Roll, Settings
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import DIGESTS, SUMMARIES
from barpoint.storage.preferences import Preferences
from barpoint.text.language import ENGLISH, Language, catalogue_key, use
from tests.files.matches import OPENING, sample
from tests.needs import ROOT
from tests.storage.devices import Device, Tab, imported, run

MINE = Preferences(screen_names=("zoë",))


def rate(tab, saved, *lost):
    seats = tuple(Sums(1, Cost(decisions=50, millionths=each)) for each in lost)
    digest = Digest(seats, len(saved.match.events), zlib.crc32(saved.log.encode()), 2)
    run(tab.library.attach(DIGESTS, saved, dump_digest(digest, 0)))


@cache
def stocked():
    tab = Tab(Device())

    def add(seed, players, **details):
        match = replace(sample(seed), players=players, details=tuple(details.items()))
        return run(tab.library.file(imported(match, tab.now()))).saved

    rate(tab, add(0, ("Søren", "Zoë"), date="2019-12-07", time="18:30", event="Nordic Open"), 900_000, 520_000)
    rate(tab, add(6, ("İlkay", "Ann"), date="2019-12-07", time="09:00"), 300_000, 1_200_000)
    run(tab.review(add(1, ("Bo", "Ёлкин"), date="2021-03-01")))
    add(12, ("Cy", "Zoë"), date="2020-07-27")
    played = MatchRecord.new(Kind.COMPUTER, Match.new(Settings(7), OPENING, ("", "")), tab.now(), 1, "expert")
    rate(tab, run(tab.library.file(played)).saved, 0, 0)
    run(tab.library.file(played.after(Roll(1, (2, 1)))))
    return tab


def found(argument, preferences=MINE):
    rows = run(chosen_rows(run(all_rows(stocked().library, preferences)), Query.of(argument))).rows
    return " ".join(row.names[0] for row in rows)


def test_rows_come_by_the_date_of_the_match_and_say_how_they_were_rated():
    listed = run(latest_rows(stocked().library, MINE, 20))
    assert [(row.names[0], row.review) for row in listed.rows] == [
        ("Computer", ""),  # It has been played on since its review.
        ("Bo", f"Reviewed · Rating {250 / sum(word[0] == 'P' for word in imported(sample(1), 0).log.split()):.1f}"),
        ("Cy", "Not reviewed"),
        ("Søren", "Reviewed · Rating 5.2"),
        ("İlkay", "Reviewed · Ratings 3.0 and 12.0"),
    ]


def test_a_summary_from_the_first_release_still_finds_its_review():
    tab = Tab(Device())
    run(tab.review(saved := run(tab.library.file(imported(sample(0), 0))).saved))
    first = json.loads((ROOT / "tests/frozen/summary-v1.json").read_text())
    tab.device.database.entries[SUMMARIES, saved.id] = json.dumps(first | {"id": saved.id})
    assert run(latest_rows(tab.library, MINE, 20)).rows[0].review.startswith("Reviewed · Rating")


@pytest.mark.parametrize(
    ("argument", "names"),
    [
        ("search=Dec", "Søren İlkay"),
        ("search=7%20dec%20ZOE", "Søren"),
        ("search=soren%20nordic", "Søren"),
        ("search=ilkay", "İlkay"),
        ("search=елкин", "Bo"),
        ("search=expert%20resume", "Computer"),
        ("search=imported%202020-07", "Cy"),
        ("search=match%20to%203", "Bo"),
        ("search=5.2", "Søren"),
        ("search=(", ""),
        ("order=oldest&kind=imported", "İlkay Søren Cy Bo"),
        ("order=worst&search=2019", "İlkay Søren"),
        ("order=best&search=single", "İlkay Søren Cy"),
        ("state=unreviewed", "Cy"),
        ("state=unfinished&order=nonsense&size=x", "Computer"),
    ],
)
def test_a_query_finds_what_the_rows_show(argument, names):
    assert found(argument) == names


def test_won_and_lost_go_by_the_screen_name():
    by_result = {1: [], 0: []}
    for name, seed in (("Cy", 12), ("Søren", 0)):
        by_result[sample(seed).state.match_winner].append(name)
    assert (found("state=won").split(), found("state=lost").split()) == (by_result[1], by_result[0])


def test_search_is_in_the_language_in_use():
    german = Language("de")
    german.learn({catalogue_key("Not reviewed"): ["Nicht geprüft"]})
    use(german)
    try:
        assert found("search=gepruft", replace(MINE, language="de")) == "Cy"
    finally:
        use(ENGLISH)
    assert finder("علي ۱۴۰۳")(plain("علی 1403"))


def test_a_query_survives_the_address():
    query = Query("Zoë & 50% = #1+ ", "best", "imported", "won", 60)
    assert query.route.isascii()
    assert (Query.of(query.route.removeprefix("library=")), Query().route) == (query, "library")


def test_a_paste_is_a_match_only_if_it_has_moves_or_no_position():
    position = (ROOT / "tests/files/cases/pasted-xg.txt").read_text("utf-8") + "7 point match\n"
    match = (ROOT / "tests/files/cases/quoted.mat").read_text("utf-8")
    texts = position, match, position + match, "5 point match", "(;FF[4]GM[6])", "hello"
    assert [holds_a_match(text) for text in texts] == [False, True, True, True, True, False]
    assert (holds_an_id(position), holds_an_id("hello")) == (True, False)
