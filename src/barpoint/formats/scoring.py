"""Scoring a recorded match in another way than its file says."""

from collections.abc import Mapping
from dataclasses import replace

from barpoint.formats.errors import FormatError
from barpoint.formats.notes import notes_of, with_notes
from barpoint.rules import events
from barpoint.rules.match import Match, Moment
from barpoint.rules.referee import apply
from barpoint.rules.state import Settings, State
from barpoint.text import t

GALAXY_STAKE_LIMITS = (4, 8, 16)
_CHOSEN = {"scoring": "Match"}
"""A detail that says that a player has overruled `is_galaxy_money`."""
_GALAXY_NOTE = t(
    "Backgammon Galaxy writes a money game as a match to its stake limit, here {limit}. "
    "It is scored as money, with the Jacoby rule."
)


def is_galaxy_money(details: Mapping[str, str], length: int, games: int, scores: tuple[int, int] | None) -> bool:
    """Galaxy writes a money game as a match of one game, whose length is the stake limit. No tag says so."""
    is_galaxy = "backgammongalaxy" in details.get("site", "").lower().replace(" ", "")
    is_one_game = games == 1 and scores in (None, (0, 0))
    return is_galaxy and is_one_game and length in GALAXY_STAKE_LIMITS and not details.keys() & _CHOSEN


def galaxy_note(limit: int) -> str:
    return _GALAXY_NOTE.fill(limit=limit)


def corrected(match: Match) -> Match:
    """A Galaxy money game that release 1.0 read as a match, as it is read now. Any other match is returned itself."""
    if not _looks_like_galaxy_money(match):
        return match
    money = rescored(match, replace(match.settings, length=0, crawford=True, jacoby=True))
    if paid := match.state.result:
        award = events.Award(paid.winner, min(paid.points, match.settings.length))
        money = money if _pays(money.state, award) else money.after(award)
    # The gammon that was paid as a single game is no longer odd.
    is_explained = len(money.events) < len(match.events)
    notes = [note for note in notes_of(match) if not (is_explained and "the moves make it" in note)]
    return replace(money, details=with_notes(dict(money.details), [galaxy_note(match.settings.length), *notes]))


def rescored(match: Match, settings: Settings) -> Match:
    """The same moves under other settings. Raises a BarpointError that says why they do not fit."""
    state, log = State(settings), list[events.Event]()
    for game in match.games():
        if state.match_winner is not None:
            ended = t("A match to {length} would have ended with game {game}, but this one goes on.")
            raise FormatError(ended.fill(length=settings.length, game=str(state.game + 1)))
        if state.game or log:
            log.append(events.NextGame())
            state = apply(state, log[-1])
        for event in _rescored_game(game, state):
            is_redundant = isinstance(event, events.Award) and state.result and _pays(state, event)
            if not is_redundant:
                log.append(event)
                state = apply(state, event)
    details = {key: text for key, text in match.details if key not in _CHOSEN}
    notes = [note for note in notes_of(match) if not (settings.length and getattr(note, "key", "") == _GALAXY_NOTE.key)]
    result = Match(settings, tuple(log), state, match.players, with_notes(details, notes))
    return replace(result, details=with_notes(details | _CHOSEN, notes)) if _looks_like_galaxy_money(result) else result


def _looks_like_galaxy_money(match: Match) -> bool:
    return is_galaxy_money(dict(match.details), match.settings.length, match.state.game + 1, match.state.scores)


def _rescored_game(game: list[Moment], start: State) -> list[events.Event]:
    """A score that the record states is kept. Whether this is the Crawford game follows from the new length."""
    log: list[events.Event] = [
        moment.event for moment in game if not isinstance(moment.event, events.NextGame | events.SetScore)
    ]
    stated = next((moment for moment in game if isinstance(moment.event, events.SetScore)), None)
    scores = stated.after.scores if stated and stated.after.scores != stated.before.scores else start.scores
    crawford, length = start.crawford, start.settings.length
    if stated and stated.after.settings.length == length:
        crawford = stated.after.crawford
    elif scores != start.scores:
        crawford = scores.count(length - 1) == 1 and (start.crawford or max(start.scores) < length - 1)
    crawford = crawford and start.settings.crawford and events.Double() not in log
    return log if (scores, crawford) == (start.scores, start.crawford) else [events.SetScore(scores, crawford), *log]


def _pays(state: State, award: events.Award) -> bool:
    return state.result is not None and (state.result.winner, state.result.points) == (award.winner, award.points)
