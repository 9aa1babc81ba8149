from dataclasses import replace

import pytest

from barpoint.rules import Match, Settings, State
from barpoint.session.starting import new_match
from barpoint.storage.match_record import Kind, MatchRecord, dump_record
from barpoint.storage.preferences import Preferences
from barpoint.ui.seating import names_to_send, seating_for, seating_of

LIGHT, DARK = Preferences(), Preferences(colour="dark")


@pytest.mark.parametrize("sender", [LIGHT, DARK, replace(DARK, theme="midnight")])
@pytest.mark.parametrize("reader", [LIGHT, DARK])
def test_players_with_no_names_keep_their_colours_on_another_screen(sender, reader):
    here = seating_of(new_match(State(Settings()), 0), sender)
    there = seating_for(names_to_send(here, sender), None, reader, Kind.IMPORTED)
    assert there.near_is_light == here.near_is_light
    assert (there.names[1] == "White") == there.near_is_light


def test_the_dark_checkers_are_called_by_the_colour_that_the_theme_gives_them():
    assert seating_for(("", ""), None, Preferences(theme="midnight")).names == ("Red", "White")


def test_no_word_is_stored_as_a_name_and_none_is_sent_as_you():
    saved = new_match(State(Settings()), 0, "casual")
    assert "You" not in dump_record(saved)
    for match in (saved, replace(saved, match=replace(saved.match, players=("Computer", "You")))):
        seating = seating_of(match, LIGHT)
        assert seating.names == ("Computer", "You")
        assert names_to_send(seating, LIGHT) == ("Computer", "White")
        assert names_to_send(seating, Preferences(name="Ann")) == ("Computer", "Ann")
    assert seating_for(("Computer", "You"), None, LIGHT, Kind.IMPORTED).names == ("Computer", "White")


def test_a_screen_name_seats_the_player_at_the_bottom_of_their_imported_matches():
    named = Preferences().changed({"screen_names": [" ADA ", "ADA", "", "ada99"]})
    assert named.screen_names == ("ADA", "ada99")
    match = Match.new(players=("Ada", "Ben"))
    seating = seating_of(MatchRecord.new(Kind.IMPORTED, match, 0), named)
    assert (seating.me, seating.bottom) == (0, 0)
    assert seating_of(MatchRecord.new(Kind.LOCAL, match, 0), named).me is None
    for players in (("Ada", "Ada99"), ("Cy", "Ben")):
        assert seating_of(MatchRecord.new(Kind.IMPORTED, Match.new(players=players), 0), named).me is None
