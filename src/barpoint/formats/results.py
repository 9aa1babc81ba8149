"""What reading a file gives. The page gets these from its worker, and has none of the readers itself."""

from typing import NamedTuple

from barpoint.formats.annotations import Annotations
from barpoint.formats.codepages import Assumption
from barpoint.formats.errors import FormatError
from barpoint.rules.match import Match


class Found(NamedTuple):
    name: str
    """The file's name, and after it the path inside each zip."""
    match: Match
    annotations: Annotations | None = None
    assumption: Assumption | None = None
    number: int = 0
    """From 1, where the file holds several matches."""

    @property
    def comments(self) -> dict[int, str]:
        return self.annotations.all_comments if self.annotations else {}


class Refused(NamedTuple):
    name: str
    error: FormatError
    number: int = 0
