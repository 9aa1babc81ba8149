"""`#library`, or `#library=search=…&order=…&kind=…&state=…&size=…`."""

from dataclasses import replace
from functools import partial
from typing import assert_never

from barpoint.components import stats_prompts
from barpoint.runtime.effects import focus, open_dialog, run, save, set_address
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.matches.library import model as m
from barpoint.screens.matches.library.model import PAGE_SIZE, Message, Model, Query, listing
from barpoint.screens.matches.library.rows import Row
from barpoint.screens.matches.library.view import deletion_warning, match_menu, view
from barpoint.storage.match_record import Kind
from barpoint.storage.stats import read_stats
from barpoint.storage.summary import summary_of
from barpoint.text import t
from barpoint.ui.form_messages import ChangeField


async def open_library(services: Services, argument: str) -> Start:
    await services.store.flush()
    loaded = await _load(services, query := Query.of(argument))
    model = Model(query, loaded.stats, loaded.listing, query.is_arranged)
    return Screen(update, view).start(model, _watch(query))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, stats_prompts.Message):
        return model, stats_prompts.effects(message, shared.preferences)
    match message:
        case m.Loaded(stats, rows):
            return replace(model, stats=stats, listing=rows), []
        case ChangeField(name, value):
            return _ask(model, model.query.changed(name, value))
        case m.ToggleFilters():
            return replace(model, shows_filters=not model.shows_filters), []
        case m.ShowAll():
            model, effects = _ask(model, Query())
            return model, [*effects, focus("#query")]
        case m.ShowMore():
            shown = len(model.listing.rows)  # A long list grows by more at a time.
            return _ask(model, model.query._replace(size=shown + min(max(shown // 2, PAGE_SIZE), 5 * PAGE_SIZE)))
        case m.OpenMenu(match_id):
            return model, [run(_find, match_id).named("menu")]
        case m.MenuLoaded(record):
            row = _row(model, record.id) or Row(summary_of(record), shared.preferences)
            return model, [open_dialog(match_menu(row, record))]
        case m.Delete(match_id, is_confirmed):
            if not (doomed := _row(model, match_id)):
                return model, []
            if doomed.summary.kind is Kind.FRIEND and not (doomed.summary.is_finished or is_confirmed):
                return model, [open_dialog(deletion_warning(match_id))]
            return model, [save(_delete, match_id, doomed.title)]
    assert_never(message)


def _ask(model: Model, query: Query) -> Next[Model, Message]:
    return replace(model, query=query), [set_address(query.route), _watch(query)]


def _row(model: Model, match_id: str) -> Row | None:
    return next((row for row in model.listing.rows if row.summary.id == match_id), None)


async def _load(services: Services, query: Query) -> m.Loaded:
    stats = await read_stats(await services.store.library(), services.preferences.screen_names)
    return m.Loaded(stats, await listing(stats.summaries, query, services.preferences))


def _watch(query: Query) -> Effect[m.Loaded]:
    return stats_prompts.watch(partial(_load, query=query))


async def _find(services: Services, match_id: str) -> m.MenuLoaded:
    return m.MenuLoaded(await services.store.find(match_id))


async def _delete(services: Services, match_id: str, title: str) -> None:
    undelete = await services.store.delete(match_id)

    async def undo() -> None:
        await undelete()
        services.display.say(t("{match} is back in the library.", match=title))

    services.toast(t("Deleted {match}.", match=title), t("Undo"), undo)
    services.display.focus("#toast button")  # The row that had the focus is gone, and Undo is far away.
