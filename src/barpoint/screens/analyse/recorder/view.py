"""The recorder's board, words and controls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from barpoint.components.board_input import BoardInput
from barpoint.formats.notation import make_play
from barpoint.msg import Msg
from barpoint.rules.events import Play
from barpoint.rules.plays import Steps, played
from barpoint.rules.position import BAR
from barpoint.rules.state import Phase
from barpoint.runtime.screen import Shared
from barpoint.screens.analyse.recorder import keys
from barpoint.screens.analyse.recorder import model as m
from barpoint.screens.analyse.recorder.free_moves import FreeMoves
from barpoint.screens.analyse.recorder.misfits import later_entries, why_it_does_not_fit
from barpoint.screens.analyse.recorder.model import Model
from barpoint.screens.analyse.recorder.state import RecorderState
from barpoint.session.pending_play import Undo
from barpoint.text import joined, t
from barpoint.ui import dock
from barpoint.ui.actions import Done
from barpoint.ui.cards import result_card
from barpoint.ui.drawing import die_face
from barpoint.ui.icons import icon, link_tool, tool
from barpoint.ui.markup import Markup, button, h, join, link_button
from barpoint.ui.move_list import entry_for, move_list
from barpoint.ui.prompts import prompt
from barpoint.ui.scene import Arrows, Scene, last_play, scene_of
from barpoint.ui.seating import Seating
from barpoint.ui.speech import RULES_NAMES, format_name
from barpoint.ui.stepper import game_label, stepper
from barpoint.ui.views import BoardView

ILLEGAL_PLAY = t("Illegal play")
INSERT_OR_REMOVE = t("Insert or remove…")
_entry = lru_cache(maxsize=512)(entry_for)
_COMMAND_KEYS, _TYPING_KEYS = (
    {"?": m.OpenMenu("keys"), **{key: m.Key(key) for key in each}} for each in (keys.COMMANDS, keys.WHILE_TYPING)
)


@cache
def _tools() -> Markup:
    return join(
        tool("flip", t("Turn the board round"), m.Flip(), aria_keyshortcuts="f"),
        link_tool("share", t("Share"), "share"),
        tool("menu", t("Menu"), m.OpenMenu("menu"), aria_keyshortcuts="m"),
    )


def view(model: Model, shared: Shared) -> BoardView:
    recorder, seating, match = model.recorder, model.seating(shared.preferences), model.record.match
    fault = model.refusal or unfit_turn_text(recorder)
    rules = RULES_NAMES.get(match.settings.rules)
    typed = recorder.typed and join(h("kbd.typed", recorder.typed, dir="ltr"), " ", model.refusal)
    return BoardView(
        t("Recording"),
        recorder.state,
        seating,
        _scene(recorder, seating.bottom),
        status=typed or fault or status(recorder, seating),
        alert=bool(fault),
        dock=_buttons(recorder, seating),
        notice=_notice(recorder, seating, model.record.id),
        panel=join(_choices(recorder, model.plays, bool(model.refusal)), _moves(recorder, seating), _steps(recorder)),
        panel_shown=True,
        tools=_tools(),
        subtitle=joined(" · ", format_name(match.settings), rules, game_label(recorder.state, match.state)),
        back="library",
        is_game=True,
        reach=BoardInput(recorder.play).reach,
        keys=_TYPING_KEYS if recorder.typed or model.waiting_keys else _COMMAND_KEYS,
        match=None if recorder.recording.later else match,
        match_id=model.record.id,
    )


def _scene(recorder: RecorderState, bottom: int) -> Scene:
    state, play = recorder.state, recorder.play
    if isinstance(play, FreeMoves):
        position = play.position
        return replace(
            scene_of(replace(state, position=position), bottom),
            movable=frozenset(point for point in range(1, BAR + 1) if position.mover[point]),
            spotlight=frozenset(() if play.held is None else [play.held]),
        )
    previous = recorder.recording.moments[max(recorder.index - 1, 0) : recorder.index]
    shown = scene_of(state, bottom, play, last_play(previous))
    recorded = _recorded(recorder)
    return replace(shown, arrows=(Arrows(recorded.steps),)) if recorded and not recorder.steps else shown


def unfit_turn_text(recorder: RecorderState) -> str:
    is_there = recorder.recording.later and not recorder.is_correcting and not (recorder.steps or recorder.die)
    return why_it_does_not_fit(recorder.recording) if is_there and not isinstance(recorder.play, FreeMoves) else ""


def status(recorder: RecorderState, seating: Seating) -> str:
    state, name = recorder.state, seating.names[recorder.state.actor]
    if isinstance(recorder.play, FreeMoves):
        return t("Put the checkers where {name} left them, then press Done.", name=name)
    if recorder.asks_who_starts:
        return t("Who started?")
    if recorder.roller is None:
        return t("What did {name} roll?", name=seating.names[0 if recorder.die else 1])
    if state.phase in (Phase.OPENING, Phase.ROLL):
        rolled = t("{name} rolled {die} and…", die=str(recorder.die)) if recorder.die else t("{name} rolled…")
        return rolled.fill(name=seating.names[recorder.roller])
    if state.phase is Phase.DOUBLED:
        return t("What did {name} answer?", name=name)
    if recorder.is_correcting and not recorder.steps:
        return t("Correct the play or the dice of {name}.", name=name)
    return prompt(state, recorder.play, seating)


def _buttons(recorder: RecorderState, seating: Seating) -> Markup:
    """Undo is always there."""
    state = recorder.state
    if recorder.play:
        other = button(t("Other dice"), m.OtherDice(), kind="spot-roll", aria_keyshortcuts=keys.OTHER_DICE)
        return join(dock.action("undo", recorder.can_undo), other, dock.action("done", recorder.is_played))
    if state.phase is Phase.DOUBLED:
        answers = dock.action("take"), dock.action("pass"), state.can_beaver and dock.action("beaver")
        return join(_undo("spot-double", recorder.can_undo), answers)
    if state.phase is Phase.OVER:
        return dock.action("undo", recorder.can_undo)
    if recorder.asks_who_starts:
        names = (
            button(h("bdi", seating.names[seat]), m.Starter(seat), aria_keyshortcuts=key)
            for key, seat in keys.STARTER_KEYS.items()
        )
        return h("div.row.starters", _undo("tool", recorder.can_undo), names)
    may_double = state.settings.has_cube and state.why_no_double() is None
    return join(may_double and dock.action("double"), h("div.row.throw", _undo("tool", recorder.can_undo), _faces()))


def _undo(kind: str, is_enabled: bool) -> Markup:
    label = dock.LABELS["undo"]
    return button(icon("undo"), Undo(), kind=kind, aria_label=label, title=label, disabled=not is_enabled)


@cache
def _faces() -> Markup:
    def face(number: int) -> Markup:
        picture = h("svg.die.near", die_face(number, 90), viewBox="-50 -50 100 100", aria_hidden="true")
        return button(picture, m.Die(number), kind="face", aria_label=str(number), aria_keyshortcuts=str(number))

    return join(map(face, range(1, 7)))


def _notice(recorder: RecorderState, seating: Seating, match_id: str) -> Markup:
    if recorder.state.result is None or recorder.is_correcting or recorder.recording.later:
        return join()
    goes_on = recorder.state.match_winner is None
    return result_card(
        recorder.state,
        seating,
        goes_on and button(t("Next game"), m.NextGame(), kind="primary"),
        h("a.button", t("Review", context="button"), href=f"#review={match_id}", class_="primary" * (not goes_on)),
        not goes_on and link_button(t("Export"), f"export={match_id}"),
    )


def _choices(recorder: RecorderState, plays: Sequence[Steps] | None, was_refused: bool) -> Markup:
    """`plays` is None until they have been ranked."""
    state, recorded = recorder.state, _recorded(recorder)
    if state.phase is Phase.ROLL and state.position.is_closed_out:
        return h("div.picks", _pick(keys.ENTER, t("Closed out"), Done()))
    if recorder.play is None and unfit_turn_text(recorder):
        return h("div.row", button(INSERT_OR_REMOVE, m.OpenMenu("corrections")))
    if recorder.play is None or isinstance(recorder.play, FreeMoves) or not state.dice:
        tip = t("Type the roll, such as 52. Then press Enter for the first play, or a letter for another.")
        return h("div.typing-tip", recorder.wants_dice and not recorder.asks_who_starts and h("p.muted", tip))
    kept = recorded and played(state.position, state.dice, recorded.steps)
    picks = (
        _pick(key, make_play(state.position, steps), m.Pick(rank), played(state.position, state.dice, steps) == kept)
        for rank, (key, steps) in enumerate(zip(keys.PLAY_KEYS, plays or (), strict=False))
    )
    illegal = was_refused and _pick(keys.ILLEGAL, ILLEGAL_PLAY, m.MoveFreely())
    is_busy = str(plays is None).lower()
    return h("div.picks.ranked-plays", picks, illegal, role="group", aria_label=t("Best plays"), aria_busy=is_busy)


def _pick(key: str, label: str, message: Msg, is_recorded: bool = False) -> Markup:
    cap, direction = "↵" if key == keys.ENTER else key.upper(), "ltr" if isinstance(message, m.Pick) else None
    words = h("kbd", cap, aria_hidden="true"), h("bdi", label, dir=direction)
    return button(words, message, aria_keyshortcuts=key, aria_current="true" if is_recorded else None)


def _moves(recorder: RecorderState, seating: Seating) -> Markup:
    """The present game. What does not fit follows it, with the first such turn marked."""
    recording, game = recorder.recording, recorder.state.game
    entries = [_entry(moment) for moment in recording.moments if moment.after.game == game]
    later = list(later_entries(recording)) if game == recording.match.state.game else []
    badges = {entry.number: h("span.later") for entry in later}
    if later and why_it_does_not_fit(recording):
        badges[later[0].number] = h("span.misfit", "!", role="img", aria_label=t("Does not fit"))
    current = recorder.index if recorder.is_correcting or not later else later[0].number
    return move_list([*filter(None, entries), *later], seating, current, badges)


def _steps(recorder: RecorderState) -> Markup:
    stops = recorder.stops
    at = next(index for index, stop in enumerate(stops) if stop >= recorder.index)
    is_correcting = recorder.is_correcting or bool(recorder.recording.later)
    more = tool(
        "more", INSERT_OR_REMOVE, m.OpenMenu("corrections"), disabled=not is_correcting, aria_keyshortcuts="Delete"
    )
    return h("div.turns-row", stepper(at, len(stops)), more, class_="correcting" * is_correcting)


def _recorded(recorder: RecorderState) -> Play | None:
    event = recorder.recording.moments[recorder.index].event if recorder.is_correcting else None
    return event if isinstance(event, Play) else None
