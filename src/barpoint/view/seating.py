"""Who sits where, in which colour, and what they are called."""

from dataclasses import dataclass, replace

from barpoint.app.preferences import Preferences
from barpoint.rules.match import DEFAULT_PLAYERS


@dataclass(frozen=True, slots=True)
class Seating:
    names: tuple[str, str]
    bottom: int = 1
    near_is_light: bool = True
    me: int | None = None

    def subject(self, player: int) -> str:
        """The player as a sentence would begin with them."""
        return "You" if player == self.me else self.names[player]

    def flipped(self) -> "Seating":
        return replace(self, bottom=1 - self.bottom, near_is_light=not self.near_is_light)


def seating_for(players: tuple[str, str], me: int | None, preferences: Preferences) -> Seating:
    """This device's player at the bottom. Players with no names go by the colours that they are drawn in."""
    bottom, near_is_light = 1 if me is None else me, preferences.colour == "light"
    colours = DEFAULT_PLAYERS if near_is_light == (bottom == 1) else DEFAULT_PLAYERS[::-1]
    left, right = (colours[seat] if name in ("", DEFAULT_PLAYERS[seat]) else name for seat, name in enumerate(players))
    return Seating((left, right), bottom, near_is_light, me)
