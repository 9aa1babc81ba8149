"""The kernel in a real worker, driven from the page's own Python."""

import json

from barpoint.engine import local_engine
from barpoint.formats import make_xgid
from tests.e2e.visits import run_python
from tests.engine.helpers import run, state_of

STATE = state_of(dice=(4, 3))
SETUP = f"""
import asyncio, json
from barpoint.browser.bundles import require
workers = await require("barpoint.browser.engine_worker")
state = (await require("barpoint.formats.ids")).parse_id({make_xgid(STATE)!r})
kernel = workers.WorkerKernel()
engine = workers.Engine(kernel)

async def equities(depth=2):
    try:
        return json.dumps([play.equity for play in await engine.rank_plays(state, depth)])
    except workers.EngineError as error:
        return str(error)
"""


def test_the_worker_gives_the_same_bits_through_cancellation_and_death(visitor):
    expected = json.dumps([play.equity for play in run(local_engine().rank_plays(STATE))])
    page = visitor.open()
    assert run_python(page, SETUP + "await equities()") == expected

    stale = """
abandoned = asyncio.ensure_future(engine.roll_equities(state, 2))
while not kernel._awaited:
    await asyncio.sleep(0)
abandoned.cancel()
await equities()"""
    assert run_python(page, stale) == expected
    assert run_python(page, "(await asyncio.gather(equities(0), equities(), equities(1)))[1]") == expected

    # A killed worker is silent, as one is that the browser ends for want of memory.
    killed = "workers.PATIENCE_SECONDS = (0.1, 60, 60)\nkernel._worker.terminate()\nawait equities()"
    assert run_python(page, killed) == expected
    assert run_python(page, "kernel.close()\nawait equities()") == expected


def test_a_failed_download_is_explained_and_can_be_tried_again(visitor):
    visitor.allow("weights.bin|worker.js|503")
    page = visitor.open()
    run_python(page, SETUP)
    for name, answer, cause in (
        ("worker.js", {"status": 503}, "its program did not run"),
        ("weights.bin", {"status": 503}, "weights.bin could not be fetched (503)"),
        ("weights.bin", {"body": "damaged"}, "weights.bin is damaged"),
    ):
        page.context.route(f"**/{name}", lambda route, _, answer=answer: route.fulfill(**answer))
        assert f"could not load: {cause}" in run_python(page, "await equities()")
        page.context.unroute(f"**/{name}")
    assert json.loads(run_python(page, "await equities()"))
