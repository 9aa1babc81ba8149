"""Choose the daily puzzles. It takes about ten minutes, and goes on from CHECKPOINT if it was stopped.

python -m tools.puzzles.daily CHECKPOINT        rewrites static/puzzles.txt
"""

import asyncio
import json
import random
import sys
from collections import Counter
from pathlib import Path

from barpoint.engine import Engine, local_engine
from tools.puzzles.checking import Question, confirmed, game

TARGET = Path(__file__).resolve().parents[2] / "static" / "puzzles.txt"
COUNT = 105 * 7
MOST_PLAYS = {
    "points": 145,
    "hit": 130,
    "safety": 125,
    "back": 110,
    "kept": 60,
    "plan": 30,
    "shape": 20,
    "race": 35,
    "off": 15,
}
"""By the coach's main reason."""
MOST_CUBE_ACTIONS = {"double": 45, "roll": 35, "take": 40, "pass": 40}
MOST_GAMES = 8000
FIRST_TURN, FEWEST_PLAYS = 4, 5


def is_worth_a_day(question: Question) -> bool:
    """Past the opening, with a real choice, in a game that is still open."""
    decision = question.decision
    if question.turn < FIRST_TURN:
        return False
    if decision.verdict:
        return 0.6 < decision.verdict.chances.win < 0.9
    has_choice = len(decision.options) >= FEWEST_PLAYS or not question.state.position.has_contact
    return has_choice and 0.2 < question.plays.better.chances.win < 0.85


async def collect(engine: Engine, checkpoint: Path) -> list[tuple[int, str, str]]:
    """Each puzzle's game, topic and line. No two come from one game."""
    checkpoint.touch()
    found = [tuple(json.loads(line)) for line in checkpoint.read_text().splitlines()]
    room = Counter(MOST_PLAYS | MOST_CUBE_ACTIONS) - Counter(topic for _, topic, _ in found)

    def fits(question: Question) -> bool:
        return is_worth_a_day(question) and room[question.topic] > 0

    for number in range(found[-1][0] + 1 if found else 0, MOST_GAMES):
        if len(found) >= COUNT:
            break
        for glance in filter(fits, await game(engine, number)):
            question = await confirmed(engine, glance, fits)
            if question and all(line != question.line for *_, line in found):
                found.append((number, question.topic, question.line))
                room[question.topic] -= 1
                with checkpoint.open("a") as file:
                    print(json.dumps(found[-1]), file=file)
                break
    return found


def spread(found: list[tuple[int, str, str]]) -> list[str]:
    """Each topic comes at even intervals, give or take, so that neither a run nor a pattern gives an answer away."""
    rng, totals, seen, placed = random.Random(0), Counter(topic for _, topic, _ in found), Counter[str](), []
    for _, topic, line in found:
        placed.append(((seen[topic] + rng.random()) / totals[topic], line))
        seen[topic] += 1
    return [line for _, line in sorted(placed)]


if __name__ == "__main__":
    lines = spread(asyncio.run(collect(local_engine(), Path(sys.argv[1]))))
    TARGET.write_text("".join(f"{line}\n" for line in lines))
    print(f"Wrote {len(lines)} puzzles to {TARGET.name}.")
