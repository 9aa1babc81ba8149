"""The addresses that open a match: `<view>=<id>`, then perhaps `&at=<index in the log>` and the filter."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from barpoint.errors import BarpointError
from barpoint.formats.links.match import parse_link
from barpoint.jobs.reviews import Reviews
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.matches.match.board_view import board_view
from barpoint.screens.matches.match.model import ANALYSIS, REPLAY, REVIEW, MistakeFilter, Model, stops_of
from barpoint.screens.matches.match.report import report_of
from barpoint.screens.matches.match.review_view import review_view
from barpoint.screens.matches.match.update import arrive, read_summary, stop_for, update, watch_review
from barpoint.session.starting import parse_query
from barpoint.storage.imports import import_match, imported
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.summary import seat_of
from barpoint.text import listed, t
from barpoint.ui.views import View


async def open_match(tab: str, services: Services, argument: str) -> Start:
    match_id, _, query = argument.partition("&")
    model, parameters = await _load(services, tab, await services.store.find(match_id)), parse_query(query)
    chosen = [parameters.get(name, "") for name in MistakeFilter._fields]
    model = replace(model, filter=MistakeFilter(*(value * (value in ("0", "1", "both", "on")) for value in chosen)))
    if model.is_position:  # It is drawn as XG showed it.
        is_flipped = model.seating(services.preferences).bottom == 1
        return _start(services, replace(model, at=len(model.stops) - 1, is_flipped=is_flipped))
    at = parameters.get("at", "")
    return _start(services, replace(model, at=stop_for(model, int(at[:9]))) if at.isdecimal() else model)


open_replay, open_review, open_analysis = (partial(open_match, tab) for tab in (REPLAY, REVIEW, ANALYSIS))


async def open_link(services: Services, argument: str) -> Start:
    """`#match=<link>`: a match that someone sent. Opening the same link again keeps no second copy."""
    store, match, now = services.store, parse_link(argument), services.device.now()
    try:
        await store.flush()
        result = await import_match(await store.library(), match, now)
    except BarpointError as error:
        services.warn(error)
        store.begin(record := imported(match, now))
    else:
        record = result.record
        if result.conflict:
            what = listed(each.value for each in result.conflict.differences)
            services.toast(
                t("You have another copy of this match, and both are kept. They differ in {what}.", what=what)
            )
    model = await _load(services, REPLAY, record)
    # A finished match is sent to be watched from its start; an unfinished one, to show where it stands.
    return _start(services, model if record.is_finished else replace(model, at=len(model.stops) - 1))


def view(model: Model, shared: Shared) -> View:
    if model.tab == REVIEW and model.report:
        return review_view(model, model.report, shared)
    return board_view(model, shared)


async def _load(services: Services, tab: str, record: MatchRecord) -> Model:
    summary = await read_summary(services, record)
    seat = seat_of(summary, services.preferences.screen_names)
    has_answered = seat is not None or summary.chosen_seat is not None
    model = Model(record, await stops_of(record.match), tab, seat=seat, asks_seat=not has_answered)
    with suppress(BarpointError):
        model = replace(model, annotations=await (await services.store.library()).annotations(record))
    try:
        return replace(model, report=report_of(await services.job(Reviews).job(record.id)))
    except BarpointError:
        if tab != REPLAY:
            raise
        return model


def _start(services: Services, model: Model) -> Start:
    model, effects = arrive(model, services.preferences)
    watch = run(watch_review, model.record.id, starts=model.tab != REPLAY).named("review")
    return Screen(update, view).start(model, *effects, *([watch] if model.report else []))
