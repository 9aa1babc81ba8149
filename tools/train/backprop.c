#include "backprop.h"

#include <string.h>

#include "losses.h"

enum { STRIP = 64, VECTORS = STRIP / FLOATS, ROW = MOST_UNITS + 16 };

// One matrix's non-zero inputs over a slice of the batch, listed both by sample and by input.
typedef struct {
    int count[SLICE], user_count[MOST_UNITS];
    uint16_t index[SLICE][ROW];
    float value[SLICE][ROW], user_value[MOST_UNITS][SLICE + FLOATS];
    uint8_t user[MOST_UNITS][SLICE];
} LayerInputs;

static struct Workspace {
    LayerInputs inputs[MOST_LAYERS + 1];
    float sum[MOST_LAYERS + 1][SLICE][ROW] ALIGNED, gradient[MOST_LAYERS + 1][SLICE][ROW] ALIGNED;
} workspaces[SHARES];

INLINE void add_input(LayerInputs *inputs, int sample, int input, float value) {
    int place = inputs->count[sample]++, user = inputs->user_count[input]++;
    inputs->index[sample][place] = input, inputs->value[sample][place] = value;
    inputs->user[input][user] = sample, inputs->user_value[input][user] = value;
}

static void add_checkers(LayerInputs *inputs, int sample, const Board *board) {
    add_input(inputs, sample, BIAS_ROW, 1);
    for (int side = 0; side < 2; side++)
        for (int point = OFF; point <= BAR; point++) {
            int checkers = side ? board->other[point] : board->mover[point];
            int rows = point == OFF || checkers < PER_POINT ? checkers : PER_POINT;
            for (int below = 0; below < rows; below++)
                add_input(inputs, sample, checker_row(side, point, below), below == rows - 1 ? checkers - below : 1);
        }
}

static void add_features(LayerInputs *inputs, int sample, const Board *board) {
    SparseVector features;
    compute_features(board, &features);
    for (int next = 0; next < features.count; next++)
        add_input(inputs, sample, features.index[next], features.value[next] / (float)UNIT);
}

static void add_positive_units(LayerInputs *inputs, int sample, float *sums, int width) {
    sums[width - 1] = 1;
    for (int first = 0; first < width; first += 32) {
        uint32_t positive = 0;
        UNROLL for (int v = 0; v < 32 / FLOATS; v++)
            positive |= positive_bits(((Floats *)(sums + first))[v]) << v * FLOATS;
        for (; positive; positive &= positive - 1)
            add_input(inputs, sample, first + lowest(positive), sums[first + lowest(positive)]);
    }
}

INLINE void forward_strip(const Matrix *m, const LayerInputs *inputs, int column, int vectors, bool adding,
                          float out[][ROW]) {
    for (int sample = 0; sample < SLICE; sample++) {
        Floats sums[8], *stored = (Floats *)(out[sample] + column);
        UNROLL for (int v = 0; v < vectors; v++) sums[v] = adding ? stored[v] : (Floats){0};
        for (int next = 0; next < inputs->count[sample]; next++) {
            const Floats *row = (const Floats *)(m->weight + inputs->index[sample][next] * m->columns + column);
            Floats value = broadcast(inputs->value[sample][next]);
            UNROLL for (int v = 0; v < vectors; v++) sums[v] = add_product(sums[v], value, row[v]);
        }
        UNROLL for (int v = 0; v < vectors; v++) stored[v] = sums[v];
    }
}

static void forward(const Matrix *m, const LayerInputs *inputs, bool adding, float out[][ROW]) {
    if (m->columns == OUTPUTS) return forward_strip(m, inputs, 0, OUTPUTS / FLOATS, adding, out);
    for (int column = 0; column < m->columns; column += STRIP) forward_strip(m, inputs, column, VECTORS, adding, out);
}

INLINE void weight_gradient_strip(const Matrix *m, float *gradient, const LayerInputs *inputs, int column, int vectors,
                                  const float above[][ROW]) {
    for (int unit = 0; unit < m->rows; unit++) {
        if (!inputs->user_count[unit]) continue;
        Floats sums[8], *stored = (Floats *)(gradient + unit * m->columns + column);
        UNROLL for (int v = 0; v < vectors; v++) sums[v] = stored[v];
        for (int next = 0; next < inputs->user_count[unit]; next++) {
            const Floats *gradients = (const Floats *)(above[inputs->user[unit][next]] + column);
            Floats value = broadcast(inputs->user_value[unit][next]);
            UNROLL for (int v = 0; v < vectors; v++) sums[v] = add_product(sums[v], value, gradients[v]);
        }
        UNROLL for (int v = 0; v < vectors; v++) stored[v] = sums[v];
    }
}

static void add_weight_gradients(Matrix *m, int share, const LayerInputs *inputs, const float above[][ROW]) {
    if (m->columns == OUTPUTS) return weight_gradient_strip(m, m->gradient[share], inputs, 0, OUTPUTS / FLOATS, above);
    for (int column = 0; column < m->columns; column += STRIP)
        weight_gradient_strip(m, m->gradient[share], inputs, column, VECTORS, above);
}

// The last unit is a constant, and has no gradient.
static void backpropagate(const Matrix *m, const LayerInputs *inputs, float cost, const float above[][ROW],
                          float below[][ROW]) {
    for (int sample = 0; sample < SLICE; sample++) memset(below[sample], 0, m->rows * sizeof(float));
    for (int unit = 0; unit < m->rows - 1; unit++)
        for (int next = 0; next < inputs->user_count[unit]; next++) {
            int sample = inputs->user[unit][next];
            const Floats *row = (const Floats *)(m->weight + unit * m->columns),
                         *gradients = (const Floats *)above[sample];
            Floats even = {0}, odd = {0};
            int v = m->columns / FLOATS % 2;
            if (v) even = row[0] * gradients[0];
            for (; v < m->columns / FLOATS; v += 2)
                even = add_product(even, row[v], gradients[v]), odd = add_product(odd, row[v + 1], gradients[v + 1]);
            below[sample][unit] = total(even + odd) + cost;
        }
}

void add_gradients(Learner *learner, int share, const Sample *const samples[SLICE], long active[MOST_LAYERS]) {
    struct Workspace *w = &workspaces[share];
    int top = SHAPES[learner->net].layers;
    bool has_features = !is_pruning_net(learner);
    for (LayerInputs *inputs = w->inputs; inputs <= w->inputs + top; inputs++)
        memset(inputs->count, 0, sizeof inputs->count), memset(inputs->user_count, 0, sizeof inputs->user_count);
    for (int sample = 0; sample < SLICE; sample++) {
        add_checkers(&w->inputs[0], sample, &samples[sample]->board);
        if (has_features) add_features(&w->inputs[top], sample, &samples[sample]->board);
    }
    forward(&learner->layer[0], &w->inputs[0], false, w->sum[1]);
    if (has_features) forward(&learner->layer[top], &w->inputs[top], true, w->sum[1]);
    for (int layer = 1; layer < top; layer++) {
        for (int sample = 0; sample < SLICE; sample++) {
            add_positive_units(&w->inputs[layer], sample, w->sum[layer][sample], learner->layer[layer].rows);
            active[layer] += w->inputs[layer].count[sample];
        }
        forward(&learner->layer[layer], &w->inputs[layer], false, w->sum[layer + 1]);
    }

    for (int sample = 0; sample < SLICE; sample++) memset(w->gradient[top][sample], 0, OUTPUTS * sizeof(float));
    for (int sample = 0; sample < SLICE; sample += group_size(learner)) {
        if (has_features) evaluator_gradients(samples + sample, w->sum[top][sample], w->gradient[top][sample], ROW);
        else pruning_gradients(samples + sample, w->sum[top][sample], w->gradient[top][sample], ROW);
    }
    for (int layer = top - 1; layer >= 0; layer--) {
        add_weight_gradients(&learner->layer[layer], share, &w->inputs[layer], w->gradient[layer + 1]);
        if (!layer) break;
        backpropagate(&learner->layer[layer], &w->inputs[layer], learner->state.activity_cost[layer],
                      w->gradient[layer + 1], w->gradient[layer]);
    }
    if (has_features) add_weight_gradients(&learner->layer[top], share, &w->inputs[top], w->gradient[1]);
}
