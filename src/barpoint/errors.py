"""The root of every error that Barpoint raises on purpose."""


class BarpointError(Exception):
    """A refusal whose message names its cause in words that a player can read."""
