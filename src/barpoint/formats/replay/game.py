"""The actions of a recorded game, put into a log one by one under the rules."""

from collections.abc import Sequence
from contextlib import suppress

from barpoint.formats.errors import FormatError, WholeMatchError, quoted
from barpoint.formats.notation import is_possible_so_far, make_play, parse_play
from barpoint.formats.notes import MAX_NOTES, in_game
from barpoint.formats.replay.outcome import COLUMNS_LOST
from barpoint.formats.replay.plays import as_written, legal_run, likeliest_routes
from barpoint.formats.transcript import Action, ActionKind, Transcript, written_names
from barpoint.formats.values import HYPERGAMMON, not_played
from barpoint.rules import events
from barpoint.rules.errors import IllegalPlayError
from barpoint.rules.plays import legal_plays, played
from barpoint.rules.position import Position
from barpoint.rules.referee import apply
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Cube, Phase, Settings, State, is_cube_value
from barpoint.text import sentences, t

_ROLLS = (ActionKind.PLAY, ActionKind.NO_PLAY, ActionKind.UNRECORDED)
_ANSWERS: dict[ActionKind, events.Event] = {
    ActionKind.TAKE: events.Take(),
    ActionKind.DROP: events.Drop(),
    ActionKind.DOUBLE: events.Beaver(),
}


class GameReplay:
    def __init__(self, transcript: Transcript, settings: Settings) -> None:
        self.transcript = transcript
        self.state = State(settings)
        self.log: list[events.Event] = []
        self.notes: list[str] = []
        self.taken_doubles: list[Position] = []
        """Each seen by the doubler."""
        self.is_board_known = True
        """False from a lost play to the end of its game."""
        self.interrupted: Action | None = None
        """A game's last play, if only its first steps were made."""
        self._marks_hits = any("*" in action.text for game in transcript.games for action in game.actions)

    def add(self, *log: events.Event) -> None:
        for event in log:
            self.state = apply(self.state, event)
            self.log.append(event)
            if isinstance(event, events.Take):
                self.taken_doubles.append(self.state.position)

    def note(self, text: str) -> None:
        """Past the limit, notes are only counted."""
        self.notes.append(in_game(self.state.game, text) if len(self.notes) < MAX_NOTES else "")

    def name(self, player: int) -> str:
        return written_names(self.transcript.players)[player]

    def leave_out_play(self, action: Action) -> None:
        self.note(t("the last play, {text}, cannot be made, and is left out.", text=quoted(action.text)))

    def act(self, action: Action, later: Sequence[Action], is_settled: bool) -> None:
        """`is_settled` says that the file goes on to give this game's result."""
        if self.state.phase is Phase.OVER:
            if action.kind in _ROLLS and not action.text and not later:
                return  # Some sites throw the loser's dice once more.
            raise FormatError(t("the game is already over, yet the moves go on."))
        if action.kind is ActionKind.SET_UP:
            self._set_up(action, later[0] if later else None)
        elif action.kind is ActionKind.DOUBLE and not self.state.offers:
            self._double(action)
        elif action.kind in _ANSWERS:
            if self.state.offers and action.player not in (None, self.state.actor):
                raise FormatError(t("{name} answers their own double.", name=self.name(1 - self.state.actor)))
            action.event_index = len(self.log)
            self.add(_ANSWERS[action.kind])
        else:
            self._roll(action, later, is_settled)

    def _set_up(self, action: Action, after: Action | None) -> None:
        state = self.state
        value = action.cube_value or state.cube.value
        owner = state.cube.owner if action.keeps_owner else action.cube_owner
        if action.position or Cube(value, owner) != state.cube:  # PlayStrategy sets the cube to 1 in every game.
            player = next((each.player for each in (after, action) if each and each.player is not None), state.turn)
            board = action.position or state.seen_by(0)
            self._put(events.SetUp(board.turned() if player else board, player, value, owner))

    def _put(self, set_up: events.SetUp) -> None:
        if self.state.phase is Phase.OPENING and set_up.position == HYPERGAMMON:
            raise not_played("Hypergammon")
        self.add(set_up)
        self.is_board_known = True

    def _take_turn(self, action: Action) -> int:
        """The player who acts, with the turn passed to them where the other had no need to roll."""
        if self.state.phase is Phase.OPENING:
            if action.player is None:
                raise WholeMatchError(sentences(t("it is not clear who starts."), COLUMNS_LOST))
            return action.player
        if self.state.offers:
            self.add(events.Take())
        if action.player not in (None, self.state.turn):
            if not self.state.position.is_closed_out:
                name = self.name(1 - self.state.turn)
                raise FormatError(t("{name} acts twice running, so a turn is missing.", name=name))
            self.add(events.Skip())
        return self.state.turn

    def _double(self, action: Action) -> None:
        player, state, stated = self._take_turn(action), self.state, action.cube_value or 0
        is_first_of_money_game = not state.settings.length and state.cube.owner is None
        if is_first_of_money_game and stated > state.cube.value * 2 and is_cube_value(stated) and self.is_board_known:
            self.add(events.SetUp(state.position, player, stated // 2))  # An automatic double went unrecorded.
        elif stated not in (0, state.cube.value * 2):
            mismatch = t("a double is written as to {stated}, but the cube makes it {due}.")
            self.note(mismatch.fill(stated=stated, due=state.cube.value * 2))
        action.event_index = len(self.log)
        self.add(events.Double())

    def _roll(self, action: Action, later: Sequence[Action], is_settled: bool) -> None:
        player = self._take_turn(action)
        if self.state.phase is Phase.OPENING:
            if action.position and action.position.opponent != self.state.position.opponent and later:
                # No first play moves the other side: this sets up Nackgammon, or a game whose start was lost.
                if action.position != Rules.NACKGAMMON.start:
                    self.note(t("the record begins in mid-game."))
                return self._put(events.SetUp(action.position.turned(), 1 - player))
            is_tie = action.dice[0] == action.dice[1] and not self.state.settings.rules.rolls_afresh
            if is_tie or self.state.starter not in (None, player):
                self.add(events.SetUp(self.state.position, player))
        action.event_index = len(self.log)
        self.add(events.Roll(player, action.dice))
        if action.position:
            self._play_to(action, action.position)
        elif action.text:
            self._written_play(action, later, is_settled)
        else:
            self._unwritten_play(action, later)

    def _play_to(self, action: Action, reached: Position) -> None:
        position = self.state.position
        with suppress(FormatError, IllegalPlayError):
            steps = parse_play(position, action.dice, action.text) if action.text else ()
            if played(position, action.dice, steps) == reached:
                return self.add(events.Play(steps))
        found = next((play.steps for play in legal_plays(position, action.dice) if play.position == reached), None)
        if found:
            self.add(events.Play(found))
        else:
            self._illegal(reached)

    def _written_play(self, action: Action, later: Sequence[Action], is_settled: bool) -> None:
        position, text, is_last = self.state.position, action.text, not later
        try:
            steps, *others = likeliest_routes(position, action, later, self._marks_hits)
            if others:
                unclear = t("{text} does not say which blot it hit, and is read as {play}.")
                self.note(unclear.fill(text=quoted(text), play=make_play(position, steps)))
            self.add(events.Play(steps))
        except IllegalPlayError as error:
            if is_last and not is_settled:
                cut_off = t("the file ends with an illegal play, so it may be cut off.")
                raise FormatError(sentences(cut_off, error.message)) from None
            if is_last and is_possible_so_far(position, action.dice, text):
                self.interrupted = Action(action.line, self.state.turn, action.kind, text=text)
                return
            if action.kind is ActionKind.UNRECORDED:
                return self._illegal(position)
            try:
                reached = as_written(position, text)
            except FormatError:
                if not is_last:
                    raise
                return self.leave_out_play(action)
            self._illegal(reached)

    def _unwritten_play(self, action: Action, later: Sequence[Action]) -> None:
        position = self.state.position
        plays = legal_plays(position, action.dice)
        if not later and (plays or action.kind is ActionKind.UNRECORDED):
            return
        is_forced = len(plays) == 1 and action.kind is not ActionKind.NO_PLAY
        if is_forced and action.kind is ActionKind.PLAY:
            # A blank may also mean that nobody saw the one legal play.
            is_forced = legal_run(plays[0].position, later) >= legal_run(position, later)
        if not plays:
            self.add(events.Play())
        elif is_forced:
            self.add(events.Play(plays[0].steps))
        else:
            self._illegal(position)

    def _illegal(self, position: Position) -> None:
        is_lost = position == self.state.position
        if self.is_board_known:
            lost = t(
                "{name} has no play written for {dice}, though it could be played. The game is not rated after it."
            )
            text = lost if is_lost else t("{name} made an illegal play with {dice}, which stood.")
            self.note(text.fill(name=self.name(self.state.turn), dice="{}-{}".format(*self.state.dice or (0, 0))))
        self.is_board_known &= not is_lost
        self.add(events.IllegalPlay(position))
