"""Addresses that start a match."""

from barpoint.app.starting import level_named, new_match
from barpoint.browser.dom import now
from barpoint.browser.screens.play import PlayScreen
from barpoint.formats.armor import unquoted
from barpoint.formats.ids import MAX_ID_CHARS, parse_id
from barpoint.rules.state import Settings, State

# A chat app may take the end of the sentence for part of the link.
_TRAILING = " \t\r\n.,;!?)]>'\"*_"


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
        self.begin(new_match(parse_id(unquoted(argument[: 5 * MAX_ID_CHARS]).rstrip(_TRAILING)), now()))
