"""Puts the whole site together from a checkout."""

import base64
import contextlib
import hashlib
import json
import posixpath
import re
from pathlib import Path

from barpoint.errors import BarpointError
from barpoint.site import Site, translations
from barpoint.site.bundling import pack, plan_bundles
from barpoint.site.compiler import Compiler, bundled
from barpoint.site.files import fingerprint, read_folder
from barpoint.site.graph import ModuleGraph
from barpoint.site.hosts import PREVIEW
from barpoint.site.notices import notices
from barpoint.site.page import RELEASE_MARK, render_page

_SOURCE_MAP = re.compile(rb"\n//# sourceMappingURL=\S+\s*$")
_CSS_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_CSS_URL = re.compile(r"""url\((["']?)(?![#"']|data:)(.+?)\1\)""")


class Assets:
    """The files under assets/. Each file or folder there has a fingerprint in its name, so it never changes."""

    def __init__(self) -> None:
        self.files: Site = {}
        self.paths: dict[str, str] = {}

    def add(self, name: str, content: bytes) -> str:
        stem, suffix = posixpath.splitext(name)
        return self._put(name, f"assets/{stem}-{fingerprint(content)}{suffix}", content)

    def add_folder(self, folder: str, files: Site) -> None:
        """Files in one folder keep their names, so that they can find each other."""
        mark = fingerprint(*(name.encode() for name in files), *files.values())
        for name, content in files.items():
            self._put(f"{folder}/{name}", f"assets/{folder}-{mark}/{name}", content)

    def _put(self, name: str, path: str, content: bytes) -> str:
        self.paths[name], self.files[path] = path, content
        return path


def assemble(root: Path) -> Site:
    if not (root / "node_modules/pyodide").is_dir():
        raise BarpointError(f"The runtime is not installed. Run 'make setup' in {root}.")
    static = read_folder(root / "static")
    worker, manifest, preview = (static.pop(name) for name in ("sw.js", "manifest.webmanifest", PREVIEW))
    static["relays.js"] = bundled(root, static["relays.js"])
    assets = Assets()
    _add_static(assets, static)
    languages = _add_languages(assets, root, _add_python(assets, root))
    _add_runtime(assets, root / "node_modules")
    site = {
        **assets.files,
        "index.html": render_page(root, assets.paths, assets.files, languages).encode(),
        "manifest.webmanifest": re.sub(
            rb'"(icons/[^"]+)"', lambda icon: json.dumps(assets.paths[icon[1].decode()]).encode(), manifest
        ),
        "licences.txt": notices(root).encode(),
    }
    return {**seal(site, worker), PREVIEW: preview}


def seal(site: Site, worker: bytes) -> Site:
    """Name the release after its contents, and add the service worker that knows them."""
    release = fingerprint(worker, *(name.encode() for name in site), *site.values())
    contents = {
        "id": release,
        "assets": {name: _integrity(content) for name, content in site.items() if name.startswith("assets/")},
        "pages": [name for name in site if not name.startswith("assets/")],
    }
    return {
        **site,
        "index.html": site["index.html"].replace(RELEASE_MARK.encode(), release.encode()),
        "sw.js": f"const RELEASE = {json.dumps(contents, indent=1)};\n".encode() + worker,
    }


def _add_static(assets: Assets, static: Site) -> None:
    folders: dict[str, Site] = {}
    for name, content in static.items():
        folder, slash, rest = name.partition("/")
        if slash:
            folders.setdefault(folder, {})[rest] = content
        else:
            assets.add(name, content)
    sheets = folders.pop("css", {})
    for folder, files in folders.items():
        assets.add_folder(folder, files)

    def relink(match: re.Match[str]) -> str:
        name = posixpath.normpath(f"css/{match[2]}")
        if name not in assets.paths:
            raise BarpointError(f"A stylesheet names {match[2]}, which is not in static/.")
        return f'url("../{assets.paths[name]}")'

    style = _CSS_COMMENT.sub("", b"\n".join(sheets.values()).decode())
    assets.add("style.css", _CSS_URL.sub(relink, style).encode())


def _add_python(assets: Assets, root: Path) -> set[str]:
    """Returns the source files of the first bundle."""
    with contextlib.closing(Compiler(root / "node_modules/pyodide", root / ".cache/bytecode")) as compiler:
        graph = ModuleGraph(root, compiler)
        plan = plan_bundles(graph)
        assets.add("reader.wasm", pack(graph, plan.reader))
        bundles: dict[str, object] = {}
        index = {"static": dict(assets.paths), "needs": plan.needs, "bundles": bundles}
        for name, modules in plan.late.items():
            content = pack(graph, modules)
            path = assets.add(f"late-{name}.wasm", content)
            bundles[name] = {"path": path, "size": len(content), "modules": sorted(modules)}
        assets.add("python.wasm", pack(graph, plan.runtime))
        assets.add("game.wasm", pack(graph, plan.game, {"bundles.json": json.dumps(index).encode()}))

    return {graph.sources[name].path for name in plan.game}


def _add_languages(assets: Assets, root: Path, first_files: set[str]) -> dict[str, dict[str, str]]:
    """Returns what `static/language.js` chooses among."""
    offered, first_keys = {"en": {"name": "English", "dir": "ltr"}}, translations.keys_used_by(root, first_files)
    for each in translations.translations(root):
        assets.add_folder(f"language-{each.code}", translations.files_for(each, first_keys))
        folder = assets.paths[f"language-{each.code}/first.js"].removesuffix("first.js")
        offered[each.code] = {"name": each.name, "dir": "rtl" if each.is_rtl else "ltr", "folder": folder}
    return offered


def _add_runtime(assets: Assets, packages: Path) -> None:
    def script(path: Path) -> bytes:
        return _SOURCE_MAP.sub(b"\n", path.read_bytes())

    assets.add("idiomorph.js", script(packages / "idiomorph/dist/idiomorph.min.js"))
    pyodide = packages / "pyodide"
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    assets.add_folder(
        "pyodide",
        {
            # Not every host knows that .mjs is JavaScript.
            "pyodide.js": script(pyodide / "pyodide.mjs"),
            "pyodide.asm.js": script(pyodide / "pyodide.asm.mjs"),
            "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
            "pyodide-lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        },
    )
    # PyScript fetches its error plugin even to switch it off. pyscript.toml leaves out the others.
    dist = packages / "@pyscript/core/dist"
    chunks = [dist / "core.js", *dist.glob("core-*.js"), *dist.glob("error-*.js")]
    assets.add_folder("pyscript", {path.name: script(path) for path in chunks})


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
