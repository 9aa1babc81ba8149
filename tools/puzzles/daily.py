"""The daily puzzles: `static/puzzles.txt` has an XGID and its answer on each line."""

import random
from pathlib import Path

from barpoint.engine import Engine
from tools.puzzles.checking import Question, confirmed, game, still_holds

TARGET = Path(__file__).resolve().parents[2] / "static" / "puzzles.txt"
COUNT = 105 * 7
_PLAYS = {"points": 29, "hit": 26, "safety": 25, "back": 22, "kept": 12, "race": 7, "plan": 6, "shape": 4, "off": 3}
SHARES = _PLAYS | {"double": 9, "roll": 7, "take": 8, "pass": 8}
"""How often each topic comes. It is drawn by chance, so that no pattern gives an answer away."""
FIRST_TURN, FEWEST_PLAYS = 4, 5
MOST_GAMES_A_PUZZLE = 60


def is_worth_a_day(question: Question) -> bool:
    """Past the opening, with a real choice, in a game that is still open."""
    decision = question.decision
    if question.turn < FIRST_TURN:
        return False
    if decision.verdict:
        return 0.6 < decision.verdict.chances.win < 0.9
    has_choice = len(decision.options) >= FEWEST_PLAYS or not question.state.position.has_contact
    return has_choice and 0.2 < question.plays.best.chances.win < 0.85


async def new_puzzle(engine: Engine, rng: random.Random, games: list[list[Question]]) -> str:
    """On a topic drawn by chance. It takes its game out of `games`, so that no two puzzles come from one."""
    [topic] = rng.choices(list(SHARES), list(SHARES.values()))

    def fits(question: Question) -> bool:
        return is_worth_a_day(question) and question.topic == topic

    for index in range(len(games) + MOST_GAMES_A_PUZZLE):
        if index == len(games):
            games.append([each for each in await game(engine, rng.getrandbits(64)) if is_worth_a_day(each)])
        for glance in list(filter(fits, games[index])):
            games[index].remove(glance)
            if question := await confirmed(engine, glance, fits):
                del games[index]
                return question.line
    return await new_puzzle(engine, rng, games)


async def renew(engine: Engine, target: Path = TARGET, count: int = COUNT) -> int:
    """Keep each puzzle that holds on its day, replace the others, and fill the file. Returns how many are new."""
    lines = target.read_text().splitlines()
    wanted = [index for index in range(count) if index >= len(lines) or not await still_holds(engine, lines[index])]
    # Seeded by the file, a run plays other games than those that made the file.
    rng, games = random.Random("".join(lines)), list[list[Question]]()
    for index in wanted:
        while (line := await new_puzzle(engine, rng, games)) in lines:
            pass
        lines[index : index + 1] = [line]
        target.write_text("".join(f"{each}\n" for each in lines))
    return len(wanted)
