"""The root of every error that Barpoint raises on purpose."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import ClassVar

from barpoint.text.message import Message, Value


class Remedy(Enum):
    """What the page offers to do about an error. Private."""

    RELOAD = auto()
    UPDATE = auto()


class BarpointError(Exception):
    """A refusal whose message names its cause in words that a player can read. `str(error)` is always English."""

    remedy: ClassVar[Remedy | None] = None

    @property
    def message(self) -> str:
        """The text as it was raised, which the page can still translate."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else str(self)

    @property
    def key(self) -> str:
        """The message's template, which is the same whatever its values are."""
        return self.message.key if isinstance(self.message, Message) else str(self.message)

    @property
    def values(self) -> Mapping[str, Value]:
        return self.message.values if isinstance(self.message, Message) else {}


class DownloadError(BarpointError):
    """A part of the program could not be fetched. Asking again tries again."""


class OutdatedError(DownloadError):
    """It takes a newer release."""

    remedy = Remedy.UPDATE
