"""The rules of backgammon. The names in `__all__` are public; the modules that hold them are private."""

from barpoint.rules.dice import ROLLS, Dice
from barpoint.rules.errors import IllegalActionError, IllegalPlayError, ImpossiblePositionError
from barpoint.rules.events import (
    Abandon,
    Accept,
    Award,
    Beaver,
    Double,
    Drop,
    Event,
    IllegalPlay,
    NextGame,
    Play,
    Refuse,
    Resign,
    Roll,
    SetScore,
    SetUp,
    Skip,
    Take,
)
from barpoint.rules.match import Match, Moment, match_at
from barpoint.rules.plays import LegalPlay, Step, legal_plays
from barpoint.rules.position import BAR, OFF, START, Position, pips
from barpoint.rules.referee import apply
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Cube, Ending, Phase, Result, Settings, State
from barpoint.rules.turn import Turn

__all__ = [
    "BAR",
    "OFF",
    "ROLLS",
    "START",
    "Abandon",
    "Accept",
    "Award",
    "Beaver",
    "Cube",
    "Dice",
    "Double",
    "Drop",
    "Ending",
    "Event",
    "IllegalActionError",
    "IllegalPlay",
    "IllegalPlayError",
    "ImpossiblePositionError",
    "LegalPlay",
    "Match",
    "Moment",
    "NextGame",
    "Phase",
    "Play",
    "Position",
    "Refuse",
    "Resign",
    "Result",
    "Roll",
    "Rules",
    "SetScore",
    "SetUp",
    "Settings",
    "Skip",
    "State",
    "Step",
    "Take",
    "Turn",
    "apply",
    "legal_plays",
    "match_at",
    "pips",
]
