"""`import`, or `import=<the text of a match>`: where files come in, and what became of each.

It shows an import that is under way, or that ended unseen.
"""

from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.formats.codepages import ENCODINGS, Assumption
from barpoint.formats.kinds import holds_a_match
from barpoint.jobs.imports.job import ImportJob
from barpoint.jobs.imports.reports import ImportState, Report, Status
from barpoint.msg import Msg
from barpoint.runtime.effects import close_dialog, focus, go, run, save, say, toast
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.matches.importing.arrivals import is_link_or_id
from barpoint.text import listed, t
from barpoint.ui.form_messages import Submit
from barpoint.ui.forms import picker, select
from barpoint.ui.markup import Child, Markup, button, form, h, join, link_button
from barpoint.ui.views import Page

_FIRST_LISTED, _MORE_LISTED = 30, 100
_MOST_NOTES = 8
_LONGEST_PASTE_SHOWN = 1_000_000


@dataclass(frozen=True, slots=True)
class Model:
    state: ImportState
    is_pasting: bool = False
    listed: int = _FIRST_LISTED


class Progressed(Msg):
    state: ImportState


class ShowPasteBox(Msg): ...


class UseEncoding(Msg):
    fields: Mapping[str, str]


class Answer(Msg):
    """The question in one report or, with no index, in all."""

    index: int | None
    replaces: bool


class ListMore(Msg): ...


class Stop(Msg): ...


class ReviewThese(Msg): ...


Message = Progressed | ShowPasteBox | Submit | UseEncoding | Answer | ListMore | Stop | ReviewThese


async def open_import(services: Services, argument: str) -> Start:
    job = services.job(ImportJob)
    if not job.is_unseen:
        job.clear()
    job.take([argument] if argument else [])
    return Screen(update, view).start(Model(job.state), run(_watch))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case Progressed(state):
            if model.state.is_running and not state.is_running and state.only_match and not state.assumption:
                return Model(state), [close_dialog(), go(f"replay={state.only_match}"), say(state.summary)]
            return replace(model, state=state, is_pasting=model.is_pasting and not state.is_running), []
        case ShowPasteBox():
            return replace(model, is_pasting=True), [focus("#sheet textarea")]
        case Submit(fields):
            return model, [run(_import_text, fields["text"])] if fields["text"].strip() else []
        case UseEncoding(fields):
            name = fields["encoding"]
            return model, [run(lambda services: services.job(ImportJob).use_encoding(name))] * (name in ENCODINGS)
        case Answer(index, replaces):
            asked = [
                number
                for number, report in enumerate(model.state.reports)
                if report.question and index in (None, number) and (report.question.can_replace or not replaces)
            ]
            return model, [save(lambda services: services.job(ImportJob).answer(asked, replaces))]
        case ListMore():
            return replace(model, listed=model.listed + _MORE_LISTED), []
        case Stop():
            return model, [run(lambda services: services.job(ImportJob).stop())]
        case ReviewThese():
            ids = model.state.new_matches
            begun = t("Reviewing {count} match…", "Reviewing {count} matches…", count=len(ids))
            return model, [save(_review, ids), close_dialog(), go("library"), toast(begun)]
    assert_never(message)


async def _watch(services: Services) -> AsyncIterator[Message]:
    async for state in services.job(ImportJob).watch():
        yield Progressed(state)


def _import_text(services: Services, text: str) -> Message | None:
    if is_link_or_id(services, text) and not holds_a_match(text):
        services.go(f"open={text}")
        return None
    job = services.job(ImportJob)
    job.take([text])
    return Progressed(job.state)


async def _review(services: Services, ids: list[str]) -> None:
    def start() -> None:
        from barpoint.jobs.reviews import Reviews

        services.job(Reviews).review_these(ids)

    await services.device.late(start)
    # Where no others wait, this is Review all, which shows its progress, can be stopped and outlasts a reload.
    if {each.id for each in await (await services.store.library()).summaries() if each.awaits_review} <= set(ids):
        services.set_preferences({"reviews_all": True})


def view(model: Model, shared: Shared) -> Page:
    return Page(t("Import"), _progress(model.state) if model.state.is_running else _finished(model))


def _progress(state: ImportState) -> Markup:
    """Within one file there is no telling how much is left."""
    bar = h("progress", value=state.files_done, max=state.files) if state.files > 1 else h("progress")
    return join(
        h("p.outcome", t("Importing…"), role="status", id="import-status"),
        h("label.progress", state.summary or t("Reading…"), bar),
        h("div.row", button(t("Stop"), Stop())),
    )


def _finished(model: Model) -> Markup:
    state, is_pasting = model.state, model.is_pasting or bool(model.state.refused_text)
    has_gained = any(report.status is not Status.FAILED for report in state.reports)
    ways = (
        picker(
            t("Choose more files") if has_gained else t("Choose files"), "" if has_gained or is_pasting else "primary"
        ),
        not state.reports and picker(t("Choose a folder"), takes_folder=True),
        not is_pasting and button(t("Paste text"), ShowPasteBox()),
    )
    return join(
        h("p.outcome", state.summary, role="status", id="import-status"),
        state.assumption and _encodings(state.assumption),
        _all_answers(state),
        _reports(state, model.listed) if state.reports else not is_pasting and _invitation(),
        is_pasting and _paste_box(state.refused_text),
        h("div.row.ways", ways),
        has_gained and h("div.row.pinned", _next_steps(state.new_matches)),
    )


def _invitation() -> Markup:
    kinds = t(
        "Bring your matches from eXtreme Gammon, Backgammon Galaxy, Backgammon Studio, OpenGammon, PlayStrategy, "
        "GNU Backgammon and others. They never leave this device."
    )
    return h("div.dropzone", h("b", t("Drop match files, a folder or a zip anywhere on the page")), h("p.muted", kinds))


def _next_steps(new: list[str]) -> Child:
    library = h("a.button" if new else "a.button.primary", t("See all matches"), href="#library")
    if len(new) == 1:
        return h("a.button.primary", t("Review it"), href=f"#review={new[0]}"), library
    review = t("Review this {count}", "Review these {count}", count=len(new))
    return bool(new) and button(review, ReviewThese(), kind="primary"), library


def _paste_box(text: str) -> Markup:
    kept = text if len(text) <= _LONGEST_PASTE_SHOWN else ""
    manner = {"wrap": "off", "spellcheck": "false", "dir": "ltr"}
    # The browser drops a line break that comes first.
    box = h("textarea.match-text", "\n", kept, name="text", rows=6, required=True, **manner)
    return form(
        h("label.field", h("span", t("The text of a match")), box),
        h("div.row", h("button.primary", t("Import"), type="submit")),
        on_submit=Submit,
        id="pasting",
        class_="pasting",
    )


def _encodings(assumption: Assumption) -> Markup:
    """Each choice shows what it makes of one word."""
    options = {key: f"{assumption.sample.decode(key, 'replace')} · {label}" for key, label in ENCODINGS.items()}
    choice = select(t("If a name looks wrong, choose the right spelling"), "encoding", options, assumption.encoding)
    return form(choice, h("button", t("Use it"), type="submit"), on_submit=UseEncoding, class_="encoding")


def _all_answers(state: ImportState) -> Child:
    count = sum(bool(report.question and report.question.can_replace) for report in state.reports)
    differ = t("{count} differs from a match that you had.", "{count} differ from matches that you had.", count=count)
    answers = button(t("Keep all"), Answer(None, False)), button(t("Replace the old ones"), Answer(None, True))
    return count > 1 and h("div.all-answers", h("p", differ), h("div.row", answers))


def _reports(state: ImportState, most: int) -> Markup:
    """What needs attention comes first."""
    ranked = sorted(
        enumerate(state.reports),
        key=lambda each: (not each[1].question, each[1].status is not Status.FAILED, not each[1].notes),
    )
    more = len(ranked) > most and h("li.row", button(t("Show more"), ListMore()))
    return h("ul.reports", (_report(*each) for each in ranked[:most]), more, aria_label=t("Files"))


def _report(index: int, report: Report) -> Markup:
    kind = "failed" if report.status is Status.FAILED else "noted" if report.notes or report.question else "fine"
    unlisted = len(report.notes) - _MOST_NOTES
    rest = t("There is {count} more note.", "There are {count} more notes.", count=unlisted)
    news = report.news or (report.status is Status.KNOWN and t("It was here already."))
    title = report.players and h("a", _versus(report.players), href=f"#replay={report.match_id}")
    # Money is the one thing that a site's file can fail to say.
    may_be_misscored = report.players and report.notes and not report.length and not report.is_position
    return h(
        f"li.{kind}",
        h("div", h("b", title or h("bdi", report.name)), title and h("small", h("bdi", report.name))),
        news and h("p", news),
        (h("p.remark", note) for note in (*report.notes[:_MOST_NOTES], *[rest] * (unlisted > 0))),
        bool(may_be_misscored) and link_button(t("Change the scoring…"), f"scoring={report.match_id}", "quiet"),
        _question(index, report),
    )


def _question(index: int, report: Report) -> Child:
    if not (question := report.question):
        return None
    words = t(
        "You have another version of this match, {match}. They differ in {differences}. Both are kept for now.",
        match=_versus(question.players),
        differences=listed(each.value for each in question.differences),
    )
    answers = (
        button(t("Keep both"), Answer(index, False)),
        question.can_replace and button(t("Replace the old one"), Answer(index, True)),
    )
    return h("p", words), h("div.row", answers)


def _versus(names: tuple[str, str]) -> str:
    return t("{near} v {far}", near=names[0], far=names[1])
