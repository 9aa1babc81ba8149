"""What `barpoint hint` prints, for people and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from barpoint.engine.answers import Chances, CubeVerdict, RankedPlay
from barpoint.engine.rollout import RolledPlay, Rollout
from barpoint.formats.ids.xgid import make_board, make_xgid
from barpoint.formats.notation import make_play
from barpoint.rules import State

PLAYS_SHOWN = 10
DIGITS = 5
EQUITIES = {"no_double": "No double", "double_take": "Double, take", "double_pass": "Double, pass"}


class Hint(NamedTuple):
    state: State
    plays: Sequence[RankedPlay] = ()
    verdict: CubeVerdict | None = None
    rollout: Rollout | None = None

    def ranking(self) -> Sequence[RankedPlay | RolledPlay]:
        """Plays that were not rolled out follow those that were, as far behind the search's best as it put them."""
        if not self.rollout:
            return self.plays
        rolled = {play.position: play for play in self.rollout.plays}
        drift = rolled[self.plays[0].position].equity - self.plays[0].equity
        ceiling = min(play.equity for play in rolled.values())
        others = [play for play in self.plays if play.position not in rolled]
        return [*rolled.values(), *(replace(play, equity=min(play.equity + drift, ceiling)) for play in others)]

    def margins(self) -> dict[str, float]:
        cube = self.rollout.cube if self.rollout else None
        return {"no_double": cube.no_double_margin, "double_take": cube.double_take_margin} if cube else {}


def as_record(hint: Hint) -> dict[str, object]:
    record: dict[str, object]
    if verdict := hint.verdict:
        equities = {name: round(getattr(verdict, name), DIGITS) for name in EQUITIES}
        intervals = {
            f"{name}_interval": _interval(getattr(verdict, name), margin) for name, margin in hint.margins().items()
        }
        cube = {**equities, "available": verdict.available, **intervals}
        record = {"cube": cube, "chances": _chances_record(verdict.chances)}
    else:
        depths = {play.position: play.depth for play in hint.plays}
        record = {"plays": [_play_record(hint.state, play, depths[play.position]) for play in hint.ranking()]}
    if rollout := hint.rollout:
        certainty = round(rollout.certainty, DIGITS)
        facts = {"trials": rollout.played, "full": rollout.is_full, "seed": rollout.seed, "certainty": certainty}
        record["rollout"] = {**facts, "engine": rollout.engine_identity}
    return record


def _play_record(state: State, play: RankedPlay | RolledPlay, depth: int) -> dict[str, object]:
    record: dict[str, object] = {
        "play": make_play(state.position, play.steps),
        "board": make_board(play.position),
        "equity": round(play.equity, DIGITS),
        "depth": depth,
        "chances": _chances_record(play.chances),
    }
    if isinstance(play, RolledPlay):
        record |= {"trials": play.trials, "interval": _interval(play.equity, play.margin)}
    return record


def _interval(equity: float, margin: float) -> list[float]:
    return [round(equity - margin, DIGITS), round(equity + margin, DIGITS)]


def _chances_record(chances: Chances) -> dict[str, float]:
    return {name: round(chance, DIGITS) for name, chance in asdict(chances).items()}


def as_text(hint: Hint, every_play: bool) -> str:
    lines = [
        make_xgid(hint.state),
        *(_cube_lines(hint, hint.verdict) if hint.verdict else _play_lines(hint, every_play)),
    ]
    if rollout := hint.rollout:
        kind, sure = "Full" if rollout.is_full else "Short", min(rollout.certainty, 0.999)
        lines.append(f"{kind} rollout of {rollout.played:,} trials, seed {rollout.seed}. Intervals are 95%.")
        lines.append(f"It is {sure:.1%} sure that more trials would choose the same.")
    return "\n".join(lines)


def _play_lines(hint: Hint, every_play: bool) -> Iterator[str]:
    plays = hint.ranking()
    if not plays:
        yield "No checker can move."
        return
    shown = plays if every_play else plays[:PLAYS_SHOWN]
    names = [make_play(hint.state.position, play.steps) for play in shown]
    heading, bases = "Judged by" if hint.rollout else "Depth", [_basis(play, bool(hint.rollout)) for play in shown]
    width, basis_width = max(len("Play"), *map(len, names)), max(map(len, [heading, *bases]))
    yield f"{'':4}  {'Play':{width}}  Equity    Loss  {heading:>{basis_width}}     Win  Gammon  Lose gammon"
    for rank, (name, basis, play) in enumerate(zip(names, bases, shown, strict=True), 1):
        loss = f"{plays[0].equity - play.equity:.3f}" if rank > 1 else ""
        chances = f"{play.chances.win:6.1%}  {play.chances.win_gammon:6.1%}  {play.chances.lose_gammon:11.1%}"
        yield f"{rank:4}  {name:{width}}  {play.equity:+.3f}  {loss:>6}  {basis:>{basis_width}}  {chances}"
    if len(shown) < len(plays):
        yield f"{'':4}  and {len(plays) - len(shown)} more (--all shows them)"


def _basis(play: RankedPlay | RolledPlay, is_among_rolled: bool) -> str:
    if isinstance(play, RolledPlay):
        return f"{play.trials:,} trials ±{play.margin:.3f}"
    return f"depth {play.depth}" if is_among_rolled else str(play.depth)


def _cube_lines(hint: Hint, verdict: CubeVerdict) -> Iterator[str]:
    chances, margins = verdict.chances, hint.margins()
    yield f"Win   {chances.win:6.1%}  (gammon {chances.win_gammon:.1%}, backgammon {chances.win_backgammon:.1%})"
    yield f"Lose  {chances.lose:6.1%}  (gammon {chances.lose_gammon:.1%}, backgammon {chances.lose_backgammon:.1%})"
    for name, label in list(EQUITIES.items())[: None if verdict.available else 1]:
        yield f"{label:13} {getattr(verdict, name):+.3f}" + (f" ±{margins[name]:.3f}" if name in margins else "")
    yield _action(hint.state, verdict)


def _action(state: State, verdict: CubeVerdict) -> str:
    if state.offers > 1:
        taking = verdict.double_take if state.actor == state.turn else -verdict.double_take
        return (
            f"{'Take' if taking > -verdict.double_pass else 'Pass'} the {'beaver' if state.offers == 2 else 'raccoon'}."
        )
    if not verdict.available:
        return state.why_no_double() or "The cube is dead: a win at its present value wins the match."
    double = "double" if state.cube.owner is None else "redouble"
    offer = double if verdict.should_double else f"too good to {double}" if verdict.too_good else f"no {double}"
    answer = "beaver" if verdict.should_beaver else "take" if verdict.should_take else "pass"
    return f"{offer.capitalize()}, {answer}."
