"""What goes in which bundle, for a small made-up program."""

import contextlib
import re
from itertools import chain

import pytest

from barpoint import coach, engine, formats
from barpoint.errors import BarpointError
from barpoint.site.bundling import ENTRY, READER_ENTRY, URGENT_BUNDLES, plan_bundles
from barpoint.site.compiler import Compiler
from barpoint.site.graph import ModuleGraph
from tests.needs import ROOT

PACKAGES = {f"{name}/__init__": "" for name in (".", "browser", "cli", "engine", "formats", "page", "screens", "ui")}
ENTRIES = {
    name.removeprefix("barpoint.").replace(".", "/"): ""
    for name in chain([ENTRY, READER_ENTRY], *URGENT_BUNDLES.values())
}


@pytest.fixture
def plan(tmp_path):
    def plan(modules):
        (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
        for name, source in {**PACKAGES, **ENTRIES, **modules}.items():
            path = tmp_path / f"src/barpoint/{name}.py"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source)
        with contextlib.closing(Compiler(ROOT / "node_modules/pyodide", ROOT / ".cache/bytecode")) as compiler:
            return plan_bundles(ModuleGraph(tmp_path, compiler))

    return plan


def fetched_for(plan, module):
    return set().union(*(plan.late[bundle] for bundle in plan.needs[module]))


def test_the_first_bundles_hold_what_the_entry_imports_and_the_standard_library_its_functions_use(plan):
    main = "from ..browser import board\ndef later():\n    import csv\n    from barpoint.engine import search"
    found = plan({"page/main": main, "browser/board": "", "engine/search": "import fractions"})
    assert "barpoint.browser.board" in found.game
    assert "csv" in found.runtime
    assert not {"barpoint.engine.search", "fractions"} & (found.game | found.runtime)


def opening(*modules):
    """A first module with a function that imports each of these."""
    return "".join(f"def open_{n}():\n    import barpoint.{name}\n" for n, name in enumerate(modules))


def test_a_late_module_brings_what_it_imports_and_no_other_place(plan):
    modules = {
        "screens/learn": "from ..engine import search",
        "screens/train": "from ..ui import qr",
        "ui/qr": "import segno, fractions",
        "engine/search": "import fractions",
    }
    found = plan(modules)
    assert found.needs["barpoint.screens.learn"] == ["coach", "common", "learn", "libraries"]
    assert {"barpoint.engine.search", "fractions"} <= fetched_for(found, "barpoint.screens.learn")
    assert "segno.encoder" in fetched_for(found, "barpoint.screens.train") - fetched_for(
        found, "barpoint.screens.learn"
    )


def test_the_computers_first_move_waits_only_for_what_it_imports(plan):
    modules = {
        "page/main": "import barpoint.engine, barpoint.browser",
        "jobs/computer": "import random, barpoint.engine.search",
        "engine/search": "",
        "engine/rollout": "import random, fractions",
        "screens/learn": "import fractions",
    }
    fetched = fetched_for(plan(modules), "barpoint.jobs.computer")
    assert {"random", "barpoint.engine.search"} <= fetched
    assert not {"barpoint.engine.rollout", "fractions", "statistics"} & fetched


def test_what_a_late_module_imports_late_waits_until_then(plan):
    found = plan({"screens/learn": "def think():\n    from ..engine import search", "engine/search": ""})
    assert "barpoint.engine.search" not in fetched_for(found, "barpoint.screens.learn")


def test_a_module_brings_the_codecs_that_are_declared_for_it(plan):
    assert "encodings.cp1252" in fetched_for(plan({"formats/decoding": ""}), "barpoint.formats.decoding")


def test_code_for_the_command_line_never_ships(plan):
    found = plan(
        {
            "page/main": opening("engine.search"),
            "engine/local": "",
            "engine/search": "def load():\n    from . import local",
        }
    )
    assert "barpoint.engine.local" not in found.game.union(*found.late.values())


@pytest.mark.parametrize(
    ("source", "cause"), [("import barpoint.cli", "cannot import barpoint.cli"), ("def (", "main.py, line 1")]
)
def test_code_that_cannot_run_in_the_page_stops_the_build(plan, source, cause):
    with pytest.raises(BarpointError, match=cause):
        plan({"page/main": source})


def test_the_page_imports_no_name_that_a_package_hands_out_on_first_use():
    """The bundles follow import statements, which do not say where such a name lives."""
    shipped = (path for path in (ROOT / "src/barpoint").rglob("*.py") if path.parent.name != "cli")
    public = re.compile(r"from barpoint\.(?:coach|engine|formats) import (\w+)")
    names = {name for path in shipped for name in public.findall(path.read_text("utf-8"))}
    assert not names & {*coach.__all__, *engine.__all__, *formats.__all__}
