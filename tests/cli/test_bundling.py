"""What goes in which bundle, for a small made-up program."""

import contextlib

import pytest

from barpoint.cli.site.bundling import plan_bundles
from barpoint.cli.site.compiler import Compiler
from barpoint.cli.site.graph import ModuleGraph
from barpoint.errors import BarpointError
from tests.needs import ROOT

PACKAGES = dict.fromkeys(["__init__", "browser/__init__", "browser/bundles", "cli/__init__", "engine/__init__"], "")


@pytest.fixture
def plan(tmp_path):
    def plan(modules):
        (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
        for name, source in {**PACKAGES, "browser/main": "", **modules}.items():
            path = tmp_path / f"src/barpoint/{name}.py"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(source)
        with contextlib.closing(Compiler(ROOT / "node_modules/pyodide", ROOT / ".cache/bytecode")) as compiler:
            return plan_bundles(ModuleGraph(tmp_path, compiler))

    return plan


def fetched_for(plan, module):
    return set().union(*(plan.late[bundle] for bundle in plan.needs[module]))


def test_the_first_bundles_hold_what_the_entry_imports_and_the_standard_library_its_functions_use(plan):
    main = "from . import board\ndef later():\n    import csv\n    from barpoint.engine import search"
    found = plan({"browser/main": main, "browser/board": "", "engine/search": "import fractions"})
    assert "barpoint.browser.board" in found.game
    assert "csv" in found.runtime
    assert not {"barpoint.engine.search", "fractions"} & (found.game | found.runtime)


def test_a_late_module_brings_its_imports_codecs_and_libraries(plan):
    screen = "import datetime\ndef read(data):\n    from ..engine import search\n    return data.decode('Windows-1252')"
    found = plan({"browser/screen": screen, "browser/share": "import segno", "engine/search": "import fractions"})
    fetched = fetched_for(found, "barpoint.browser.screen")
    assert {"barpoint.engine.search", "fractions", "encodings.cp1252", "_strptime"} <= fetched
    assert "segno" not in fetched
    assert "segno.encoder" in fetched_for(found, "barpoint.browser.share")


def test_a_name_that_a_package_hands_out_on_first_use_brings_its_module(plan):
    package = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from barpoint.engine.search import best"
    found = plan({"engine/__init__": package, "engine/search": "", "browser/main": "from barpoint.engine import best"})
    assert "barpoint.engine.search" in found.game


def test_code_for_the_command_line_never_ships(plan):
    found = plan({"engine/local": "", "engine/search": "def load():\n    from . import local"})
    assert fetched_for(found, "barpoint.engine.search") == {"barpoint.engine", "barpoint.engine.search"}


@pytest.mark.parametrize(
    ("source", "cause"), [("import barpoint.cli", "cannot import barpoint.cli"), ("def (", "main.py, line 1")]
)
def test_code_that_cannot_run_in_the_page_stops_the_build(plan, source, cause):
    with pytest.raises(BarpointError, match=cause):
        plan({"browser/main": source})
