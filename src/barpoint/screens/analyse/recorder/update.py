"""The recorder's update. Every input changes a `RecorderState`, and what must be stored, ranked or said follows."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import assert_never

from barpoint.components import board_input
from barpoint.components.board_input import BoardInput
from barpoint.errors import BarpointError
from barpoint.rules import events
from barpoint.rules.state import State
from barpoint.runtime.effects import cancel, focus, open_dialog, run, say, set_address, toast
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.analyse.recorder import details, keys, menus, view
from barpoint.screens.analyse.recorder import model as m
from barpoint.screens.analyse.recorder.model import Model
from barpoint.screens.analyse.recorder.recording import Extent, Recording
from barpoint.screens.analyse.recorder.state import RecorderState
from barpoint.session.pending_play import Drag, PendingPlay, Swap, Tap, Type, Undo
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import MATCHES
from barpoint.text import t
from barpoint.ui.actions import AskToDouble, Beaver, Done, Double, Pass, Take
from barpoint.ui.form_messages import Failed
from barpoint.ui.keys import STARTS_A_MOVE
from barpoint.ui.move_list import Show
from barpoint.ui.speech import describe
from barpoint.ui.stepper import Step, StepGame

_CubeAction = Double | AskToDouble | Take | Pass | Beaver
_Turn = m.Die | m.Starter | m.Pick | m.OtherDice | m.MoveFreely | m.Resign | m.NextGame | Type | Done | Undo
_Correction = m.OtherStarter | m.Insert | m.Remove | m.DetailsChanged | Show | Step | StepGame
_Edit = _CubeAction | _Turn | _Correction
_Outcome = m.Ranked | Failed | m.Stored | m.Reloaded | StoreChanged
Message = _Edit | _Outcome | Tap | Drag | Swap | m.Key | m.Flip | m.OpenMenu | m.EditDetails

_CUBE_EVENTS: dict[type, events.Event] = {Take: events.Take(), Pass: events.Drop(), Beaver: events.Beaver()}


async def open_recorder(services: Services, argument: str) -> Start:
    """`#record` starts a recording, `#record=<id>` goes on with one, and `&at=<index in the log>` corrects it."""
    match_id, _, index = argument.partition("&at=")
    if not match_id:
        return details.new_recording(services, is_dialog=False)
    record = await services.store.find(match_id)
    if record.kind is not Kind.RECORDED:
        raise BarpointError(t("That match was not recorded here. Open it from the library."))
    recorder = RecorderState.of(Recording.of(record), record.steps)
    if index.isascii() and index.isdigit():
        recorder = recorder.at_turn(int(index[:9]))
    address = set_address(f"record={record.id}")
    return Screen(update, view.view).start(Model(record, recorder), address, run(_warm_up), _ranking(recorder.state))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    effects: list[Effect[Message]] = []
    match message:
        case m.Flip():
            return replace(model, is_flipped=not model.is_flipped), []
        case m.OpenMenu(name):
            return model, [open_dialog(menus.MENUS[name](model, model.seating(shared.preferences)))]
        case m.EditDetails():
            return model, [open_dialog(details.edit_details(model.record.match))]
        case StoreChanged(changes):
            return model, [run(_reload, model.record).named("reload")] * changes.touch(MATCHES, model.record.id)
        case m.Stored(record):
            return replace(model, record=record), []
        case m.Reloaded(record):
            recorder = RecorderState.of(Recording.of(record), record.steps)
            reloaded = Model(record, recorder, is_flipped=model.is_flipped)
            return reloaded, [set_address(f"record={record.id}"), _ranking(recorder.state)]
        case Failed(error):  # Keys typed ahead would now apply to the wrong turn.
            return replace(model, plays=(), waiting_keys=()), [toast(error.message)]
        case m.Ranked(plays):
            after = _take_keys(replace(model, plays=plays))
        case m.Key(key):
            after = _take_keys(replace(model, waiting_keys=(*model.waiting_keys, key)))
            effects.append(focus("#top h1"))  # Enter must not press a button that was clicked earlier.
        case Tap() | Drag() | Swap() if model.recorder.play:
            moved, said = board_input.update(BoardInput(model.recorder.play), message)
            after = replace(model, recorder=replace(model.recorder, play=moved.mode, typed=""), refusal=moved.refusal)
            return after, [*said, *_storing(model, after)]
        case Tap() | Drag() | Swap():
            after = replace(model, refusal=model.recorder.why_no_move)
        case _:
            after = _changed(model, lambda _: _edited(model, message))
    if after.plays is None and (after.recorder.state != model.recorder.state or isinstance(message, m.Ranked)):
        effects.append(_ranking(after.recorder.state))
    return after, [*_storing(model, after), *_speech(model, after, shared), *effects]


def _edited(model: Model, message: _Edit) -> RecorderState:
    recorder = model.recorder
    match message:
        case m.Die(face):
            return recorder.with_die(face)
        case m.Starter(player):
            return replace(recorder, starter=player)
        case m.Pick(rank):
            return recorder.entered(events.Play(model.plays[rank])) if model.plays else recorder
        case Type(text):
            return recorder.with_text(text)
        case Done():
            return recorder.done()
        case Undo():
            return recorder.undone()
        case m.OtherDice() | m.Insert():
            return recorder.before_the_roll(inserts=isinstance(message, m.Insert))
        case m.MoveFreely():
            return recorder.moving_freely()
        case Double() | AskToDouble() | Take() | Pass() | Beaver():
            return recorder.entered(_CUBE_EVENTS.get(type(message), events.Double()))
        case m.Resign(player, level):
            return recorder.entered(events.Resign(player, level), events.Accept())
        case m.NextGame():
            return recorder.entered(events.NextGame())
        case m.OtherStarter():
            return recorder.with_other_starter()
        case m.Remove(extent):
            return recorder.without(Extent(extent))
        case m.DetailsChanged(header):
            return RecorderState.of(recorder.recording.with_header(header))
        case Show(index):
            return recorder.at_turn(recorder.recording.end if index is None else index)
        case Step(by):
            return recorder.stepped(by)
        case StepGame(by):
            return recorder.in_game(by)
    assert_never(message)


def _changed(model: Model, change: Callable[[RecorderState], RecorderState]) -> Model:
    try:
        recorder = change(model.recorder)
    except BarpointError as error:  # Keys typed ahead would now apply to the wrong turn.
        return replace(model, recorder=replace(model.recorder, die=0), refusal=error.message, waiting_keys=())
    plays = model.plays if recorder.state == model.recorder.state else None
    return replace(model, recorder=recorder, refusal="", plays=plays)


def _take_keys(model: Model) -> Model:
    """In order, up to one that picks from plays which are not ranked yet."""
    while model.waiting_keys:
        key, plays = model.waiting_keys[0], model.plays
        if plays is None and keys.rank_chosen(model.recorder, key) is not None:
            break
        model = replace(model, waiting_keys=model.waiting_keys[1:])
        if model.refusal and key in STARTS_A_MOVE:  # Refused moves stay only to be corrected, or kept as illegal.
            model = replace(model, recorder=replace(model.recorder, typed=""))
        model = _changed(model, partial(keys.pressed, key=key, plays=plays or ()))
    return model


def _storing(before: Model, after: Model) -> Iterator[Effect[Message]]:
    recorder, was = after.recorder, before.recorder
    if recorder.recording is not was.recording:
        yield cancel("reload")
        yield run(_keep, recorder.recording.stored_in(after.record))
    elif isinstance(recorder.play, PendingPlay) and not recorder.is_correcting and recorder.steps != was.steps:
        yield run(lambda services: services.store.active.put_steps(replace(after.record, steps=recorder.steps)))


def _speech(before: Model, after: Model, shared: Shared) -> Iterator[Effect[Message]]:
    recorder, seating = after.recorder, after.seating(shared.preferences)
    if recorder.recording.end == before.recorder.recording.end + 1:
        yield say(describe(recorder.recording.moments[-1], seating))
    is_news = recorder is not before.recorder or after.refusal != before.refusal
    if is_news and (after.refusal or not recorder.typed):
        yield say(after.refusal or view.unfit_turn_text(recorder) or view.status(recorder, seating))


def _ranking(state: State) -> Effect[Message]:
    return run(_rank, state).named("rank").on_error(Failed)


async def _rank(services: Services, state: State) -> m.Ranked | None:
    if state.dice is None:
        return None
    ranked = await (await services.device.engine()).rank_plays(state)
    return m.Ranked(tuple(play.steps for play in ranked[: len(keys.PLAY_KEYS)]))


async def _warm_up(services: Services) -> None:
    with suppress(BarpointError):  # It is reported when there are plays to rank.
        await (await services.device.engine()).identity()


def _keep(services: Services, record: MatchRecord) -> m.Stored | m.Reloaded:
    kept = services.store.keep(record)
    return m.Stored(kept) if (kept.id, kept.lineage) == (record.id, record.lineage) else m.Reloaded(kept)


async def _reload(services: Services, record: MatchRecord) -> m.Reloaded | None:
    latest = await services.store.latest(record)
    is_same = (latest.id, latest.lineage, latest.revision) == (record.id, record.lineage, record.revision)
    return None if is_same else m.Reloaded(latest)
