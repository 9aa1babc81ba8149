"""Stepping through the match, and following its review."""

from bisect import bisect_left, bisect_right
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import assert_never

from barpoint.coach.decisions import Decision
from barpoint.components import analysis
from barpoint.errors import BarpointError
from barpoint.jobs.reviews import Reviews
from barpoint.runtime.effects import animate, go, open_dialog, run, save, say, scroll_to_top, set_address
from barpoint.runtime.screen import Effect, Next, Shared, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.matches.match import model as m
from barpoint.screens.matches.match.board_view import caption, menu
from barpoint.screens.matches.match.model import ANALYSIS, REPLAY, REVIEW, Message, Model, ReviewChanged, SeatRead
from barpoint.screens.matches.match.report import Report, report_of
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import MATCHES, SEATS, SETTINGS
from barpoint.storage.preferences import Preferences
from barpoint.storage.stats import choose_seat
from barpoint.storage.summary import Summary, seat_of, summary_of
from barpoint.text import listed, sentences, t
from barpoint.ui.actions import Swipe
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.move_list import Show
from barpoint.ui.scene import frames_of
from barpoint.ui.stepper import Step, StepGame


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    preferences = shared.preferences
    if isinstance(message, analysis.Message):
        if model.analysis is None:
            return model, []
        shown, effects = analysis.update(model.analysis, message)
        return replace(model, analysis=shown), effects
    if isinstance(message, m.Stepping):
        if model.tab == REVIEW:
            return model, [go(model.route(ANALYSIS, message.number or 0))] if isinstance(message, Show) else []
        return _step(model, message, preferences)
    if isinstance(message, m.Reviewing):
        return _update_review(model, message, preferences)
    match message:
        case m.ShowTab(tab):
            return _show_tab(model, tab, preferences)
        case m.Flip():
            return replace(model, is_flipped=not model.is_flipped), []
        case m.OpenMenu():
            return model, [open_dialog(menu(model, shared))]
    assert_never(message)


def stop_for(model: Model, index: int) -> int:
    """The stop that shows an event. Only the analysis board stops at a no-double that was right."""
    stops = model.stops
    first = min(bisect_left(stops, index, key=lambda stop: stop.number), len(stops) - 1)
    if stops[first].number == index and (model.tab == ANALYSIS or model.is_stepped_to(first)):
        return first
    last = max(bisect_right(stops, index, key=lambda stop: stop.number) - 1, 0)
    return last if model.is_stepped_to(last) else last - 1


def arrive(model: Model, preferences: Preferences) -> Next[Model, Message]:
    """The analysis of the stop on show, if this view has one."""
    index, decision = model.stop.number, model.decision
    if index in model.mistakes:
        model = replace(model, last_mistake=index)
    if model.tab != ANALYSIS or decision is None:
        return replace(model, analysis=None), analysis.stop()
    deepen = partial(_deepen, model.record.id, index)
    shown, effects = analysis.start(decision.state, preferences, decision, model.analysis, deepen)
    return replace(model, analysis=shown), effects


def _step(model: Model, message: m.Stepping, preferences: Preferences) -> Next[Model, Message]:
    stops, is_next = model.stops, False
    match message:
        case Show(index):
            at = stop_for(model, index or 0)
        case m.Scrub(_, value):
            at = min(int(value), len(stops) - 1)
            at = at if model.is_stepped_to(at) else at + (1 if at > model.at else -1)
        case Step() | Swipe():
            is_next = message.by > 0 if isinstance(message, Step) else message.forward
            onward = range(model.at + 1, len(stops)) if is_next else range(model.at - 1, -1, -1)
            at = next(filter(model.is_stepped_to, onward), model.at)
        case StepGame(by):
            game = model.stop.state.game + 1 if by > 0 else stops[max(model.at - 1, 0)].state.game
            at = next((at for at, stop in enumerate(stops) if stop.state.game == game), len(stops) - 1)
        case m.StepMistake(by):
            mistake = model.next_mistake(by)
            at = model.at if mistake is None else stop_for(model, mistake)
        case _:
            assert_never(message)
    if at == model.at or model.is_position:
        return model, []
    model, effects = arrive(replace(model, at=at), preferences)
    seating, moment = model.seating(preferences), model.stop.moment
    frames = frames_of(moment, seating.bottom)[1:] if moment and is_next and model.tab == REPLAY else []
    verdict = analysis.spoken(model.analysis) if model.analysis else ""
    words = sentences(caption(model, seating), verdict, *model.comments(at))
    scroll = [] if isinstance(message, m.Scrub) else [scroll_to_top("#panel, .study")]
    return model, [*effects, *([animate(frames)] if frames else []), say(words), set_address(model.address), *scroll]


def _show_tab(model: Model, tab: str, preferences: Preferences) -> Next[Model, Message]:
    starts_review = model.tab == REPLAY and tab != REPLAY
    model = replace(model, tab=tab)
    if tab == ANALYSIS and model.at == 0 and model.mistakes:
        model = replace(model, at=stop_for(model, next(iter(model.mistakes))))
    model, effects = arrive(model, preferences)
    watch = [run(watch_review, model.record.id, starts=True).named("review")] * starts_review
    return model, [*effects, *watch, set_address(model.address), scroll_to_top("#page, #panel")]


def _update_review(model: Model, message: m.Reviewing, preferences: Preferences) -> Next[Model, Message]:
    record = model.record
    match message:
        case ChangeField(name, value):
            model = replace(model, filter=model.filter._replace(**{name: value}), last_mistake=None)
            return model, [set_address(model.address)]
        case m.ChooseSeat(_, value):
            seat = int(value) if value else None
            return replace(model, seat=seat, has_answered=True), [save(_save_seat, record, seat)]
        case StoreChanged(changes):
            reopen: Effect[Message] = run(_reopen_if_changed, record, model.address)
            reread: Effect[Message] = run(_read_seat, record).named("seat")
            seat_may_differ = changes.touch(SEATS, record.id) or changes.touch(SETTINGS)
            return model, [reopen] * changes.touch(MATCHES, record.id) + [reread] * seat_may_differ
        case m.SeatRead(seat):
            return replace(model, seat=seat), []
        case m.RunReview(updates):
            return model, [run(_run_review, record.id, updates)]
        case m.ReviewChanged(report):
            return _follow(model, report, preferences)
    assert_never(message)


def _follow(before: Model, report: Report, preferences: Preferences) -> Next[Model, Message]:
    model = replace(before, report=report)
    has_finished = report.is_complete and before.report is not None and not before.report.is_complete
    finished = say(t("The review is finished.") if has_finished else "")
    if (decision := model.decision) is before.decision:
        return model, [finished]
    if model.analysis and decision:
        shown, requests = analysis.follow(model.analysis, decision)
        return replace(model, analysis=shown), [*requests, finished]
    model, effects = arrive(model, preferences)
    return model, [*effects, finished]


async def watch_review(services: Services, match_id: str, starts: bool) -> AsyncIterator[ReviewChanged]:
    reviews = services.job(Reviews)
    job = await (reviews.open if starts else reviews.job)(match_id)
    async for _ in job.watch():
        yield ReviewChanged(report_of(job))


async def _run_review(services: Services, match_id: str, updates: bool) -> None:
    job = await services.job(Reviews).job(match_id)
    job.update() if updates else job.toggle()


async def _deepen(match_id: str, index: int, services: Services, depth: int) -> Decision:
    return await (await services.job(Reviews).job(match_id)).deepen(index, depth)


async def read_summary(services: Services, record: MatchRecord) -> Summary:
    with suppress(BarpointError):  # With storage blocked, a match can still be watched and reviewed.
        for summary in await (await services.store.library()).summaries():
            if summary.id == record.id:
                return summary
    return summary_of(record)


async def _read_seat(services: Services, record: MatchRecord) -> SeatRead:
    return SeatRead(seat_of(await read_summary(services, record), services.preferences.screen_names))


async def _reopen_if_changed(services: Services, record: MatchRecord, route: str) -> None:
    """An import can be corrected, or scored in another way, while it is on show."""
    with suppress(BarpointError):
        if record.kind is Kind.IMPORTED and (await services.store.find(record.id)).match != record.match:
            services.go(route, replace=True)


async def _save_seat(services: Services, record: MatchRecord, seat: int | None) -> None:
    await services.store.flush()
    library, before = await services.store.library(), services.preferences.screen_names
    names = await choose_seat(library, await read_summary(services, record), seat, before, services.device.now())
    if names != before:  # It affects other matches too, so say so.
        services.set_preferences({"screen_names": names})
        services.toast(t("Your screen names: {names}", names=listed(names)))
