"""eXtreme Gammon's own files: a match (`.xg`) or a position (`.xgp`), with its comments and analysis."""

import time

from barpoint.formats.annotations import cube_entry, plays_entry
from barpoint.formats.codepages import CodePage
from barpoint.formats.decoding import decode_code_page
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import clean_name
from barpoint.formats.limits import check_game
from barpoint.formats.notes import in_game
from barpoint.formats.transcript import Action, ActionKind, Anchor, GameRecord, Outcome, Remark, Transcript
from barpoint.formats.values import parse_variant
from barpoint.formats.xg import records as xg
from barpoint.formats.xg.archive import CommentFile, damaged, xg_members
from barpoint.rules.position import START, Position
from barpoint.rules.state import HIGHEST_CUBE, Cube
from barpoint.text import t

_DAYS_TO_1970, _DAYS_TO_2100 = 25_569, 73_051
_ANSWERS = {0: ActionKind.DROP, 1: ActionKind.TAKE, 2: ActionKind.DOUBLE}
_COULD_NOT_DOUBLE, _RESIGNED_MATCH = -2, 104

_Turn = xg.CubeRecord | xg.MoveRecord


def read_xg(data: bytes, page: CodePage, with_analysis: bool) -> Transcript:
    members = xg_members(data)
    comments, records = CommentFile(members.get("xgc")), members["xg"].records(xg.RECORD_BYTES)
    rollouts = None
    if with_analysis:
        rollouts = list(map(xg.rollout_in, members["xgr"].records(xg.ROLLOUT_BYTES))) if "xgr" in members else []
    first = next(records, None)
    if first is None or first[xg.KIND_AT] != xg.MATCH:
        raise damaged()
    header = xg.MatchRecord.of(first)
    transcript = _from_header(header, xg.texts_of(first, header.version), page)
    game: _Game | None = None
    for record in records:
        kind = record[xg.KIND_AT]
        if kind == xg.GAME:
            if game:
                game.add_to(transcript, is_alone=False)
            game = _Game(xg.GameStart.of(record, header.version), not game, transcript.rules.start, rollouts, comments)
        elif game and kind in (xg.CUBE, xg.MOVE, xg.GAME_END):
            game.records.append(record)
            check_game(0, len(game.records) // 4)
        elif not xg.MATCH_END <= kind <= xg.LAST_KIND:
            raise damaged()
    if not game:
        raise damaged()
    game.add_to(transcript, is_alone=not transcript.games)
    transcript.games[0].remarks.insert(0, Remark(Anchor.GAME_START, None, comments.take(header.opening_comment)))
    transcript.games[-1].remarks.append(Remark(Anchor.GAME_END, None, comments.take(header.closing_comment)))
    return transcript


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


class _Game:
    """One game's records as actions. Each record has its own board, so an edited position shows."""

    def __init__(
        self, start: xg.GameStart, is_first: bool, board: Position, rollouts: xg.Rollouts | None, comments: CommentFile
    ) -> None:
        """Without `rollouts`, no analysis is read."""
        self.records: list[bytes] = []
        crawford = start.crawford if start.crawford or is_first else None
        self.record = GameRecord(0, (start.left_score, start.right_score), crawford)
        self.remarks, self._comment = self.record.remarks, comments.take
        self.remarks.append(Remark(Anchor.GAME_START, None, self._comment(start.opening_comment)))
        self.is_edited = False
        self._start, self._rollouts = start, rollouts
        self._board, self._cube = board, Cube()
        self._turn: int | None = None
        self._before_roll: Remark | None = None

    def add_to(self, transcript: Transcript, is_alone: bool) -> None:
        try:
            self._read(is_alone)
        except FormatError as error:
            self.record.fail(error)
        if self.is_edited:
            transcript.notes.append(in_game(len(transcript.games), t("the position was edited during play.")))
        transcript.add(self.record)

    def _read(self, is_alone: bool) -> None:
        end = next((xg.GameEnd.of(record) for record in self.records if record[xg.KIND_AT] == xg.GAME_END), None)
        if end and end.winner:
            self.record.outcome = self._outcome(end)
        records = [record for record in self.records if record[xg.KIND_AT] != xg.GAME_END]
        turns = [(xg.CubeRecord if record[xg.KIND_AT] == xg.CUBE else xg.MoveRecord).of(record) for record in records]
        is_position = is_alone and not end and _is_position(turns)
        for index, (record, turn) in enumerate(zip(records, turns, strict=True)):
            following = turns[index + 1] if index + 1 < len(turns) else None
            if is_position and following and following.cube != turn.cube:
                self.remarks.append(Remark(Anchor.GAME_START, None, self._comment(turn.comment)))
                continue  # The question is the play, after a double that was taken.
            self._arrive(turn, is_position)
            if isinstance(turn, xg.CubeRecord):
                self._cube_action(record, turn, is_position)
            else:
                self._move(record, turn, following, is_position)
        if last := self._before_roll:
            self.remarks.append(Remark(Anchor.GAME_END, None, last.comment) if end else last)
        self.remarks.append(Remark(Anchor.GAME_END, None, self._comment(self._start.closing_comment)))

    def _arrive(self, turn: _Turn, is_position: bool) -> None:
        """Set the position up, unless it is the one that the game has reached."""
        player, board = int(turn.player < 0), xg.position_of(turn.board)
        power = abs(turn.cube) + self._start.automatic_doubles
        if not 0 <= power < HIGHEST_CUBE.bit_length():
            raise damaged()
        cube, is_first = Cube(2**power, int(turn.cube < 0) if turn.cube else None), self._turn is None
        is_due = is_first or player == self._turn or (board if player else board.turned()).is_closed_out
        if board.is_finished:
            return
        if (board, cube) != (self._board, self._cube) or not is_due or (is_first and is_position):
            set_up = Action(0, player, ActionKind.SET_UP, position=board, cube_value=cube.value, cube_owner=cube.owner)
            self.record.actions.append(set_up)
            self.is_edited |= not is_first
        self._board, self._cube, self._turn = board, cube, player

    def _cube_action(self, record: bytes, turn: xg.CubeRecord, is_position: bool) -> None:
        player, analysis = int(turn.player < 0), ""
        if self._rollouts is not None and turn.doubled != _COULD_NOT_DOUBLE:
            analysis = cube_entry(cube) if (cube := xg.cube_equities(record, self._rollouts)) else ""
        if turn.doubled != 1:
            self._before_roll = Remark(Anchor.NEXT_DECISION, None, self._comment(turn.comment), analysis)
            return
        double = Action(0, player, ActionKind.DOUBLE)
        self.record.actions.append(double)
        self.remarks.append(Remark(Anchor.TURN, double, self._comment(turn.comment), analysis))
        self._before_roll = None
        for count, answer in enumerate(() if is_position else (turn.to_double, turn.to_beaver, turn.to_raccoon)):
            self._cube = Cube(self._cube.value * 2, 1 - player)
            if answer in _ANSWERS:
                self.record.actions.append(Action(0, (player + count + 1) % 2, _ANSWERS[answer]))
            if _ANSWERS.get(answer) is not ActionKind.DOUBLE:
                break

    def _move(self, record: bytes, turn: xg.MoveRecord, following: _Turn | None, is_position: bool) -> None:
        player, dice = int(turn.player < 0), (turn.first_die, turn.second_die)
        position = self._board.turned() if player else self._board
        if not all(1 <= die <= 6 for die in dice) or position.is_finished:
            return  # Never rolled.
        action = Action(0, player, ActionKind.UNRECORDED, dice)
        if not is_position and (reached := _reached(turn, following)):
            action.kind, action.position = ActionKind.BOARD_AFTER, reached
            action.text = " ".join(f"{source}/{target}" for source, target in xg.played_hops(record))
            self._board, self._turn = reached.turned() if player else reached, 1 - player
        self.record.actions.append(action)
        if self._before_roll:
            self.remarks.append(self._before_roll._replace(anchor=Anchor.TURN, action=action))
            self._before_roll = None
        analysis = "" if self._rollouts is None else plays_entry(xg.candidates(record, position, dice, self._rollouts))
        self.remarks.append(Remark(Anchor.PLAY, action, self._comment(turn.comment), analysis))

    def _outcome(self, end: xg.GameEnd) -> Outcome:
        winner, points, start = int(end.winner < 0), max(end.points, 0), self._start
        gain = end.right_score - start.right_score if winner else end.left_score - start.left_score
        # The points may or may not count automatic doubles, which the score does.
        automatic = start.automatic_doubles
        is_doubled = 0 < automatic < HIGHEST_CUBE.bit_length() and gain == points << automatic
        return Outcome(0, winner, gain if is_doubled else points, ends_match=end.ending == _RESIGNED_MATCH)


def _is_position(turns: list[_Turn]) -> bool:
    """Nothing else tells an `.xgp` from a match: it has one turn at most, and that is not a game's first play."""
    if [type(turn) for turn in turns] not in ([xg.CubeRecord], [xg.MoveRecord], [xg.CubeRecord, xg.MoveRecord]):
        return False
    last = turns[-1]
    return not (isinstance(last, xg.MoveRecord) and any(last.reached) and xg.position_of(last.board) == START)


def _reached(turn: xg.MoveRecord, following: _Turn | None) -> Position | None:
    """Seen by the mover. After an illegal play, it is the next record that shows what stood."""
    if following and (turn.is_invalid or not any(turn.reached)) and any(following.board):
        board = xg.position_of(following.board)
        return board.turned() if turn.player < 0 else board
    return xg.position_of(turn.reached) if any(turn.reached) else None
