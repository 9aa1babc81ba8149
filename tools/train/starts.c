// No call here has two random arguments: C does not say which would be drawn first.
#include "starts.h"

#include "random.h"

// Moves up to `checkers` from off the board to free points between `low` and `high`, in stacks of up to `stack`.
static void scatter(Side *side, const Side *rival, int checkers, int low, int high, int stack) {
    for (int tries = 0; tries < 60 && checkers > 0 && (*side)[OFF]; tries++) {
        int point = random_between(low, high), count = stack == 2 ? 2 : random_between(1, stack);
        if (point != BAR && (*rival)[BAR - point]) continue;
        if (count > checkers) count = checkers;
        if (count > (*side)[OFF]) count = (*side)[OFF];
        (*side)[point] += count, (*side)[OFF] -= count, checkers -= count;
    }
}

static void make_points(Side *side, const Side *rival, int low, int high) {
    for (int point = low; point <= high; point++)
        if (random_between(0, 7)) scatter(side, rival, 2, point, point, 2);
}

static void back_game(Side *a, Side *b) {
    for (int anchors = random_between(2, 3); anchors; anchors--) scatter(a, b, 2, 20, 24, 2);
    if (random_between(0, 1)) scatter(a, b, random_between(0, 5), 18, BAR, 1);
    make_points(b, a, 4, random_between(6, 9));
    if (random_between(0, 1)) scatter(b, a, random_between(1, 2), 14, 24, 1);
    scatter(b, a, CHECKERS, 4, random_between(8, 16), 3);
    make_points(a, b, random_between(4, 6), 6);
    scatter(a, b, CHECKERS, 4, 16, 3);
}

static void primes(Side *a, Side *b) {
    Side *sides[2] = {a, b};
    for (int side = 0; side < 2; side++) scatter(sides[side], sides[!side], random_between(1, 3), 22, BAR, 3);
    for (int side = 0; side < 2; side++) {
        int front = random_between(2, 5);
        make_points(sides[side], sides[!side], front, front + random_between(3, 5));
    }
    for (int side = 0; side < 2; side++) scatter(sides[side], sides[!side], CHECKERS, 3, 15, 1);
}

static void late_hit(Side *a, Side *b) {
    int back = random_between(1, 4) / 4 + 1;
    scatter(b, a, back, 23, BAR, 1);
    scatter(a, b, random_between(0, 2), 20, 24, 2);
    int left = random_between(2, CHECKERS - back), front = random_between(2, 5);
    scatter(b, a, left, 1, random_between(2, 6), 3);
    make_points(a, b, front, random_between(6, 7));
    scatter(a, b, CHECKERS, 3, 20, 1);
}

// A prime far from home, which has to be rolled forward around the trapped checkers.
static void rolling_prime(Side *a, Side *b) {
    int back = random_between(1, 4) / 4 + 1, front = random_between(3, 16);
    scatter(b, a, back, BAR + 1 - front, BAR, 1);
    int left = random_between(0, 1) ? CHECKERS : random_between(2, CHECKERS);
    scatter(b, a, left, 1, random_between(2, 5), 4);
    make_points(a, b, front, front + random_between(4, 5));
    scatter(a, b, CHECKERS, front, random_between(front + 6, 24), 1);
}

static void random_stacks(Side *a, Side *b) {
    Side *sides[2] = {a, b};
    for (int side = 0; side < 2; side++) {
        int checkers = random_between(0, 3) ? CHECKERS : random_between(1, CHECKERS);
        int high = random_between(0, 1) ? BAR : random_between(3, 24),
            low = random_between(0, 3) ? 1 : random_between(1, high);
        scatter(sides[side], sides[!side], checkers, low, high, random_between(0, 2) ? random_between(1, 4) : 30);
    }
}

static Board generated(void (*kind)(Side *, Side *)) {
    static const Side NONE = {CHECKERS};
    for (;;) {
        Board board = {NONE, NONE};
        kind(&board.mover, &board.other);
        if (board.mover[OFF] < CHECKERS && board.other[OFF] < CHECKERS)
            return random_between(0, 1) ? board : turned(&board);
    }
}

void add_to_pool(Pool *pool, const Board *board) { pool->board[pool->added++ % POOL] = *board; }

static Board from_pool(const Pool *pool) {
    return pool->board[random_between(0, (pool->added < POOL ? pool->added : POOL) - 1)];
}

Start random_start(const Pools *pools) {
    static const Side OPENING = {0, 0, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2};
    static const Side NACKGAMMON = {0, 0, 0, 0, 0, 0, 4, 0, 3, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2};
    int percent = random_between(0, 99);
    if ((percent -= 2) < 0) return (Start){generated(random_stacks), RANDOM_STACKS};
    if ((percent -= 7) < 0) return (Start){generated(back_game), GENERATED};
    if ((percent -= 3) < 0) return (Start){generated(primes), GENERATED};
    if ((percent -= 3) < 0) return (Start){generated(late_hit), GENERATED};
    if ((percent -= 5) < 0) return (Start){generated(rolling_prime), GENERATED};
    if ((percent -= 11) < 0 && pools->back_games.added) return (Start){from_pool(&pools->back_games), REVISITED};
    if ((percent -= 20) < 0 && pools->misjudged.added) return (Start){from_pool(&pools->misjudged), REVISITED};
    if ((percent -= 6) < 0) return (Start){{NACKGAMMON, NACKGAMMON}, OPENED};
    return (Start){{OPENING, OPENING}, OPENED};
}

bool is_back_game(const Board *board) {
    int anchors = __builtin_popcount(holding(board->mover, 2) & mirrored(HOME & ~(1 << 6)));
    return anchors >= 2 && pip_count(&board->mover) - pip_count(&board->other) >= 55;
}
