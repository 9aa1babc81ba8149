"""The recorder's model and messages."""

from dataclasses import dataclass

from barpoint.msg import Msg
from barpoint.rules.match import Match
from barpoint.rules.plays import Steps
from barpoint.screens.analyse.recorder.state import RecorderState
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.preferences import Preferences
from barpoint.ui.seating import Seating, seating_for


@dataclass(frozen=True, slots=True)
class Model:
    record: MatchRecord
    recorder: RecorderState
    refusal: str = ""
    plays: tuple[Steps, ...] | None = None
    """The engine's best for the present roll. None until they are ranked."""
    waiting_keys: tuple[str, ...] = ()
    """Typed faster than the plays were ranked."""
    is_flipped: bool = False

    def seating(self, preferences: Preferences) -> Seating:
        seating = seating_for(self.record.match.players, None, preferences)
        return seating.flipped() if self.is_flipped else seating


class Key(Msg):
    key: str


class Die(Msg):
    face: int


class Starter(Msg):
    player: int


class Pick(Msg):
    rank: int


class Resign(Msg):
    player: int
    level: int


class Remove(Msg):
    extent: str


class OtherDice(Msg): ...


class OtherStarter(Msg): ...


class MoveFreely(Msg): ...


class NextGame(Msg): ...


class Insert(Msg): ...


class Flip(Msg): ...


class OpenMenu(Msg):
    name: str


class EditDetails(Msg): ...


class DetailsChanged(Msg):
    header: Match
    """A match with no moves, which has the new rules, names and details."""


class Ranked(Msg):
    plays: tuple[Steps, ...]


class Stored(Msg):
    record: MatchRecord


class Reloaded(Msg):
    """Another tab has changed the recording."""

    record: MatchRecord
