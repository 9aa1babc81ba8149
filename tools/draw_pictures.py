"""Redraw the app's icons from static/icons/icon.svg, and the link preview and README pictures from the real page.

.venv/bin/python -m tools.draw_pictures
"""

import base64

from playwright.sync_api import Browser, Locator, Page

from barpoint.assets import CHECKOUT
from tests.e2e.visits import PHONE, Visitor
from tools.screenshot import visit

STATIC = CHECKOUT / "static"
PREVIEW_POSITION = "-a-B-BCBB---cB---b-dbb-aB-:0:0:1:64:0:0:0:1:10"
PREVIEW_PAGE = """<style>
body { margin: 0; height: 630px; display: flex; align-items: center; background: #1a1613; color: #f4ead5 }
div { flex: 1; padding: 0 20px 0 56px; font: 30px/1.35 system-ui, sans-serif }
h1 { margin: 0 0 16px; font: bold 78px Palatino, P052, Georgia, serif; color: #e9bb5f }
img { width: 730px; margin-right: 24px }
</style><div><h1>Barpoint</h1>Play and learn backgammon.<br>No account, no adverts.</div>"""
README_PAGE = """<style>
body { margin: 0; height: 100vh; display: flex; gap: 24px; justify-content: center; align-items: center }
html { background: #444 }
img { height: 600px; border-radius: 12px }
</style>"""


def picture_of(shown: Page | Locator) -> str:
    return f'<img src="data:image/png;base64,{base64.b64encode(shown.screenshot(animations="disabled")).decode()}">'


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


def draw_preview(visitor: Visitor) -> None:
    board = visitor.open(f"#xgid={PREVIEW_POSITION}", (1280, 800)).locator("#board")
    page = visitor.browser.new_page(viewport={"width": 1200, "height": 630})
    page.set_content(PREVIEW_PAGE + picture_of(board))
    page.screenshot(path=STATIC / "preview.png")


def draw_readme_picture(visitor: Visitor) -> None:
    laptop = visitor.open(f"#xgid={PREVIEW_POSITION}", (1280, 800))
    laptop.get_by_role("button", name="Hint").click()
    laptop.locator("#board .arrow").first.wait_for(state="attached")
    phone = visitor.open(size=PHONE)
    page = visitor.browser.new_page(viewport={"width": 1310, "height": 648})
    page.set_content(README_PAGE + picture_of(laptop) + picture_of(phone))
    page.screenshot(path=CHECKOUT / "docs/screenshot.png")


if __name__ == "__main__":
    with visit() as visitor:
        draw_icons(visitor.browser)
        draw_preview(visitor)
        draw_readme_picture(visitor)
