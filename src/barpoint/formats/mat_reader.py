"""Jellyfish match text (`.mat`, `.txt`): its header, and its games' headings."""

import re

from barpoint.formats.errors import FormatError, quoted
from barpoint.formats.fields import clean_name
from barpoint.formats.mat_rows import MAX_LINE_CHARS, Line, read_rows
from barpoint.formats.mat_writer import column_name
from barpoint.formats.stages import Stages
from barpoint.formats.transcript import (
    GameRecord,
    Transcript,
    fault,
    is_same_name,
    is_swapped,
    swap_sides,
    variant_start,
)
from barpoint.rules.state import is_cube_value

_FLAGS = re.IGNORECASE | re.ASCII
_TAG = re.compile(r"[;#]? ?\[ ?([a-z][a-z0-9 ]*?) ?[\"“](.*)[\"”] ?\]", _FLAGS)
_LENGTH = re.compile(r"(\d{1,9}) ?-?(?:points?|pts?) match\b.*|(?:money|unlimited) (?:game|session|match)", _FLAGS)
_GAME = re.compile(r"game ?#?\d{1,9} ?:?", _FLAGS)
_SCORE = re.compile(r":\s*+(\d{1,12})(?:\s++|$)", _FLAGS)
_CROWDED_SCORE = re.compile(r":\s*+(\d{1,12})\s*+", _FLAGS)  # A long left name can push the score up to the right one.
_RATING = re.compile(r", ?\d{3,4}(?:\.\d+)?$", _FLAGS)
_DETAILS = {"site": "site", "event": "event", "round": "round", "transcriber": "annotator"}
_OFF = ("off", "no", "false", "0")


def read_mat(text: str) -> Stages[Transcript]:
    tags, length, games = _sections(text)
    transcript = _from_header(tags, length)
    for index, (heading, lines) in enumerate(games):
        if not lines:
            if index and index == len(games) - 1:
                raise fault(heading, "the file ends at this heading, so it may be cut off.")
            raise fault(heading, "this game has no line with the players' names and score.")
        names, scores = _score_line(lines[0], tags)
        game = GameRecord(lines[0].number, scores)
        if not index:
            transcript.players = names
            game.crawford = False if tags.get("postcrawford", "off").lower() not in _OFF else None
        for gap in read_rows(game, lines, names):
            transcript.notes.append(f"Game {index + 1}: the row numbers skip {gap}.")
        if is_swapped(transcript.players, names, game.line):
            swap_sides(game)
        transcript.games.append(game)
        yield (index + 1) / len(games)
    return transcript


def _sections(text: str) -> tuple[dict[str, str], int, list[tuple[int, list[Line]]]]:
    """The header's tags, the match length, and each game's heading and lines."""
    tags: dict[str, str] = {}
    length: int | None = None
    games: list[tuple[int, list[Line]]] = []
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw or raw.isspace():
            continue
        words = " ".join(raw[:MAX_LINE_CHARS].split())
        if _GAME.fullmatch(words):
            if length is None:
                raise fault(number, "a game begins, but no line such as “7 point match” has given the length.")
            games.append((number, []))
        elif (found := _LENGTH.fullmatch(words)) and not (games and (not games[-1][1] or not found[1])):
            if games:
                raise fault(number, "a second match begins here. Save each match as a file of its own.")
            length = int(found[1] or 0)
        elif games:
            is_comment = words.startswith((";", "#")) and not re.search(r": ?\d+ .*: ?\d+$", words)
            if games[-1][1] or not is_comment:
                games[-1][1].append(Line(number, raw.rstrip()))
        elif tag := _TAG.fullmatch(words):
            tags[tag[1].lower()] = clean_name(tag[2])
        elif length is not None and re.match(r"\d+\) ?[1-6]{2}:", words):
            raise fault(number, "there are moves here, but no line such as “Game 1” before them.")
    if length is None:
        raise FormatError("This is not a match: it is not SGF, and has no line such as “7 point match”.")
    if not games:
        raise fault(text.rstrip().count("\n") + 1, "the file ends before its first game.")
    return tags, length, games


def _from_header(tags: dict[str, str], length: int) -> Transcript:
    def switch(name: str) -> bool | None:
        return tags[name].lower() not in _OFF if tags.get(name) else None

    transcript = Transcript(length, crawford=switch("crawford") is not False, jacoby=switch("jacoby"))
    transcript.beavers = bool(switch("beaver"))
    transcript.start = variant_start(tags.get("variation", ""))
    limit = tags.get("cubelimit", "")
    if re.fullmatch("[0-9]{1,10}", limit) and is_cube_value(int(limit)):
        transcript.cube_limit = int(limit)
    transcript.details = {key: tags[tag] for tag, key in _DETAILS.items() if tags.get(tag)}
    if date := re.fullmatch(r"(\d{4})[./-](\d\d?)[./-](\d\d?)", tags.get("eventdate", ""), re.ASCII):
        transcript.details["date"] = f"{date[1]}-{date[2]:0>2}-{date[3]:0>2}"
    if time := re.match(r"(\d\d?)[.:](\d\d)", tags.get("eventtime") or tags.get("time", ""), re.ASCII):
        transcript.details["time"] = f"{time[1]:0>2}:{time[2]}"
    return transcript


def _score_line(line: Line, tags: dict[str, str]) -> tuple[tuple[str, str], tuple[int, int]]:
    text = line.text.strip()
    found = list(_SCORE.finditer(text)) if len(text) <= MAX_LINE_CHARS else []
    if len(found) == 1:
        found = list(_CROWDED_SCORE.finditer(text))
    if len(found) < 2 or found[-1].end() < len(text):
        raise fault(line.number, f"{quoted(text)} should give both names and the score, like “Ann : 0    Bo : 0”.")
    # A name may hold a colon and a number too; the left score is the one with the widest gap after it.
    left, right = max(found[:-1], key=lambda score: score.end() - score.end(1)), found[-1]
    first, second = clean_name(text[: left.start()]), clean_name(text[left.end() : right.start()])
    return (_full_name(first, tags, 1), _full_name(second, tags, 2)), (int(left[1]), int(right[1]))


def _full_name(name: str, tags: dict[str, str], column: int) -> str:
    """The header keeps a name whole where the score line cannot. Which tag is whose varies by producer."""
    for tagged in (tags.get(f"player {column}", ""), tags.get(f"player {3 - column}", "")):
        if is_same_name(tagged, name):
            return name
        if tagged and column_name(tagged) == name:
            return tagged
    return _RATING.sub("", name)
