"""`#leaks`: every row of one player's losses, over the matches that are chosen."""

from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.coach.leaks.groupings import Grouping
from barpoint.components import stats_prompts
from barpoint.components.leaks import LeakQuery, LeakStats, invitation, leak_rows, load_leaks, watch_leaks
from barpoint.runtime.effects import set_address
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.storage.match_record import Kind
from barpoint.storage.stats import Leaks, PlayerStats
from barpoint.text import joined, t
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import field, segments, select
from barpoint.ui.markup import Markup, form, h
from barpoint.ui.ratings import pr_text
from barpoint.ui.views import Page

_ALL = t("All", context="matches")
_KINDS = {
    Kind.COMPUTER: t("The computer"),
    Kind.FRIEND: t("With a friend"),
    Kind.RECORDED: t("Recorded"),
    Kind.IMPORTED: t("Imported"),
    Kind.LOCAL: t("Two players"),
}
_LATEST = (5, 10, 25, 50, 100, 250)


@dataclass(frozen=True, slots=True)
class Model:
    query: LeakQuery
    stats: PlayerStats
    leaks: Leaks


Message = ChangeField | LeakStats | stats_prompts.Message


async def open_leaks(services: Services, argument: str) -> Start:
    query = LeakQuery.of(argument)._replace(row="")
    found = await load_leaks(services, query)
    return Screen(update, view).start(Model(query, found.stats, found.leaks), watch_leaks(query))


def update(model: Model, message: Message, shared: Shared) -> Next[Model, Message]:
    if isinstance(message, stats_prompts.Message):
        return model, stats_prompts.effects(message, shared.preferences)
    match message:
        case ChangeField(name, value):
            # One player's filters seldom fit another's matches.
            query = (LeakQuery(by=model.query.by) if name == "player" else model.query)._replace(**{name: value})
            loading = [watch_leaks(query)] * (name != "by")
            return replace(model, query=query), [set_address(query.route("leaks")), *loading]
        case LeakStats(stats, leaks):
            return replace(model, stats=stats, leaks=leaks), []
    assert_never(message)


def view(model: Model, shared: Shared) -> Page:
    query, stats = model.query, model.stats
    groupings = {each.value: each.label for each in Grouping}
    figures = (
        _choice_of_matches(model),
        h("div.unlabelled", segments(t("Leaks"), "by", groupings, query.grouping.value)),
        leak_rows(model.leaks, query),
    )
    body = form(
        stats_prompts.choice_of_player(stats.summaries, query.player),
        invitation(stats),
        stats_prompts.view(stats, shared.preferences),
        bool(stats.counted) and figures,
        on_change=ChangeField,
        class_="sections",
    )
    return Page(t("Leaks"), body, back="train")


def _matches(count: int) -> str:
    return t("{count} match", "{count} matches", count=count)


def _choice_of_matches(model: Model) -> Markup:
    query, total, summaries = model.query, model.leaks.total, [each.summary for each in model.stats.counted]
    present = {each.kind for each in summaries}
    kinds = {kind.value: name for kind, name in _KINDS.items() if kind in present}
    lengths = {str(each): str(each or "") or t("Money play") for each in sorted({each.length for each in summaries})}
    choices = (
        select(t("The latest"), "last", {"": _ALL} | {str(count): _matches(count) for count in _LATEST}, query.last),
        select(t("Kind of match"), "kind", {"": _ALL} | kinds, query.kind),
        select(t("Length"), "length", {"": _ALL} | lengths, query.length),
        field(t("Opponent or event"), "words", query.words, type="search", maxlength=100, dir="auto"),
        field(t("From", context="a date"), "since", query.since, type="date"),
        field(t("To", context="a date"), "until", query.until, type="date"),
    )
    summary = joined(" · ", _matches(total.matches), pr_text(total.total.rating))
    return h(
        "details.card.choosing",
        h("summary", h("b", t("Choose matches")), " ", h("span.muted", summary, role="status")),
        h("div.row", choices),
        open=query.is_narrowed,
    )
