"""eXtreme Gammon's own files: a match (`.xg`) or a position (`.xgp`), with its comments and analysis."""

import time
from collections.abc import Iterator

from barpoint.formats.annotations import Annotations, Rollout, shape_of
from barpoint.formats.codepages import Guess, guessed, words_in
from barpoint.formats.fields import clean_name
from barpoint.formats.notes import in_game
from barpoint.formats.rtf import plain_text
from barpoint.formats.stages import Stages, finished, within
from barpoint.formats.transcript import Transcript, check_game
from barpoint.formats.unpacking import Member, check_unpacked, damaged, unpacked
from barpoint.formats.variants import variant_start
from barpoint.formats.xg import records as xg
from barpoint.formats.xg.analysis import rollout_in
from barpoint.formats.xg.archive import records_of, xg_members
from barpoint.formats.xg.games import Game, Remark
from barpoint.rules.match import Match
from barpoint.rules.state import HIGHEST_CUBE
from barpoint.text import t

MAX_COMMENTS_BYTES = 10_000_000

_MOST_COMMENTS = 100_000
_DAYS_TO_1970, _DAYS_TO_2100 = 25_569, 73_051


class XgFile:
    """`transcribed` comes first. Once the rules have made a match of that, `annotations` can place the rest in it."""

    def __init__(self, data: bytes, encoding: str | None, has_analysis: bool) -> None:
        self._members, self._encoding = xg_members(data), encoding
        self._rollouts: list[Rollout | None] | None = [] if has_analysis else None
        self._remarks: list[Remark] = []

    def transcribed(self) -> Stages[Transcript]:
        if self._rollouts is not None and "xgr" in self._members:
            for _, record in records_of(self._members["xgr"], xg.ROLLOUT_BYTES):
                self._rollouts += [rollout_in(record)] if record else []
                yield 0.0
        records = records_of(self._members["xg"], xg.RECORD_BYTES)
        for _, record in records:
            yield 0.0
            if record:
                return (yield from self._match(record, records))
        raise damaged()

    def _match(self, first: bytes, records: Iterator[tuple[float, bytes]]) -> Stages[Transcript]:
        if first[xg.KIND_AT] != xg.MATCH:
            raise damaged()
        header = xg.MatchRecord.of(first)
        transcript = _from_header(header, xg.texts_of(first, header.version), self._encoding)
        game: Game | None = None
        for share, record in records:
            kind = record[xg.KIND_AT] if record else xg.LAST_KIND
            if kind == xg.GAME:
                if game:
                    yield from within(share, share, self._add(transcript, game, is_alone=False))
                game = Game(xg.GameStart.of(record, header.version), is_first=not game, rollouts=self._rollouts)
            elif game and kind in (xg.CUBE, xg.MOVE, xg.GAME_END):
                game.records.append(record)
                check_game(0, len(game.records) // 4)
            elif not xg.MATCH_END <= kind <= xg.LAST_KIND:
                raise damaged()
            yield share
        if not game:
            raise damaged()
        self._remarks.insert(0, Remark((transcript.games or [game.record])[0], 0, header.opening_comment))
        yield from within(1, 1, self._add(transcript, game, is_alone=not transcript.games))
        self._remarks.append(Remark(game.record, -1, header.closing_comment))
        return transcript

    def _add(self, transcript: Transcript, game: Game, is_alone: bool) -> Stages[None]:
        yield from game.read(is_alone)
        if game.is_edited:
            transcript.notes.append(in_game(len(transcript.games), t("the position was edited during play.")))
        transcript.add(game.record)
        self._remarks += game.remarks

    def annotations(self, match: Match) -> Stages[Annotations | None]:
        comments = dict(enumerate((yield from _comments(self._members.get("xgc")))))
        found = Annotations(shape_of(match))
        for remark in self._remarks:
            place = remark.place(len(match.events))
            if place is not None and remark.analysis:
                (found.plays if remark.offset else found.cubes)[str(place)] = remark.analysis
            if place is not None and (rtf := comments.pop(remark.comment, None)):
                text = yield from plain_text(rtf.replace(b"\1\2", b"\r\n"))
                if text:
                    found.comments[str(place)] = f"{found.comment(place)}\n\n{text}".strip()
            yield 0.0
        return found if found.plays or found.cubes or found.comments else None


def _comments(member: Member | None) -> Stages[list[bytes]]:
    data = bytearray()
    if member:
        check_unpacked(member.size, MAX_COMMENTS_BYTES)
        for piece in unpacked(member):
            data += piece
            yield 0.0
    return bytes(data).split(b"\r\n", _MOST_COMMENTS)


def _from_header(header: xg.MatchRecord, raw: dict[str, str | bytes], encoding: str | None) -> Transcript:
    if header.variant not in range(len(xg.VARIANTS)):
        raise damaged()
    variant_start(xg.VARIANTS[header.variant])  # Only to refuse one: each record has its own board.
    words: set[bytes] = set()
    words_in(b" ".join(text for text in raw.values() if isinstance(text, bytes)), words)
    guess = Guess(encoding or "cp1252", True) if encoding or not words else finished(guessed(words))
    texts = {
        key: clean_name(text.decode(guess.encoding, "replace") if isinstance(text, bytes) else text)
        for key, text in raw.items()
    }
    length = 0 if header.length == xg.MONEY else header.length
    players = texts.pop("left"), texts.pop("right")
    transcript = Transcript(length, players, header.crawford or not length, header.jacoby, header.beavers)
    transcript.guessed_encoding = "" if guess.is_sure else guess.encoding
    if 0 < header.limit_power < HIGHEST_CUBE.bit_length():
        transcript.cube_limit = 2**header.limit_power
    transcript.details = {key: text for key, text in texts.items() if text}
    if _DAYS_TO_1970 <= header.days < _DAYS_TO_2100:
        year, month, day, hour, minute, *_ = time.gmtime(round((header.days - _DAYS_TO_1970) * 86_400))
        transcript.details["date"] = f"{year}-{month:02}-{day:02}"
        if hour or minute:
            transcript.details["time"] = f"{hour:02}:{minute:02}"
    return transcript
