"""XG's comments and analysis stay with their moves, whichever copy of a match the library keeps."""

from dataclasses import replace

from barpoint.formats import make_mat, read_match
from barpoint.formats.annotations import Annotations, dump_annotations, shape_of
from barpoint.formats.log import make_word
from barpoint.rules import Double, Match, Play, Refuse, Resign, Roll
from barpoint.storage.imports import file_import, rename
from barpoint.storage.match_record import Kind, MatchRecord
from barpoint.storage.object_stores import ANNOTATIONS, RATINGS
from tests.files.matches import OPENING, sample, special_cases
from tests.storage.devices import Device, Tab, imported, run


def labelled(match):
    """Annotations whose every entry is the word of its own event."""
    words = {str(place): (event, make_word(event)) for place, event in enumerate(match.events)}
    plays = {key: word for key, (event, word) in words.items() if isinstance(event, Play) and event.steps}
    cubes = {key: word for key, (event, word) in words.items() if isinstance(event, Roll | Double)}
    return Annotations(shape_of(match), plays, cubes, dict(plays))


def take_in(tab, match, annotations=None):
    return run(file_import(tab.library, imported(match, tab.now()), dump_annotations(annotations or labelled(match))))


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
    run(first.library.file(played))
    filed, is_news = take_in(first, match)
    assert (filed.saved.id, filed.is_news, is_news, take_in(first, match)[1]) == (played.id, False, True, False)
    take_in(second, match)
    run(third.library.file(played))
    run(third.restore(run(second.backup())))
    run(second.library.file(played))
    for tab in (first, second, third):
        assert list(tab.device.shelf(ANNOTATIONS)) == [played.id]
        check_places(tab, played, match)


def test_a_comment_outlives_an_event_that_the_stored_copy_lacks():
    match, tab = sample(1), Tab(Device())
    saved = run(tab.library.file(imported(match, 0))).saved
    longer = with_a_refusal(match)
    take_in(tab, longer, Annotations(shape_of(longer), comments={"3": "Bold", "4": "Too soon", "6": "Then"}))
    assert run(tab.library.annotations(saved)).comments == {"3": "Bold\n\nToo soon", "4": "Then"}


def test_they_follow_a_match_that_is_played_on_and_stop_where_it_is_corrected():
    match, tab = sample(1), Tab(Device())
    part = Match.new(match.settings, match.events[:60])
    saved = run(tab.library.file(MatchRecord.new(Kind.LOCAL, part, 5))).saved
    take_in(tab, part)
    saved = run(tab.library.file(saved.after(*match.events[60:70]))).saved
    check_places(tab, saved, part)
    opening = Match.new(match.settings, match.events[:2])
    saved = run(tab.library.file(saved.rewritten(opening))).saved
    check_places(tab, saved, opening)


def test_a_later_file_updates_what_it_speaks_of_and_keeps_the_rest():
    match, tab = sample(1), Tab(Device())
    take_in(tab, match, Annotations(shape_of(match), comments={"0": "Old", "1": "Kept"}))
    backup = run(tab.backup())
    filed, is_news = take_in(tab, match, Annotations(shape_of(match), comments={"0": "New"}))
    run(tab.restore(backup))
    assert (is_news, run(tab.library.annotations(filed.saved)).comments) == (True, {"0": "New", "1": "Kept"})
    removed = run(tab.library.delete(filed.saved.id))
    assert (tab.device.shelf(ANNOTATIONS), ANNOTATIONS in removed) == ({}, True)


def test_another_encoding_replaces_the_names_even_of_a_short_match():
    short = replace(special_cases()["unfinished"], players=("Иван", "Bo"))
    data, tab = make_mat(short).encode("cp1251"), Tab(Device())
    wrong = imported(read_match(data, "cp1252"), 0)
    run(file_import(tab.library, wrong))
    run(tab.review(wrong))
    run(rename(tab.library, wrong.id, read_match(data, "cp1251")))
    assert not run(file_import(tab.library, wrong))[0].is_news
    assert [saved.match.players for saved in tab.device.matches().values()] == [("Иван", "Bo")]
    assert "\\u0418" in tab.device.shelf(RATINGS)[wrong.id]

    played = MatchRecord.new(Kind.LOCAL, Match.new(events=OPENING, players=("Ann", "Bo")), 5)
    run(tab.library.file(played))
    run(rename(tab.library, played.id, short))
    assert tab.device.matches()[played.id].match.players == ("Ann", "Bo")
