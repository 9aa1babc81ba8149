"""Why a play is better, in one to three reasons. "You" is the player who had the decision."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from barpoint.coach.reasons import back_checkers, blocking, hitting, next_rolls, racing, safety, shape
from barpoint.coach.reasons.comparison import Outcome, Reason, Topic
from barpoint.coach.reasons.gains import main_gain
from barpoint.engine.answers import RankedPlay
from barpoint.engine.deep import on_roll
from barpoint.engine.engine import Engine
from barpoint.rules.plays import stepped
from barpoint.rules.position import BAR, HOME, Position, pips
from barpoint.rules.state import State
from barpoint.text import signed, t

MOST_REASONS = 2
_LEAST_WEIGHT = 1.5
_LEAST_FURTHER_WEIGHT = 3
_SENTENCE_ORDER = {Topic.HIT: 0, Topic.POINTS: 0, Topic.THREAT: 2, Topic.PLAN: 2}

_WITH_CONTACT = (
    *(hitting.hits, safety.shots, safety.loose_hit, shape.home_blots, blocking.points, blocking.slot),
    *(back_checkers.anchor, back_checkers.escape, back_checkers.step_up, back_checkers.freeing_sixes),
    *(blocking.extending, blocking.covering, blocking.containing),
    *(shape.burying, shape.stacking, shape.builders, shape.attackers),
    *(racing.contact, racing.waiting, racing.clearing, racing.saving_the_gammon, racing.bearing_off),
    *(next_rolls.their_replies, next_rolls.own_next_roll, next_rolls.later_shots),
)
_IN_A_RACE = (racing.bearing_off, racing.coming_home, racing.waste, racing.gaps, next_rolls.later_misses)

# Steps do several things at once, so the measured worth may move a guessed weight only this far.
_LEAST_SHARE, _MOST_SHARE = 0.42, 1.6
_LEAST_SHARE_OF_A_HIT = 0.6
_PIP_WORTH, _OPEN_RACE = 0.6, 25


def explain_play(state: State, played: RankedPlay, best: RankedPlay) -> tuple[str, ...]:
    """What the best play does better than the one played; nothing where they are the same play."""
    both = Outcome.of(state, played), Outcome.of(state, best)
    return sentences_for(*both, reasons_for(*both))


async def explain_play_with(engine: Engine, state: State, played: RankedPlay, best: RankedPlay) -> tuple[str, ...]:
    """The same, with the engine's evidence. It asks about a hundred quick questions."""
    both = await compared(engine, state, played, best)
    return sentences_for(*both, await reasons_with(engine, *both))


def reasons_for(played: Outcome, best: Outcome) -> list[Reason]:
    """The facts that differ most and favour the best play, strongest first. There may be none."""
    return _strongest(candidates(played, best))


async def reasons_with(engine: Engine, played: Outcome, best: Outcome) -> list[Reason]:
    return _strongest(await reweighted(engine, played, best, candidates(played, best)))


async def compared(engine: Engine, state: State, played: RankedPlay, best: RankedPlay) -> tuple[Outcome, Outcome]:
    worse, better = Outcome.of(state, played), Outcome.of(state, best)
    if not state.position.has_contact or played.position == best.position:
        return worse, better
    return await worse.with_rolls(engine), await better.with_rolls(engine)


def candidates(played: Outcome, best: Outcome) -> list[Reason]:
    """Everything true that can be said for the best play."""
    finders = _WITH_CONTACT if best.before.has_contact else _IN_A_RACE
    return [reason for find in finders for reason in find(played, best)]


def sentences_for(played: Outcome, best: Outcome, reasons: Sequence[Reason]) -> tuple[str, ...]:
    """What the play does, then what the next rolls do, and last the gain in wins or gammons."""
    if played.after == best.after:
        return ()
    said = [reason.sentence for reason in sorted(reasons, key=lambda reason: _SENTENCE_ORDER.get(reason.topic, 1))]
    if len(reasons) == 1 and (detail := reasons[0].detail or safety.why_be_bold(played, best)):
        said.append(detail)
    if gain := main_gain(played, best):
        said.append(gain)
    in_equity = t("Your equity is {best} after the best play and {played} after your play.")
    return tuple(said) or (in_equity.fill(best=signed(best.play.equity), played=signed(played.play.equity)),)


def _strongest(reasons: Iterable[Reason]) -> list[Reason]:
    by_topic: dict[str, Reason] = {}
    for reason in sorted(reasons, key=lambda reason: -reason.weight):
        by_topic.setdefault(reason.topic, reason)
    kept = [reason for reason in by_topic.values() if reason.weight >= _LEAST_WEIGHT][:MOST_REASONS]
    # A slight difference is worth saying when it is the only one, but beside a real reason it is noise.
    kept[1:] = [each for each in kept[1:] if _is_worth_adding(each, kept[0])]
    return kept


def _is_worth_adding(reason: Reason, first: Reason) -> bool:
    # A new home point is the visible cause of the opponent's worse replies, so it is said whatever its weight.
    is_a_cause = first.topic is Topic.THREAT and reason.topic is Topic.POINTS and min(reason.helped_points) <= HOME
    return is_a_cause or reason.weight >= max(_LEAST_FURTHER_WEIGHT, first.weight / 4)


async def reweighted(engine: Engine, played: Outcome, best: Outcome, reasons: Iterable[Reason]) -> list[Reason]:
    """The reasons, each weighed by taking back the steps that it is about and seeing how the equity changes."""
    known: dict[Position, float] = {}
    # Any step gains pips, so their worth is taken off while the race is close.
    per_pip = _PIP_WORTH if abs(best.lead) < _OPEN_RACE else 0

    async def gained_by(play: RankedPlay, other: RankedPlay, points: Collection[int], hits: bool) -> float | None:
        without = _taken_back(best.before, play, other, points)
        # A hit would swamp anything else that its step does.
        if without == play.position or (without.opponent != play.position.opponent and not hits):
            return None
        for position in {play.position, without} - known.keys():
            reply = await engine.judge_cube(on_roll(best.state, position, 1 - best.state.turn), depth=1)
            known[position] = -reply.equity
        pips_gained = pips(without.mover) - pips(play.position.mover)
        return 100 * (known[play.position] - known[without]) - per_pip * pips_gained

    weighed = []
    for reason in reasons:
        benefit = await gained_by(best.play, played.play, reason.helped_points, reason.topic is Topic.HIT)
        harm = await gained_by(played.play, best.play, reason.harmed_points, False)
        if benefit is not None or harm is not None:
            found = (benefit or 0) - (harm or 0)
            least = _LEAST_SHARE_OF_A_HIT if reason.topic is Topic.HIT else _LEAST_SHARE
            reason = reason._replace(weight=min(max(found, least * reason.weight), _MOST_SHARE * reason.weight))
        weighed.append(reason)
    return weighed


def _taken_back(position: Position, play: RankedPlay, other: RankedPlay, points: Collection[int]) -> Position:
    """The play without those of its steps to or from the points that the other play lacks. Entering stays."""
    own = Counter(play.steps) - Counter(other.steps)
    for step in play.steps:
        if own[step] and step.source != BAR and (step.source in points or step.target in points):
            own[step] -= 1
        elif position.mover[step.source]:
            position = stepped(position, step)
    return position
