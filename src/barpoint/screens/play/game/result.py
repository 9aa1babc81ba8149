"""The card at the end of a game, which offers what to do next."""

from barpoint.components.game.view import next_game_button
from barpoint.rules.events import Play
from barpoint.screens.play.game.messages import Rematch
from barpoint.screens.play.game.model import Model
from barpoint.session.starting import level_named, next_level, tally_of
from barpoint.storage.match_record import Kind
from barpoint.text import t
from barpoint.ui.cards import result_card, scoreline
from barpoint.ui.characters import CHARACTERS, face
from barpoint.ui.markup import Child, Markup, button, h

_FEWEST_PLAYS_REVIEWED = 10


def game_result(model: Model) -> Markup:
    state, record, seating = model.session.state, model.session.record, model.game.seating
    is_computer, tally = record.kind is Kind.COMPUTER, tally_of(record)
    has_tally = state.match_winner is not None and sum(tally) > 1
    wins = t("Games won") if state.settings.length == 1 else t("Matches won")
    plays = sum(isinstance(moment.event, Play) for moment in model.session.moments)
    # Its room is kept from the start, so that the buttons do not move when the review arrives.
    reviewed = h("p", t("Looking through your game…")) if model.performance is None else model.performance
    return result_card(
        state,
        seating,
        _next_steps(model),
        h("a.button", t("Review", context="button"), href=f"#review={record.id}"),
        above=is_computer and face(level_named(record.level).key),
        below=has_tally and h("div.wins", h("small", wins), scoreline(seating, tally)),
        after=is_computer and plays >= _FEWEST_PLAYS_REVIEWED and h("div.performance", reviewed, role="status"),
    )


def _next_steps(model: Model) -> Child:
    winner, record = model.session.state.match_winner, model.session.record
    if winner is None:
        return next_game_button()
    if winner != record.me or (level := next_level(record.level)) is None:
        return button(t("Rematch"), Rematch(), kind="primary")
    label = face(level.key), t("Next opponent: {name}", name=CHARACTERS[level.key].name)
    return button(label, Rematch(level.key), kind="primary whole"), button(t("Rematch"), Rematch())
