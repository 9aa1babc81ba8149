"""What the engine finds at each event of a match, and how that is stored."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace

from barpoint.coach.decisions import after_steps, offers_a_choice
from barpoint.coach.terms import damaged_figure, is_figure
from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.engine.engine import Engine
from barpoint.engine.wire import DEPTHS
from barpoint.formats.errors import FormatError
from barpoint.formats.fields import Json, get
from barpoint.formats.log import make_word, parse_word
from barpoint.rules.dice import ROLLS
from barpoint.rules.events import Double, Event, Play, Roll
from barpoint.rules.match import Moment
from barpoint.rules.plays import Step, sources, stepped
from barpoint.rules.position import Position
from barpoint.rules.state import Phase, State
from barpoint.text import t

PLAYS_KEPT = 5
_DECIMALS = 5
_LONGEST_IDENTITY = 64
_FIRST_VERSIONS_DEPTH = 2


@dataclass(frozen=True, slots=True)
class Finding:
    luck: float | None = None
    verdict: CubeVerdict | None = None
    plays: tuple[RankedPlay, ...] = ()
    """The best few, and those that the player chose."""
    has_choice: bool = False
    depth: int = 0
    """Of the verdict or the best play. Luck is always judged at depth 0."""
    engine: str = ""
    """The identity of the engine that found it; empty where that was not recorded."""

    @property
    def is_judged(self) -> bool:
        return bool(self.verdict or self.plays)

    @property
    def is_empty(self) -> bool:
        return self.luck is None and not self.is_judged


async def examine(engine: Engine, moment: Moment, first_try: Event | None, depth: int) -> Finding:
    finding = await _found(engine, moment, first_try, depth)
    if finding.is_empty:
        return finding
    return replace(finding, depth=depth if finding.is_judged else 0, engine=await engine.identity())


async def _found(engine: Engine, moment: Moment, first_try: Event | None, depth: int) -> Finding:
    _, before, event, after = moment
    if isinstance(event, Roll):
        verdict = await engine.judge_cube(before, depth) if before.can_double else None
        return Finding(await _luck(engine, before, event), verdict)
    if isinstance(event, Double):
        return Finding(verdict=await engine.judge_cube(after, depth))
    if isinstance(event, Play) and event.steps:
        chosen = [after_steps(before.position, play.steps) for play in (event, first_try) if isinstance(play, Play)]
        ranked = await engine.rank_plays(before, depth, include=chosen)
        kept = tuple(play for rank, play in enumerate(ranked) if rank < PLAYS_KEPT or play.position in chosen)
        return Finding(plays=kept, has_choice=offers_a_choice(ranked))
    return Finding()


async def _luck(engine: Engine, state: State, roll: Roll) -> float:
    """The equity of the roll's best play, less the mean of that over every roll that could have come."""
    dice = (max(roll.dice), min(roll.dice))
    if state.phase is not Phase.OPENING:
        equities = await engine.roll_equities(state)
        return equities[dice] - sum(equities[each] * ways for each, ways in ROLLS) / 36
    mine, theirs = [
        await engine.roll_equities(replace(state, phase=Phase.ROLL, turn=player))
        for player in (roll.player, 1 - roll.player)
    ]
    # Unless the rules name the starter, either player might have won the opening throw.
    fair = mine if state.starter is not None else {each: (mine[each] - theirs[each]) / 2 for each in mine}
    rolls = [(each, ways) for each, ways in ROLLS if ways == 2 or state.settings.rules.rolls_afresh]
    return mine[dice] - sum(fair[each] * ways for each, ways in rolls) / sum(ways for _, ways in rolls)


def dump_finding(finding: Finding) -> Json:
    data: Json = {"by": finding.engine} if finding.engine else {}
    if finding.luck is not None:
        data["luck"] = round(finding.luck, _DECIMALS)
    if verdict := finding.verdict:
        data["depth"] = finding.depth
        data["cube"] = _rounded(verdict.no_double, verdict.double_take, verdict.double_pass, *astuple(verdict.chances))
    if finding.plays:
        data["choice"] = finding.has_choice
        data["plays"] = {
            make_word(Play(play.steps)): [play.depth, *_rounded(play.equity, *astuple(play.chances))]
            for play in finding.plays
        }
    return data


def load_finding(data: Json, state: State) -> Finding:
    """What `dump_finding` wrote for the event that followed `state`. Raises FormatError for anything else."""
    luck = _numbers([data["luck"]], 1)[0] if "luck" in data else None
    verdict = None
    if "cube" in data:
        no_double, double_take, double_pass, *chances = _numbers(data["cube"], 8)
        beavers = replace(state, phase=Phase.DOUBLED).can_beaver
        verdict = CubeVerdict(no_double, double_take, double_pass, Chances(*chances), True, beavers)
    plays: tuple[RankedPlay, ...] = ()
    if "plays" in data:
        plays = tuple(_load_play(word, numbers, state.position) for word, numbers in get(data, "plays", dict).items())
    depth = plays[0].depth if plays else data.get("depth", _FIRST_VERSIONS_DEPTH) if verdict else 0
    engine = data.get("by", "")
    if not (type(depth) is int and depth in DEPTHS and type(engine) is str and len(engine) <= _LONGEST_IDENTITY):
        raise damaged_figure()
    return Finding(luck, verdict, plays, bool(plays) and get(data, "choice", bool), depth, engine)


def _load_play(word: str, numbers: object, position: Position) -> RankedPlay:
    play = parse_word(word)
    if not isinstance(play, Play):
        raise FormatError(t("A play in this review does not fit its match."))
    depth, equity, *chances = _numbers(numbers, 7)
    return RankedPlay(play.steps, _after_possible(position, play.steps), equity, Chances(*chances), int(depth))


def _after_possible(position: Position, steps: Iterable[Step]) -> Position:
    for step in steps:
        if step.source not in sources(position, step.die):
            raise FormatError(t("A play in this review does not fit its match."))
        position = stepped(position, step)
    return position


def _rounded(*numbers: float) -> list[float]:
    return [round(number, _DECIMALS) for number in numbers]


def _numbers(values: object, length: int) -> list[float]:
    if not (isinstance(values, list) and len(values) == length and all(map(is_figure, values))):
        raise damaged_figure()
    return values
