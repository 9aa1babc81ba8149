"""From what a file states to a match log, by playing it through under the rules."""

from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.formats.annotations import Annotations, shape_of
from barpoint.formats.codepages import ENCODINGS
from barpoint.formats.comments import clean_comment, paragraphs
from barpoint.formats.errors import FormatError, error_at
from barpoint.formats.notes import MAX_NOTES, with_notes
from barpoint.formats.replay.match import MatchReplay
from barpoint.formats.scoring import galaxy_note, is_galaxy_money
from barpoint.formats.transcript import ActionKind, Anchor, GameRecord, Remark, Transcript, written_names
from barpoint.rules.match import Match
from barpoint.rules.state import HIGHEST_CUBE, Settings
from barpoint.text import t


def reconstruct(transcript: Transcript) -> Match:
    """A game that cannot have happened is left out, with a note. Raises FormatError where that leaves no game."""
    notes, games = list[str](), transcript.games
    if transcript.assumption:
        guess = t("The encoding is assumed to be {encoding}. If a name is misspelt, choose another encoding.")
        notes.append(guess.fill(encoding=ENCODINGS[transcript.assumption.encoding].partition(" ")[0]))
    if is_galaxy_money(transcript.details, transcript.length, len(games), games[0].scores):
        notes.append(galaxy_note(transcript.length))
        transcript.length, transcript.crawford, transcript.jacoby = 0, True, True
        games[0].remarks = [remark._replace(analysis="") for remark in games[0].remarks]  # It was for a match.
    settings = _settings(transcript)
    replay = MatchReplay(transcript, settings)
    replay.play()
    if replay.shows_jacoby:
        replay = MatchReplay(transcript, replace(settings, jacoby=True))
        replay.play()
    notes += replay.left_out + transcript.notes + replay.notes
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [
            t("There is {count} more note.", "There are {count} more notes.", count=len(notes) - MAX_NOTES)
        ]
    details = with_notes(transcript.details, notes)
    return Match(replay.state.settings, tuple(replay.log), replay.state, written_names(transcript.players), details)


def annotations_of(transcript: Transcript, match: Match) -> Annotations | None:
    """The comments and analysis of a transcript that has been reconstructed."""
    found = Annotations()
    for game in transcript.games:
        for remark in game.remarks:
            index = _event_index(game, remark)
            if index is not None and remark.analysis:
                (found.plays if remark.anchor is Anchor.PLAY else found.cubes)[str(index)] = remark.analysis
            if comment := clean_comment(remark.comment):
                index = min(game.event_indexes.stop, len(match.events)) - 1 if index is None else index
                found.comments[str(max(index, 0))] = paragraphs(found.comment(max(index, 0)), comment)
    return replace(found, shape=shape_of(match)) if found.plays or found.cubes or found.comments else None


def _event_index(game: GameRecord, remark: Remark) -> int | None:
    """None for an action that is not in the log."""
    indexes = game.event_indexes
    if remark.action:
        index = remark.action.event_index
        return None if index is None else index + (remark.anchor is Anchor.PLAY)
    if remark.anchor is Anchor.NEXT_DECISION:
        return None if game.error else indexes.stop
    return indexes.start if remark.anchor is Anchor.GAME_START else max(indexes.stop - 1, indexes.start)


def _settings(transcript: Transcript) -> Settings:
    """The stated rules, widened where the play goes beyond them: sites write the same header on every file."""
    limit, beavers = transcript.cube_limit, transcript.beavers
    for game in transcript.games:
        value, previous = 1, None
        for action in game.actions:
            if action.kind is ActionKind.DOUBLE:
                value = min(max(value * 2, action.cube_value or 0), HIGHEST_CUBE)
                beavers = beavers or (
                    previous is not None and previous.kind is ActionKind.DOUBLE and not action.repeats(previous)
                )
                limit = max(limit, 1 << (value - 1).bit_length())
            elif action.kind is ActionKind.SET_UP:
                value = action.cube_value or value
            previous = action
    is_money = transcript.length == 0
    jacoby = is_money and bool(transcript.jacoby)
    try:
        return Settings(transcript.length, transcript.crawford, jacoby, is_money and beavers, limit, transcript.rules)
    except BarpointError as error:
        line = transcript.games[0].line
        raise (error_at(line, error.message) if line else FormatError(error.message)) from None
