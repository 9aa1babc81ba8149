"""Help shown during play, and the marks that it leaves so that it cannot flatter a rating."""

from dataclasses import dataclass, replace

from barpoint.app.saved import Saved
from barpoint.coach.tutor import Opinion
from barpoint.engine.answers import CubeVerdict, RankedPlay
from barpoint.rules.events import Event


@dataclass(frozen=True, slots=True)
class PlayHint:
    plays: tuple[RankedPlay, ...]
    chosen: int = 0


@dataclass(frozen=True, slots=True)
class Caution:
    """The tutor's objection to `event`, which has not been recorded. None as the event is rolling."""

    event: Event | None
    opinion: Opinion
    shows_why: bool = False


Advice = PlayHint | CubeVerdict | Caution


def with_hint(saved: Saved) -> Saved:
    place = len(saved.match.events)
    return saved if place in saved.hinted else replace(saved, hinted=(*saved.hinted, place))


def with_first_try(saved: Saved, event: Event | None) -> Saved:
    place = len(saved.match.events)
    return (
        saved if place in dict(saved.first_tries) else replace(saved, first_tries=(*saved.first_tries, (place, event)))
    )
