"""Analysis of the position in a running game counts as a hint there, wherever it is seen."""

from contextlib import suppress

from barpoint.errors import BarpointError
from barpoint.rules.state import State
from barpoint.session.take_back import with_hint
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.store import Store


class Helping:
    """A game is watched once its checkers have been on the board, so that changing them hides nothing."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._running: list[MatchRecord] = []
        self._watched: set[str] = set()

    async def look_round(self, came_from: str | None) -> None:
        route, _, last = (came_from or "").partition("=")
        for match_id in {*self._store.active.unfinished(), *[last] * (route == "play")}:
            with suppress(BarpointError):
                saved = self._store.active.get(match_id) or await self._store.find(match_id)
                if saved.kind in (Kind.COMPUTER, Kind.LOCAL) and saved.match.state.result is None:
                    self._running.append(saved)

    def notice(self, state: State) -> None:
        sides = state.position, state.position.turned()
        self._watched |= {saved.id for saved in self._running if saved.match.state.position in sides}

    def mark(self, state: State) -> None:
        self.notice(state)
        for saved in [each for each in self._running if each.id in self._watched]:
            self._running.remove(saved)
            if (marked := with_hint(saved)) is not saved:
                self._store.keep(marked)
