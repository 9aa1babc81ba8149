import re
from dataclasses import replace
from pathlib import Path

import pytest

from barpoint.formats import parse_id
from barpoint.rules import BAR, OFF, Match, Play, Roll, Step
from barpoint.storage.preferences import CHOICES
from barpoint.ui.geometry import LAYOUTS
from barpoint.ui.marks import marks
from barpoint.ui.markup import h
from barpoint.ui.scene import Arrows, Scene, frames_of, scene_of
from barpoint.ui.seating import Seating
from barpoint.ui.speech import describe, describe_position
from tests.rules.helpers import match_from

CSS = Path(__file__).parents[2] / "static/css"
SEATING = Seating(("Black", "White"))


def colours(theme):
    blocks = re.findall(r':root(?:\[data-theme="(\w+)"\])? \{(.*?)\}', (CSS / "00-themes.css").read_text(), re.S)
    chosen = "".join(body for name, body in blocks if name in ("", theme))
    return dict(re.findall(r"--([\w-]+): #(\w{6})", chosen))


def contrast(*pair):
    def luminance(colour):
        linear = (
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in (b / 255 for b in bytes.fromhex(colour))
        )
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, pair))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("theme", CHOICES["theme"])
def test_checkers_and_text_stand_out_in_every_theme(theme):
    colour = colours(theme)
    for surface in ("felt", "point-odd", "point-even", "frame", "well"):
        for side in ("light", "dark"):
            assert max(contrast(colour[f"{side}-{part}"], colour[surface]) for part in ("fill", "rim")) >= 3
    for ink in ("text", "muted", "accent", "good", "warn", "bad"):
        assert min(contrast(colour[ink], colour[paper]) for paper in ("bg", "surface", "raised")) >= 4.5


@pytest.mark.parametrize("layout", [replace(layout, mirrored=flag) for layout in LAYOUTS for flag in (False, True)])
@pytest.mark.parametrize("near", [True, False])
def test_every_checker_lies_in_the_target_for_its_point(layout, near):
    for point in range(BAR + 1):
        column = point if near or point in (OFF, BAR) else 25 - point
        for index in range(15):
            spot = layout.slot(near, point, index)
            assert layout.point_at(*spot, near) == column
            assert layout.column(column, near).holds(*spot)


def test_the_poster_changes_layout_where_the_live_board_does():
    thresholds = re.findall(r"aspect-ratio < ([\d.]+)", (CSS / "03-board.css").read_text())
    assert list(map(float, thresholds)) == [layout.min_aspect for layout in LAYOUTS[:-1]]


def test_the_board_is_numbered_for_the_player_on_turn():
    assert not scene_of(parse_id("-b----E-C---eE---c-e----B-:0:0:-1:31:0:0:0:7:10"), bottom=1).near_on_turn


def test_the_opponents_play_is_shown_a_step_at_a_time_slowly_enough_to_follow():
    *_, moment = Match.new(events=[Roll(0, (3, 1)), Play((Step(8, 3), Step(6, 1)))]).moments()
    frames = frames_of(moment, bottom=1)
    assert [frame.scene.position.opponent[5] for frame in frames] == [0, 1, 2]
    assert min(frame.hold_ms for frame in frames) > 280


def test_hits_and_positions_are_put_in_words():
    match = match_from("13 6", "7 19x3").after(Roll(1, (6, 1)), Play((Step(13, 6), Step(6, 1))))
    assert describe(list(match.moments())[-1], SEATING) == "White played 13/7* 6/5. 1 blot was hit."
    assert describe_position(match.state, match.state.seen_by(SEATING.bottom), SEATING).startswith(
        "Black: 1 on the bar, 3 on 6, 11 off; 43 pips. White: 1 on 20, 1 on 18, 13 off; 12 pips. Centred cube"
    )


def test_text_stays_text():
    assert h("p", "<b>&", title='"x') == '<p title="&quot;x">&lt;b&gt;&amp;</p>'


def test_no_rule_makes_every_tap_restyle_the_whole_page():
    """Once any rule has a bare `*` after a `:has()`, Chromium restyles all of `#app` whenever a node comes or goes."""
    styles = "".join(path.read_text("utf-8") for path in CSS.glob("*.css"))
    assert re.findall(r".*:has\(.*\).* \*(?: \{|,)$", styles, re.MULTILINE) == []


def test_the_arrows_of_two_checkers_that_go_the_same_way_do_not_cross():
    drawn = marks(LAYOUTS[0], Scene(arrows=(Arrows((Step(24, 3), Step(24, 3))),)))
    assert re.findall(r"rotate\((.*?)\)", drawn) == ["180.0", "180.0"]
