"""From Done to the friend's first frame, through a relay on this machine.

.venv/bin/python -m tools.bench.live [--turns N] [--beside DIR]

DIR is another release's `barpoint build DIR --no-relays`. Both sites are given the relay that this starts.
"""

import argparse
import contextlib
import statistics
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from barpoint.formats import make_play
from barpoint.site import load_site
from barpoint.site.files import read_folder
from barpoint.site.relays import with_relays
from tests.e2e import relaying
from tests.e2e.friends import invite, join, person, state_of
from tests.e2e.hosting import Host
from tests.e2e.live_play import Seat, who_acts
from tests.e2e.playing import button, go, racing_play
from tests.e2e.visits import PHONE, Visitor, launch_options, wait_until

# Both pages read one clock. The friend's first frame ends with the paint after their board starts to show the play.
NOTE_TIMES = """() => {
    const now = () => performance.timeOrigin + performance.now();
    addEventListener("click", (event) => { window.pressed = performance.timeOrigin + event.timeStamp; }, true);
    new MutationObserver(() => felt.hasAttribute("data-busy") && requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => { window.painted ??= now(); };
        channel.port2.postMessage(0);
    })).observe(felt, { attributeFilter: ["data-busy"] });
}"""


def timed(host: Page, guest: Page) -> Iterator[float]:
    """Turn after turn, of one game after another."""
    while True:
        go(host, "friends")
        guest.goto(invite(host, "Ann"))
        join(guest, "Bob")
        while seat := who_acts([Seat(host), Seat(guest)]):
            mover, friend, state = seat.page, guest if seat.page is host else host, state_of(seat.page)
            wait_until(mover, "() => !felt.hasAttribute('data-busy')")
            seat.type(make_play(state.position, racing_play(state).steps))
            mover.wait_for_timeout(700)
            friend.evaluate("window.painted = null")
            button(mover, "Done").click()
            wait_until(friend, "() => window.painted && !felt.hasAttribute('data-busy')")
            yield friend.evaluate("window.painted") - mover.evaluate("window.pressed")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time a live turn.")
    parser.add_argument("--turns", type=int, default=30)
    parser.add_argument("--beside", type=Path, metavar="DIR", help="take turns with the site that was built there")
    args = parser.parse_args()
    expect.set_options(timeout=60_000)
    sites = {"This build": load_site(), **({"The other": read_folder(args.beside)} if args.beside else {})}
    with sync_playwright() as playwright, relaying.running("nostr-relay") as (relay,), contextlib.ExitStack() as stack:
        browser, games, traffic = playwright.chromium.launch(**launch_options()), [], []
        for site in sites.values():
            visitor = Visitor(browser, stack.enter_context(Host(with_relays(site, [relay.url]))))
            pages = [person(visitor, animated=True, size=PHONE) for _ in range(2)]
            for page in pages:
                page.evaluate(NOTE_TIMES)
            traffic.append([relaying.Traffic(page) for page in pages])
            games.append(timed(*pages))
        times = zip(*([next(game) for game in games] for _ in range(args.turns)), strict=True)
        print("| Build | Median, ms | Slowest, ms | Stored events a turn, with each game's first |\n|---|---|---|---|")
        for name, turns, pair in zip(sites, times, traffic, strict=True):
            stored = sum(len(each.stored) for each in pair) / args.turns
            print(f"| {name} | {statistics.median(turns):.0f} | {max(turns):.0f} | {stored:.2f} |")


if __name__ == "__main__":
    main()
