#include "search.h"

#include "leaves.h"

// By the depth left.
static const MoveFilter FILTERS_BY_DEPTH[DEEPEST + 1][FILTER_STAGES] = {
    [1] = {{4, 0.06f}},
    [2] = {{8, 0.25f}},
    [3] = {{8, 0.3f}, {3, 0.03f}},
    [4] = {{8, 0.3f}, {5, 0.08f}, {3, 0.025f}},
};
// The last two rolls of a deep search are averaged over so many lines that narrower filters are enough.
static const MoveFilter NARROW_FILTERS[3][FILTER_STAGES] = {[1] = {{2, 0.04f}}, [2] = {{6, 0.15f}}};

// The rolls fall into three groups, in each of which every number comes up equally often. In contact, a search of depth
// 3 or 4 looks at its last roll after only one group of the rolls before, and takes the groups in turn from line to
// line. What the last roll changes there stands for what it would change in all three.
enum { GROUPS = 3, UNSAMPLED = GROUPS, ANY_GROUP = 0 };
static const uint8_t GROUP_OF[ROLLS] = {0, 1, 1, 2, 0, 2, 0, 0, 1, 2, 2, 2, 0, 1, 1, 1, 2, 1, 2, 0, 0};

enum { SEARCH_CACHE_BITS = 14, NODES_PER_HEARTBEAT = 256 };

static struct {
    uint64_t key;
    Value value;
} search_cache[1 << SEARCH_CACHE_BITS];

static const Stakes *stakes;
static uint64_t stakes_key;
static GammonPrices prices[2];

void begin_search(const Stakes *new_stakes) {
    stakes = new_stakes;
    set_leaf_stakes(stakes);
    stakes_key = hash_mix(hash_of(stakes, sizeof *stakes - 4), *(const uint32_t *)&stakes->levels);
    // While the cube can still be turned, gammons are priced between this level and the next.
    bool live = can_double(stakes, PRESENT_CUBE, 0) || can_double(stakes, PRESENT_CUBE, 1);
    float price[2];
    for (int player = 0; player < 2; player++)
        price[player] = (gammon_price(stakes, 0, player) + gammon_price(stakes, live, player)) / 2;
    for (int player = 0; player < 2; player++) set_gammon_prices(&prices[player], price[player], price[!player]);
}

// `near` is for leaf_value. `group` is the one to sample. Any but UNSAMPLED also selects the narrow filters.
static Value rolling(const Board *board, const Board *near, int player, Cubes cubes, int depth, int group);

static Value turn(const Board *board, const Board *near, int player, Cubes cubes, int depth, int group) {
    Cubes turnable = 0, wanted = cubes;
    EACH_CUBE (cube, cubes)
        if (can_double(stakes, cube, player)) turnable |= 1 << cube, wanted |= 1 << doubled(cube, player);
    Value value = depth ? rolling(board, near, player, wanted, depth, group) : leaf_value(board, near, player, wanted);
    // Lowest first, so that each take's equity is read before its own cube action replaces it.
    EACH_CUBE (cube, turnable)
        value.equity[cube] =
            best_cube_action(stakes, cube, player, value.equity[cube], value.equity[doubled(cube, player)]);
    return value;
}

// Searches again the best play for each cube, and those near the best for the lowest cube, and drops the rest.
static void apply_filter(int player, Cubes cubes, MoveFilter filter, int depth, Replies *replies) {
    bool kept[MOST_SHORTLISTED] = {0};
    int count = 0;
    EACH_CUBE (cube, cubes) kept[replies->best[cube]] = true;
    for (int play = 0; play < replies->count; play++) count += kept[play];
    Cube cube = lowest(cubes);
    float ceiling = replies->value[replies->best[cube]].equity[cube] + filter.margin * stakes->win[cube / 2][0][0];
    for (; count < filter.most; count++) {
        int rival = -1;
        for (int play = 0; play < replies->count; play++) {
            float equity = replies->value[play].equity[cube];
            if (!kept[play] && equity < (rival < 0 ? ceiling : replies->value[rival].equity[cube])) rival = play;
        }
        if (rival < 0) break;
        kept[rival] = true;
    }
    if (count == 1) return;
    count = 0;
    for (int play = 0; play < replies->count; play++)
        if (kept[play]) replies->next[count++] = replies->next[play];
    replies->count = count;
    int group = depth == 1 ? ANY_GROUP : UNSAMPLED;
    for (int play = 0; play < count; play++)
        replies->value[play] = turn(&replies->next[play], &replies->next[play], player, cubes, depth, group);
}

INLINE void find_best(Cubes cubes, Replies *replies) {
    EACH_CUBE (cube, cubes) {
        int best = 0;
        for (int play = 1; play < replies->count; play++)
            if (replies->value[play].equity[cube] < replies->value[best].equity[cube]) best = play;
        replies->best[cube] = best;
    }
}

void choose_replies(const Board *board, int player, Cubes cubes, const MoveFilter filters[FILTER_STAGES], int first,
                    int end, Replies all[ROLLS]) {
    static unsigned nodes;
    static Plays plays;
    if (++nodes % NODES_PER_HEARTBEAT == 0) heartbeat();
    Pruning pruning;
    begin_pruning(&pruning, board);
    for (int roll = first; roll < end; roll++) {
        int chosen[MOST_SHORTLISTED];
        list_plays(board, ALL_ROLLS[roll], &plays);
        all[roll].count = shortlist(&pruning, &plays, &prices[player], filters[0].most, filters[0].margin, chosen);
        for (int play = 0; play < all[roll].count; play++) all[roll].next[play] = turned(&plays.after[chosen[play]]);
    }
    for (int roll = first; roll < end; roll++)
        for (int play = 0; play < all[roll].count; play++) prefetch_leaf(&all[roll].next[play]);
    Board facing = turned(board);
    for (Replies *replies = all + first; replies < all + end; replies++) {
        for (int play = 0; play < replies->count; play++)
            replies->value[play] = turn(&replies->next[play], &facing, !player, cubes, 0, UNSAMPLED);
        find_best(cubes, replies);
        for (int depth = 1; depth < FILTER_STAGES && filters[depth].most; depth++)
            apply_filter(!player, cubes, filters[depth], depth, replies), find_best(cubes, replies);
    }
}

static void deepen_best(int player, Cubes cubes, int depth, int group, Replies *replies) {
    for (int play = 0; play < replies->count; play++) {
        Cubes served = 0;
        EACH_CUBE (cube, cubes) served |= (replies->best[cube] == play) << cube;
        if (served)
            replies->value[play] = turn(&replies->next[play], &replies->next[play], player, served, depth, group);
    }
}

static Value sum_rolls(const Board *board, int player, Cubes cubes, int depth, int group, int first, int end) {
    Replies all[ROLLS];
    Value sum = {0};
    bool samples = depth == 2 && group != UNSAMPLED && has_contact(board);
    const MoveFilter *filters = depth <= 2 && group != UNSAMPLED ? NARROW_FILTERS[depth] : FILTERS_BY_DEPTH[depth];
    choose_replies(board, player, cubes, filters, first, end, all);
    for (int roll = first; roll < end; roll++) {
        float share = ALL_ROLLS[roll].ways / 36.0f;
        float deep_share = depth == 1 ? 0 : !samples ? share : GROUP_OF[roll] == group ? GROUPS * share : 0;
        if (deep_share != share) add_replies(&sum, &all[roll], cubes, share - deep_share);
        if (!deep_share) continue;
        int next_group = depth > 2 ? (group + GROUP_OF[roll] + 1) % GROUPS : group == UNSAMPLED ? group : ANY_GROUP;
        deepen_best(!player, cubes, depth - 1, next_group, &all[roll]);
        add_replies(&sum, &all[roll], cubes, deep_share);
    }
    return sum;
}

static Value rolling(const Board *board, const Board *near, int player, Cubes cubes, int depth, int group) {
    if (!depth || is_over(board)) return leaf_value(board, near, player, cubes);
    uint64_t key =
        hash_mix(hash_mix(hash_of(board, sizeof *board), stakes_key), cubes << 8 | group << 4 | depth << 1 | player);
    __auto_type known = &search_cache[key >> (64 - SEARCH_CACHE_BITS)];
    if (known->key != key) {
        Value value = sum_rolls(board, player, cubes, depth, group, 0, ROLLS);
        known->key = key, known->value = value;
    }
    return known->value;
}

Value value_of_rolling(const Board *board, int player, Cubes cubes, int depth) {
    return rolling(board, board, player, cubes, depth, UNSAMPLED);
}

Value value_of_turn(const Board *board, int player, Cubes cubes, int depth) {
    return turn(board, board, player, cubes, depth, UNSAMPLED);
}

Value share_of_rolls(const Board *board, int player, Cubes cubes, int depth, int first, int end) {
    if (depth && !is_over(board) && end - first < ROLLS)
        return sum_rolls(board, player, cubes, depth, UNSAMPLED, first, end);
    return first ? (Value){0} : value_of_rolling(board, player, cubes, depth);
}
