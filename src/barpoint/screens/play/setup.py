"""The one sheet that sets up any game. `#setup=<xgid>` plays on from a position, as the side on turn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.components.match_form import MatchForm, clock_fields, cube_fields, folded, rules_and_length
from barpoint.engine.levels import LEVELS, Level
from barpoint.errors import BarpointError
from barpoint.formats.fields import MAX_NAME_CHARS, clean_name
from barpoint.formats.links.position import make_position_link, parse_position_link
from barpoint.msg import Msg
from barpoint.rules.state import State
from barpoint.runtime.effects import go, run, set_preferences
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.session.starting import as_preferences, level_named, new_match, usual_settings
from barpoint.text import joined, t
from barpoint.text.language import in_use
from barpoint.ui.characters import CHARACTERS, face
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import field, problem, segments, switch
from barpoint.ui.icons import icon
from barpoint.ui.markup import Markup, form, h
from barpoint.ui.seating import seating_for
from barpoint.ui.views import Page

_OPPONENTS = {"computer": t("The computer"), "friend": t("A friend"), "local": t("Two players")}


@dataclass(frozen=True, slots=True)
class Model:
    match: MatchForm
    position: State | None
    level: str
    tutor: bool
    near: str
    far: str = ""
    opponent: str = "computer"
    real_dice: bool = False
    beaten: frozenset[str] = frozenset()
    error: BarpointError | None = None


class StartGame(Msg):
    fields: Mapping[str, str]


class FoundBeaten(Msg):
    levels: frozenset[str]


Message = ChangeField | StartGame | FoundBeaten


async def open_setup(services: Services, xgid: str) -> Start:
    usual, position = services.preferences, parse_position_link(xgid) if xgid else None
    settings = position.settings if position else usual_settings(usual, in_use().code)
    match = MatchForm.of(settings, usual.jacoby, usual.beavers)
    model = Model(match, position, level_named(usual.level).key, usual.tutor, usual.name)
    return Screen(update, view).start(model, run(_find_beaten))


async def _find_beaten(services: Services) -> FoundBeaten | None:
    try:
        summaries = await (await services.store.library()).summaries()
    except BarpointError:
        return None
    won = (each for each in summaries if each.length and not each.is_set_up and each.winner == each.me)
    return FoundBeaten(frozenset(each.level for each in won))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(name, value):
            if name in ("opponent", "level", "near", "far", "tutor", "real_dice"):
                return replace(model, **{name: type(getattr(model, name))(value)}), []
            return replace(model, match=model.match.changed(name, value), error=None), []
        case FoundBeaten(levels):
            return replace(model, beaten=levels), []
        case StartGame():
            try:
                return model, _start(model)
            except BarpointError as error:
                return replace(model, error=error), []
    assert_never(message)


def _start(model: Model) -> list[Effect[Message]]:
    if model.opponent == "friend":
        position = model.position and make_position_link(model.position, model.position.actor)
        return [go(f"friends={position or model.match.to_query()}")]
    begin: Effect[Message] = run(_begin, model, model.match.time_control())
    if model.opponent == "local":
        return [begin]
    usual = {} if model.position else as_preferences(model.match.settings)
    return [set_preferences({"level": model.level, "tutor": model.tutor, **usual}), begin]


def _begin(services: Services, model: Model, clock: tuple[int, int]) -> None:
    start = model.position or State(model.match.settings)
    level = model.level if model.opponent == "computer" else ""
    players = ("", "") if level else (clean_name(model.far), clean_name(model.near))
    record = new_match(start, services.device.now(), level, players, start.actor, model.real_dice, clock)
    services.store.begin(record)
    services.go(f"play={record.id}")


def view(model: Model, shared: Shared) -> Page:
    is_computer, is_friend = model.opponent == "computer", model.opponent == "friend"
    more = folded(
        not model.position and cube_fields(model.match, allows_beavers=not is_friend),
        is_computer and switch(t("Warn me before a bad move"), "tutor", model.tutor),
        not is_friend and switch(t("Real dice"), "real_dice", model.real_dice, t("Throw your own and enter them")),
        clock_fields(model.match),
    )
    body = form(
        segments(t("Opponent"), "opponent", _OPPONENTS, model.opponent),
        is_computer and _ladder(model),
        model.opponent == "local" and _names(model, shared),
        not model.position and rules_and_length(model.match),
        not (is_friend and model.position) and more,
        h(
            "div.row.pinned",
            model.error is not None and problem(model.error),
            h("button.primary", t("Next") if is_friend else t("Start"), type="submit"),
        ),
        on_change=ChangeField,
        on_submit=StartGame,
        class_="setup",
    )
    return Page(t("Play on from here") if model.position else t("New match"), body)


def _ladder(model: Model) -> Markup:
    def rung(level: Level) -> Markup:
        is_beaten = level.key in model.beaten
        name = joined(" · ", CHARACTERS[level.key].name, level.name, is_beaten and t("beaten"))
        radio = h(
            "input", type="radio", name="level", value=level.key, checked=level.key == model.level, aria_label=name
        )
        return h("label", radio, h("span", face(level.key), is_beaten and icon("tick")), title=name)

    chosen = joined(" · ", h("b", level_named(model.level).name), CHARACTERS[model.level].name)
    legend = h("legend", t("Difficulty: {level}", level=chosen))
    return h("fieldset.segments.ladder", legend, h("div", map(rung, LEVELS)))


def _names(model: Model, shared: Shared) -> Markup:
    far_colour, near_colour = seating_for(("", ""), None, shared.preferences).names
    fields = (
        field(colour, name, value, maxlength=MAX_NAME_CHARS, placeholder=t("Name, if you like"))
        for colour, name, value in ((near_colour, "near", model.near), (far_colour, "far", model.far))
    )
    return h("div.row", fields)
