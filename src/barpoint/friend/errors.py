"""The faults of a turn's link that its reader tells apart. None of them changes the stored game."""

from barpoint.errors import BarpointError
from barpoint.text import t

WATCH_ONLY = t("This link is for watching only.")
WRONG_CHAIN = t("The dice in this link are not the ones promised at the start, so it cannot be trusted.")


class LinkError(BarpointError):
    """A link that arrived whole but cannot be played."""


class OldLinkError(LinkError):
    """A link that adds nothing: one from earlier in the game, or the player's own."""


class AnsweredError(OldLinkError):
    """The friend's newest link, which already has its reply."""


class SeatTakenError(LinkError):
    """A link in which another browser has this player's seat."""
