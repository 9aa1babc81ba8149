"""The lessons on playing well: a principle each. The keys appear in addresses and in what is stored."""

from barpoint.text import t

LESSONS = {
    "opening": (
        t("The opening"),
        t("Fight for the good points from the first roll. Hit when you can, make a point if not, or else develop."),
    ),
    "points": (
        t("Making points"),
        t("A point blocks your opponent and gives you a safe landing. The 5 point is best, then the 4 and the 7."),
    ),
    "anchors": (
        t("Anchors"),
        t("An anchor keeps your back checkers safe all game. Take a high one when you can, and do not leave it early."),
    ),
    "hitting": (
        t("When to hit"),
        t("Hit to gain in the race or to fight for a good point. Hold back when a return hit would cost you more."),
    ),
    "blitz": (
        t("The blitz"),
        t("If your opponent has no anchor and your checkers are near, attack. Keep hitting, and close your board."),
    ),
    "priming": (
        t("Primes"),
        t("Make your points in a row, in front of their back checkers. Against a prime, get to its edge and jump."),
    ),
    "holding": (
        t("The holding game"),
        t("Behind in the race, keep your anchor, build your board and wait for a shot. Once you are ahead, run."),
    ),
    "backgame": (
        t("The back game"),
        t("Far behind, hold two anchors and wait for a late shot. Keep your other checkers in play to contain it."),
    ),
    "race": (
        t("The race"),
        t("When you lead, break contact. Then waste no pips: come home to the 6 point, and take checkers off."),
    ),
    "bearing_in": (
        t("Bearing in against contact"),
        t("Only a shot can beat you now. Clear your points from the rear, and think of your next roll too."),
    ),
    "cube": (
        t("When to double and take"),
        t("Double when you win about 70% and threaten to get further ahead. Take with 25%, or more if gammons loom."),
    ),
    "score": (
        t("Playing to the score"),
        t("Behind in a match, double sooner. Ahead, be slow to double, and pass when a gammon would cost you dear."),
    ),
}
TITLES = {key: title for key, (title, _) in LESSONS.items()}
