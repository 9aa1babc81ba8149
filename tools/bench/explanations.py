"""Count the errors in the reference matches that get no concrete reason, and recompute every sentence that is said.

python -m tools.bench.explanations [--matches DIR] [--cache DIR]
"""

import asyncio
import sys
import time
from collections import Counter

from barpoint.coach import Decision
from barpoint.coach.explain import compared, reasons_for, reasons_with
from barpoint.coach.reasons.comparison import Outcome
from barpoint.engine import Engine, local_engine
from barpoint.formats import make_xgid
from tests.coach.cube_claims import is_true_of_cube
from tests.coach.play_claims import is_true_of_plays
from tools.bench.gnubg_analysis import match_files
from tools.bench.kept_reviews import held_out, kept_reviews, parser_for

LEAST_LOSS = 0.05
MOST_UNEXPLAINED = 0.05


async def count(engine: Engine, decision: Decision, counts: Counter[str]) -> None:
    state, played, best = decision.state, decision.chosen.play, decision.best.play
    kind = "cube" if decision.verdict else "play"
    started = time.process_time()
    grounded = await decision.explain_with(engine)
    counts.update({kind: 1, f"{kind} ms": round(1000 * (time.process_time() - started))})
    for sentence in {*grounded, *decision.explain()}:
        is_true = (
            is_true_of_plays(sentence, state, played, best)
            if played
            else is_true_of_cube(sentence, state, decision.verdict)
        )
        counts.update({f"{kind} sentences": 1, f"{kind} false": not is_true})
        if not is_true:
            print(f"False, or against the verdict: {make_xgid(state)} {sentence}")
    # Chances and equities, gammons included, are not counted as a concrete reason.
    if played and decision.loss >= LEAST_LOSS:
        counts["errors"] += 1
        counts["bare"] += not await reasons_with(engine, *await compared(engine, state, played, best))
        counts["bare alone"] += not reasons_for(Outcome.of(state, played), Outcome.of(state, best))


def main() -> None:
    args = parser_for(__doc__).parse_args()
    engine, files, total, unseen = local_engine(), match_files(args.matches), Counter[str](), Counter[str]()
    for path, review in zip(files, kept_reviews(engine, files, args.cache), strict=True):
        counts = Counter[str]()
        for decision in review.decisions.values():
            if decision.grade or (decision.verdict and decision.is_rated):
                asyncio.run(count(engine, decision, counts))
        total += counts
        if path in held_out(files):
            unseen += counts
    print(f"Plays that lose {LEAST_LOSS} or more and get no concrete reason (target under {MOST_UNEXPLAINED:.0%})")
    for name, each in (("All matches", total), ("The held-out half", unseen)):
        bare, alone = (each[key] / each["errors"] for key in ("bare", "bare alone"))
        print(f"  {name}: {bare:.1%} of {each['errors']}; without the engine, {alone:.1%}")
    print("Sentences that are false or against the verdict (target 0)")
    for kind in ("play", "cube"):
        each_takes = f"{total[f'{kind} ms'] / total[kind]:.0f} ms each to explain"
        print(f"  {total[kind]} {kind}s, {each_takes}: {total[f'{kind} false']} of {total[f'{kind} sentences']}")
    sys.exit(bool(total["bare"] >= MOST_UNEXPLAINED * total["errors"] or total["cube false"] or total["play false"]))


if __name__ == "__main__":
    main()
