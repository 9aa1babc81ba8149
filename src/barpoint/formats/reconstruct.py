"""From what a file states to a match log, by playing it through under the rules."""

from collections.abc import Sequence
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.formats.errors import FormatError, quoted
from barpoint.formats.notation import make_play
from barpoint.formats.outcome import COLUMNS_LOST, closing_events, next_gain
from barpoint.formats.recorded_plays import LOOK_AHEAD, as_written, legal_run, likeliest_routes
from barpoint.formats.stages import Stages
from barpoint.formats.transcript import Action, GameRecord, Outcome, Transcript, Verb, fault, variant_start
from barpoint.rules import events
from barpoint.rules.errors import IllegalPlayError
from barpoint.rules.match import Match
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import START, Position
from barpoint.rules.referee import apply, loss_level
from barpoint.rules.state import HIGHEST_CUBE, Ending, Phase, Settings, State, is_cube_value

UNNAMED = ("Player 1", "Player 2")
MAX_NOTES = 20

_ANSWERS: dict[Verb, events.Event] = {Verb.TAKE: events.Take(), Verb.DROP: events.Drop(), Verb.DOUBLE: events.Beaver()}


def reconstruct(transcript: Transcript) -> Stages[Match]:
    """Raises FormatError, with the line, where the record cannot have happened."""
    replay = _Replay(transcript, _settings(transcript))
    yield from replay.play()
    if replay.shows_jacoby:
        replay = _Replay(transcript, replace(replay.state.settings, jacoby=True))
        yield from replay.play()
    details = dict(transcript.details)
    if notes := transcript.notes + replay.notes:
        more = [f"There are {len(notes) - MAX_NOTES} more notes."] if len(notes) > MAX_NOTES else []
        details["notes"] = "\n".join(notes[:MAX_NOTES] + more)
    left, right = (name or unnamed for name, unnamed in zip(transcript.players, UNNAMED, strict=True))
    return Match(replay.state.settings, tuple(replay.log), replay.state, (left, right), tuple(sorted(details.items())))


def _settings(transcript: Transcript) -> Settings:
    """The stated rules, widened where the play goes beyond them: sites write the same header on every file."""
    limit, beavers = transcript.cube_limit, transcript.beavers
    for game in transcript.games:
        value, previous = 1, None
        for action in game.actions:
            if action.verb is Verb.DOUBLE:
                value = min(max(value * 2, action.cube_value or 0), HIGHEST_CUBE)
                beavers = beavers or previous is Verb.DOUBLE
                limit = max(limit, 1 << (value - 1).bit_length())
            elif action.verb is Verb.SET_UP:
                value = action.cube_value or value
            previous = action.verb
    is_money = transcript.length == 0
    try:
        jacoby = is_money and bool(transcript.jacoby)
        return Settings(transcript.length, transcript.crawford, jacoby, is_money and beavers, limit)
    except BarpointError as error:
        raise fault(transcript.games[0].line, str(error)) from None


class _Replay:
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        self.transcript = transcript
        self.state = State(settings)
        self.log: list[events.Event] = []
        self.notes: list[str] = []
        self.shows_jacoby = False
        self.line = 0
        self.marks_hits = any("*" in action.text for game in transcript.games for action in game.actions)

    def play(self) -> Stages[None]:
        games = self.transcript.games
        if len(games) > 1 and not games[-1].actions and 0 < self.state.settings.length <= max(games[-1].scores or (0,)):
            games = games[:-1]  # Some programs write the final score as the heading of an empty game.
        try:
            for index, game in enumerate(games):
                self._play_game(game, index, games[index + 1] if index + 1 < len(games) else None)
                yield (index + 1) / len(games)
        except BarpointError as error:
            raise fault(self.line, str(error)) from None

    def _add(self, *log: events.Event) -> None:
        for event in log:
            self.state = apply(self.state, event)
            self.log.append(event)

    def _note(self, text: str) -> None:
        self.notes.append(f"Game {self.state.game + 1}: {text}")

    def _name(self, player: int) -> str:
        return self.transcript.players[player] or UNNAMED[player]

    def _play_game(self, game: GameRecord, index: int, following: GameRecord | None) -> None:
        self.line = game.line
        if index:
            if self.state.match_winner is not None:
                raise FormatError("another game begins, but the match is already won. A file holds one match.")
            self._add(events.NextGame())
        self._set_score(game, is_first=not index)
        for place, action in enumerate(game.actions):
            self.line = action.line
            later = game.actions[place + 1 : place + 1 + LOOK_AHEAD]
            self._act(action, later, is_settled=bool(game.outcome or following))
        self.line = game.outcome.line if game.outcome else self.line
        self._add(*closing_events(self.state, self._outcome(game, following), following, self._note))

    def _set_score(self, game: GameRecord, is_first: bool) -> None:
        state, length = self.state, self.state.settings.length
        scores = game.scores or state.scores
        crawford = state.crawford
        if scores != state.scores:
            stated, due = (f"{left}–{right}" for left, right in (scores, state.scores))
            if length and (scores[0] < state.scores[0] or scores[1] < state.scores[1]):
                raise FormatError(f"the score is given as {stated}, but the games before it make it {due}.")
            if not is_first:
                self._note(f"the score is given as {stated}, though the games before it make it {due}.")
            is_new_match_point = state.crawford or max(state.scores) < length - 1
            crawford = state.settings.crawford and is_new_match_point and scores.count(length - 1) == 1
        if game.crawford is not None:
            crawford = game.crawford and scores.count(length - 1) == 1
        if crawford and any(action.verb is Verb.DOUBLE for action in game.actions):
            crawford = False
            if state.crawford:
                self._note("the cube was turned in what would be the Crawford game.")
        if (scores, crawford) != (state.scores, state.crawford):
            self._add(events.SetScore(scores, crawford))

    def _outcome(self, game: GameRecord, following: GameRecord | None) -> Outcome | None:
        """Without a header, the Jacoby rule shows in a gammon that was paid as a single game."""
        state, result = self.state, self.state.result
        is_in_question = self.transcript.jacoby is None and not state.settings.length and state.cube.owner is None
        if is_in_question and result and result.ending is Ending.BORNE_OFF and loss_level(state.position.opponent) > 1:
            _, paid = next_gain(state, following) or (None, game.outcome and game.outcome.points)
            self.shows_jacoby |= paid == state.cube.value
            if state.settings.jacoby:
                return None  # GNU Backgammon writes the gammon's points even so, though its scores are right.
        return game.outcome

    def _act(self, action: Action, later: Sequence[Action], is_settled: bool) -> None:
        if self.state.phase is Phase.OVER:
            if action.verb in (Verb.PLAY, Verb.NO_PLAY, Verb.HIDDEN) and not action.text and not later:
                return  # Some sites throw the loser's dice once more.
            raise FormatError("the game is already over, yet the moves go on.")
        if action.verb is Verb.SET_UP:
            self._set_up(action, later[0] if later else None)
        elif action.verb in (Verb.TAKE, Verb.DROP) or (action.verb is Verb.DOUBLE and self.state.offers):
            if self.state.offers and action.player not in (None, self.state.actor):
                raise FormatError(f"{self._name(1 - self.state.actor)} answers their own double.")
            self._add(_ANSWERS[action.verb])
        elif action.verb is Verb.DOUBLE:
            self._double(action)
        else:
            self._roll(action, later, is_settled)

    def _set_up(self, action: Action, after: Action | None) -> None:
        state = self.state
        player = next((each.player for each in (after, action) if each and each.player is not None), state.turn)
        board = action.position or (state.seen_by(0) if state.phase is not Phase.OPENING else self._start())
        value, owner = state.cube.value, state.cube.owner
        if action.cube_value:
            value, owner = action.cube_value, action.cube_owner
        self._add(events.SetUp(board.turned() if player else board, player, value, owner))

    def _start(self) -> Position:
        return self.transcript.start or START

    def _take_turn(self, action: Action) -> int:
        """The player who acts, with the turn passed to them where the other had no need to roll."""
        if self.state.phase is Phase.OPENING:
            if action.player is None:
                raise FormatError(f"it is not clear who starts. {COLUMNS_LOST}")
            return action.player
        if self.state.offers:
            self._add(events.Take())
        if action.player not in (None, self.state.turn):
            if not self.state.position.is_closed_out:
                raise FormatError(f"{self._name(1 - self.state.turn)} acts twice running, so a turn is missing.")
            self._add(events.Skip())
        return self.state.turn

    def _double(self, action: Action) -> None:
        player, state, stated = self._take_turn(action), self.state, action.cube_value or 0
        is_first_of_money_game = not state.settings.length and state.cube.owner is None
        if is_first_of_money_game and stated > state.cube.value * 2 and is_cube_value(stated):
            self._add(events.SetUp(state.position, player, stated // 2))  # An automatic double went unrecorded.
        elif stated not in (0, state.cube.value * 2):
            self._note(f"a double is written as to {stated}, but the cube makes it {state.cube.value * 2}.")
        self._add(events.Double())

    def _roll(self, action: Action, later: Sequence[Action], is_settled: bool) -> None:
        player = self._take_turn(action)
        if self.state.phase is Phase.OPENING:
            if action.position and action.position.opponent != self._start().opponent and later:
                # No first play moves the other side: this sets up Nackgammon, or a game whose start was lost.
                if action.position != variant_start("Nackgammon"):
                    self._note("the record begins in mid-game.")
                return self._add(events.SetUp(action.position.turned(), 1 - player))
            if self.transcript.start or action.dice[0] == action.dice[1]:
                self._add(events.SetUp(self._start(), player))
        self._add(events.Roll(player, action.dice))
        if action.text:
            self._written_play(action, later, is_settled)
        elif action.position:
            plays = legal_plays(self.state.position, action.dice)
            steps = next((play.steps for play in plays if play.position == action.position), None)
            if steps:
                self._add(events.Play(steps))
            else:
                self._illegal(action.position)
        else:
            self._unwritten_play(action, later)

    def _written_play(self, action: Action, later: Sequence[Action], is_settled: bool) -> None:
        position, text, is_last = self.state.position, action.text, not later
        try:
            steps, *others = likeliest_routes(position, action, later, self.marks_hits)
            if others:
                self._note(
                    f"{quoted(text)} does not say which blot it hit, and is read as {make_play(position, steps)}."
                )
            self._add(events.Play(steps))
        except IllegalPlayError as error:
            if is_last and not is_settled:
                raise FormatError(f"the file ends with an illegal play, so it may be cut off. {error}") from None
            try:
                reached = as_written(position, text)
            except FormatError:
                if not is_last:
                    raise
                return self._note(f"the last play, {quoted(text)}, cannot be made, and is left out.")
            self._illegal(reached)

    def _unwritten_play(self, action: Action, later: Sequence[Action]) -> None:
        position = self.state.position
        plays = legal_plays(position, action.dice)
        if not later and (plays or action.verb is Verb.HIDDEN):
            return
        is_forced = len(plays) == 1 and action.verb is not Verb.NO_PLAY
        if is_forced and action.verb is Verb.PLAY:
            # A blank may also mean that nobody saw the one legal play.
            is_forced = legal_run(plays[0].position, later) >= legal_run(position, later)
        if not plays:
            self._add(events.Play())
        elif is_forced:
            self._add(events.Play(plays[0].steps))
        elif action.verb is Verb.HIDDEN:
            raise FormatError("the play is not recorded, so the rest of the game cannot be followed.")
        else:
            self._illegal(position, "has no play written for {}, though it could be played.")

    def _illegal(self, position: Position, what: str = "made an illegal play with {}, which stood.") -> None:
        first, second = self.state.dice or (0, 0)
        self._note(f"{self._name(self.state.turn)} " + what.format(f"{first}-{second}"))
        self._add(events.IllegalPlay(position))
