"""`barpoint review`: both players' ratings and luck, and each mistake with its reasons."""

import argparse
import asyncio
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from barpoint.cli.console import print_json, show_progress
from barpoint.cli.match_files import add_files_arguments, heading, read_matches
from barpoint.coach.decisions import Decision
from barpoint.coach.review import Review
from barpoint.coach.summary import depth_text, figures, question
from barpoint.coach.terms import GRADES, Rating
from barpoint.engine.engine import Engine
from barpoint.engine.kernel import map_concurrently
from barpoint.engine.local import MOST_JOBS, threaded_engine
from barpoint.engine.wire import DEPTHS
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.notes import notes_of
from barpoint.formats.results import Found
from barpoint.rules import Match

_BAR_WIDTH = 40

Explained = list[tuple[Decision, tuple[str, ...]]]


def configure(parser: argparse.ArgumentParser) -> None:
    add_files_arguments(parser)
    parser.add_argument("--depth", type=int, choices=DEPTHS, default=2, help="rolls to look ahead (default: 2)")
    parser.add_argument(
        "--deepen", action="store_true", help="check errors and close calls again at depth 3, or at 4 after --depth 3"
    )
    parser.add_argument(
        "--jobs", type=int, metavar="N", help=f"threads, up to {MOST_JOBS} (default: one for each core)"
    )


def run(args: argparse.Namespace) -> None:
    with read_matches(args) as found:
        asyncio.run(_review_all(list(found), args))


async def _review_all(matches: list[Found], args: argparse.Namespace) -> None:
    engine = threaded_engine(args.jobs)
    for index, found in enumerate(matches):
        review = await reviewed(engine, found.match, args)
        mistakes = review.mistakes().values()
        reasons = await map_concurrently(lambda decision: decision.explain_with(engine), mistakes, engine.jobs)
        explained = list(zip(mistakes, reasons, strict=True))
        if args.json:
            print_json(_for_programs(review, explained) | {"file": found.name, "engine": await engine.identity()})
        else:
            print("\n" * bool(index) + "\n".join(_for_people(review, explained)), flush=True)


async def reviewed(engine: Engine, match: Match, args: argparse.Namespace, title: str = "") -> Review:
    review = Review(match)
    try:
        await review.finish(engine, args.depth, _counter(f"Reviewing{title}", len(match.events)))
        if args.deepen:
            depth = min(max(args.depth + 1, 3), DEPTHS[-1])
            await review.deepen(engine, depth, on_step=_counter(f"Deepening{title}", len(review.doubtful(depth))))
    finally:
        show_progress("")
    return review


def _counter(title: str, steps: int) -> Callable[[], None]:
    done = count(1)
    return lambda: show_progress(f"{title}: {next(done) / steps:.0%}")


def _for_programs(review: Review, explained: Explained) -> dict[str, Any]:
    return {
        "players": [_player(review, player) for player in (0, 1)],
        "mistakes": [_mistake(decision, why) for decision, why in explained],
        "winning_chances": [round(chance, 4) for chance in review.winning_chances.values()],
        "notes": notes_of(review.match),
        "depths": review.depths,
    }


def _player(review: Review, player: int) -> dict[str, Any]:
    grades = [decision.grade for decision in review.mistakes(player).values()]
    return {
        "name": review.match.players[player],
        **_rating(review.rating(player)),
        "luck": round(review.luck(player), 4),
        "checker": _rating(review.checker_rating(player)),
        "cube": _rating(review.cube_rating(player)),
        "errors": grades.count("error"),
        "blunders": grades.count("blunder"),
    }


def _rating(rating: Rating) -> dict[str, Any]:
    pr = None if rating.pr is None else round(rating.pr, 2)
    return {"pr": pr, "decisions": rating.decisions, "equity_lost": round(rating.equity_lost, 4)}


def _mistake(decision: Decision, why: tuple[str, ...]) -> dict[str, Any]:
    return {
        "game": decision.state.game + 1,
        "player": decision.player,
        "xgid": make_xgid(decision.state, bottom=decision.player),
        "grade": decision.grade,
        "loss": round(decision.loss, 4),
        "played": decision.name_of(decision.chosen),
        "best": decision.name_of(decision.best),
        "depth": decision.depth,
        "why": why,
    }


def _for_people(review: Review, explained: Explained) -> Iterator[str]:
    players = review.match.players
    yield heading(review.match)
    yield from notes_of(review.match)
    game = None
    for decision, why in explained:
        if decision.state.game != game:
            game = decision.state.game
            yield "\nGame {} at {}-{}".format(game + 1, *decision.state.scores)
        yield from _describe(decision, players[decision.player])
        yield from (f"  {sentence}" for sentence in why)
    yield ""
    yield from _chart(review)
    rows = [("", *players), *figures(review)]
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    yield from ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    yield f"\n{_luck_and_skill(review, players)} {depth_text(review) or ''}".rstrip()


def _luck_and_skill(review: Review, players: tuple[str, str]) -> str:
    luck, skill = review.edges(1)

    def worth(edge: float) -> str:
        return f"{abs(edge):.0%} in winning chances" if review.match.settings.length else f"{abs(edge):.2f} points"

    dice = f"{players[luck > 0]} by {worth(luck)}" if round(luck, 2) else "neither side"
    play = f"{players[skill > 0]} played better, by {worth(skill)}" if round(skill, 2) else "Both played equally well"
    return f"The dice favoured {dice}. {play}."


def _describe(decision: Decision, name: str) -> Iterator[str]:
    played = decision.name_of(decision.chosen)
    yield f"\n  {GRADES[decision.grade]} by {name}, {question(decision.state)}: {played} loses {decision.loss:.3f}"
    yield f"  {make_xgid(decision.state, bottom=decision.player)}"
    for rank, option in enumerate(decision.options):
        if rank < 3 or option is decision.chosen:
            note = "best" if rank == 0 else "played" if option is decision.chosen else ""
            yield f"    {note:6}  {option.equity:+.3f}  depth {decision.depth_of(option)}  {decision.name_of(option)}"


def _chart(review: Review) -> Iterator[str]:
    chances = list(review.winning_chances.values())
    if len(chances) > 1:
        width = min(len(chances), _BAR_WIDTH)
        samples = (chances[round(column * (len(chances) - 1) / (width - 1))] for column in range(width))
        line = "".join("▁▂▃▄▅▆▇█"[min(int(8 * chance), 7)] for chance in samples)
        yield f"Winning chances of {review.match.players[0]}: {chances[0]:.0%} {line} {chances[-1]:.0%}\n"
