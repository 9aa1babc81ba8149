"""An analysis in a few words, and in full as plain text."""

from collections.abc import Sequence
from dataclasses import astuple

from barpoint.coach.reference import cube_action
from barpoint.components.analysis import rollouts
from barpoint.components.analysis.model import Analysis
from barpoint.components.analysis.table import CHANCES, DEPTH, Row, margin_text, rows_of
from barpoint.engine.answers import Chances
from barpoint.formats.ids.xgid import make_xgid
from barpoint.rules.position import BAR, OFF, Position, across, pips
from barpoint.rules.state import Phase
from barpoint.text import joined, local, percent, sentences, signed, t
from barpoint.ui import verdict
from barpoint.ui.question import stakes, task

_STACK = 5
_MOST_PLAYS = 5


def heading(model: Analysis) -> str:
    decision = model.decision
    if decision is None:
        if model.is_searching:
            return t("Thinking…")
        if model.state.phase is Phase.OVER:
            return t("The game is over.")
        return t("No checker can move.") if model.state.dice else t("Winning chances")
    if model.was_played:
        return verdict.headline(decision, model.shows_figures)
    if decision.verdict and not decision.state.offers:
        return cube_action(decision.verdict).label
    return t("Best: {play}", play=decision.name_of(decision.best))


def other_play_text(model: Analysis) -> str:
    """Which play the reasons call "your play", where it is not the one that was made."""
    other, decision = model.explained, model.decision
    if not (other and decision) or other.verdict or (model.was_played and other.chosen == decision.chosen):
        return ""
    return t("If you play {play}:", play=other.name_of(other.chosen))


def spoken(model: Analysis) -> str:
    """For screen readers."""
    if model.decision and model.was_played:
        return sentences(verdict.spoken(model.decision, model.shows_figures), *model.reasons)
    return heading(model)


def analysis_as_text(model: Analysis) -> str:
    """For a forum that sets it in a fixed width. It names nobody. X is the player who must decide."""
    state, rollout = model.state, model.tools.rollout
    position = state.seen_by(state.actor)
    parts = [
        [make_xgid(state, state.actor)],
        _board(position),
        [_count("X", position), _count("O", position.turned()), stakes(state), task(state)],
        [heading(model), *_rows(rows_of(model, _MOST_PLAYS)), *([_chances(model.chances)] if model.chances else [])],
        list(filter(None, (other_play_text(model), *model.reasons))),
    ]
    if rollout and rollout.played:
        title = joined(" · ", t("Rollout"), rollouts.title(rollout))
        parts.append([title, *_rows(rollouts.rows_of(rollout)), rollouts.certainty_text(rollout)])
    parts.append(["Barpoint"])  # not for players
    return "\n\n".join("\n".join(local(line).rstrip() for line in part) for part in parts if part)


def _count(letter: str, position: Position) -> str:
    side, count = position.mover, pips(position.mover)
    counts = (
        t("{pips} pip", "{pips} pips", count=count, pips=count),
        side[BAR] > 0 and t("{checkers} on the bar", checkers=side[BAR]),
        side[OFF] > 0 and t("{checkers} off", checkers=side[OFF]),
    )
    return sentences(f"{letter}:", joined(", ", *counts))


def _rows(rows: Sequence[Row]) -> list[str]:
    best, written = next((row.equity for row in rows if row.is_best), 0), []
    width = max((len(local(row.name)) for row in rows), default=0)
    for row in rows:
        gap = "" if row.is_best else joined("", "(", signed(row.equity - best), ")")
        depth = row.depth is not None and sentences(DEPTH, str(row.depth))
        figures = (local(row.name).ljust(width), signed(row.equity), local(gap).ljust(8), margin_text(row.margin))
        written.append(joined("  ", *figures, depth, row.note))
        if row.chances:
            written.append(joined("", "    ", _chances(row.chances)))
    return written


def _chances(chances: Chances) -> str:
    shares = zip(CHANCES, astuple(chances), strict=True)
    return joined("  ", *(sentences(name, percent(share, 1)) for name, share in shares))


def _board(position: Position) -> list[str]:
    def checker(letter: str, count: int, height: int) -> str:
        return f"{count:^3}" if count > _STACK == height + 1 else f" {letter} " if count > height else "   "

    def cell(point: int, height: int) -> str:
        own, other = position.mover[point], position.opponent[across(point)]
        return checker("X" if own else "O", own or other, height)

    def row(points: range, height: int, letter: str, on_bar: int) -> str:
        left, right = ("".join(cell(point, height) for point in half) for half in (points[:6], points[6:]))
        return f"|{left}|{checker(letter, on_bar, height)}|{right}|"

    def edge(points: range) -> str:
        left, right = ("".join(f"{point:->2}-" for point in half) for half in (points[:6], points[6:]))
        return f"+{left}+---+{right}+"

    top, bottom = range(13, 25), range(12, 0, -1)
    return [
        edge(top),
        *(row(top, height, "X", position.mover[BAR]) for height in range(_STACK)),
        row(top, 99, "", 0),
        *(row(bottom, height, "O", position.opponent[BAR]) for height in reversed(range(_STACK))),
        edge(bottom),
    ]
