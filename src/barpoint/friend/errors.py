"""Ways for a turn's link to be wrong for the game that it names. None of them changes the stored game."""

from barpoint.errors import BarpointError
from barpoint.text import t

WATCH_ONLY = t("This link is for watching only.")


class LinkError(BarpointError):
    """A link that arrived whole but cannot be played."""


class OldLinkError(LinkError):
    """A link from earlier in the game."""


class AnsweredError(OldLinkError):
    """The friend's newest link, which already has its reply."""


class OwnLinkError(LinkError):
    """A link opened by the player who made it."""


class ThirdPersonError(LinkError):
    """A link of another pair of players who began from the same invitation."""


class SeatTakenError(ThirdPersonError):
    """A link in which another browser has this player's seat."""


class RewrittenError(LinkError):
    """A history that this player never approved."""


class SecondReplyError(LinkError):
    """A reply to a link that already has a different one."""


class IllegalMoveError(LinkError):
    """A play or cube action that the rules forbid."""


class WrongChainError(LinkError):
    """A reveal of the dice that its player had not committed to."""


class ChainSpentError(BarpointError):
    """A match that has used every roll that its players committed to."""


class RecoveryError(BarpointError):
    """A recovery code that cannot be used here."""
