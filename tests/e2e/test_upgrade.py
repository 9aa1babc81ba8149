"""What a player stored with the first release is all there after an update."""

import io
import pickle
import subprocess
import sys
import tarfile

import pytest
from playwright.sync_api import expect

from barpoint.formats import parse_id
from tests.e2e import friends
from tests.e2e.filing import drop, mat, rows, shelved, stored
from tests.e2e.playing import button, by_typing, expect_xgid, go, target, xgid
from tests.e2e.test_offline import LOOK_FOR_UPDATE, expect_release
from tests.e2e.visits import wait_offline_ready
from tests.needs import ROOT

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
    page, guest = friends.person(visitor, service_workers="allow"), friends.person(visitor)
    wait_offline_ready(page)
    guest.goto(friends.invite(page, "Ann"))
    friends.follow(page, friends.accept(guest, "Bo"))
    expect(page.locator("#dock button").first).to_be_visible()
    friend_game, friend_position = page.url, xgid(page)

    drop(page, {"long.mat": mat(1, "Cy", "Di"), "short.mat": SHORT_MATCH.replace(b"24/19", b"13/8")})
    page.locator(".reports").get_by_role("link", name="Ann v Bo").click()
    page.get_by_role("link", name="Review").click()
    page.get_by_role("group", name="Count it in").get_by_label("Ann").check()
    expect(page.get_by_role("link", name="Drills")).to_be_visible()
    review, rating = page.url, page.locator(".rating", has_text="Ann").locator(".big").text_content().split()[0]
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
    expect(rows(page)).to_have_count(4)
    before = stored(page, "matches"), shelved(page)
    assert sum('"tries": 1' in row["text"] for row in before[1]) == 1

    host.site = site
    assert page.evaluate(LOOK_FOR_UPDATE)
    page.get_by_role("link", name="Start screen").click()
    expect_release(page, site)
    page.get_by_role("button", name="Continue").click()
    expect_xgid(page, position)
    target(page, 6).click()
    expect(button(page, "Done")).to_be_enabled()
    go(page, "library")
    expect(rows(page)).to_have_count(4)
    assert shelved(page) == before[1]
    assert len(set(stored(page, "matches")) - set(before[0])) <= 1, "only the match that was played on has changed"

    drop(page, {"again.mat": mat(1, "Cy", "Di"), "and again.mat": mat(1, "Cy", "Di")})
    expect(page.locator("#import-status")).to_have_text("2 matches were here already.")
    go(page, "progress")
    expect(page.locator(".rating .big").first).to_contain_text(rating)
    page.goto(review)
    expect(page.locator(".rating", has_text="Ann")).to_contain_text(rating)
    page.goto(friend_game)
    expect_xgid(page, f"{friend_position}0")  # "No cube" is now written 00.
    if button(page, "Done").count():
        friends.type_play(page)
    guest.goto(friends.copied(page, "Copy reply"))  # The friend is still on the first release.
    expect(guest.get_by_role("alert")).to_contain_text("newer version")
