"""Browser tests run on the built site, under a sub-path and its real policy.

Any console error, uncaught exception, 404 or request outside the site fails the test.
"""

import pytest
from playwright.sync_api import expect

from barpoint.site import load_site
from tests.e2e.hosting import Host
from tests.e2e.visits import Visitor, launch_options

# A passing test never waits this long, and a busy machine must not fail one.
expect.set_options(timeout=30_000)

UNWANTED_FEATURES = (
    # These start a process for the browser's own toolbar in every test, at a sixth of its cost.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("InitialWebUI", "WebUIReloadButton", "PreloadTopChromeWebUI"),
    # Playwright turns these off, in a list that ours replaces.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "LensOverlay"),
    *("HttpsFirstBalancedModeAutoEnable", "MediaRouter", "PaintHolding", "SuppressFullscreenFromUnfocusedView"),
    *("ThirdPartyStoragePartitioning", "AvoidCorsURLLoaderRestartOnRedirect", "OptimizationHints", "AimEnabled"),
    *("NetworkTimeServiceQuerying", "PreconnectToSearch"),
)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    # A test's page is gone before the optimising compiler, a third of its cost, could pay for itself.
    arguments = ["--js-flags=--liftoff-only", f"--disable-features={','.join(UNWANTED_FEATURES)}"]
    # The headless shell has no window of its own to set up for every profile.
    return {**browser_type_launch_args, **launch_options("chromium-headless-shell"), "args": arguments}


@pytest.fixture(scope="session")
def site():
    """The built site: each file's bytes, by path."""
    return load_site()


@pytest.fixture
def host(site):
    """The server: `host.url`, `host.stop()`, `host.served`."""
    with Host(site) as host:
        yield host


@pytest.fixture
def visitor(browser, host):
    """`visitor.open(link, size)` gives a ready page in a fresh profile, as often as a test likes."""
    visitor = Visitor(browser, host)
    yield visitor
    visitor.close()
    assert visitor.problems() == []


@pytest.fixture
def page(visitor):
    """The start screen at desktop size, ready to play."""
    return visitor.open()
