"""`scoring=<id>`: changes how an imported match is scored, where its file said something else than was played."""

from dataclasses import dataclass, replace
from typing import Any, assert_never

from barpoint.errors import BarpointError
from barpoint.formats.scoring import rescored
from barpoint.jobs.reviews import Reviews
from barpoint.msg import Msg
from barpoint.rules.state import Settings
from barpoint.runtime.effects import close_dialog, save
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.storage.imports import edit_match
from barpoint.storage.match_record import Kind
from barpoint.text import t
from barpoint.ui.form_messages import ChangeField, Failed, Submit
from barpoint.ui.forms import field, problem, segments, switch
from barpoint.ui.keys import latin_digits
from barpoint.ui.markup import form, h
from barpoint.ui.views import Page

_USUAL_LENGTH = "7"


@dataclass(frozen=True, slots=True)
class Model:
    match_id: str
    stored: Settings
    kind: str
    length: str
    crawford: bool
    jacoby: bool
    beavers: bool
    error: BarpointError | None = None

    def settings(self) -> Settings:
        if self.kind == "money":
            return replace(self.stored, length=0, crawford=True, jacoby=self.jacoby, beavers=self.beavers)
        length = latin_digits(self.length).strip()
        if not (length.isdecimal() and len(length) < 6 and int(length)):
            raise BarpointError(t("Give the length as a number of points, such as 7."))
        return replace(self.stored, length=int(length), crawford=self.crawford, jacoby=False, beavers=False)


class Saved(Msg): ...


Message = ChangeField | Submit | Saved | Failed


async def open_scoring(services: Services, argument: str) -> Start:
    record = await services.store.find(argument)
    if record.kind is not Kind.IMPORTED:
        raise BarpointError(t("Only an imported match can be scored in another way."))
    old = record.match.settings
    kind, length = ("match", str(old.length)) if old.length else ("money", _USUAL_LENGTH)
    return Screen(update, view).start(Model(record.id, old, kind, length, old.crawford, old.jacoby, old.beavers))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(name, value):
            fields: dict[str, Any] = {name: value if name in ("kind", "length") else bool(value)}
            return replace(model, **fields, error=None), []
        case Submit():
            return model, [save(_save, model).on_error(Failed)]
        case Saved():
            return model, [close_dialog()]
        case Failed(error):
            return replace(model, error=error), []
    assert_never(message)


async def _save(services: Services, model: Model) -> Saved:
    settings, library = model.settings(), await services.store.library()
    await edit_match(library, model.match_id, lambda match: rescored(match, settings))
    services.job(Reviews).review_these([])
    services.toast(t("The scoring is changed."))
    return Saved()


def view(model: Model, shared: Shared) -> Page:
    for_money = (
        switch(t("Jacoby rule"), "jacoby", model.jacoby, t("Gammons count only once the cube is turned")),
        switch(t("Beavers"), "beavers", model.beavers, t("Redouble at once and keep the cube")),
    )
    for_a_match = (
        field(t("Points to win"), "length", model.length, inputmode="numeric", maxlength=5),
        switch(t("Crawford rule"), "crawford", model.crawford, t("No double in the first game at match point")),
    )
    kinds = {"match": t("Match", context="scoring"), "money": t("Money", context="scoring")}
    body = form(
        h("p.muted.lead", t("The moves stay as they are. If the match was reviewed, it is reviewed again.")),
        segments(t("It was played as"), "kind", kinds, model.kind),
        for_money if model.kind == "money" else for_a_match,
        problem(model.error),
        h("div.row", h("button.primary", t("Save"), type="submit")),
        on_submit=Submit,
        on_change=ChangeField,
    )
    return Page(t("Scoring"), body)
