"""Files that are not Unicode."""

import json
import unicodedata
from dataclasses import replace

import pytest

from barpoint.cli.main import main
from barpoint.formats import FormatError, make_mat, make_sgf, read_match
from barpoint.formats.codepages import ENCODINGS, usual_code_page
from barpoint.formats.match_file import read_all
from barpoint.formats.notes import notes_of
from tests.files.matches import only
from tests.files.test_misreads import PLAIN, case

NAMES = {
    "cp1250": "Dvořák Ťažký",
    "cp1251": "Иван",
    "cp1252": "Kévin Müller",
    "cp1253": "Γιώργος",
    "cp1254": "Şükrü Işık",
    "cp1255": "משה",
    "cp1256": "محمد",
    "cp1257": "Jānis Bērziņš",
    "cp1258": "Đăng",
    "cp874": "สมชาย",
    "cp932": "太郎ミッチー",
    "cp936": "王伟",
    "cp949": "김민수",
    "cp950": "許功蓋",
}


def named(name, encoding, write=make_mat):
    return write(replace(PLAIN, players=(name, "Bo"))).encode(encoding)


def test_every_windows_code_page_is_offered():
    assert ENCODINGS.keys() == {*NAMES, "utf-8"}


@pytest.mark.parametrize("write", [make_mat, make_sgf])
@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_the_assumed_encoding_is_noted_and_the_right_one_can_be_chosen(encoding, name, write):
    data = named(name, encoding, write)
    found = only(read_all("", data))
    assert ["assumed to be Windows-1252" in note for note in notes_of(found.match)] == [True]
    assert found.assumption.sample.decode(encoding) in name
    assert read_match(data, encoding.replace("cp", "Windows-")) == replace(PLAIN, players=(name, "Bo"))


@pytest.mark.parametrize("name", NAMES.values())
@pytest.mark.parametrize("form", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
def test_unicode_stays_unicode_whatever_is_chosen(name, form):
    assert (
        read_match(named(name, form)) == read_match(named(name, form), "cp1251") == replace(PLAIN, players=(name, "Bo"))
    )


def test_the_page_s_language_says_what_to_assume():
    match = only(read_all("", case("cp1251.mat"), usual_code_page("ru"))).match
    assert (match.players[0], "Windows-1251" in notes_of(match)[0]) == ("Иван", True)


def test_sgf_may_declare_its_encoding():
    declared = named("Dvořák", "cp1250", make_sgf).replace(b"UTF-8", b"windows-1250")
    assert read_match(declared) == replace(PLAIN, players=("Dvořák", "Bo"))


def test_a_command_takes_any_of_python_s_names(tmp_path, capsys):
    (tmp_path / "a.mat").write_bytes(named("王伟", "gb18030"))
    assert main(["info", "--json", "--encoding", "gbk", str(tmp_path / "a.mat")]) == 0
    assert json.loads(capsys.readouterr().out)["players"][0] == "王伟"


@pytest.mark.parametrize(
    ("encoding", "cause"), [("klingon", "not the name"), ("hex", "not the name"), ("ascii", "ASCII")]
)
def test_a_wrong_encoding_is_refused(encoding, cause):
    with pytest.raises(FormatError, match=cause):
        read_match(case("cp1251.mat"), encoding)


@pytest.mark.parametrize("write", [make_mat, make_sgf])
def test_a_name_is_the_same_whether_or_not_its_accents_are_composed(write):
    text = write(replace(PLAIN, players=("Zoë", "José")))
    assert read_match(unicodedata.normalize("NFD", text)).players == ("Zoë", "José")
