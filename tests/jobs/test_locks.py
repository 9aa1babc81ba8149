import asyncio

import pytest

from barpoint.jobs.locks import MemoryLocks


class Tabs:
    """Jobs that want one lock, and hold it until they are told to finish."""

    def __init__(self):
        self.locks, self.running, self.finish = MemoryLocks(), [], asyncio.Event()

    async def start(self, tab, steal=False):
        async def work():
            self.running.append(tab)
            try:
                await self.finish.wait()
                return tab
            finally:
                self.running.remove(tab)

        task = asyncio.ensure_future(self.locks.run("job", work, steal))
        await settle()
        return task


async def settle():
    for _ in range(20):
        await asyncio.sleep(0)


def test_one_tab_runs_and_the_next_takes_over_when_it_dies():
    async def story():
        tabs = Tabs()
        first, second, third = [await tabs.start(name) for name in "abc"]
        assert tabs.running == ["a"]
        second.cancel()
        first.cancel()
        await settle()
        assert tabs.running == ["c"]
        assert await tabs.locks.is_held("job")
        tabs.finish.set()
        assert await third == "c"
        assert not await tabs.locks.is_held("job")

    asyncio.run(story())


def test_stolen_work_stops_and_begins_again_when_the_lock_returns():
    async def story():
        tabs = Tabs()
        first, thief = await tabs.start("a"), await tabs.start("b", steal=True)
        assert tabs.running == ["b"]
        thief.cancel()
        await settle()
        assert tabs.running == ["a"]
        tabs.finish.set()
        assert await first == "a"

    asyncio.run(story())


def test_work_that_fails_frees_the_lock():
    async def fail():
        raise ValueError("broken")

    async def story():
        locks = MemoryLocks()
        with pytest.raises(ValueError, match="broken"):
            await locks.run("job", fail)
        assert not await locks.is_held("job")

    asyncio.run(story())
