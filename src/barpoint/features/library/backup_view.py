"""The backup dialog."""

from barpoint.text import t
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.pickers import picker


def backup_page(matches: int, damaged: int, note: str, is_busy: bool, safety: Markup) -> Markup:
    holds = t(
        "One file holds your {count} match, with reviews, drills, friends' games and settings.",
        "One file holds your {count} matches, with reviews, drills, friends' games and settings.",
        count=matches,
    )
    set_aside = t(
        "It also holds {count} damaged record, set aside.",
        "It also holds {count} damaged records, set aside.",
        count=damaged,
    )
    save = button(t("Save a backup"), "save", kind="primary", disabled=is_busy)
    return join(
        h("p", holds),
        damaged > 0 and h("p.remark", set_aside),
        h("p.muted", t("Keep it to yourself: it holds the dice secrets of unfinished games.")),
        h("div.row", save, picker(t("Restore a backup"))),
        h("p.note.brief", note, role="status"),
        h("p.muted", t("Restoring only adds: it makes no duplicates, and never undoes newer play.")),
        h("h3.spaced", t("Storage")),
        h("div", safety, aria_live="polite"),
    )


def storage_safety(is_persistent: bool, was_refused: bool) -> Markup:
    if is_persistent:
        return h("p", t("This browser has agreed to keep the library, even when space runs short."))
    installing = t(
        "Installing Barpoint to the home screen makes it safer. On an iPhone or iPad the installed app starts empty, "
        "so save a backup first, then install it, and restore the backup there."
    )
    return join(
        h("p", t("This browser may clear the library when space runs short, or after a long time unused.")),
        h("p.muted", t("It has said no for now."))
        if was_refused
        else h("div.row", button(t("Ask it to keep the library"), "persist")),
        h("p.muted", installing),
    )
