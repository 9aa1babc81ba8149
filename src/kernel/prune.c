// A pruner's hidden layer is a sum of one row for each point, so a play changes only the rows of the points it touches.
#include "prune.h"

enum { VECTORS = PRUNER_UNITS / LANES, MIX_UNIT = 2048 };

typedef struct {
    Shorts part[VECTORS];
} Hidden;

static Hidden point_rows[2][2][CHECKERS + 1][BAR + 1], bias_rows[2];

static void sum_rows(const int16_t *rows, const Active *inputs, Hidden *hidden) {
    int32_t sums[PRUNER_UNITS] = {0};
    for (int next = 0; next < inputs->count; next++) {
        int input = inputs->index[next];
        for (int unit = 0; unit < PRUNER_UNITS; unit++)
            sums[unit] += rows[input * PRUNER_UNITS + unit] * inputs->value[next];
    }
    for (int unit = 0; unit < PRUNER_UNITS; unit++)
        hidden->part[unit / LANES][unit % LANES] = (sums[unit] + (1 << (WEIGHT_SHIFT - 1))) >> WEIGHT_SHIFT;
}

void prepare_pruners(void) {
    Active inputs;
    for (int race = 0; race < 2; race++) {
        const int16_t *rows = weights_of(CONTACT_PRUNER + race);
        inputs.count = 1, inputs.index[0] = IN_BIAS, inputs.value[0] = UNIT;
        sum_rows(rows, &inputs, &bias_rows[race]);
        for (int side = 0; side < 2; side++)
            for (int checkers = 0; checkers <= CHECKERS; checkers++)
                for (int point = OFF; point <= BAR; point++) {
                    inputs.count = 0;
                    encode_point(side, point, checkers, &inputs);
                    sum_rows(rows, &inputs, &point_rows[race][side][checkers][point]);
                }
    }
}

void set_prices(Prices *prices, float gammon_won, float gammon_lost) {
    prices->gammon_won = gammon_won, prices->gammon_lost = gammon_lost;
    for (int race = 0; race < 2; race++) {
        const int16_t *row = weights_of(CONTACT_PRUNER + race) + INPUTS * PRUNER_UNITS;
        for (int unit = 0; unit < PRUNER_UNITS - 1; unit++, row += OUTPUTS) {
            float mixed =
                2 * row[PRUNER_WIN] + gammon_won * row[PRUNER_GAMMONS_WON] - gammon_lost * row[PRUNER_GAMMONS_LOST];
            prices->output[race][unit] = (int32_t)(mixed * MIX_UNIT / (1 << WEIGHT_SHIFT));
        }
        prices->output[race][PRUNER_UNITS - 1] = 0; // the bias is the same for every play
    }
}

INLINE void change_side(Hidden *hidden, const Hidden rows[][BAR + 1], const Side *from, const Side *to) {
    for (Points changed = sign_bits(-(*from ^ *to)); changed; changed &= changed - 1) {
        int point = lowest(changed);
        const Hidden *old = &rows[(*from)[point]][point], *new = &rows[(*to)[point]][point];
        UNROLL for (int v = 0; v < VECTORS; v++) hidden->part[v] += new->part[v] - old->part[v];
    }
}

INLINE Hidden changed(Hidden hidden, int race, const Board *from, const Board *to) {
    change_side(&hidden, point_rows[race][0], &from->mover, &to->mover);
    change_side(&hidden, point_rows[race][1], &from->other, &to->other);
    return hidden;
}

int shortlist(const Board *before, const Plays *plays, const Prices *prices, int most, float margin, int *chosen) {
    static const Board EMPTY;
    chosen[0] = 0;
    if (plays->count == 1) return 1;
    int race = !has_contact(before), count = 0;
    int32_t scores[MOST_SHORTLISTED + 1], slack = (int32_t)(margin * UNIT * MIX_UNIT);
    const Shorts *output = (const Shorts *)prices->output[race];
    Hidden start = changed(bias_rows[race], race, &EMPTY, before);
    for (int play = 0; play < plays->count; play++) {
        if (plays->after[play].mover[OFF] == CHECKERS && race) return chosen[0] = play, 1;
        Hidden hidden = changed(start, race, before, &plays->after[play]);
        Ints sums = {0};
        UNROLL for (int v = 0; v < VECTORS; v++) sums = add_pair_products(sums, rectify(hidden.part[v]), output[v]);
        int32_t score = sum_lanes(sums);
        if (count && (score < scores[0] - slack || (count == most && score <= scores[most - 1]))) continue;
        int place = count < most ? count++ : most - 1;
        for (; place && scores[place - 1] < score; place--)
            scores[place] = scores[place - 1], chosen[place] = chosen[place - 1];
        scores[place] = score, chosen[place] = play;
    }
    while (scores[count - 1] < scores[0] - slack) count--;
    return count;
}
