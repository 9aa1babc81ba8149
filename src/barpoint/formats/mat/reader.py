"""Jellyfish match text (`.mat`, `.txt`, `.gam`): where each match begins, its header, and its games' headings."""

import re

from barpoint.formats.errors import FormatError, error_at, quoted
from barpoint.formats.fields import clean_name
from barpoint.formats.limits import MAX_LINE_CHARS, check_game, check_matches
from barpoint.formats.mat.columns import ROW_NUMBER
from barpoint.formats.mat.comments import HeaderComments
from barpoint.formats.mat.rows import read_rows
from barpoint.formats.mat.writer import column_name
from barpoint.formats.notes import in_game
from barpoint.formats.passages import Line, Passage, lines_of, passages
from barpoint.formats.transcript import PRODUCER, GameRecord, Transcript, is_same_name
from barpoint.formats.values import parse_cube_limit, parse_date, parse_variant
from barpoint.rules.rule_sets import Rules
from barpoint.text import t

_FLAGS = re.IGNORECASE | re.ASCII
# A score line may begin like any of these, but ends with a score.
LENGTH = r"(\d{1,9})[ \t]*+-?(?:points?|pts?)[ \t]++match\b(?![^:\n]*+:[ \t]*+\d++[ \t].*:[ \t]*+\d++[ \t]*+$).*"
MONEY = r"(?:money|unlimited)[ \t]++(?:game|session|match)"
GAME = r"game[ \t]*+#?\d{1,9}[ \t]*+:?"
ROW = r"\d{1,6}[ \t]*+\)[ \t]*+[1-6]{2}:"
TAG_START = r"[;#]?[ \t]*+\[[ \t]*+([a-z][a-z0-9 \t]{0,40}?)[ \t]*+[\"“]"

_LANDMARK = re.compile(
    rf"^[ \t]*+(?:(?P<game>{GAME}[ \t]*+$)|(?P<row>{ROW})|(?P<length>{LENGTH}|{MONEY}[ \t]*+$)|(?P<tag>{TAG_START}))",
    _FLAGS | re.MULTILINE,
)
_ROOM_FOR_NAMES = 500

_TAG = re.compile(rf"{TAG_START}(.*)[\"”] ?\]", _FLAGS)
_TAG_START = re.compile(TAG_START, _FLAGS)
_LENGTH = re.compile(f"{LENGTH}|{MONEY}", _FLAGS)
_GAME = re.compile(GAME, _FLAGS)
_ROW = re.compile(ROW, _FLAGS)
_SCORE = re.compile(r":\s*+(\d{1,12})(?:\s++|$)", _FLAGS)
_CROWDED_SCORE = re.compile(r":\s*+(\d{1,12})\s*+", _FLAGS)  # A long left name can push the score up to the right one.
_RATING = re.compile(r", ?\d{3,4}(?:\.\d+)?$", _FLAGS)
_DETAILS = {"site": "site", "event": "event", "round": "round", "transcriber": "annotator", "scoring": "scoring"}
_OFF = ("off", "no", "false", "0")
_NO_LENGTH = t("a game begins, but no line such as “7 point match” has given the length.")


def split_mat(text: str) -> list[Passage]:
    """Each match, from its header's first tag, or else from the line that gives its length."""
    starts: list[int] = []
    header: int | None = None
    has_games = False
    for found in _LANDMARK.finditer(text):
        begin = found.start() if header is None else header
        if found["tag"]:
            header = begin
            continue
        if not starts and found["row"] and not found["row"].startswith("1)"):
            continue  # A play that is quoted in a letter.
        if not starts and found["row"] and header is None:
            begin = text.rfind("\n", 0, max(begin - _ROOM_FOR_NAMES, 0)) + 1
        if not starts or (found["length"] and has_games):
            starts.append(begin)
            check_matches(len(starts))
        header, has_games = None, not found["length"]
    if not starts:
        raise FormatError(t("This is not a match: it is not SGF, and has no line such as “7 point match”."))
    return list(passages(text, starts))


def read_mat(passage: Passage) -> Transcript:
    """One match. Each game is read as it ends, so that only its lines are held."""
    header, transcript = _Header(), None
    heading, last, rows = 0, passage.line, list[Line]()
    for line in lines_of(passage):
        words, last = " ".join(line.text.split()), line.number
        if _GAME.fullmatch(words):
            if header.length is None:
                raise error_at(line.number, _NO_LENGTH)
            if transcript:
                _add_game(transcript, header, heading, rows)
            transcript, heading, rows = transcript or header.transcript(), line.number, []
        elif transcript:
            if rows or not words.startswith((";", "#")) or re.search(r": ?\d+ .*: ?\d+$", words):
                rows.append(line)
        elif _ROW.match(words) and (header.length is not None or words.startswith("1)")):
            transcript, heading, rows = header.transcript(), line.number, [header.lone_game(line), line]
        else:
            header.read(line, words)
        check_game(last, len(rows) + header.lines * (not transcript))
    if not transcript:
        raise error_at(last, t("the file ends before its first game."))
    if transcript.games and not rows:
        cut_off = error_at(heading, t("the file ends at this heading, so it may be cut off."))
        transcript.add(GameRecord(heading, None, error=cut_off))
    else:
        _add_game(transcript, header, heading, rows)
    if header.length is None and (outcome := transcript.games[0].outcome) and outcome.ends_match:
        raise error_at(heading, _NO_LENGTH)
    return transcript


class _Header:
    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.length: int | None = None
        self.comments = HeaderComments()
        self.lines = 0
        self._last = Line(0, "")
        self._open_tag = ""

    def read(self, line: Line, words: str) -> None:
        if self.comments.read(line):
            return
        self.lines, self._last = self.lines + 1, line
        if found := _LENGTH.fullmatch(words):
            self.length = int(found[1] or 0)
        elif not _TAG_START.match(words):
            words = f"{self._open_tag} {words}"[:MAX_LINE_CHARS]  # The rest of a tag that mail has wrapped.
        if tag := _TAG.fullmatch(words):
            self.tags[tag[1].lower()] = clean_name(tag[2])
        self._open_tag = words if not tag and _TAG_START.match(words) else ""

    def lone_game(self, row: Line) -> Line:
        """The score line for a `.gam` file, which has one money game under the two names."""
        number, text = self._last
        if self.length is not None:
            raise error_at(row.number, t("there are moves here, but no line such as “Game 1” before them."))
        names = re.split(r"\s\s+|\t", re.sub(r" ?: ?0(?!\S)", "  ", text).strip())
        if len(names) != 2 or _SCORE.search(" ".join(names)) or self.tags:
            raise error_at(row.number, _NO_LENGTH)
        return Line(number, f"{text[: len(text) - len(text.lstrip())]}{names[0]} : 0  {names[1]} : 0")

    def transcript(self) -> Transcript:
        tags = self.tags

        def switch(name: str) -> bool | None:
            return tags[name].lower() not in _OFF if tags.get(name) else None

        transcript = Transcript(self.length or 0, crawford=switch("crawford") is not False, jacoby=switch("jacoby"))
        transcript.keeps_dice_order = tags.get("generator", "").lower() == PRODUCER.lower()
        transcript.beavers = bool(switch("beaver"))
        transcript.rules = parse_variant(tags.get("variation") or tags.get("variant", ""))
        if tags.get("rules", "").lower() in tuple(Rules):
            transcript.rules = Rules(tags["rules"].lower())
        transcript.cube_limit = parse_cube_limit(tags.get("cubelimit", ""))
        transcript.details = {key: tags[tag] for tag, key in _DETAILS.items() if tags.get(tag)}
        if date := parse_date(tags.get("eventdate", "")):
            transcript.details["date"] = date
        if time := re.match(r"(\d\d?)[.:](\d\d)", tags.get("eventtime") or tags.get("time", ""), re.ASCII):
            transcript.details["time"] = f"{time[1]:0>2}:{time[2]}"
        return transcript


def _add_game(transcript: Transcript, header: _Header, heading: int, lines: list[Line]) -> None:
    tags, game = header.tags, GameRecord(lines[0].number if lines else heading, None)
    try:
        top, rows, sides = _score_line(heading, lines)
    except FormatError as error:
        if not transcript.games:
            raise  # The players' names are unknown.
        game.fail(error)
        return transcript.add(game)
    (left, left_score), (right, right_score) = sides
    names, game.scores = (_full_name(left, tags, 1), _full_name(right, tags, 2)), (left_score, right_score)
    if not transcript.games:
        transcript.players = names
        game.crawford = False if tags.get("postcrawford", "off").lower() not in _OFF else None
    for gap in read_rows(game, [top, *_without_scores(rows, sides)], names):
        transcript.notes.append(in_game(len(transcript.games), t("the row numbers skip {row}.", row=str(gap))))
    header.comments.attach(len(transcript.games) + 1, game, rows)
    game.seat_players(transcript.players, names)
    transcript.add(game)


def _score_line(heading: int, lines: list[Line]) -> tuple[Line, list[Line], list[tuple[str, int]]]:
    """That line, those after it, and each name and score on it."""
    if not lines:
        raise error_at(heading, t("this game has no line with the players’ names and score."))
    top, *rows = lines
    if not _sides(top.text) and rows and not ROW_NUMBER.match(rows[0].text):
        top = Line(top.number, f"{top.text} {rows.pop(0).text.strip()}")  # Mail has wrapped it.
    if not (sides := _sides(top.text)):
        cause = t("{text} should give both names and the score, like “Ann : 0    Bo : 0”.")
        raise error_at(top.number, cause.fill(text=quoted(top.text.strip())))
    return top, rows, sides


def _sides(line: str) -> list[tuple[str, int]]:
    """Each name and score on a score line; empty for any other line."""
    text = line.strip()
    found = list(_SCORE.finditer(text)) if len(text) <= MAX_LINE_CHARS else []
    if len(found) == 1:
        found = list(_CROWDED_SCORE.finditer(text))
    if len(found) < 2 or found[-1].end() < len(text):
        return []
    # A name may hold a colon and a number too; the left score is the one with the widest gap after it.
    left, right = max(found[:-1], key=lambda score: score.end() - score.end(1)), found[-1]
    first, second = clean_name(text[: left.start()]), clean_name(text[left.end() : right.start()])
    return [(first, int(left[1])), (second, int(right[1]))]


def _without_scores(rows: list[Line], sides: list[tuple[str, int]]) -> list[Line]:
    """One program leaves the left name and score in the first row, where the left player has no turn."""
    (name, score), _ = sides
    found = re.match(r"(\s*+1\)\s*+)(.{1,200}?)\s*+:\s*+(\d{1,12})(?=\s|$)", rows[0].text) if rows else None
    if not found or not is_same_name(found[2], name) or int(found[3]) != score:
        return rows
    blank = " " * max(found.end() - found.end(1), 30)
    return [Line(rows[0].number, found[1] + blank + rows[0].text[found.end() :].lstrip()), *rows[1:]]


def _full_name(name: str, tags: dict[str, str], column: int) -> str:
    """The header keeps a name whole where the score line cannot. Which tag is whose varies by producer."""
    tagged = (tags.get(f"player {column}", ""), tags.get(f"player {3 - column}", ""))
    for each in tagged:
        if each.casefold() == name.casefold():
            return name
        if each and column_name(each) == name:
            return each
    return next((each for each in tagged if each and is_same_name(each, name)), _RATING.sub("", name))
