"""Reads each sentence of an explanation and recomputes what it states, with none of the coach's own counting."""

import re
from types import SimpleNamespace

from tests.coach.helpers import hitting_rolls_by_brute_force

CLAIMS = {}
_SLOTS = {"{n}": r"(\d+|no|none)", "{points}": r"([\d, and]+) points?", "{%}": r"(\d+|under 1|over 99)%", "{s}": "s?"}


def claim(pattern):
    regex = pattern.replace(".", r"\.")
    for slot, meaning in _SLOTS.items():
        regex = regex.replace(slot, meaning)
    return lambda check: CLAIMS.setdefault(re.compile(regex), check)


def check_sentence(sentence, state, played, best):
    """Asserts that the sentence is true and favours the best play, and returns the claim that it made."""
    [(regex, found)] = [(regex, found) for regex in CLAIMS if (found := regex.fullmatch(sentence))]
    sides = [_seen(state.position, play) for play in (played, best)]
    assert CLAIMS[regex](*sides, *map(value_of, found.groups())), (sentence, state, played, best)
    return regex


def value_of(text):
    if text is None or not re.fullmatch(r"[\d, and]+|no|none", text):
        return {"under 1": 0, "over 99": 100}.get(text, text)
    numbers = [int(word) for word in re.findall(r"\d+", text)] or [0]
    return numbers[0] if len(numbers) == 1 else set(numbers)


def _seen(before, play):
    """Both sides in the mover's numbering; the opponent's bar is 0."""
    after = play.position
    mine = [point for point in range(1, 26) for _ in range(after.mover[point])]
    theirs = [25 - point for point in range(1, 26) for _ in range(after.opponent[point])]
    return SimpleNamespace(
        play=play,
        mine=mine,
        theirs=theirs,
        held={point for point in mine if mine.count(point) > 1 and point < 25},
        held_before={point for point in range(1, 25) if before.mover[point] > 1},
        walls={point for point in theirs if theirs.count(point) > 1 and point > 0},
        hit={point for point in range(1, 25) if before.opponent[25 - point] and point not in theirs},
        off=sum(before.mover[1:]) - len(mine),
        lead=sum(25 - point for point in theirs) - sum(mine),
        contact=bool(mine) and max(mine) > min(theirs),
    )


def group(points):
    return points if isinstance(points, set) else {points}


def shots(side):
    return len(hitting_rolls_by_brute_force(side.play.position))


def between(side, low, high):
    return sum(low <= point <= high for point in side.mine)


def rows(points, length):
    return [start for start in points if all(start + step in points for step in range(length))]


def prime(side):
    ahead = {point for point in side.held if point > min(side.theirs)}
    return max(length for length in range(9) if not length or rows(ahead, length))


def about(chance, shown):
    return abs(100 * chance - shown) <= 0.5 + 1e-9


@claim("The best play hits on the {points}, which costs your opponent {n} pips(?:; yours hits nothing|, not {n}).")
def _(played, best, points, lost, other):
    return best.hit == group(points) and sum(best.hit) == lost > sum(played.hit) == (other or 0)


@claim("The best play hits on the {points}, so your opponent must spend part of a roll entering; yours hits nothing.")
def _(played, best, points):
    return best.hit == group(points) and not played.hit


@claim("The best play hits {n} checkers, not {n}.")
def _(played, best, more, fewer):
    return len(best.hit) == more > fewer == len(played.hit)


@claim("After the best play, {n} of 36 rolls hit{s} you, not {n}.")
@claim("The best play leaves {n} shot; after yours, {n} of 36 rolls hit{s} you.")
def _(played, best, fewer, more):
    return shots(best) == fewer < more == shots(played)


@claim("Your play leaves {n} blots where they can be hit; the best play leaves {n}.")
def _(played, best, more, fewer):
    exposed = [set().union(*hitting_rolls_by_brute_force(side.play.position).values()) for side in (played, best)]
    return len(exposed[0]) == more > fewer == len(exposed[1])


@claim("Your play leaves a blot on the {n} point, which {n} of 36 rolls hit; the best play has none there.")
def _(played, best, point, rolls):
    hitting = sum(point in points for points in hitting_rolls_by_brute_force(played.play.position).values())
    return played.mine.count(point) == 1 and hitting == rolls and point not in best.mine


@claim("The best play makes the {points}(?:; yours does not|, not the {points}).")
def _(played, best, points, instead):
    others = group(instead) if instead else set()
    return (
        group(points) <= best.held - played.held - best.held_before
        and others <= played.held - best.held - best.held_before
    )


@claim("Your play gives up the {points}, which the best play keeps.")
def _(played, best, points):
    return group(points) <= (best.held & best.held_before) - played.held


@claim("Your play gives up your anchor on the {n} point, which the best play keeps.")
def _(played, best, point):
    return point >= 19 and point in (best.held & best.held_before) - played.held


@claim("The best play makes an anchor on the {n} point, a safe spot in your opponent’s home board.")
def _(played, best, point):
    return point >= 19 and point in best.held - best.held_before - played.held


@claim("After the best play you block your opponent with {n} points in a row(?:, not {n})?.")
def _(played, best, longer, shorter):
    return prime(best) == longer > prime(played) and shorter in (None, prime(played))


@claim("After the best play, {n} of 36 rolls fail to bring your opponent in from the bar, not {n}.")
def _(played, best, more, fewer):
    stuck = [sum({a, b} <= side.held for a in range(1, 7) for b in range(1, 7)) for side in (best, played)]
    return 0 in best.theirs and 0 in played.theirs and stuck == [more, fewer] and more > fewer


@claim("Your play leaves {n} checker{s} behind your opponent’s {n} points in a row; the best play leaves {n}.")
def _(played, best, more, length, fewer):
    behind = [[between(side, start + length, 25) for side in (played, best)] for start in rows(best.walls, length)]
    return [more, fewer] in behind and more > fewer


@claim(
    "The best play has a checker on the {n} point, at the edge of your opponent’s {n} points in a row; yours does not."
)
def _(played, best, point, length):
    return point - length in rows(best.walls, length) and point in best.mine and point not in played.mine


@claim("The best play leaves {n} checker{s} in your opponent’s home board, not {n}.")
@claim("The best play leaves {n} checker in your opponent’s home board; yours leaves {n} there.")
def _(played, best, fewer, more):
    return between(best, 19, 24) == between(best, 19, 25) == fewer < more == between(played, 19, 24)


@claim("The best play splits your back checkers to the {points}; yours leaves them together on the {n} point.")
def _(played, best, points, point):
    back = [{each for each in side.mine if each >= 18} for side in (played, best)]
    return back == [{point}, points] and point in played.held & played.held_before


@claim("You lead the race by {n} pip{s} after this roll, and the best play gets past all your opponent’s checkers.")
def _(played, best, lead):
    return played.lead == best.lead == lead and played.contact and not best.contact


@claim("You trail the race by {n} pip{s} after this roll, and your play gives up every chance to hit.")
def _(played, best, deficit):
    return played.lead == best.lead == -deficit and best.contact and not played.contact


@claim("You lead the race by {n} pip{s} after this roll, and the best play moves on from the {n} point; yours stays.")
def _(played, best, lead, point):
    return played.lead == best.lead == lead and max(played.mine) == point > max(best.mine)


@claim(
    "You trail the race by {n} pip{s} after this roll, and the best play waits back on the {n} point; yours does not."
)
def _(played, best, deficit, point):
    return played.lead == best.lead == -deficit and max(best.mine) == point > max(played.mine)


@claim("The best play waits on the {n} point, which {n} of your opponent’s checkers must still pass; yours does not.")
def _(played, best, point, ahead):
    return max(best.mine) == point > max(played.mine) and sum(each < point for each in best.theirs) == ahead


@claim("Your play leaves {n} checker{s} deep on your two lowest points; the best play leaves {n} there.")
def _(played, best, more, fewer):
    return between(played, 1, 2) == more > fewer == between(best, 1, 2)


@claim("Your play leaves {n} checkers stacked on the {n} point; the best play leaves {n}.")
def _(played, best, more, point, fewer):
    return played.mine.count(point) == more > fewer == best.mine.count(point)


@claim("The best play has {n} checkers on the {n} point or lower, ready to attack; yours has {n}.")
def _(played, best, more, point, fewer):
    return between(best, 1, point) == more > fewer == between(played, 1, point) and min(best.theirs) <= 6


@claim("The best play bears off {n} checker{s}; yours bears off {n}.")
def _(played, best, more, fewer):
    return best.off == more > fewer == played.off


@claim("The best play leaves {n} checker{s} still to come home, not {n}.")
def _(played, best, fewer, more):
    return between(best, 7, 25) == fewer < more == between(played, 7, 25)


@claim("After the best play, getting home takes {n} crossing{s} into a new quarter of the board, not {n}.")
def _(played, best, fewer, more):
    crossings = [sum(between(side, edge, 25) for edge in (7, 13, 19)) for side in (best, played)]
    return crossings == [fewer, more] and fewer < more


@claim("Your play spends {n} more pip{s} inside your home board, while checkers are still outside.")
def _(played, best, extra):
    to_come_home = [sum(point - 6 for point in side.mine if point > 6) for side in (played, best)]
    return to_come_home[0] - to_come_home[1] == extra and to_come_home[0] > 0


@claim("Your play leaves the {points} empty; the best play does not.")
def _(played, best, points):
    return group(points) <= set(best.mine) - set(played.mine)


@claim("Your play loses a gammon {%} of the time; the best play, {%}.")
def _(played, best, more, fewer):
    return about(played.play.chances.lose_gammon, more) and about(best.play.chances.lose_gammon, fewer) and more > fewer


@claim("The best play wins a gammon {%} of the time; yours, {%}.")
def _(played, best, more, fewer):
    return about(best.play.chances.win_gammon, more) and about(played.play.chances.win_gammon, fewer) and more > fewer


@claim(r"The best play wins (\d+.\d%) of games, and yours (\d+.\d%).")
def _(played, best, more, fewer):
    wins = [side.play.chances.win for side in (best, played)]
    return [f"{win:.1%}" for win in wins] == [more, fewer] and wins[0] > wins[1]


@claim(r"The best play has an equity of (\S+), and yours (\S+).")
def _(played, best, more, less):
    return [f"{side.play.equity:+.3f}" for side in (best, played)] == [more, less]
