"""Drills: what is due, a round of them, one that came as a link, and the trainers for openings and the cube."""

import random
from itertools import islice

from barpoint.browser.dom import now
from barpoint.browser.engine_worker import worker_engine
from barpoint.browser.screen import Screen
from barpoint.browser.shell import Shell
from barpoint.coach.drills import Card, parse_drill_link
from barpoint.coach.openings import opening_at, openings
from barpoint.coach.self_play import cube_question
from barpoint.errors import BarpointError
from barpoint.features.drills import view as drilling
from barpoint.features.drills.model import ROUND, Deck
from barpoint.features.drills.rounds import RoundScreen
from barpoint.storage.drills import read_deck
from barpoint.storage.object_stores import DRILLS
from barpoint.text import t
from barpoint.ui.views import Page


async def _open_deck(shell: Shell) -> Deck:
    """Only the cards of the next round have their positions checked, so that a large deck opens quickly."""
    try:
        library = await shell.store.library()
        deck = Deck(tuple(await read_deck(library, shell.preferences.screen_names)), now())
    except BarpointError as error:
        shell.warn(error)
        return Deck((), now())
    while damaged := [card for card in deck.round() if not card.is_sound]:
        for card in damaged:
            await library.remove(DRILLS, card.key, is_damaged=True)
        deck = Deck(tuple(card for card in deck.cards if card not in damaged), deck.now)
    return deck


class DrillsScreen(Screen):
    """`#drills`."""

    async def open(self, argument: str) -> None:
        self._deck = await _open_deck(self.shell)

    def view(self) -> Page:
        return Page(t("Drills"), drilling.drills_page(self._deck))


class PracticeScreen(RoundScreen):
    """`#practice`: a round of what is due."""

    async def open(self, argument: str) -> None:
        self.begin((await _open_deck(self.shell)).round())


class SharedDrillScreen(RoundScreen):
    """`#drill=<link>`. Once answered, it joins the player's own drills."""

    async def open(self, argument: str) -> None:
        await self.begin_with([parse_drill_link(argument)])


class OpeningsScreen(RoundScreen):
    """`#openings` for the first roll, and `#openings=replies` for the second."""

    keeps_every_answer = False

    async def open(self, argument: str) -> None:
        cards = [Card.of(each.state) for each in openings().values() if bool(each.answers) == bool(argument)]
        await self.begin_with(random.SystemRandom().sample(cards, min(len(cards), 2 * ROUND)))

    def origin(self, card: Card) -> str:
        return drilling.opening_origin(opening_at(card.state))


class CubesScreen(RoundScreen):
    """`#cubes`: the player's own cube drills that are due, and then new ones from the engine's games."""

    keeps_every_answer = False

    async def open(self, argument: str) -> None:
        due = (card for card in (await _open_deck(self.shell)).due if card.is_cube and card.is_sound)
        self.begin(list(islice(due, ROUND // 2)) or [await self.another()], ROUND)

    async def another(self) -> Card:
        return Card.of(await cube_question(worker_engine(), random.SystemRandom()))
