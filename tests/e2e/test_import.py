"""What importing and exporting need a real browser for: drops, the chooser, the worker's libraries, and pictures."""

import re

from playwright.sync_api import expect

from barpoint.formats.codepages import ENCODINGS
from tests.e2e.filing import choose, downloaded, drop_from_disk, mat, paste
from tests.e2e.playing import button, check_axe, quick
from tests.files.matches import long_session, zipped
from tests.files.test_encodings import NAMES
from tests.files.test_xg import annotated


def test_a_folder_is_read_in_a_worker_with_every_library_and_codec(visitor, site, tmp_path):
    (tmp_path / "club/2019").mkdir(parents=True)
    (tmp_path / "club/2019/a.mat").write_bytes(mat(0, NAMES["cp932"]).decode().encode("cp932"))
    (tmp_path / "club/wide.txt").write_bytes(mat(6).decode().replace("=>", "=&gt;").encode("utf-16-be"))
    (tmp_path / "club/b.zip").write_bytes(zipped({"in/final.xg": annotated()}))
    (tmp_path / "club/photo.jpg").write_bytes(b"\xff\xd8")
    page = visitor.open(before=quick)
    outcome = page.locator("#import-status")
    assert not any(b"charset_normalizer/" in site.get(path, b"") for path in visitor.host.served)

    drop_from_disk(page, tmp_path / "club")
    expect(outcome).to_have_text("3 matches added. 1 file of another kind was passed over.")
    expect(page.locator("dialog option")).to_have_count(len(ENCODINGS))
    check_axe(page)
    page.get_by_role("combobox").select_option("cp932")
    button(page, "Use it").click()
    expect(page.locator(".reports")).to_contain_text(NAMES["cp932"])

    choose(page, {"long.mat": long_session(400)})
    button(page, "Stop").click()
    expect(outcome).to_have_text("Stopped.")
    assert not any("reader" in worker.url for worker in page.workers)


def test_a_pasted_position_is_saved_as_pictures(visitor):
    page = visitor.open("#new=local", before=quick)
    paste(page, "What now? 11ccccchhjjjjkk:66666888dddddoo:N0N:24:W:R:2:1:7:1")
    check_axe(page)
    expect(button(page, "Analyse")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("#analyse=-b----E-C"))
    button(page, "Share").click()
    button(page, "Export a file or a picture…").click()
    check_axe(page)
    png, svg = (downloaded(page, page.get_by_role("button", name=kind))[1] for kind in ("PNG", "SVG"))
    assert png.startswith(b"\x89PNG") and b"XGID=-b----E-C---eE---b-db---B-" in svg
