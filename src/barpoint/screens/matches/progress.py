"""`#progress`: results and PR over time. `=player=<name>` shows anyone's, and `=review` starts Review all."""

from collections.abc import Sequence
from typing import assert_never

from barpoint.coach.terms import RECENT_DECISIONS, pooled, recent_rating, trend
from barpoint.components import stats_prompts
from barpoint.components.leaks import LeakQuery, LeakStats, leak_rows, load_leaks, watch_leaks
from barpoint.engine.levels import LEVELS
from barpoint.runtime.effects import set_address
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.storage.stats import Leaks, MatchStats, PlayerStats, wins_and_losses
from barpoint.text import day, decimal, joined, listed, t
from barpoint.ui.characters import CHARACTERS
from barpoint.ui.charts import rating_chart
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.markup import Child, Markup, form, h, link_button
from barpoint.ui.ratings import PR_MEANING, rating_card, rating_figure
from barpoint.ui.views import Page

_MOST_CHARTED = 60
_MOST_LISTED = 8
_MOST_LEAKS = 3


Message = LeakStats | ChangeField | stats_prompts.Message


async def open_progress(services: Services, argument: str) -> Start:
    query = LeakQuery(LeakQuery.of(argument).player)
    effects: list[Effect[Message]] = [watch_leaks(query)]
    if argument == "review":
        effects += [set_address("progress"), *stats_prompts.effects(stats_prompts.ReviewAll(), services.preferences)]
    return Screen(update, view).start(await load_leaks(services, query), *effects)


def update(model: LeakStats, message: Message, shared: Shared) -> Next[LeakStats, Message]:
    if isinstance(message, stats_prompts.Message):
        return model, stats_prompts.effects(message, shared.preferences)
    match message:
        case LeakStats():
            return message, []
        case ChangeField(_, name):
            return model, [set_address(LeakQuery(name).route("progress")), watch_leaks(LeakQuery(name))]
    assert_never(message)


def view(model: LeakStats, shared: Shared) -> Page:
    stats, names = model.stats, shared.preferences.screen_names
    rated = [each for each in reversed(stats.matches) if each.decisions]
    latest = [each for each in stats.matches if each.decisions or each.summary.awaits_review][:_MOST_LISTED]
    own_names = h("span", t("Your screen names"), " ", h("small", h("bdi", listed(names))))
    players = stats_prompts.choice_of_player(stats.summaries, stats.player)
    first = (
        players and form(players, on_change=ChangeField, id="player"),
        stats_prompts.view(stats, shared.preferences),
        (_ratings(rated), _over_time(rated)) if pooled(each.rating for each in rated).band else _invitation(stats),
        _results(stats.matches),
    )
    second = (
        _leaks(model.leaks, LeakQuery(stats.player)),
        bool(latest) and _section(t("Latest matches"), h("ol.latest", map(_match_link, latest))),
        not stats.player and h("div.row", link_button(own_names, "names")),
    )
    return Page(t("Progress"), h("div.progress-page", h("div", first), h("div", second)), back="library")


def _section(title: str, *parts: Child) -> Markup:
    return h("section", h("h2", title), parts)


def _invitation(stats: PlayerStats) -> Markup:
    words = t("Once a few games have been reviewed, you will see here how well they were played.")
    play = h("a.button.primary", t("Play the computer"), href="#new=computer")
    actions = not stats.summaries and h("div.row", play, link_button(t("Import"), "import"))
    return h("section.card", h("h2", t("No PR yet")), h("p", words), actions)


def _ratings(rated: Sequence[MatchStats]) -> Markup:
    each = [match.rating for match in rated]
    lately, total = recent_rating(each), pooled(each)
    ratings = {t("Lately"): lately} if lately.decisions < total.decisions else {}
    ratings[t("All time")] = total
    cards = h("div.ratings", (rating_card(h("span", title), rating) for title, rating in ratings.items()))
    return h("div", cards, h("p.legend", PR_MEANING))


def _over_time(rated: Sequence[MatchStats]) -> Child:
    if len(shown := rated[-_MOST_CHARTED:]) < 2:
        return None
    title, line = t("PR over time"), [each.pr or 0 for each in trend([each.rating for each in rated], _MOST_CHARTED)]
    label = joined(" · ", title, f"{decimal(line[0], 1)} → {decimal(line[-1], 1)}")
    ends = h("p.legend.ends", (h("span", day(each.summary.played)) for each in (shown[0], shown[-1])))
    words = t("Each dot is a match: the higher, the better. The line is the PR of the last {decisions} decisions.")
    chart = h("div", rating_chart([each.rating.pr or 0 for each in shown], line, label), ends, dir="ltr")
    return _section(title, chart, h("p.legend", words.fill(decisions=RECENT_DECISIONS)))


def _results(matches: Sequence[MatchStats]) -> Child:
    """Against each level of the computer, the easiest first, and then against people."""
    groups: dict[str, list[MatchStats]] = {level.key: [] for level in LEVELS} | {"": []}
    for each in matches:
        groups.get(each.summary.level, []).append(each)
    labels, rows = {level.key: level.name for level in LEVELS}, []
    for key, group in groups.items():
        counts, rating = wins_and_losses(group), pooled(each.rating for each in group)
        cells = *map(decimal, counts), rating_figure(rating) if rating.decisions else "–"
        if any(counts) or rating.band:
            label = (CHARACTERS[key].name, " ", h("small", labels[key])) if key else t("People")
            rows.append(h("tr", h("th", label, scope="row"), (h("td", cell) for cell in cells)))
    heads = t("Opponent"), t("Won", context="matches"), t("Lost", context="matches"), t("PR")
    head = h("thead", h("tr", (h("th", text, scope="col") for text in heads)))
    return bool(rows) and _section(t("Results"), h("table.figures", head, h("tbody", rows)))


def _leaks(leaks: Leaks, query: LeakQuery) -> Child:
    onward = h("div.row", h("a.button", t("All leaks"), href="#" + query.route("leaks")))
    return leaks.total.total.losses > 0 and _section(
        t("Costliest mistakes"), leak_rows(leaks, query, _MOST_LEAKS), onward
    )


def _match_link(match: MatchStats) -> Markup:
    summary = match.summary
    opponent = CHARACTERS[summary.level].name if summary.level in CHARACTERS else match.opponent or t("Opponent")
    words = h("span", h("b", h("bdi", opponent)), " ", h("small", day(summary.played)))
    end = rating_figure(match.rating) if match.decisions else t("Review", context="button")
    return h("li", h("a", words, " ", h("span", end), href=f"#review={summary.id}"))
