"""`menu`: the menu of a board that has no rows of its own to add."""

from barpoint.components.board_menu import board_menu
from barpoint.runtime.screen import Start, static
from barpoint.runtime.services import Services


async def open_menu(services: Services, argument: str) -> Start:
    return static(board_menu(services.board_view))
