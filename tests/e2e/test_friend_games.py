"""Whole games between two browser profiles."""

import pytest
from playwright.sync_api import expect

from barpoint.friend.link import parse_turn_link
from barpoint.rules import Double, Drop, Ending, Take
from tests.e2e.friends import accept, copied, follow, heading, invite, named, person, state_of, type_play
from tests.e2e.visits import PHONE

CHOICES = (
    "#dock [data-do=done], #dock [data-do=roll], #dock [data-do=take], #send, [data-do=next_game], [data-do=rematch]"
)


def take_turn(page):
    """The reply, or None at the end. Doubles at once; the first double of a match is passed and the rest taken."""
    while True:
        expect(page.locator(CHOICES).first).to_be_visible()
        offered = page.locator(CHOICES).evaluate_all("nodes => nodes.map((node) => node.dataset.do)")[0]
        if offered == "rematch":
            return None
        if offered == "send":
            return copied(page, "Copy reply")
        if offered == "done":
            type_play(page)
        elif offered == "roll":
            named(page, "Double" if wants_to_double(state_of(page)) else "Roll").click()
        elif offered == "take":
            named(page, "Pass" if state_of(page).scores == (0, 0) else "Take").click()
        else:
            named(page, "Next game").click()
        expect(page.locator(f"[data-do={offered}]")).to_have_count(0)


def wants_to_double(state):
    """Not on a player's first turns, so that declining is played too."""
    return state.position.mover[13] < 5 or state.position.mover[24] < 2


def play_out(visitor, length, cube):
    ann = person(visitor)
    bob = person(visitor, invite(ann, "Ann", length, cube), size=PHONE)
    expect(bob.get_by_role("heading", name="Ann invites you to play backgammon")).to_be_visible()
    links, reader, sender = [accept(bob, "Bob")], ann, bob
    while True:
        follow(reader, links[-1])
        if not (reply := take_turn(reader)):
            break
        links.append(reply)
        reader, sender = sender, reader
    match = parse_turn_link(links[-1].partition("turn=")[2]).match
    winner = match.state.match_winner
    for seat, page in enumerate((ann, bob)):
        expect(heading(page)).to_have_text("Finished")
        expect(page.locator("#notice h2")).to_contain_text(
            "You win" if seat == winner else f"{match.players[winner]} wins"
        )
    return ann, bob, match, [link.partition("#")[2] for link in links]


def test_two_browsers_finish_a_game_and_begin_a_rematch(visitor):
    ann, bob, match, links = play_out(visitor, "1", None)
    assert match.state.result.ending is Ending.BORNE_OFF
    assert len(links[len(links) // 2]) < 300

    named(bob, "Rematch").click()
    ann.goto(copied(bob, "Copy invitation"))
    expect(ann.get_by_role("heading", name="Bob wants a rematch")).to_be_visible()
    expect(ann.get_by_label("Your name")).to_have_value("Ann")
    follow(bob, accept(ann, "Ann"))
    expect(bob.locator("#far")).to_contain_text("Ann")


@pytest.mark.parametrize("cube", ["Strict"])
def test_two_browsers_finish_a_cubeful_match(visitor, cube):
    _, _, match, _ = play_out(visitor, "3", cube)
    assert {Double(), Drop(), Take()} <= set(match.events)
    assert match.state.game > 0
