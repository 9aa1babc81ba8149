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


@pytest.fixture(autouse=True)
def _no_breaks(monkeypatch):
    """Long work takes breaks by the real clock. In virtual time they would end a step early on a busy machine."""
    monkeypatch.setattr("barpoint.storage.pacing._LONGEST_WORK_SECONDS", float("inf"))
