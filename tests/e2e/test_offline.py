"""Play with the server gone, and the way from one release to the next."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from barpoint.formats import parse_id
from barpoint.site.assemble import assemble
from tests.e2e import faults
from tests.e2e.playing import button, by_typing, drag, expect_xgid, play_game, quick, xgid
from tests.e2e.visits import Visitor, launch_options, wait_offline_ready, wait_ready, wait_until
from tests.needs import ROOT

OPENING = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:1:10"
POINT_MADE = "-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:1:10"
LAST_ROLLS = "-AAB------------------cbb-:0:0:1:00:0:0:0:1:10"

LOOK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((changed) => (worker.onstatechange = changed));
    return Boolean(registration.waiting);
}"""
STORED_FILES = """async () => {
    const requests = await (await caches.open((await caches.keys())[0])).keys();
    return requests.map((request) => request.url.slice(location.href.split("#")[0].length).split("?")[0]).sort();
}"""


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    """A release in which the first bundle and the late screens have changed, and the runtime has not."""
    root = tmp_path_factory.mktemp("next")
    shutil.copytree(ROOT / "src", root / "src")
    for entry in ROOT.iterdir():
        if entry.name != "src":
            (root / entry.name).symlink_to(entry)
    for module in ("page/main.py", "screens/play/setup.py"):
        with (root / "src/barpoint" / module).open("a") as source:
            source.write("\nIS_NEXT_RELEASE = True\n")
    with (root / "src/barpoint/screens/routes.py").open("a") as routes:
        routes.write('\nROUTES["novelty"] = ROUTES["rules"]\n')
    return assemble(root)


def release(site):
    return re.search(r'"barpoint-release" content="(\w+)"', site["index.html"].decode())[1]


def expect_release(page, site):
    expect(page.locator(f'html[data-state=ready] meta[content="{release(site)}"]')).to_be_attached()


def open_game(visitor):
    page = visitor.open(f"#xgid={OPENING}", service_workers="allow", before=quick)
    wait_offline_ready(page)
    return page


def open_late_dialog(page):
    button(page, "Menu").click()
    expect(page.get_by_role("dialog")).to_contain_text("Resign")
    page.keyboard.press("Escape")


def go_to_start_screen(page):
    page.locator("a[href='#']:visible").first.click()


def test_after_one_visit_it_plays_with_the_server_stopped(visitor, host):
    page = visitor.open(service_workers="allow", before=quick)
    wait_offline_ready(page)
    host.stop()
    page.close()
    page = page.context.new_page()
    page.goto(f"{host.url}#xgid={LAST_ROLLS}")
    wait_ready(page)
    play_game(page, by_typing)
    expect(page.locator("#notice h2")).to_contain_text("wins")

    page.goto(f"{host.url}#new=computer")
    expect(page.locator("#far")).to_contain_text("Rabbit")
    button(page, "Roll").click()
    # Whoever starts, the person gets to play only if the engine and its weights have been stored.
    expect(page.locator("#dock [data-do=done], #dock [data-do=roll]")).to_be_visible()
    if parse_id(xgid(page)).dice:
        by_typing(page, parse_id(xgid(page)))
        button(page, "Done").click()
    expect(page.locator("#status")).to_contain_text("Your roll")


def test_a_damaged_interpreter_in_the_browsers_own_cache_gives_way_to_the_stored_one(visitor, host, site):
    page = open_game(visitor)
    interpreter = next(name for name in site if name.endswith("pyodide.asm.wasm"))
    host.faults = {interpreter: faults.sign_in_page}
    fetch = "async ([url, cache]) => (await (await fetch(url, { cache })).blob()).size"
    assert page.context.service_workers[0].evaluate(fetch, [interpreter, "reload"]) < 100
    host.stop()
    assert page.evaluate(fetch, [interpreter, "default"]) < 100
    page.reload()
    wait_ready(page)
    expect_xgid(page, OPENING)


def test_the_browser_offers_to_install_it(playwright, host):
    """In the whole browser, since the headless shell installs nothing and so objects to nothing."""
    with playwright.chromium.launch(**launch_options()) as browser:
        visitor = Visitor(browser, host)
        page = visitor.open(service_workers="allow")
        session = page.context.new_cdp_session(page)
        manifest = session.send("Page.getAppManifest")
        objections = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert visitor.problems() == []
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == host.url
    assert {objection["errorId"] for objection in objections} <= {"in-incognito"}


def test_an_update_waits_for_the_game_in_progress_and_keeps_it(visitor, host, site, next_site):
    playing = open_game(visitor)
    playing.evaluate("window.neverReloaded = true")
    drag(playing, 8, 5)
    host.site, host.served = next_site, []
    assert playing.evaluate(LOOK_FOR_UPDATE)
    assert not any("pyodide" in name for name in host.served)
    host.stop()

    # Another tab comes to the start screen, and takes the update.
    idle = playing.context.new_page()
    idle.goto(host.url + "#rules")
    expect_release(idle, site)
    go_to_start_screen(idle)
    expect_release(idle, next_site)
    idle.close()

    open_late_dialog(playing)
    drag(playing, 6, 5)
    button(playing, "Done").click()
    expect_xgid(playing, POINT_MADE)
    assert playing.evaluate("window.neverReloaded")

    go_to_start_screen(playing)
    expect_release(playing, next_site)
    playing.get_by_role("button", name="Continue").click()
    expect_xgid(playing, POINT_MADE)
    open_late_dialog(playing)
    wanted = sorted(
        name for name in next_site.keys() - {"sw.js", "preview.png"} if "/language-" not in name or name.count("/") == 1
    )
    wait_until(playing, f"async (wanted) => String(await ({STORED_FILES})()) === String(wanted)", wanted)


def test_a_link_that_is_too_new_offers_an_update_and_opens_after_it(visitor, host, site, next_site):
    page = open_game(visitor)
    page.evaluate("location.hash = 'novelty'")
    button(page, "Update").first.click()
    expect(page.locator("#toast")).to_contain_text("No newer version")
    host.site = next_site
    button(page, "Update").first.click()
    expect_release(page, next_site)
    expect(page.get_by_role("heading", name="Rules", exact=True)).to_be_visible()


def test_an_update_that_breaks_off_leaves_the_old_release_whole(visitor, host, site, next_site):
    visitor.allow("game-|index.html|503|ERR_")
    page = open_game(visitor)
    for fault in (faults.cut_off, faults.sign_in_page):
        host.site, host.faults = next_site, {"/game-": fault}
        assert not page.evaluate(LOOK_FOR_UPDATE)

    host.faults = {"": faults.server_error}
    page.reload()
    expect_release(page, site)
    expect_xgid(page, OPENING)
    open_late_dialog(page)

    host.faults = {}
    wait_until(page, LOOK_FOR_UPDATE)
    go_to_start_screen(page)
    expect_release(page, next_site)


def test_a_host_that_is_halfway_through_a_deploy_installs_nothing(visitor, host, site, next_site):
    page = open_game(visitor)
    host.site = {**next_site, "index.html": site["index.html"]}
    assert not page.evaluate(LOOK_FOR_UPDATE)
