"""The pool's scheduling, with workers that answer only when a test tells them to."""

import asyncio

import pytest

from barpoint.engine import Engine, EngineError
from barpoint.engine.local import LocalKernel
from barpoint.engine.pool import LOADING_TIMEOUT, LONGEST_IDLE, TIMEOUTS, Pool
from tests.engine.helpers import in_a_loop, run, state_of


class Puppet:
    def __init__(self, pool):
        self.pool, self.request, self.is_closed = pool, None, False

    def send(self, request):
        assert self.request is None and not self.is_closed
        self.request = request

    def close(self):
        self.is_closed = True

    def answer(self):
        request, self.request = self.request, None
        self.pool.replied(self, request.upper())


class Stage:
    def __init__(self, size):
        self.pool, self.started, self.may_start = Pool(self.start, size), [], True

    def start(self, pool):
        if not self.may_start:
            raise EngineError("no room")
        self.started.append(Puppet(pool))
        return self.started[-1]

    @property
    def open(self):
        return [worker for worker in self.started if not worker.is_closed]

    @property
    def running(self):
        return [worker.request for worker in self.open if worker.request]

    async def ask(self, *requests, background=False):
        calls = [asyncio.ensure_future(self.pool.call(request, background)) for request in requests]
        await asyncio.sleep(0)
        return calls

    async def busy_with(self, *requests, background=False):
        calls = await self.ask(*requests, background=background)
        for worker in self.started:  # It grows as they come up.
            self.pool.ready(worker)
        return calls

    def wait(self, ticks):
        for _ in range(ticks):
            self.pool.tick()


@in_a_loop
async def test_workers_start_when_wanted_and_all_but_one_end_when_idle():
    stage = Stage(3)
    assert not stage.started
    calls = await stage.ask(b"a", b"b")
    assert len(stage.started) == 1, "the first fetches the files alone"
    for worker in stage.started:
        stage.pool.ready(worker)
    assert stage.running == [b"a", b"b"] and len(stage.started) == 2
    for worker in reversed(stage.started):
        worker.answer()
    assert await asyncio.gather(*calls) == [b"A", b"B"]
    stage.wait(LONGEST_IDLE)
    assert len(stage.open) == 2
    stage.wait(10 * LONGEST_IDLE)
    assert len(stage.open) == 1


@pytest.mark.parametrize("size", [1, 2, 4])
@in_a_loop
async def test_the_player_never_waits_behind_background_work(size):
    stage = Stage(size)
    await stage.busy_with(*[b"review"] * 20, background=True)
    assert stage.running == [b"review"] * size == [worker.request for worker in stage.started]

    (move,) = await stage.ask(b"move")
    spare = stage.started[size]
    stage.pool.ready(spare)
    assert spare.request == b"move"
    stage.started[0].answer()
    assert len(stage.running) == size, "the background leaves the move a core"
    spare.answer()
    assert await move == b"MOVE" and stage.running == [b"review"] * size

    await stage.ask(b"hint")
    assert b"hint" in stage.running and len(stage.started) == size + 1


@in_a_loop
async def test_cancelling_drops_what_waits_and_stops_what_runs_long():
    stage = Stage(1)
    short, waiting, long, wanted = await stage.busy_with(b"short", b"waiting", b"long", b"wanted")
    short.cancel(), waiting.cancel()
    first = stage.started[0]
    first.answer()
    assert stage.running == [b"long"] and len(stage.started) == 1

    long.cancel()
    stage.pool.heartbeat(first)
    assert first.is_closed
    stage.pool.ready(stage.started[1])
    stage.started[1].answer()
    assert await wanted == b"WANTED"


@in_a_loop
async def test_a_long_answer_is_waited_for_and_a_silent_worker_is_replaced():
    stage = Stage(1)
    (call,) = await stage.busy_with(b"deep")
    for _ in range(100):
        stage.wait(TIMEOUTS[0])
        stage.pool.heartbeat(stage.started[0])
    assert stage.open == stage.started

    for patience in TIMEOUTS:
        worker = stage.started[-1]
        if not worker.request:
            stage.pool.ready(worker)
        stage.wait(patience)
        assert worker.request == b"deep" and not worker.is_closed
        stage.wait(1)
        assert worker.is_closed
    with pytest.raises(EngineError, match="stopped working"):
        await call
    assert not stage.open


@in_a_loop
async def test_a_worker_that_cannot_load_is_tried_three_times_and_again_at_the_next_call():
    stage = Stage(2)
    calls = await stage.ask(b"a", b"b")
    stage.wait(LOADING_TIMEOUT + 1)
    for _ in range(2):
        stage.pool.lost(stage.started[-1], "no weights")
    assert [str(error) for error in await asyncio.gather(*calls, return_exceptions=True)] == ["no weights"] * 2
    assert len(stage.started) == 3

    stage.may_start = False
    with pytest.raises(EngineError, match="no room"):
        await stage.pool.call(b"c")
    stage.may_start = True
    await stage.ask(b"d")
    stage.pool.ready(stage.started[-1])
    assert stage.running == [b"d"]


@in_a_loop
async def test_where_no_second_worker_can_start_the_first_does_everything():
    stage = Stage(4)
    calls = await stage.ask(b"a", b"b", b"c")
    stage.may_start = False
    (only,) = stage.started
    stage.pool.ready(only)
    only.answer(), only.answer()
    stage.pool.replied(only, None)
    answers = await asyncio.gather(*calls, return_exceptions=True)
    assert answers[:2] == [b"A", b"B"] and "cannot judge" in str(answers[2])


@in_a_loop
async def test_a_deep_search_through_the_pool_survives_a_lost_worker(engine):
    kernel, loop, sent = LocalKernel(), asyncio.get_running_loop(), []

    class Real(Puppet):
        def __init__(self, pool):
            super().__init__(pool)
            loop.call_soon(pool.ready, self)

        def send(self, request):
            sent.append(self)
            if len(sent) == 3:
                loop.call_soon(self.pool.lost, self)
            else:
                loop.call_later(0.001 * (len(sent) % 3), self.pool.replied, self, run(kernel(request)))

    state = state_of(dice=(4, 3))
    pooled = Engine(Pool(Real, 3).call, 3)
    assert await pooled.rank_plays(state, 3) == await engine.rank_plays(state, 3)
    assert len(set(sent)) > 2
