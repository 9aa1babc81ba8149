"""Files into and out of the page, and a look at what it has stored."""

from dataclasses import replace
from pathlib import Path

from barpoint.formats import make_mat
from tests.files.matches import sample

_DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    for (const type of ["dragenter", "dragover", "drop"])
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
}"""

_PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""

_WITH_STORE = """(argument) => new Promise((resolve, reject) => {
    const opening = indexedDB.open("barpoint");
    opening.onsuccess = () => {
        const transaction = opening.result.transaction(STORE, "readwrite");
        const request = (WORK)(transaction.objectStore(STORE), argument);
        transaction.oncomplete = () => resolve(request?.result, opening.result.close());
        transaction.onabort = () => reject(transaction.error);
    };
})"""

# In one transaction, since the page may be writing.
_WITHOUT_INDEXES = """(store) => {
    const [keys, rows] = [store.getAllKeys(), store.getAll()];
    return { get result() { return rows.result.filter((_, n) => !keys.result[n][0].startsWith("index")); } };
}"""


def mat(seed, left="Ann", right="Bo"):
    return make_mat(replace(sample(seed), players=(left, right))).encode()


def drop(page, files):
    """`files` maps names to bytes."""
    page.evaluate(_DROP, [[name, list(content)] for name, content in files.items()])


def drop_from_disk(page, *paths):
    """As the browser itself drops files and folders, with their directory entries."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 20, "y": 200, "data": data})


def paste(page, text):
    page.evaluate(_PASTE, text)


def choose(page, files):
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    page.locator("dialog input[type=file]").first.set_input_files(chosen)


def downloaded(page, control):
    """The name and content of the file that a button saves."""
    with page.expect_download() as event:
        control.click()
    return event.value.suggested_filename, Path(event.value.path()).read_bytes()


def with_store(page, store, work, argument=None):
    """Run a JavaScript function of an IndexedDB store, and return its request's result."""
    return page.evaluate(_WITH_STORE.replace("STORE", repr(store)).replace("WORK", work), argument)


def stored(page, store):
    return with_store(page, store, "store => store.getAll()")


def shelved(page):
    """What is on the shelves, without the indexes."""
    return with_store(page, "shelves", _WITHOUT_INDEXES)


def rows(page):
    return page.locator(".matches li")
