"""What a player must do before their figures are whole: say who they are, and have their matches reviewed.

A screen lists `Message` in its own, passes those to `effects`, and keeps its stats fresh with `watch`.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Never, assert_never

from barpoint.coach.screen_names import plain_name
from barpoint.msg import Msg
from barpoint.rules.match import DEFAULT_PLAYERS
from barpoint.runtime.effects import run, save, set_preferences
from barpoint.runtime.screen import Effect, M
from barpoint.runtime.services import Services
from barpoint.storage.database import Changes
from barpoint.storage.match_record import Kind
from barpoint.storage.object_stores import STATS_SOURCES
from barpoint.storage.preferences import Preferences
from barpoint.storage.stats import PlayerStats, choose_seat
from barpoint.storage.summary import Summary, seat_of
from barpoint.text import day, decimal, t
from barpoint.ui.forms import select
from barpoint.ui.markup import NOTHING, Child, Markup, button, h, link_button

_MOST_SUGGESTED = 4
_REST_SECONDS = 0.3


class ChooseName(Msg):
    name: str


class ChooseSeat(Msg):
    match_id: str
    seat: int | None


class ReviewAll(Msg): ...


class StopReviewAll(Msg): ...


Message = ChooseName | ChooseSeat | ReviewAll | StopReviewAll


def effects(message: Message, preferences: Preferences) -> list[Effect[Never]]:
    match message:
        case ChooseName(name):
            return [set_preferences({"screen_names": [name, *preferences.screen_names]})]
        case ChooseSeat(match_id, seat):
            return [save(_choose_seat, match_id, seat)]
        case ReviewAll():
            return [set_preferences({"reviews_all": True}), save(finish_reviews)]
        case StopReviewAll():
            return [set_preferences({"reviews_all": False})]
    assert_never(message)


def watch(load: Callable[[Services], Awaitable[M]], is_loaded: bool = False) -> Effect[M]:
    """Send what `load` gives whenever the stats may have changed, and at once unless it `is_loaded`."""
    return run(_watch, load, is_loaded).named("stats")


async def _watch(services: Services, load: Callable[[Services], Awaitable[M]], is_loaded: bool) -> AsyncIterator[M]:
    """During an import it leaves the page time to rest."""
    changed, loop, is_first = asyncio.Event(), asyncio.get_running_loop(), True

    def follow(changes: Changes) -> None:
        if any(map(changes.touch, STATS_SOURCES)):
            changed.set()

    services.followers.append(follow)
    try:
        while True:
            changed.clear()
            started = loop.time()
            if not (is_first and is_loaded):
                yield await load(services)
            if is_first:
                await finish_reviews(services)
            is_first = False
            if changed.is_set():
                await asyncio.sleep(_REST_SECONDS + 4 * (loop.time() - started))
            await changed.wait()
    finally:
        services.followers.remove(follow)


async def finish_reviews(services: Services) -> None:
    """Go on with Review all if it is under way, and with the matches that have changed since their review."""

    def start() -> None:
        from barpoint.jobs.reviews import Reviews

        services.job(Reviews).review_these([])

    summaries = await (await services.store.library()).summaries()
    if services.preferences.reviews_all or any(each.awaits_review and each.was_reviewed for each in summaries):
        await services.device.late(start)


def view(stats: PlayerStats, preferences: Preferences, most: int = 2) -> Markup:
    """Review all comes first, since a teacher is none of the players and may never answer the question."""
    asks_name = not (stats.player or preferences.screen_names)
    offered = (
        _review_card(stats.summaries, preferences.reviews_all),
        asks_name and _name_card(likely_names(stats.summaries, ())),
        bool(stats.ambiguous) and _seat_card(stats.ambiguous[0]),
    )
    cards = [card for card in offered if card][:most]
    return h("div.stats-prompts", cards, id="stats-prompts") if cards else NOTHING


def likely_names(summaries: Sequence[Summary], own: tuple[str, ...]) -> list[tuple[str, int]]:
    """The names in the matches that are nobody's yet, the commonest first, each with its count of them."""
    taken = {"", *map(plain_name, (*own, *DEFAULT_PLAYERS))}
    unclaimed = (each for each in summaries if each.kind is not Kind.COMPUTER and each.chosen_seat is None)
    players = (each.players for each in unclaimed if seat_of(each, own) is None and not each.is_position)
    return _commonest([name for pair in players for name in pair if plain_name(name) not in taken])


def choice_of_player(summaries: Sequence[Summary], chosen: str) -> Child:
    """Everyone who is named in the library. Nothing, where nobody is."""
    people = (each.players for each in summaries if each.kind is not Kind.COMPUTER)
    names = [name for pair in (*people, [chosen]) for name in pair if name not in ("", *DEFAULT_PLAYERS)]
    options = {name: name for name, _ in _commonest(names)}
    return bool(options) and select(t("Player"), "player", {"": t("Me")} | options, chosen)


def _commonest(names: Sequence[str]) -> list[tuple[str, int]]:
    """Each with its count, in its last spelling."""
    spelled = {plain_name(name): name for name in names}
    return [(spelled[name], count) for name, count in Counter(map(plain_name, names)).most_common()]


def _name_card(names: Sequence[tuple[str, int]]) -> Child:
    chips = (
        button((h("bdi", name), " ", h("small", decimal(count))), ChooseName(name))
        for name, count in names[:_MOST_SUGGESTED]
    )
    other = link_button(t("Another name"), "names", "quiet")
    return bool(names) and h("section.card", h("h2", t("Which player are you?")), h("div.chips", chips, other))


def _seat_card(summary: Summary) -> Markup:
    words = t(
        "In a match on {date}, both players have one of your names. It is left out until you choose.",
        date=day(summary.played),
    )
    chips = (button(h("bdi", name), ChooseSeat(summary.id, seat)) for seat, name in enumerate(summary.players))
    neither = button(t("Neither"), ChooseSeat(summary.id, None), kind="quiet")
    return h("section.card", h("h2", t("Which player were you?")), h("p.muted", words), h("div.chips", chips, neither))


def _review_card(summaries: Sequence[Summary], is_running: bool) -> Child:
    waiting, done = sum(each.awaits_review for each in summaries), sum(each.is_reviewed for each in summaries)
    if not is_running:
        words = t("{count} match is not reviewed yet.", "{count} matches are not reviewed yet.", count=waiting)
        parts = h("span", words), button(t("Review all"), ReviewAll(), kind="primary")
    else:
        words = t(
            "Reviewing: {count} match to go. You can play meanwhile.",
            "Reviewing: {count} matches to go. You can play meanwhile.",
            count=waiting,
        )
        parts = h("label", words, h("progress", value=done, max=done + waiting)), button(t("Stop"), StopReviewAll())
    return waiting > 0 and h("section.card.review-all", parts)


async def _choose_seat(services: Services, match_id: str, seat: int | None) -> None:
    library = await services.store.library()
    for summary in await library.summaries():
        if summary.id == match_id:
            names = await choose_seat(library, summary, seat, services.preferences.screen_names, services.device.now())
            services.set_preferences({"screen_names": names})
