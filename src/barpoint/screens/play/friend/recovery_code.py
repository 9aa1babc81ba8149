"""The dialog that shows a game's recovery code."""

from barpoint.friend.game import Game
from barpoint.friend.recovery import make_code
from barpoint.msg import Msg
from barpoint.runtime.effects import copy
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.text import t
from barpoint.ui.markup import button, h, join
from barpoint.ui.views import Page


class ShowRecoveryCode(Msg): ...


class CopyCode(Msg): ...


def recovery_dialog(game: Game) -> Start:
    return Screen(_update, _view).start(make_code(game))


def _update(code: str, message: CopyCode, shared: Shared) -> Next[str, CopyCode]:
    return code, [copy(code, t("Copied. Keep it somewhere private."))]


def _view(code: str, shared: Shared) -> Page:
    body = join(
        h("p", t("To move this game to another browser, open Play a friend there and paste this code.")),
        h("p", t("Then remove the game here, so that you play in one browser only.")),
        h("p", h("b", t("Never send it to your opponent."))),
        h("label.field", h("span", t("Recovery code")), h("textarea", code, rows=4, readonly=True, dir="ltr")),
        h("div.row", button(t("Copy the code"), CopyCode(), kind="primary")),
    )
    return Page(t("Recovery code"), body)
