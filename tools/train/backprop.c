#include "backprop.h"

#include <string.h>

#include "losses.h"

enum { STRIP = 64, VECTORS = STRIP / FLOATS, ROW = MOST_UNITS + 16 };

// What one matrix is given for a slice: by sample, its inputs that are not zero; and by input, the samples that have
// it.
typedef struct {
    int count[SLICE], user_count[MOST_UNITS];
    uint16_t index[SLICE][ROW];
    float value[SLICE][ROW], user_value[MOST_UNITS][SLICE + FLOATS];
    uint8_t user[MOST_UNITS][SLICE];
} Given;

static struct Workspace {
    Given given[MOST_LAYERS + 1];
    float sum[MOST_LAYERS + 1][SLICE][ROW] ALIGNED, slope[MOST_LAYERS + 1][SLICE][ROW] ALIGNED;
} workspaces[SHARES];

INLINE void give(Given *given, int sample, int input, float value) {
    int place = given->count[sample]++, user = given->user_count[input]++;
    given->index[sample][place] = input, given->value[sample][place] = value;
    given->user[input][user] = sample, given->user_value[input][user] = value;
}

static void give_checkers(Given *given, int sample, const Board *board) {
    give(given, sample, BIAS_ROW, 1);
    for (int side = 0; side < 2; side++)
        for (int point = OFF; point <= BAR; point++) {
            int checkers = side ? board->other[point] : board->mover[point];
            int rows = point == OFF || checkers < PER_POINT ? checkers : PER_POINT;
            for (int below = 0; below < rows; below++)
                give(given, sample, checker_row(side, point, below), below == rows - 1 ? checkers - below : 1);
        }
}

static void give_summaries(Given *given, int sample, const Board *board) {
    Active inputs;
    summarise(board, &inputs);
    for (int next = 0; next < inputs.count; next++)
        give(given, sample, inputs.index[next], inputs.value[next] / (float)UNIT);
}

static void give_positive(Given *given, int sample, float *sums, int width) {
    sums[width - 1] = 1;
    for (int first = 0; first < width; first += 32) {
        uint32_t positive = 0;
        UNROLL for (int v = 0; v < 32 / FLOATS; v++)
            positive |= positive_bits(((Floats *)(sums + first))[v]) << v * FLOATS;
        for (; positive; positive &= positive - 1)
            give(given, sample, first + lowest(positive), sums[first + lowest(positive)]);
    }
}

INLINE void forward_strip(const Matrix *m, const Given *given, int column, int vectors, bool adding, float out[][ROW]) {
    for (int sample = 0; sample < SLICE; sample++) {
        Floats sums[8], *stored = (Floats *)(out[sample] + column);
        UNROLL for (int v = 0; v < vectors; v++) sums[v] = adding ? stored[v] : (Floats){0};
        for (int next = 0; next < given->count[sample]; next++) {
            const Floats *row = (const Floats *)(m->weight + given->index[sample][next] * m->columns + column);
            Floats value = spread(given->value[sample][next]);
            UNROLL for (int v = 0; v < vectors; v++) sums[v] = add_product(sums[v], value, row[v]);
        }
        UNROLL for (int v = 0; v < vectors; v++) stored[v] = sums[v];
    }
}

static void forward(const Matrix *m, const Given *given, bool adding, float out[][ROW]) {
    if (m->columns == OUTPUTS) return forward_strip(m, given, 0, OUTPUTS / FLOATS, adding, out);
    for (int column = 0; column < m->columns; column += STRIP) forward_strip(m, given, column, VECTORS, adding, out);
}

INLINE void gather_strip(const Matrix *m, float *gradient, const Given *given, int column, int vectors,
                         const float above[][ROW]) {
    for (int unit = 0; unit < m->rows; unit++) {
        if (!given->user_count[unit]) continue;
        Floats sums[8], *stored = (Floats *)(gradient + unit * m->columns + column);
        UNROLL for (int v = 0; v < vectors; v++) sums[v] = stored[v];
        for (int next = 0; next < given->user_count[unit]; next++) {
            const Floats *slopes = (const Floats *)(above[given->user[unit][next]] + column);
            Floats value = spread(given->user_value[unit][next]);
            UNROLL for (int v = 0; v < vectors; v++) sums[v] = add_product(sums[v], value, slopes[v]);
        }
        UNROLL for (int v = 0; v < vectors; v++) stored[v] = sums[v];
    }
}

static void gather(Matrix *m, int share, const Given *given, const float above[][ROW]) {
    if (m->columns == OUTPUTS) return gather_strip(m, m->gradient[share], given, 0, OUTPUTS / FLOATS, above);
    for (int column = 0; column < m->columns; column += STRIP)
        gather_strip(m, m->gradient[share], given, column, VECTORS, above);
}

// The last unit is a constant, and has no slope.
static void pass_down(const Matrix *m, const Given *given, float cost, const float above[][ROW], float below[][ROW]) {
    for (int sample = 0; sample < SLICE; sample++) memset(below[sample], 0, m->rows * sizeof(float));
    for (int unit = 0; unit < m->rows - 1; unit++)
        for (int next = 0; next < given->user_count[unit]; next++) {
            int sample = given->user[unit][next];
            const Floats *row = (const Floats *)(m->weight + unit * m->columns),
                         *slopes = (const Floats *)above[sample];
            Floats even = {0}, odd = {0};
            int v = m->columns / FLOATS % 2;
            if (v) even = row[0] * slopes[0];
            for (; v < m->columns / FLOATS; v += 2)
                even = add_product(even, row[v], slopes[v]), odd = add_product(odd, row[v + 1], slopes[v + 1]);
            below[sample][unit] = total(even + odd) + cost;
        }
}

void add_gradients(Learner *learner, int share, const Sample *const samples[SLICE], long active[MOST_LAYERS]) {
    struct Workspace *w = &workspaces[share];
    int top = SHAPES[learner->net].layers;
    bool informed = !is_pruner(learner);
    for (Given *given = w->given; given <= w->given + top; given++)
        memset(given->count, 0, sizeof given->count), memset(given->user_count, 0, sizeof given->user_count);
    for (int sample = 0; sample < SLICE; sample++) {
        give_checkers(&w->given[0], sample, &samples[sample]->board);
        if (informed) give_summaries(&w->given[top], sample, &samples[sample]->board);
    }
    forward(&learner->layer[0], &w->given[0], false, w->sum[1]);
    if (informed) forward(&learner->layer[top], &w->given[top], true, w->sum[1]);
    for (int layer = 1; layer < top; layer++) {
        for (int sample = 0; sample < SLICE; sample++) {
            give_positive(&w->given[layer], sample, w->sum[layer][sample], learner->layer[layer].rows);
            active[layer] += w->given[layer].count[sample];
        }
        forward(&learner->layer[layer], &w->given[layer], false, w->sum[layer + 1]);
    }

    for (int sample = 0; sample < SLICE; sample++) memset(w->slope[top][sample], 0, OUTPUTS * sizeof(float));
    for (int sample = 0; sample < SLICE; sample += informed ? 1 : SIBLINGS) {
        if (informed) judge_slopes(samples[sample], w->sum[top][sample], w->slope[top][sample]);
        else pruner_slopes(samples + sample, w->sum[top][sample], w->slope[top][sample], ROW);
    }
    for (int layer = top - 1; layer >= 0; layer--) {
        gather(&learner->layer[layer], share, &w->given[layer], w->slope[layer + 1]);
        if (!layer) break;
        pass_down(&learner->layer[layer], &w->given[layer], learner->state.activity_cost[layer], w->slope[layer + 1],
                  w->slope[layer]);
    }
    if (informed) gather(&learner->layer[top], share, &w->given[top], w->slope[1]);
}
