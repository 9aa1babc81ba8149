"""The kernel in real workers, driven from the page's own Python. tests/engine/test_pool.py has the scheduling."""

import json

from barpoint.engine import Rollout, local_engine
from barpoint.formats import make_xgid
from tests.e2e.visits import run_python
from tests.engine.helpers import run, state_of

STATE = state_of(dice=(4, 3))
ENDING = state_of("bar 6x2 5x2 4x2 3x2 2x2 8x4", "22 24x2", (3, 2))
SETUP = f"""
import asyncio, json, time
from barpoint.browser.bundles import require
workers = await require("barpoint.browser.engine_worker")
parse_id = (await require("barpoint.formats.ids.find")).parse_id
state, engine, pool = parse_id({make_xgid(STATE)!r}), workers.worker_engine(), workers._pool()

async def equities(depth=2):
    try:
        return json.dumps([play.equity for play in await engine.rank_plays(state, depth)])
    except workers.EngineError as error:
        return str(error)
"""
TWO_CORES = "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 2 })"


def test_workers_give_the_same_bits_through_background_work_cancellation_and_death(visitor):
    local = local_engine()
    expected = {depth: json.dumps([play.equity for play in run(local.rank_plays(STATE, depth))]) for depth in (2, 3)}
    rollout = run(Rollout.begin(local, ENDING, trials=72))
    run(rollout.finish(local))

    page = visitor.open(before=lambda page: page.add_init_script(TWO_CORES))
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    assert run_python(page, SETUP + "len(pool._workers)") == 0
    assert run_python(page, "await equities(3)") == expected[3]
    assert run_python(page, "await engine.identity()") == run(local.identity())
    in_the_page = f"""
Rollout, background = (await require("barpoint.engine.rollout")).Rollout, workers.worker_engine(background=True)
rollout = await Rollout.begin(background, parse_id({make_xgid(ENDING)!r}), trials=72)
await rollout.finish(background)
rollout.dump()"""
    assert run_python(page, in_the_page) == rollout.dump()

    # Each of these requests takes minutes. The move comes all the same, and cancelling them closes their workers.
    behind_long_requests = """
wire = await require("barpoint.engine.wire")
endless = wire.make_request(wire.Task.CUBE_TRIALS, state, trials=wire.TRIALS.pack(1, 600, 0, 0, 2, 0, 0, 36))
jobs = [asyncio.ensure_future(pool.call(endless, background=True)) for _ in range(2)]
await asyncio.sleep(0)
answer = await equities()
assert len(pool._workers) == 3 and not any(job.done() for job in jobs)
for job in jobs:
    job.cancel()
while any(seat.job for seat in pool._workers.values()):
    await asyncio.sleep(0.02)
assert len(pool._workers) == 1
answer"""
    assert run_python(page, behind_long_requests) == expected[2]

    # A killed worker is silent, as one is that the browser ends for want of memory.
    killed = """
(await require("barpoint.engine.pool")).TIMEOUTS = (1, 60, 60)
next(iter(pool._workers))._worker.terminate()
await equities()"""
    assert run_python(page, killed) == expected[2]
    assert [sum(url.endswith(file) for url in asked) for file in ("kernel.wasm", "weights.bin")] == [1, 1]


def test_a_failed_download_is_explained_and_can_be_tried_again(visitor):
    visitor.allow("weights.bin|worker.js|503")
    page = visitor.open()
    run_python(page, SETUP)
    for name, answer, cause in (
        ("worker.js", {"status": 503}, "worker.js."),
        ("weights.bin", {"status": 503}, "weights.bin (503)."),
        ("weights.bin", {"body": "damaged"}, "weights.bin."),
    ):
        page.context.route(f"**/{name}", lambda route, _, answer=answer: route.fulfill(**answer))
        assert f"could not load {cause}" in run_python(page, "await equities()")
        page.context.unroute(f"**/{name}")
    assert json.loads(run_python(page, "await equities()"))
