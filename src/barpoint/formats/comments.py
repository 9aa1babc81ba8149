"""Comments on a match, as the text formats hold them: on a turn, or at the start or the end of a game."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from barpoint.formats.limits import MAX_COMMENT_CHARS
from barpoint.rules import events
from barpoint.rules.match import Match, Moment

Comments = Mapping[int, str]
"""By the index of an event. The index after the last event stands for the decision that is still to be made."""

_TURNS = events.Roll | events.Play | events.IllegalPlay | events.Double | events.Take | events.Drop | events.Beaver


class GameComments(NamedTuple):
    start: str
    turns: dict[int, str]
    end: str


def clean_comment(text: str) -> str:
    """Without control characters or half characters, and cut at the limit."""
    whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "", whole).strip()[:MAX_COMMENT_CHARS]


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def comments_on(game: list[Moment], match: Match, comments: Comments) -> GameComments:
    """A comment on an event that no file shows goes to the next one that it does."""
    start, turns, waiting = "", dict[int, str](), ""
    for index, _, event, _ in game:
        waiting = paragraphs(waiting, clean_comment(comments[index])) if index in comments else waiting
        if isinstance(event, _TURNS):
            turns[index], waiting = waiting, ""
        elif not turns:
            start, waiting = paragraphs(start, waiting), ""
    is_last = not game or game[-1].number + 1 == len(match.events)
    return GameComments(start, turns, paragraphs(waiting, clean_comment(comments.get(len(match.events), "")) * is_last))
