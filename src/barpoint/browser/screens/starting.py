"""Addresses that start a match."""

from barpoint.app.starting import level_named, new_match
from barpoint.browser.dom import now
from barpoint.browser.screens.play import PlayScreen
from barpoint.formats.armor import unquoted
from barpoint.formats.errors import CutOffError
from barpoint.formats.ids import MAX_ID_CHARS, parse_id
from barpoint.rules.state import Settings, State

# A chat app may take the end of the sentence for part of the link.
_TRAILING = " \t\r\n.,;!?)]>'\"*_"
_XGID_COLONS = 9


class NewGameScreen(PlayScreen):
    """`#new=local`, `#new=computer` or `#new=computer&level=<key>`: one plain game, in one tap."""

    async def open(self, argument: str) -> None:
        opponent, _, asked = argument.partition("&level=")
        level = "" if opponent == "local" else level_named(asked or self.shell.preferences.level).key
        if asked:
            self.shell.set_preferences({"level": level})
        self.begin(new_match(State(Settings()), now(), level))


class PositionScreen(PlayScreen):
    """`#xgid=...`: that position, for two players at one screen."""

    async def open(self, argument: str) -> None:
        text = unquoted(argument[: 5 * MAX_ID_CHARS]).rstrip(_TRAILING)
        # A typed XGID may leave out its last field, but a link without it may have lost digits of the one before.
        if len(text) <= MAX_ID_CHARS and text.count(":") < _XGID_COLONS:
            raise CutOffError("This link is cut off: part of its position is missing. Ask for it again.")
        self.begin(new_match(parse_id(text), now()))
