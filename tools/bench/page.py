"""The page's speed, size and leaks, as a Markdown table. Run it on a quiet machine.

.venv/bin/python -m tools.bench.page [load] [start] [taps] [leaks] [--runs N] [--beside DIR]
"""

import argparse
from itertools import chain
from pathlib import Path

from playwright.sync_api import sync_playwright

from barpoint.site import load_site
from barpoint.site.files import read_folder
from tests.e2e.hosting import Host
from tests.e2e.visits import Visitor, launch_options
from tools.bench import long_use, startup

PARTS = ("load", "start", "taps", "leaks")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the page's speed, size and leaks.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all of them by default")
    parser.add_argument("--runs", type=int, default=5, help="visits to each page on each network; the median counts")
    parser.add_argument("--beside", type=Path, metavar="DIR", help="compare with the site that was built there")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part named {unknown.pop()}")
    site, beside = load_site(), args.beside and read_folder(args.beside)
    with sync_playwright() as playwright, Host(site) as host, Host(beside or site) as other_host:
        browser = playwright.chromium.launch(**launch_options())
        visitor, other = Visitor(browser, host), Visitor(browser, other_host) if beside else None
        other_downloads = (
            ((f"{name} (the other)", size) for name, size in startup.downloads(browser, beside)) if beside else ()
        )
        rows = {
            "load": chain(startup.first_load(browser, site), startup.downloads(browser, site), other_downloads),
            "start": startup.playable(playwright, site, beside, args.runs),
            "taps": long_use.taps(visitor, other),
            "leaks": long_use.leaks(visitor),
        }
        print(f"Chromium {browser.version}\n\n| Measure | Result |\n|---|---|")
        for part in args.parts or PARTS:
            for measure, result in rows[part]:
                print(f"| {measure} | {result} |", flush=True)
        if problems := visitor.problems():
            raise SystemExit("\n".join(problems))


if __name__ == "__main__":
    main()
