"""Start-up: Barpoint beside another build of it, or a stock hello page on the same PyScript and Pyodide."""

import gzip
import statistics
import tempfile
import threading
from collections.abc import Iterator

import brotli
from playwright.sync_api import Browser, BrowserContext, Playwright

from barpoint.assets import CHECKOUT
from barpoint.formats import parse_id
from barpoint.site import Site
from barpoint.site.files import fingerprint, read_folder, write_whole
from barpoint.site.hosts import headers_for, security_headers
from tests.e2e import faults
from tests.e2e.hosting import Host
from tests.e2e.playing import button, by_typing, next_prompt, xgid
from tests.e2e.test_loading import LAYOUT_SHIFTS, RUNTIME
from tests.e2e.visits import PHONE, Visitor, launch_options, wait_offline_ready, wait_ready

# Megabits a second and milliseconds of latency.
NETWORKS = {"loopback": None, "30 Mbit/s, 40 ms": (30, 40), "10 Mbit/s, 150 ms": (10, 150)}

HELLO = b"""<!doctype html><html data-state="loading"><meta charset="utf-8"><title>Hello</title>
<link rel="icon" href="data:,"><script type="module" src="assets/pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./assets/pyodide/pyodide.mjs"}'>
import js; js.document.documentElement.dataset.state = "ready"
</script><body></body></html>"""

NOTE_WHEN_READY = """new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""

FETCHED_BEFORE_READY = """[location.href + "index.html", ...performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime < readyAt).map((entry) => entry.name)]"""


def stock_site() -> Site:
    folders = {"pyscript": "@pyscript/core/dist", "pyodide": "pyodide"}
    return {"index.html": HELLO} | {
        f"assets/{name}/{path}": content
        for name, folder in folders.items()
        for path, content in read_folder(CHECKOUT / "node_modules" / folder).items()
        if path.endswith((".js", ".mjs", ".wasm", ".zip", ".json"))
    }


def compressed(content: bytes) -> bytes:
    """Brotli at its best, which takes most of a minute for the interpreter, so the result is kept."""
    path = CHECKOUT / ".cache/brotli" / fingerprint(content)
    if not path.exists():
        write_whole(path, brotli.compress(content))
    return path.read_bytes()


def brotli_host(site: Site, policy: bool) -> Host:
    """Both pages get Brotli and lasting caching. The stock page cannot run under Barpoint's policy."""
    packed = {name: compressed(content) for name, content in site.items()}

    def answer(handler, name, _):
        headers = headers_for(name.replace(".mjs", ".js")) | {"Content-Encoding": "br"}
        kept = {header: value for header, value in headers.items() if policy or header not in security_headers()}
        handler.send_head(kept, len(packed[name]))
        handler.wfile.write(packed[name])

    host = Host(site)
    host.faults = {"": answer}
    return host


def visit_time(context: BrowserContext, host: Host, network: tuple[int, int] | None) -> float:
    page = context.new_page()
    if network:
        session = context.new_cdp_session(page)
        rate = network[0] * 1e6 / 8
        conditions = {"offline": False, "latency": network[1], "downloadThroughput": rate, "uploadThroughput": rate}
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", conditions)
    page.goto(host.url, wait_until="commit")
    wait_ready(page)
    if "sw.js" in host.site:
        wait_offline_ready(page)
    taken = page.evaluate("readyAt")
    page.close()
    return taken


def two_visits(playwright: Playwright, host: Host, network: tuple[int, int] | None) -> tuple[float, float]:
    """A first and a return visit, in a new profile on disk: a private one would not cache the interpreter."""
    with tempfile.TemporaryDirectory() as profile:
        viewport = {"width": PHONE[0], "height": PHONE[1]}
        context = playwright.chromium.launch_persistent_context(profile, viewport=viewport, **launch_options())
        context.add_init_script(NOTE_WHEN_READY)
        times = visit_time(context, host, network), visit_time(context, host, network)
        context.close()
    return times


def playable(playwright: Playwright, site: Site, beside: Site | None, runs: int) -> Iterator[tuple[str, str]]:
    with brotli_host(site, policy=True) as ours, brotli_host(beside or stock_site(), policy=bool(beside)) as other:
        for name, network in NETWORKS.items():
            # Turn about, so that a change in the machine's load falls on both.
            rounds = [[two_visits(playwright, host, network) for host in (ours, other)] for _ in range(runs)]
            for index, visit in enumerate(("first", "return")):
                mine, theirs = (statistics.median(times[side][index] for times in rounds) for side in (0, 1))
                result = f"{mine / theirs:.2f} of the other page ({mine:.0f} ms against {theirs:.0f} ms)"
                yield f"Playable, {visit} visit, {name}", result


def first_load(browser: Browser, site: Site) -> Iterator[tuple[str, str]]:
    """Holds every runtime file back until the board has been painted."""
    with Host(site) as host:
        gate = threading.Event()
        host.faults = dict.fromkeys(RUNTIME, faults.held_until(gate))
        visitor = Visitor(browser, host)
        page = visitor.open(size=PHONE, wait=False)
        page.locator("svg.board:visible").first.wait_for()
        painted = page.evaluate("new Promise((done) => requestAnimationFrame(() => done(performance.now())))")
        gate.set()
        wait_ready(page)
        shift = sum(page.evaluate(LAYOUT_SHIFTS))
        yield "Board drawn", f"within {painted:.0f} ms, with every runtime file held back; layout shift {shift:g}"
        visitor.close()


def downloads(browser: Browser, site: Site) -> Iterator[tuple[str, str]]:
    """All that the host is asked for, with no service worker to fetch the rest."""
    with Host(site) as host:
        visitor = Visitor(browser, host)
        page = visitor.open(size=PHONE, before=lambda page: page.add_init_script(NOTE_WHEN_READY))
        first = {address.removeprefix(host.url) for address in page.evaluate(FETCHED_BEFORE_READY)}
        yield "Downloaded before playable", sizes(site, first)
        page.get_by_text("Play the computer").click()
        button(page, "Roll").click()
        if next_prompt(page) == "done":
            by_typing(page, parse_id(xgid(page)))
            button(page, "Done").click()
            next_prompt(page)
        later = {name for name in host.served if name in site and "weights" not in name} - first - {"sw.js"}
        sounds = {name for name in later if "/sounds-" in name}
        yield "More before the computer's first move, weights aside", sizes(site, later - sounds)
        yield "Sounds, which nothing waits for", sizes(site, sounds)
        visitor.close()
    languages = {name: len(compressed(site[name])) for name in site if name.endswith("/first.js")}
    for name in sorted(languages, key=languages.__getitem__)[-1:]:
        yield f"More before playable in the costliest language, {name.split('-')[1]}", sizes(site, {name})
    yield "Stored for offline play, in English", sizes(site, {name for name in site if "/language-" not in name})


def sizes(site: Site, names: set[str]) -> str:
    best, zipped = (sum(len(pack(site[name])) for name in names) / 1000 for pack in (compressed, gzip.compress))
    return f"{best:,.0f} kB in Brotli and {zipped:,.0f} kB in gzip, in {len(names)} files"
