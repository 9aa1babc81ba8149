"""Every screen, at five sizes, with large text and in other languages. BARPOINT_SHOTS names a folder for pictures."""

import base64
import os
from pathlib import Path

import pytest

from barpoint.screens.routes import ROUTES
from tests.e2e.playing import axe_violations, quick
from tests.e2e.pseudo import with_pseudo_language
from tests.e2e.tour import Tour
from tests.e2e.visits import DESKTOP, PHONE

FITTING = Path(__file__).with_name("fitting.js").read_text("utf-8")
SET_TEXT_SIZE = """(percent) => {
    document.documentElement.style.fontSize = `${percent}%`;
    return [innerWidth, innerHeight];
}"""
SMALL_PHONE, SIDEWAYS, TABLET = (360, 640), (844, 390), (820, 1180)
# By language, each size of window with its size of text. The tour is walked in the last.
LOOKS = {
    "en": [(DESKTOP, 100), (TABLET, 100), (SIDEWAYS, 100), (SMALL_PHONE, 100), (PHONE, 200), (PHONE, 100)],
    "fa": [(DESKTOP, 100), (SMALL_PHONE, 100)],
    "de": [(SMALL_PHONE, 100)],  # It gives its place to the made-up language.
}


def layout_faults(page, session, size, text_percent):
    # Playwright's own resizing also lays out the browser's window, which costs half as much again.
    metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
    session.send("Emulation.setDeviceMetricsOverride", metrics)
    assert page.evaluate(SET_TEXT_SIZE, text_percent) == list(size)
    return page.evaluate(FITTING)


@pytest.mark.parametrize("language", LOOKS)
def test_every_screen_fits_and_passes_axe(visitor, host, site, language):
    host.site = with_pseudo_language(site, "de")
    looks, faults = LOOKS[language], []
    page = visitor.open(size=looks[-1][0], before=quick, locale=language, reduced_motion="reduce")
    session = page.context.new_cdp_session(page)

    def look(name):
        for size, percent in looks:
            where = f"{name} at {size[0]}×{size[1]}, {percent}%"
            faults.extend(f"{where}: {fault}" for fault in layout_faults(page, session, size, percent))
            if folder := os.environ.get("BARPOINT_SHOTS"):
                picture = base64.b64decode(session.send("Page.captureScreenshot")["data"])
                Path(folder, f"{language} {where.replace('%', '')}.png").write_bytes(picture)
        if language == "en":
            faults.extend(f"{name}: {violation}" for violation in axe_violations(page))

    tour = Tour(page, look)
    tour.walk()
    assert not faults, "\n".join(faults)
    assert set(ROUTES) - tour.routes == set()


def test_the_check_sees_each_kind_of_fault(visitor):
    page = visitor.open(size=PHONE)
    button = page.locator("#home .choice.primary")
    for style, fault in (
        ("max-width: 3em; white-space: nowrap; overflow: hidden", "is too wide"),
        ("max-width: 3em; overflow-wrap: anywhere", "breaks in mid-word"),
        ("translate: 0 70px", "lies over"),
        ("position: relative; z-index: 1; translate: 0 70px", "cannot be reached"),
    ):
        button.evaluate("(node, style) => { node.style.cssText = style }", style)
        assert fault in " ".join(page.evaluate(FITTING))
