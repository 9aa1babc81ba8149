"""Games by links, on a site with no relays: the good links, the bad, and those that arrive in the wrong place."""

import random
from dataclasses import replace
from urllib.parse import quote

import pytest

from barpoint.formats import make_play
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.friend import inviting
from barpoint.friend.decisions import Question
from barpoint.friend.recovery import make_code
from barpoint.friend.terms import CubeMode, Terms
from barpoint.rules import Ending
from barpoint.rules.rule_sets import Rules
from tests.friend.helpers import (
    GAME,
    QUICK,
    RACE,
    answered,
    begin,
    exchange,
    first,
    forged,
    has_choice,
    opened,
    plays,
    steady,
    with_chain,
)
from tests.screens.fakes import FakeDevice
from tests.screens.friends import LAST_ROLLS, People, copied, follow, invite, join, menu, paste, play_turn
from tests.screens.window import Window


@pytest.fixture
def people():
    with People(live=False) as people:
        yield people


def turn(game):
    return f"turn={game.link}"


def type_play(window, game, choice=0):
    window.type_moves(make_play(game.dealer.state.position, plays(game)[choice].steps))


def test_a_match_from_a_position_by_links_and_a_rematch_with_the_same_sides(people):
    assert "cannot start with a resignation" in people.open("friends=4HPwATDgc/ABMA:MCHgAAAAAAAE").text
    ann = people.open("friends=" + LAST_ROLLS.replace(":1:1:0:3:", ":6:5:0:7:").replace(":1:00:", ":-1:00:"))
    bob = people.open(invite(ann, "Ann"))
    assert "The score starts at 5 for you and 6 for Ann. Post-Crawford" in bob.text
    join(bob, "Bob")
    assert bob.model.game.history.terms.cube is CubeMode.STRICT
    start, reader, sender = bob.view.state, ann, bob
    while "Copy reply" in sender.labels:
        follow(reader, copied(sender, "Copy reply"))
        assert not reader.display.dialog
        play_turn(reader)
        reader, sender = sender, reader
    assert ann.view.title == bob.view.title == "Finished" and ann.view.state == bob.view.state
    bob.click("Rematch")
    follow(ann, copied(bob, "Copy invitation"))
    assert "Bob wants a rematch" in ann.text
    ann.click("Accept and play")
    follow(bob, copied(ann, "Copy reply"))
    assert (bob.view.state.position, bob.view.state.scores[0]) == (start.position, start.scores[1])


def test_the_form_takes_the_set_up_sheets_choices_and_names_an_empty_folded_field(people):
    ann = people.open("friends=rules=portes&length=5&cube=on&clock=on")
    ann.fill("name", "Ann")
    ann.fill("minutes", "")
    ann.click("Make an invitation")
    assert "A clock has a delay of up to" in ann.text
    bob = people.open(invite(ann, "Ann", minutes="3", quick=True))
    assert bob.model.invitation.terms == Terms(5, CubeMode.QUICK, delay=12, bank=180, rules=Rules.PORTES)
    assert "Portes" in bob.text and "cheat could peek" in bob.text


@pytest.mark.parametrize(("field", "value"), [("delay", ""), ("delay", "x"), ("minutes", " "), ("minutes", "-1")])
def test_a_folded_field_that_cannot_be_read_is_named_and_stops_nothing_once_the_clock_is_off(people, field, value):
    ann = people.open()
    for name, each in {"name": "Ann", "clock": True, field: value}.items():
        ann.fill(name, each)
    ann.click("Make an invitation")
    assert "A clock has a delay of up to" in ann.text
    assert invite(ann, "Ann", clock=False)


def test_the_form_starts_with_the_players_usual_rules_and_never_with_a_money_session(people):
    ann = people.open("")
    ann.do(ann.app.set_preferences, {"rules": "tavla"})
    ann.go("friends")
    assert ann.model.terms() == Terms(5, rules=Rules.TAVLA)
    ann.go("friends=rules=standard&length=0")
    assert ann.model.terms() == Terms()


def test_a_device_with_a_share_sheet_can_still_copy_each_link(people, monkeypatch):
    monkeypatch.setattr(FakeDevice, "can_share", True)
    ann = people.open()
    bob = people.open(invite(ann, "Ann"))
    join(bob, "Bob")
    assert "Send invitation" in ann.labels and {"Send reply", "Copy reply"} <= set(bob.labels)


def test_a_site_with_no_relays_says_so_in_place_of_the_check(people):
    assert "uses no relays" in people.open("relays").text


def test_a_link_in_the_wrong_browser_offers_to_watch_recover_or_ask(people):
    sender, before, game = first(has_choice)
    old = people.seat(before)
    menu(old, "Recovery code")
    new = people.open(turn(sender))
    assert copied(new, "Copy this link").replace("-", "").endswith(sender.link)
    new.click("Watch the game")
    assert new.view.state.dice is None
    paste(new, copied(old, "Copy the code"))
    follow(new, turn(sender))
    assert "This copy may be out of date" in new.text and new.view.state == game.match.state

    friend, new = people.seat(sender), people.open(turn(sender))
    new.click(f"Carry on here as {game.name}")
    follow(friend, copied(new, "Copy request"))
    assert "Their next roll will be thrown again" in friend.text
    friend.click("Accept")
    handover = copied(friend, "Copy reply")
    follow(new, handover)
    assert new.view.title == "Your turn"

    follow(old, handover)
    old.click("No")
    follow(friend, copied(old, "Copy reply"))
    assert "This game is disputed" in friend.text


def test_a_second_acceptance_asks_for_the_guests_seat(people):
    host, guest = begin(seed=2)
    ann, late = people.seat(answered(opened(host, guest.link), steady, random.Random(0))), people.open(turn(host))
    join(late, "Robert")
    follow(ann, copied(late, "Copy reply"))
    assert (
        "Robert has also accepted" in ann.text and "Bob accepted it first" in ann.text and "this code" not in ann.text
    )
    ann.click("Accept")
    follow(late, copied(ann, "Copy reply"))
    assert late.view.title == "Your turn"


def test_a_turn_is_played_out_keeps_its_steps_and_is_answered_once(people):
    sender, before, game = first(has_choice)
    window = people.seat(before)
    follow(window, turn(sender))
    assert window.display.frames and "Hint" not in window.labels
    stale = Window(window.route, window.profile)
    window.profile.tabs.remove(stale.device.tab)
    type_play(window, game)
    window.reload()
    window.click("Done")
    assert (window.view.title, window.display.focused) == ("Send your reply", "#send")
    window.click("QR code")
    window.click("Mark as sent")
    assert window.view.title == f"{game.friend}’s turn"
    link = copied(window, "Copy again")
    type_play(stale, game, 1)
    stale.click("Done")
    assert "answered in another tab" in stale.toast and copied(stale, "Copy again") == link


def test_each_bad_link_has_its_message_and_leaves_the_game_alone(people):
    sender, before, game = first(has_choice)
    one, other = (game.after(play) for play in plays(game)[:2])
    known, history, text = opened(sender, one.link), one.history, one.link
    chains = with_chain(history, one.seat, (*history.chains[one.seat][:-1], bytes(16)))
    refusals = {
        text[:-12]: "cut off",
        text[:20] + text[20:].swapcase(): "altered",
        encode_payload(4, decode_payload(text, 3)[1]): "newer version",
        forged(history, chains=chains): "not the ones promised",
        "A" * 200_000: "too long",
        before.link: "old link",
        other.link: "two different replies",
        forged(history, names=("Eve", "Eve")): "rewritten",
    }
    window = people.seat(known)
    stored = dict(window.profile.database.entries)
    for link, words in refusals.items():
        window.go(f"turn={link}")
        assert words in window.text
    assert window.profile.database.entries == stored
    window.click("Show the game")
    play_turn(window)
    follow(window, copied(window, "Copy reply"))
    assert "your own link" in window.text
    paste(window, make_code(known.after(plays(known)[1])))
    assert "Open your friend’s newest link" in window.text


def test_a_pasted_message_opens_its_link_and_names_stay_text(people):
    name, window = "<img src=x><b>Al", people.open()
    link = f"https://barpoint.example/#{turn(inviting.invite(name, GAME, bytes(16)))}"
    paste(window, "hello")
    assert window.display.dialog and window.model.error
    paste(window, f"Play me ({link[:-40]}\n> {quote(link[-40:] + '.')}).")
    assert f"{name} invites you" in window.text
    join(window, "<i>Bo")
    window.go("friends")
    assert name in window.text


def test_resigning_and_removing_with_undo(people):
    sender, _, game = first(lambda game: game.question is Question.CUBE, QUICK)
    window = people.seat(game)
    menu(window, "Resign…")
    assert "takes effect at once" in window.text and "loses the match" in window.text
    window.click("A gammon: 2 points")
    reply = copied(window, "Copy reply").partition("=")[2]
    follow(window, turn(answered(opened(sender, reply), steady, random.Random(0))))
    assert f"{game.friend} wins" in window.text
    window.click("Next game")
    assert window.view.state.scores[sender.seat] == 2
    menu(window, "Remove this game…", "Remove")
    assert game.friend not in window.text
    window.click("Undo")
    assert window.model.game.id == game.id


def test_the_clock_runs_from_when_the_turn_is_shown_even_with_the_page_closed(people):
    waiting, _, game = first(has_choice, Terms(5, delay=10, bank=60))
    for seconds, bank in ((25, 45), (80, 0)):
        window = people.seat(game)
        window.wait(1)
        route = window.route
        window.close()
        window.wait(seconds)
        window = Window(route, window.profile)
        if bank:
            type_play(window, game)
            window.click("Done")
        after = opened(waiting, window.model.game.link)
        assert after.history.banks[game.seat] == pytest.approx(bank * 1000, abs=1000)
        assert bank or after.match.state.result.ending is Ending.AWARDED


def left_alone(people, game, **preferences):
    window = people.seat(game)
    window.do(window.app.set_preferences, preferences)
    window.wait(10)
    return window.model.game


def test_a_forced_play_is_made_only_if_the_player_has_asked_and_no_option_gives_up_the_cube(people):
    forced = next(game for _, _, game in exchange(RACE) if game.question and len(plays(game)) == 1)
    assert not left_alone(people, forced).has_reply
    for option in ("auto_forced", "auto_bear_off"):
        assert left_alone(people, forced, **{option: True}).link == forced.after(plays(forced)[0]).link
    terms = replace(RACE, length=3, cube=CubeMode.STRICT, start=RACE.start.replace(":1:10", ":3:10"))
    game = first(lambda game: game.question is Question.CUBE, terms)[2]
    assert left_alone(people, game, auto_roll=True, auto_bear_off=True, auto_forced=True) == game
