"""What the player must do before their leaks can be found: say who they are, and have their matches reviewed."""

from collections import Counter
from collections.abc import Iterable, Sequence

from barpoint.coach.screen_names import plain_name
from barpoint.formats.fields import MAX_NAME_CHARS
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.storage.match_record import Kind
from barpoint.storage.stats import PlayerStats
from barpoint.text import decimal, t
from barpoint.ui.forms import field
from barpoint.ui.markup import Markup, button, h, join

NAMES = t("Your screen names")
_MOST_SUGGESTED = 6
_WHY = t("Say what you are called in your match files, and every match is shown and counted from your side.")


def likely_names(career: PlayerStats) -> list[tuple[str, int]]:
    """The commonest in the matches that are nobody's yet, each with its count of them."""
    own = {each.summary.id for each in career.matches}
    unclaimed = (each for each in career.summaries if each.id not in own and each.kind != Kind.COMPUTER)
    names = [name for each in unclaimed for name in each.players if name and name not in DEFAULT_PLAYERS]
    spelled = {plain_name(name): name for name in names}
    return [(spelled[name], count) for name, count in Counter(map(plain_name, names)).most_common(_MOST_SUGGESTED)]


def who_card(career: PlayerStats, names: Sequence[str]) -> Markup:
    """Asked only until it is answered."""
    likely = [] if names else likely_names(career)
    other = button(t("Another name…"), "dialog", "names", "quiet")
    return join(
        bool(likely) and h("section.card", h("h2", t("Which player are you?")), h("p", _WHY), _chips((), likely, other))
    )


def names_form(career: PlayerStats, names: Sequence[str]) -> Markup:
    box = field(
        t("Another name…"), "name", required=True, maxlength=MAX_NAME_CHARS, dir="auto", id=f"name-{len(names)}"
    )
    return join(
        h("p", _WHY),
        _chips(names, likely_names(career)),
        h("form.copy", box, h("button", t("Add"), type="submit"), data_submit="name"),
        h("div.row", button(t("Done"), "close_dialog", kind="primary")),
    )


def review_all_card(career: PlayerStats, is_running: bool, problem: str) -> Markup:
    total, waiting = len(career.summaries), sum(each.awaits_review for each in career.summaries)
    words = t("{count} match is not reviewed yet.", "{count} matches are not reviewed yet.", count=waiting)
    control = (
        button(t("Stop"), "stop_reviewing") if is_running else button(t("Review all"), "review_all", kind="primary")
    )
    label = h("label", words, h("progress", value=total - waiting, max=total)) if is_running else h("span", words)
    return join(
        waiting > 0
        and h(
            "section.card",
            h("div.working", label, control),
            is_running and h("p.aside", t("It goes on in the background, so you can play meanwhile.")),
            problem and h("p.problem", problem, role="alert"),
        )
    )


def _chips(own: Iterable[str], likely: Iterable[tuple[str, int]], *more: Markup) -> Markup:
    return h(
        "div.chips",
        (button(h("bdi", name), "toggle_name", name, "toggle", aria_pressed="true") for name in own),
        (
            button(
                (h("bdi", name), " ", h("small", decimal(count))), "toggle_name", name, "toggle", aria_pressed="false"
            )
            for name, count in likely
        ),
        more,
    )
