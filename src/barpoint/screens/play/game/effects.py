"""The game screen's effects, and the messages that they answer with: storing, the computer's turn, and advice."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from barpoint.components.game.model import Decision
from barpoint.components.game.model import Message as BoardMessage
from barpoint.components.game.update import NEXT_ACTION, automatic_turn
from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.effects import cancel, run
from barpoint.runtime.screen import Effect, StoreChanged
from barpoint.runtime.services import Services
from barpoint.screens.play.game.messages import AdviceButton, Command
from barpoint.screens.play.game.model import Model
from barpoint.session.session import Choice, Session
from barpoint.session.starting import rematch
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.preferences import Preferences
from barpoint.ui.markup import NOTHING, Markup

if TYPE_CHECKING:
    from barpoint.screens.play.game.clock import GameClock
    from barpoint.screens.play.game.hint import Hint
    from barpoint.screens.play.game.tutor import Objection


class Stored(Msg):
    """The match as the store has it, since it was asked about the match as it `was`."""

    was: MatchRecord
    record: MatchRecord


class ComputerActed(Msg):
    session: Session


class ComputerFailed(Msg):
    error: BarpointError


class Reviewed(Msg):
    performance: Markup


class ClockChanged(Msg):
    clock: "GameClock"


class HintFound(Msg):
    hint: "Hint"


class TutorAnswered(Msg):
    choice: Choice
    objection: "Objection | None"


Report = Stored | StoreChanged | ComputerActed | ComputerFailed | Reviewed | ClockChanged
Advice = AdviceButton | HintFound | TutorAnswered
Message = BoardMessage | Decision | Command | Report | Advice


def follow_up(model: Model, preferences: Preferences) -> list[Effect[Message]]:
    """All that runs by itself once the match is stored as it stands."""
    record, effects = model.session.record, [next_action(model, preferences)]
    if model.clock:
        effects.append(follow_clock(model))
    if record.kind is Kind.COMPUTER:
        effects.append(run(_review, model.session).named("review") if record.match.state.result else cancel("review"))
    return effects


def next_action(model: Model, preferences: Preferences) -> Effect[Message]:
    if model.is_paused:
        return cancel(NEXT_ACTION)
    if model.session.computer_acts:
        return run(_play_computer, model.session).named(NEXT_ACTION).on_error(ComputerFailed)
    return automatic_turn(model.session, preferences)


def follow_clock(model: Model, pause: bool | None = None) -> Effect[Message]:
    async def follow(services: Services) -> AsyncIterator[ClockChanged | Stored]:
        assert model.clock
        record = model.session.record
        async for news in model.clock.follow(services, record, pause):
            yield Stored(record, news) if isinstance(news, MatchRecord) else ClockChanged(news)

    return run(follow).named("clock")


def keep(services: Services, record: MatchRecord) -> Stored:
    return Stored(record, services.store.keep(record))


async def catch_up(services: Services, record: MatchRecord) -> Stored | None:
    """Take in what another tab or a restore has stored."""
    latest = await services.store.latest(record)
    return None if (latest.id, latest.lineage) == (record.id, record.lineage) else Stored(record, latest)


def start_rematch(services: Services, record: MatchRecord, level: str) -> None:
    if level:
        services.set_preferences({"level": level})
    services.store.begin(next_match := rematch(record, services.device.now(), level))
    services.go(f"play={next_match.id}", replace=True)


async def warm_up(services: Services, session: Session) -> None:
    """The engine starts while the player thinks."""
    if session.record.kind is Kind.COMPUTER:
        with suppress(BarpointError):  # It is reported when the computer has to move.
            await (await services.device.engine()).chances(session.state)


async def _play_computer(services: Services, session: Session) -> ComputerActed:
    def play_computer() -> Callable[..., Awaitable[Session]]:
        from barpoint.jobs.computer import play_computer

        return play_computer

    device = services.device
    play, engine = await device.late(play_computer), await device.engine()
    pace, settled = services.preferences.pace, services.display.settled
    return ComputerActed(
        await play(session, engine, services.store, device.locks, settled, pace, not device.is_hidden())
    )


async def find_hint(services: Services, session: Session) -> HintFound:
    def find() -> "Awaitable[Hint]":
        from barpoint.screens.play.game.hint import find_hint

        return find_hint(services, session)

    return HintFound(await (await services.device.late(find)))


async def ask_tutor(services: Services, session: Session, choice: Choice) -> TutorAnswered:
    def ask() -> "Awaitable[Objection | None]":
        from barpoint.screens.play.game.tutor import ask_tutor

        return ask_tutor(services, session, choice)

    try:
        return TutorAnswered(choice, await (await services.device.late(ask)))
    except BarpointError:  # A tutor that cannot load or think must not hold up the game.
        return TutorAnswered(choice, None)


async def _review(services: Services, session: Session) -> Reviewed:
    def review() -> Awaitable[Markup]:
        from barpoint.screens.play.game.performance import performance

        return performance(services, session)

    await services.display.settled()
    try:
        return Reviewed(await (await services.device.late(review)))
    except BarpointError:  # The card does without, and Review says what is wrong.
        return Reviewed(NOTHING)
