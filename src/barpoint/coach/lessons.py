"""The lessons on playing well. Their keys appear in addresses and in what is stored."""

from typing import NamedTuple

from barpoint.text import t


class Lesson(NamedTuple):
    title: str
    principle: str
    advice: str


LESSONS = {
    "opening": Lesson(
        t("The opening"),
        t("Fight from the first roll"),
        t("Make your 5 or 4 point when you can. Hit a blot on your opponent’s side, which gains many pips."),
    ),
    "points": Lesson(
        t("Making points"),
        t("The 5 point is the best point"),
        t("A point blocks your opponent and gives you a safe landing. Make the 5 point first, then the 4 and the 7."),
    ),
    "anchors": Lesson(
        t("Anchors"),
        t("Get an anchor, and keep it"),
        t("Two back checkers together cannot be hit. The 20 and 21 points are best, as they are hard to block."),
    ),
    "hitting": Lesson(
        t("When to hit"),
        t("Hit when you gain more than you risk"),
        t("Hit to gain in the race, or to fight for a good point. Hold back if a return hit would cost you more."),
    ),
    "blitz": Lesson(
        t("The blitz"),
        t("Attack before your opponent anchors"),
        t("With ten checkers in or near your home board, hit the blots there. Then close your points for a gammon."),
    ),
    "priming": Lesson(
        t("Primes"),
        t("Make your points in a row"),
        t("Five in a row are hard to jump, and six cannot be jumped. If you are behind a prime, step up to its edge."),
    ),
    "holding": Lesson(
        t("The holding game"),
        t("Behind in the race, wait for a shot"),
        t("Keep your anchor and build your home board, so that a hit wins. Run only when a roll puts you ahead."),
    ),
    "backgame": Lesson(
        t("The back game"),
        t("Far behind, hold two anchors"),
        t("Your opponent will often leave a late shot. Keep both anchors until then, and build your home board."),
    ),
    "race": Lesson(
        t("The race"),
        t("Ahead in the race, break contact"),
        t("After that, waste no pips. Bring every checker home, then take off as many as you can with each roll."),
    ),
    "bearing_in": Lesson(
        t("Bearing in against contact"),
        t("Clear your points from the rear"),
        t("A hit is now your main danger, so safety comes before speed. Think of your next roll too."),
    ),
    "cube": Lesson(
        t("When to double and take"),
        t("Double near 70%, and take with 25%"),
        t("Double when one good roll would make it a pass. To take, you need more than 25% if you risk a gammon."),
    ),
    "score": Lesson(
        t("Playing to the score"),
        t("The score changes when to double"),
        t("Behind in a match, double sooner. Ahead, be slow to double, and quick to pass if you risk a gammon."),
    ),
}
