"""A position in an address: its XGID and then, since an XGID cannot name them, any other rules as `&rules=tavla`."""

from barpoint.formats.ids.find import MAX_ID_CHARS, parse_id
from barpoint.formats.ids.xgid import make_xgid
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import State


def make_position_link(state: State, bottom: int = 1) -> str:
    """What follows `analyse=`, `collect=` and the like."""
    rules = state.settings.rules
    return make_xgid(state, bottom).removeprefix("XGID=") + f"&rules={rules}" * (rules is not Rules.STANDARD)


def parse_position_link(argument: str) -> State:
    """Any kind of ID will do. Parameters other than `rules` are passed over."""
    return parse_id(argument[: 3 * MAX_ID_CHARS])
