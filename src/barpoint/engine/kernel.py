"""What the engine needs of a kernel, and how requests are spread over its workers."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from barpoint.engine.answers import EngineError
from barpoint.text import t

Item = TypeVar("Item")
Answer = TypeVar("Answer")

Kernel = Callable[[bytes], Awaitable[bytes]]
"""Runs one request through kernel.wasm. Raises EngineError where that cannot be done."""


def refusal() -> EngineError:
    return EngineError(t("The engine cannot judge that position."))


async def map_concurrently(ask: Callable[[Item], Awaitable[Answer]], items: Iterable[Item], jobs: int) -> list[Answer]:
    """The answers in the items' order. If one fails, or the caller is cancelled, the rest are dropped.

    One job needs no event loop.
    """
    if jobs == 1:
        return [await ask(item) for item in items]
    waiting, answers = enumerate(items), {}

    async def work() -> None:
        for index, item in waiting:
            answers[index] = await ask(item)

    # Twice as many as there are workers, so that each finds its next request waiting.
    tasks = [asyncio.ensure_future(work()) for _ in range(2 * jobs)]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
    return [answers[index] for index in range(len(answers))]
