"""The addresses that open the game screen."""

from dataclasses import replace
from typing import TYPE_CHECKING

from barpoint.components.game.model import GameBoard
from barpoint.components.game.update import present
from barpoint.engine.levels import LEVELS
from barpoint.errors import BarpointError
from barpoint.formats.errors import CutOffError
from barpoint.formats.ids.find import MAX_ID_CHARS
from barpoint.formats.links.position import parse_position_link
from barpoint.formats.percent import percent_decode
from barpoint.rules.rule_sets import rules_named
from barpoint.rules.state import Phase, Settings, State
from barpoint.rules.time_control import time_control_in
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Screen, Start
from barpoint.runtime.services import Services
from barpoint.screens.play.game import effects
from barpoint.screens.play.game.model import Model
from barpoint.screens.play.game.update import update
from barpoint.screens.play.game.view import view
from barpoint.session.session import session_for
from barpoint.session.starting import level_named, new_match, parse_query, usual_length, usual_settings
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import t
from barpoint.text.language import in_use

if TYPE_CHECKING:
    from barpoint.screens.play.game.clock import GameClock

_SCREEN = Screen(update, view)
_TRAILING = " \t\r\n.,;!?)]>'\"*_"
"""A chat app may take the end of the sentence for part of the link."""
_XGID_COLONS = 9


async def open_match(services: Services, match_id: str) -> Start:
    record = await services.store.find(match_id)
    if record.kind not in (Kind.LOCAL, Kind.COMPUTER):
        raise BarpointError(t("That match was not played at this screen. Open it from Matches."))
    return await _start(services, record)


async def open_new_game(services: Services, argument: str) -> Start:
    """`#new=computer` or `#new=local`, with `&level=` and `&rules=` if wanted: a game in one tap."""
    opponent, _, query = argument.rstrip(_TRAILING).lower().partition("&")
    asked, preferences = parse_query(query), services.preferences
    level = "" if opponent == "local" else _asked_level(asked.get("level")) or level_named(preferences.level).key
    settings = usual_settings(preferences, in_use().code)
    if asked.get("rules") or asked.get("level") or not level:
        rules = rules_named(asked.get("rules") or settings.rules)
        settings = Settings.of(rules, usual_length(rules))
    if level and asked.get("level"):
        services.set_preferences({"level": level})
    return await _begin(services, State(settings), level)


def _asked_level(key: str | None) -> str | None:
    if key and key not in (keys := [level.key for level in LEVELS]):
        raise BarpointError(t("The level must be one of these: {levels}.", levels=", ".join(keys)))
    return key


async def open_position(services: Services, argument: str) -> Start:
    """`#xgid=`: that position, for two players at one screen."""
    link = percent_decode(argument[: 5 * MAX_ID_CHARS]).rstrip(_TRAILING)
    xgid, _, query = link.partition("&")
    # A typed XGID may leave out its last field, but a link without it may have lost digits of the one before.
    if len(xgid) <= MAX_ID_CHARS and xgid.count(":") < _XGID_COLONS:
        raise CutOffError(t("This link is cut off: part of its position is missing. Ask for it again."))
    state = parse_position_link(link)
    if "opening" in parse_query(query) and state.position == state.settings.rules.start and state.phase is Phase.ROLL:
        state = replace(state, phase=Phase.OPENING)
    return await _begin(services, state)


async def _begin(services: Services, state: State, level: str = "") -> Start:
    services.store.begin(record := new_match(state, services.device.now(), level))
    return await _start(services, record)


async def _start(services: Services, record: MatchRecord) -> Start:
    def load_clock() -> "GameClock":
        from barpoint.screens.play.game.clock import GameClock

        return GameClock.stored(services, record)

    clock = await services.device.late(load_clock) if any(time_control_in(record.match)) else None
    model = Model(GameBoard.of(session_for(record), services.preferences), clock)
    services.history.replace(f"play={record.id}")
    return _SCREEN.start(
        model,
        *present(model.board),
        run(effects.warm_up, model.session),
        *effects.follow_up(model, services.preferences),
    )
