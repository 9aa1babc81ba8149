import json
import random
import re
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from barpoint.coach.collection import (
    MAX_NOTE_CHARS,
    MOST_POSITIONS,
    Collection,
    dump_collection,
    load_collection,
    make_collection_link,
    parse_collection_link,
)
from barpoint.coach.drills import Card
from barpoint.coach.starter import STARTER
from barpoint.engine import Rollout
from barpoint.errors import BarpointError
from barpoint.formats.links.base62 import encode_payload
from barpoint.formats.links.packed_json import MAX_UNPACKED_BYTES
from barpoint.rules import Double, Phase, Position, Settings, State, apply
from barpoint.storage.collection_store import find_collection, save_collection
from barpoint.storage.rollouts import rollouts_of, save_rollout
from tests.coach.helpers import engine, scattered_position
from tests.needs import ROOT
from tests.storage.devices import Device, Tab, run

A, B, C = STARTER[:3]
SET = Collection.new("Primes <img> 🎲").with_position(A, "Make it.\r\nتخته نرد <script>").with_position(B, "")


def sent(collection):
    return parse_collection_link(make_collection_link(collection))


def merged_in(tab, *copies):
    for each in copies:
        run(save_collection(tab.library, each))
    return run(find_collection(tab.library, copies[0].id))


def test_a_set_that_is_corrected_and_sent_again_replaces_the_pupils():
    first = Collection.new("Week 1").with_position(A, "Take point is 25%.").with_position(B, "Gone")
    second = first.renamed("Week 2").with_position(A, "Take point is 36%.").without(B).with_position(C, "")
    for links in ((first, second), (second, first), (first, second, first)):
        pupils = merged_in(Tab(Device()), *map(sent, links))
        assert (pupils.name, pupils.notes) == ("Week 2", {A: "Take point is 36%.", C: ""})


def test_a_note_edited_in_two_tabs_keeps_both_edits_until_it_is_edited_again():
    one = Tab(Device())
    merged_in(one, SET, SET.with_position(B, "On the train"))
    both = merged_in(Tab(one.device), SET.with_position(B, "At home"))
    assert both.notes[B] == "At home\nOn the train"
    assert merged_in(one, both.with_position(B, "Settled"), both).notes[B] == "Settled"


def test_a_removal_can_be_undone_in_place_and_gives_way_to_an_edit_made_meanwhile():
    removed = SET.without(A)
    assert list(SET.merged(removed).merged(removed.with_position(A, SET.notes[A])).notes.items()) == [
        *SET.notes.items()
    ]
    assert removed.merged(SET.with_position(A, "Better")).notes[A] == "Better"


@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), st.sampled_from([None, "", "one", "two", 7])), max_size=12)
)
def test_copies_merge_alike_in_any_order(history):
    copies = [SET]
    for one, other, note in history:
        copy, rival = copies[one % len(copies)], copies[other % len(copies)]
        copies.append(
            copy.merged(rival) if note == 7 else copy.without(B) if note is None else copy.with_position(B, note)
        )
        assert copies[-1].merged(copy) == copies[-1] == sent(copies[-1]) == load_collection(dump_collection(copies[-1]))
    a, b, c = copies[-1], copies[len(copies) // 2], copies[len(copies) // 3]
    assert a.merged(b) == b.merged(a) and a.merged(b).merged(c) == a.merged(b.merged(c))


def test_the_largest_collection_fits_one_link_with_no_long_run():
    rng, big = random.Random(1), SET
    while len(big.notes) < MOST_POSITIONS:
        state = State(Settings(0), scattered_position(rng), 1, Phase.PLAY, (3, 1))
        big = big.with_position(xgid, "") if (xgid := Card.of(state).xgid) and Card(xgid).is_sound else big
    link = make_collection_link(big)
    assert max(map(len, re.split("[^0-9A-Za-z]", link))) < 200
    assert parse_collection_link(f"{link}).") == big
    with pytest.raises(BarpointError, match="up to 1,000 positions"):
        big.with_position(C, "")
    wordy = replace(big, entries={xgid: note.changed(rng.randbytes(40).hex()) for xgid, note in big.entries.items()})
    with pytest.raises(BarpointError, match="too long for a link"):
        make_collection_link(wordy)


def packed(*data):
    return encode_payload(1, zlib.compress(json.dumps(data).encode()))


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (make_collection_link(SET)[:-9], "cut off"),
        (encode_payload(3, b""), "newer version"),
        (encode_payload(1, b"junk"), "does not hold a collection"),
        (packed(SET.id, "x", [A], [" " * MAX_UNPACKED_BYTES]), "does not hold a collection"),
        (packed(SET.id, "x", [A], [7]), "does not hold a collection"),
        (packed(SET.id, "x", [A] * 1001, [""] * 1001), "up to 1,000"),
        (packed(SET.id, "x", [A[:20]], [""]), "XGID is cut off"),
        (packed("a&b", "x", [], []), "“id”"),
    ],
    ids=range(8),
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    with pytest.raises(BarpointError, match=cause):
        parse_collection_link(link)


def test_bad_input_is_refused():
    for refused in (lambda: SET.renamed(" "), lambda: SET.with_position(C, "x" * (MAX_NOTE_CHARS + 1))):
        with pytest.raises(BarpointError):
            refused()
    for damage in ({"name": 5}, {"positions": {A: [1, []]}}, {"id": 3}, {"version": 3}):
        with pytest.raises(BarpointError):
            load_collection(json.dumps(json.loads(dump_collection(SET)) | damage))


def test_a_first_version_collection_and_link_still_open():
    frozen = json.loads((ROOT / "tests/frozen/collection-v1.json").read_text("utf-8"))
    stored, link = load_collection(json.dumps(frozen["stored"])), parse_collection_link(frozen["link"])
    assert (stored.id, stored.name, stored.notes) == (link.id, "Zoë’s primes", link.notes)
    assert list(link.notes.values()) == ["Make the 5 point.\nAlways.", ""] and stored.title.replaced


def test_a_second_version_collection_and_link_open_with_their_removals_and_crossed_edits():
    frozen = json.loads((ROOT / "tests/frozen/collection-v2.json").read_text("utf-8"))
    stored = load_collection(json.dumps(frozen["stored"]))
    assert stored == parse_collection_link(frozen["link"]) and len(stored.entries) == 3
    assert (stored.name, list(stored.notes.values())) == ("Zoë’s week 2", ["Block.\nAttack.", ""])


def test_a_rollout_is_found_from_either_seat_and_the_longer_copy_survives_a_restore():
    state = State(Settings(0), Position.of({6: 2, 2: 1}, {5: 2, 4: 1}), 0, Phase.ROLL)
    phone, laptop, rollout = Tab(Device()), Tab(Device()), run(Rollout.begin(engine(), state, trials=72))
    for tab, trials in ((phone, 72), (laptop, 108)):
        rollout.extend(trials)
        run(rollout.finish(engine()))
        run(save_rollout(tab.library, rollout))
    backups = run(laptop.backup()), run(phone.backup())
    for tab, backup in zip((phone, laptop), backups, strict=True):
        run(tab.restore(backup))
        (found,) = run(rollouts_of(tab.library, apply(replace(state, turn=1), Double())))
        assert found.cube == rollout.cube and found.played == 108
    assert run(rollouts_of(phone.library, replace(state, position=state.position.turned()))) == []
