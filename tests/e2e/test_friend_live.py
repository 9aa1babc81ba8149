"""Live games through real relays, from one link."""

import json

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

from barpoint.site.relays import with_relays
from tests.e2e import drivers, relaying
from tests.e2e.friends import INSTANT, LAST_ROLLS, copied, follow, heading, invite, join, logs, person, state_of
from tests.e2e.live_play import Seat, SeleniumSeat, act, doubles_once, play_out, play_turn, who_acts
from tests.e2e.playing import button, check_axe, go, xgid
from tests.e2e.test_other_browsers import Player
from tests.e2e.visits import PHONE

SHARE_SHEET = "navigator.share = async () => {};"
SLOW_CLOCK = "{ const now = Date.now; Date.now = () => now() - 7_200_000; }"


@pytest.fixture
def relays(request, host, site):
    with relaying.running(*request.param) as relays:
        host.site = with_relays(site, [relay.url for relay in relays])
        yield relays


def through(*kinds):
    return pytest.mark.parametrize("relays", [kinds], ids=[", ".join(kinds)], indirect=True)


@through("nostr-relay")
def test_a_match_from_one_link_with_a_watcher_a_relay_that_stops_and_a_rematch(visitor, host, relays):
    visitor.allow(relaying.REFUSED)
    traffic = []
    ann = person(visitor, f"#friends={LAST_ROLLS}", watch=lambda page: traffic.append(relaying.Traffic(page)))
    expect(ann.get_by_text("see your IP address")).to_be_visible()
    check_axe(ann)
    assert traffic[0].sockets == [] and not [name for name in host.served if name.startswith("assets/relays")]
    bob = person(visitor, invite(ann, "Ann"), size=PHONE)
    check_axe(bob)
    join(bob, "Bob")
    for page in (ann, bob):
        expect(page.locator("#far .presence")).to_have_text("here")
    expect(ann).to_have_title("Your turn · Barpoint")
    expect(bob.locator("#status")).to_contain_text("Delivered")
    button(ann, "Menu").click()
    watcher, seats = person(visitor, copied(ann, "Copy a link to watch")), (Seat(ann), Seat(bob))
    play_turn(seats)
    who_acts(seats)
    relays[0].stop()
    act(Seat(bob), doubles_once)
    expect(bob.locator("#status")).to_contain_text("No relay has taken your turn")
    check_axe(bob)
    follow(ann, copied(bob, "Copy reply"))
    relaying.start(*relays)
    play_out(seats, doubles_once)
    assert logs(ann) == logs(bob)
    expect(watcher.locator("#notice")).to_contain_text("wins the match")
    assert xgid(watcher) == xgid(bob)
    events = traffic[0].events.values()
    assert not any("Ann" in json.dumps(event["tags"]) or "link" in event["content"][:30] for event in events)

    button(bob, "Rematch").click()
    expect(ann.get_by_text("Bob wants a rematch")).to_be_visible()
    button(ann, "Rematch").click()
    expect(heading(ann)).to_have_text("Your turn")


@through("plain")
def test_a_match_of_portes_has_no_cube_and_the_winner_of_a_game_starts_the_next(visitor, relays):
    ann = person(visitor, size=PHONE, script=SHARE_SHEET)
    ann.get_by_role("radio", name="Portes").check()
    ann.get_by_role("radio", name="3", exact=True).check()
    bob = person(visitor, invite(ann, "Ann"))
    expect(bob.get_by_text("Portes · Match to 3 · No cube")).to_be_visible()
    join(bob, "Bob")
    seats, done = (Seat(ann), Seat(bob)), []
    while (seat := who_acts(seats)).prompt()[0] != "next_game":
        done.append(act(seat))
    assert set(done) == {"done"}, "with no cube, the dice roll by themselves"
    assert [act(seat) for seat in seats] == ["next_game"] * 2
    starter = who_acts(seats).page
    loser, state = bob if starter is ann else ann, state_of(starter)
    assert state.scores[state.turn] in (1, 2) and state.scores[1 - state.turn] == 0

    button(loser, "Menu").click()
    button(loser, "Resign…").click()
    expect(loser.get_by_role("dialog")).not_to_contain_text("backgammon")
    loser.get_by_role("button", name="loses the match").click()
    expect(starter.locator("#notice")).to_contain_text("You win the match")
    expect(loser.locator("#notice")).to_contain_text("wins the match")
    assert logs(ann) == logs(bob)


@through("plain")
def test_firefox_plays_chromium_and_then_loses_on_time(visitor, relays):
    ann = person(visitor, f"#friends={LAST_ROLLS}")
    with drivers.firefox() as driver:
        bob = Player(driver)

        def accept(link):
            driver.execute_script("location.href = arguments[0]", link)
            field = bob.until("document.querySelector('[data-submit=accept_and_play] input')")
            field.send_keys("Bob", Keys.ENTER)

        bob.visit(visitor.host.url)
        driver.execute_script("localStorage['barpoint.preferences'] = JSON.parse(arguments[0])", INSTANT)
        accept(invite(ann, "Ann"))
        assert "take" in play_out((Seat(ann), SeleniumSeat(bob)), doubles_once)

        go(ann, f"friends={LAST_ROLLS.replace(':1:00:', ':-1:00:')}")
        ann.get_by_text("More options").click()
        ann.get_by_role("switch", name="Clock").check()
        ann.get_by_label("Minutes each").fill("2")
        accept(invite(ann, "Ann"))
        expect(ann.locator("#far .clock.running")).to_be_visible()
        driver.execute_script("const now = window.Date.now; window.Date.now = () => now() + 140_000")
        expect(ann.locator("#notice")).to_contain_text("You win the matchThe clock ran out.")
        bob.until("notice.textContent.includes('Ann wins the match')")
        bob.expect_no_problems()


@through("proof of work", "rate limit", "ten subscriptions", "slow")
def test_a_match_through_relays_that_refuse_limit_and_dawdle_with_a_wrong_clock(visitor, relays):
    traffic = []
    ann = person(visitor, f"#friends={LAST_ROLLS}", watch=lambda page: traffic.append(relaying.Traffic(page)))
    bob = person(visitor, invite(ann, "Ann"), size=PHONE, script=SLOW_CLOCK)
    join(bob, "Bob")
    assert "take" in play_out((Seat(ann), Seat(bob)), doubles_once)
    assert logs(ann) == logs(bob)
    assert sorted(traffic[0].sockets) == sorted(f"{relay.url}/" for relay in relays), "no socket was closed"
    assert traffic[0].sent_to[relays[0].url] == 1

    button(bob, "Menu").click()
    bob.get_by_role("link", name="Check the connection").click()
    rows = bob.locator(".relay-reports li")
    expect(rows.nth(0)).to_contain_text("It asks for proof of work")
    expect(rows.nth(2)).to_contain_text("Took a message Passed it on Kept it")
    expect(bob.get_by_role("dialog")).to_contain_text("This device’s clock is out by 7,")
    check_axe(bob)
