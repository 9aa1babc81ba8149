"""Ways to break the rules."""

from barpoint.errors import BarpointError


class ImpossiblePositionError(BarpointError):
    """Checkers, cube, score or settings that no game can have."""


class IllegalActionError(BarpointError):
    """An action that the rules do not allow at this moment."""


class IllegalPlayError(IllegalActionError):
    """A step or play that the dice do not allow."""
