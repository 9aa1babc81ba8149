"""The puzzle of the day. Everyone has the same one on a date, by their own calendar."""

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from barpoint.components import puzzle
from barpoint.components.analysis import Extras
from barpoint.components.puzzle import Puzzle
from barpoint.errors import BarpointError
from barpoint.formats.ids.xgid import parse_xgid
from barpoint.msg import Msg
from barpoint.runtime.effects import copy, run, save, share
from barpoint.runtime.screen import Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.storage.puzzles import PUZZLES, read_puzzle_results, save_puzzle_result
from barpoint.text import local, sentences, t
from barpoint.text.figures import DAY, day
from barpoint.ui.icons import icon
from barpoint.ui.markup import NOTHING, Markup, button, h, link_button
from barpoint.ui.views import BoardView

TITLE = t("Puzzle of the day")
FIRST_DAY = 20818
"""31 December 2026, in days since 1970, has the first puzzle. After the last they begin again."""
_DAYS_SHOWN = 7


class Results(Msg):
    today: int
    by_day: Mapping[int, bool]


class ShareResult(Msg): ...


Message = Results | ShareResult | StoreChanged | puzzle.Message


@dataclass(frozen=True, slots=True)
class Model:
    opened: int
    """In milliseconds since 1970. The puzzle stays that day's past midnight."""
    puzzle: Puzzle
    results: Results

    @property
    def day(self) -> int:
        return local_day(self.opened)

    @property
    def is_answered(self) -> bool:
        return self.day in self.results.by_day


def local_day(now: int) -> int:
    return (now + 1000 * time.localtime(now // 1000).tm_gmtoff) // DAY


async def open_daily(services: Services, argument: str) -> Start:
    now, lines = services.device.now(), (await services.device.read_asset("puzzles.txt")).splitlines()
    asked, effects = puzzle.start(parse_xgid(lines[(local_day(now) - FIRST_DAY) % len(lines)].split()[0]))
    model = Model(now, asked, await _load(services))
    reveal = [run(lambda _: puzzle.Reveal())] * model.is_answered
    return Screen(update, view).start(model, *effects, *reveal)


async def _load(services: Services) -> Results:
    by_day = {}
    with suppress(BarpointError):  # The puzzle works in a browser that stores nothing.
        by_day = await read_puzzle_results(await services.store.library())
    return Results(local_day(services.device.now()), by_day)


async def _save(services: Services, day: int, is_right: bool) -> None:
    await save_puzzle_result(await services.store.library(), services.device.now(), day, is_right)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case StoreChanged(changes):
            return model, [run(_load).named("load")] * changes.touch(PUZZLES.store)
        case Results(today, by_day):
            return replace(model, results=Results(today, {**model.results.by_day, **by_day})), []
        case ShareResult():
            text, link = _result_text(model), shared.link_to("daily")
            copied = copy(f"{local(text)}\n{link}", t("Your result is copied."))
            return model, [share(text, link) if shared.can_share else copied]
    asked, effects = puzzle.update(model.puzzle, message, shared)
    if isinstance(message, puzzle.Marked) and not model.is_answered:
        is_right = not message.decision.grade
        results = Results(model.results.today, {**model.results.by_day, model.day: is_right})
        return Model(model.opened, asked, results), [*effects, save(_save, model.day, is_right)]
    return replace(model, puzzle=asked), effects


def _streak_text(model: Model) -> str:
    count = len(streak(model.results.by_day, model.day))
    return t("{count} day in a row.", "{count} days in a row.", count=count) if count > 1 else ""


def _result_text(model: Model) -> str:
    """It says nothing of the position."""
    by_day, date = model.results.by_day, day(model.opened)
    solved, missed = t("I solved Barpoint’s puzzle of {date}."), t("Barpoint’s puzzle of {date} beat me.")
    squares = "".join("🟩" if by_day[each] else "🟥" for each in streak(by_day, model.day)[-_DAYS_SHOWN:])
    return sentences((solved if by_day[model.day] else missed).fill(date=date), _streak_text(model), squares)


def view(model: Model, shared: Shared) -> BoardView:
    if model.results.today != model.day:
        onward = link_button(t("Today’s puzzle"), "daily", "primary")
    else:
        onward = button((icon("share"), t("Share result")), ShareResult(), kind="primary")
    extras = Extras(actions=link_button((icon("train"), t("More puzzles")), "train"))
    origin = sentences(_streak_text(model), not model.is_answered and t("Only your first answer counts."))
    board = puzzle.view(model.puzzle, shared.preferences, TITLE, onward, origin, extras)
    status = board.status or (_week(model) if model.puzzle.analysis else "")
    return replace(
        board, subtitle=day(model.opened), status=status, tools=board.tools if model.is_answered else NOTHING
    )


def _week(model: Model) -> Markup:
    by_day, marks = model.results.by_day, {True: ("solved", "✓"), False: ("missed", "✗"), None: (None, "")}
    days = (marks[by_day.get(each)] for each in range(model.day - _DAYS_SHOWN + 1, model.day + 1))
    week = h("span.week", (h("i", mark, class_=kind) for kind, mark in days), aria_hidden="true")
    result = t("Solved.") if by_day.get(model.day) else t("Missed.")
    return h("span.streak", week, " ", sentences(result, _streak_text(model) or t("Come back tomorrow.")))


def streak(results: Mapping[int, bool], today: int) -> range:
    """The days in a row on which the puzzle was answered. It is not broken until today is over."""
    end = first = today + (today in results)
    while first - 1 in results:
        first -= 1
    return range(first, end)
