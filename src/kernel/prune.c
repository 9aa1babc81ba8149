// A pruning net's hidden layer is a sum of one row for each checker, so a step takes one row away and adds another.
#include "prune.h"

enum { VECTORS = PRUNING_UNITS / LANES, MIX_UNIT = 2048 };

INLINE const Hidden *checker_rows(int race) { return (const Hidden *)weights_of(CONTACT_PRUNING_NET + race, 0); }

void set_gammon_prices(GammonPrices *prices, float gammon_won, float gammon_lost) {
    prices->gammon_won = gammon_won, prices->gammon_lost = gammon_lost;
    for (int race = 0; race < 2; race++) {
        const int16_t *row = weights_of(CONTACT_PRUNING_NET + race, 1);
        for (int unit = 0; unit < PRUNING_UNITS - 1; unit++, row += OUTPUTS) {
            float mixed =
                2 * row[PRUNING_WIN] + gammon_won * row[PRUNING_GAMMONS_WON] - gammon_lost * row[PRUNING_GAMMONS_LOST];
            prices->output[race][unit] = (int32_t)(mixed * MIX_UNIT / (1 << WEIGHT_SHIFT));
        }
        prices->output[race][PRUNING_UNITS - 1] = 0; // the bias is the same for every play
    }
}

void begin_pruning(Pruning *pruning, const Board *before) {
    pruning->board = *before, pruning->race = !has_contact(before);
    const Hidden *rows = checker_rows(pruning->race);
    const int8_t *counts = (const int8_t *)before;
    pruning->hidden = rows[BIAS_ROW];
    for (int side = 0; side < 2; side++, counts += sizeof(Side))
        for (int point = OFF; point <= BAR; point++)
            for (int below = 0; below < counts[point]; below++) {
                const Hidden *row = &rows[checker_row(side, point, below)];
                UNROLL for (int v = 0; v < VECTORS; v++) pruning->hidden.part[v] += row->part[v];
            }
}

// A play part of the way through.
typedef struct {
    Hidden hidden;
    Board board;
} PartialPlay;

INLINE void swap_rows(const Hidden *from, const Hidden *gone, const Hidden *come, Hidden *to) {
    OPAQUE(from);
    OPAQUE(gone);
    OPAQUE(come);
    UNROLL for (int v = 0; v < VECTORS; v++) to->part[v] = from->part[v] + come->part[v] - gone->part[v];
}

// The rows that a step takes away and adds, and the hidden layer to do that to: `spare`, if the step hits.
typedef struct {
    const Hidden *base, *gone, *come;
    int source, target;
} Change;

INLINE Change change_of(const Hidden *rows, const PartialPlay *stage, uint8_t step, Hidden *spare) {
    const int8_t *mover = (const int8_t *)&stage->board.mover, *other = (const int8_t *)&stage->board.other;
    int source = step >> 3, die = step & 7, target = source > die ? source - die : OFF;
    Change change = {&stage->hidden, &rows[checker_row(0, source, mover[source] - 1)],
                     &rows[checker_row(0, target, mover[target])], source, target};
    if (target != OFF && other[BAR - target]) {
        swap_rows(change.base, &rows[checker_row(1, BAR - target, 0)], &rows[checker_row(1, BAR, other[BAR])], spare);
        change.base = spare;
    }
    return change;
}

INLINE void take_step(const Hidden *rows, const PartialPlay *stage, uint8_t step, PartialPlay *next) {
    Change change = change_of(rows, stage, step, &next->hidden);
    swap_rows(change.base, change.gone, change.come, &next->hidden);
    next->board = stage->board;
    int8_t *mover = (int8_t *)&next->board.mover, *other = (int8_t *)&next->board.other;
    mover[change.source]--, mover[change.target]++;
    if (change.base != &stage->hidden) other[BAR - change.target] = 0, other[BAR]++;
}

INLINE int32_t score_after(const Hidden *rows, const PartialPlay *stage, uint8_t step, const Shorts *output) {
    Hidden spare;
    Change change = change_of(rows, stage, step, &spare);
    OPAQUE(change.gone);
    OPAQUE(change.come);
    OPAQUE(output);
    Ints sums = {0};
    UNROLL for (int v = 0; v < VECTORS; v++) {
        Shorts hidden = change.base->part[v] + change.come->part[v] - change.gone->part[v];
        sums = add_pair_products(sums, rectify(hidden), output[v]);
    }
    return sum_lanes(sums);
}

int shortlist(const Pruning *pruning, const Plays *plays, const GammonPrices *prices, int most, float margin,
              int *chosen) {
    chosen[0] = 0;
    if (plays->count == 1) return 1;
    int race = pruning->race, count = 0;
    int32_t scores[MOST_SHORTLISTED + 1], slack = (int32_t)(margin * UNIT * MIX_UNIT);
    const Shorts *output = (const Shorts *)prices->output[race];
    // The plays of a roll have equally many steps, and neighbours share their first ones.
    const Hidden *rows = checker_rows(race);
    int last = highest(plays->steps[0]) / 8;
    PartialPlay stages[4];
    stages[0] = (PartialPlay){pruning->hidden, pruning->board};
    for (int play = 0; play < plays->count; play++) {
        if (race && plays->after[play].mover[OFF] == CHECKERS) return chosen[0] = play, 1;
        Steps steps = plays->steps[play];
        for (int made = play ? lowest(steps ^ plays->steps[play - 1]) / 8 : 0; made < last; made++)
            take_step(rows, &stages[made], steps >> 8 * made, &stages[made + 1]);
        int32_t score = score_after(rows, &stages[last], steps >> 8 * last, output);
        if (count && (score < scores[0] - slack || (count == most && score <= scores[most - 1]))) continue;
        int place = count < most ? count++ : most - 1;
        for (; place && scores[place - 1] < score; place--)
            scores[place] = scores[place - 1], chosen[place] = chosen[place - 1];
        scores[place] = score, chosen[place] = play;
    }
    while (scores[count - 1] < scores[0] - slack) count--;
    return count;
}
