"""Importing 500 matches in Chromium: how long it takes, and the page's longest pause.

.venv/bin/python -m tools.bench.importing [--matches N] [--beside DIR]
"""

import argparse
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

from barpoint.formats import make_mat, make_sgf
from barpoint.rules import Settings
from barpoint.site import Site, load_site
from barpoint.site.files import read_folder
from tests.e2e.filing import drop_from_disk
from tests.e2e.hosting import Host
from tests.e2e.visits import Visitor, launch_options
from tests.files.matches import zipped
from tests.files.xg_writer import xg_file
from tests.rules.helpers import random_match
from tools.bench.library import Pauses

LONGEST_PAUSE_MS = 100
PATIENCE_MS = 1_800_000


def archive(folder: Path, count: int) -> None:
    """Matches to 3 in nested folders: half as text, a fifth each as SGF and `.xg`, and the rest in a zip."""
    in_zip = {}
    for number in range(count):
        match = replace(random_match(number, Settings(3)), players=(f"Player {number}", "Zoë"))
        path = folder / str(2020 + number % 5) / str(number)
        path.parent.mkdir(parents=True, exist_ok=True)
        if number % 10 == 0:
            in_zip[f"{number}.mat"] = make_mat(match)
        elif number % 10 < 3:
            path.with_suffix(".xg").write_bytes(xg_file(match))
        else:
            extension, write = (".sgf", make_sgf) if number % 10 < 5 else (".mat", make_mat)
            path.with_suffix(extension).write_text(write(match), "utf-8")
    (folder / "more.zip").write_bytes(zipped(in_zip))


def measure(name: str, browser: Browser, site: Site, folder: Path, count: int) -> tuple[float, float]:
    """Seconds, and the longest pause on the processor in milliseconds."""
    with Host(site) as host:
        visitor = Visitor(browser, host)
        page = visitor.open("#library")
        pauses, start = Pauses(page), time.monotonic()
        drop_from_disk(page, folder)
        expect(page.locator("#import-status")).to_contain_text(f"{count} matches added.", timeout=PATIENCE_MS)
        seconds, (by_clock, by_processor) = time.monotonic() - start, pauses.longest()
        visitor.close()
    print(f"| {name} | {seconds:.1f} s | {by_clock:.0f} ms | {by_processor:.0f} ms |", flush=True)
    return seconds, by_processor


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure an import of many matches.")
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--beside", type=Path, metavar="DIR", help="compare with the site that was built there")
    args = parser.parse_args()
    print("| Site | Time | Longest pause | On the processor |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        archive(folder := Path(scratch, "archive"), args.matches)
        browser = playwright.chromium.launch(**launch_options())
        seconds, pause = measure("This", browser, load_site(), folder, args.matches)
        if args.beside:
            other, _ = measure("The other", browser, read_folder(args.beside), folder, args.matches)
            print(f"\nRatio of times: {seconds / other:.2f}")
            if seconds > other:
                raise SystemExit("This build is the slower.")
    if pause > LONGEST_PAUSE_MS:
        raise SystemExit(f"The page paused for more than {LONGEST_PAUSE_MS} ms.")


if __name__ == "__main__":
    main()
