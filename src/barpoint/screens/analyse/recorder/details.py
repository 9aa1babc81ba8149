"""The form that starts a recording, or changes its names, event, date and rules."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.components.match_form import RULES_CHOICES, money_fields
from barpoint.errors import BarpointError
from barpoint.formats.fields import MAX_NAME_CHARS, clean_name
from barpoint.rules.match import Match
from barpoint.rules.rule_sets import rules_named
from barpoint.rules.state import Settings
from barpoint.runtime.effects import close_dialog, run, send_to_screen
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.screens.analyse.recorder.model import DetailsChanged
from barpoint.session.starting import settings_for, usual_settings
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import t
from barpoint.text.language import in_use
from barpoint.ui.form_messages import ChangeField, Submit
from barpoint.ui.forms import field, problem, segments, switch
from barpoint.ui.keys import latin_digits
from barpoint.ui.markup import Markup, form, h
from barpoint.ui.seating import seating_for
from barpoint.ui.views import Page

LONGEST_RECORDED = 99
_USUAL_LENGTH = 7


@dataclass(frozen=True, slots=True)
class Model:
    fields: Mapping[str, str]
    is_new: bool
    is_dialog: bool = True
    error: BarpointError | None = None


Message = ChangeField | Submit


async def open_dialog(services: Services, argument: str) -> Start:
    return new_recording(services, is_dialog=True)


def new_recording(services: Services, is_dialog: bool) -> Start:
    today = time.strftime("%Y-%m-%d", time.localtime(services.device.now() // 1000))
    rules = usual_settings(services.preferences, in_use().code).rules
    blank = Match.new(Settings.of(rules, _USUAL_LENGTH), (), ("", ""), [("date", today)])
    return Screen(update, view).start(Model(_fields_of(blank), True, is_dialog))


def edit_details(match: Match) -> Start:
    return Screen(update, view).start(Model(_fields_of(match), False))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(name, value):
            cube = {"cube": "on" * rules_named(value).usually_has_cube} if name == "rules" else {}
            return replace(model, fields={**model.fields, name: value, **cube}, error=None), []
        case Submit():
            try:
                header = _header_of(model.fields)
            except BarpointError as error:
                return replace(model, error=error), []
            if model.is_new:
                return model, [run(_begin, header, model.is_dialog)]
            return model, [send_to_screen(DetailsChanged(header)), close_dialog()]
    assert_never(message)


def _begin(services: Services, header: Match, is_dialog: bool) -> None:
    record = services.store.keep(MatchRecord.new(Kind.RECORDED, header, services.device.now()))
    services.go(f"record={record.id}", replace=not is_dialog)


def _fields_of(match: Match) -> dict[str, str]:
    details, settings = dict(match.details), match.settings
    return {
        **dict(zip(("top", "bottom"), match.players, strict=True)),
        **{key: details.get(key, "") for key in ("event", "date")},
        **{key: "on" * getattr(settings, key) for key in ("crawford", "jacoby", "beavers")},
        "rules": settings.rules.value,
        "length": str(settings.length),
        "cube": "on" * (settings.cube_limit > 1),
    }


def _header_of(fields: Mapping[str, str]) -> Match:
    length = fields["length"].strip()
    if not re.fullmatch(r"\d{1,9}", length) or int(length) > LONGEST_RECORDED:
        raise BarpointError(t("A match is 1 to {longest} points long, or 0 for money.", longest=str(LONGEST_RECORDED)))
    if not re.fullmatch(r"((19[7-9]\d|20\d\d)-\d\d-\d\d)?", fields["date"], re.ASCII):
        raise BarpointError(t("The date must be from 1970 to 2099."))
    cube, crawford, jacoby, beavers = (bool(fields[key]) for key in ("cube", "crawford", "jacoby", "beavers"))
    settings = settings_for(rules_named(fields["rules"]), int(length), cube, jacoby, beavers)
    settings = replace(settings, crawford=crawford or not settings.length)
    details = ((key, text) for key in ("event", "date") if (text := clean_name(fields[key])))
    return Match.new(settings, (), (clean_name(fields["top"]), clean_name(fields["bottom"])), details)


def view(model: Model, shared: Shared) -> Page:
    fields = model.fields

    def text(label: str, name: str) -> Markup:
        return field(label, name, fields[name], maxlength=MAX_NAME_CHARS, dir="auto", autofocus=name == "bottom")

    top, bottom = seating_for(("", ""), None, shared.preferences).names
    for_money = money_fields(bool(fields["jacoby"]), bool(fields["beavers"]))
    crawford = switch(t("Crawford rule"), "crawford", bool(fields["crawford"]))
    is_money = latin_digits(fields["length"]).strip() == "0"
    body = form(
        h("div.row", text(bottom, "bottom"), text(top, "top")),
        text(t("Event"), "event"),
        h(
            "div.row",
            field(t("Date"), "date", fields["date"], type="date", min="1970-01-01", max="2099-12-31"),
            field(t("Length (0 for money)"), "length", fields["length"], inputmode="numeric", maxlength=9),
        ),
        segments(t("Rules"), "rules", RULES_CHOICES, fields["rules"]),
        switch(t("Doubling cube"), "cube", bool(fields["cube"])),
        h("div", bool(fields["cube"]) and (for_money if is_money else crawford)),
        problem(model.error),
        h("div.row.pinned", h("button.primary", t("Start") if model.is_new else t("Save"), type="submit")),
        on_change=ChangeField,
        on_submit=Submit,
        class_="recording-form",
    )
    return Page(t("Record a match") if model.is_new else t("Details"), body, back="analyse")
