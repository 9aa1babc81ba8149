"""`import`, or `import=<the text of a match>`. It shows an import that is under way, or that ended unseen."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import assert_never

from barpoint.formats.codepages import ENCODINGS
from barpoint.formats.kinds import holds_a_match
from barpoint.jobs.imports.job import ImportJob
from barpoint.runtime.effects import close_dialog, focus, go, run, save, say, toast
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.matches.importing import model as m
from barpoint.screens.matches.importing.arrivals import is_link_or_id
from barpoint.screens.matches.importing.model import Message, Model
from barpoint.screens.matches.importing.view import view
from barpoint.text import t
from barpoint.ui.form_messages import Submit

_MORE_LISTED = 100


async def open_import(services: Services, argument: str) -> Start:
    job = services.job(ImportJob)
    if not job.is_unseen:
        job.clear()
    job.take([argument] if argument else [])
    return Screen(update, view).start(Model(job.state), run(_watch))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case m.Progressed(state):
            if model.state.is_running and not state.is_running and state.only_match and not state.assumption:
                return Model(state), [close_dialog(), go(f"replay={state.only_match}"), say(state.summary)]
            return replace(model, state=state, is_pasting=model.is_pasting and not state.is_running), []
        case m.ShowPasteBox():
            return replace(model, is_pasting=True), [focus("#sheet textarea")]
        case Submit(fields):
            return model, [run(_import_text, fields["text"])] if fields["text"].strip() else []
        case m.UseEncoding(fields):
            name = fields["encoding"]
            return model, [run(lambda services: services.job(ImportJob).use_encoding(name))] * (name in ENCODINGS)
        case m.Answer(index, replaces):
            asked = [
                number
                for number, report in enumerate(model.state.reports)
                if report.question and index in (None, number) and (report.question.can_replace or not replaces)
            ]
            return model, [save(lambda services: services.job(ImportJob).answer(asked, replaces))]
        case m.ListMore():
            return replace(model, listed=model.listed + _MORE_LISTED), []
        case m.Stop():
            return model, [run(lambda services: services.job(ImportJob).stop())]
        case m.ReviewThese():
            ids = model.state.new_matches
            begun = t("Reviewing {count} match…", "Reviewing {count} matches…", count=len(ids))
            return model, [save(_review, ids), close_dialog(), go("library"), toast(begun)]
    assert_never(message)


async def _watch(services: Services) -> AsyncIterator[Message]:
    async for state in services.job(ImportJob).watch():
        yield m.Progressed(state)


def _import_text(services: Services, text: str) -> Message | None:
    if is_link_or_id(services, text) and not holds_a_match(text):
        services.go(f"open={text}")
        return None
    job = services.job(ImportJob)
    job.take([text])
    return m.Progressed(job.state)


async def _review(services: Services, ids: list[str]) -> None:
    def start() -> None:
        from barpoint.jobs.reviews import Reviews

        services.job(Reviews).review_these(ids)

    await services.device.late(start)
    # Where no others wait, this is Review all, which shows its progress, can be stopped and outlasts a reload.
    if {each.id for each in await (await services.store.library()).summaries() if each.awaits_review} <= set(ids):
        services.set_preferences({"reviews_all": True})
