from pathlib import Path

import pytest

from barpoint.formats import FormatError
from barpoint.formats.kinds import is_backup
from barpoint.screens.matches.export import file_name
from barpoint.storage import backup
from barpoint.storage.backup import Entry, read_backup
from barpoint.storage.match_record import load_record
from barpoint.storage.preferences import load_preferences
from barpoint.storage.summary import summary_of
from tests.storage.devices import run

FROZEN = Path(__file__).parents[1] / "frozen"
ENTRIES = [Entry("matches", "a", "one\nline é"), Entry("drills", "b", "{}"), Entry("set aside", "c", "")]
WHOLE = (backup.header_line(1) + "".join(map(backup.entry_line, ENTRIES)) + backup.count_line(3)).encode()


def read(data, piece=7):
    async def pieces():
        for at in range(0, len(data), piece):
            yield data[at : at + piece]

    async def entries():
        return [entry async for entry in read_backup(pieces(), faults)]

    faults = []
    return run(entries()), faults


@pytest.mark.parametrize("data", [WHOLE, b"\xef\xbb\xbf" + WHOLE.replace(b"\n", b"\r\n"), WHOLE.rstrip()])
def test_a_backup_reads_back_in_pieces(data):
    assert is_backup(data[:200])
    assert read(data) == (ENTRIES, [])


def test_a_damaged_line_costs_only_its_entry():
    entries, faults = read(WHOLE.replace(b'"drills"', b"\xff"))
    assert (entries, faults) == ([ENTRIES[0], ENTRIES[2]], ["Line 3: The data is not UTF-8 text."])


def test_a_backup_that_lacks_lines_says_so():
    heading, first, *rest = WHOLE.splitlines(keepends=True)
    assert read(heading + first) == ([ENTRIES[0]], ["The backup is cut off, so some of it is missing."])
    assert read(heading + first + rest[0][:20]) == read(heading + first)
    assert read(heading + b"".join(rest))[1] == ["The backup is cut off, so some of it is missing."]


def test_a_newer_backup_is_refused_whole():
    with pytest.raises(FormatError, match="newer version"):
        read(WHOLE.replace(b'"version": 1', b'"version": 2'))


def test_the_first_format_of_backup_still_opens():
    (settings, match, shelved, _), faults = read((FROZEN / "backup-v1.jsonl").read_bytes(), 1000)
    assert (faults, load_preferences(settings.text).theme, shelved.store) == ([], "linen", "notes")
    summary = summary_of(load_record(match.text))
    assert (summary.players, summary.is_finished) == (("Left", "Right"), True)


def test_a_name_cannot_steer_a_file():
    assert file_name("../../etc", "v", 'Zoë "Z"\u202e.exe', "", extension="mat") == "etc-v-Zoë-Z-exe.mat"
    assert file_name("..", "*", extension="sgf") == "match.sgf"
