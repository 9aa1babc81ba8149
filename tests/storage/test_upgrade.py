"""What each release stored opens whole. Each sample was written by that release's own code."""

import json

import pytest

from barpoint.coach.collection import parse_collection_link
from barpoint.coach.drills import Card
from barpoint.formats import make_mat
from barpoint.formats.links.match import parse_link
from barpoint.formats.log import make_log
from barpoint.storage.collection_store import all_collections
from barpoint.storage.object_stores import DRILLS, MATCHES, OLD_RATINGS, REVIEWS
from tests.needs import ROOT
from tests.storage.devices import Device, Tab, figures, run


def frozen(name):
    return json.loads((ROOT / "tests/frozen" / name).read_text("utf-8"))


def device_of(sample):
    device = Device()
    device.local_storage.update(sample["local_storage"])
    device.database.entries = {(store, key): text for store, key, text in sample["database"]}
    return device


@pytest.mark.parametrize("way", ["in place", "in place, full", "by backup", "by backup, onto itself"])
def test_a_device_of_release_83b0012_shows_what_it_showed(way):
    sample = frozen("device-83b0012.json")
    tab, shown = Tab(Device() if way == "by backup" else device_of(sample)), sample["shown"]
    tab.device.database.is_full = "full" in way
    if "backup" in way:
        assert run(tab.restore(sample["backup"].encode())).faults == []
    total, _, deck, stats = figures(tab)
    assert (len(stats.summaries), total.matches, list(total.total)) == (3, shown["matches"], shown["total"])
    assert {card.xgid: [card.tries, card.streak, card.due] for card in deck} == {
        xgid: row[:3] for xgid, row in shown["drills"].items()
    }
    assert [card.loss for card in deck] == pytest.approx([shown["drills"][card.xgid][3] for card in deck], abs=0.0011)
    assert [(each.name, *each.notes.values()) for each in run(all_collections(tab.library))] == [
        ("Week 1", "Make the point.")
    ]
    preferences = tab.store.active.preferences()
    assert (preferences.theme, set(preferences.lessons_passed.split())) == ("linen", {"move", "hit"})
    if "backup" not in way:  # That release's backups left clocks out.
        match_id, banks, *rest = shown["clock"]
        assert list(tab.store.clock(run(tab.store.find(match_id)))[1:5]) == [tuple(banks), *rest]
    assert tab.warnings == []


def test_a_review_a_rating_and_a_drill_of_release_5418a8c_count_with_no_digest():
    sample, tab = frozen("coach-v1.json"), Tab(Device())
    match = parse_link(sample["match"])
    run(tab.take_in(make_mat(match)))
    (match_id,) = tab.device.texts(MATCHES)
    record = json.loads(tab.device.texts(MATCHES)[match_id]) | {"log": make_log(match.events)}
    stored = {
        (MATCHES, match_id): record,
        (REVIEWS, match_id): sample["review"],
        (OLD_RATINGS, match_id): sample["report"],
        (DRILLS, sample["card_key"]): sample["card"],
    }
    tab.device.database.entries = {key: json.dumps(data) for key, data in stored.items()}
    total, _, deck, stats = figures(Tab(tab.device))
    assert [(each.seat, each.summary.is_reviewed) for each in stats.matches] == [(sample["report"]["seat"], True)]
    assert total.total.errors + total.total.blunders == sum(card.loss > 0 for card in deck) > 0
    assert [card.due for card in deck if card.key == Card(sample["card"]["xgid"]).key] == [sample["card"]["due"]]


def test_this_releases_formats_open():
    sample = frozen("device-v3.json")
    tab = Tab(device_of(sample))
    total, _, deck, stats = figures(tab)
    assert [list(total.total), len(deck), [each.chosen_seat for each in stats.summaries]] == sample["shown"]
    assert [list(each.notes.values()) for each in run(all_collections(tab.library))] == [["One\nTwo"]]
    assert parse_collection_link(sample["collection_link"]) == run(all_collections(tab.library))[0]
    assert [tab.store.clock(each).is_paused for each in tab.device.matches().values() if each.clock] == [True]
