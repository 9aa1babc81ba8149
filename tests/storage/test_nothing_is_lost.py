"""Two devices with two tabs each, doing anything in any order, with storage that fills and tabs that die."""

import asyncio
from dataclasses import replace
from itertools import combinations

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from barpoint import BarpointError
from barpoint.coach.collection import Collection, make_collection_link, parse_collection_link
from barpoint.coach.drills import Card, load_card
from barpoint.formats import make_mat, make_sgf
from barpoint.formats.links.match import make_link, parse_link
from barpoint.rules import Match
from barpoint.storage.collection_store import all_collections, find_collection, save_collection
from barpoint.storage.drills import read_deck, save_card, with_answers
from barpoint.storage.duplicates import Difference, outline
from barpoint.storage.imports import edit_match, import_match
from barpoint.storage.lineage import Relation
from barpoint.storage.match_record import Kind
from barpoint.storage.object_stores import DIGESTS, DRILLS, MISTAKES
from barpoint.storage.reviews import load_review
from barpoint.storage.stats import choose_seat
from tests.storage.devices import Device, Killed, Tab, events_reviewed, figures, run

CARD = Card("-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
SET = Collection.new("Week 1")
NAMES = st.sampled_from(["Ann", "Bo", "Cy"])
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


def contents(tab):
    """All that a player could tell two devices apart by. Ids are left out: each device keeps those that it had."""
    total, results, deck, stats = figures(tab)
    matches = tab.device.matches()
    rows = [
        (each.kind, each.players, str(outline(matches[each.id].match)), each.losses, str(each.chosen_seat))
        for each in stats.summaries
    ]
    return sorted(rows), total, results, deck, set(tab.names), run(all_collections(tab.library))


class Household(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.devices = [Device(), Device(1_700_000_000_500)]  # Their clocks disagree.
        self.tabs = [Tab(self.devices[number // 2]) for number in range(4)]
        self.owed = [Owed(), Owed()]
        self.backups, self.files, self.sets = [], [], [make_collection_link(SET)]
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

    @rule(number=TABS, life=LIFE, deepens=st.booleans())
    def review(self, number, life, deepens):
        async def work(tab):
            ids = sorted(tab.device.matches())
            saved = await tab.store.find(self.open[number].id if self.open[number] and number % 2 else ids[-1])
            await tab.review(saved, deepens)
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

    @rule(number=TABS, pick=st.integers(0, 5), life=LIFE)
    def remove_a_drill(self, number, pick, life):
        async def work(tab):
            if deck := await read_deck(tab.library, tab.names):
                await save_card(tab.library, deck[pick % len(deck)].removed(tab.now()))

        self.attempt(number, life, work)

    @rule(number=TABS, name=NAMES, life=LIFE)
    def rename_a_player(self, number, name, life):
        def rename(match):
            return replace(match, players=(name, match.players[1]))

        async def work(tab):
            for each in await tab.library.summaries():
                await edit_match(tab.library, each.id, rename)
            if record := self.open[number]:
                self.open[number] = tab.store.keep(record.rewritten(rename(record.match)))

        self.attempt(number, life, work)

    @rule(number=TABS, names=st.lists(NAMES, max_size=2), seat=st.sampled_from([0, 1, None]), life=LIFE)
    def say_who_i_am(self, number, names, seat, life):
        async def work(tab):
            tab.call_me(*names)
            for summary in (await tab.library.summaries())[: len(names)]:
                tab.call_me(*await choose_seat(tab.library, summary, seat, tab.names, tab.now()))

        self.attempt(number, life, work)

    @rule(number=TABS, note=st.sampled_from([None, "one", "two"]), pick=st.integers(0, 5), life=LIFE)
    def edit_a_collection_and_send_it(self, number, note, pick, life):
        async def work(tab):
            await save_collection(tab.library, parse_collection_link(self.sets[pick % len(self.sets)]))
            seen = await find_collection(tab.library, SET.id)
            edited = seen.without(CARD.xgid) if note is None else seen.with_position(CARD.xgid, note)
            await save_collection(tab.library, edited)
            self.sets.append(make_collection_link(edited))

        self.attempt(number, life, work)

    @rule(number=TABS, other=TABS, life=LIFE)
    def open_a_link_to_a_match(self, number, other, life):
        if (record := self.open[other]) and record.log.count("P"):
            link = make_link(replace(record.match, players=("Ann", "Bo")))
            self.attempt(number, life, lambda tab: import_match(tab.library, parse_link(link), tab.now()))

    @rule(number=TABS)
    def look_at_progress(self, number):
        """So that there are caches to go stale."""
        figures(self.tabs[number])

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
            self.check_figures(tab)
        self.check_merging()

    def check_figures(self, tab):
        """They equal those of a device that has the same facts and no caches, and those counted from the reviews."""
        found, bare = figures(tab), Device()
        bare.local_storage.update(tab.device.local_storage)
        bare.database.entries = {
            key: text for key, text in tab.device.facts().items() if key[0] not in (DIGESTS, MISTAKES)
        }
        assert figures(Tab(bare))[:3] == found[:3]
        decisions, matches = {}, tab.device.matches()
        for each in found.stats.counted:
            review = run(load_review(tab.library, matches[each.summary.id]))
            own = {index: one for index, one in review.decisions.items() if one.player == each.seat and one.is_rated}
            decisions |= {(each.summary.id, index): one for index, one in own.items() if index not in each.shared}
        assert found.total.total.millionths == sum(round(one.loss * 10**6) for one in decisions.values())
        removed = {card.xgid for card in map(load_card, tab.device.texts(DRILLS).values()) if card.is_removed}
        assert found.losses.keys() == {Card.of(one.state).xgid for one in decisions.values() if one.grade} - removed

    def check_merging(self):
        """Either order gives the same, and doing it again changes nothing."""
        backups, merged = [run(Tab(device).backup()) for device in self.devices], []
        for order in (backups, backups[::-1]):
            tab = Tab(Device())
            for backup in order:
                assert run(tab.restore(backup)).faults == []
            merged.append(contents(tab))
            run(tab.restore(order[1]))
            assert contents(tab) == merged[-1]
        # An export of moves that were then taken back is a match of its own only if the take-back arrives first.
        stored = [each for device in self.devices for each in device.matches().values()]
        if not (any(each.edits for each in stored) and any(each.kind is Kind.IMPORTED for each in stored)):
            run(tab.restore(order[0]))
            assert merged[0] == merged[1] == contents(tab)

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
                is_unique = part.kind is not Kind.IMPORTED or len(list(plays_of(part))) >= 16
                is_renamed = part.kind is Kind.IMPORTED and whole.match.players[0] not in ("", part.match.players[0])
                is_longer = whole.kind is Kind.IMPORTED is not part.kind
                assert is_renamed or is_longer or not (is_unique and holds(whole, part))
        assert sorted(each.id for each in run(tab.library.summaries())) == sorted(stored)


TestHousehold = Household.TestCase
# Shrinking a failure would take many minutes.
TestHousehold.settings = settings(max_examples=25, stateful_step_count=30, phases=[Phase.generate])
