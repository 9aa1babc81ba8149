"""The library in Chromium: importing many matches or a long one, and the list with 50 matches and with 5,000.

.venv/bin/python -m tools.bench.library [import] [list] [--divide N]
"""

import argparse
import json
import statistics
import tempfile
import time
import zlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Page, expect

from barpoint.coach.leaks.digest import Digest, dump_digest
from barpoint.coach.leaks.groupings import Grouping
from barpoint.coach.leaks.sums import Cost, Sums
from barpoint.formats import make_mat, make_sgf, parse_id
from barpoint.rules import Settings
from tests.e2e.filing import drop, drop_from_disk, mat, rows, stored, with_store
from tests.e2e.playing import button, by_typing, quick, xgid
from tests.e2e.visits import Visitor, wait_ready
from tests.files.matches import long_session, zipped
from tests.files.xg_writer import xg_file
from tests.rules.helpers import random_match
from tools.screenshot import visit

MATCHES, GAMES, LIBRARY = 500, 400, 5000
LONGEST_PAUSE_MS = 200
ROUNDS = 25
PATIENCE_MS = 1_800_000

CLONE_MATCHES = """(store, [text, count]) => {
    for (let n = 0; n < count; n++) {
        const match = JSON.parse(text);
        const settings = { ...match.settings, length: 100 + n }; // So that it is no duplicate of the others.
        store.put(JSON.stringify({ ...match, id: `copy${n}`, players: [`p${n}x`, "Zoë"], settings }), `copy${n}`);
    }
}"""
CLONE_SUMMARIES = """(store, [text, count]) => {
    for (let n = 0; n < count; n++) store.put({ id: `copy${n}`, text }, `copy${n}`);
}"""
CLONE_DIGESTS = """(store, [text, count]) => {
    for (let n = 0; n < count; n++) store.put({ key: `copy${n}`, text }, ["digests", `copy${n}`]);
}"""
# Opening the library first files the match in hand, as happens after every move.
OPEN_LIBRARY = """async () => {
    const shown = (selector) => new Promise((resolve) => {
        const watch = new MutationObserver(() => document.querySelector(selector) && resolve(watch.disconnect()));
        watch.observe(document, { subtree: true, childList: true, attributes: true });
    });
    location.hash = "";
    await shown("[data-screen=home]");
    await new Promise((resolve) => setTimeout(resolve, 300));
    const start = performance.now();
    location.hash = "library";
    await shown(".matches li");
    return performance.now() - start;
}"""


class Pauses:
    """The page's tasks, from Chromium's trace. Time on the processor leaves out what other programs took."""

    def __init__(self, page: Page) -> None:
        self._session, self._ended = page.context.new_cdp_session(page), list[dict]()
        self._page = page
        self._session.on("Tracing.tracingComplete", lambda event: self._ended.append(event))
        config = {"includedCategories": ["toplevel"], "recordMode": "recordAsMuchAsPossible"}
        self._session.send("Tracing.start", {"traceConfig": config, "transferMode": "ReturnAsStream"})

    def longest(self) -> tuple[float, float]:
        """In milliseconds: by the clock, and on the processor."""
        self._session.send("Tracing.end")
        while not self._ended:
            self._page.wait_for_timeout(100)
        assert not self._ended[0]["dataLossOccurred"], "The trace is too long."
        pieces = [{"eof": False}]
        while not pieces[-1]["eof"]:
            pieces.append(self._session.send("IO.read", {"handle": self._ended[0]["stream"], "size": 4_000_000}))
        assert not any(piece.get("base64Encoded") for piece in pieces)
        events = json.loads("".join(piece.get("data", "") for piece in pieces))["traceEvents"]
        main = {(each["pid"], each["tid"]) for each in events if each.get("args", {}).get("name") == "CrRendererMain"}
        tasks = [each for each in events if "tdur" in each and (each["pid"], each["tid"]) in main]
        return max(each["dur"] for each in tasks) / 1000, max(each["tdur"] for each in tasks) / 1000


def measure(page: Page, name: str, work: Callable[[], object]) -> float:
    pauses, start = Pauses(page), time.monotonic()
    work()
    seconds, (by_clock, by_processor) = time.monotonic() - start, pauses.longest()
    print(f"| {name} | {seconds:.1f} s | {by_clock:.0f} ms | {by_processor:.0f} ms |", flush=True)
    return by_processor


def archive(folder: Path, matches: int) -> None:
    """Matches to 3 in nested folders: half as text, a fifth each as SGF and `.xg`, and the rest in a zip."""
    in_zip = {}
    for number in range(matches):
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


def importing(visitor: Visitor, divisor: int) -> list[float]:
    matches, games = MATCHES // divisor, GAMES // divisor
    page = visitor.open("#library", before=quick)

    def dropped(path: Path, selector: str, words: str) -> Callable[[], None]:
        def work() -> None:
            drop_from_disk(page, path)
            expect(page.locator(selector)).to_contain_text(words, timeout=PATIENCE_MS)

        return work

    with tempfile.TemporaryDirectory() as scratch:
        archive(folder := Path(scratch, "archive"), matches)
        (session := Path(scratch, "session.mat")).write_bytes(long_session(games))
        (both := Path(scratch, "again.zip")).write_bytes(zipped({"1.mat": session.read_bytes(), "2.mat": mat(0)}))
        jobs = {
            f"Import {matches} matches": dropped(folder, "#import-status", f"{matches} matches added."),
            f"Import {games} games in one file, and open them": dropped(session, "body", "The start of game 1"),
            "Import that file again": dropped(both, "#import-status", "1 match was here already."),
        }
        return [measure(page, name, work) for name, work in jobs.items()]


def fill(page: Page, size: int) -> None:
    """One imported match cloned in storage, with a review's digest for each, and one game in hand."""
    drop(page, {"a.mat": mat(2)})
    page.wait_for_url("**/#replay=*")
    (text,), (summary,) = stored(page, "matches"), stored(page, "summaries")
    log, cost = json.loads(text)["log"], Cost(90, 30, 9, 3, 1_234_567)
    sums = Sums(1, cost, {(grouping, f"kind {kind}"): cost for grouping in Grouping for kind in range(8)})
    digest = dump_digest(Digest((sums, sums), len(log.split()), zlib.crc32(log.encode()), 2), 0)
    with_store(page, "matches", CLONE_MATCHES, [text, size - 2])
    with_store(page, "summaries", CLONE_SUMMARIES, [summary["text"], size - 2])
    with_store(page, "shelves", CLONE_DIGESTS, [digest, size - 2])
    page.reload()  # The clones are indexed as a library from an earlier release would be.
    wait_ready(page)
    page.evaluate("location.hash = 'new=local'")
    button(page, "Roll").click()
    expect(button(page, "Done")).to_be_visible()
    by_typing(page, parse_id(xgid(page)))
    button(page, "Done").click()
    page.evaluate(OPEN_LIBRARY)
    expect(rows(page).nth(10)).to_contain_text("Reviewed")
    assert with_store(page, "summaries", "store => store.count()") == size


def listing(visitor: Visitor, divisor: int) -> list[float]:
    sizes = 50, LIBRARY // divisor
    pages = [visitor.open(before=quick) for _ in sizes]
    for page, size in zip(pages, sizes, strict=True):
        fill(page, size)
    # The sizes take turns, so that both meet the same load on the machine.
    rounds = [[page.evaluate(OPEN_LIBRARY) for page in pages] for _ in range(ROUNDS // divisor + 1)]
    small, large = (statistics.median(each[index] for each in rounds) for index in (0, 1))
    pages[0].close()

    def search(words: str) -> Callable[[], None]:
        def work() -> None:
            pages[1].get_by_role("searchbox").fill(words)
            expect(rows(pages[1]).first).to_contain_text(words.split()[0], timeout=PATIENCE_MS)

        return work

    first = measure(pages[1], f"The first search of {sizes[1]:,} matches", search("p43x zoe"))
    second = measure(pages[1], "The next search", search("p12x zoe"))
    print(f"\nOpen the list: {small:.0f} ms with {sizes[0]}, {large:.0f} ms with {sizes[1]}, ratio {large / small:.2f}")
    return [first, second]


def main() -> None:
    parts = {"import": importing, "list": listing}
    parser = argparse.ArgumentParser(description="Measure the library's import and its list.")
    parser.add_argument("parts", nargs="*", help="import, list, or both by default")
    parser.add_argument("--divide", type=int, default=1, metavar="N", help="for a trial, divide every size by N")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(parts):
        parser.error(f"there is no part named {unknown.pop()}")
    expect.set_options(timeout=60_000)
    print("| Work | Time | Longest pause | On the processor |\n|---|---|---|---|")
    with visit() as visitor:
        pauses = [pause for name in args.parts or parts for pause in parts[name](visitor, args.divide)]
    if max(pauses) > LONGEST_PAUSE_MS:
        raise SystemExit(f"The page paused for more than {LONGEST_PAUSE_MS} ms.")


if __name__ == "__main__":
    main()
