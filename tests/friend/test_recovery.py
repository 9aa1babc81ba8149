import json
from dataclasses import replace

import pytest

from barpoint import BarpointError
from barpoint.formats.errors import NewerVersionError
from barpoint.friend.decisions import NoDouble, Question
from barpoint.friend.errors import LinkError
from barpoint.friend.game import Status
from barpoint.friend.recovery import is_code, make_code, parse_code, recover
from barpoint.friend.stored import GameRecord, dump_record, finished_at, load_record
from barpoint.rules import Resign
from tests.friend.helpers import QUICK, begin, first, has_choice, opened, plays


def test_a_code_moves_a_game_as_it_stands():
    _, _, game = first(lambda game: game.question is Question.CUBE, QUICK)
    for moved in (*begin(), game, game.after(NoDouble())):
        assert parse_code(f"My code:\n{make_code(moved)}.") == moved


def test_the_first_code_opens_any_later_link():
    sender, _, game = first(has_choice)
    assert opened(parse_code(make_code(begin()[game.seat])), sender.link) == game


def test_ones_own_newer_link_catches_another_browser_up():
    _, before, game = first(has_choice)
    caught_up = opened(before, game.after(plays(game)[0]).link)
    assert caught_up.status is Status.WAITING


def test_an_old_code_takes_nothing_back():
    _, before, game = first(lambda game: game.question is Question.CUBE, QUICK)
    rolled = game.after(NoDouble())
    replied = rolled.after(plays(rolled)[0])
    for earlier, later in [(before, game), (game, rolled), (rolled, replied), (before, replied)]:
        assert recover(later, earlier) == recover(earlier, later) == later


def test_after_a_second_reply_from_a_recovered_browser_the_game_goes_on_from_the_first():
    sender, _, game = first(has_choice)
    one, second = game.after(plays(game)[0]), parse_code(make_code(game)).after(plays(game)[1])
    friend = opened(sender, one.link)
    with pytest.raises(LinkError, match="two different replies"):
        opened(friend, second.link)
    with pytest.raises(LinkError, match="another browser"):
        opened(second, one.link)
    answer = friend.after(plays(friend)[0]).link
    assert opened(second, answer) == opened(one, answer)


def test_a_seat_from_a_code_is_unsure_until_the_player_says_otherwise_and_an_old_code_changes_nothing():
    sender, before, game = first(has_choice)
    copy = recover(None, parse_code(make_code(before)))
    assert copy.unsure
    assert opened(copy, sender.link).after(plays(game)[0]).unsure
    assert opened(copy, game.after(plays(game)[0]).link).unsure, "the friend could have sent an old link of ours"
    assert recover(game, parse_code(make_code(before))) is game


def test_a_code_does_not_replace_another_players_game():
    host, guest = begin()
    with pytest.raises(BarpointError, match="already plays that game as Bob"):
        recover(guest, host)


def test_a_reply_that_speaks_of_recovery_is_not_a_code():
    assert not is_code(f"What a recovery! #turn={begin()[0].link}")


def test_bad_codes_are_named():
    host, _ = begin()
    code = make_code(host)
    wrong_secret = make_code(replace(host, secret=bytes(16)))
    cases = {code[:-9]: "cut off", code[:-1] + "z": "altered", wrong_secret: "secret"}
    for text, words in cases.items():
        with pytest.raises(BarpointError, match=words):
            parse_code(text)


@pytest.mark.parametrize("damage", [{"secret": "zz"}, {"secret": "0" * 32}, {"seat": 1}, {"link": ""}, {"sent": 1}])
def test_a_damaged_record_is_refused(damage):
    with pytest.raises(BarpointError):
        load_record(json.dumps(json.loads(dump_record(GameRecord(begin()[0]))) | damage))


def test_a_game_is_finished_once_its_last_reply_is_sent():
    sender, _, game = first(has_choice)
    unsent = game.after(Resign(game.seat, 1))
    games = {"running": game, "unsent": unsent, "old": opened(sender, unsent.link), "new": replace(unsent, sent=True)}
    texts = {key: dump_record(GameRecord(each, 0, time)) for time, (key, each) in enumerate(games.items())}
    assert [finished_at(text) for text in (*texts.values(), "{")] == [None, None, 2, 3, None]


def test_a_newer_record_is_refused():
    with pytest.raises(NewerVersionError):
        load_record('{"version": 4}')
