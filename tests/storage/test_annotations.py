"""XG's comments and analysis stay with their moves, whichever copy of a match the library keeps."""

from dataclasses import replace

from barpoint.formats import make_mat, read_match
from barpoint.formats.annotations import Annotations, dump_annotations, shape_of
from barpoint.formats.log import make_word
from barpoint.rules import Double, Match, Play, Refuse, Resign, Roll
from barpoint.storage.imports import edit_match, import_match, imported
from barpoint.storage.match_record import Kind, MatchRecord, Outcome
from barpoint.storage.object_stores import ANNOTATIONS
from tests.files.matches import OPENING, sample, special_cases
from tests.storage.devices import Device, Tab, run


def labelled(match):
    """Annotations whose every entry is the word of its own event."""
    words = {str(place): (event, make_word(event)) for place, event in enumerate(match.events)}
    plays = {key: word for key, (event, word) in words.items() if isinstance(event, Play) and event.steps}
    cubes = {key: word for key, (event, word) in words.items() if isinstance(event, Roll | Double)}
    return Annotations(shape_of(match), plays, cubes, dict(plays))


def take_in(tab, match, annotations=None):
    return run(import_match(tab.library, match, tab.now(), dump_annotations(annotations or labelled(match))))


def check_places(tab, saved, source):
    found, words = run(tab.library.annotations(saved)), saved.log.split()
    assert len(found.plays) == len(found.comments) == len(labelled(source).plays)
    assert [words[int(key)] for key in found.plays] == list(found.plays.values()) == list(found.comments.values())
    assert [words[int(key)] for key in found.cubes] == list(found.cubes.values())


def with_a_refusal(match):
    return Match.new(match.settings, [*match.events[:4], Resign(0, 1), Refuse(), *match.events[4:]], match.players)


def test_they_are_realigned_to_a_twin_in_either_order_and_through_a_backup():
    match = sample(1)
    played = MatchRecord.new(Kind.LOCAL, with_a_refusal(match), 5)
    first, second, third = Tab(Device()), Tab(Device()), Tab(Device())
    run(first.library.save(played))
    filed, outcome, _, is_news = take_in(first, match)
    assert (filed.id, outcome, is_news, take_in(first, match)[3]) == (played.id, Outcome.KNOWN, True, False)
    take_in(second, match)
    run(third.library.save(played))
    run(third.restore(run(second.backup())))
    run(second.library.save(played))
    for tab in (first, second, third):
        assert list(tab.device.texts(ANNOTATIONS)) == [played.id]
        check_places(tab, played, match)


def test_a_comment_outlives_an_event_that_the_stored_copy_lacks():
    match, tab = sample(1), Tab(Device())
    saved = run(tab.library.save(imported(match, 0))).record
    longer = with_a_refusal(match)
    take_in(tab, longer, Annotations(shape_of(longer), comments={"3": "Bold", "4": "Too soon", "6": "Then"}))
    assert run(tab.library.annotations(saved)).comments == {"3": "Bold\n\nToo soon", "4": "Then"}


def test_they_follow_a_match_that_is_played_on_and_stop_where_it_is_corrected():
    match, tab = sample(1), Tab(Device())
    part = Match.new(match.settings, match.events[:60])
    saved = run(tab.library.save(MatchRecord.new(Kind.LOCAL, part, 5))).record
    take_in(tab, part)
    saved = run(tab.library.save(saved.after(*match.events[60:70]))).record
    check_places(tab, saved, part)
    opening = Match.new(match.settings, match.events[:2])
    saved = run(tab.library.save(saved.rewritten(opening))).record
    check_places(tab, saved, opening)


def test_a_later_file_updates_what_it_speaks_of_and_keeps_the_rest():
    match, tab = sample(1), Tab(Device())
    take_in(tab, match, Annotations(shape_of(match), comments={"0": "Old", "1": "Kept"}))
    backup = run(tab.backup())
    filed, _, _, is_news = take_in(tab, match, Annotations(shape_of(match), comments={"0": "New"}))
    run(tab.restore(backup))
    assert (is_news, run(tab.library.annotations(filed)).comments) == (True, {"0": "New", "1": "Kept"})
    undo = run(tab.store.delete(filed.id))
    assert tab.device.texts(ANNOTATIONS) == {}
    run(undo())
    assert run(tab.library.annotations(filed)).comments == {"0": "New", "1": "Kept"}


def test_another_encoding_replaces_the_names_even_of_a_short_match():
    short = replace(special_cases()["unfinished"], players=("Иван", "Bo"))
    data, tab = make_mat(short).encode("cp1251"), Tab(Device())
    wrong = run(import_match(tab.library, read_match(data, "cp1252"), 0)).record
    backup = run(tab.backup())
    run(edit_match(tab.library, wrong.id, lambda _: read_match(data, "cp1251")))
    run(tab.restore(backup))
    assert [saved.match.players for saved in tab.device.matches().values()] == [("Иван", "Bo")]

    played = MatchRecord.new(Kind.LOCAL, Match.new(events=OPENING, players=("Ann", "Bo")), 5)
    run(tab.library.save(played))
    run(edit_match(tab.library, played.id, lambda _: short))
    assert tab.device.matches()[played.id].match.players == ("Ann", "Bo")
