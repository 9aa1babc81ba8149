import gzip
import json
import random

from barpoint.rules import (
    Accept,
    Beaver,
    Double,
    Drop,
    Match,
    NextGame,
    Phase,
    Play,
    Position,
    Refuse,
    Resign,
    Roll,
    SetScore,
    Settings,
    SetUp,
    Take,
    Turn,
)
from barpoint.rules.rolling import roll_from


def position(mover, opponent):
    """Both sides in the mover's numbering: `6x13` is 13 checkers on the 6 point, and unlisted checkers are off."""

    def counts(text, renumber):
        words = (word.partition("x") for word in text.split())
        return {25 if point == "bar" else renumber(int(point)): int(count or 1) for point, _, count in words}

    return Position.of(counts(mover, lambda point: point), counts(opponent, lambda point: 25 - point))


def match_from(mover, opponent, settings=None, cube=(1, None), scores=(0, 0)):
    """A match with player 1 to roll in this position; money play unless `settings` says otherwise."""
    return Match.new(settings or Settings(0), [SetScore(scores), SetUp(position(mover, opponent), 1, *cube)])


def reference(shared, name):
    with gzip.open(shared / "reference" / f"{name}.jsonl.gz", "rt") as lines:
        return [json.loads(line) for line in lines]


def random_event(state, rng):
    """Any legal event, with cube actions and resignations now and then."""
    if state.resignation:
        return rng.choice([Accept(), Refuse(), Refuse()])
    if state.phase is Phase.OVER:
        return NextGame()
    if state.phase is Phase.OPENING:
        if state.settings.rules.rolls_afresh:
            return roll_from(state, iter(lambda: (rng.randint(1, 6), rng.randint(1, 6)), None)).roll
        return Roll(rng.randrange(2), tuple(rng.sample(range(1, 7), 2)))
    if state.phase is Phase.DOUBLED:
        return rng.choice([Take(), Take(), Drop(), Beaver() if state.can_beaver else Take()])
    if state.phase is Phase.PLAY:
        turn = Turn(state.position, state.dice)
        while not turn.is_complete:
            turn = turn.after(rng.choice(turn.legal_steps))
        return Play(turn.steps)
    if state.can_double and rng.random() < 0.03:
        return Double()
    if rng.random() < 0.005:
        return Resign(state.turn, rng.randint(1, 3))
    return Roll(state.turn, (rng.randint(1, 6), rng.randint(1, 6)))


def random_match(seed, settings, money_games=3):
    rng, match = random.Random(seed), Match.new(settings)
    while match.state.match_winner is None:
        if not settings.length and match.state.result and match.state.game + 1 == money_games:
            break
        match = match.after(random_event(match.state, rng))
    return match
