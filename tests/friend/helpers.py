import random
from dataclasses import replace

from barpoint.formats import parse_id
from barpoint.friend.chain import whole_chain
from barpoint.friend.decisions import NoDouble, Question
from barpoint.friend.inviting import accept, invite
from barpoint.friend.receive import receive
from barpoint.friend.stored import GameRecord, dump_record, load_record
from barpoint.friend.terms import CubeMode, Terms
from barpoint.friend.turn_link import make_turn_link, parse_turn_link
from barpoint.rules import Accept, Double, Drop, Play, Refuse, Resign, Take, legal_plays, pips

GAME = Terms()
QUICK = Terms(3, CubeMode.QUICK)
STRICT = Terms(3, CubeMode.STRICT)
RACE = Terms.from_position(parse_id("XGID=-CCC------------------ccc-:0:0:1:00:0:0:0:1:10"), CubeMode.NONE)


def plays(game):
    state = game.match.state
    return [Play(play.steps) for play in legal_plays(state.position, state.dice)] or [Play()]


def steady(question, state, rng):
    """Never turns the cube. Hits and keeps its checkers safe, so its games are about as long as people's."""
    if question is not Question.PLAY:
        return {Question.CUBE: NoDouble(), Question.TAKE: Take(), Question.RESIGNATION: Accept()}[question]

    def worth(play):
        mover, opponent = play.position.mover, play.position.opponent
        rear = sum(count * (point - 6) for point, count in enumerate(mover) if point > 6)
        return pips(opponent) / 4 - 2 * mover[1:].count(1) + 3 * mover[0] - rear / 4 + rng.random()

    options = legal_plays(state.position, state.dice)
    return Play(max(options, key=worth).steps) if options else Play()


def wild(question, state, rng):
    """Doubles, passes, resigns and refuses often."""
    if question is Question.TAKE:
        return rng.choice([Take(), Drop()])
    if question is Question.RESIGNATION:
        return rng.choice([Accept(), Refuse(), Refuse()])
    if rng.random() < 0.04:
        return Resign(state.turn, rng.choice([1, 1, 1, 2, 3]))
    if question is Question.CUBE and rng.random() < 0.12:
        return Double()
    return steady(question, state, rng)


def reloaded(game):
    return load_record(dump_record(GameRecord(game))).game


def opened(game, link):
    """Through storage and text, as in the page."""
    return receive(reloaded(game), parse_turn_link(link))


def answered(game, choose, rng):
    while game.question:
        game = game.after(choose(game.question, game.match.state, rng))
    return game


def begin(terms=GAME, seed=0):
    """The host, who has invited, and the guest, who has accepted."""
    rng = random.Random(seed)
    host = invite("Ann", terms, rng.randbytes(16))
    return host, accept(parse_turn_link(host.link), "Bob", rng.randbytes(16))


def exchange(terms=GAME, seed=0, choose=steady):
    """For each link from the acceptance on: its sender, and its reader before and after opening it."""
    rng, (reader, sender) = random.Random(seed), begin(terms, seed)
    while True:
        after = receive(reader, sender.history)
        yield sender, reader, after
        if sender.history.dealer.is_over:
            return
        reader, sender = sender, answered(after, choose, rng)


def dealt(terms, seed, choose=steady):
    """The last history of a match, dealt in one go. Its MACs are stale, but of the right size."""
    rng, games = random.Random(seed), begin(terms, seed)
    chains = [whole_chain(game.secret, game.seat, terms.rolls) for game in games]
    history = games[1].history
    while not history.dealer.is_over:
        dealer, decisions = history.dealer.copy(), []
        while question := dealer.ask(chains):
            decisions.append(choose(question, dealer.state, rng))
            dealer.decide(decisions[-1])
        history = history.after(tuple(decisions), chains)
    return history


def first(wanted, terms=GAME, seed=0, choose=steady):
    """The first exchange after which the reader's game is as wanted."""
    return next(step for step in exchange(terms, seed, choose) if wanted(step[2]))


def has_choice(game):
    return game.question is Question.PLAY and len(plays(game)) > 2 and len(game.history.replies) > 6


def forged(history, **changes):
    """A link with a good checksum, as a changed copy of the page could make it."""
    return make_turn_link(replace(history, **changes))


def with_chain(history, seat, chain):
    return tuple(chain if each == seat else history.chains[each] for each in (0, 1))
