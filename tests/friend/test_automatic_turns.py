"""The automatic options, in a game with a friend."""

from dataclasses import replace

from barpoint.friend.decisions import Question
from barpoint.friend.terms import CubeMode
from barpoint.rules import Play
from barpoint.session.friend import Friend
from barpoint.storage import friend_games
from tests.friend.helpers import RACE, exchange, first, opened, plays
from tests.session.test_runner import Watcher
from tests.storage.devices import Device, Tab, run


async def left_alone(game, **preferences):
    """The stored game, once the page has done all that it does by itself."""
    tab, watcher = Tab(Device()), Watcher(**preferences)
    friend = Friend(tab.store, await friend_games.add(tab.library, game, 0), tab.now)
    watcher.seat(friend.table(), friend)
    await watcher.idle()
    return await friend_games.find(tab.library, game.id)


def test_a_bear_off_and_a_forced_play_are_made_and_sent_only_if_the_player_has_asked():
    steps = [step for step in exchange(RACE) if step[2].question]
    sender, _, forced = next(step for step in steps if len(plays(step[2])) == 1)
    assert not run(left_alone(forced)).has_reply
    for option in ("auto_forced", "auto_bear_off"):
        replied = run(left_alone(forced, **{option: True}))
        assert replied.link == forced.after(plays(forced)[0]).link
        assert any(isinstance(event, Play) for event in opened(sender, replied.link).match.events)


def test_no_option_gives_up_the_chance_to_double():
    terms = replace(RACE, length=3, cube=CubeMode.STRICT, start=RACE.start.replace(":1:10", ":3:10"))
    _, _, game = first(lambda game: game.question is Question.CUBE, terms)
    assert run(left_alone(game, auto_roll=True, auto_bear_off=True, auto_forced=True)) == game
