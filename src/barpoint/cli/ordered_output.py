"""Works on several questions at once, and shows their answers in the order in which they were asked."""

import asyncio
import contextlib
import threading
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import Future
from typing import TypeVar

Question = TypeVar("Question")


def answer_in_order(questions: Iterable[Question], answer: Callable[[Question], Awaitable[str]], at_once: int) -> None:
    """Print each answer as soon as those before it are out. The first failure is raised after them.

    The answers are made in another thread, because this one may be waiting for standard input, and for Ctrl-C.
    """

    async def show(question: Question, before: Future[None] | None) -> None:
        try:
            text = await answer(question)
        finally:
            if before:
                await asyncio.wrap_future(before)
        print(text, flush=True)

    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    shown: deque[Future[None]] = deque()
    try:
        try:
            for question in questions:
                shown.append(asyncio.run_coroutine_threadsafe(show(question, shown[-1] if shown else None), loop))
                while shown and (len(shown) > at_once or shown[0].done()):
                    shown.popleft().result()
        except KeyboardInterrupt:
            shown.clear()
            raise
        finally:
            while shown:
                shown.popleft().result()
    finally:
        with contextlib.closing(loop):
            asyncio.run_coroutine_threadsafe(_cancel_the_rest(), loop).result()
            loop.call_soon_threadsafe(loop.stop)
            thread.join()


async def _cancel_the_rest() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    await asyncio.gather(*others, return_exceptions=True)
