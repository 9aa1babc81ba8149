"""`export` saves what is on the board as a picture or a match file, and `export=<id>` saves a match of the library."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.errors import BarpointError
from barpoint.formats.mat.writer import make_mat
from barpoint.formats.sgf.writer import make_sgf
from barpoint.msg import Msg
from barpoint.rules.match import Match
from barpoint.runtime.effects import download, run
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.text import t
from barpoint.ui.diagram import Look, as_drawn, diagram, gives_an_answer
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import switch
from barpoint.ui.markup import Child, Markup, button, form, h, join
from barpoint.ui.seating import names_to_send, seating_of
from barpoint.ui.views import BoardView, Page

_WRITERS = {"mat": make_mat, "sgf": make_sgf}


@dataclass(frozen=True, slots=True)
class Model:
    board: BoardView | None
    match: Match | None
    comments: Mapping[int, str]
    look: Look
    unfit_recording: str = ""
    """The id of a recording that has a turn which does not fit, so that its match ends early."""
    note: str = ""


class SaveMatch(Msg):
    extension: str


class SavePicture(Msg):
    extension: str


class Saved(Msg):
    name: str


Message = ChangeField | SaveMatch | SavePicture | Saved


class _LastLook:
    """Someone who exports a dozen diagrams chooses it once."""

    def __init__(self, services: Services) -> None:
        self.look = Look()


async def open_export(services: Services, argument: str) -> Start:
    board, preferences = None if argument else services.board_view, services.preferences
    if not (argument or board):
        raise BarpointError(t("There is no position to export. Open a match from the library first."))
    model = Model(board, None, {}, services.job(_LastLook).look)
    if board and board.match:
        model = replace(model, match=replace(board.match, players=names_to_send(board.seating, preferences)))
    if match_id := board.match_id if board else argument:
        record = await services.store.find(match_id)
        if not board or record.later:
            match = replace(record.match, players=names_to_send(seating_of(record, preferences), preferences))
            model = replace(model, match=match, unfit_recording=record.id if record.later else "")
        annotations = await (await services.store.library()).annotations(record)
        if annotations and model.match and annotations.fits(model.match):
            model = replace(model, comments=annotations.all_comments)
    return Screen(update, view).start(model)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case ChangeField(name, value):
            look = model.look._replace(**{name: bool(value)})
            return replace(model, look=look), [run(_remember, look)]
        case SaveMatch(extension):
            assert model.match
            (left, right), date = model.match.players, dict(model.match.details).get("date", "")
            name = file_name(left, "v", right, date, extension=extension)
            return _saved(model, name), [download(name, _WRITERS[extension](model.match, model.comments))]
        case SavePicture(extension):
            assert model.board
            name, drawn = file_name("position", extension=extension), as_drawn(model.board, model.look)
            return model, [run(_save_picture, name, _diagram(model.board, model.look, shared), drawn)]
        case Saved(name):
            return _saved(model, name), []
    assert_never(message)


def _saved(model: Model, name: str) -> Model:
    return replace(model, note=t("Saved {file}.", file=name))


def _remember(services: Services, look: Look) -> None:
    services.job(_LastLook).look = look


async def _save_picture(services: Services, name: str, picture: Markup, board: BoardView) -> Saved:
    await services.device.save_picture(name, picture, board)
    return Saved(name)


def view(model: Model, shared: Shared) -> Page:
    body = join(
        model.board is not None and _picture_choices(model.board, model.look, shared),
        model.match is not None and _match_choices(model),
        h("p.note.brief", model.note, role="status"),
    )
    return Page(t("Export"), body)


def _diagram(board: BoardView, look: Look, shared: Shared) -> Markup:
    return diagram(board, shared.preferences.direction == "left", look)


def _picture_choices(board: BoardView, look: Look, shared: Shared) -> Child:
    switches = (
        gives_an_answer(board) and switch(t("With the answer"), "has_answer", look.has_answer),
        switch(t("With the names"), "has_names", look.has_names),
        switch(t("White background"), "is_on_white", look.is_on_white),
    )
    kinds = (
        _choice(SavePicture("png"), "PNG", t("For messages")),
        _choice(SavePicture("svg"), "SVG", t("For print")),
    )
    return (
        h("div.preview", _diagram(board, look, shared)),
        form(switches, on_change=ChangeField),
        h("h3.spaced", t("This position, as a picture")),
        h("div.file-kinds", kinds),
    )


def _match_choices(model: Model) -> Child:
    kinds = (
        _choice(SaveMatch("mat"), t("Text (.mat)"), t("For any program")),
        _choice(SaveMatch("sgf"), "SGF", t("For GNU Backgammon")),
    )
    warning = model.unfit_recording and (
        h("p.remark.lead", t("A turn in this recording no longer fits, so the file would end there.")),
        h("div.row", h("a.button.primary", t("Correct it"), href=f"#record={model.unfit_recording}")),
    )
    return (
        warning,
        h("h3.spaced", t("Up to that turn") if warning else t("The whole match")),
        h("div.file-kinds", kinds),
    )


def _choice(message: Message, label: str, detail: str) -> Markup:
    return button((h("b", label), " ", h("small", detail)), message)


def file_name(*words: str, extension: str) -> str:
    """A name that every file system takes, and that cannot lead out of its folder."""
    parts = (re.sub(r"[\W_]+", "-", word).strip("-")[:24] for word in words)
    return f"{'-'.join(filter(None, parts)) or 'match'}.{extension}"
