"""Who sits where, in which colour, and what they are called."""

from dataclasses import dataclass, replace

from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.preferences import Preferences
from barpoint.storage.summary import seat_of, summary_of
from barpoint.text import Message, t
from barpoint.text.message import Value
from barpoint.ui.characters import CHARACTERS

YOU, COMPUTER = t("You"), t("Computer")
_WHITE, _BLACK, _RED = t("White"), t("Black"), t("Red")


@dataclass(frozen=True, slots=True)
class Seating:
    names: tuple[str, str]
    bottom: int = 1
    near_is_light: bool = True
    me: int | None = None
    level: str = ""
    """The computer's, where it has a seat."""

    def shown_name(self, player: int) -> str:
        """For a label. The computer goes by its character's name, which no sentence uses."""
        return CHARACTERS[self.level].name if self.level and player != self.me else self.names[player]

    def about(
        self, player: int, mine: Message, theirs: Message, computers: Message | None = None, **values: Value
    ) -> Message:
        """One whole sentence: `mine` for this device's player, `theirs` with its `{name}`, or the `computers`."""
        return mine.fill(**values) if player == self.me else self.about_other(player, theirs, computers, **values)

    def about_other(self, player: int, theirs: Message, computers: Message | None, **values: Value) -> Message:
        """The computer has sentences of its own, since many languages treat a noun unlike a name."""
        if computers and self.names[player] is COMPUTER:
            return computers.fill(**values)
        return theirs.fill(name=self.names[player], **values)

    def flipped(self) -> "Seating":
        return replace(self, bottom=1 - self.bottom, near_is_light=not self.near_is_light)

    def is_light(self, player: int) -> bool:
        return self.near_is_light == (player == self.bottom)


def seating_for(
    players: tuple[str, str], me: int | None, preferences: Preferences, kind: Kind | None = None, level: str = ""
) -> Seating:
    """This device's player at the bottom. Players with no names go by the colours that they are drawn in."""
    seating = Seating(players, 1 if me is None else me, preferences.colour == "light", me)
    if kind is Kind.IMPORTED and (called := [seat for seat in (0, 1) if players[seat] in DEFAULT_PLAYERS]):
        # A colour that came as a name stays with its player, whatever the settings here say.
        seating = replace(seating, near_is_light=(players[called[0]] == _WHITE) == (called[0] == seating.bottom))
    # The first release stored these two words as the names in a match against the computer.
    has_stored_words = set(players) == {YOU, COMPUTER}

    def name_of(seat: int) -> str:
        name = players[seat]
        if (kind is Kind.COMPUTER and seat != me) or name == COMPUTER:
            return COMPUTER
        is_colour = name in DEFAULT_PLAYERS and (kind is Kind.IMPORTED or players == DEFAULT_PLAYERS)
        if name and not (is_colour or has_stored_words):
            return name
        dark = _RED if preferences.theme == "midnight" else _BLACK
        return YOU if seat == me else _WHITE if seating.is_light(seat) else dark

    return replace(seating, names=(name_of(0), name_of(1)), level=level if level in CHARACTERS else "")


def seating_of(record: MatchRecord, preferences: Preferences) -> Seating:
    """Two who share a screen are both here, so neither is "you", whatever they are called."""
    players = record.match.players
    me = record.me if record.kind.is_played_here else seat_of(summary_of(record), preferences.screen_names)
    return seating_for(players, me, preferences, record.kind, record.level)


def names_to_send(seating: Seating, preferences: Preferences) -> tuple[str, str]:
    """The names for a link or a file, whose reader is not "you". Colours go in English, which a reader translates."""

    def sent(seat: int) -> str:
        name = seating.names[seat]
        if name is YOU and preferences.name:
            return preferences.name
        return DEFAULT_PLAYERS[seating.is_light(seat)] if isinstance(name, Message) and name != COMPUTER else str(name)

    return sent(0), sent(1)
