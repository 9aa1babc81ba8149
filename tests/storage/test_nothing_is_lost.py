"""Two devices with two tabs each, doing anything in any order, with storage that fills and tabs that die."""

import asyncio
from dataclasses import replace
from itertools import combinations

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from barpoint import BarpointError
from barpoint.coach.drills import Card, load_card
from barpoint.formats import make_mat, make_sgf
from barpoint.rules import Match
from barpoint.storage.drills import save_card, with_answers
from barpoint.storage.duplicates import Difference, outline
from barpoint.storage.lineage import Relation
from barpoint.storage.match_record import Kind
from barpoint.storage.object_stores import DRILLS
from tests.storage.devices import Device, Killed, Tab, events_reviewed, run

CARD = Card("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
TABS = st.integers(0, 3)
# A tab dies just before this many more writes.
LIFE = st.one_of(st.just(float("inf")), st.just(float("inf")), st.integers(0, 5))


class Owed:
    """What a device has been trusted with."""

    def __init__(self):
        self.matches, self.reviews, self.answers = [], [], set()

    def add(self, other):
        self.matches += other.matches
        self.reviews += other.reviews
        self.answers |= other.answers
        return self


def plays_of(record):
    return [each for each in outline(record.match) if each.topic is Difference.MOVES]


def holds(stored, saved):
    if saved.kind is Kind.IMPORTED:
        plays = list(plays_of(saved))
        return list(plays_of(stored))[: len(plays)] == plays
    return stored.secret == saved.secret and stored.lineage.relation_to(saved.lineage) in (
        Relation.SAME,
        Relation.AHEAD,
    )


class Household(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.devices = [Device(), Device(1_700_000_000_500)]  # Their clocks disagree.
        self.tabs = [Tab(self.devices[number // 2]) for number in range(4)]
        self.owed = [Owed(), Owed()]
        self.backups, self.files = [], []
        self.open = [None] * 4

    @initialize(events=st.sampled_from([3, 36]))
    def one_match_is_open_everywhere(self, events):
        self.open[0] = self.tabs[0].play(self.tabs[0].begin(level="casual"), events)
        self.owed[0].matches.append(self.open[0])
        self.back_up(0, float("inf"))
        self.restore(2, 0, float("inf"))
        self.open = [run(tab.store.find(self.open[0].id)) for tab in self.tabs]

    def attempt(self, number, life, work):
        """Returns whether the work was done. A tab that dies is opened again."""
        tab = self.tabs[number]
        tab.writes_left = life
        try:
            run(work(tab))
        except Killed:
            tab.close()
            self.tabs[number] = Tab(tab.device)
            self.open[number] = None
        except BarpointError:
            pass
        else:
            return True
        finally:
            tab.writes_left = float("inf")
        return False

    @rule(number=TABS, events=st.integers(1, 4), choice=st.integers(0, 1), life=LIFE)
    def play(self, number, events, choice, life):
        async def work(tab):
            for _ in range(events):
                self.open[number] = tab.play(self.open[number] or tab.begin(level="casual"), 1, choice)
                if tab.device.local_storage.is_full:
                    await tab.settle()
                if not (tab.device.local_storage.is_full and tab.device.database.is_full):
                    self.owed[number // 2].matches.append(self.open[number])

        self.attempt(number, life, work)

    @rule(number=TABS, life=LIFE)
    def take_back(self, number, life):
        async def work(tab):
            saved, owed = self.open[number], self.owed[number // 2]
            shorter = Match.new(saved.match.settings, saved.match.events[:-2], saved.match.players, saved.match.details)
            self.open[number] = tab.store.keep(saved.rewritten(shorter))
            if not tab.device.local_storage.is_full:
                owed.matches.append(self.open[number])

        if self.open[number] and len(self.open[number].match.events) > 2:
            self.attempt(number, life, work)

    @rule(number=TABS, life=LIFE)
    def time_passes(self, number, life):
        self.attempt(number, life, lambda tab: tab.settle())

    @rule(device=st.integers(0, 1))
    def both_tabs_file_at_once(self, device):
        async def both():
            await asyncio.gather(*(tab.settle() for tab in self.tabs[2 * device : 2 * device + 2]))

        run(both())

    @rule(number=TABS, pick=st.integers(0, 5), life=LIFE)
    def open_a_match(self, number, pick, life):
        async def work(tab):
            played = [name for name, saved in tab.device.matches().items() if saved.kind is not Kind.IMPORTED]
            if ids := sorted({*played, *tab.store.active.ids()}):
                self.open[number] = await tab.store.find(ids[pick % len(ids)])

        self.attempt(number, life, work)

    @rule(number=TABS, life=LIFE)
    def review(self, number, life):
        async def work(tab):
            ids = sorted(tab.device.matches())
            saved = await tab.store.find(self.open[number].id if self.open[number] and number % 2 else ids[-1])
            await tab.review(saved)
            if saved.id in tab.device.matches() and not tab.device.database.is_full:
                self.owed[number // 2].reviews.append(saved)

        if self.tabs[number].device.matches():
            self.attempt(number, life, work)

    @rule(number=TABS, is_right=st.booleans(), life=LIFE)
    def answer_a_drill(self, number, is_right, life):
        async def work(tab):
            (card,), now = await with_answers(tab.library, [CARD]), tab.now()
            await save_card(tab.library, card.answered(is_right, now))
            self.owed[number // 2].answers.add(now)

        self.attempt(number, life, work)

    @rule(number=TABS, life=LIFE)
    def back_up(self, number, life):
        async def work(tab):
            self.backups.append((await tab.backup(), Owed().add(self.owed[number // 2])))

        self.attempt(number, life, work)

    @rule(number=TABS, pick=st.integers(0, 5), life=LIFE)
    def restore(self, number, pick, life):
        data, owed = self.backups[pick % len(self.backups)]
        if self.attempt(number, life, lambda tab: tab.restore(data)):
            self.owed[number // 2].add(owed)

    @rule(number=TABS, write=st.sampled_from([make_mat, make_sgf]))
    def export(self, number, write):
        if self.open[number] and self.open[number].log.count("P"):
            self.files.append(write(replace(self.open[number].match, players=("Ann", "Bo"))))

    @precondition(lambda self: self.files)
    @rule(number=TABS, pick=st.integers(0, 5), life=LIFE)
    def import_a_file(self, number, pick, life):
        self.attempt(number, life, lambda tab: tab.take_in(self.files[pick % len(self.files)]))

    @rule(number=TABS, pick=st.integers(0, 5), undoes=st.booleans(), life=LIFE)
    def delete(self, number, pick, undoes, life):
        async def work(tab):
            await tab.store.flush()
            if matches := sorted(tab.device.matches().items()):
                match_id, doomed = matches[pick % len(matches)]
                before, owed = Owed().add(self.owed[number // 2]), self.owed[number // 2]
                in_journal = tab.store.active.get(match_id) or doomed
                owed.matches = [each for each in owed.matches if not (holds(doomed, each) or holds(in_journal, each))]
                owed.reviews = [each for each in owed.reviews if not holds(doomed, each)]
                undo = await tab.store.delete(match_id)
                if undoes:
                    await undo()
                    self.owed[number // 2] = before

        self.attempt(number, life, work)

    @rule(device=st.integers(0, 1), local_storage=st.booleans(), database=st.booleans())
    def fill_storage(self, device, local_storage, database):
        self.devices[device].local_storage.is_full, self.devices[device].database.is_full = local_storage, database

    def teardown(self):
        for tab in self.tabs:
            tab.close()  # What was only in memory is gone.
        for device, owed in zip(self.devices, self.owed, strict=True):
            device.local_storage.is_full = device.database.is_full = False
            tab = Tab(device)
            assert run(tab.store.flush())
            self.check_nothing_is_lost(device, owed)
            self.check_nothing_counts_twice(device, tab)

    def check_nothing_is_lost(self, device, owed):
        stored = list(device.matches().values())
        for saved in owed.matches:
            assert any(holds(each, saved) for each in stored)
        for saved in owed.reviews:
            heirs = [each for each in stored if holds(each, saved)]
            # A review of moves that have been taken back since is of no more use.
            if heirs and all(each.edits == saved.edits for each in heirs):
                reviewed = max(" ".join(each.log.split()[: events_reviewed(device, each)]).count("P") for each in heirs)
                assert reviewed >= saved.log.count("P")
        card = load_card(device.texts(DRILLS)[CARD.key]) if owed.answers else CARD
        assert owed.answers <= {when for when, _ in card.answers}
        assert card.tries == len(set(card.answers))

    def check_nothing_counts_twice(self, device, tab):
        stored = device.matches()
        for one, other in combinations(stored.values(), 2):
            for whole, part in ((one, other), (other, one)):
                is_telling = part.kind is not Kind.IMPORTED or len(list(plays_of(part))) >= 16
                assert not (is_telling and holds(whole, part))
        assert sorted(each.id for each in run(tab.library.summaries())) == sorted(stored)


TestHousehold = Household.TestCase
TestHousehold.settings = settings(max_examples=60, stateful_step_count=30)
