"""Collections, their printed sheets, and homework there and back."""

import json
from dataclasses import replace

import pytest

from barpoint.coach.collection import Collection, make_collection_link
from barpoint.coach.homework import Answer, Heading, Homework, load_homework, make_homework_link, parse_homework_link
from barpoint.coach.starter import STARTER
from barpoint.formats.links.base62 import encode_payload
from barpoint.formats.links.packed_json import pack
from barpoint.storage.backup import backup_lines, restore_backup
from barpoint.storage.collection_store import all_collections, find_collection
from tests.needs import ROOT
from tests.screens.fakes import Profile
from tests.screens.monkey import run_monkey
from tests.screens.training import CRAWFORD, OPENING, PRIMES, SECOND, answer, copied_route, teacher, with_library
from tests.screens.window import Window

SENT = f"positions={make_collection_link(PRIMES)}"
ANN = Homework("a" * 16, PRIMES.id, Heading(5, "Ann <b>", "Primes"), True, {OPENING: Answer(1, "6/2", 0.4)})


def notes(window, collection=PRIMES):
    return with_library(window, lambda library: find_collection(library, collection.id)).notes


def do_homework(route, name, first_right):
    pupil = Window(route)
    pupil.click("Start")
    answer(pupil, first_right)
    pupil.click("Next drill")
    pupil.click("Show the answer")
    assert "No cube here." in pupil.text
    pupil.click("Next drill")
    answer(pupil, right=True)
    pupil.click("Finish")
    pupil.click("Send my answers")
    pupil.fill("name", name)
    pupil.submit()
    return pupil, copied_route(pupil)


def test_homework_goes_there_and_back():
    window = teacher()
    window.click("Share")
    sent = copied_route(window)
    (ann, from_ann), (_, from_bo) = do_homework(sent, "Ann", True), do_homework(sent, "Bo", False)
    for route in (from_bo, from_ann, from_bo):
        window.go(route)
    window.reload()
    assert window.route == f"collection={PRIMES.id}"
    assert "Ann 2 of 2 right" in window.text and window.text.count("Bo 1 of 2 right") == 1
    assert "8/5 6/5 Ann ??" in window.text and "8/4 6/4 Ann and Bo" in window.text
    window.click("Remove Bo’s answers")
    assert "Bo" not in window.text.replace("Board", "")
    window.click("Undo")
    assert "Bo 1 of 2" in window.text
    ann.go(from_ann)
    assert "Homework" not in ann.text


def test_a_pupil_sees_a_note_or_an_analysis_only_after_answering():
    pupil = Window(SENT)

    def gives_away():
        return ["five point" in pupil.text, "No cube" in pupil.text, pupil.view.body.count("#analyse=")]

    assert gives_away() == [False, False, 0] and not with_library(pupil, all_collections)
    pupil.click("Keep for later")
    pupil.reload()
    assert gives_away() == [False, False, 0]
    pupil.click("1 · Find the best")
    assert "five point" not in pupil.text
    answer(pupil, right=False)
    assert pupil.text.index("five point") < pupil.text.index("5 point")
    pupil.back()
    assert gives_away() == [True, False, 1] and "2 not answered" in pupil.text
    pupil.go(f"print={PRIMES.id}")
    assert "Answers" not in pupil.text and "Print" in pupil.labels
    pupil.back()
    pupil.click("Menu")
    pupil.click("Show the answers")
    assert gives_away() == [True, True, 3]


def test_a_pupil_who_opens_the_link_again_can_still_hand_in():
    pupil, _ = do_homework(SENT, "Ann", True)
    pupil.go(SENT)
    assert "Send my answers" in pupil.labels and "updated" not in pupil.toast


def test_a_corrected_set_replaces_the_pupils_and_the_older_link_does_not_undo_it():
    pupil, _ = do_homework(SENT, "Ann", False)
    corrected = PRIMES.renamed("Week 2").with_position(OPENING, "The golden point.").without(SECOND)
    for route in (f"positions={make_collection_link(corrected)}", SENT):
        pupil.go(route)
        assert (pupil.view.title, notes(pupil)) == ("Week 2", corrected.notes)
        assert "golden" in pupil.text and "five point" not in pupil.text and "0 of 1 right" in pupil.text
    assert "updated" in pupil.toast


def test_a_note_edited_in_two_windows_keeps_both_edits():
    first = teacher()
    windows = {"Block.": first, "Attack.": Window(first.route, first.profile)}
    for window in windows.values():
        window.click("Note")
    for words, window in windows.items():
        window.fill("note", words)
        window.submit()
    assert notes(first)[OPENING] == "Block.\nAttack."


def test_a_teacher_who_tries_their_own_link_stays_the_teacher():
    window = teacher()
    window.go(SENT)
    assert "five point" not in window.text
    window.click("Start")
    window.back()
    assert "five point" in window.text


def test_a_teacher_whose_collection_came_by_link_sees_what_is_handed_in():
    phone = Window(SENT)
    phone.click("Keep for later")
    phone.go(f"homework={make_homework_link(ANN)}")
    assert "6/2 Ann" in phone.text and "five point" in phone.text


def test_only_the_first_answer_is_handed_in():
    pupil, _ = do_homework(SENT, "Ann", False)
    pupil.click("Retry the miss")
    answer(pupil, right=True)
    pupil.click("Finish")
    pupil.click("Send my answers")
    pupil.submit()
    assert parse_homework_link(copied_route(pupil).partition("=")[2]).score == (1, 2)


def test_rounds_work_through_a_long_collection_before_it_is_handed_in():
    long = Collection.new("Long")
    for score in range(11):
        long = long.with_position(CRAWFORD.replace(":4:0:1:5:", f":14:{score}:1:15:"), "")
    pupil = Window(f"positions={make_collection_link(long)}")
    pupil.click("Start")
    for onward in ["Next drill"] * 9 + ["Finish", "", "Finish"]:
        pupil.click("Show the answer" if onward else "Go on: 1 position left")
        onward and pupil.click(onward)
    assert "Send my answers" in pupil.labels


def test_homework_shows_without_its_collection_and_joins_it_through_a_backup():
    laptop = teacher()
    phone = Window(f"homework={make_homework_link(ANN)}", Profile(laptop.profile.loop))
    assert "another browser" in phone.text and "6/2 Ann <b>" in phone.text

    async def move():
        async def pieces():
            async for line in backup_lines(phone.app.store, 0):
                yield line.encode()

        await restore_backup(laptop.app.store, laptop.app.set_preferences, pieces())

    laptop.do(move)
    assert "Ann <b> 0 of 1 right · 2 not answered" in laptop.text and "five point. <script>" in laptop.text


def test_two_copies_of_homework_merge_in_either_order():
    later = replace(ANN, heading=Heading(9, "Anne", "P"), answers={OPENING: Answer(7, "8/5 6/5"), SECOND: Answer(8)})
    merged = ANN.merged(later)
    assert merged == later.merged(ANN) == merged.merged(ANN)
    assert (merged.heading.pupil, merged.answers) == ("Anne", {OPENING: ANN.answers[OPENING], SECOND: Answer(8)})


def sheet(**changes):
    data = {"id": "a" * 16, "collection": PRIMES.id, "name": [1, "Ann", "Set"], "received": True, "answers": {}}
    return pack(1, data | changes)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (make_homework_link(ANN)[:-9], "cut off"),
        (encode_payload(2, b""), "newer version"),
        ("x" * 200_000, "too long"),
        (encode_payload(1, b"junk"), "does not hold answers"),
        (pack(1, [1]), "does not hold answers"),
        (sheet(id="../x"), "does not hold answers"),
        (sheet(name=[1, " ", "Set"]), "does not hold answers"),
        (sheet(answers={OPENING: [1, "6/2", float("nan")]}), "does not hold answers"),
        (sheet(answers={OPENING[:20]: [1, "6/2", 0]}), "XGID is cut off"),
        (sheet(answers={str(each): [1, "", 0] for each in range(1001)}), "up to 1,000"),
    ],
    ids=range(10),
)
def test_a_bad_homework_link_is_refused_with_its_cause(link, cause):
    assert cause in Window(f"homework={link}").text


def test_first_version_homework_still_opens():
    frozen = json.loads((ROOT / "tests/frozen/homework-v1.json").read_text("utf-8"))
    stored = load_homework(json.dumps(frozen["stored"]))
    assert stored == parse_homework_link(frozen["link"])
    assert (stored.heading.pupil, stored.score, stored.answers[OPENING].action) == ("Zoë", (1, 2), "6/2")


def test_a_position_is_added_from_a_board_or_by_its_id():
    window = Window("practice")
    answer(window, right=True)
    window.click("Add to a")
    window.fill("name", "Mine")
    window.fill("note", "Look for the hit.")
    window.submit()
    window.click("Open")
    window.click("Add a position…")
    window.fill("id", "no ID")
    window.submit()
    assert "XGID" in window.text and window.display.dialog
    window.fill("id", f"Look: XGID={STARTER[0]} !")
    window.fill("note", "Twice.")
    window.submit()
    (collection,) = with_library(window, all_collections)
    assert collection.notes == {STARTER[0]: "Look for the hit.\nTwice."} and "Twice." in window.text


def test_a_rename_a_removal_and_a_deletion_show_in_another_window_and_can_be_undone():
    window = teacher()
    window.go(f"homework={make_homework_link(ANN)}")
    other = Window(window.route, window.profile)
    window.click("Menu")
    window.click("Rename")
    window.fill("name", "Points")
    window.submit()
    window.click("Remove")
    assert other.view.title == "Points" and "five point" not in other.text
    window.click("Undo")
    assert list(notes(window).items()) == list(PRIMES.notes.items())
    window.click("Menu")
    window.click("Delete")
    assert window.route == "collections" and "Points" not in window.text
    window.click("Undo")
    window.click("Points")
    assert "Ann" in window.text


def test_back_finds_a_long_gallery_as_it_was_and_only_a_small_set_has_a_qr_code():
    long = PRIMES
    for number, xgid in enumerate(STARTER):
        long = long.with_position(xgid, f"{3**number:x}")
    window = teacher(long)
    window.click("Show more")
    window.go("train")
    window.back()
    assert window.view.body.count("#analyse=") == 24
    window.click("Share")
    assert "QR code" not in window.labels
    small = teacher()
    small.click("Share")
    small.click("QR code")
    assert 'class="qr"' in small.display.dialog.body


def test_printed_problems_give_nothing_away_and_ask_only_what_can_be_decided():
    window = teacher(PRIMES.with_position("no XGID", ""))
    window.click("Print")
    problems, answers = window.view.body.split('class="answers"')
    assert not any(words in problems for words in ("Best", "five point", "arrow", "Double or not?", "<img"))
    assert "2 · Who is the favourite?" in problems and "Pips: you 167" in problems
    assert "Best: 8/5 6/5" in answers and "five point. &lt;script" in answers
    window.click("Print")
    assert window.device.prints == 1


@pytest.mark.parametrize("route", [f"collection={PRIMES.id}", f"quiz={PRIMES.id}", SENT, "collections"], ids=range(4))
def test_monkey(route):
    window = teacher()
    window.go(f"homework={make_homework_link(ANN)}")
    window.go(route)
    run_monkey(window, seed=4, steps=30, stays_on=route)


def test_a_game_in_play_can_give_its_position_to_a_collection():
    window = teacher()
    window.go(f"xgid={STARTER[2]}")
    window.click("Menu")
    window.click("Add to a collection")
    window.submit()
    assert list(notes(window)) == [*PRIMES.notes, STARTER[2]]


def test_a_pupil_who_reloads_halfway_is_told_the_score_of_the_whole_collection():
    pupil = Window(SENT)
    pupil.click("Start")
    answer(pupil, right=False)
    pupil.reload()
    pupil.click("Show the answer")
    pupil.click("Next drill")
    answer(pupil, right=True)
    pupil.click("Finish")
    assert "The whole collection: 1 of 2 right" in pupil.text
