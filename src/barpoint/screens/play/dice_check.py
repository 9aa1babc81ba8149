"""`#dice=<id>`: each game's seed with its hash, and the rolls seen against the rolls expected."""

from collections import Counter
from collections.abc import Iterable, Sequence

from barpoint.rules.dice import ROLLS, moves_of, throws
from barpoint.rules.events import Roll, SetUp
from barpoint.rules.match import Moment
from barpoint.rules.rolling import has_opening_throw
from barpoint.rules.state import Phase
from barpoint.runtime.screen import Start, static
from barpoint.runtime.services import Services
from barpoint.session.fair_dice import game_seed, seed_hash
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.text import decimal, t
from barpoint.ui.markup import Child, Markup, h, join, scroller
from barpoint.ui.seating import Seating, seating_of
from barpoint.ui.speech import dice_text
from barpoint.ui.views import Page

_RECIPE = """\
from hashlib import sha256
seed = "{seed}"
print(sha256(seed.encode()).hexdigest())
for roll in range({first}, {rolls}):
    data = b"".join(sha256(f"{{seed}}:{{roll}}:{{i}}".encode()).digest() for i in range(4))
    dice = [byte % 6 + 1 for byte in data if byte < 252]
{opening}    print(dice[0], dice[1])
"""
_AFTER_TIES = """\
    while roll == 0 and dice[0] == dice[1]:
        dice = dice[2:]
"""
_AFRESH = """\
    if roll == 0:
        dice = dice[2:]
"""


async def open_dice_check(services: Services, match_id: str) -> Start:
    record = await services.store.find(match_id)
    games = record.match.games()
    # An opening roll is seldom a free one, so it would skew the counts.
    rolls = [m.event for game in games for m in game if isinstance(m.event, Roll) and m.before.phase is Phase.ROLL]
    seeds = _seeds(record, games) if record.secret else h("p", t("This match is played with real dice."))
    body = join(
        record.kind.is_played_here and record.kind is not Kind.FRIEND and seeds,
        _counts(rolls, seating_of(record, services.preferences)),
    )
    return static(Page(t("The dice"), body, back=f"{record.kind.route}={record.id}"))


def recipe(seed: str, game: Sequence[Moment]) -> str:
    """Python that prints the hash of a game's seed, and then each roll that came from the seed."""
    rolls = [moment for moment in game if isinstance(moment.event, Roll)]
    opening, is_given = "", False
    if rolls and has_opening_throw(first := rolls[0].before):
        opening = _AFTER_TIES + _AFRESH * first.settings.rules.rolls_afresh
    elif rolls:  # A roll that came with a set-up position takes the place of the seed's first.
        is_given = rolls[0].after.dice != next(throws(seed, 0))
    return _RECIPE.format(seed=seed, first=int(is_given), rolls=len(rolls), opening=opening)


def _seeds(record: MatchRecord, games: Sequence[Sequence[Moment]]) -> Markup:
    return join(
        h(
            "p",
            t(
                "All the rolls of a game follow from one random seed, fixed before the first roll. You see its "
                "SHA-256 hash from the start, and the seed itself once the game is over. The computer is never "
                "given it."
            ),
        ),
        (_seed(record.secret, number, game) for number, game in enumerate(games)),
    )


def _seed(secret: str, number: int, game: Sequence[Moment]) -> Markup:
    seed, is_over = game_seed(secret, number), bool(game) and game[-1].after.phase is Phase.OVER
    thrown = " ".join("{}{}".format(*m.event.dice) for m in game if isinstance(m.event, Roll))
    is_set_up = any(isinstance(m.event, SetUp) for m in game)
    facts = (
        (h("dt", t("Hash")), h("dd", h("code", seed_hash(seed)))),
        (h("dt", t("Seed")), h("dd", h("code.seed", seed) if is_over else t("Shown when this game is over."))),
        thrown and (h("dt", t("Rolls")), h("dd", h("code.rolls", thrown))),
    )
    note = t("This game began from a set-up position. A roll that came with it takes the place of the seed’s first.")
    check = is_over and h(
        "details", h("summary", t("Recompute the rolls in Python")), h("pre", recipe(seed, game), tabindex=0, dir="ltr")
    )
    return h(
        "section.card",
        h("h2", t("Game {number}", number=number + 1)),
        h("dl", facts),
        is_set_up and h("p.muted", note),
        check,
    )


def _counts(rolls: Sequence[Roll], seating: Seating) -> Markup:
    seats = (seating.bottom, 1 - seating.bottom)
    thrown = [[roll.dice for roll in rolls if roll.player == seat] for seat in seats]
    seen = [Counter((max(dice), min(dice)) for dice in own) for own in thrown]

    def row(label: str, counts: Iterable[int], per_roll: float) -> Child:
        cells = (
            (h("td", count), h("td.muted", decimal(per_roll * len(own), 1)))
            for count, own in zip(counts, thrown, strict=True)
        )
        return h("tr", h("th", label, scope="row"), cells)

    head = h(
        "tr",
        h("th", t("Roll", context="column")),
        ((h("th", h("bdi", seating.shown_name(seat))), h("th", t("Expected"))) for seat in seats),
    )
    body = (
        row(t("Doubles", context="dice"), (sum(high == low for high, low in own) for own in thrown), 1 / 6),
        row(t("Pips"), (sum(sum(moves_of(dice)) for dice in own) for own in thrown), 49 / 6),
        (row(dice_text(dice), (counts[dice] for counts in seen), ways / 36) for dice, ways in ROLLS),
    )
    title, table = t("Rolls seen and expected"), h("table.figures", h("thead", head), h("tbody", body))
    return join(
        h("h2", title),
        h(
            "p.muted",
            t("In this match, without its opening rolls. A few dozen rolls stray a long way by chance alone."),
        ),
        scroller(table, title, direction=None),
    )
