"""What the tests of the Train place share."""

from barpoint.coach.collection import Collection
from barpoint.components.puzzle import mark
from barpoint.formats import make_play
from barpoint.rules import Play, legal_plays
from barpoint.storage.collection_store import save_collection
from tests.coach.helpers import engine
from tests.engine.helpers import run
from tests.screens.window import Window

OPENING = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
SECOND = "-b----E-C---eE---c-e----B-:0:0:1:42:0:0:0:0:10"
CRAWFORD = "-b----E-C---eE---c-e----B-:0:0:1:00:4:0:1:5:10"
PRIMES = (
    Collection.new("Primes <img>")
    .with_position(OPENING, "Make the five point. <script>")
    .with_position(CRAWFORD, "No cube here.")
    .with_position(SECOND, "")
)


def with_library(window, work):
    async def call():
        return await work(await window.app.store.library())

    return window.do(call)


def teacher(collection=PRIMES):
    window = Window("collections")
    with_library(window, lambda library: save_collection(library, collection))
    window.go(f"collection={collection.id}")
    return window


def answer(window, right):
    """The best action or the worst, as the engine marks them."""
    state = window.view.state
    if state.dice:
        best = run(engine().rank_plays(state, 0))
        steps = run(mark(engine(), state, Play(best[0].steps))).best.action.steps if right else best[-1].steps
        assert len(legal_plays(state.position, state.dice)) > 1
        window.type_moves(make_play(state.position, steps))
        return window.click("Done")
    verdict = run(engine().judge_cube(state, 2))
    if state.offers:
        return window.click("Take" if verdict.should_take == right else "Pass")
    return window.click("Double" if verdict.should_double == right else "No double")


def copied_route(window):
    window.click("Copy")
    window.escape()
    return window.device.clipboard.partition("#")[2]
