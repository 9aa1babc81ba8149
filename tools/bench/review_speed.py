"""Time the review of a 7-point match in Chromium against native gnubg on one thread, and watch for a frozen page.

python -m tools.bench.review_speed [FILE]
"""

import argparse
import sys
import time
from pathlib import Path

from barpoint.formats import make_link, read_match
from tools.bench.gnubg_analysis import MATCHES, analyse
from tools.screenshot import visit

MOST_RATIO = 2.0
LONGEST_FREEZE_MS = 200
_PATIENCE_MS = 900_000
_WATCH = """() => {
    window.freezes = [];
    new PerformanceObserver((list) => freezes.push(...list.getEntries().map((task) => task.duration)))
        .observe({type: "longtask"});
}"""


def review_in_chromium(path: Path) -> tuple[float, list[float]]:
    """Seconds from the tap on Review to the finished page, the engine's start included, and each freeze in ms."""
    with visit() as visitor:
        page = visitor.open(f"#match={make_link(read_match(path.read_bytes()))}")
        link = page.locator("a[href^='#review=']")
        link.wait_for()
        start = time.perf_counter()
        link.click()
        page.locator(".reviewing").wait_for()
        page.evaluate(_WATCH)
        page.locator(".reviewing").wait_for(state="detached", timeout=_PATIENCE_MS)
        return time.perf_counter() - start, page.evaluate("freezes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=MATCHES / "xg-text-04.txt")
    path = parser.parse_args().file.resolve()
    theirs = analyse(path)["seconds"]
    ours, freezes = review_in_chromium(path)
    longest = f"{max(freezes):.0f} ms" if freezes else "under 50 ms"
    print(f"{path.name}: Chromium {ours:.1f} s, gnubg {theirs:.1f} s")
    print(f"Ratio: {ours / theirs:.2f} (target {MOST_RATIO} or less)")
    print(f"Longest main-thread task: {longest} (target {LONGEST_FREEZE_MS} ms or less); {len(freezes)} over 50 ms")
    sys.exit(ours > MOST_RATIO * theirs or max(freezes, default=0) > LONGEST_FREEZE_MS)


if __name__ == "__main__":
    main()
