import asyncio
import itertools

import pytest

from barpoint.session import starting
from tests.screens.fakes import VirtualTimeLoop


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    secrets = itertools.count()
    monkeypatch.setattr(starting, "new_secret", lambda: f"secret {next(secrets)}")


@pytest.fixture(autouse=True)
def _no_tasks_left(monkeypatch):
    """A window that is left open has clocks and saves under way."""
    loops, make = [], VirtualTimeLoop.__init__
    monkeypatch.setattr(VirtualTimeLoop, "__init__", lambda loop: (make(loop), loops.append(loop))[0])
    yield
    for loop in loops:
        for _ in range(5):  # Work that is cancelled may start a last save.
            for task in asyncio.all_tasks(loop):
                task.cancel()
            loop.run_for(0)
