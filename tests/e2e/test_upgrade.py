"""What a player stored with each release is all there after an update."""

import io
import pickle
import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from barpoint.formats import parse_id
from tests.e2e.filing import drop, mat, rows, shelved, stored
from tests.e2e.playing import button, by_typing, expect_xgid, go, target, xgid
from tests.e2e.test_offline import LOOK_FOR_UPDATE, expect_release
from tests.e2e.visits import PATIENCE_MS, wait_offline_ready
from tests.needs import ROOT
from tests.storage.test_upgrade import frozen

RELEASE = "5418a8c"
BUILD = """import pickle, sys
sys.path.insert(0, "src")
from barpoint.cli.site import load_site
sys.stdout.buffer.write(pickle.dumps(load_site()))"""
SHORT_MATCH = b"""3 point match
Game 1
Ann : 0                        Bo : 0
  1) 31: 24/21 24/23           65: 24/18 24/19
  2) 42: 6/2 6/4               61: 13/7 8/7
"""
STORE_AS_VERSION_2 = """async (sample) => {
    Object.assign(localStorage, sample.local_storage);
    const opening = indexedDB.open("barpoint", 2);
    opening.onupgradeneeded = () => {
        for (const name of ["matches", "summaries", "set aside", "shelves"]) opening.result.createObjectStore(name);
        for (const [store, key, text] of sample.database) {
            if (store === "matches") opening.transaction.objectStore(store).put(text, key);
            else if (store === "summaries") opening.transaction.objectStore(store).put({ id: key, text }, key);
            else opening.transaction.objectStore("shelves").put({ key, text }, [store, key]);
        }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
}"""


@pytest.fixture(scope="module")
def old_site(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"needs commit {RELEASE}, which this clone lacks")
    root = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(root, filter="data")
    for name in ("node_modules", ".cache"):
        (root / name).symlink_to(ROOT / name)
    return pickle.loads(subprocess.run([sys.executable, "-c", BUILD], cwd=root, capture_output=True, check=True).stdout)


def test_all_that_the_first_release_stored_is_whole_after_an_update(visitor, host, site, old_site):
    host.site = old_site
    page = visitor.open(service_workers="allow")
    wait_offline_ready(page)
    drop(page, {"long.mat": mat(1, "Cy", "Di"), "short.mat": SHORT_MATCH.replace(b"24/19", b"13/8")})
    page.locator(".reports").get_by_role("link", name="Ann v Bo").click()
    page.get_by_role("link", name="Review").click()
    page.get_by_role("group", name="Count it in").get_by_label("Ann").check()
    expect(page.get_by_role("link", name="Drills")).to_be_visible()
    go(page, "practice")
    expect(page.get_by_text("From one of your matches")).to_be_visible()
    by_typing(page, parse_id(xgid(page)))
    button(page, "Done").click()
    expect(button(page, "Try again")).to_be_visible()

    go(page, "xgid=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:5:10")
    page.wait_for_url("**/#play=*")
    target(page, 8).click()
    position = xgid(page)
    go(page, "library")
    expect(rows(page)).to_have_count(3)
    before = stored(page, "matches"), shelved(page)
    assert sum('"tries": 1' in row["text"] for row in before[1]) == 1

    host.site = site
    assert page.evaluate(LOOK_FOR_UPDATE)
    page.get_by_role("link", name="Start screen").click()
    expect_release(page, site)
    page.locator("[data-go^='play=']").click()
    expect_xgid(page, position)
    target(page, 6).click()
    expect(button(page, "Done")).to_be_enabled()
    go(page, "library")
    expect(rows(page)).to_have_count(3)
    after = shelved(page)
    assert [row for row in before[1] if row not in after] == []
    assert len(set(stored(page, "matches")) - set(before[0])) <= 1, "only the match that was played on has changed"

    drop(page, {"again.mat": mat(1, "Cy", "Di"), "and again.mat": mat(1, "Cy", "Di")})
    expect(page.locator("#import-status")).to_have_text("2 matches were here already.")
    go(page, "leaks")
    expect(page.locator("#page")).to_contain_text("1 match")
    expect(page.locator(".leaks li").first).to_be_visible()


def test_the_database_of_release_83b0012_is_migrated_in_place(visitor, host):
    sample = frozen("device-83b0012.json")
    visitor.allow("favicon.ico")  # The browser asks for it on a page of ours that runs no script.
    page = visitor.open("manifest.webmanifest", wait=False)
    page.evaluate(STORE_AS_VERSION_2, sample)
    page.goto(host.url + "#library")
    expect(rows(page)).to_have_count(3, timeout=PATIENCE_MS)
    go(page, "leaks")
    expect(page.locator("#page")).to_contain_text(f"{sample['shown']['matches']} match")
    facts = {(key, text) for store, key, text in sample["database"] if store in ("drills", "reviews", "collections")}
    assert facts <= {(row["key"], row["text"]) for row in shelved(page)}
