"""From what a file states to a match log, game by game. A game that cannot have happened is left out."""

from contextlib import suppress
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.formats.annotations import Annotations, shape_of
from barpoint.formats.codepages import ENCODINGS
from barpoint.formats.comments import clean_comment, paragraphs
from barpoint.formats.errors import FormatError, WholeMatchError, at_line, error_at
from barpoint.formats.notation import parse_hops
from barpoint.formats.notes import MAX_NOTES, in_game, with_notes
from barpoint.formats.replay.game import GameReplay
from barpoint.formats.replay.outcome import closing_events, next_gain, stated_result
from barpoint.formats.replay.plays import LOOK_AHEAD, unnamed_variant
from barpoint.formats.scoring import galaxy_note, is_galaxy_money
from barpoint.formats.transcript import ActionKind, Anchor, GameRecord, Outcome, Remark, Transcript, written_names
from barpoint.rules import events
from barpoint.rules.match import Match
from barpoint.rules.referee import loss_level
from barpoint.rules.state import HIGHEST_CUBE, Ending, Settings
from barpoint.text import t

_DOUBLES_TO_TRY = 8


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
    replay = _MatchReplay(transcript, settings)
    replay.play()
    if replay.shows_jacoby:
        replay = _MatchReplay(transcript, replace(settings, jacoby=True))
        replay.play()
    notes += replay.left_out + transcript.notes + replay.notes
    if len(notes) > MAX_NOTES:
        more = t("There is {count} more note.", "There are {count} more notes.", count=len(notes) - MAX_NOTES)
        notes[MAX_NOTES:] = [more]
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
                if previous and previous.kind is ActionKind.DOUBLE and not action.repeats(previous):
                    beavers = True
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


class _MatchReplay(GameReplay):
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        super().__init__(transcript, settings)
        self.shows_jacoby = False
        self.left_out: list[str] = []
        """A note for each game that is."""
        self._line = 0
        self._before_jump: tuple[int, int] | None = None

    def play(self) -> None:
        """Raises FormatError if a fault spoils the whole match, or every game that has moves."""
        games, errors, has_moves = self.transcript.games, list[FormatError](), False
        if len(games) > 1 and not games[-1].actions and 0 < self.state.settings.length <= max(games[-1].scores or (0,)):
            games = games[:-1]  # Some programs write the final score as the heading of an empty game.
        for index, game in enumerate(games):
            following = games[index + 1] if index + 1 < len(games) else None
            state, start, notes = self.state, len(self.log), len(self.notes)
            if error := game.error or self._try_game(game, index, following):
                self.state, self.log[start:], self.notes[notes:] = state, [], []
                self._leave_out(game, index, following, error)
                errors.append(error)
            has_moves |= bool(game.actions) and not error
            game.event_indexes = range(start, len(self.log))
        if errors and not has_moves:
            raise errors[0]

    def _try_game(self, game: GameRecord, index: int, following: GameRecord | None) -> FormatError | None:
        error: BarpointError | None = None
        taken, notes = self.taken_doubles[-_DOUBLES_TO_TRY:], len(self.notes)
        try:
            self._play_game(game, index, following)
        except BarpointError as raised:
            error = raised
        if error or len(self.notes) > notes:
            error = unnamed_variant(game, self.state.settings.rules, taken, has_failed=bool(error)) or error
        if error is None:
            return None
        message = at_line(self._line, error.message) if self._line else in_game(index, error.message)
        if isinstance(error, WholeMatchError):
            raise type(error)(message)
        return FormatError(message)

    def _leave_out(self, game: GameRecord, index: int, following: GameRecord | None, error: FormatError) -> None:
        """Keeps the game's score and result, where the file gives them."""
        result, outcome = None, None
        for action in game.actions:
            action.event_index = None
        if self.state.match_winner is None:
            self.add(*[events.NextGame()] * bool(index))
            with suppress(BarpointError):
                self._set_score(game, is_first=not index)
                outcome = game.outcome  # Not at a score that cannot be: the game may be there twice.
            result = stated_result(self.state, outcome, following)
            self.add(*([events.Award(*result)] if result else [events.Abandon()] if following else []))
        if result:
            note = t("Game {game} could not be read, so its moves are left out and only its result is kept. {cause}")
        else:
            note = t("Game {game} could not be read, and is left out. {cause}")
        self.left_out.append(note.fill(game=str(index + 1), cause=error.message))

    def _play_game(self, game: GameRecord, index: int, following: GameRecord | None) -> None:
        self._line = game.line
        if index:
            if self.state.match_winner is not None:
                raise FormatError(t("another game begins, but the match is already won."))
            self.add(events.NextGame())
        self.is_board_known, self.interrupted = True, None
        self._set_score(game, is_first=not index)
        for number, action in enumerate(game.actions):
            self._line, state, size = action.line, self.state, len(self.log)
            try:
                self.act(action, game.actions[number + 1 : number + 1 + LOOK_AHEAD], bool(game.outcome or following))
            except BarpointError:
                # GNU Backgammon at times writes a game's last actions again.
                if all(each.repeats_end_of(game.actions[:number]) for each in game.actions[number:]):
                    self.state, self.log[size:], action.event_index = state, [], None
                elif self.is_board_known:
                    raise
                parse_hops(action.text)  # Text that is no play at all is still a fault.
                break  # After a lost play, the fault is in our board and not in the record.
        self._line = game.outcome.line if game.outcome else self._line
        self._close(game, following)

    def _close(self, game: GameRecord, following: GameRecord | None) -> None:
        self.add(*closing_events(self.state, self._outcome(game, following), following, self.note, self.is_board_known))
        state = self.state
        if self.interrupted and state.result and state.result.winner != self.interrupted.player:
            self.note(t("{name} resigned halfway through a play.", name=self.name(1 - state.result.winner)))
        elif self.interrupted:
            self.leave_out_play(self.interrupted)
        if game.outcome and game.outcome.ends_match and state.settings.length and state.match_winner is None:
            self.note(t("the file says that the match ended here, at {score}.", score=_score(state.totals)))

    def _set_score(self, game: GameRecord, is_first: bool) -> None:
        state, length = self.state, self.state.settings.length
        scores, crawford = game.scores or state.scores, state.crawford
        # A score that has just jumped ahead may have been mistyped, so the next need not reach it.
        least = self._before_jump or state.scores
        if scores != state.scores:
            mismatch = t("the score is given as {stated}, but the games before it make it {due}.")
            mismatch = mismatch.fill(stated=_score(scores), due=_score(state.scores))
            if length and (scores[0] < least[0] or scores[1] < least[1]):
                raise FormatError(mismatch)
            if not is_first:
                self.note(mismatch)
            is_new_match_point = state.crawford or max(least) < length - 1
            crawford = state.settings.crawford and is_new_match_point and scores.count(length - 1) == 1
        if game.crawford is not None:
            crawford = game.crawford and scores.count(length - 1) == 1
        if crawford and any(action.kind is ActionKind.DOUBLE for action in game.actions):
            crawford = False
            if state.crawford:
                self.note(t("the cube was turned in what would be the Crawford game."))
        if (scores, crawford) != (state.scores, state.crawford):
            self.add(events.SetScore(scores, crawford))
        self._before_jump = state.scores if scores != state.scores and not is_first else None

    def _outcome(self, game: GameRecord, following: GameRecord | None) -> Outcome | None:
        """Without a header, the Jacoby rule shows in a gammon that was paid as a single game."""
        state, result = self.state, self.state.result
        is_in_question = self.transcript.jacoby is None and not state.settings.length and state.cube.owner is None
        is_borne_off = result and result.ending is Ending.BORNE_OFF and self.is_board_known
        if is_in_question and is_borne_off and loss_level(state.position.opponent) > 1:
            _, paid = next_gain(state, following) or (None, game.outcome and game.outcome.points)
            self.shows_jacoby |= paid == state.cube.value
            if state.settings.jacoby:
                return None  # GNU Backgammon writes the gammon's points even so, though its scores are right.
        return game.outcome


def _score(scores: tuple[int, int]) -> str:
    return "{}–{}".format(*scores)
