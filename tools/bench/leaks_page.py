"""Time the leaks page in Chromium with 100 reviewed matches and with 1,000.

python -m tools.bench.leaks_page [--beside DIR] [--sizes 100 1000] [--rounds 15]
"""

import argparse
import json
import statistics
import sys
import tempfile
import zlib
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page, expect

from barpoint.rules import Match, Settings
from barpoint.site.files import read_folder
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text.figures import DAY
from tests.coach.helpers import sloppy_match
from tests.coach.study_library import backup_of, records_of
from tests.e2e.filing import drop_from_disk
from tests.e2e.hosting import Host
from tests.e2e.playing import settings
from tests.e2e.visits import Visitor, wait_ready
from tools.screenshot import visit

MOST_MS, MOST_RATIO = 1000, 3
_MODELS, _EVENTS_KEPT = 8, 12
_PATIENCE_MS = 1_800_000
_OPEN = """async ([route, selector]) => {
    const start = performance.now();
    location.hash = route;
    await new Promise((resolve) => {
        const look = () => document.querySelector(selector) && resolve(watch.disconnect());
        const watch = new MutationObserver(look);
        watch.observe(document, { subtree: true, childList: true, attributes: true });
        look();
    });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""
FIRST = "Leaks, first after a reload"
PAGES = {
    "Leaks": ("leaks", ".leaks li"),
    "Progress": ("progress", ".leaks li"),
    "Leaks against one of ten opponents": ("leaks=words=rival3", ".leaks li"),
    "A row's diagrams": ("leak=by=positions&row=opening", ".gallery li"),
}


def backup(size: int) -> bytes:
    """Each match has the digest and mistakes of two whole games. Its own log, which nothing reads, is cut short."""
    models = [MatchRecord.new(Kind.IMPORTED, sloppy_match(seed), 0) for seed in range(1, _MODELS + 1)]
    matches, records = [], {}
    for number in range(size):
        model, players = models[number % _MODELS], ("Ada", f"rival{number % 10}")
        # Its own length makes it no duplicate of the others.
        match = Match.new(Settings(100 + number), model.match.events[:_EVENTS_KEPT], players)
        matches.append(saved := MatchRecord.new(Kind.IMPORTED, match, number * DAY))
        stamp = {"events": _EVENTS_KEPT, "log": zlib.crc32(saved.log.encode())}
        records[saved.id] = {store: json.dumps(json.loads(text) | stamp) for store, text in records_of(model).items()}
    # As the first version of the format, which every release reads.
    return backup_of(matches, records).replace(rb"\"version\":3", rb"\"version\":1")


def filled(visitor: Visitor, content: bytes) -> Page:
    page = visitor.open(before=settings(screen_names=["Ada"]))
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "backup.jsonl")).write_bytes(content)
        drop_from_disk(page, path)
        expect(page.locator("#import-status")).to_contain_text("restored", timeout=_PATIENCE_MS)
    page.keyboard.press("Escape")
    return page


def opening(page: Page, target: tuple[str, str]) -> tuple[float, float]:
    """Milliseconds from the start screen until it is painted: by the clock, and of the page's thread on a processor."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def worked() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * next(each["value"] for each in metrics if each["name"] == "ThreadTime")

    page.evaluate(_OPEN, ("", "[data-screen=home]"))
    page.wait_for_timeout(300)
    before = worked()
    times = page.evaluate(_OPEN, target), worked() - before
    devtools.detach()
    return times


def first_opening(page: Page) -> tuple[float, float]:
    """In a page that has just loaded, and so must also fetch and import the code."""
    page.evaluate("location.hash = ''")
    page.reload()
    wait_ready(page)
    return opening(page, PAGES["Leaks"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the leaks page.")
    parser.add_argument("--beside", type=Path, metavar="DIR", help="compare with the site that was built there")
    parser.add_argument("--sizes", type=int, nargs=2, default=(100, 1000), help="matches in each of two libraries")
    parser.add_argument("--rounds", type=int, default=15, help="openings of each page; the median counts")
    args = parser.parse_args()
    backups = {size: backup(size) for size in args.sizes}
    with visit() as visitor, ExitStack() as stack:
        builds = {"": visitor}
        if args.beside:
            builds[", beside"] = Visitor(visitor.browser, stack.enter_context(Host(read_folder(args.beside))))
        pages = {(size, name): filled(build, backups[size]) for size in backups for name, build in builds.items()}
        # The pages take turns, so that all meet the same load on the machine.
        runs = {FIRST: [list(map(first_opening, pages.values())) for _ in range(args.rounds // 3 + 1)]}
        for (size, _), page in pages.items():
            expect(page.locator("#page")).to_contain_text(f"{size:,} matches")
        for name, target in PAGES.items():
            runs[name] = [[opening(page, target) for page in pages.values()] for _ in range(args.rounds)]
    print("Milliseconds until the page is painted, and in brackets on the processor.\n")
    print("| Page |", *(f"{size:,} matches{name} |" for size, name in pages))
    print("|---" * (len(pages) + 1) + "|")
    is_missed = False
    for name, times in runs.items():
        medians = [list(map(statistics.median, zip(*of_page, strict=True))) for of_page in zip(*times, strict=True)]
        print(f"| {name} |", *(f"{clock:.0f} ({work:.0f}) |" for clock, work in medians))
        small, large = (clock for clock, _ in medians[:: len(builds)])
        is_missed |= name in (FIRST, "Leaks") and large > min(MOST_MS, MOST_RATIO * small)
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
