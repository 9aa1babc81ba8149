"""What the library needs a real browser for: IndexedDB and its quota, locks, and the system's ways of passing files."""

import json
from dataclasses import replace

from playwright.sync_api import expect

from barpoint.formats import make_mat
from barpoint.rules import Accept, Match, Resign, Settings
from tests.e2e.filing import choose, downloaded, drop, mat, rows, shelved, stored, with_store
from tests.e2e.playing import button, check_axe, go
from tests.e2e.visits import PATIENCE_MS, PHONE, another_tab, wait_offline_ready, wait_ready, wait_until
from tests.files.matches import OPENING, zipped

# Playwright's pages never hide by themselves.
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
HOLD_LOCK = "(name) => { navigator.locks.request(name, () => new Promise(() => {})).catch(() => {}); }"
IDLE_ENGINE = "Worker.prototype.postMessage = () => {};"
HOLDER = "async (name) => (await navigator.locks.query()).held.find((lock) => lock.name === name)?.clientId"
QUEUED_FOR_REVIEW_ALL = """async (count) => {
    const { held, pending } = await navigator.locks.query();
    return [...held, ...pending].filter((lock) => lock.name === "review-all").length === count;
}"""
FILL_THE_QUOTA = """async () => {
    const opening = indexedDB.open("ballast");
    opening.onupgradeneeded = () => opening.result.createObjectStore("ballast", { autoIncrement: true });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    for (let size = 60000; size >= 1; ) {
        const transaction = opening.result.transaction("ballast", "readwrite");
        transaction.objectStore("ballast").add(crypto.getRandomValues(new Uint8Array(size)));
        await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
        if (transaction.error) size = Math.floor(size / 4);
    }
}"""
# What the Web Share and File Handling specifications give an installed app. As there, sharing needs a tap.
INSTALLED = """
    const match = matchMedia.bind(window);
    window.matchMedia = (query) => match(query.includes("standalone") ? "all" : query);
    Object.defineProperty(window, "launchQueue", { value: { setConsumer: (consumer) => (window.launch = consumer) } });
    navigator.canShare = ({ files }) => files.every((file) => file.type === "text/plain" && file.name.endsWith(".txt"));
    navigator.share = async ({ files }) => {
        if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
        window.sent = [files[0].name, await files[0].text()];
    };"""
OPEN_WITH = "(text) => { launch({ files: [{ getFile: async () => new File([text], 'b.mat') }] }); }"


def import_short_matches(page, *names):
    short = Match.new(Settings(1), (*OPENING, Resign(0, 1), Accept()))
    matches = (
        replace(short, players=(name, "Zoë"), details=(("date", f"202{n}-01-01"),)) for n, name in enumerate(names)
    )
    drop(page, {f"{match.players[0]}.mat": make_mat(match).encode() for match in matches})
    expect(page.locator("#import-status")).to_have_text(f"{len(names)} matches added.")
    page.keyboard.press("Escape")
    expect(rows(page)).to_have_count(len(names))


def test_a_zipped_backup_brings_everything_back_after_storage_is_cleared(visitor):
    page = visitor.open("#library", size=PHONE)
    import_short_matches(page, "<img src=x>", "Cy")
    with_store(page, "shelves", "store => store.put({ key: 'a', text: 'From a later release' }, ['notes', 'a'])")
    before = stored(page, "matches"), shelved(page)
    check_axe(page)
    button(page, "Backup").click()
    name, content = downloaded(page, button(page, "Save a backup"))
    check_axe(page)

    origin = page.evaluate("location.origin")
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    choose(page, {"backup.zip": zipped({name: content})})
    expect(page.locator(".reports")).to_contain_text("2 matches restored")
    assert (stored(page, "matches"), shelved(page)) == before
    page.keyboard.press("Escape")

    match_id = rows(page).filter(has_text="<img src=x>").get_attribute("id").removeprefix("match-")
    with_store(page, "matches", "(store, id) => store.put('{half a match', id)", match_id)
    page.locator(f"#match-{match_id} button").click()
    expect(page.locator("#toast")).to_contain_text("damaged, and has been set aside")
    expect(rows(page)).to_have_count(1)
    assert stored(page, "set aside") == ["{half a match"]


def test_a_match_is_deleted_when_the_real_quota_is_full_and_a_hidden_tab_follows(visitor, host):
    def small_quota(page):
        origin = "/".join(host.url.split("/")[:3])
        page.context.new_cdp_session(page).send(
            "Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 10**6}
        )

    page = visitor.open("#library", before=small_quota)
    import_short_matches(page, "Ann", "Bo", "Cy")
    (hidden := another_tab(page)).evaluate(HIDE)
    page.evaluate(FILL_THE_QUOTA)
    drop(page, {"long.mat": mat(0)})
    expect(page.locator("dialog")).to_contain_text("no room left")
    page.keyboard.press("Escape")

    rows(page).first.get_by_role("button").click()
    button(page, "Delete").click()
    expect(button(page, "Undo")).to_be_focused()
    for tab in (page, hidden):
        expect(rows(tab)).to_have_count(2)
    assert len(stored(page, "matches")) == 2


def test_review_all_goes_on_in_a_hidden_tab_while_another_opens_and_closes(visitor):
    page = visitor.open("#library")
    import_short_matches(page, "Ann", "Bo")
    page.evaluate(HIDE)
    # Neither tab can finish the last match while the second is open.
    page.evaluate(HOLD_LOCK, last := "review " + rows(page).last.get_attribute("id").removeprefix("match-"))
    holder = page.evaluate(HOLDER, last)
    button(page, "Review all").click()
    expect(page.locator(".review-all")).to_contain_text("1 match to go", timeout=PATIENCE_MS)
    page.context.add_init_script(IDLE_ENGINE)
    second = another_tab(page)
    wait_until(second, f"async ([name, old]) => (await ({HOLDER})(name)) !== old", [last, holder])
    wait_until(second, QUEUED_FOR_REVIEW_ALL, 2)
    second.close()
    expect(rows(page).locator(".state")).to_have_text(["Reviewed"] * 2, timeout=PATIENCE_MS)
    wait_until(page, QUEUED_FOR_REVIEW_ALL, 0)


def test_the_installed_app_sends_a_backup_and_opens_the_files_that_are_sent_to_it(visitor, host, site):
    page = visitor.open("#library", PHONE, before=lambda page: page.add_init_script(INSTALLED), service_workers="allow")
    wait_until(page, "() => window.launch")
    page.evaluate(OPEN_WITH, mat(0, "Ann").decode())
    page.wait_for_url("**/#replay=*")
    go(page, "move")
    button(page, "Send the backup").click()
    expect(page.locator("dialog")).to_contain_text("Sent.")
    name, text = page.evaluate("sent")
    with_store(page, "matches", "store => store.clear()")

    # A share sheet posts the form that the manifest describes.
    wait_offline_ready(page)
    target = json.loads(next(site[path] for path in site if "manifest" in path))["share_target"]
    page.goto("about:blank")
    page.set_content(
        f"""<form method="{target["method"]}" enctype="{target["enctype"]}" action="{host.url + target["action"]}">
        <input type="file" multiple name="{target["params"]["files"][0]["name"]}"><button>Share</button></form>"""
    )
    files = {name: text.encode(), "Zoë.mat": mat(6, "Cy")}
    page.set_input_files("input", [{"name": key, "mimeType": "text/plain", "buffer": files[key]} for key in files])
    button(page, "Share").click()
    wait_ready(page)
    button(page, "Open").click()
    expect(page.locator(".reports")).to_contain_text("1 match restored")
    expect(rows(page)).to_have_count(2)
