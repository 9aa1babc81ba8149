"""One collection with the answers to it, and the messages of its page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from barpoint.coach.collection import Collection
from barpoint.coach.homework import Homework
from barpoint.msg import Msg
from barpoint.runtime.screen import StoreChanged
from barpoint.ui.gallery import PAGE, ShowMore


@dataclass(frozen=True, slots=True)
class Model:
    collection: Collection
    own: Homework
    pupils: Sequence[Homework]
    address: str
    shown: int = PAGE
    is_stored: bool = True
    shows_answers: bool = False

    @property
    def is_pupil(self) -> bool:
        """A pupil sees a position's note and analysis only once they have answered it, or have asked to.

        Whoever is handed homework is a teacher, though the collection may have reached this device as a link.
        """
        return (self.own.is_received and not self.pupils) or self.address.startswith("positions=")

    def is_open(self, xgid: str) -> bool:
        return not self.is_pupil or self.shows_answers or xgid in self.own.answers


class Loaded(Msg):
    collection: Collection
    own: Homework
    pupils: Sequence[Homework]


class Keep(Msg):
    """Store one that was sent, and go on to this route."""

    route: str


class OpenMenu(Msg): ...


class ShowAnswers(Msg): ...


class AskForName(Msg): ...


class Rename(Msg):
    fields: Mapping[str, str]


class Delete(Msg): ...


class RemovePosition(Msg):
    xgid: str


class RemovePupil(Msg):
    id: str


Change = Keep | Rename | Delete | RemovePosition | RemovePupil
Message = Loaded | OpenMenu | ShowAnswers | AskForName | ShowMore | StoreChanged | Change
