"""Peak memory of the page while it prepares a long collection for printing, and while it prints. Linux only.

python -m tools.bench.printing [--positions N] [--beside DIR]
"""

import argparse
import asyncio
import random
from pathlib import Path

from playwright.sync_api import Page, Playwright, expect, sync_playwright

from barpoint.coach.drills import Card
from barpoint.coach.self_play import self_play
from barpoint.engine import local_engine
from barpoint.formats.links.packed_json import pack
from barpoint.site import load_site
from barpoint.site.files import read_folder
from tests.e2e.hosting import Host
from tests.e2e.playing import go
from tests.e2e.visits import Visitor, launch_options

_ID = "0123456789abcdef"
_PATIENCE_MS = 1_800_000


async def link_of(size: int) -> str:
    """In the first version, which every release reads."""
    engine, chance, xgids = local_engine(), random.Random(1), set[str]()
    while len(xgids) < size:
        xgids |= {card.xgid async for state in self_play(engine, chance) if (card := Card.of(state)).is_sound}
    return pack(1, [_ID, "Long", sorted(xgids)[:size], [""] * size])


def peak_megabytes(page: Page) -> int:
    """Resident, of the process that holds the page and its workers."""
    assert page.context.browser
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    busiest = max((each for each in processes if each["type"] == "renderer"), key=lambda each: each["cpuTime"])
    return int(Path(f"/proc/{busiest['id']}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 // 10**6


def measure(playwright: Playwright, site, link: str) -> list[int]:
    with Host(site) as host, playwright.chromium.launch(**launch_options()) as browser:
        page = Visitor(browser, host).open(f"#positions={link}")
        page.get_by_role("button", name="Keep").click()
        page.wait_for_url(f"**#collection={_ID}")
        peaks = [peak_megabytes(page)]
        go(page, f"print={_ID}")
        expect(page.locator("[data-do=print]")).to_be_enabled(timeout=_PATIENCE_MS)
        peaks.append(peak_megabytes(page))
        page.pdf()
        return [*peaks, peak_megabytes(page)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--beside", type=Path, metavar="DIR", help="compare with the site that was built there")
    args = parser.parse_args()
    link = asyncio.run(link_of(args.positions))
    sites = {"This one": load_site()} | ({"The other": read_folder(args.beside)} if args.beside else {})
    print("| Site | Before | Ready to print | Printed |\n|---|---|---|---|")
    with sync_playwright() as playwright:
        for name, site in sites.items():
            print(f"| {name} |", *(f"{peak:,} MB |" for peak in measure(playwright, site, link)), flush=True)


if __name__ == "__main__":
    main()
