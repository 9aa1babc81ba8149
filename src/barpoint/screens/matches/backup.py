"""`backup` saves or restores everything, and `move` hands it to another device. A backup is restored as an import."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.effects import run
from barpoint.runtime.ports import PreparedFile
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.storage.backup import backup_lines
from barpoint.storage.database import StorageError
from barpoint.storage.object_stores import COLLECTIONS, DRILLS, FRIENDS, MATCHES, SET_ASIDE
from barpoint.text import t
from barpoint.ui.form_messages import Failed
from barpoint.ui.forms import picker, problem
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, button, h, join, link_button
from barpoint.ui.views import Page

_OFFER_SECONDS = 3
_WORTH_KEEPING = {MATCHES: 2, FRIENDS: 1, COLLECTIONS: 1, DRILLS: 5}
_SAFARI = t("Safari deletes your matches if you stay away for a week. The installed app keeps them.")
_MOVE, _KEEP = t("Move to another device"), t("Keep your matches")
_RESTORE = t("There, open Matches, then Backup, and restore the file.")
_PRIVATE = t("Keep the file to yourself: it holds the coming dice of unfinished games.")


@dataclass(frozen=True, slots=True)
class Model:
    damaged: int
    is_safe: bool
    """Whether the browser has agreed to keep what is stored, or has just been asked."""
    should_install: bool
    can_send: bool = False
    is_gathering: bool = False
    file: PreparedFile | None = None
    note: str = ""
    error: BarpointError | None = None


class SaveBackup(Msg): ...


class SendBackup(Msg): ...


class Gathered(Msg):
    file: PreparedFile


class Finished(Msg):
    note: str


class AskToKeep(Msg): ...


Message = SaveBackup | SendBackup | Gathered | Finished | Failed | AskToKeep


async def open_backup(services: Services, argument: str) -> Start:
    return Screen(update, _backup_view).start(await _model(services))


async def open_move(services: Services, argument: str) -> Start:
    """A share sheet opens only during a tap, so the file is made beforehand."""
    can_send = services.device.can_share_files
    model = replace(await _model(services), can_send=can_send, is_gathering=can_send)
    return Screen(update, _move_view).start(model, *[run(_gather).on_error(Failed)] * can_send)


async def open_install(services: Services, argument: str) -> Start:
    return Screen(update, _install_view).start(await _model(services))


async def offer_install(services: Services) -> None:
    """Once, when the player has something to lose and is not at a board."""
    while not services.preferences.was_offered_install:
        await asyncio.sleep(_OFFER_SECONDS)
        with suppress(StorageError):
            if not (services.board_view or services.has_dialog) and await _has_something_to_lose(services):
                services.set_preferences({"was_offered_install": True})
                services.go("install")


async def _has_something_to_lose(services: Services) -> bool:
    database = (await services.store.library()).database
    return any([await database.count(store) >= least for store, least in _WORTH_KEEPING.items()])


async def _model(services: Services) -> Model:
    await services.store.flush()
    database, device = (await services.store.library()).database, services.device
    return Model(await database.count(SET_ASIDE), await device.is_storage_persistent(), device.should_install)


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    match message:
        case SaveBackup():
            return replace(model, is_gathering=True, note="", error=None), [run(_save).named("save").on_error(Failed)]
        case SendBackup():
            return replace(model, note=""), [run(_send, model.file)] if model.file else []
        case Gathered(file):
            return replace(model, is_gathering=False, file=file), []
        case Finished(note):
            return replace(model, is_gathering=False, note=note), []
        case Failed(error):
            return replace(model, is_gathering=False, error=error), []
        case AskToKeep():
            return replace(model, is_safe=True), [run(_ask_to_keep)]
    assert_never(message)


async def _gather(services: Services, extension: str = "txt") -> Gathered:
    """Share sheets take only a few kinds of file, and plain text is one."""
    now = services.device.now()
    name = f"barpoint-backup-{time.strftime('%Y-%m-%d', time.localtime(now / 1000))}.{extension}"
    return Gathered(await services.device.prepare_file(name, backup_lines(services.store, now)))


async def _save(services: Services) -> Finished:
    return _download((await _gather(services, "jsonl")).file)


def _download(file: PreparedFile) -> Finished:
    file.download()
    return Finished(t("Saved {file}.", file=file.name))


def _send(services: Services, file: PreparedFile) -> Awaitable[Finished]:
    sharing = file.share()

    async def outcome() -> Finished:
        result = await sharing
        return _download(file) if result == "failed" else Finished(t("Sent.") if result == "shared" else "")

    return outcome()


async def _ask_to_keep(services: Services) -> Finished:
    if await services.device.is_storage_persistent(asks=True):
        return Finished(t("The browser has agreed to keep your matches, even when space runs short."))
    return Finished(t("The browser has said no. It may agree once Barpoint is installed as an app."))


def _move_view(model: Model, shared: Shared) -> Page:
    send, save = t("Send the backup to the other device."), t("Save a backup, and copy it to the other device.")
    return Page(_MOVE, join(_steps(model, send if model.can_send else save, _RESTORE), h("p.muted", _PRIVATE)))


def _install_view(model: Model, shared: Shared) -> Page:
    save = t("The installed app starts empty, so save a backup first.")
    add = t("In Safari’s Share menu, choose Add to Home Screen (on a Mac, Add to Dock), and open the app.")
    return Page(_KEEP, join(h("p", _SAFARI), _steps(model, save, add, _RESTORE)))


def _backup_view(model: Model, shared: Shared) -> Page:
    set_aside = t(
        "It also holds {count} damaged record, set aside.",
        "It also holds {count} damaged records, set aside.",
        count=model.damaged,
    )
    ask = not model.is_safe and button(t("Ask the browser to keep my matches"), AskToKeep(), kind="quiet")
    keep = link_button(_KEEP, "install", "quiet") if model.should_install else ask
    actions = (
        _save_button(model),
        picker((icon("backup"), t("Restore a backup"))),
        link_button((icon("share"), _MOVE), "move"),
    )
    body = join(
        h("p", t("One file holds all your matches, reviews, drills and settings. Restoring it deletes nothing.")),
        model.damaged > 0 and h("p.remark", set_aside),
        h("div.stack", actions, keep),
        _status(model),
    )
    return Page(t("Backup"), body)


def _steps(model: Model, first: str, *rest: str) -> Markup:
    send = button((icon("share"), t("Send the backup")), SendBackup(), kind="primary", disabled=model.file is None)
    action = h("div.row", send if model.can_send else _save_button(model))
    return h("ol.steps", h("li", first, action, _status(model)), (h("li", step) for step in rest))


def _save_button(model: Model) -> Markup:
    return button((icon("download"), t("Save a backup")), SaveBackup(), kind="primary", disabled=model.is_gathering)


def _status(model: Model) -> Child:
    note = t("Gathering everything…") if model.is_gathering else model.note
    return h("p.note.brief", note, role="status"), model.error is not None and problem(model.error)
