"""Imports, with no browser."""

from dataclasses import replace

from barpoint.features.library import intake as importing
from barpoint.features.library.intake import Intake
from barpoint.features.library.reports import Verdict
from barpoint.features.library.restore import restore_file
from barpoint.features.replay.model import comments_at, stops_of
from barpoint.formats import make_mat, make_sgf
from barpoint.storage.object_stores import MATCHES
from tests.files import xg_writer
from tests.files.matches import sample, special_cases, zipped
from tests.files.test_xg import SHORT, annotated
from tests.storage.devices import Device, Tab, run


class File:
    def __init__(self, name, content):
        self.name, self._content, self.is_in_a_folder = name, content, "/" in name
        self.bytes_read = 0

    async def size(self):
        return len(self._content)

    async def read(self, start, end):
        self.bytes_read += len(self._content[start:end])
        return self._content[start:end]


def short(name, encoding="utf-8"):
    return make_mat(replace(special_cases()["unfinished"], players=(name, "Bo"))).encode(encoding)


def take(tab, files, show=lambda intake: None):
    async def sources():
        for each in files if isinstance(files, list) else [File(*pair) for pair in files.items()]:
            yield each

    async def restore(file, advance):
        return await restore_file(tab.store, tab.store.active.change_preferences, file, advance)

    intake = Intake(tab.store, tab.now, restore, lambda: show(intake))
    run(intake.add("folder", sources()))
    run(intake.run())
    return intake


def names(tab):
    return sorted(saved.match.players[0] for saved in tab.device.matches().values())


def test_folders_zips_and_files_of_several_matches_load_around_what_is_bad():
    tab = Tab(Device())
    inner = zipped({"c.mat": short("C"), "photo.jpg": b"\xff\xd8", "bad.sgf": b"(;GM[6]"})
    several = short("D") + b"\n" + short("E").replace(b"31:", b"77:") + b"\n" + short("F")
    files = {"a/1.mat": short("A"), "a/b/2.zip": zipped({"in.zip": inner}), "a/.DS_Store": b"", "a/notes.doc": b""}
    intake = take(tab, files | {"several": several, "again": short("A"), "empty.zip": zipped({"x.png": b"\x89"})})
    assert names(tab) == ["A", "C", "D", "F"]
    failed = [report.name for report in intake.reports if report.verdict is Verdict.FAILED]
    assert failed == ["a/b/2.zip/in.zip/bad.sgf", "empty.zip", "several, match 2"]
    assert intake.outcome == (
        "4 matches added. 1 match was here already. 3 could not be read. 3 files of other kinds were passed over."
    )
    assert (intake.share, intake.only_match) == (1, "")
    assert take(tab, {"a/b.jpg": b""}).reports[0].remarks == ["There is no match file in it."]


def test_limits_refuse_before_reading(monkeypatch):
    huge = File("huge.mat", b" " * 20_000_001)
    assert "larger than 20 MB" in take(Tab(Device()), [huge]).reports[0].remarks[0]
    assert huge.bytes_read < 200_000
    monkeypatch.setattr(importing, "MAX_FILES", 2)
    tab = Tab(Device())
    assert "at most 2 files" in take(tab, {f"a/{n}.mat": short(str(n)) for n in range(3)}).reports[0].remarks[0]
    assert names(tab) == []


def test_stop_takes_effect_inside_a_file_and_inside_a_backup():
    def stop_after_one(intake):
        intake.was_stopped = bool(tab.device.texts(MATCHES))

    tab, full = Tab(Device()), Tab(Device())
    files = {"all": b"\n".join(short(str(number)) for number in range(5)), "next": short("Next")}
    assert (take(tab, files, stop_after_one).outcome, names(tab)) == ("Stopped. 1 match added.", ["0"])
    take(full, files)
    tab = Tab(Device())
    (report,) = take(tab, {"backup": run(full.backup())}, stop_after_one).reports
    assert (len(names(tab)), report.news, "stopped" in report.remarks[0]) == (1, "1 match restored.", True)


def test_an_xg_file_brings_its_comments_to_its_twin_and_to_the_replay():
    tab = Tab(Device())
    match_id = take(tab, [make_sgf(SHORT)]).only_match
    (report,) = take(tab, {"twin.xg": annotated()}).reports
    assert (report.match_id, report.verdict, "XG's analysis" in report.news) == (match_id, Verdict.KNOWN, True)
    saved = tab.device.matches()[match_id]
    stops, comments = stops_of(saved.match), run(tab.library.annotations(saved)).comments
    shown = [comments_at(comments, stops, at) for at in range(len(stops))]
    assert shown == [[], ["The final\n\nGame one", "Best!"], ["Early"], [], ["Adjourned"]]
    assert take(tab, {"a.xg": xg_writer.xg_file(sample(0))}).only_match


def test_refused_text_is_kept_and_a_full_device_stops_the_batch():
    tab = Tab(Device())
    assert (take(tab, ["1 point match"]).refused_text, take(tab, [make_mat(SHORT)]).refused_text) == (
        "1 point match",
        "",
    )
    tab.device.database.is_full = True
    intake = take(tab, {"a": short("A"), "b": short("B")})
    assert ([report.remarks for report in intake.reports], intake.was_stopped) == (
        [["This browser's storage is full."]],
        True,
    )
