#include "search.h"

#include "prune.h"

#define EACH_CUBE(cube, cubes) for (Cubes left = (cubes), cube; left && (cube = lowest(left), true); left &= left - 1)

// How many plays of a roll the judge sees, and how far behind the pruner's favourite they may be, by depth left.
static const struct {
    int most;
    float margin;
} SHORTLIST[DEEPEST + 1] = {[1] = {6, 0.1f}, [2] = {8, 0.25f}};

static const Stakes *stakes;
static Prices prices[2];
static Plays plays_at[DEEPEST];

enum { CACHE_BITS = 15 };
static struct {
    uint64_t key;
    Chances chances;
} cache[1 << CACHE_BITS];

static Chances cached_chances(const Board *board) {
    uint64_t words[8], key = 0;
    __builtin_memcpy(words, board, sizeof words);
    for (int word = 0; word < 8; word++) key = (key ^ key >> 29 ^ words[word]) * 0x9e3779b97f4a7c15;
    int slot = key >> (64 - CACHE_BITS);
    if (cache[slot].key != key) cache[slot].key = key, cache[slot].chances = evaluate(board);
    return cache[slot].chances;
}

static float gammon_price(int level, int winner) {
    const float *win = stakes->win[level][winner];
    float price = 2 * (win[1] - win[0]) / (win[0] + stakes->win[level][!winner][0]);
    return price < 2 ? price : 2;
}

void begin_search(const Stakes *new_stakes) {
    stakes = new_stakes;
    // While the cube can still be turned, gammons are priced between this level and the next.
    bool live = can_double(stakes, PRESENT_CUBE, 0) || can_double(stakes, PRESENT_CUBE, 1);
    float price[2];
    for (int player = 0; player < 2; player++)
        price[player] = (gammon_price(0, player) + gammon_price(live, player)) / 2;
    for (int player = 0; player < 2; player++) set_prices(&prices[player], price[player], price[!player]);
}

static Value estimate(const Board *board, int player, Cubes cubes) {
    Value value = {cached_chances(board), {0}};
    Outlook outlook;
    find_outlook(stakes, board, value.chances, player, &outlook);
    EACH_CUBE (cube, cubes) value.equity[cube] = holding_equity(stakes, &outlook, cube);
    return value;
}

// Adds one roll's share to `sum`. The best play is chosen for each cube apart, since the cube changes what is best.
static void add_roll(Value *sum, const Board *board, int player, Cubes cubes, int depth, Roll roll) {
    Plays *plays = &plays_at[depth - 1];
    int chosen[MOST_SHORTLISTED], best[CUBES] = {0};
    Value replies[MOST_SHORTLISTED];
    list_plays(board, roll, plays);
    int count = shortlist(board, plays, &prices[player], SHORTLIST[depth].most, SHORTLIST[depth].margin, chosen);
    for (int play = 0; play < count && (count > 1 || depth == 1); play++) {
        Board next = turned(&plays->after[chosen[play]]);
        replies[play] = value_of_turn(&next, !player, cubes, 0);
        EACH_CUBE (cube, cubes)
            if (replies[play].equity[cube] < replies[best[cube]].equity[cube]) best[cube] = play;
    }
    for (int play = 0; play < count && depth > 1; play++) {
        Cubes served = 0;
        EACH_CUBE (cube, cubes) served |= (best[cube] == play) << cube;
        Board next = turned(&plays->after[chosen[play]]);
        if (served) replies[play] = value_of_turn(&next, !player, served, depth - 1);
    }
    EACH_CUBE (cube, cubes) sum->equity[cube] -= roll.ways * replies[best[cube]].equity[cube];
    add_chances(&sum->chances, reversed(replies[best[lowest(cubes)]].chances), roll.ways);
}

Value value_of_rolling(const Board *board, int player, Cubes cubes, int depth) {
    if (!depth || board->other[OFF] == CHECKERS || board->mover[OFF] == CHECKERS) return estimate(board, player, cubes);
    Value mean = {0};
    for (int roll = 0; roll < ROLLS; roll++) add_roll(&mean, board, player, cubes, depth, ALL_ROLLS[roll]);
    EACH_CUBE (cube, cubes) mean.equity[cube] /= 36;
    for (int outcome = 0; outcome < OUTCOMES; outcome++) mean.chances.of[outcome] /= 36;
    return mean;
}

Value value_of_turn(const Board *board, int player, Cubes cubes, int depth) {
    Cubes turnable = 0, wanted = cubes;
    EACH_CUBE (cube, cubes)
        if (can_double(stakes, cube, player)) turnable |= 1 << cube, wanted |= 1 << doubled(cube, player);
    Value value = value_of_rolling(board, player, wanted, depth);
    // Lowest first, so that each take's equity is read before its own cube action replaces it.
    EACH_CUBE (cube, turnable)
        value.equity[cube] =
            best_cube_action(stakes, cube, player, value.equity[cube], value.equity[doubled(cube, player)]);
    return value;
}
