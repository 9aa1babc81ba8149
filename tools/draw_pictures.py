"""Redraw the app's icons from static/icons/icon.svg.

.venv/bin/python -m tools.draw_pictures
"""

from playwright.sync_api import Browser, sync_playwright

from barpoint.assets import CHECKOUT
from tests.e2e.visits import launch_options

STATIC = CHECKOUT / "static"


def draw_icons(browser: Browser) -> None:
    rounded = (STATIC / "icons/icon.svg").read_text()
    # iOS rounds the corners itself. Android may crop as far as a circle four fifths as wide.
    square = rounded.replace('rx="104"', 'x="-99" y="-99" transform="scale(2)"')
    padded = square.replace('viewBox="0 0 512 512"', 'viewBox="-64 -64 640 640"')
    for name, svg in {"180": square, "192": rounded, "512": rounded, "maskable-512": padded}.items():
        side = int(name[-3:])
        page = browser.new_page(viewport={"width": side, "height": side})
        page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }}</style>{svg}")
        page.screenshot(path=STATIC / f"icons/icon-{name}.png", omit_background=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        draw_icons(playwright.chromium.launch(**launch_options()))
