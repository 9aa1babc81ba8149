"""What is stored about a match, and which of two copies of such a record to keep."""

import json
import zlib
from contextlib import suppress

from barpoint.errors import BarpointError
from barpoint.formats.fields import Json, parse_json
from barpoint.storage import realigning
from barpoint.storage.database import Transaction
from barpoint.storage.fingerprints import plain_word
from barpoint.storage.object_stores import ANNOTATIONS, DIGESTS, OF_A_MATCH, RATINGS, REVIEWS, ROLLOUTS, SLIPS

_LONGEST = 200_000_000


async def offer(transaction: Transaction, shelf: str, name: str, text: str, log: str = "") -> bool:
    """Store a record unless the one there has gone further, and say whether it was stored. `log` is its match's."""
    kept = await transaction.get(shelf, name)
    if kept is not None and shelf == ANNOTATIONS:
        text = realigning.merged(text, kept)
    elif kept is not None and kept != text and _progress(shelf, text, log) <= _progress(shelf, kept, log):
        return False
    transaction.put(shelf, name, text)
    return text != kept


async def annotate(transaction: Transaction, name: str, text: str) -> bool:
    """Store what a file has just brought, which is later than what is here. Says whether anything was new."""
    kept = await transaction.get(ANNOTATIONS, name)
    if kept == text:
        return False
    transaction.put(ANNOTATIONS, name, text := text if kept is None else realigning.merged(kept, text))
    return kept is None or fields_of(text) != fields_of(kept)


async def follow_log(transaction: Transaction, name: str, old_log: str, log: str) -> None:
    """Keep a match's annotations in place as it is played on or corrected."""
    if (text := await transaction.get(ANNOTATIONS, name)) is not None:
        transaction.put(ANNOTATIONS, name, realigning.realigned(text, old_log, log))


async def hand_over(transaction: Transaction, giver: str, giver_log: str, heir: str, heir_log: str) -> None:
    """Move one match's records to another copy of it."""
    for shelf in OF_A_MATCH:
        if (text := await transaction.get(shelf, giver)) is not None:
            transaction.put(shelf, giver, None)
            await offer(transaction, shelf, heir, refitted(shelf, text, giver_log, heir, heir_log), heir_log)


def refitted(shelf: str, text: str, old_log: str, match_id: str, log: str) -> str:
    """A record of one copy of a match, made to fit another."""
    if shelf == ANNOTATIONS:
        return realigning.realigned(text, old_log, log)
    data = fields_of(text)
    if shelf == RATINGS and data.get("match_id", match_id) != match_id:
        return json.dumps(data | {"match_id": match_id})
    if shelf == REVIEWS and not _events_reviewed(data, log) and _events_reviewed(data, old_log):
        findings = _realigned(data["findings"], old_log.split(), log.split())
        return json.dumps(data | {"findings": findings, "log": _checksum(log, len(findings))}, separators=(",", ":"))
    return text


def fields_of(text: str) -> Json:
    """Nothing, for text that is damaged."""
    with suppress(BarpointError):
        return parse_json(text, _LONGEST)
    return {}


def _progress(shelf: str, text: str, log: str) -> tuple[float, ...]:
    """Clocks differ between devices, so the time only breaks ties."""
    data = fields_of(text)
    work: tuple[float, ...] = ()
    if shelf == REVIEWS:
        work = _events_reviewed(data, log), _number(data.get("version")), _number(data.get("effort"))
    elif shelf in (DIGESTS, SLIPS):  # One that fits another copy of the match is made again from the review.
        events = data["events"] if isinstance(data.get("events"), int) else 0
        covered = events if data.get("log") == _checksum(log, events) else -1
        work = covered, _number(data.get("rules")), _number(data.get("effort"))
    elif shelf == ROLLOUTS:
        lines = data["lines"] if isinstance(data.get("lines"), list) else ()
        work = sum(_number(line.get("played")) for line in lines if isinstance(line, dict)), _number(data.get("trials"))
    elif shelf == RATINGS:
        stages = data["stages"].values() if isinstance(data.get("stages"), dict) else ()
        work = (sum(_number(stage[0]) for stage in stages if isinstance(stage, list) and stage),)
    return (bool(data), *work, _number(data.get("version")), _number(data.get("updated")))


def _number(value: object) -> float:
    return value if isinstance(value, int | float) else 0


def _events_reviewed(review: Json, log: str) -> int:
    """0 for a review of another log."""
    findings = review.get("findings")
    return len(findings) if isinstance(findings, list) and review.get("log") == _checksum(log, len(findings)) else 0


def _checksum(log: str, events: int) -> int:
    return zlib.crc32(" ".join(log.split()[:events]).encode())


def _is_judged(word: str) -> bool:
    return word[0] in "RP" or word == "double"


def _realigned(findings: list[object], old_words: list[str], words: list[str]) -> list[object]:
    """Findings belong to rolls, plays and doubles, which two copies of a match have in the same order."""
    judged = iter([pair for pair in zip(old_words, findings, strict=False) if _is_judged(pair[0])])
    kept: list[object] = []
    for word in words:
        old_word, finding = next(judged, ("", None)) if _is_judged(word) else (word, {})
        if not old_word or plain_word(old_word) != plain_word(word):
            break
        kept.append(finding)
    return kept
