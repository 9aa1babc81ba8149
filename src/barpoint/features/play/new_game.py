"""Addresses that start a match."""

from dataclasses import replace

from barpoint.browser.dom import now
from barpoint.features.play.screen import PlayScreen
from barpoint.formats.errors import CutOffError
from barpoint.formats.ids.find import MAX_ID_CHARS, parse_id
from barpoint.formats.percent import percent_decode
from barpoint.rules.position import START
from barpoint.rules.state import Phase, Settings, State
from barpoint.session.starting import level_named, new_match, usual_settings
from barpoint.text import t

# A chat app may take the end of the sentence for part of the link.
_TRAILING = " \t\r\n.,;!?)]>'\"*_"
_XGID_COLONS = 9
_OPENING = "&opening"


class NewGameScreen(PlayScreen):
    """`#new=local`, `#new=computer` or `#new=computer&level=<key>`: a game in one tap."""

    async def open(self, argument: str) -> None:
        opponent, _, asked = argument.partition("&level=")
        level = "" if opponent == "local" else level_named(asked or self.shell.preferences.level).key
        if asked:
            self.shell.set_preferences({"level": level})
        settings = usual_settings(self.shell.preferences, "en") if level and not asked else Settings()
        self.begin(new_match(State(settings), now(), level))


class PositionScreen(PlayScreen):
    """`#xgid=...`: that position, for two players at one screen."""

    async def open(self, argument: str) -> None:
        text = percent_decode(argument[: 5 * MAX_ID_CHARS]).rstrip(_TRAILING)
        text, is_opening = text.removesuffix(_OPENING), text.endswith(_OPENING)
        # A typed XGID may leave out its last field, but a link without it may have lost digits of the one before.
        if len(text) <= MAX_ID_CHARS and text.count(":") < _XGID_COLONS:
            raise CutOffError(t("This link is cut off: part of its position is missing. Ask for it again."))
        state = parse_id(text)
        if is_opening and state.position == START and state.phase is Phase.ROLL:
            state = replace(state, phase=Phase.OPENING)
        self.begin(new_match(state, now()))
