"""How the page holds up in use: the time from a tap to its painted move, and what fifty games leave behind."""

import json
import random
import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import CDPSession, Page

from barpoint.formats import parse_id
from barpoint.rules import NextGame, Phase, Play, Roll, Settings, State, legal_plays
from barpoint.session.starting import new_match
from barpoint.storage.match_record import MatchRecord
from tests.e2e.playing import centre, next_prompt, quick, racing_play, target, xgid
from tests.e2e.visits import PHONE, Visitor, run_python, wait_until
from tests.needs import ROOT

SLOWDOWN, TURNS = 4, 16
LOOK_MS = 300
"""A player looks at the board for at least this long before the next tap."""
WARM_UP_GAMES, GAMES = 10, 50

# From the finger lifting to the end of the next frame's painting. A message posted in a frame runs after its paint.
TIME_TAPS = """addEventListener("pointerup", (event) => {
    window.painted = new Promise((resolve) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => resolve(performance.now() - event.timeStamp);
        channel.port2.postMessage(0);
    }));
}, true)"""

# Plays the rearmost checker that will move, through the page's own listeners.
PLAY_GAMES = """async (games) => {
    const find = (action) => document.querySelector(`[data-do=${action}]:enabled`);
    const points = ["bar", ...Array.from({ length: 24 }, (_, index) => 24 - index)];
    const tap = () => new MouseEvent("click", { bubbles: true });
    const cells = () => board.dataset.xgid.split("=")[1].split(":")[0];
    const deadline = Date.now() + 60000 * games;
    while (games > 0) {
        if (Date.now() > deadline) throw new Error(`stuck at ${board.dataset.xgid}: ${document.body.innerText}`);
        await new Promise((resolve) => setTimeout(resolve));
        if (find("rematch")) games--;
        const next = find("rematch") ?? find("accept") ?? find("roll") ?? find("done");
        if (next) next.click();
        else if (document.querySelector("[data-do=done]")) {
            const rear = cells().split("").findLastIndex((cell) => /[A-O]/.test(cell));
            for (const point of points.slice(25 - rear)) {
                if (find("done")) break;
                board.querySelector(`[data-point="${point}"]`).dispatchEvent(tap());
            }
        }
    }
}"""

# One proxy is kept on purpose, to show that they are being counted.
TRACE_PROXIES = """
import pyodide.ffi, pyodide_js
pyodide_js._module.enable_pyproxy_allocation_tracing()
kept = pyodide.ffi.create_proxy(object())
"""

COUNT_PYTHON = """
import gc, json, pyodide_js
gc.collect()
runtime = pyodide_js._module
json.dumps({
    "proxies of Python objects": runtime.pyproxy_alloc_map.size,
    "proxies of JavaScript objects": runtime._hiwire_num_refs(),
    "Python objects made since the start": len(gc.get_objects()),
    "WebAssembly memory, kB": runtime.HEAP8.length // 1000,
})
"""


def match_at_its_start() -> MatchRecord:
    return replace(new_match(State(Settings(25)), 0), updated=1, secret="benchmark")


def match_at_its_last_game() -> MatchRecord:
    """A 25-point match in which every game has been played out, and that stands at 24 all."""
    saved, dice = match_at_its_start(), random.Random(1)
    while saved.match.state.scores != (24, 24):
        played = saved
        while (state := played.match.state).phase is not Phase.OVER:
            if state.phase is Phase.PLAY:
                played = played.after(Play(racing_play(state).steps if legal_plays(state.position, state.dice) else ()))
            elif state.phase is Phase.OPENING:
                played = played.after(Roll(dice.randrange(2), tuple(dice.sample(range(1, 7), 2))))
            else:
                played = played.after(Roll(state.turn, (dice.randint(1, 6), dice.randint(1, 6))))
        if state.result.points == 1 and state.match_winner is None:
            saved = played.after(NextGame())
    return saved


def timed_tap(page: Page, session: CDPSession, x: float, y: float) -> float:
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(60)  # A finger rests about this long.
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_timeout(200)  # Asking at once would put the question's own cost on the slowed thread.
    return page.evaluate("painted")


def stored_text(record: MatchRecord) -> str:
    """In the first stored format, which every release opens."""
    first = json.loads((ROOT / "tests/frozen/saved-match-v1.json").read_text("utf-8"))
    facts = {"id": record.id, "kind": "local", "me": None, "level": "", "secret": record.secret, "log": record.log}
    unused = {"players": ["", ""], "steps": "P", "hinted": [], "first_tries": {}}
    return json.dumps(first | facts | unused | {"settings": first["settings"] | {"length": 25}})


def slowed_page(visitor: Visitor, record: MatchRecord) -> tuple[Page, CDPSession]:
    """With the default settings: animation and sound are on."""
    stored = f"localStorage.setItem('barpoint.match.{record.id}', {json.dumps(stored_text(record))}); {TIME_TAPS}"
    page = visitor.open(f"#play={record.id}", PHONE, before=lambda page: page.add_init_script(stored))
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return page, session


def time_turns(visitors: list[Visitor], record: MatchRecord) -> list[dict[str, list[float]]]:
    """The same turns of two players on each site, a turn at a time, so that all meet the same load."""
    pages = [slowed_page(visitor, record) for visitor in visitors]
    times: list[dict[str, list[float]]] = [{"checkers": [], "buttons": []} for _ in pages]
    for _ in range(TURNS):
        for (page, session), taken in zip(pages, times, strict=True):
            page.bring_to_front()
            if next_prompt(page) != "roll":
                continue
            taken["buttons"].append(timed_tap(page, session, *centre(page.locator("#dock [data-do=roll]"))))
            page.wait_for_timeout(LOOK_MS)
            if legal_plays((state := parse_id(xgid(page))).position, state.dice):
                taken["checkers"] += tap_out_a_play(page, session, state)
                taken["buttons"].append(timed_tap(page, session, *centre(page.locator("#dock [data-do=done]"))))
            page.wait_for_selector("#dock [data-do=roll], #notice .card")
            page.wait_for_timeout(LOOK_MS)
    for page, _ in pages:
        page.context.close()
    return times


def tap_out_a_play(page: Page, session: CDPSession, state: State) -> Iterator[float]:
    """Only taps that move a checker count."""
    sources = [step.source for step in racing_play(state).steps] + list(range(25, 0, -1)) * 4
    for source in sources:
        if page.locator("#dock [data-do=done]").is_enabled():
            return
        before = page.inner_html("#checkers")
        taken = timed_tap(page, session, *centre(target(page, source, bottom=state.turn == 1)))
        if page.inner_html("#checkers") != before:
            yield taken


def taps(visitor: Visitor, beside: Visitor | None = None) -> Iterator[tuple[str, str]]:
    for name, record in {"first game": match_at_its_start(), "game at 24 all": match_at_its_last_game()}.items():
        ours, *other = time_turns([visitor, beside] if beside else [visitor], record)
        for kind, label in {"checkers": "Tap to painted move", "buttons": "Roll or Done to paint"}.items():
            median, slow = statistics.median(ours[kind]), statistics.quantiles(ours[kind], n=20)[-1]
            result = f"median {median:.0f} ms, 95% within {slow:.0f} ms, {len(ours[kind])} taps"
            for theirs in (statistics.median(each[kind]) for each in other):
                result += f"; {median / theirs:.2f} of the other's median of {theirs:.0f} ms"
            yield f"{label}, CPU slowed {SLOWDOWN} times, {name}", result


def renderer_kilobytes(page: Page) -> int:
    """Resident memory of the process that holds the page and its worker, less the browser's own program files."""
    assert page.context.browser
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    busiest = max((process for process in processes if process["type"] == "renderer"), key=lambda p: p["cpuTime"])
    status = dict(line.split(":", 1) for line in Path(f"/proc/{busiest['id']}/status").read_text().splitlines())
    return sum(int(status[kind].split()[0]) for kind in ("RssAnon", "RssShmem")) * 1024 // 1000


def census(page: Page, session: CDPSession) -> dict[str, int]:
    wait_until(page, "() => document.querySelector('[data-do=roll]')")
    page.wait_for_timeout(2000)  # The finished game is filed in the background.
    # Each side's garbage can hold the other's alive, so both collect twice.
    for _ in range(2):
        session.send("HeapProfiler.collectGarbage")
        counts = json.loads(run_python(page, COUNT_PYTHON))
    metrics = {metric["name"]: int(metric["value"]) for metric in session.send("Performance.getMetrics")["metrics"]}
    page_counts = {"DOM nodes": metrics["Nodes"], "listeners": metrics["JSEventListeners"]}
    memory = {"JavaScript heap, kB": metrics["JSHeapUsedSize"] // 1000, "page and worker, kB": renderer_kilobytes(page)}
    return {**page_counts, **counts, **memory}


def leaks(visitor: Visitor) -> Iterator[tuple[str, str]]:
    page = visitor.open("#new=computer&level=beginner", PHONE, before=quick)
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    run_python(page, TRACE_PROXIES)
    counts = []
    for games in (WARM_UP_GAMES, GAMES // 2, GAMES // 2):
        page.evaluate(PLAY_GAMES, games)
        counts.append(census(page, session))
    for name in counts[0]:
        label = f"After {WARM_UP_GAMES} games, {GAMES // 2} more and {GAMES} more: {name}"
        yield label, ", ".join(str(count[name]) for count in counts)
    page.context.close()
