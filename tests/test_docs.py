import doctest
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DOCS = sorted(doc for pattern in ("*.md", "docs/*.md", "src/**/*.md", "tools/**/*.md") for doc in ROOT.glob(pattern))


def test_the_api_examples_run():
    results = doctest.testfile(ROOT / "docs/api.md", module_relative=False, encoding="utf-8")
    assert results.attempted > 20
    assert results.failed == 0


def anchors_in(doc):
    headings = re.findall(r"^#+ (.+)", doc.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: str(doc.relative_to(ROOT)))
def test_links_between_pages_lead_somewhere(doc):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", doc.read_text("utf-8")):
        target = doc.parent / path if path else doc
        assert target.exists() and (not anchor or anchor in anchors_in(target)), f"{path}#{anchor}"
