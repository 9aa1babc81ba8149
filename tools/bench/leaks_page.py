"""Time the leaks page in Chromium with 100 reviewed matches and with 1,000.

python -m tools.bench.leaks_page
"""

import json
import statistics
import sys
import tempfile
import zlib
from pathlib import Path

from playwright.sync_api import Page, expect

from barpoint.rules import Match, Settings
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text.figures import DAY
from tests.coach.helpers import sloppy_match
from tests.coach.study_library import backup_of, records_of
from tests.e2e.filing import drop_from_disk
from tests.e2e.playing import button, settings
from tests.e2e.visits import Visitor, wait_ready
from tools.screenshot import visit

SIZES = (100, 1000)
ROUNDS, RELOADS = 15, 3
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
    "Train": ("train", ".train .leaks li"),
    "Progress": ("progress", ".leaks li"),
    "Leaks against one of ten opponents": ("leaks=words=rival3", ".leaks li"),
    "A row's diagrams": ("leak=by=positions&row=opening", ".gallery li"),
}


def backup(size: int) -> bytes:
    """Each match has the digest and slips of two whole games. Its own log, which no page here reads, is cut short."""
    models = [MatchRecord.new(Kind.IMPORTED, sloppy_match(seed), 0) for seed in range(1, _MODELS + 1)]
    matches, records = [], {}
    for number in range(size):
        model, players = models[number % _MODELS], ("Ada", f"rival{number % 10}")
        # Its own length makes it no twin of the others.
        match = Match.new(Settings(100 + number), model.match.events[:_EVENTS_KEPT], players)
        matches.append(saved := MatchRecord.new(Kind.IMPORTED, match, number * DAY))
        stamp = {"events": _EVENTS_KEPT, "log": zlib.crc32(saved.log.encode())}
        records[saved.id] = {shelf: json.dumps(json.loads(text) | stamp) for shelf, text in records_of(model).items()}
    return backup_of(matches, records)


def filled(visitor: Visitor, size: int) -> Page:
    page = visitor.open(before=settings(screen_names=["Ada"]))
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "backup.jsonl")).write_bytes(backup(size))
        drop_from_disk(page, path)
        expect(button(page, "Stop")).to_be_visible(timeout=_PATIENCE_MS)
        expect(button(page, "Stop")).to_have_count(0, timeout=_PATIENCE_MS)
    button(page, "Close").first.click()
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
    with visit() as visitor:
        pages = [filled(visitor, size) for size in SIZES]
        # The sizes take turns, so that both meet the same load on the machine.
        runs = {FIRST: [list(map(first_opening, pages)) for _ in range(RELOADS)]}
        for page, size in zip(pages, SIZES, strict=True):
            expect(page.locator(".choosing summary")).to_contain_text(f"{size:,} matches")
        for name, target in PAGES.items():
            rounds = ROUNDS if name == "Leaks" else RELOADS
            runs[name] = [[opening(page, target) for page in pages] for _ in range(rounds)]
    print(f"| Page | {SIZES[0]} matches | {SIZES[1]:,} matches | Ratio | On the processor |\n|---|---|---|---|---|")
    is_missed = False
    for name, times in runs.items():
        (small, small_work), (large, large_work) = (
            map(statistics.median, zip(*of_size, strict=True)) for of_size in zip(*times, strict=True)
        )
        work = f"{small_work:.0f} and {large_work:.0f} ms"
        print(f"| {name} | {small:.0f} ms | {large:.0f} ms | {large / small:.2f} | {work} |")
        is_missed |= name in (FIRST, "Leaks") and large > min(MOST_MS, MOST_RATIO * small)
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
