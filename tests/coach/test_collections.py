import json
import random
import re
import zlib
from dataclasses import replace

import pytest

from barpoint.coach import collection_link
from barpoint.coach.collection import (
    MAX_NOTE_CHARS,
    MOST_POSITIONS,
    Collection,
    Wording,
    dump_collection,
    load_collection,
)
from barpoint.coach.collection_link import make_collection_link, parse_collection_link
from barpoint.coach.drills import Card
from barpoint.coach.starter import STARTER
from barpoint.engine import Rollout
from barpoint.errors import BarpointError
from barpoint.features.collections.view import collection_page, collections_page
from barpoint.formats.links.base62 import encode_payload
from barpoint.rules import Double, Phase, Position, Settings, State, apply
from barpoint.storage import studies
from barpoint.ui.geometry import WIDE
from tests.coach.helpers import engine, scattered_position
from tests.needs import ROOT
from tests.storage.devices import Device, Tab, run

A, B, C = STARTER[:3]
SET = Collection.new("Primes <img> 🎲").with_position(A, "Make it.\r\nتخته نرد <script>").with_position(B, "")


def texts(collection):
    return {xgid: note.text for xgid, note in collection.notes.items()}


def test_two_devices_copies_merge_through_backups_without_loss():
    phone, laptop = Tab(Device()), Tab(Device())

    def change(tab, how):
        run(studies.change_collection(tab.library, SET.id, how))

    run(studies.add_collection(phone.library, SET.with_position(C, "Draft")))
    early = run(phone.backup())
    run(laptop.restore(early))
    change(phone, lambda kept: kept.with_position(B, "On the train").with_position(C, "Final").renamed("Primes"))
    change(laptop, lambda kept: kept.with_position(B, "At home").with_position(STARTER[3], "New").without(A))
    for _ in range(2):
        ours, theirs = run(phone.backup()), run(laptop.backup())
        for tab, backup in ((phone, theirs), (laptop, ours), (laptop, early)):
            assert not run(tab.restore(backup)).faults
        for tab in (phone, laptop):
            merged = run(studies.stored_collection(tab.library, SET.id))
            assert merged.name.text == "Primes"
            assert texts(merged) == {A: texts(SET)[A], B: "At home\nOn the train", C: "Final", STARTER[3]: "New"}


def test_a_note_that_was_cleared_stays_cleared_and_one_that_went_back_is_kept():
    first = Wording("one")
    assert first.changed("").merged(first, "|").text == first.merged(first.changed(""), "|").text == ""
    assert first.changed("two").changed("one").merged(first.changed("two"), "|").text == "one|two"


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
    wordy = replace(big, notes={xgid: Wording(rng.randbytes(40).hex()) for xgid in big.notes})
    with pytest.raises(BarpointError, match="too long for a link"):
        make_collection_link(wordy)


def packed(*data):
    return encode_payload(1, zlib.compress(json.dumps(data).encode()))


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (make_collection_link(SET)[:-9], "cut off"),
        (encode_payload(2, b""), "newer version"),
        (encode_payload(1, b"junk"), "does not hold a collection"),
        (packed(SET.id, "x", [A], [" " * collection_link.MAX_UNPACKED_BYTES]), "does not hold a collection"),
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


def test_bad_input_is_refused_and_words_stay_text():
    for refused in (lambda: SET.renamed(" "), lambda: SET.with_position(C, "x" * (MAX_NOTE_CHARS + 1))):
        with pytest.raises(BarpointError):
            refused()
    for damage in ({"name": "x"}, {"positions": {A: [1, []]}}, {"id": 3}, {"version": 2}):
        with pytest.raises(BarpointError):
            load_collection(json.dumps(json.loads(dump_collection(SET)) | damage))
    marred = SET.with_position("no XGID", "")
    pages = collections_page([marred]), *(collection_page(marred, WIDE, 9, is_own) for is_own in (False, True))
    assert not any("<img" in page or "<script" in page for page in pages)


def test_a_first_version_collection_and_link_still_open():
    frozen = json.loads((ROOT / "tests/frozen/collection-v1.json").read_text("utf-8"))
    stored, sent = load_collection(json.dumps(frozen["stored"])), parse_collection_link(frozen["link"])
    assert (stored.id, stored.name.text, texts(stored)) == (sent.id, "Zoë’s primes", texts(sent))
    assert list(texts(sent).values()) == ["Make the 5 point.\nAlways.", ""] and stored.name.earlier


def test_a_rollout_is_found_from_either_seat_and_the_longer_copy_survives_a_restore():
    state = State(Settings(0), Position.of({6: 2, 2: 1}, {5: 2, 4: 1}), 0, Phase.ROLL)
    phone, laptop, rollout = Tab(Device()), Tab(Device()), run(Rollout.begin(engine(), state, trials=72))
    for tab, trials in ((phone, 72), (laptop, 108)):
        rollout.extend(trials)
        run(rollout.finish(engine()))
        run(studies.keep_rollout(tab.library, rollout))
    backups = run(laptop.backup()), run(phone.backup())
    for tab, backup in zip((phone, laptop), backups, strict=True):
        run(tab.restore(backup))
        (found,) = run(studies.rollouts_of(tab.library, apply(replace(state, turn=1), Double())))
        assert found.cube == rollout.cube and found.played == 108
    assert run(studies.rollouts_of(phone.library, replace(state, position=state.position.turned()))) == []
