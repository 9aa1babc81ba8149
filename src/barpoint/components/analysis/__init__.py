"""The analysis panel: a verdict and its reasons and, on request, the figures and tools.

A screen calls `start`, passes each `Message` to `update`, and draws `card` in its panel and `on_board` on its board.
"""

from barpoint.components.analysis.messages import Message
from barpoint.components.analysis.model import Analysis
from barpoint.components.analysis.update import follow, start, stop, update
from barpoint.components.analysis.view import Extras, card, on_board
from barpoint.components.analysis.words import spoken

__all__ = ["Analysis", "Extras", "Message", "card", "follow", "on_board", "spoken", "start", "stop", "update"]
