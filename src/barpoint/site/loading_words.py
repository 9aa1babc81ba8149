"""What the page says before Python has loaded."""

from barpoint.text import t

# Where index.html has each: a selector, and an attribute or else its text.
IN_THE_PAGE = (
    ("title", "", t("Barpoint: play and learn backgammon")),
    ("body", "data-drop", t("Drop to import")),
    ("#nav", "aria-label", t("Places")),
    ("#board", "aria-label", t("Board")),
    ("#boot-message", "", t("Setting up the board…")),
    ("#boot-retry", "", t("Try again")),
    ("#typed", "aria-label", t("Type your move")),
    ("#typed", "placeholder", t("13/8 24/22, then Enter")),
    ("#speech", "aria-label", t("Game commentary")),
)

# By the names that boot.js knows them by.
WHILE_LOADING = {
    "loading": t("Setting up the board…"),
    "stalled": t("This is taking longer than it should. You can wait, or try again."),
    "browser": t(
        "This browser is too old for Barpoint, or has WebAssembly switched off. "
        "Barpoint needs Safari 16.4, Chrome 112, Firefox 121 or later."
    ),
    "download": t("Barpoint could not be downloaded. Check your connection and try again."),
    "file": t("Barpoint cannot run from a file. Put it on a web server, or run “barpoint serve”."),
    "start": t("Barpoint could not start. Your saved games are safe."),
}
