"""`barpoint leaks`: where one player's equity goes, over many matches."""

import argparse
import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from barpoint.cli import review
from barpoint.cli.console import counted, print_json
from barpoint.cli.match_files import read_matches
from barpoint.coach.decisions import action_label
from barpoint.coach.leaks.digest import Mistake
from barpoint.coach.leaks.digester import digest_of
from barpoint.coach.leaks.groupings import Grouping
from barpoint.coach.leaks.sums import Cost, Sums, Trend, summed, trend_of
from barpoint.coach.screen_names import seats_of
from barpoint.coach.terms import rating_text
from barpoint.engine.local import threaded_engine
from barpoint.errors import BarpointError
from barpoint.rules import Match

_MOST_NAMES = 20
_WORST_IN_A_ROW, _WORST_SHOWN = 3, 5
_DIGITS = 6


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--player", action="append", required=True, metavar="NAME", help="in any case; repeat it for other screen names"
    )
    review.configure(parser)


def run(args: argparse.Namespace) -> None:
    with read_matches(args) as found:
        matches = [each.match for each in found]
        theirs = [match for match in matches if seats_of(match.players, args.player)]
        if not theirs:
            raise BarpointError(_nobody(args.player, matches))
        if all("date" in dict(match.details) for match in theirs):
            theirs.sort(key=lambda match: dict(match.details)["date"])
        parts, mistakes = asyncio.run(_digested(theirs, args))
        total = summed(parts)
        trend, skipped = trend_of(parts[::-1]), len(matches) - len(theirs)
        mistakes.sort(key=lambda mistake: -mistake.loss)
        name = theirs[-1].players[seats_of(theirs[-1].players, args.player)[0]]
        if args.json:
            print_json({"player": name, "skipped": skipped, **_for_programs(total, trend, mistakes)})
        else:
            print("\n".join(_for_people(name, skipped, total, trend, mistakes)))


def _nobody(names: Sequence[str], matches: Sequence[Match]) -> str:
    found = [name for name, _ in Counter(name for match in matches for name in match.players).most_common()]
    shown = ", ".join(f"“{name}”" for name in found[:_MOST_NAMES]) or "none"
    more = f" and {len(found) - _MOST_NAMES:,} more" if len(found) > _MOST_NAMES else ""
    return f"No match has a player called {' or '.join(f'“{name}”' for name in names)}. Names found: {shown}{more}."


async def _digested(matches: Sequence[Match], args: argparse.Namespace) -> tuple[list[Sums], list[Mistake]]:
    engine, parts, mistakes = threaded_engine(args.jobs), [], []
    for number, match in enumerate(matches, 1):
        digest, errors = digest_of(await review.reviewed(engine, match, args, f" {number:,} of {len(matches):,}"))
        seats = seats_of(match.players, args.player)
        parts += [digest.seats[seat] for seat in seats]
        mistakes += [mistake for mistake in errors if mistake.seat in seats]
    return parts, mistakes


def _for_programs(total: Sums, trend: Trend, mistakes: Sequence[Mistake]) -> dict[str, Any]:
    def row(grouping: Grouping, kind: str, cost: Cost) -> dict[str, Any]:
        change, worst = trend.of(grouping, kind), [mistake for mistake in mistakes if mistake.kind(grouping) == kind]
        return {
            "kind": kind,
            **_cost(cost),
            **({} if grouping is Grouping.LEAKS else _rating(cost)),
            "trend": change and {"earlier": round(change[0], _DIGITS), "lately": round(change[1], _DIGITS)},
            "worst": [_mistake(mistake) for mistake in worst[:_WORST_IN_A_ROW]],
        }

    def period(sums: Sums) -> dict[str, Any]:
        return {"matches": sums.matches, **_rating(sums.total), **_cost(sums.total)}

    groupings = {each.value: [row(each, *ranked) for ranked in total.ranked(each)] for each in Grouping}
    return period(total) | groupings | {"trend": {"earlier": period(trend.earlier), "lately": period(trend.lately)}}


def _cost(cost: Cost) -> dict[str, Any]:
    return {"count": cost.losses, "errors": cost.errors, "blunders": cost.blunders, "equity_lost": cost.equity_lost}


def _rating(cost: Cost) -> dict[str, Any]:
    return {"decisions": cost.decisions, "pr": None if cost.rating.pr is None else round(cost.rating.pr, 2)}


def _mistake(mistake: Mistake) -> dict[str, Any]:
    played, best = action_label(mistake.played), action_label(mistake.best)
    return {
        "xgid": f"XGID={mistake.xgid}",
        "played": played,
        "best": best,
        "loss": round(mistake.loss, 4),
        "depth": mistake.depth,
    }


def _for_people(name: str, skipped: int, total: Sums, trend: Trend, mistakes: Sequence[Mistake]) -> Iterator[str]:
    matches = counted(total.matches, "match") + f" ({skipped:,} more without them)" * bool(skipped)
    yield f"{name}, {matches}: PR {rating_text(total.total.rating)}, equity lost {total.total.equity_lost:.3f}"
    for grouping in Grouping if total.total.losses else ():
        yield f"\n{grouping.label:34}Count  Errors  Blunders   Lost  Share  Earlier  Lately"
        for kind, cost in (row for row in total.ranked(grouping) if row[1].losses):
            pair = trend.of(grouping, kind)
            change = f"{500 * pair[0]:9.1f}{500 * pair[1]:8.1f}" if pair else ""
            lost = f"{cost.equity_lost:7.3f}{cost.millionths / total.total.millionths:7.0%}"
            yield f"{grouping.label_of(kind):32}{cost.losses:7,}{cost.errors:8,}{cost.blunders:10,}{lost}{change}"
    if total.total.losses:
        yield "\nCount takes in losses too small to be errors. Earlier and Lately are 500 times the cost per decision."
    if mistakes:
        yield "\nThe worst:"
    for mistake in mistakes[:_WORST_SHOWN]:
        actions = f"played {action_label(mistake.played)}; best {action_label(mistake.best)}"
        yield f"  {mistake.loss:.3f}  {Grouping.LEAKS.label_of(mistake.mistake)}: {actions}"
        yield f"         XGID={mistake.xgid}"
