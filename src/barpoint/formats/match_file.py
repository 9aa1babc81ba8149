"""A match file of either kind, told apart by what it holds."""

import re

from barpoint.formats.decoding import decode
from barpoint.formats.errors import FormatError
from barpoint.formats.mat_reader import read_mat
from barpoint.formats.reconstruct import reconstruct
from barpoint.formats.sgf_reader import read_sgf
from barpoint.formats.sgf_tree import TREE_START
from barpoint.formats.stages import Stages, finished, within
from barpoint.formats.transcript import Transcript
from barpoint.rules.match import Match

_SHARE_OF_PARSING = 0.2


def read_match(data: bytes | str) -> Match:
    """The match in Jellyfish match text (`.mat`, `.txt`) or GNU Backgammon's SGF.

    Raises FormatError with the line and the cause. Whatever was odd but readable, such as an illegal play that stood,
    is described in the match's `notes` detail, one remark to a line.
    """
    return finished(read_in_stages(data))


def read_in_stages(data: bytes | str) -> Stages[Match]:
    transcript = yield from within(0, _SHARE_OF_PARSING, _transcribed(decode(data)))
    return (yield from within(_SHARE_OF_PARSING, 1, reconstruct(transcript)))


def _transcribed(text: str) -> Stages[Transcript]:
    if not text or text.isspace():
        raise FormatError("The file is empty.")
    # A name in match text can look like SGF, but does not begin a line.
    tree = TREE_START.search(text)
    if tree and not text[text.rfind("\n", 0, tree.start()) + 1 : tree.start()].strip():
        return read_sgf("\n" * text.count("\n", 0, tree.start()) + text[tree.start() :])
    return read_sgf(text) if re.match(r"\s*+\(\s*+[;(]", text) else read_mat(text)
