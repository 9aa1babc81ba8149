"""What each release has written still opens, and a friend on the first release can still play."""

import io
import json
import random
import subprocess
import sys
import tarfile

import pytest

from barpoint.formats.links.base62 import hyphenate
from barpoint.formats.log import make_log
from barpoint.friend.chain import signing_key
from barpoint.friend.inviting import accept, invite, new_secret
from barpoint.friend.live.mailbox import room_of
from barpoint.friend.live.post import dump_post, load_post
from barpoint.friend.recovery import parse_code
from barpoint.friend.stored import Record, dump_record, load_record
from barpoint.friend.turn_link import make_turn_link, parse_turn_link
from tests.friend.helpers import QUICK, answered, opened, steady
from tests.needs import ROOT

FIRST, SECOND = (json.loads((ROOT / f"tests/frozen/friend-v{n}.json").read_text("utf-8")) for n in (1, 2))
RELEASE = "5418a8c"
OLD_FRIEND = """
import sys
sys.path.insert(0, "src")
from barpoint.friend.table import NoDouble, Question
from barpoint.friend.game import accept
from barpoint.friend.receive import receive
from barpoint.friend.link import parse_turn_link
from barpoint.rules import Accept, Play, legal_plays

game = None
for line in sys.stdin:
    game = receive(game, parse_turn_link(line)) if game else accept(parse_turn_link(line), "Bob")
    while game.question:
        state, plain = game.match.state, {Question.CUBE: NoDouble(), Question.RESIGNATION: Accept()}
        plays = state.dice and [Play(play.steps) for play in legal_plays(state.position, state.dice)]
        game = game.after(plain.get(game.question) or (plays or [Play()])[0])
    print(game.link, flush=True)
"""


@pytest.mark.parametrize("sample", FIRST["links"], ids=lambda sample: sample["what"])
def test_frozen_version_1_links_open(sample):
    history = parse_turn_link(sample["link"])
    assert (list(history.players), make_log(history.match.events)) == (sample["players"], sample["log"])
    assert make_turn_link(history) == sample["link"]


def test_a_frozen_version_1_game_plays_on_and_is_still_written_as_version_1():
    for game in (load_record(FIRST["record"]).game, parse_code(FIRST["code"])):
        assert make_log(opened(game, FIRST["next_link"]).match.events) == FIRST["next_log"]
    assert accept(parse_turn_link(FIRST["links"][0]["link"]), "Bob", bytes(16)).link == FIRST["acceptance"]
    written, frozen = (json.loads(text) for text in (dump_record(load_record(FIRST["record"])), FIRST["record"]))
    assert written.items() >= frozen.items()


@pytest.mark.parametrize("sample", SECOND["links"], ids=lambda sample: sample["what"])
def test_frozen_live_and_version_2_links_open(sample):
    history = parse_turn_link(sample["link"])
    rider, request = history.rider, history.request
    found = {"log": history.dealer.log, "last": history.messages[-1], "keys": [key.hex() for key in history.keys]}
    found |= {"banks": list(history.banks), "rider": rider and rider.level, "request": request and request.seat}
    assert found.items() <= sample.items()
    assert make_turn_link(history) == sample["link"]


def test_a_frozen_version_2_game_plays_on_in_the_same_room():
    for sample in SECOND["records"]:
        record = load_record(sample["text"])
        assert (record.game.dealer.log, record.game.status.value) == (sample["log"], sample["status"])
        assert dump_record(record) == sample["text"]
    game = opened(parse_code(SECOND["code"]), SECOND["next_link"])
    room = room_of(game.history)
    assert game.question
    assert (room.name, room.key.hex()) == (SECOND["room"], SECOND["room_key"])
    assert signing_key(game.secret).hex() == SECOND["signing_key"]
    assert dump_post(load_post(SECOND["post"])) == SECOND["post"]


def test_a_friend_on_the_first_release_takes_a_live_invitation_and_a_resignation_out_of_turn(tmp_path):
    archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:
        pytest.skip(f"needs commit {RELEASE}, which this clone lacks")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path, filter="data")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", OLD_FRIEND], cwd=tmp_path, **pipes) as friend:

        def exchanged(game):
            print(hyphenate(game.link), file=friend.stdin, flush=True)
            return opened(game, friend.stdout.readline())

        game, rng = invite("Ann", QUICK, new_secret(), bytes(32)), random.Random(0)
        for _ in range(4):
            game = answered(exchanged(game), steady, rng)
        assert game.history.keys == (), "it goes on by links"
        game = exchanged(exchanged(game.resigned(1)))
    assert game.match.state.scores == (0, 1)
    assert json.loads(dump_record(Record(game)))["version"] == 1
