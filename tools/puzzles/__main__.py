"""Hold the lessons' positions and the puzzles against the shipped engine, and replace any that are no longer clear.

    python -m tools.puzzles

The shipped files are the only checkpoint, so it may be stopped and run again. A question that holds keeps its place.
"""

import asyncio

from barpoint.engine import local_engine
from tools.puzzles import daily, lessons


async def main() -> None:
    engine = local_engine()
    print("New in the lessons:", *await lessons.renew(engine) or ["none"], sep="\n  ", flush=True)
    print("New daily puzzles:", await daily.renew(engine))


if __name__ == "__main__":
    asyncio.run(main())
