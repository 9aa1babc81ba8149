import json

import pytest

from barpoint.formats import make_mat, make_sgf, parse_id, read_match
from barpoint.rules import Double, Settings, State, Take
from barpoint.rules.time_control import forfeit
from barpoint.session.clock import Clock, clock_of, reading_of
from barpoint.session.starting import new_match
from tests.needs import ROOT
from tests.storage.devices import Device, Tab, next_event

AT_TWO_ONE = parse_id("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:1:0:7:10")


def test_only_what_goes_beyond_the_delay_comes_out_of_the_bank():
    clock = Clock(12_000, (60_000, 30_000)).after(99_000).pressed(1)
    assert (clock.after(11_000).bank(1), clock.after(11_000).delay_left) == (30_000, 1000)
    clock = clock.after(17_000).pressed(0).after(3000).pressed(1)
    assert clock.banks == (60_000, 25_000)
    assert (clock.after(36_999).overrun, clock.after(37_000).overrun, clock.after(50_000).bank(1)) == (None, 0, 0)


def stored_clock(reading):
    tab, record = Tab(Device()), new_match(AT_TWO_ONE, 0, clock=(2, 10))
    tab.store.active._write(f"barpoint.clock.{record.id}", reading)
    return clock_of(record, tab.store.clock(record))


def test_after_a_take_the_doubler_has_a_new_delay():
    record = new_match(AT_TWO_ONE, 0, clock=(2, 10))
    reading = reading_of(record, clock_of(record, None).after(3000))
    assert clock_of(record.after(Double(), Take()), reading) == Clock(2000, (10_000, 9000), 1)


def test_a_loss_on_time_survives_an_export():
    record = new_match(State(Settings(3)), 0)
    while len(record.match.events) < 4:
        record = record.after(next_event(record))
    match = record.after(forfeit(record.match.state, 1)).match
    for make in (make_mat, make_sgf):
        assert read_match(make(match).encode()).state.totals == (3, 0)


@pytest.mark.parametrize("reading", ["", "3 0 1 1 1 0 0", "1 x", "1 2 -5 1 1 0 0"])
def test_a_reading_that_cannot_be_used_gives_full_banks(reading):
    assert stored_clock(reading) == Clock(2000, (10_000, 10_000), 1)


def test_a_frozen_reading_goes_on():
    reading = json.loads((ROOT / "tests/frozen/friend-v2.json").read_bytes())["clock_reading"]
    assert stored_clock(reading) == Clock(2000, (10_000, 9000), 1, 3000, True)
