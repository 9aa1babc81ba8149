"""What can be done with one match of the library."""

from barpoint.formats.notes import notes_of
from barpoint.screens.matches.library.model import Delete
from barpoint.screens.matches.library.rows import RESUME, Row
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import joined, t
from barpoint.ui.actions import CloseDialog
from barpoint.ui.icons import icon, menu_link
from barpoint.ui.markup import button, h, join, link_button
from barpoint.ui.views import Page

_CUT_SHORT = t("The record has a turn that does not fit. Replay, review and export stop there.")
_VERSIONS = t("The library has {count} version of this match.", "The library has {count} versions of this match.")


def match_menu(row: Row, record: MatchRecord) -> Page:
    summary, key = row.summary, record.id
    games = summary.length != 1 and not summary.is_position and t("{count} game", "{count} games", count=summary.games)
    # Both lead to the engine, which has no place in a game with a friend that is still going on.
    allows_help = summary.is_finished or summary.kind is not Kind.FRIEND
    is_recorded = summary.kind is Kind.RECORDED and not row.resume_route
    items = (
        row.resume_route and menu_link("dice", RESUME, row.resume_route),
        allows_help and menu_link("next", t("Replay"), f"replay={key}"),
        allows_help and not summary.is_position and menu_link("hint", t("Review", context="button"), f"review={key}"),
        is_recorded and menu_link("editor", t("Correct", context="button"), f"record={key}"),
        link_button((icon("share"), t("Share a link")), f"share={key}"),
        link_button((icon("download"), t("Export a file")), f"export={key}"),
        summary.kind is Kind.IMPORTED and link_button((icon("settings"), t("Change the scoring")), f"scoring={key}"),
        button((icon("delete"), t("Delete")), Delete(key), kind="destructive"),
    )
    versions = joined(" ", _VERSIONS.fill(count=row.version[1]), t("The moves that they share count once."))
    remarks = [*notes_of(record.match), *[_CUT_SHORT] * bool(record.later), *[versions] * (row.version[1] > 1)]
    body = join(
        h("p.muted.lead", joined(" · ", row.form, games, row.date, row.origin)),
        (h("p.remark", remark) for remark in remarks),
        h("div.menu", items),
    )
    return Page(row.title, body)


def deletion_warning(match_id: str) -> Page:
    words = t("This game with a friend is still going on. If you delete it, you cannot finish it.")
    actions = button(t("Keep it"), CloseDialog(), kind="primary"), button(t("Delete anyway"), Delete(match_id, True))
    return Page(t("Delete this game?"), join(h("p", words, role="alert"), h("div.row", actions)))
