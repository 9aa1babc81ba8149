"""Lengths of turn links, links sent per turn, and the time to open one: `python -m tools.bench.links`."""

import random
import statistics
import timeit
from functools import partial

from barpoint.friend.decisions import Question
from barpoint.friend.terms import CubeMode, Terms
from barpoint.friend.turn_link import make_turn_link, parse_turn_link
from barpoint.rules import Double, Match, Play, State, pips
from tests.friend.helpers import dealt, steady

CASES = {
    "One game": (Terms(), 200),
    "7 points, no cube": (Terms(7), 40),
    "7 points, quick": (Terms(7, CubeMode.QUICK), 40),
    "7 points, strict": (Terms(7, CubeMode.STRICT), 40),
}


def doubling(question: Question, state: State, rng: random.Random) -> object:
    """Doubles with a race lead of a fifth, and always takes."""
    if question is Question.CUBE and pips(state.position.mover) < 0.8 * pips(state.position.opponent):
        return Double()
    return steady(question, state, rng)


def main() -> None:
    print("| Terms | Played | Last link, median | Longest | Links a turn | Opening ÷ replaying the log |")
    print("|---|---|---|---|---|---|")
    for name, (terms, count) in CASES.items():
        histories = [dealt(terms, seed, doubling) for seed in range(count)]
        links = [make_turn_link(history) for history in histories]
        lengths = [len(f"turn={link}") for link in links]
        turns = sum(isinstance(event, Play) for history in histories for event in history.dealer.events)
        per_turn = sum(len(history.replies) for history in histories) / turns
        longest = max(links, key=len)
        match = parse_turn_link(longest).match
        opening = min(timeit.repeat(partial(parse_turn_link, longest), number=1))
        replaying = min(timeit.repeat(partial(Match.new, match.settings, match.events), number=1))
        cells = name, count, f"{statistics.median(lengths):.0f}", max(lengths), f"{per_turn:.2f}"
        print(f"| {' | '.join(map(str, cells))} | {opening / replaying:.1f} ({opening * 1000:.0f} ms) |")


if __name__ == "__main__":
    main()
