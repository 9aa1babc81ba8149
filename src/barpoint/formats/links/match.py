"""A whole match, finished or not, as the text after `#match=`."""

from barpoint.formats.fields import clean_name
from barpoint.formats.links.base62 import decode_payload, encode_payload
from barpoint.formats.links.bits import BitReader, BitWriter, read_steps, write_steps
from barpoint.formats.log import make_word, parse_word
from barpoint.rules.events import Event, Play, Roll
from barpoint.rules.match import Match
from barpoint.rules.referee import apply
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Phase, Settings, State

_VERSION = 2
"""It adds the set of rules."""
_RULES = (Rules.STANDARD, Rules.TAVLA, Rules.PORTES, Rules.NACKGAMMON)


def make_link(match: Match) -> str:
    """Letters and digits that hold the settings, the names and every event."""
    bits, settings = BitWriter(), match.settings
    bits.number(settings.length)
    for flag in (settings.crawford, settings.jacoby, settings.beavers):
        bits.choice(int(flag), 2)
    bits.number(settings.cube_limit.bit_length() - 1)
    bits.choice(_RULES.index(settings.rules), len(_RULES))
    for name in match.players:
        bits.text(name)
    bits.number(len(match.events))
    for _, before, event, _ in match.moments():
        _write_event(bits, before, event)
    return encode_payload(_VERSION, bits.to_bytes())


def parse_link(text: str) -> Match:
    """The match in a link. Raises a BarpointError that says whether it is cut off, altered or too new."""
    version, payload = decode_payload(text, _VERSION)
    bits = BitReader(payload)
    length = bits.number()
    crawford, jacoby, beavers = (bool(bits.choice(2)) for _ in range(3))
    cube_limit = 2 ** min(bits.number(), 64)
    rules = _RULES[bits.choice(len(_RULES))] if version > 1 else Rules.STANDARD
    settings = Settings(length, crawford, jacoby, beavers, cube_limit, rules)
    players = clean_name(bits.text()), clean_name(bits.text())
    state, log = State(settings), []
    for _ in range(bits.number()):
        log.append(_read_event(bits, state))
        state = apply(state, log[-1])
    return Match(settings, tuple(log), state, players, ())


def _write_event(bits: BitWriter, state: State, event: Event) -> None:
    """Rolls and plays, nearly all of a match, are packed tightly; the rest go as their words."""
    bits.choice(int(isinstance(event, Roll | Play)), 2)
    if isinstance(event, Roll):
        if state.phase is Phase.OPENING:
            bits.choice(event.player, 2)
        for die in event.dice:
            bits.choice(die - 1, 6)
    elif isinstance(event, Play):
        write_steps(bits, state, event.steps)
    else:
        bits.text(make_word(event))


def _read_event(bits: BitReader, state: State) -> Event:
    if not bits.choice(2):
        return parse_word(bits.text())
    if state.dice is None:
        player = bits.choice(2) if state.phase is Phase.OPENING else state.turn
        return Roll(player, (bits.choice(6) + 1, bits.choice(6) + 1))
    return Play(read_steps(bits, state))
