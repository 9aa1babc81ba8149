"""A player's reviewed matches, added up."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from barpoint.coach.terms import Rating, Stage, pooled
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import check_version, clean_name, get, parse_json

VERSION = 1
RECENT_DECISIONS = 200
_MAX_REPORT_CHARS = 10_000


@dataclass(frozen=True, slots=True)
class Report:
    """How this device's player did in one reviewed match. Times are milliseconds since 1970."""

    match_id: str
    updated: int
    played: int
    seat: int
    opponent: str
    stages: Mapping[Stage, Rating]

    @property
    def rating(self) -> Rating:
        return pooled(self.stages.values())


def in_order(reports: Iterable[Report]) -> list[Report]:
    """Oldest first, without the matches that held no decision."""
    return sorted((report for report in reports if report.rating.decisions), key=lambda report: report.played)


def recent_rating(reports: Sequence[Report]) -> Rating:
    """The latest matches pooled, back to where they hold enough decisions to mean something."""
    total = Rating()
    for report in reversed(reports):
        if total.decisions >= RECENT_DECISIONS:
            break
        total += report.rating
    return total


def trend(reports: Sequence[Report]) -> list[Rating]:
    """The recent rating as it stood after each match."""
    return [recent_rating(reports[: index + 1]) for index in range(len(reports))]


def by_stage(reports: Sequence[Report]) -> dict[Stage, Rating]:
    return {stage: pooled(report.stages[stage] for report in reports) for stage in Stage}


def dump_report(report: Report) -> str:
    stages = {stage.value: [rating.decisions, round(rating.equity_lost, 5)] for stage, rating in report.stages.items()}
    fields = {name: getattr(report, name) for name in ("match_id", "updated", "played", "seat", "opponent")}
    return json.dumps({"version": VERSION, **fields, "stages": stages})


def load_report(text: str) -> Report:
    """Raises a BarpointError for anything that `dump_report` could not have written."""
    data = parse_json(text, _MAX_REPORT_CHARS)
    check_version(data, VERSION)
    stages = {stage: _rating(get(get(data, "stages", dict), stage.value, list)) for stage in Stage}
    updated, played, seat = (get(data, name, int) for name in ("updated", "played", "seat"))
    if seat not in (0, 1) or not 0 <= played < 10**14:
        raise FormatError("A rating’s seat or date is damaged.")
    return Report(get(data, "match_id", str), updated, played, seat, clean_name(get(data, "opponent", str)), stages)


def _rating(figures: list[object]) -> Rating:
    match figures:
        case [int(decisions), int(lost) | float(lost)] if 0 <= decisions < 1e9 and 0 <= lost < 1e15:
            return Rating(decisions, lost)
    raise FormatError("A rating’s figures are damaged.")
