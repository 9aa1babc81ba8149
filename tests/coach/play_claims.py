"""What each sentence about a play states. Every check also needs the fact to favour the best play."""

from barpoint.rules import ROLLS, legal_plays
from tests.coach.claims import Claims
from tests.coach.seen import Seen, gammon_worth, rows

PLAY_CLAIMS = Claims()


def is_true_of_plays(sentence, state, played, best):
    return PLAY_CLAIMS.holds(sentence, *seen_plays(state, played, best))


def seen_plays(state, *plays):
    return [Seen(state.position, play.position, state, play) for play in plays]


def only_hits(p, b, point):
    return point in b.hit - p.hit


def makes(p, b, *points):
    return {*points} <= b.made - p.held


def keeps(p, b, point):
    return point in (b.held & b.held_before) - p.held


def blocks(b, anchor, *points):
    return anchor <= 7 and anchor in b.walls and all(1 <= point - anchor <= 6 for point in points)


def in_longer_prime(p, b, point, count):
    return b.prime == count > p.prime and any(point in row for row in b.primes() if len(row) == count)


def steps_up(p, b, point):
    return b.at(point) == 1 and not p.at(point) and not b.before.mover[point]


def in_range(side):
    return len(set().union(*side.hit_by_roll))


def home_blots(side):
    return sum(side.at(point) == 1 for point in range(1, 7))


def builders(side, point):
    return sum(side.at(each) == 1 or side.at(each) > 2 for each in range(point + 1, point + 7))


def shots_at_any(side, points):
    return sum(bool({*points} & {*hit}) for hit in side.hit_by_roll)


def left_instead(p, b, point):
    """The blots in range that only the best play leaves, back checkers aside where `point` has come farther."""
    hit = set().union(*b.hit_by_roll)
    return {each for each in hit if p.at(each) != 1 and (each < max(18, point) or point > 18)}


def covers(side, point):
    wanted = {point} | {each for each in side.held if each <= 11}
    rolls = ((ways, legal_plays(side.position, dice)) for dice, ways in ROLLS)
    return sum(ways for ways, plays in rolls if any(all(p.position.mover[each] > 1 for each in wanted) for p in plays))


def runs_far(b, point):
    return all(point - each >= 4 for each in b.mine if each < 18 and b.at(each) > b.before.mover[each])


def stuck(side):
    return sum({a, b} <= side.held for a in range(1, 7) for b in range(1, 7))


def crossings(side):
    return sum(side.between(edge) for edge in (7, 13, 19))


def to_come_home(side):
    return sum(point - 6 for point in side.mine if point > 6)


def walls_before(side):
    return rows(Seen(side.before, side.before).walls)


def allows(does):
    def check(p, b, ways, other, rolls):
        loose, tight = ({dice for dice, reply in side.replies.items() if does(reply)} for side in (p, b))
        return len(loose) == ways > other == len(tight) and {*rolls} <= loose - tight

    return check


def counts(side, does):
    return sum(bool(does(play)) for play in side.next_plays.values())


def prepares(does):
    return lambda p, b, ways, other: counts(b, does) == ways > other == counts(p, does)


def shows(name, sign=1, also=lambda p, b: True):
    def check(p, b, best, played):
        first, second = getattr(b.play.chances, name), getattr(p.play.chances, name)
        return best.stands_for(first) and played.stands_for(second) and sign * (best - played) > 0 and also(p, b)

    return check


def gammons(side, is_mine):
    state = side.state
    return gammon_worth(state, state.turn if is_mine else 1 - state.turn, state.cube.value)


def gain(p, b, name):
    return getattr(b.play.chances, name) - getattr(p.play.chances, name)


# fmt: off
PLAY_CLAIMS.update({
    # Hits
    "back {count} pip instead": lambda p, b, point, count, other:
        only_hits(p, b, point) and sum(b.hit) == count > other == sum(p.hit),
    "back {count} pip.": lambda p, b, point, count: only_hits(p, b, point) and count == point,
    "which matters more": lambda p, b, point, other:
        only_hits(p, b, point) and only_hits(b, p, other) and other < point,
    "also hits on": lambda p, b, point: only_hits(p, b, point) and p.hit and p.hit < b.hit,
    "hits {count} checker": lambda p, b, count: len(b.hit) == count > max(len(p.hit), 1),
    "makes that point": lambda p, b, point: only_hits(p, b, point) and point in b.held,
    "stop your opponent making a second anchor": lambda p, b, point:
        only_hits(p, b, point) and min(p.theirs) < point <= 7 and min(p.walls) <= 6,
    "can anchor there": lambda p, b, point:
        only_hits(p, b, point) and min(p.theirs) < point <= 7 and min(p.walls, default=7) > 6,
    "before that checker can escape": lambda p, b, point: only_hits(p, b, point) and point <= 7 and 0 not in p.theirs,
    "for tempo": lambda p, b, point: only_hits(p, b, point) and b.theirs.count(0) == 1 and 0 not in p.theirs,
    "keeps up the attack": lambda p, b, point: only_hits(p, b, point) and 0 in p.theirs,
    "fight for that key point": lambda p, b, point: only_hits(p, b, point) and point in (4, 5, 7) and b.at(point),
    "shut that checker out": lambda p, b, point:
        only_hits(p, b, point) and point <= 6 and b.home >= 3 and gain(p, b, "win_gammon") > 0,
    # Safety
    "can be hit with only": lambda p, b, point, ways, points, count, other:
        p.at(point) == 1 != b.at(point) and {*points} == left_instead(p, b, point) and len(points) == count
        and p.shots(point) == ways > other == shots_at_any(b, points),
    "leaves no shot": lambda p, b, count: b.shots() == 0 < count == p.shots(),
    "cuts that to {count}": lambda p, b, count, other: b.shots() == count < other == p.shots(),
    "can attack it": lambda p, b, point, count:
        p.at(point) == 1 != b.at(point) and p.shots(point) and sum(15 <= each < point for each in p.theirs) == count,
    "which can be hit with {count}": lambda p, b, point, count:
        p.at(point) == 1 != b.at(point) and p.shots(point) == count and not left_instead(p, b, point),
    "can hit back": lambda p, b, point, count: point in p.hit and not b.hit and p.shots(point) == count > 0,
    "open to a shot": lambda p, b, count, other: in_range(p) == count > other == in_range(b),
    "Being hit is costly": lambda p, b: p.their_home > max(p.home, b.home),
    "gains most by hitting": lambda p, b, rolls:
        all(p.replies[dice].hit and not (dice in b.replies and b.replies[dice].hit) for dice in rolls),
    "afford the risk": lambda p, b: b.shots() > p.shots() and b.home > b.their_home,
    "time to take the risk": lambda p, b, count:
        b.shots() > p.shots() and sum(b.theirs.count(point) == 1 for point in range(19, 25)) == count,
    "a weakness if you hit": lambda p, b, count, other: home_blots(p) == count > other == home_blots(b),
    # Points
    "which both block": lambda p, b, kept, made, anchor:
        keeps(p, b, kept) and makes(p, b, made) and blocks(b, anchor, kept, made),
    "and also makes": lambda p, b, kept, made: keeps(p, b, kept) and makes(p, b, made),
    "closes your home board": lambda p, b, point: makes(p, b, point) and b.home == 6 > p.home,
    "to block your opponent with": lambda p, b, point, count:
        makes(p, b, point) and in_longer_prime(p, b, point, count),
    "fails to enter": lambda p, b, point, count, other:
        makes(p, b, point) and 0 in b.theirs and 0 in p.theirs and stuck(b) == count > other == stuck(p),
    "a stronger home board": lambda p, b, points, count, held, other:
        makes(p, b, *points) and len(points) == count and max(points) <= 6 and b.home == held > other == p.home,
    "makes the {point} point, which blocks": lambda p, b, point, anchor:
        makes(p, b, point) and blocks(b, anchor, point),
    "worth more here": lambda p, b, point, other: makes(p, b, point) and other in p.held - b.held,
    "covers your blot": lambda p, b, point: makes(p, b, point) and b.before.mover[point] == 1,
    "play makes the {point} point.": lambda p, b, point: makes(p, b, point),
    "breaks your block": lambda p, b, point, count: keeps(p, b, point) and in_longer_prime(p, b, point, count),
    "weakens your home board": lambda p, b, point: keeps(p, b, point) and point <= 6 and b.home > p.home,
    "gives up your midpoint": lambda p, b: keeps(p, b, 13) and p.between(18),
    "a landing place for the checkers": lambda p, b, point: keeps(p, b, point) and p.last > point > 6,
    "gives up the {point} point, which blocks": lambda p, b, point, anchor:
        keeps(p, b, point) and blocks(b, anchor, point),
    "gives up the {point} point, which the best play keeps": keeps,
    "to extend your block": lambda p, b, point, count:
        steps_up(p, b, point) and b.prime == count - 1
        and any(point in row and len(row) == count and row.start > min(b.theirs) for row in rows(b.held | {point})),
    "you can cover": lambda p, b, point, ways, other:
        p.at(point) == b.at(point) == 1 and covers(b, point) == ways > other == covers(p, point),
    "to contain": lambda p, b:
        sum(each < 19 for each in b.theirs) == 1
        and len({*b.mine} & {*range(7, 25)}) > len({*p.mine} & {*range(7, 25)}),
    "worth the risk of a hit": lambda p, b, point: steps_up(p, b, point) and b.shots(point),
    "while the blot cannot": lambda p, b, point: steps_up(p, b, point) and not b.shots(point),
    # Back checkers
    "gives up your anchor": lambda p, b, point: keeps(p, b, point) and point >= 18,
    "makes a second anchor": lambda p, b, point: makes(p, b, point) and sum(each >= 18 for each in b.held) == 2,
    "makes an advanced anchor": lambda p, b, point: makes(p, b, point) and 18 <= point <= 22,
    "anchors on the": lambda p, b, point: makes(p, b, point) and point >= 18,
    "gets a checker past": lambda p, b, count:
        any(b.between(row.stop) < p.between(row.stop) for row in walls_before(b) if len(row) == count),
    "runs your last back checker": lambda p, b: b.between(18) == 0 and p.between(18) == 1 and runs_far(b, p.last),
    "runs a back checker from": lambda p, b, point:
        b.between(18) < p.between(18) and b.at(point) < b.before.mover[point] <= p.at(point) and point >= 18
        and runs_far(b, point),
    "sixes are blocked": lambda p, b, point, other:
        p.last == point > other == b.last and point - 6 in p.walls and other - 6 not in b.walls,
    "at the edge of": lambda p, b, point:
        steps_up(p, b, point) and any(row.stop == point and len(row) > 2 for row in walls_before(b)),
    "splits your back checkers": lambda p, b, points:
        {each for each in b.mine if 18 <= each < 25} == {*points}
        and len({each for each in p.mine if 18 <= each < 25}) == 1,
    "try for an advanced anchor": lambda p, b, point: steps_up(p, b, point) and 18 <= point <= 22 and b.between(18) > 1,
    "easier to escape": lambda p, b, point: steps_up(p, b, point) and b.last == point < p.last,
    # Spare checkers
    "Your play buries": lambda p, b, point, count:
        point <= 3 and 0 < count <= p.at(point) - p.before.mover[point] and p.at(point) > b.at(point),
    "a stack of": lambda p, b, point, count: p.at(point) == count > max(b.at(point), 4),
    "point next.": lambda p, b, point, count, other:
        point not in b.held | b.walls and builders(b, point) == count > other == builders(p, point),
    "ready to attack": lambda p, b, count, other:
        b.between(1, 10) == count > other == p.between(1, 10) and min(b.theirs) <= 6 and min(b.walls, default=8) > 7,
    # The race
    "breaks contact": lambda p, b, count:
        p.lead == b.lead == count > 0 and p.contact and not b.contact and b.play.chances.win >= 0.5,
    "waits on the": lambda p, b, count, point:
        p.lead == b.lead == -count < 0 and b.last == point > p.last and b.contact and p.play.chances.win <= 0.5,
    "heads for home": lambda p, b, count, point:
        p.lead == b.lead == count > 0 and p.last == point > b.last
        and b.before.mover[point] and b.play.chances.win >= 0.5,
    "must still get past it": lambda p, b, point, count:
        b.last == point > p.last and sum(each < point for each in b.theirs) == count,
    "clears your rearmost point": lambda p, b, point: keeps(b, p, point) and p.last == point > b.last,
    "takes the risk": lambda p, b, point: keeps(b, p, point) and p.last == point >= b.last and b.shots() > p.shots(),
    "ready to clear it": lambda p, b, point: b.last == p.last == point and b.at(point) == 2 < p.at(point),
    "bears off {count}": lambda p, b, count, other: b.off == count > other == p.off,
    "brings more checkers home": lambda p, b, count, other: b.between(7) == count < other == p.between(7),
    "the next quarter": lambda p, b: crossings(b) < crossings(p),
    "inside your home board": lambda p, b, count: to_come_home(p) - to_come_home(b) == count > 0 and b.between(7),
    "wastes part of the roll": lambda p, b, count, other: sum(p.mine) == count > other == sum(b.mine),
    "moves a checker down": lambda p, b, point: point <= 3 and p.at(point) > max(b.at(point), b.before.mover[point]),
    "leaves a gap": lambda p, b, points, count:
        len(points) == count and all(b.at(point) and not p.at(point) and point < p.last for point in points),
    # The next roll
    "make a point on your blot": allows(lambda reply: reply.hit & reply.held),
    "would make a new anchor": allows(lambda reply: reply.makes_anchor),
    "opponent would run a back checker": allows(lambda reply: reply.runs),
    "opponent would make a new point": allows(lambda reply: reply.makes_point),
    "you would make a new point": prepares(lambda play: play.makes_point),
    "you threaten to hit": lambda p, b, ways, other:
        prepares(lambda play: play.hit)(p, b, ways, other) and gain(p, b, "win_gammon") >= 0,
    "you would run a back checker": prepares(lambda play: play.runs),
    "an extra checker": lambda p, b, ways, other: p.misses == ways > other == b.misses,
    "would leave a shot next turn": lambda p, b, ways, other: prepares(Seen.shots)(b, p, ways, other),
    # Wins and gammons
    "lose a backgammon": shows("lose_backgammon", -1),
    "count extra": shows("win_gammon", also=lambda p, b: gammons(b, True) > 0.6),
    "you win a gammon in":
        shows("win_gammon", also=lambda p, b: gammons(b, True) * gain(p, b, "win_gammon") >= gain(p, b, "win")),
    "costs you extra": shows("lose_gammon", -1, lambda p, b: gammons(b, False) > 0.6),
    "you lose a gammon in":
        shows("lose_gammon", -1, lambda p, b: gammons(b, False) * gain(b, p, "lose_gammon") >= gain(p, b, "win")),
    "gains you little": shows("win", also=lambda p, b: gammons(b, True) < 0.1),
    "costs you little": shows("win", also=lambda p, b: gammons(b, False) < 0.1),
    "more gammons too": shows("win", also=lambda p, b: gain(p, b, "win_gammon") > 0),
    "lose fewer gammons": shows("win", also=lambda p, b: gain(p, b, "lose_gammon") < 0),
    "you win {best} of games instead of {played}.":
        shows("win", also=lambda p, b: gammons(b, True) * gain(p, b, "win_gammon") <= 2 * gain(p, b, "win")),
    "Your equity is": lambda p, b, best, played: best.stands_for(b.play.equity) and played.stands_for(p.play.equity),
})
# fmt: on
