"""The lessons on playing well: a principle each. The keys appear in addresses and in what is stored."""

from barpoint.text import t

LESSONS = {
    "opening": (
        t("The opening"),
        t("The first rolls are a fight for good points. Make one when you can, and hit blots on your opponent’s side."),
    ),
    "points": (
        t("Making points"),
        t("A point blocks your opponent and gives you a safe landing. The 5 point is best, then the 4 and the 7."),
    ),
    "anchors": (
        t("Anchors"),
        t("An anchor keeps your back checkers safe. Make the 20 or 21 point if you can, and do not leave it early."),
    ),
    "hitting": (
        t("When to hit"),
        t("Hit to gain in the race or to fight for a good point. Hold back when a return hit would cost you more."),
    ),
    "blitz": (
        t("The blitz"),
        t("If your opponent has no anchor and you have ten checkers near, attack. Keep hitting, and close your board."),
    ),
    "priming": (
        t("Primes"),
        t("Make points in a row, in front of your opponent’s back checkers. Against a prime, step up to its edge."),
    ),
    "holding": (
        t("The holding game"),
        t("Behind in the race, keep your anchor, build your board and wait for a shot. Once you are ahead, run."),
    ),
    "backgame": (
        t("The back game"),
        t("Far behind, hold two anchors and wait for a late shot. Meanwhile build your board, so that a hit wins."),
    ),
    "race": (
        t("The race"),
        t("When you lead, break contact. Then waste no pips: bring every checker home, and take off all that you can."),
    ),
    "bearing_in": (
        t("Bearing in against contact"),
        t("Only a shot can beat you now. Clear your points from the rear, and think of your next roll too."),
    ),
    "cube": (
        t("When to double and take"),
        t("Double when you win about 70% and have threats. To take you need 25%, or more if you risk a gammon."),
    ),
    "score": (
        t("Playing to the score"),
        t("Behind in a match, double sooner. Ahead, be slow to double, and quick to pass if you risk a gammon."),
    ),
}
TITLES = {key: title for key, (title, _) in LESSONS.items()}
