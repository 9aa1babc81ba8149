"""The import dialog and its job, and changing how an import is scored."""

from dataclasses import replace

import pytest

from barpoint.formats import make_mat, make_sgf
from barpoint.jobs.imports import job
from barpoint.jobs.reviews import Reviews
from barpoint.rules import Settings
from barpoint.storage.backup import backup_lines
from tests.files.matches import sample, special_cases, zipped
from tests.files.test_misreads import case
from tests.files.test_xg import SHORT, annotated
from tests.screens.importing import File, drop, paste, stored
from tests.screens.monkey import run_monkey
from tests.screens.window import Window

GAME = sample(0)


def short(name, encoding="utf-8"):
    """Each name has a date of its own, so that the matches are not taken for versions of one."""
    date = (("date", f"{1900 + sum(map(ord, name)) % 199}-01-01"),)
    return make_mat(replace(special_cases()["unfinished"], players=(name, "Bo"), details=date)).encode(encoding)


def whole(name, encoding="utf-8", match=GAME):
    return make_mat(replace(match, players=(name, "Bo"))).encode(encoding)


def names(window):
    return [record.match.players[0] for record in stored(window)]


def summaries(window):
    return window.do(window.do(window.app.store.library).summaries)


@pytest.fixture
def window():
    return Window("library")


def test_folders_zips_and_files_of_several_matches_load_around_what_is_bad(window):
    inner = zipped({"c.mat": short("C"), "photo.jpg": b"\xff\xd8", "bad.sgf": b"(;GM[6]"})
    several = short("D") + b"\n" + short("E").replace(b"31:", b"77:") + b"\n" + short("F")
    files = {"a/1.mat": short("A"), "a/b/2.zip": zipped({"in.zip": inner}), "a/.DS_Store": b"", "a/notes.doc": b""}
    drop(window, files | {"several": several, "again": short("A"), "empty.zip": zipped({"x.png": b"\x89"})})
    assert names(window) == ["A", "C", "D", "F"]
    assert (
        "4 matches added. 1 match was here already. 3 could not be read. 3 files of other kinds were passed over."
    ) in window.text
    assert all(name in window.text for name in ("a/b/2.zip/in.zip/bad.sgf", "empty.zip", "several, match 2"))
    assert (window.device.file_workers, window.device.is_persistent) == (0, True)


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"a/b.jpg": b""}, "no match file"), ({"a/b.ogxm": b"\1"}, "OGXM"), ({"a/b.match": b"?"}, "bgammon.org")],
)
def test_a_folder_with_nothing_to_read_says_why(window, files, cause):
    drop(window, files)
    assert cause in window.text


def test_one_plain_match_opens_on_the_board(window):
    drop(window, {"a.mat": whole("Ann")})
    assert (window.route, window.display.dialog) == (f"replay={stored(window)[0].id}", None)


def test_review_these_reviews_the_new_matches(window):
    drop(window, {name: short(name) for name in "ABC"})
    window.click("Review these 3")
    window.wait(60)
    assert (window.route, [each.awaits_review for each in summaries(window)]) == ("library", [False] * 3)


@pytest.mark.parametrize("others", [0, 1])
def test_review_these_shows_its_progress_and_leaves_other_matches_alone(window, others):
    drop(window, {name: short(name) for name in "X" * others})
    drop(window, {name: short(name) for name in "AB"})
    asked = []
    window.app.followers.append(lambda _: asked.append(window.app.preferences.reviews_all))
    window.click("Review these 2")
    window.wait(60)
    assert (any(asked), sum(each.awaits_review for each in summaries(window))) == (not others, others)
    assert not window.app.preferences.reviews_all


def test_limits_refuse_before_reading(window, monkeypatch):
    huge = File("huge.mat", b" " * 20_000_001)
    drop(window, [huge])
    assert ("larger than 20 MB" in window.text, huge.bytes_read <= 200_000) == (True, True)
    monkeypatch.setattr(job, "MAX_FILES", 2)
    drop(window, {f"a/{n}.mat": short(str(n)) for n in range(3)})
    assert ("at most 2 files" in window.text, names(window)) == (True, [])


def test_stop_keeps_what_is_in_and_ends_the_worker(window):
    window.device.seconds_to_read = 10
    drop(window, {"all": b"\n".join(map(short, "ABC")), "next": short("N")}, seconds=15)
    window.click("Stop")
    window.wait(1)
    assert ("Stopped. 1 match added." in window.text, names(window), window.device.file_workers) == (True, ["A"], 0)


def test_it_goes_on_while_closed_takes_more_files_and_then_says_so(window):
    window.device.seconds_to_read = 10
    drop(window, {"a": short("A")})
    drop(window, {"b": short("B")})
    window.escape()
    window.wait(41)
    assert "2 matches added." in window.toast
    window.click("Details")
    assert "Review these 2" in window.labels
    window.escape()
    window.go("import")
    assert "Drop match files" in window.text


def test_a_worker_that_cannot_be_downloaded_or_a_full_device_stops_the_batch(window):
    window.device.is_online = False
    drop(window, {"a": short("A"), "b": short("B")})
    assert window.text.count("did not download") == 1
    window.device.is_online, window.profile.database.is_full = True, True
    drop(window, {"a": short("A"), "b": short("B")})
    assert (window.text.count("storage is full"), window.device.file_workers) == (1, 0)


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_backup_is_restored(window, is_zipped):
    async def backup():
        return "".join([lines async for lines in backup_lines(window.app.store, 0)]).encode()

    drop(window, {name: short(name) for name in "AB"})
    other, content = Window("library"), window.do(backup)
    drop(other, {"file": zipped({"backup.jsonl": content}) if is_zipped else content})
    assert ("1 backup restored." in other.text, names(other)) == (True, ["A", "B"])


def test_another_encoding_respells_only_the_names_that_were_assumed(window):
    drop(window, {"r.zip": zipped({"1.mat": short("Иван", "cp1251") + short("Пётр", "cp1251"), "2.mat": short("Zoë")})})
    assert (names(window), "Иван · Windows-1251" in window.text) == (["Zoë", "Èâàí", "Ï¸òð"], True)
    window.fill("encoding", "cp1251")
    window.click("Use it")
    window.wait(1)
    assert (names(window), "Пётр v Bo" in window.text, "is read as" in window.text) == (
        ["Zoë", "Иван", "Пётр"],
        True,
        False,
    )


def test_a_file_that_was_respelt_before_is_known_once_it_is_respelt_again(window):
    for _ in range(2):
        drop(window, {"a.mat": whole("Jānis", "cp1257")})
        window.fill("encoding", "cp1257")
        window.click("Use it")
        window.wait(1)
    assert names(window) == ["Jānis"]


@pytest.mark.parametrize(
    ("answer", "left"), [(None, ["Ann", "Anne"]), ("Keep both", ["Ann", "Anne"]), ("Replace the old one", ["Anne"])]
)
def test_a_match_that_differs_asks_and_escape_keeps_both(window, answer, left):
    drop(window, {"a.mat": whole("Ann")})
    drop(window, {"b.mat": whole("Anne")})
    assert "They differ in the names." in window.text
    window.click(answer) if answer else window.escape()
    window.wait(1)
    assert (names(window), "They differ" in window.text) == (left, False)


def test_many_differences_are_answered_at_once(window):
    drop(window, {str(seed): whole("Ann", match=sample(seed)) for seed in (0, 6)})
    drop(window, {str(seed): whole("Anne", match=sample(seed)) for seed in (0, 6)})
    window.click("Replace the old ones")
    window.wait(1)
    assert (names(window), "2 matches replaced." in window.text) == (["Anne"] * 2, True)


def test_an_xg_file_brings_its_comments_to_the_same_match_and_export_carries_them_on(window):
    paste(window, make_sgf(SHORT))
    drop(window, {"twin.xg": annotated()})
    (record,) = stored(window)
    window.go(f"replay={record.id}")
    window.go("export")
    window.click("Text (.mat)")
    window.click("SGF")
    assert ["Best!" in text for text in window.device.downloads.values()] == [True, True]


def test_refused_text_stays_in_its_box_and_a_position_is_offered_instead(window):
    window.go("import")
    window.click("Paste text")
    window.fill("text", "1 point match")
    window.submit()
    window.wait(1)
    assert "1 point match" in window.text and "ends before its first game" in window.text
    window.fill("text", case("post-with-game-line.txt").decode())
    window.submit()
    assert "Analyse" in window.labels


def test_the_scoring_of_an_import_can_be_changed_and_its_review_is_made_again(window):
    drop(window, {"g.txt": case("galaxy-money.txt")})
    (record,) = stored(window)
    window.do(lambda: window.app.job(Reviews).review_these([record.id]))
    window.wait(60)
    window.click("Change the scoring…")
    window.fill("kind", "match")
    window.fill("length", "none")
    window.submit()
    assert "such as 7" in window.text
    window.fill("length", "۱۶")
    window.submit()
    window.wait(60)
    review = window.do(window.app.job(Reviews).job, record.id).review
    assert [each.match.settings for each in stored(window)] == [Settings(16)] == [review.match.settings]
    assert not summaries(window)[0].awaits_review and any(each.loss > 0.1 for each in review.decisions.values())


def test_the_match_on_show_follows_its_new_scoring(window):
    drop(window, {"a.mat": whole("Ann", match=SHORT)})
    window.click("Menu")
    window.click("Change the scoring…")
    window.fill("kind", "money")
    window.submit()
    window.wait(1)
    assert window.view.state.settings == Settings(0)


@pytest.mark.parametrize("seed", range(3))
def test_a_monkey_breaks_nothing(window, seed):
    drop(window, {"a": whole("Ann", match=SHORT)})
    for turn in range(3):
        drop(window, {"b": whole("Иван", "cp1251", SHORT), "g": case("galaxy-money.txt"), "x": b"?"})
        run_monkey(window, seed * 3 + turn, steps=6)
    window.go(f"scoring={stored(window)[0].id}")
    run_monkey(window, seed, steps=10)
