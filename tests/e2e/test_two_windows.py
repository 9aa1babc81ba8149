"""One match in two windows, whose jobs `navigator.locks` gives to one of them."""

from playwright.sync_api import expect

from barpoint.formats import parse_id
from barpoint.rules import legal_plays
from tests.e2e.playing import button, by_typing, expect_xgid, next_prompt, quick, xgid
from tests.e2e.visits import PATIENCE_MS, wait_ready, wait_until

# Playwright's pages never hide by themselves.
HIDE = """(isHidden) => {
    Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
USED_MS = """() => Number(localStorage[`barpoint.clock.${location.hash.slice(6)}`].split(" ")[5])"""
# How much of two seconds the clock counts.
SHARE_COUNTED = f"""async () => {{
    const [used, began] = [({USED_MS})(), performance.now()];
    while (({USED_MS})() < used + 2000) await new Promise((resolve) => setTimeout(resolve, 10));
    return (({USED_MS})() - used) / (performance.now() - began);
}}"""
CLOCK_LOCKS = (
    "async (n) => (await navigator.locks.query()).held.filter((lock) => /^clock/.test(lock.name)).length === n"
)


def test_the_computer_moves_once_and_the_clock_runs_once(visitor):
    first = visitor.open("#setup=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:1:10", before=quick)
    first.get_by_label("Beginner").check()
    first.get_by_text("More options").click()
    first.get_by_role("switch", name="Clock").check()
    button(first, "Start").click()
    expect(first.locator("#near .clock.running")).to_be_visible()
    second = first.context.new_page()
    second.goto(first.url)
    wait_ready(second)
    assert second.evaluate(SHARE_COUNTED) < 1.4

    for shown, hidden in ((first, second), (second, first)) * 2:
        hidden.evaluate(HIDE, True)
        shown.evaluate(HIDE, False)
        if next_prompt(shown) == "roll":
            button(shown, "Roll").click()
        if legal_plays((state := parse_id(xgid(shown))).position, state.dice):
            by_typing(shown, state)
            button(shown, "Done").click()
        expect(button(shown, "Roll")).to_be_visible(timeout=PATIENCE_MS)
        expect_xgid(hidden, xgid(shown))
    assert first.url == second.url
    assert first.evaluate("localStorage['barpoint.unfinished']") == first.url.partition("play=")[2]

    second.close()
    wait_until(first, CLOCK_LOCKS, 0)
    first.evaluate(HIDE, False)
    wait_until(first, CLOCK_LOCKS, 1)
    button(first, "Pause").click()
    wait_until(first, """() => localStorage[`barpoint.clock.${location.hash.slice(6)}`].split(" ")[6] === "1" """)
    first.reload()
    expect(button(first, "Resume")).to_be_visible(timeout=PATIENCE_MS)
