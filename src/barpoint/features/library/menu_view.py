"""What can be done with one match of the library."""

from collections.abc import Sequence

from barpoint.features.library.rows import RESUME, Row
from barpoint.storage.match_record import Kind
from barpoint.text import joined, t
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import Markup, button, h, join


def match_menu(row: Row, notes: Sequence[str], note: str) -> Markup:
    summary = row.summary
    games = summary.length != 1 and not summary.is_position and t("{count} game", "{count} games", count=summary.games)
    # Both lead to the engine, which has no place in a game with a friend that is still going on.
    allows_help = summary.is_finished or summary.kind is not Kind.FRIEND
    items = (
        row.resume_route and menu_link("dice", RESUME, row.resume_route),
        allows_help and menu_link("next", t("Replay"), f"replay={summary.id}"),
        allows_help
        and not summary.is_position
        and menu_link("hint", t("Review", context="button"), f"review={summary.id}"),
        summary.kind is Kind.RECORDED
        and not row.resume_route
        and menu_link("editor", t("Correct", context="button"), f"record={summary.id}"),
        button((icon("share"), t("Share a link")), "share"),
        (button((icon("download"), t("Export as {kind}", kind=f".{kind}")), "export", kind) for kind in ("mat", "sgf")),
        button((icon("delete"), t("Delete")), "delete", kind="destructive"),
    )
    return join(
        h("p.muted.lead", joined(" · ", row.form, games, row.date, row.origin)),
        (h("p.remark", remark) for remark in notes),
        h("p.note.brief", note, role="status"),
        h("div.menu", items),
    )


def deletion_warning() -> Markup:
    words = t("This game with a friend is still going on. Deleting it removes your secret, so you could not finish it.")
    actions = button(t("Keep it"), "close_dialog", kind="primary"), button(t("Delete anyway"), "delete", "anyway")
    return join(h("p", words, role="alert"), h("div.row", actions))
