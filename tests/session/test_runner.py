"""One session, with each kind of opponent and no browser."""

import asyncio

import pytest

from barpoint.session import take_back
from barpoint.session.friend import Friend
from barpoint.session.opponents import Computer
from barpoint.session.pending_play import Tap
from barpoint.session.runner import SessionRunner
from barpoint.session.session import Act, Done, session_for
from barpoint.storage import friend_games
from barpoint.storage.preferences import Preferences
from tests.friend.helpers import first, has_choice, plays
from tests.storage.devices import Device, Tab, next_event, run


class Watcher:
    def __init__(self, **preferences):
        self.preferences, self.tasks, self.news = Preferences(speed="instant", **preferences), [], []

    def spawn(self, work):
        self.tasks.append(asyncio.ensure_future(work))
        return self.tasks[-1]

    async def settled(self):
        pass

    def witness(self, before, by_hand):
        self.news += self.session.table.news_since(before)

    def seat(self, table, opponent):
        self.session = SessionRunner(table, opponent, self)
        self.session.go_on()
        return self.session

    async def idle(self):
        while self.tasks:
            if not (task := self.tasks.pop(0)).cancelling():
                await task

    async def play(self):
        while (hand := self.session.table.pending) and hand.turn.legal_steps:
            self.session.send(Tap(hand.turn.legal_steps[0].source))
        self.session.send(Done())
        await self.idle()


@pytest.fixture
def tab():
    tab = Tab(Device())
    yield tab
    tab.close()


def computer(tab):
    async def choose(table):
        return next_event(table.record) if table.state.dice else None

    return Computer(tab.store, choose)


def test_a_whole_game_against_the_computer_is_witnessed_once_and_stored(tab):
    async def play():
        watcher = Watcher(auto_roll=True)
        session = watcher.seat(session_for(tab.begin(1, level="casual")), computer(tab))
        await watcher.idle()
        while not session.table.state.result:
            await watcher.play()
        await tab.settle()
        return watcher.news, session.table.record

    news, saved = run(play())
    assert [moment.event for moment in news] == list(saved.match.events)
    assert tab.device.matches()[saved.id].log == saved.log


def test_a_move_taken_back_keeps_its_dice_and_its_first_try_and_stays_taken_back(tab):
    async def play():
        watcher = Watcher(auto_roll=True)
        session = watcher.seat(session_for(tab.begin(1, level="casual")), computer(tab))
        await watcher.idle()
        before = session.table.state
        await watcher.play()
        await tab.settle()
        rolls = [moment.after.dice for moment in session.table.moments if moment.after.dice]
        moment = take_back.play_to_take_back(session.table)
        session.amend(take_back.taken_back(session.table.record, moment).record)
        stored = await Tab(tab.device).store.find(session.table.record.id)
        assert (stored.match.state, stored.first_tries) == (before, ((moment.number, moment.event),))
        session.send(Act(next_event(stored, 3)))
        await watcher.idle()
        await tab.settle()
        assert [moment.after.dice for moment in session.table.moments if moment.after.dice] == rolls
        assert [saved.log for saved in tab.device.matches().values()] == [session.table.record.log]

    run(play())


def test_a_friends_game_keeps_its_steps_and_gives_one_reply(tab):
    async def play():
        game = await friend_games.add(tab.library, first(has_choice)[2], 0)
        watcher, friend = Watcher(), Friend(tab.store, game, tab.now)
        session = watcher.seat(friend.table(), friend)
        step = session.table.pending.turn.legal_steps[0]
        session.send(Tap(step.source))
        reloaded = Friend(Tab(tab.device).store, game, tab.now)
        other = Watcher()
        assert other.seat(reloaded.table(), reloaded).table.pending.turn == session.table.pending.turn
        await watcher.play()
        other.session.send(Act(plays(game)[-1]))
        await other.idle()
        assert "another tab" in other.session.table.refusal
        assert (reloaded.game.link, session.table.person_acts) == (friend.game.link, False)
        assert tab.device.matches()[game.id].log == session.table.record.log == other.session.table.record.log

    run(play())
