"""The library's model and messages."""

from dataclasses import dataclass

from barpoint.components import stats_prompts
from barpoint.msg import Msg
from barpoint.screens.matches.library.query import Listing, Query
from barpoint.storage.match_record import MatchRecord
from barpoint.storage.stats import PlayerStats
from barpoint.ui.form_messages import ChangeField


@dataclass(frozen=True, slots=True)
class Model:
    query: Query
    stats: PlayerStats
    listing: Listing
    shows_filters: bool


class Loaded(Msg):
    stats: PlayerStats
    listing: Listing


class ToggleFilters(Msg): ...


class ShowAll(Msg): ...


class ShowMore(Msg): ...


class OpenMenu(Msg):
    match_id: str


class MenuLoaded(Msg):
    record: MatchRecord


class Delete(Msg):
    match_id: str
    is_confirmed: bool = False


Message = (
    Loaded | ChangeField | ToggleFilters | ShowAll | ShowMore | OpenMenu | MenuLoaded | Delete | stats_prompts.Message
)
