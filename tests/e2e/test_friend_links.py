"""Games by links, on a site with no relays: the good links, the bad, and those that arrive in the wrong place."""

import random
from urllib.parse import quote

from playwright.sync_api import expect

from barpoint.formats.links.base62 import decode_payload, encode_payload, hyphenate
from barpoint.friend import inviting
from barpoint.friend.decisions import Question
from barpoint.friend.inviting import new_secret
from barpoint.friend.recovery import make_code
from barpoint.friend.terms import Terms
from barpoint.rules import Resign
from tests.e2e import faults
from tests.e2e.filing import choose, downloaded
from tests.e2e.friends import (
    LAST_ROLLS,
    accept,
    copied,
    follow,
    heading,
    invite,
    logs,
    paste,
    person,
    resign,
    seat,
    shows,
    state_of,
    type_play,
)
from tests.e2e.live_play import Seat, act, doubles_once
from tests.e2e.playing import button, centre, check_axe, go, xgid
from tests.e2e.visits import PHONE, wait_offline_ready, wait_ready, wait_until
from tests.friend.helpers import (
    GAME,
    QUICK,
    answered,
    begin,
    first,
    forged,
    has_choice,
    opened,
    plays,
    steady,
    with_chain,
)

STORED = """() => new Promise((resolve) => {
    indexedDB.open("barpoint").onsuccess = ({ target }) => {
        const request = target.result.transaction("shelves").objectStore("shelves").getAll();
        request.onsuccess = () => { resolve(request.result); target.result.close(); };
    };
})"""


def address(visitor, link):
    return f"{visitor.host.url}#turn={hyphenate(link)}"


def reply(page):
    return copied(page, "Copy reply").partition("=")[2]


def take_turn(page):
    """The reply, or None at the end."""
    while True:
        page.locator("#send, [data-do=rematch], #dock :is(.spot-roll, .spot-take, .spot-done)").first.wait_for()
        if page.locator("#send").count():
            return copied(page, "Copy reply")
        if button(page, "Rematch").count():
            return None
        act(Seat(page), doubles_once)


def test_two_browsers_play_by_links_and_hand_games_to_each_other(visitor):
    desktop, phone = person(visitor), person(visitor, size=PHONE)
    finish_a_match_from_a_position_and_keep_sides_in_a_rematch(desktop, phone)
    watch_recover_or_ask_to_carry_on(desktop, phone, visitor)


def finish_a_match_from_a_position_and_keep_sides_in_a_rematch(ann, bob):
    go(ann, "friends=4HPwATDgc/ABMA:MCHgAAAAAAAE")
    expect(ann.get_by_role("alert")).to_contain_text("cannot start with a resignation")
    position = LAST_ROLLS.replace(":1:1:0:3:", ":6:5:0:7:").replace(":1:00:", ":-1:00:")
    go(ann, f"friends={position}")
    invitation = invite(ann, "Ann", cube="Strict")
    expect(ann.get_by_role("img", name="QR code")).to_be_visible()
    check_axe(ann)
    bob.goto(invitation)
    expect(bob.get_by_text("The score starts at 5 for you and 6 for Ann. Post-Crawford")).to_be_visible()
    link, reader, sender = accept(bob, "Bob"), ann, bob
    start = xgid(bob)
    for _ in range(2):  # It needs no decision, so a second opening shows the same reply to send.
        follow(ann, link)
        expect(button(ann, "Copy reply")).to_be_visible()
        expect(ann.get_by_role("dialog")).to_have_count(0)
    while link:
        follow(reader, link)
        link, reader, sender = take_turn(reader), sender, reader
    for page in (ann, bob):
        expect(heading(page)).to_have_text("Finished")
    assert logs(ann) == logs(bob)

    button(bob, "Rematch").click()
    expect(bob.get_by_role("img", name="Board")).to_be_visible()
    ann.goto(copied(bob, "Copy invitation"))
    expect(ann.get_by_role("heading", name="Bob wants a rematch")).to_be_visible()
    expect(ann.get_by_label("Your name")).to_have_value("Ann")
    follow(bob, accept(ann, "Ann"))
    expect(bob.locator("#board")).to_have_attribute("data-xgid", f"XGID={start}")


def watch_recover_or_ask_to_carry_on(old, new, visitor):
    sender, before, game = first(has_choice)
    seat(old, before)
    button(old, "Menu").click()
    button(old, "Recovery code").click()
    check_axe(old)
    code = copied(old, "Copy the code")

    new.goto(address(visitor, sender.link))
    expect(new.get_by_role("heading", name=f"Are you {game.name}?")).to_be_visible()
    check_axe(new)
    assert copied(new, "Copy this link") == address(visitor, sender.link)
    button(new, "Watch the game").click()
    expect(heading(new)).to_have_text("Watching")
    assert state_of(new).dice is None
    button(new, "Carry on here…").click()
    new.get_by_label("Recovery code").fill(code)
    button(new, "Recover the game").click()
    expect(new.get_by_text("This copy may be out of date")).to_be_visible()
    shows(new, game)
    check_axe(new)

    sender, _, game = first(has_choice, seed=1)
    seat(old, sender)
    new.goto(address(visitor, sender.link))
    button(new, f"Carry on here as {game.name}").click()
    follow(old, copied(new, "Copy request"))
    expect(old.get_by_text("Their next roll is thrown afresh")).to_be_visible()
    button(old, "Accept").click()
    follow(new, copied(old, "Copy reply"))
    expect(heading(new)).to_have_text("Your turn")

    host, guest = begin(seed=2)
    seat(old, answered(opened(host, guest.link), steady, random.Random(0)))
    new.goto(address(visitor, host.link))
    follow(old, accept(new, "Bob"))
    expect(old.get_by_text("Bob has accepted too")).to_be_visible()
    button(old, "Accept").click()
    follow(new, copied(old, "Copy reply"))
    expect(heading(new)).to_have_text("Your turn")


def test_a_turn_is_animated_kept_until_it_is_sent_and_answered_once_even_offline(visitor):
    sender, before, game = first(has_choice)
    page = person(visitor, animated=True, size=PHONE, service_workers="allow")
    seat(page, before)
    wait_offline_ready(page)
    visitor.allow("ERR_|Failed to")
    visitor.host.stop()
    page.evaluate("""new MutationObserver(() => { window.animated ||= felt.hasAttribute("data-busy"); })
        .observe(felt, { attributes: true })""")
    follow(page, address(visitor, sender.link))
    wait_until(page, "() => window.animated")
    expect(heading(page)).to_have_text("Your turn")
    shows(page, game)
    expect(button(page, "Hint")).to_have_count(0)

    stale = page.context.new_page()
    stale.add_init_script(faults.DEAF_TAB)
    stale.goto(address(visitor, sender.link))
    wait_ready(stale)
    shows(stale, game)
    done = centre(button(page, "Done"))
    type_play(page, plays(game)[0].steps)
    expect(button(page, "Copy reply")).to_be_focused()
    page.wait_for_timeout(600)
    page.mouse.click(*done)  # A second tap, too slow for the guard.
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    button(page, "Close").click()
    expect(heading(page)).to_have_text("Send your reply")
    link = copied(page, "Copy reply")
    assert link == address(visitor, game.after(plays(game)[0]).link)
    expect(heading(page)).to_have_text(f"{game.friend}’s turn")
    type_play(stale, plays(game)[1].steps)
    expect(stale.locator("#status")).to_contain_text("answered in another tab")
    assert copied(stale, "Copy again") == link

    button(page, "Menu").click()
    button(page, "Link and QR code").click()
    button(page, "Mark as not sent").click()
    expect(heading(page)).to_have_text("Send your reply")
    go(page, f"review={game.id}")
    expect(page.get_by_role("alert")).to_contain_text("once it is finished")


def test_each_bad_link_has_its_message_and_leaves_the_game_alone(visitor):
    sender, before, game = first(has_choice)
    one, other = (game.after(play) for play in plays(game)[:2])
    known = opened(sender, one.link)
    history, text = one.history, one.link
    chains = with_chain(history, one.seat, (*history.chains[one.seat][:-1], bytes(16)))
    refusals = {
        text[:-12]: "cut off",
        text[:20] + text[20:].swapcase(): "altered",
        encode_payload(3, decode_payload(text, 1)[1]): "newer version",
        forged(history, chains=chains): "does not fit the ones promised",
        "A" * 200_000: "too long",
        before.link: "old link",
        other.link: "two different replies",
        forged(history, names=("Eve", "Eve")): "rewritten",
    }
    page = person(visitor)
    seat(page, known)
    stored = page.evaluate(STORED)
    for link, words in refusals.items():
        page.goto(address(visitor, link))
        expect(page.get_by_role("alert")).to_contain_text(words)
    assert page.evaluate(STORED) == stored

    button(page, "Show the game").click()
    shows(page, known)
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new Error("disk"); };
    }""")
    type_play(page, plays(known)[0].steps)
    expect(page.locator("#toast")).to_contain_text("storage failed")
    expect(button(page, "Copy reply")).to_have_count(0)
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    button(page, "Done").click()
    page.goto(copied(page, "Copy reply"))
    expect(page.get_by_role("alert")).to_contain_text("your own link")
    paste(page, make_code(known.after(plays(known)[1])))
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("Open your friend’s newest link")

    name = "<img src=x><b>Al"
    link = address(visitor, inviting.invite(name, GAME, new_secret()).link)
    page.get_by_role("dialog").get_by_role("textbox").fill("hello")
    button(page, "Open").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("not a Barpoint link")
    page.get_by_role("dialog").get_by_role("textbox").fill(f"Play me ({link[:-40]}\n> {quote(link[-40:] + '.')}).")
    button(page, "Open").click()
    expect(page.get_by_role("heading", name=f"{name} invites you")).to_be_visible()
    page.get_by_label("Your name").fill("<i>Bo")
    page.keyboard.press("Enter")
    expect(page.locator("#far .name")).to_have_text(name)
    go(page, "")
    expect(page.get_by_role("button", name=f"Your turn {name}")).to_be_visible()
    go(page, "friends")
    expect(page.locator(".friend-games b").first).to_have_text(name)
    expect(page.locator("#app img, #app i")).to_have_count(0)


def test_resigning_the_list_of_games_the_share_sheet_and_a_backup(visitor):
    sender, _, game = first(lambda game: game.question is Question.CUBE, QUICK)
    page = person(visitor, size=PHONE)
    check_axe(page)
    seat(page, game)
    assert state_of(page).dice is None
    button(page, "Roll").click()
    expect(button(page, "Done")).to_be_visible()
    follow(page, address(visitor, sender.link))
    expect(button(page, "Done")).to_be_visible()
    button(page, "Menu").click()
    button(page, "Resign…").click()
    expect(page.get_by_role("dialog")).to_contain_text("takes effect at once, and loses the match")
    expect(button(page, "A backgammon: 3 points · loses the match")).to_be_visible()
    button(page, "A gammon: 2 points").click()
    follow(page, address(visitor, answered(opened(sender, reply(page)), steady, random.Random(0)).link))
    expect(page.locator("#notice")).to_contain_text(f"{game.friend} wins")
    button(page, "Next game").click()
    expect(page.locator("#far .score b")).to_have_text("2")

    waiting, _, mover = first(has_choice, seed=3)
    seat(page, waiting)
    resign(page)
    expect(page.locator("#notice")).to_contain_text("You have resigned")
    follow(page, address(visitor, opened(mover, reply(page)).link))
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".review")).to_contain_text(waiting.friend)

    theirs, _, mine = first(has_choice, Terms(5), seed=9)
    seat(page, opened(theirs, mine.after(Resign(mine.seat, 1)).link))
    button(page, "Play on").click()
    expect(heading(page)).to_have_text("Send your reply")  # The menu's rows change once the answer is stored.
    page.evaluate("""() => { navigator.share = async (data) => {
        window.sheets = [...(window.sheets ?? []), { ...data, during: window.event?.type }];
        if (sheets.length === 1) throw new DOMException("", "AbortError");
    }; }""")
    button(page, "Menu").click()
    button(page, "Remove this game…").click()
    button(page, "Remove").click()
    expect(page.locator(".friend-games a")).to_have_count(2)
    button(page, "Undo").click()
    button(page, "Send reply").click()
    expect(heading(page)).to_have_text("Send your reply")
    button(page, "Send reply").click()
    expect(button(page, "Send again")).to_be_visible()
    (cancelled, sent) = page.evaluate("sheets")
    assert cancelled == sent == {"text": sent["text"], "during": "click"}
    assert opened(mine.after(Resign(mine.seat, 1)), sent["text"].partition("#turn=")[2]).question

    to_play = first(has_choice, seed=1)[2]
    seat(page, to_play)
    page.get_by_role("link", name="Back").click()
    expect(page.locator("section:has(.friend-games) h2").first).to_have_text("Your turn")
    expect(page.locator("section:has(h2:text('Their turn')) a").first).to_contain_text("0–0 · Match to 5")
    check_axe(page)
    go(page, "library")
    button(page, "Backup").click()
    name, content = downloaded(page, button(page, "Save a backup"))
    page = person(visitor, "#library")
    button(page, "Backup").click()
    choose(page, {name: content})
    expect(page.locator(".reports")).to_contain_text("4 matches restored")
    go(page, f"friend={to_play.id}")
    expect(page.get_by_text("This copy may be out of date")).to_be_visible()
    shows(page, to_play)
