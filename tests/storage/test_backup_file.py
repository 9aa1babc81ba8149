from dataclasses import replace
from pathlib import Path

import pytest

from barpoint.formats import FormatError, make_mat, make_sgf, read_match
from barpoint.storage import backup_file as backup
from barpoint.storage.backup_file import BackupReader, Entry, Part
from barpoint.storage.match_record import load_saved
from barpoint.storage.preferences import load_preferences
from barpoint.storage.summary import dump_summary, load_summary, summary_of
from barpoint.ui.file_names import file_name
from tests.files.matches import sample
from tests.storage.devices import imported

FROZEN = Path(__file__).parents[1] / "frozen"
ENTRIES = [
    Entry(Part.MATCH, "a", "one\nline é"),
    Entry(Part.SHELF, "b", "{}", "drills"),
    Entry(Part.SET_ASIDE, "c", ""),
]
WHOLE = (backup.heading(1) + "".join(map(backup.entry_line, ENTRIES)) + backup.ending(3)).encode()


def read(data, piece=7):
    reader = BackupReader()
    entries = [entry for at in range(0, len(data), piece) for entry in reader.feed(data[at : at + piece])]
    return entries + reader.finish(), reader.faults


@pytest.mark.parametrize("data", [WHOLE, b"\xef\xbb\xbf" + WHOLE.replace(b"\n", b"\r\n"), WHOLE.rstrip()])
def test_a_backup_reads_back_in_pieces(data):
    assert backup.is_backup(data[:200])
    assert read(data) == (ENTRIES, [])


def test_a_damaged_line_costs_only_its_entry():
    entries, faults = read(WHOLE.replace(b'"drills"', b"\xff"))
    assert (entries, faults) == ([ENTRIES[0], ENTRIES[2]], ["Line 3: The data is not UTF-8 text."])


def test_a_backup_that_lacks_lines_says_so():
    heading, first, *rest = WHOLE.splitlines(keepends=True)
    assert read(heading + first) == ([ENTRIES[0]], ["The backup is cut off, so some of it is missing."])
    assert read(heading + b"".join(rest))[1] == ["Part of the backup is missing: it has 2 of 3 entries."]


def test_a_newer_backup_is_refused_whole():
    with pytest.raises(FormatError, match="newer version"):
        read(WHOLE.replace(b'"version": 1', b'"version": 2'))


def test_the_first_format_of_backup_and_summary_still_opens():
    (settings, match, shelved, _), faults = read((FROZEN / "backup-v1.jsonl").read_bytes(), 1000)
    assert (faults, load_preferences(settings.text).theme, shelved.shelf) == ([], "linen", "notes")
    summary = load_summary((FROZEN / "summary-v1.json").read_text())
    assert summary == replace(summary_of(load_saved(match.text)), checksum=None)
    assert (summary.players, summary.is_finished) == (("Left", "Right"), True)


def test_a_match_has_one_id_whatever_file_it_came_in():
    ids = [{imported(read_match(write(sample(seed))), seed).id for write in (make_mat, make_sgf)} for seed in range(6)]
    assert [len(each) for each in ids] == [1] * 6
    assert len(set.union(*ids)) == 6


def test_a_summary_reads_back():
    match = replace(sample(1), players=("Zoë", "Bo"), details=(("event", "Spring Open"),))
    summary = summary_of(imported(read_match(make_mat(match)), 5))
    assert load_summary(dump_summary(summary)) == summary


def test_a_name_cannot_steer_a_file():
    assert file_name("../../etc", "v", 'Zoë "Z"\u202e.exe', "", extension="mat") == "etc-v-Zoë-Z-exe.mat"
    assert file_name("..", "*", extension="sgf") == "match.sgf"
