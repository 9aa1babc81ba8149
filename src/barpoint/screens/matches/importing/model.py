"""The import dialog's model and messages."""

from collections.abc import Mapping
from dataclasses import dataclass

from barpoint.jobs.imports.reports import ImportState
from barpoint.msg import Msg
from barpoint.ui.form_messages import Submit

FIRST_LISTED = 30


@dataclass(frozen=True, slots=True)
class Model:
    state: ImportState
    is_pasting: bool = False
    listed: int = FIRST_LISTED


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
