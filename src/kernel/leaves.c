#include "leaves.h"

enum { ESTIMATE_CACHE_BITS = 17 };

static struct {
    uint64_t key;
    Estimate estimate;
    float efficiency;
} estimate_cache[1 << ESTIMATE_CACHE_BITS];

static Accumulator accumulators[2];
static const Stakes *leaf_stakes;
static float wins_only_weights[CUBES];

void prepare_leaves(void) { clear_accumulator(&accumulators[0]), clear_accumulator(&accumulators[1]); }

void set_leaf_stakes(const Stakes *stakes) {
    leaf_stakes = stakes;
    for (Cube cube = 0; cube < 2 * stakes->levels; cube++) wins_only_weights[cube] = wins_only_weight(stakes, cube);
}

void prefetch_leaf(const Board *board) {
    // WebAssembly has no prefetch, but several loads in a row wait for memory together.
    (void)*(volatile uint64_t *)&estimate_cache[hash_of(board, sizeof *board) >> (64 - ESTIMATE_CACHE_BITS)].key;
}

INLINE int money_cube(const Stakes *stakes, Cube cube, int player) {
    int owner = owner_of(stakes, cube);
    if (owner != CENTRE) return owner == player ? OURS : THEIRS;
    return stakes->win[0][0][1] > stakes->win[0][0][0] ? CENTRED : JACOBY_CENTRED;
}

// Gammons keep their share of each side's wins.
INLINE Chances with_extra_wins(Chances c, float extra) {
    if (!extra) return c;
    float win = c.of[WIN], won = (win + extra) / win, lost = (1 - win - extra) / (1 - win);
    return (Chances){{win + extra, won * c.of[WIN_GAMMON], won * c.of[WIN_BACKGAMMON], lost * c.of[LOSE_GAMMON],
                      lost * c.of[LOSE_BACKGAMMON]}};
}

Value leaf_value(const Board *board, const Board *near, int player, Cubes cubes) {
    const Stakes *stakes = leaf_stakes;
    uint64_t key = hash_of(board, sizeof *board);
    __auto_type known = &estimate_cache[key >> (64 - ESTIMATE_CACHE_BITS)];
    if (known->key != key) {
        Accumulator *accumulator = &accumulators[player];
        if (!same_board(&accumulator->board, near) && has_contact(board)) update_accumulator(accumulator, near);
        known->key = key, known->estimate = evaluate(accumulator, board), known->efficiency = cube_efficiency(board);
        // On the last roll the model is exact.
        if (!known->efficiency) __builtin_memset(known->estimate.correction, 0, sizeof known->estimate.correction);
    }
    Value value;
    value.chances = known->estimate.chances;
    Cubes for_money = cubes & ((1 << 2 * stakes->money_levels) - 1);
    if (for_money) {
        Money money = value_for_money(value.chances, known->efficiency, known->estimate.correction);
        EACH_CUBE (cube, for_money)
            value.equity[cube] = (1 << cube / 2) * money.equity[money_cube(stakes, cube, player)];
    }
    if (cubes != for_money) {
        CubeModel model;
        make_cube_model(stakes, &known->estimate, known->efficiency, player, &model);
        EACH_CUBE (cube, cubes ^ for_money)
            value.equity[cube] = no_double_equity(stakes, &model, cube, wins_only_weights[cube]);
        value.chances = with_extra_wins(value.chances, wins_only_weights[lowest(cubes)] * model.extra_wins);
    }
    return value;
}
