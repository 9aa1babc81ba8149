"""What a game by links needs of a real browser: the address bar, the share sheet, storage, and being offline."""

from playwright.sync_api import expect

from barpoint.formats.links.base62 import hyphenate
from tests.e2e.friends import follow, heading, person, seat, shows, type_play
from tests.e2e.playing import button, check_axe
from tests.e2e.visits import PHONE, wait_offline_ready, wait_until
from tests.friend.helpers import first, has_choice, opened, plays

SHARE_SHEET = """navigator.share = async (data) => {
    window.sheets = [...(window.sheets ?? []), { ...data, during: window.event?.type }];
    if (sheets.length === 1) throw new DOMException("", "AbortError");
};"""


def test_a_turn_is_animated_stored_before_it_is_shown_and_shared_even_offline(visitor):
    sender, before, game = first(has_choice)
    page = person(visitor, animated=True, size=PHONE, script=SHARE_SHEET, service_workers="allow")
    seat(page, before)
    wait_offline_ready(page)
    visitor.allow("ERR_|Failed to")
    visitor.host.stop()
    page.evaluate("""new MutationObserver(() => { window.animated ||= felt.hasAttribute("data-busy"); })
        .observe(felt, { attributes: true })""")
    follow(page, f"{visitor.host.url}#turn={hyphenate(sender.link)}")
    wait_until(page, "() => window.animated")
    shows(page, game)

    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new Error("disk"); };
    }""")
    type_play(page, plays(game)[0].steps)
    expect(page.locator("#toast")).to_contain_text("storage failed")
    expect(heading(page)).to_have_text("Your turn")
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    button(page, "Done").click()
    expect(button(page, "Send reply")).to_be_focused()
    expect(button(page, "Copy reply")).to_be_visible()
    check_axe(page)

    button(page, "QR code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    button(page, "Close").click()
    button(page, "Send reply").click()
    expect(heading(page)).to_have_text("Send your reply")
    button(page, "Send reply").click()
    expect(button(page, "Send again")).to_be_visible()
    cancelled, sent = page.evaluate("sheets")
    assert cancelled == sent == {"text": sent["text"], "during": "click"}
    assert opened(sender, sent["text"].partition("#turn=")[2]).question
