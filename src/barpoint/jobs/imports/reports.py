"""How far an import has got, and what became of each match or file in it."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from barpoint.formats.codepages import Assumption
from barpoint.storage.duplicates import Difference
from barpoint.text import sentences, t


class Status(Enum):
    ADDED = auto()
    KNOWN = auto()
    REPLACED = auto()
    RESTORED = auto()
    FAILED = auto()


class Question(NamedTuple):
    """Whether to replace a stored match that differs. Both are kept unless the player says otherwise."""

    stored_id: str
    players: tuple[str, str]
    differences: tuple[Difference, ...]
    can_replace: bool


class Report(NamedTuple):
    name: str
    status: Status
    notes: tuple[str, ...] = ()
    """What needs attention."""
    news: str = ""
    match_id: str = ""
    players: tuple[str, str] | None = None
    length: int = 0
    is_position: bool = False
    question: Question | None = None


class ImportState(NamedTuple):
    reports: tuple[Report, ...] = ()
    is_running: bool = False
    files_done: int = 0
    files: int = 0
    passed_over: int = 0
    was_stopped: bool = False
    refused_text: str = ""
    assumption: Assumption | None = None
    """The encoding in use for the files that are not Unicode, with a word from one of them."""

    @property
    def only_match(self) -> str:
        """Its id, if just one match came and there is nothing to say about it."""
        if len(self.reports) != 1 or self.passed_over or self.was_stopped:
            return ""
        return "" if self.reports[0].notes or self.reports[0].question else self.reports[0].match_id

    @property
    def new_matches(self) -> list[str]:
        is_new = (Status.ADDED, Status.REPLACED)
        return [each.match_id for each in self.reports if each.status in is_new and not each.is_position]

    @property
    def summary(self) -> str:
        tally = Counter(report.status for report in self.reports)
        others = t(
            "{count} file of another kind was passed over.",
            "{count} files of other kinds were passed over.",
            count=self.passed_over,
        )
        counts = (counted(status, tally[status]) for status in Status if tally[status])
        return sentences(self.was_stopped and t("Stopped."), *counts, self.passed_over > 0 and others)


def counted(status: Status, count: int) -> str:
    match status:
        case Status.ADDED:
            return t("{count} match added.", "{count} matches added.", count=count)
        case Status.KNOWN:
            return t("{count} match was here already.", "{count} matches were here already.", count=count)
        case Status.REPLACED:
            return t("{count} match replaced.", "{count} matches replaced.", count=count)
        case Status.RESTORED:
            return t("{count} backup restored.", "{count} backups restored.", count=count)
    return t("{count} could not be read.", "{count} could not be read.", count=count)
