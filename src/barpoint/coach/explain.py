"""Why a play is better, in one to three reasons. "You" is the player who had the decision."""

from collections.abc import Iterable, Sequence

from barpoint.coach.reasons import back_checkers, blocking, hitting, next_rolls, priming, racing, safety, shape
from barpoint.coach.reasons.comparison import Comparison, Reason, Topic
from barpoint.coach.reasons.gains import main_gain
from barpoint.coach.reasons.reweighting import reweighted
from barpoint.coach.reasons.roll_stats import next_rolls_after
from barpoint.engine.answers import RankedPlay
from barpoint.engine.engine import Engine
from barpoint.rules.position import HOME
from barpoint.rules.state import State
from barpoint.text import signed, t

MOST_REASONS = 2
_LEAST_WEIGHT = 1.5
_LEAST_FURTHER_WEIGHT = 3
_SENTENCE_ORDER = {Topic.HIT: 0, Topic.POINTS: 0, Topic.THREAT: 2, Topic.PLAN: 2}

_WITH_CONTACT = (
    *(hitting.hits, safety.shots, safety.loose_hit, shape.home_blots, blocking.points, blocking.slot),
    *(back_checkers.anchor, back_checkers.escape, back_checkers.step_up, back_checkers.freeing_sixes),
    *(priming.extending, priming.covering, priming.containing),
    *(shape.burying, shape.stacking, shape.builders, shape.attackers),
    *(racing.contact, racing.waiting, racing.clearing, racing.saving_the_gammon, racing.bearing_off),
    *(next_rolls.their_replies, next_rolls.own_next_roll, next_rolls.later_shots),
)
_IN_A_RACE = (racing.bearing_off, racing.coming_home, racing.waste, racing.gaps, next_rolls.later_misses)


def explain_play(state: State, played: RankedPlay, best: RankedPlay) -> tuple[str, ...]:
    """What the best play does better than the one played; nothing where they are the same play."""
    both = Comparison(state, played, best)
    return sentences_for(both, reasons_for(both))


async def explain_play_with(engine: Engine, state: State, played: RankedPlay, best: RankedPlay) -> tuple[str, ...]:
    """The same, with the engine's evidence. It asks about a hundred quick questions."""
    both = await compared(engine, state, played, best)
    return sentences_for(both, await reasons_with(engine, both))


def reasons_for(both: Comparison) -> list[Reason]:
    """The facts that differ most and favour the best play, strongest first. There may be none."""
    return _strongest(candidates(both))


async def reasons_with(engine: Engine, both: Comparison) -> list[Reason]:
    return _strongest(await reweighted(engine, both, candidates(both)))


async def compared(engine: Engine, state: State, played: RankedPlay, best: RankedPlay) -> Comparison:
    if not state.position.has_contact or played.position == best.position:
        return Comparison(state, played, best)
    rolls = {play.position: await next_rolls_after(engine, state, play.position) for play in (played, best)}
    return Comparison(state, played, best, rolls)


def candidates(both: Comparison) -> list[Reason]:
    """Everything true that can be said for the best play."""
    finders = _WITH_CONTACT if both.state.position.has_contact else _IN_A_RACE
    return [reason for find in finders for reason in find(both.played, both.best)]


def sentences_for(both: Comparison, reasons: Sequence[Reason]) -> tuple[str, ...]:
    """What the play does, then what the next rolls do, and last the gain in wins or gammons."""
    if both.worse.position == both.better.position:
        return ()
    said = [reason.sentence for reason in sorted(reasons, key=lambda reason: _SENTENCE_ORDER.get(reason.topic, 1))]
    if len(reasons) == 1 and (detail := reasons[0].detail or safety.why_be_bold(both.played, both.best)):
        said.append(detail)
    if gain := main_gain(both.played, both.best):
        said.append(gain)
    in_equity = t("Your equity is {best} after the best play and {played} after your play.")
    return tuple(said) or (in_equity.fill(best=signed(both.better.equity), played=signed(both.worse.equity)),)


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
