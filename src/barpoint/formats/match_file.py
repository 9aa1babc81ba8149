"""Match files of any kind, told apart by what they hold."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from barpoint.errors import BarpointError
from barpoint.formats.codepages import Assumption, CodePage
from barpoint.formats.decoding import chosen_code_page, decode, plain_text
from barpoint.formats.errors import FormatError, error_at
from barpoint.formats.ids.find import MAX_PASTE_CHARS, parse_id
from barpoint.formats.kinds import advice_by_content, advice_by_extension, holds_a_match, holds_an_id
from barpoint.formats.limits import check_size
from barpoint.formats.mat.reader import GAME, ROW, read_mat, split_mat
from barpoint.formats.replay.reconstruct import annotations_of, reconstruct
from barpoint.formats.results import Found, Refused
from barpoint.formats.sgf.matches import split_sgf
from barpoint.formats.sgf.reader import read_sgf
from barpoint.formats.transcript import Transcript
from barpoint.formats.xg.archive import XG_SIGNATURE
from barpoint.formats.xg.reader import read_xg
from barpoint.formats.zips import Unzipper
from barpoint.rules.match import Match, match_at
from barpoint.text import t

# A name in match text can look like SGF, but does not come before every game.
_FIRST_GAME = re.compile(
    rf"(?:\A\s*+(?=\(\s*+[;(])|^[ \t]*+(?=\(\s*+;\s*+[a-z]{{1,20}}\s*+\[))(\()|^[ \t]*+(?:{GAME}[ \t]*+$|{ROW})",
    re.IGNORECASE | re.ASCII | re.MULTILINE,
)
_WESTERN = CodePage()

_Part = tuple[int, Callable[[], Found]]
"""The line on which a match begins, and the work of reading it."""


def read_match(data: bytes | str, encoding: str | None = None) -> Match:
    """The match in Jellyfish match text (`.mat`, `.txt`, `.gam`), SGF, or eXtreme Gammon's `.xg` or `.xgp`.

    `encoding` is for a file that is not Unicode; without it, Windows-1252 is assumed. Raises FormatError with the line
    and the cause. Whatever was odd, such as an illegal play that stood or a game that had to be left out, is described
    in the match's `notes` detail, one remark to a line.
    """
    (_, read), *others = _split(data, chosen_code_page(encoding), with_analysis=False)
    if others:
        raise error_at(others[0][0], t("a second match begins here. Save each match as a file of its own."))
    return read().match


def read_all(
    name: str, data: bytes | str, page: CodePage = _WESTERN, with_analysis: bool = True
) -> Iterator[Found | Refused]:
    """Each match or refusal in a file or a zip, of which there is at least one. Bad input never raises."""
    for path, content in Unzipper().files(name, data):
        yield from read_file(path, content, page, with_analysis)


def read_file(
    name: str, content: bytes | str | FormatError, page: CodePage, with_analysis: bool
) -> Iterator[Found | Refused]:
    """Takes what `Unzipper.files` gives."""
    if isinstance(content, FormatError):
        yield Refused(name, content)
        return
    try:
        parts = _split(content, page, with_analysis)
    except FormatError as error:
        yield Refused(name, FormatError(advice) if (advice := advice_by_extension(name)) else error)
        return
    for number, (_, read) in enumerate(parts, start=int(len(parts) > 1)):
        try:
            yield read()._replace(name=name, number=number)
        except FormatError as error:
            yield Refused(name, error, number)


def _split(data: bytes | str, page: CodePage, with_analysis: bool) -> list[_Part]:
    check_size(len(data))
    assumption = None
    if not isinstance(data, str):
        if (data := bytes(data)).startswith(XG_SIGNATURE):
            return [(0, partial(_found, None, read_xg, data, page, with_analysis))]
        if advice := advice_by_content(data):
            raise FormatError(advice)
        data, assumption = decode(data, page)
    text = plain_text(data)
    if advice := advice_by_content(text):
        raise FormatError(advice)
    if not text.strip():
        raise FormatError(t("The file is empty."))
    first = _FIRST_GAME.search(text)
    if first and first[1]:
        matches = split_sgf(text, first.start(1))
        return [(min(game.line for game in each), partial(_found, assumption, read_sgf, each)) for each in matches]
    if len(text) <= MAX_PASTE_CHARS and not holds_a_match(text) and holds_an_id(text):
        return [(1, partial(_position, text))]
    return [(each.line, partial(_found, assumption, read_mat, each)) for each in split_mat(text)]


def _found(assumption: Assumption | None, read: Callable[..., Transcript], *arguments: object) -> Found:
    transcript = read(*arguments)
    transcript.assumption = transcript.assumption or assumption
    match = reconstruct(transcript)
    return Found("", match, annotations_of(transcript, match), transcript.assumption)


def _position(text: str) -> Found:
    try:
        return Found("", match_at(parse_id(text)))
    except BarpointError as error:
        raise FormatError(error.message) from None
