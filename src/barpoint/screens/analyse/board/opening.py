"""The addresses that open the board."""

from contextlib import suppress
from dataclasses import replace

from barpoint.errors import BarpointError
from barpoint.formats.ids.xgid import make_xgid
from barpoint.formats.links.position import parse_position_link
from barpoint.rules.state import Phase, Settings, State
from barpoint.runtime.screen import Screen, Start
from barpoint.runtime.services import Services
from barpoint.screens.analyse.board.model import Model, XgPosition
from barpoint.screens.analyse.board.update import update, with_analysis
from barpoint.screens.analyse.board.view import view
from barpoint.session.starting import parse_query, usual_settings
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text.language import in_use


async def open_analysis(services: Services, argument: str) -> Start:
    """`#analyse=<position>`. With `&match=<id>` it also shows what XG stored about that match's last position."""
    if not argument:
        return await open_editor(services, "")
    model = Model(parse_position_link(argument), is_editing=False, wants_analysis=True)
    with suppress(BarpointError):
        if match_id := parse_query(argument).get("match"):
            record = await services.store.find(match_id)
            annotations = await (await services.store.library()).annotations(record)
            if annotations and make_xgid(record.match.state) == make_xgid(model.draft):
                model = replace(model, xg=XgPosition(model.draft, record.id, len(record.match.events), annotations))
    return await _start(services, model)


async def open_editor(services: Services, argument: str) -> Start:
    """`#editor` or `#editor=<position>`. With `&hint` the analysis is on show."""
    if text := argument.removesuffix("&hint"):
        draft = parse_position_link(text)
    else:
        rules = usual_settings(services.preferences, in_use().code).rules
        draft = State(Settings.of(rules, length=0), rules.start, phase=Phase.ROLL)
    return await _start(services, Model(draft, is_editing=True, wants_analysis=text != argument))


async def _start(services: Services, model: Model) -> Start:
    model, effects = with_analysis(replace(model, running_games=await _running_games(services)), services.preferences)
    return Screen(update, view).start(model, *effects)


async def _running_games(services: Services) -> tuple[MatchRecord, ...]:
    store, games = services.store, []
    route, _, last = (services.history.came_from or "").partition("=")
    for match_id in {*store.active.unfinished(), *[last] * (route == "play")}:
        with suppress(BarpointError):
            games.append(store.active.get(match_id) or await store.find(match_id))
    return tuple(each for each in games if each.kind in (Kind.COMPUTER, Kind.LOCAL) and not each.match.state.result)
