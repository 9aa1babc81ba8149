"""What the views share."""

from bisect import bisect_right

from barpoint.formats.notes import notes_of
from barpoint.jobs.review import Pass
from barpoint.rules.events import NextGame
from barpoint.screens.matches.match import model as m
from barpoint.screens.matches.match.model import Model
from barpoint.screens.matches.match.report import Report
from barpoint.storage.match_record import Kind
from barpoint.text import joined, percent, sentences, t
from barpoint.ui.charts import chances_chart
from barpoint.ui.markup import Child, Markup, button, h
from barpoint.ui.seating import Seating

LOST_PLAY = t("A play is missing from the record, so the rest of that game is not rated.")
_TABS = {m.REPLAY: t("Replay"), m.REVIEW: t("Review"), m.ANALYSIS: t("Analysis")}


def tabs(model: Model) -> Markup:
    buttons = (button(name, m.ShowTab(tab), aria_pressed=str(tab == model.tab).lower()) for tab, name in _TABS.items())
    return h("div.tabs.views", buttons, role="group", aria_label=t("Views of the match"))


def route_to_game(model: Model) -> str:
    """Empty unless the match can go on here."""
    record = model.record
    return "" if record.is_finished or record.kind is Kind.IMPORTED else f"{record.kind.route}={record.id}"


def drill_link(model: Model, kind: str = "") -> Child:
    """Somebody who was neither player drills the mistakes of both."""
    mistakes = model.report.mistakes.values() if model.report and model.report.is_complete else ()
    has_any = any(model.seat in (None, each.player) for each in mistakes)
    return has_any and h("a.button", t("Drill these"), href=f"#practice=match:{model.record.id}", class_=kind or None)


def progress_bar(report: Report) -> Markup:
    progress = report.progress
    bar: Child = None
    if progress.kind:
        is_first = progress.kind is Pass.FIRST
        label = joined(" · ", progress.kind.value, percent(progress.done / progress.total))
        toggle = button(
            t("Stop") if progress.is_running else t("Continue"),
            m.RunReview(False),
            kind="primary" * (is_first and not progress.is_running),
        )
        meter = h("label", label, h("progress", value=progress.done, max=progress.total))
        bar = h("div.working.reviewing" if is_first else "div.working", meter, toggle)
    elif progress.is_outdated:
        bar = h(
            "div.working", h("span", t("An earlier engine made this review.")), button(t("Update"), m.RunReview(True))
        )
    return h("div", bar, progress.problem and h("p.problem", progress.problem, role="alert"), id="work")


def chart(model: Model, report: Report, seating: Seating, current: int | None = None) -> Markup:
    """Of the whole match or, given an event's index, of its game."""
    log = model.record.match.events
    chances = {index: 1 - each if seating.bottom else each for index, each in report.winning_chances.items()}
    starts = [index for index, event in enumerate(log) if isinstance(event, NextGame)]
    span = range(len(log))
    if current is not None:
        game, edges = bisect_right(starts, current), [0, *starts, len(log)]
        span = range(edges[game], edges[game + 1])
    marks = {
        index: "mine" if decision.player == seating.bottom else "theirs"
        for index, decision in report.mistakes.items()
        if decision.grade == "blunder"
    }
    values = [chance for index, chance in chances.items() if index in span] or [0.5]
    course = t("From {least} to {most}, ending at {last}.").fill(
        least=percent(min(values)), most=percent(max(values)), last=percent(values[-1])
    )
    return chances_chart(chances, starts, marks, sentences(whose_chance(model, seating), course), span, current)


def whose_chance(model: Model, seating: Seating) -> str:
    if model.record.match.settings.length > 1:
        words = t("Your chance of winning the match."), t("{name}’s chance of winning the match.")
        return seating.about(seating.bottom, *words, t("The computer’s chance of winning the match."))
    words = t("Your chance of winning the game."), t("{name}’s chance of winning the game.")
    return seating.about(seating.bottom, *words, t("The computer’s chance of winning the game."))


def file_notes(model: Model, most_unfolded: int = 0) -> Child:
    """What was odd in the file that the match came from, or in its recording."""
    if model.record.later:
        correct = h("a", t("Correct it"), href=f"#record={model.record.id}")
        return h("p.caution", t("A turn in this recording no longer fits, so the match stops there."), " ", correct)
    notes = notes_of(model.record.match)
    summary = h("summary", t("{count} note on this file", "{count} notes on this file", count=len(notes)))
    paragraphs = (h("p", note) for note in notes)
    return bool(notes) and h("details.notes", summary, paragraphs, open=len(notes) <= most_unfolded)
