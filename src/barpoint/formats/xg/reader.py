"""eXtreme Gammon's own files: a match (`.xg`) or a position (`.xgp`), with its comments and analysis."""

import time

from barpoint.formats.codepages import CodePage
from barpoint.formats.decoding import decode_code_page
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import clean_name
from barpoint.formats.limits import check_game
from barpoint.formats.notes import in_game
from barpoint.formats.transcript import Anchor, Remark, Transcript
from barpoint.formats.variants import parse_variant
from barpoint.formats.xg import records as xg
from barpoint.formats.xg.analysis import rollout_in
from barpoint.formats.xg.archive import damaged, xg_members
from barpoint.formats.xg.comments import CommentFile
from barpoint.formats.xg.games import Game
from barpoint.rules.state import HIGHEST_CUBE
from barpoint.text import t

_DAYS_TO_1970, _DAYS_TO_2100 = 25_569, 73_051


def read_xg(data: bytes, page: CodePage, with_analysis: bool) -> Transcript:
    members = xg_members(data)
    comments, records = CommentFile(members.get("xgc")), members["xg"].records(xg.RECORD_BYTES)
    rollouts = None
    if with_analysis:
        rollouts = list(map(rollout_in, members["xgr"].records(xg.ROLLOUT_BYTES))) if "xgr" in members else []
    first = next(records, None)
    if first is None or first[xg.KIND_AT] != xg.MATCH:
        raise damaged()
    header = xg.MatchRecord.of(first)
    transcript = _from_header(header, xg.texts_of(first, header.version), page)
    game: Game | None = None
    for record in records:
        kind = record[xg.KIND_AT]
        if kind == xg.GAME:
            if game:
                _add(transcript, game, is_alone=False)
            game = Game(xg.GameStart.of(record, header.version), not game, transcript.rules.start, rollouts, comments)
        elif game and kind in (xg.CUBE, xg.MOVE, xg.GAME_END):
            game.records.append(record)
            check_game(0, len(game.records) // 4)
        elif not xg.MATCH_END <= kind <= xg.LAST_KIND:
            raise damaged()
    if not game:
        raise damaged()
    _add(transcript, game, is_alone=not transcript.games)
    transcript.games[0].remarks.insert(0, Remark(Anchor.GAME_START, None, comments.take(header.opening_comment)))
    transcript.games[-1].remarks.append(Remark(Anchor.GAME_END, None, comments.take(header.closing_comment)))
    return transcript


def _add(transcript: Transcript, game: Game, is_alone: bool) -> None:
    try:
        game.read(is_alone)
    except FormatError as error:
        game.record.fail(error)
    if game.is_edited:
        transcript.notes.append(in_game(len(transcript.games), t("the position was edited during play.")))
    transcript.add(game.record)


def _from_header(header: xg.MatchRecord, raw: dict[str, str | bytes], page: CodePage) -> Transcript:
    if header.variant not in range(len(xg.VARIANTS)):
        raise damaged()
    decoded = {
        key: decode_code_page(text, page) if isinstance(text, bytes) else (text, None) for key, text in raw.items()
    }
    texts = {key: clean_name(text) for key, (text, _) in decoded.items()}
    length = 0 if header.length == xg.MONEY else header.length
    players = texts.pop("left"), texts.pop("right")
    transcript = Transcript(length, players, header.crawford or not length, header.jacoby, header.beavers)
    transcript.rules = parse_variant(xg.VARIANTS[header.variant])
    transcript.assumption = next((assumption for _, assumption in decoded.values() if assumption), None)
    if 0 < header.limit_power < HIGHEST_CUBE.bit_length():
        transcript.cube_limit = 2**header.limit_power
    transcript.details = {key: text for key, text in texts.items() if text}
    if _DAYS_TO_1970 <= header.days < _DAYS_TO_2100:
        year, month, day, hour, minute, *_ = time.gmtime(round((header.days - _DAYS_TO_1970) * 86_400))
        transcript.details["date"] = f"{year}-{month:02}-{day:02}"
        if hour or minute:
            transcript.details["time"] = f"{hour:02}:{minute:02}"
    return transcript
