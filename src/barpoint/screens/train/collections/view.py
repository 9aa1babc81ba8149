"""A collection's page: its diagrams, each with its note and the answers that were given to it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from barpoint.coach.collection import Collection
from barpoint.coach.decisions import action_label
from barpoint.coach.homework import Homework
from barpoint.coach.terms import grade
from barpoint.components.deck import positions_in
from barpoint.components.puzzle import caption
from barpoint.formats.fields import MAX_NAME_CHARS
from barpoint.rules.state import State
from barpoint.runtime.screen import Shared
from barpoint.screens.train.collections import model as m
from barpoint.screens.train.collections.model import Model
from barpoint.text import day, joined, listed, t
from barpoint.ui import gallery
from barpoint.ui.forms import field
from barpoint.ui.icons import icon, link_tool, menu_link, tool
from barpoint.ui.markup import Child, Markup, button, form, h, join, link_button
from barpoint.ui.seating import YOU
from barpoint.ui.verdict import badge
from barpoint.ui.views import Page


def view(model: Model, shared: Shared) -> Page:
    collection = model.collection
    positions = enumerate(islice(positions_in(collection.notes), model.shown), 1)
    items = (_item(model, shared, number, *each) for number, each in positions)
    is_stand_in = not (model.is_stored or model.is_pupil)
    body = h(
        "div.sections",
        h("p", t("This collection is stored in another browser, so its notes are not shown."))
        if is_stand_in
        else h("div.row", _buttons(model)),
        h("p.muted", _progress(model.own, collection)),
        bool(model.pupils) and h("section", h("h2", t("Homework")), h("ol.pupils", _pupils(model))),
        gallery.gallery(items, len(collection.notes) > model.shown),
    )
    return Page(collection.name, body, join(model.is_stored and tool("menu", t("Menu"), m.OpenMenu())), "collections")


def menu(model: Model) -> Page:
    key, has_positions = model.collection.id, bool(model.collection.notes)
    rows = (
        model.is_pupil and not model.shows_answers and button((icon("hint"), t("Show the answers")), m.ShowAnswers()),
        has_positions and menu_link("share", t("Share"), f"sendset={key}"),
        bool(model.own.answers) and menu_link("tick", t("Send my answers"), f"handin={key}"),
        has_positions and menu_link("download", t("Print"), f"print={key}"),
        menu_link("plus", t("Add a position…"), f"collect=&to={key}"),
        button((icon("editor"), t("Rename")), m.AskForName()),
        button((icon("delete"), t("Delete")), m.Delete()),
    )
    return Page(t("Menu"), h("div.menu", rows))


def rename_form(collection: Collection) -> Page:
    save = h("div.row", h("button.primary", t("Save"), type="submit"))
    return Page(t("Rename"), form(name_field(collection.name), save, on_submit=m.Rename))


def name_field(name: str = "") -> Markup:
    return field(t("Name of the collection"), "name", name, required=True, maxlength=MAX_NAME_CHARS, dir="auto")


def _buttons(model: Model) -> Child:
    key, answered, size = model.collection.id, len(model.own.answers), len(model.collection.notes)
    drill = t("Drill these") if not model.is_pupil or answered == size else t("Continue") if answered else t("Start")
    if not model.is_stored:
        keep = button(t("Keep for later"), m.Keep(f"collection={key}"))
        return button(drill, m.Keep(f"quiz={key}"), kind="primary", disabled=not size), keep
    if model.is_pupil:
        steps = [(drill, f"quiz={key}"), *[(t("Send my answers"), f"handin={key}")] * bool(answered)]
        steps = steps[::-1] if answered == size else steps
    else:
        steps = [(drill, f"quiz={key}"), (t("Share"), f"sendset={key}"), (t("Print"), f"print={key}")] * bool(size)
        steps.append((t("Add a position…"), f"collect=&to={key}"))
    return (link_button(label, route, "" if number else "primary") for number, (label, route) in enumerate(steps))


def _progress(homework: Homework, collection: Collection) -> str:
    if not homework.answers:
        return gallery.size_text(collection)
    (right, asked), left = homework.score, len(collection.notes) - len(homework.answers)
    return joined(
        " · ",
        asked > 0 and t("{right} of {asked} right", right=right, asked=asked),
        left > 0 and t("{count} not answered", count=left),
    )


def _pupils(model: Model) -> Iterator[Markup]:
    for each in model.pupils:
        name, details = each.heading.pupil, joined(" · ", _progress(each, model.collection), day(each.heading.when))
        remove = tool("delete", t("Remove {name}’s answers", name=name), m.RemovePupil(each.id))
        yield h("li", h("span", h("b", h("bdi", name)), " ", h("small", details)), remove)


def _item(model: Model, shared: Shared, number: int, xgid: str, state: State) -> Markup:
    diagram, title = gallery.diagram_of(state, shared.preferences), joined(" · ", str(number), caption(state))
    key, note = model.collection.id, model.collection.notes[xgid]
    if not model.is_open(xgid):
        quiz = f"quiz={key}&from={xgid}"
        return gallery.item(diagram, state, quiz if model.is_stored else m.Keep(quiz), title)
    tools = (
        link_tool("editor", t("Note"), f"collect={xgid}&to={key}"),
        tool("delete", t("Remove"), m.RemovePosition(xgid)),
    )
    can_edit = model.is_stored and (model.shows_answers or not model.is_pupil)
    more = note and h("p.written", note, dir="auto"), _answers(model, xgid), can_edit and h("div.item-tools", tools)
    return gallery.item(diagram, state, f"analyse={xgid}", title, more)


def _answers(model: Model, xgid: str) -> Child:
    """Each that was given, the best first, with who gave it."""
    sheets = [(each.heading.pupil, each) for each in model.pupils] + [(YOU, model.own)] * model.is_pupil
    names = defaultdict[tuple[str, str], list[str]](list)
    given = [(answer, name) for name, each in sheets if (answer := each.answers.get(xgid)) and answer.action]
    for answer, name in sorted(given, key=lambda pair: pair[0].loss):
        names[grade(answer.loss), answer.action].append(name)
    rows = (
        h("li", badge(mark), " ", h("b", h("bdi", action_label(action))), " ", h("bdi", listed(who)))
        for (mark, action), who in names.items()
    )
    return bool(names) and h("ul.given", rows)
