"""Fills in index.html, and draws the parts that show before any runtime file has arrived."""

import html
import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from barpoint.errors import BarpointError
from barpoint.screens.play.start import start_screen
from barpoint.site import Site
from barpoint.site.hosts import PREVIEW, page_policy
from barpoint.site.loading_words import WHILE_LOADING
from barpoint.site.relays import relays_tag
from barpoint.ui.geometry import LAYOUTS
from barpoint.ui.marks import picture
from barpoint.ui.markup import join
from barpoint.ui.navigation import place_links
from barpoint.ui.scene import Scene

RELEASE_MARK = "{release}"

TITLE = "Barpoint: play and learn backgammon"
SUMMARY = "Play the computer or a friend, and learn from every move. Free, with no account or adverts. Works offline."
ENTRY_CODE = "from barpoint.page.main import start; start()"

# What static/python.js fetches, by the name that it knows each by.
_MODULES = {"pyodide": "pyodide/pyodide.js", "glue": "pyodide/pyodide.asm.js", "pyscript": "pyscript/core.js"}
_DOWNLOADS = {
    "wasm": "pyodide/pyodide.asm.wasm",
    "stdlib": "python.wasm",
    "game": "game.wasm",
    "lock": "pyodide/pyodide-lock.json",
}


def render_page(root: Path, paths: dict[str, str], files: Site, languages: Mapping[str, object]) -> str:
    """`paths` gives each asset's place in the site, and `files` what is there."""
    template = (root / "index.html").read_text(encoding="utf-8")
    poster = join(picture(layout, Scene(), "", f"svg.poster.{layout.name}") for layout in LAYOUTS)
    fragments = {"poster": poster, "home": start_screen(), "nav": place_links()}

    def fill(marker: re.Match[str]) -> str:
        if marker[1] == "head":
            return "\n".join(_security_and_style(paths, languages) + _startup(root, paths, files) + _identity(paths))
        if marker[1] not in fragments:
            raise BarpointError(f"index.html asks for a fragment named {marker[1]}, and there is none.")
        return str(fragments[marker[1]])

    page = re.sub(r"<!-- build:([\w-]+) -->", fill, template)
    return re.sub(r'(?<==")static/([^"#]+)', lambda link: paths[link[1]], page)


def _security_and_style(paths: dict[str, str], languages: Mapping[str, object]) -> list[str]:
    return [
        f'<meta http-equiv="Content-Security-Policy" content="{page_policy()}">',
        f'<meta name="barpoint-release" content="{RELEASE_MARK}">',
        relays_tag(),
        f'<script src="{paths["early.js"]}"></script>',
        f'<script src="{paths["language.js"]}" data-languages="{html.escape(json.dumps(languages))}"></script>',
        f'<link rel="stylesheet" href="{paths["style.css"]}">',
    ]


def _startup(root: Path, paths: dict[str, str], files: Site) -> list[str]:
    runtime = {
        "start": paths["python.js"],
        "words": WHILE_LOADING,
        "modules": {key: paths[name] for key, name in _MODULES.items()},
        "downloads": {key: {"url": paths[name], "size": len(files[paths[name]])} for key, name in _DOWNLOADS.items()},
    }
    # As JSON in the page, the configuration costs neither a request nor a TOML parser.
    config = tomllib.loads((root / "pyscript.toml").read_text(encoding="utf-8"))
    config["interpreter"] = "./" + paths[config["interpreter"].removeprefix("./static/")]
    chunks = [path for name, path in paths.items() if name.startswith("pyscript/")]
    modules = dict.fromkeys([paths["python.js"], *(paths[name] for name in _MODULES.values()), *chunks])
    return [
        f'<script defer src="{paths["boot.js"]}" data-runtime="{html.escape(json.dumps(runtime))}"></script>',
        f'<script defer src="{paths["updates.js"]}"></script>',
        *(f'<link rel="modulepreload" href="{path}">' for path in modules),
        f'<script type="py" target="#boot" config="{html.escape(json.dumps(config))}">{ENTRY_CODE}</script>',
    ]


def _identity(paths: dict[str, str]) -> list[str]:
    preview = {
        "type": "website",
        "site_name": "Barpoint",
        "title": TITLE,
        "description": SUMMARY,
        "image": PREVIEW,
        "image:width": "1200",
        "image:height": "630",
        "image:alt": "A game of backgammon",
    }
    return [
        '<link rel="manifest" href="manifest.webmanifest">',
        f'<link rel="icon" href="{paths["icons/icon.svg"]}" type="image/svg+xml">',
        f'<link rel="apple-touch-icon" href="{paths["icons/icon-180.png"]}">',
        '<link rel="license" href="licences.txt">',
        *(f'<meta property="og:{key}" content="{value}">' for key, value in preview.items()),
        '<meta name="twitter:card" content="summary_large_image">',
    ]
