import doctest
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_api_examples_run():
    # The examples start an event loop, and Playwright's may be running in this thread.
    with ThreadPoolExecutor() as pool:
        results = pool.submit(doctest.testfile, ROOT / "docs/api.md", module_relative=False, encoding="utf-8").result()
    assert results.attempted > 20
    assert results.failed == 0


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
