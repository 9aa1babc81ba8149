"""Fixtures for every test: outside reference data, optional programs and seeded properties."""

import asyncio
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.needs import ROOT, missing, program

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# A shell starts a background job deaf to Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
_playwrights_loop = None


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of reference positions and match files that lies beside the checkout."""
    folder = ROOT.parent / "shared"
    if not (folder / "reference").is_dir():
        missing("the reference data in ../shared")
    return folder


@pytest.fixture(scope="session")
def gnubg() -> str:
    """The path of GNU Backgammon."""
    return program("gnubg", "/usr/games/gnubg") or missing("GNU Backgammon (gnubg)")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The longest tests start first, so that no worker is left to finish them alone."""
    items.sort(key=lambda item: item.path.name != "test_tour.py")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """Playwright leaves its event loop running in this thread, where any other test that starts a loop would fail."""
    global _playwrights_loop
    _playwrights_loop = asyncio._get_running_loop() or _playwrights_loop
    asyncio._set_running_loop(_playwrights_loop if item.path.parent.name == "e2e" else None)
