"""Live games as their players and watchers see them."""

import pytest

from barpoint.components.friend_games import follow_waiting
from barpoint.components.match_form import DIFFERENCES
from barpoint.friend.terms import CubeMode
from barpoint.rules.rule_sets import Rules
from barpoint.storage import friend_games
from tests.screens.friends import (
    LAST_ROLLS,
    People,
    act,
    click,
    copied,
    follow,
    invite,
    join,
    menu,
    play_out,
    play_turn,
)
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

TWO_GAMES = "friends=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:5:10"
LAST_GAME = f"friends={LAST_ROLLS.replace(':1:1:0:3:', ':2:2:0:3:')}"
CLOCK = {"clock": True, "delay": "10", "minutes": "1"}


@pytest.fixture
def people():
    with People() as people:
        yield people


def waiting(window):
    async def first():
        return await anext(follow_waiting(window.app))

    return [(game.name, game.why) for game in window.do(first)]


def filed(window):
    async def match():
        (record,), _ = await friend_games.current(library := await window.app.store.library())
        return await library.get(record.game.id)

    return window.do(match)


def watch_link(window):
    window.click("Menu")
    return copied(window, "Copy a link to watch")


def test_a_match_from_one_link_with_the_strict_cube_and_then_a_rematch(people):
    ann, bob, _ = people.start()
    assert ann.model.game.history.terms.cube is CubeMode.STRICT
    assert (ann.view.title, bob.view.status) == ("Your turn", "Delivered. Waiting for Ann.")
    assert "here" in ann.view.badges[1]
    ann.click("Say something")
    click(ann, "Good luck!")
    assert bob.toast.startswith("Ann: Good luck!")
    bob.go("")
    click(ann, "Double")
    click(bob, "Your turn")
    assert bob.model.connection.phrase is None
    play_out(ann, bob)
    assert filed(ann).log == filed(bob).log
    bob.click("Rematch")
    bob.wait(1)
    assert "Bob wants a rematch" in ann.text and "Waiting for Ann to accept" in bob.text
    click(ann, "Rematch")
    assert ann.model.game.id == bob.model.game.id and ann.view.title == "Your turn"


def test_offers_of_a_rematch_that_cross_lead_to_one_game(people):
    ann, bob, _ = people.start()
    play_out(ann, bob)
    ann.click("Rematch")
    click(bob, "Rematch")
    bob.wait(2)
    assert ann.model.game.id == bob.model.game.id and not ann.model.game.dealer.is_over


def test_an_ending_and_a_rematch_leave_a_sign_for_a_player_who_was_away(people):
    ann, bob, _ = people.start(LAST_GAME)
    bob.close()
    menu(ann, "Resign…", "loses the match")
    bob = Window("", bob.profile)
    bob.wait(1)
    click(bob, "See the result")
    assert "You win the match" in bob.text and waiting(bob) == []
    bob.close()
    click(ann, "Rematch")
    bob = Window("", bob.profile)
    bob.wait(1)
    assert "Wants a rematch" in bob.text


def test_a_refused_resignation_is_reported_in_turn_and_out_of_turn(people):
    ann, bob, _ = people.start(TWO_GAMES)
    for resigner, other in ((ann, bob), (bob, ann)):
        menu(resigner, "Resign…", "A single game")
        click(other, "Play on")
        assert "has refused your resignation" in resigner.view.status
        assert "has refused your resignation" in resigner.toast
    play_turn(ann)
    assert bob.view.title == "Your turn" and "has refused your resignation" in bob.view.status


def test_a_resignation_that_was_refused_while_its_player_was_away_is_reported_on_return(people):
    ann, bob, _ = people.start(TWO_GAMES)
    menu(ann, "Resign…", "A single game")
    route = ann.route
    ann.close()
    click(bob, "Play on")
    ann = Window(route, ann.profile)
    ann.wait(1)
    assert "Bob has refused your resignation" in ann.view.status


def test_the_host_is_asked_about_their_seat_with_the_same_code_and_their_refusal_stands(people):
    ann, bob, link = people.start(names=("Sam", "sam"))
    private = people.open(link)
    assert {"Carry on here as Sam (host)", "Carry on here as sam (guest)"} <= set(private.labels)
    click(private, "as Sam (host)")
    code = private.model.stored.history.request.code
    assert all(code in each.text for each in (ann, bob, private)) and "Is this you?" in ann.text
    click(bob, "Accept")
    bob.wait(30)
    click(ann, "No, refuse")
    ann.wait(300)
    assert "Your request was refused" in private.text
    play_out(ann, bob)


def test_a_guest_who_keeps_asking_for_the_hosts_seat_neither_covers_the_board_nor_gets_it(people):
    ann, bob, link = people.start()
    private = people.open(link)
    click(private, "as Ann")
    for _ in range(3):
        click(ann, "No, refuse")
        click(private, "Ask again")
    assert "Is this you?" not in ann.text and "Your request was refused" in private.text
    ann.wait(130)
    assert ann.view.title == "Your turn" and not bob.model.game.history.handovers


def test_a_host_who_was_away_is_asked_was_this_you_and_no_disputes_the_game_for_both(people):
    ann, bob, link = people.start(LAST_GAME)
    ann.go("friends")
    ann.close()
    private = people.open(link)
    click(private, "as Ann")
    click(bob, "Accept")
    bob.wait(10)
    menu(private, "Resign…", "A single game")
    assert filed(bob).is_finished
    ann = Window("friends", ann.profile)
    ann.wait(1)
    click(ann, "Was this you?")
    click(ann, "No")
    assert all("This game is disputed" in each.text for each in (ann, bob))
    assert not (filed(bob).is_finished or filed(ann).is_finished)
    click(bob, "Remove this game")
    assert "Ann" not in bob.text and not any(bob.device.connection.subscriptions.values())


def test_a_player_moves_to_another_browser_with_their_roll(people):
    ann, bob, _ = people.start()
    click(ann, "Roll")
    new = people.open(ann.route)
    click(new, "as Ann")
    click(bob, "Accept")
    rolled = ann.view.state
    click(ann, "Yes, it is me")
    assert new.view.state == rolled and "another browser now" in ann.text and "New browser" in bob.text
    play_out(new, bob)


def test_a_watchers_link_only_watches_and_shows_clocks_results_and_earlier_games(people):
    ann, bob, _ = people.start(TWO_GAMES, **CLOCK)
    watcher = people.open(watch_link(ann).replace("#watch=", "#turn="))
    assert watcher.view.title == "Watching" and not [each for each in watcher.labels if "Carry on" in each]
    click(ann, "Double")
    watcher.wait(1)
    assert "running" in watcher.view.badges[1]
    click(bob, "Pass")
    watcher.wait(5)
    assert "Ann wins" in watcher.text
    watcher.wait(5)
    assert watcher.view.state.game == 1
    watcher.click("Previous game")
    assert "The double was passed" in watcher.text


def test_time_starts_when_the_board_is_seen_and_both_screens_say_that_it_then_runs_on(people):
    ann = people.open(f"friends={LAST_ROLLS}")
    bob = people.open(invite(ann, "Ann", **CLOCK))
    assert all("your time runs on" in each.text and "as long as you like" not in each.text for each in (ann, bob))
    ann.device.hidden = True
    join(bob, "Bob")
    ann.wait(600)
    assert not (ann.model.game.started or ann.device.confirms_leaving or "Claim the win on time" in bob.labels)
    ann.device.hidden = False
    ann.wait(1)
    assert ann.device.confirms_leaving
    ann.go("friends")
    assert "Your clock is still running" in ann.toast and not ann.device.confirms_leaving
    ann.wait(80)
    assert "You win the match" in bob.text and waiting(ann) == [("Bob", "See the result")]


def test_a_claim_says_that_it_can_be_overruled_is_not_filed_and_its_overruling_is_announced(people):
    ann, bob, _ = people.start(**CLOCK)
    watcher = people.open(watch_link(ann))
    people.world.stop()
    click(ann, "Double")
    route = ann.route
    ann.close()
    people.world.start()
    bob.wait(90)
    click(bob, "Claim the win on time")
    assert all("overrules it" in each.text and "wins" not in each.text for each in (bob, watcher))
    assert not filed(bob).is_finished
    ann = Window(route, ann.profile)
    ann.wait(1)
    assert "The claim is overruled: Ann moved in time" in watcher.toast
    ann.wait(300)
    assert "Your claim is overruled" in bob.text and "claims" not in watcher.text and not bob.model.game.started
    click(bob, "Play on")
    assert bob.model.game.started
    play_out(ann, bob)


@pytest.mark.parametrize("rules", [Rules.TAVLA, Rules.PORTES, Rules.NACKGAMMON])
def test_each_rule_set_is_explained_to_the_guest_and_holds_for_watchers_the_library_and_a_rematch(people, rules):
    ann = people.open()
    bob = people.open(invite(ann, "Ann", rules=rules.value, length="1"))
    assert DIFFERENCES[rules] in bob.text
    join(bob, "Bob")
    states = [each.view.state for each in (ann, bob, people.open(watch_link(ann)))]
    assert all((each.settings.rules, each.position) == (rules, rules.start) for each in states)
    menu(ann, "Resign…", "Resign the game")
    assert filed(bob).match.settings.rules is rules
    for window in (ann, bob):
        click(window, "Rematch")
    assert ann.view.state.settings.rules is rules and not ann.view.state.result


def test_a_removed_invitation_cannot_be_accepted(people):
    ann = people.open(f"friends={LAST_ROLLS}")
    assert "for your friend" in ann.text
    link = invite(ann, "Ann")
    early = people.open(link)
    click(ann, "Remove this invitation")
    assert ann.route == "friends" and "Invitation" not in ann.text
    for guest in (early, people.open(link)):
        assert "Ann has withdrawn this invitation" in guest.text and "Accept and play" not in guest.labels


def test_an_invitation_that_no_relay_keeps_goes_by_links_and_the_check_says_why(people):
    people.world.first.faults.refusal = "pow: 28 bits needed"
    people.world.last.faults.keeps = False
    ann = people.open()
    ann.fill("name", "Ann")
    click(ann, "Make an invitation")
    assert "Copy invitation" not in ann.labels
    ann.wait(5)
    assert "No relay has kept your invitation" in ann.text
    bob = people.open(copied(ann, "Copy invitation"))
    ann.click("Check the connection")
    ann.wait(10)
    assert all(words in ann.text for words in ("No relay works", "proof of work", "28 bits", "Did not keep it"))
    join(bob, "Bob")
    follow(ann, copied(bob, "Copy reply"))
    assert not ann.model.is_live


def test_a_turn_that_no_relay_takes_is_offered_as_a_link(people):
    ann, bob, _ = people.start()
    people.world.stop()
    act(ann)
    assert "No relay has taken your turn" in ann.text and "No relay can be reached" in bob.text
    follow(bob, copied(ann, "Copy reply"))
    people.world.start()
    bob.wait(6)
    play_out(ann, bob)


def test_one_tab_has_the_connections_of_any_number_of_games_within_ten_subscriptions(people):
    ann = people.open()
    links = [(ann.go("friends"), invite(ann, "Ann"))[1] for _ in range(12)]
    ann.go("friends")
    second = Window("friends", ann.profile)
    second.wait(1)
    assert [sum(each.device.connection.subscriptions.values()) > 0 for each in (ann, second)] == [False, True]
    second.close()
    join(people.open(links[0]), "Bob")
    assert "Bob" in ann.text
    assert ann.device.connection.most_subscriptions <= 10


def test_two_windows_with_a_game_each_both_stay_live_and_a_second_on_one_game_follows(people):
    ann, bob, _ = people.start()
    other = Window(f"friends={LAST_ROLLS}", ann.profile)
    cy = people.open(invite(other, "Ann"))
    join(cy, "Cy")
    assert all("here" in each.view.badges[1] for each in (ann, other))
    twin = Window(ann.route, ann.profile)
    play_out(ann, bob)
    assert twin.view.state == ann.view.state


@pytest.mark.parametrize("seed", range(2))
def test_monkeys(people, seed):
    ann, bob, link = people.start(TWO_GAMES, **CLOCK)
    host = people.open()
    windows = ann, bob, people.open(link), host, people.open(invite(host, "Cy")), people.open()
    for window, route in [(each, each.route) for each in windows] * 2:
        run_monkey(window, seed, 20, stays_on=route)
