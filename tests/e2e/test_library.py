import json
import re
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from barpoint.formats import make_mat, make_sgf, make_xgid, parse_id, read_match
from barpoint.rules import Match, Play, Roll, Settings, Step
from barpoint.storage import backup_file as backup
from barpoint.storage.backup_file import Entry, Part
from barpoint.storage.match_format import dump_record
from barpoint.storage.match_record import Kind, MatchRecord
from tests.e2e.filing import choose, downloaded, drop, drop_from_disk, mat, paste, rows, shelved, stored, with_store
from tests.e2e.playing import button, by_typing, check_axe, expect_xgid, quick, xgid
from tests.e2e.visits import PHONE, wait_ready, wait_until
from tests.files import xg_writer
from tests.files.matches import OPENING, long_session, sample, special_cases, story, zipped
from tests.files.test_xg import SHORT, annotated

FROZEN_BACKUP = Path(__file__).parents[1] / "frozen/backup-v1.jsonl"
SHELVE = "(store, [shelf, key, text]) => store.put({ key, text }, [shelf, key])"


def outcome(page):
    return page.locator("#import-status")


def open_library(page):
    page.evaluate("location.hash = 'library'")
    expect(page.get_by_role("heading", name="Library", exact=True)).to_be_visible()


def backup_of(*entries):
    return (backup.heading(0) + "".join(map(backup.entry_line, entries)) + backup.ending(len(entries))).encode()


def test_a_dropped_file_is_replayed_backed_up_and_restored_after_storage_is_cleared(visitor):
    page = visitor.open(before=quick)
    drop(page, {"no extension": mat(1).decode().encode("utf-16")})
    expect(page).to_have_url(re.compile("#replay="))
    button(page, "Next move").click()
    first_play = next(moment for moment in sample(1).moments() if isinstance(moment.event, Play))
    expect_xgid(page, make_xgid(first_play.after)[5:])

    with_store(page, "shelves", SHELVE, ["notes", "a", '{"version":1,"updated":5}'])
    page.evaluate("""localStorage.setItem("barpoint.preferences", '{"version":1,"theme":"linen"}')""")
    open_library(page)
    before = stored(page, "matches"), shelved(page)
    button(page, "Backup").click()
    expect(page.locator("dialog")).to_contain_text("save a backup first, then install it, and restore the backup there")
    name, content = downloaded(page, button(page, "Save a backup"))
    check_axe(page)

    origin = page.evaluate("location.origin")
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    page.reload()
    wait_ready(page)
    expect(page.get_by_text("Your matches are kept here")).to_be_visible()
    check_axe(page)

    button(page, "Backup").click()
    choose(page, {name: content})
    expect(page.locator(".reports")).to_contain_text("1 match restored")
    expect(page.locator("html")).to_have_attribute("data-theme", "linen")
    choose(page, {name: content})
    expect(page.locator(".reports")).to_contain_text("0 matches restored. 1 match was here already.")
    assert (stored(page, "matches"), shelved(page)) == before
    button(page, "Close").click()
    rows(page).get_by_role("link").click()
    button(page, "Next move").click()
    expect_xgid(page, make_xgid(first_play.after)[5:])


def test_a_batch_loads_around_its_bad_files_and_makes_no_duplicates(visitor):
    page = visitor.open("#library", size=PHONE)
    button(page, "Import").click()
    check_axe(page)
    files = {
        "a.mat": mat(0, "<img src=x>"),
        "same as a.sgf": make_sgf(replace(sample(0), players=("<img src=x>", "Bo"))).encode(),
        "broken.txt": b"1 point match\nGame 1\nAnn : 0     Bo : 0\n  1) 77: 8/1",
        "binary.xg": b"RGMH" + bytes(99),
        "huge.mat": b" " * 20_000_001,
        "illegal.sgf": make_sgf(special_cases()["illegal play on the left"]).encode(),
    }
    choose(page, files)
    expect(outcome(page)).to_have_text("2 matches added. 1 match was here already. 3 could not be read.")
    for words in ("Line 4: 77 is not a roll", "archive is cut off", "larger than 20 MB", "illegal play with 2-1"):
        expect(page.locator(".reports")).to_contain_text(words)
    check_axe(page)

    button(page, "Paste text").click()
    page.keyboard.insert_text("1 point match <b>")
    page.locator("dialog").get_by_role("button", name="Import").click()
    expect(outcome(page)).to_have_text("1 could not be read.")
    expect(page.get_by_role("textbox")).to_have_value("1 point match <b>")
    page.get_by_role("textbox").fill(mat(6, "Cy").decode())
    page.locator("dialog").get_by_role("button", name="Import").click()
    expect(page).to_have_url(re.compile("#replay="))
    open_library(page)
    expect(rows(page)).to_have_count(3)
    expect(rows(page).last).to_contain_text("<img src=x>")
    check_axe(page)

    rows(page).first.get_by_role("button").click()
    for extension in ("mat", "sgf"):
        name, content = downloaded(page, button(page, f"Export as .{extension}"))
        assert (name, story(read_match(content))) == (f"Cy-v-Bo.{extension}", story(sample(6)))
    check_axe(page)


def test_a_folder_is_dropped_or_chosen_its_names_are_mended_and_a_long_file_is_stopped(visitor, site, tmp_path):
    (tmp_path / "club/2019").mkdir(parents=True)
    (tmp_path / "club/2019/a.mat").write_bytes(mat(0, "Иван").decode().encode("cp1251"))
    (tmp_path / "club/b.zip").write_bytes(zipped({"in/final.xg": annotated()}))
    (tmp_path / "club/photo.jpg").write_bytes(b"\xff\xd8")
    page = visitor.open("#library", before=quick)

    def fetched():
        content = b"".join(site.get(path, b"") for path in visitor.host.served)
        return [name for name in ("formats/batch", "storage/restoring") if f"/{name}.pyc".encode() in content]

    assert fetched() == []
    drop_from_disk(page, tmp_path / "club")
    expect(outcome(page)).to_have_text("2 matches added. 1 file of another kind was passed over.")
    assert fetched() == ["formats/batch"]
    page.get_by_role("combobox").select_option("cp1253")
    check_axe(page)
    button(page, "Use it").click()
    expect(rows(page).filter(has_text="Θβΰν")).to_have_count(1)
    expect(rows(page)).to_have_count(2)

    page.locator(".reports li", has_text="club/b.zip/in/final.xg").get_by_role("link").click()
    button(page, "Next move").click()
    expect(page.locator(".comments")).to_contain_text("Best!")
    check_axe(page)

    page.evaluate("location.hash = 'import'")
    page.locator("input[webkitdirectory]").set_input_files(tmp_path / "club")
    expect(outcome(page)).to_have_text("2 matches were here already. 1 file of another kind was passed over.")
    choose(page, {"long.mat": long_session(400)})
    wait_until(page, "() => document.querySelector('dialog progress')?.value > 0")
    button(page, "Stop").click()
    expect(outcome(page)).to_have_text("Stopped.")
    assert len(stored(page, "matches")) == 2


def test_a_position_is_pasted_on_any_screen_or_dropped_as_a_file(visitor):
    position = "-b---BD-B---eE---c-e----B-:0:0:-1:42:0:0:0:5:10"
    page = visitor.open("#new=local", size=PHONE)
    paste(page, "7 point match. What now?\n> XGID=-b---BD:0:0")
    expect(page.locator("dialog [role=alert]")).to_contain_text("XGID")
    expect(page.locator("dialog textarea")).to_have_value("7 point match. What now?\n> XGID=-b---BD:0:0")
    page.locator("dialog textarea").fill(f"[b]XGID={position[:-2]}0[/b]")
    expect(button(page, "Play on from here")).to_be_visible()
    check_axe(page)
    button(page, "Analyse").click()
    expect(page).to_have_url(re.compile("#analyse=-b---BD"))
    expect_xgid(page, make_xgid(parse_id(f"XGID={position[:-2]}0"))[5:])
    assert parse_id(xgid(page)).settings.cube_limit > 1

    made = xg_writer.records(SHORT)
    drop(page, {"problem.xgp": xg_writer.xg_file(made[:2] + made[4:5])})
    expect(page.get_by_role("link", name="Analyse")).to_be_visible()
    expect_xgid(page, make_xgid(read_match(xg_writer.xg_file(made[:2] + made[4:5])).state, bottom=0)[5:])
    page.get_by_role("link", name="Analyse").click()
    expect(page).to_have_url(re.compile("#analyse=.*&match="))
    expect(page.locator("html")).to_have_attribute("data-screen", "board")


def test_deleting_a_running_game_with_a_friend_warns_first(visitor):
    running = MatchRecord.new(Kind.FRIEND, Match.new(Settings(3), OPENING), 1, me=0)
    damage = "localStorage.setItem('barpoint.preferences', '{half')"
    page = visitor.open("#library", before=lambda page: page.add_init_script(damage))
    button(page, "Backup").click()
    name, content = downloaded(page, button(page, "Save a backup"))
    choose(page, {name: content, "friend": backup_of(Entry(Part.MATCH, running.id, dump_record(running)))})
    expect(outcome(page)).to_have_text("2 backups restored.")
    assert set(stored(page, "set aside")) == {"{half"}  # A backup holds what the journal set aside.
    button(page, "Close").click()
    for answer, left in (("Keep it", 1), ("Delete anyway", 0)):
        rows(page).get_by_role("button").click()
        button(page, "Delete").click()
        expect(page.locator("dialog [role=alert]")).to_contain_text("still going on")
        button(page, answer).click()
        expect(rows(page)).to_have_count(left)
        assert len(stored(page, "matches")) == left


def test_a_played_match_is_listed_resumed_shared_deleted_and_brought_back(visitor):
    page = visitor.open("#new=local", before=quick, permissions=["clipboard-read", "clipboard-write"])
    button(page, "Roll").click()
    expect(button(page, "Done")).to_be_visible()
    by_typing(page, parse_id(xgid(page)))
    button(page, "Done").click()
    position, match_id = xgid(page), page.url.partition("=")[2]
    open_library(page)
    with_store(page, "shelves", SHELVE, ["reviews", match_id, "{}"])

    rows(page).get_by_role("button").click()
    button(page, "Share a link").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    assert "#match=" in page.evaluate("navigator.clipboard.readText()")
    button(page, "Delete").click()
    expect(rows(page)).to_have_count(0)
    assert (stored(page, "matches"), shelved(page)) == ([], [])
    assert page.evaluate("id => localStorage.getItem(`barpoint.match.${id}`)", match_id) is None

    expect(button(page, "Undo")).to_be_focused()
    page.keyboard.press("Enter")
    rows(page).get_by_role("link", name="Resume").click()
    expect_xgid(page, position)
    assert len(shelved(page)) == 1


def test_a_restore_keeps_newer_play_and_both_sides_of_a_fork(visitor):
    def entry(match_id, *events, updated):
        saved = MatchRecord.new(Kind.LOCAL, Match.new(Settings(3), events), 1, secret=match_id)
        return Entry(Part.MATCH, match_id, dump_record(replace(saved, id=match_id, updated=updated)))

    def note(key, updated):
        return Entry(Part.SHELF, key, json.dumps({"updated": updated}), "notes")

    further = (*OPENING, Roll(1, (6, 5)))
    otherwise = (OPENING[0], Play((Step(24, 3), Step(24, 1))))
    here = [entry("a", *further, updated=2), entry("b", *OPENING, updated=2), entry("c", *OPENING, updated=2)]
    there = [entry("a", *OPENING, updated=9), entry("b", *further, updated=3), entry("c", *otherwise, updated=3)]
    page = visitor.open("#library")
    drop(page, {"here": backup_of(*here, note("x", 5), note("y", 5))})
    expect(outcome(page)).to_have_text("1 backup restored.")
    theirs = backup_of(*there, note("x", 4), note("y", 6), Entry(Part.MATCH, "d", "{damaged"))
    drop(page, {"there": theirs, "again": theirs, "the first format": FROZEN_BACKUP.read_bytes()})
    expect(outcome(page)).to_have_text("3 backups restored.")
    expect(page.locator(".reports")).to_contain_text("has been set aside")

    logs = {match["id"]: match["log"] for match in map(json.loads, stored(page, "matches")) if match["kind"] == "local"}
    assert [logs.pop(key) for key in "abc"] == [json.loads(each.text)["log"] for each in (here[0], there[1], here[2])]
    assert list(logs.values()) == [json.loads(there[2].text)["log"]]
    assert [json.loads(row["text"])["updated"] for row in shelved(page) if row["key"] in "xy"] == [5, 6]
    assert stored(page, "set aside") == ["{damaged", "{damaged"]
    expect(rows(page)).to_have_count(5)


def test_a_long_library_is_paged_and_searched_and_damage_is_set_aside(visitor):
    page = visitor.open("#library")
    short = special_cases()["resigned after a roll"]
    season = (
        replace(short, players=(f"Club{n:02}", "Zoë"), details=(("date", f"2024-12-{n + 1:02}"),)) for n in range(25)
    )
    drop(page, {"season.mat": "\n".join(map(make_mat, season)).encode()})
    expect(outcome(page)).to_have_text("25 matches added.")
    button(page, "Close").click()
    expect(rows(page)).to_have_count(20)
    button(page, "Show more").click()
    expect(rows(page)).to_have_count(25)

    page.get_by_role("searchbox").fill("zoe")
    button(page, "Sort and filter").click()
    page.get_by_label("Order").select_option("oldest")
    expect(rows(page).first).to_contain_text("Club00")
    check_axe(page)
    button(page, "Show more").click()
    rows(page).nth(22).get_by_role("link").scroll_into_view_if_needed()
    place = page.evaluate("page.scrollTop")
    rows(page).nth(22).get_by_role("link").click()
    expect(button(page, "Next move")).to_be_visible()
    page.go_back()
    expect(rows(page).nth(24)).to_contain_text("Club24")
    assert (page.get_by_role("searchbox").input_value(), page.evaluate("page.scrollTop") == place > 0) == ("zoe", True)

    page.get_by_role("searchbox").fill("zoË 4 dec")
    expect(rows(page)).to_have_count(1)

    match_id = rows(page).get_attribute("id").removeprefix("match-")
    with_store(page, "matches", "(store, id) => store.put('{half a match', id)", match_id)
    rows(page).get_by_role("button").click()
    expect(page.locator("#toast")).to_contain_text("damaged, and has been set aside")
    expect(page.get_by_text("No match fits that search.")).to_be_visible()
    assert stored(page, "set aside") == ["{half a match"]


def test_storage_that_is_full_or_blocked_says_so(visitor):
    refuse = "{}.prototype.{} = () => {{ throw new DOMException('', '{}') }}; 0".format
    page = visitor.open("#new=local", before=quick)
    page.evaluate(refuse("IDBObjectStore", "put", "QuotaExceededError"))
    button(page, "Roll").click()
    drop(page, {"a.mat": mat(0)})
    expect(page.locator(".reports")).to_contain_text("no room left")
    open_library(page)
    button(page, "Backup").click()
    _, content = downloaded(page, button(page, "Save a backup"))
    assert [json.loads(line).get("part") for line in content.splitlines()] == [None, "settings", "match", None]

    page.add_init_script(refuse("IDBFactory", "open", "SecurityError"))
    page.reload()
    wait_ready(page)
    expect(page.locator("#page")).to_contain_text("does not let Barpoint store matches")
