"""The messages of a screen that has one form."""

from collections.abc import Mapping

from barpoint.errors import BarpointError
from barpoint.msg import Msg


class ChangeField(Msg):
    name: str
    value: str


class Submit(Msg):
    fields: Mapping[str, str]


class Failed(Msg):
    """For an effect's `on_error`."""

    error: BarpointError
