// Back-propagation that, like the kernel, touches only the rows of units that are not zero.
#include "learner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "prune.h"
#include "random.h"

enum { SLICE = 128, BATCH = 4096, JUDGE_REUSE = 5, PRUNER_REUSE = 2, STRIP = 8 * FLOATS };

// A slight cost on every active unit keeps the layers sparse, and so fast.
static const float ACTIVITY_COST = 1.5e-5f;

// For one slice of a batch: each layer's values and error slopes, and the samples in which each unit is active.
static float value[MOST_LAYERS + 1][SLICE][MOST_UNITS + FLOATS] ALIGNED,
    slope[MOST_LAYERS + 1][SLICE][MOST_UNITS + FLOATS] ALIGNED;
static uint8_t users[MOST_LAYERS][MOST_UNITS][SLICE];
static int user_count[MOST_LAYERS][MOST_UNITS];

static bool is_pruner(const Learner *learner) { return learner->net >= CONTACT_PRUNER; }

static float *zeros(int count) { return memset(aligned_alloc(64, count * sizeof(float)), 0, count * sizeof(float)); }

void start_learner(Learner *learner, int net) {
    const Shape *shape = &SHAPES[net];
    *learner = (Learner){.net = net, .replay = aligned_alloc(64, REPLAY * sizeof(Sample))};
    for (int layer = 0; layer < shape->layers; layer++) {
        int rows = shape->width[layer], columns = shape->width[layer + 1], size = rows * columns;
        Matrix *m = &learner->layer[layer];
        *m = (Matrix){rows, columns, zeros(size), zeros(size), zeros(size), zeros(size)};
        if (layer == shape->layers - 1) break;
        for (int i = 0; i < size; i++) m->weight[i] = random_bell() * (layer ? sqrtf(1.0f / rows) : 0.06f);
    }
}

void remember(Learner *learner, const Sample *sample) {
    learner->replay[learner->seen++ % REPLAY] = *sample;
    learner->unlearnt++;
}

void publish(const Learner *learner) {
    int16_t *out = weights_of(learner->net);
    for (const Matrix *m = learner->layer; m < learner->layer + SHAPES[learner->net].layers; m++)
        for (int i = 0, size = m->rows * m->columns; i < size; i++)
            *out++ = (int16_t)rintf(m->weight[i] * (1 << WEIGHT_SHIFT));
}

void adopt(Learner *learner) {
    const int16_t *in = weights_of(learner->net);
    for (Matrix *m = learner->layer; m < learner->layer + SHAPES[learner->net].layers; m++)
        for (int i = 0, size = m->rows * m->columns; i < size; i++) m->weight[i] = *in++ / (float)(1 << WEIGHT_SHIFT);
}

static void encode_sample(const Learner *learner, const Board *board, Active *inputs) {
    if (!is_pruner(learner)) return encode(board, inputs);
    inputs->count = 1, inputs->index[0] = IN_BIAS, inputs->value[0] = UNIT;
    for (int point = OFF; point <= BAR; point++) {
        encode_point(0, point, board->mover[point], inputs);
        encode_point(1, point, board->other[point], inputs);
    }
}

INLINE void forward_block(const Matrix *m, int column, int vectors, const uint16_t *active, int count, const float *in,
                          float *out) {
    Floats sums[16];
    UNROLL for (int v = 0; v < vectors; v++) sums[v] = (Floats){0};
    for (int next = 0; next < count; next++) {
        const Floats *row = (const Floats *)(m->weight + active[next] * m->columns + column);
        UNROLL for (int v = 0; v < vectors; v++) sums[v] += in[active[next]] * row[v];
    }
    UNROLL for (int v = 0; v < vectors; v++)((Floats *)(out + column))[v] = sums[v];
}

static void forward(const Learner *learner, const Sample *const *samples) {
    memset(user_count, 0, sizeof user_count);
    for (int layer = 0; layer < SHAPES[learner->net].layers; layer++) {
        const Matrix *m = &learner->layer[layer];
        for (int sample = 0; sample < SLICE; sample++) {
            float *in = value[layer][sample], *out = value[layer + 1][sample];
            Active active;
            int count = 0;
            if (layer) {
                in[m->rows - 1] = 1;
                for (int unit = 0; unit < m->rows; unit++) active.index[count] = unit, count += in[unit] > 0;
            } else {
                encode_sample(learner, &samples[sample]->board, &active);
                for (; count < active.count; count++) in[active.index[count]] = active.value[count] / (float)UNIT;
            }
            for (int next = 0; next < count; next++)
                users[layer][active.index[next]][user_count[layer][active.index[next]]++] = sample;
            if (m->columns == OUTPUTS) forward_block(m, 0, 1, active.index, count, in, out);
            else if (m->columns == 64) forward_block(m, 0, 64 / FLOATS, active.index, count, in, out);
            else
                for (int column = 0; column < m->columns; column += STRIP)
                    forward_block(m, column, 8, active.index, count, in, out);
        }
    }
}

INLINE void backward_block(Matrix *m, int layer, int unit, int column, int vectors, bool pass_down) {
    Floats sums[8], row[8], *gradient = (Floats *)(m->gradient + unit * m->columns + column);
    UNROLL for (int v = 0; v < vectors; v++) sums[v] = gradient[v],
                                             row[v] = ((Floats *)(m->weight + unit * m->columns + column))[v];
    for (int next = 0; next < user_count[layer][unit]; next++) {
        int sample = users[layer][unit][next];
        const Floats *above = (const Floats *)(slope[layer + 1][sample] + column);
        Floats passed = {0};
        UNROLL for (int v = 0; v < vectors; v++) sums[v] += value[layer][sample][unit] * above[v],
            passed += row[v] * above[v];
        if (!pass_down) continue;
        float total = column ? 0 : ACTIVITY_COST;
        for (int lane = 0; lane < FLOATS; lane++) total += passed[lane];
        slope[layer][sample][unit] += total;
    }
    UNROLL for (int v = 0; v < vectors; v++) gradient[v] = sums[v];
}

static void backward(Learner *learner) {
    for (int layer = SHAPES[learner->net].layers - 1; layer >= 0; layer--) {
        Matrix *m = &learner->layer[layer];
        for (int sample = 0; layer && sample < SLICE; sample++)
            memset(slope[layer][sample], 0, m->rows * sizeof(float));
        for (int column = 0; column < m->columns; column += STRIP)
            for (int unit = 0; unit < m->rows; unit++) {
                if (!layer) backward_block(m, layer, unit, column, 8, false);
                else if (m->columns == OUTPUTS) backward_block(m, layer, unit, column, 1, true);
                else if (m->columns == 64) backward_block(m, layer, unit, column, 64 / FLOATS, true);
                else backward_block(m, layer, unit, column, 8, true);
            }
        for (int sample = 0; layer && sample < SLICE; sample++) slope[layer][sample][m->rows - 1] = 0;
    }
}

// Cross-entropy over the six results of a game. Outputs that the kernel overrules are left free.
static void judge_slopes(const Sample *sample, const float *out, float *slopes) {
    const float *target = sample->target.of;
    const Board *board = &sample->board;
    bool contact = has_contact(board);
    float given[OUTCOMES] = {1, target[WIN], target[WIN_GAMMON], 1 - target[WIN], target[LOSE_GAMMON]};
    bool possible[OUTCOMES] = {
        true,
        !board->other[OFF],
        !board->other[OFF] && (contact || rearmost(board->other) >= 19),
        !board->mover[OFF],
        !board->mover[OFF] && (contact || rearmost(board->mover) >= 19),
    };
    for (int k = 0; k < OUTCOMES; k++) slopes[k] = possible[k] ? fmaxf(given[k], 0) * logistic(out[k]) - target[k] : 0;
}

// Squared error of the differences between sibling plays, most of all those that either net ranks near the top.
static void pruner_slopes(const Sample *const *group, int top, int first) {
    static const float PRICE[PRUNER_OUTPUTS] = {2, 1, -1};
    float error[SIBLINGS][PRUNER_OUTPUTS], truth[SIBLINGS] = {0}, belief[SIBLINGS] = {0}, weight[SIBLINGS];
    float best_truth = -9, best_belief = -9, total_weight = 0, shared[PRUNER_OUTPUTS] = {0};
    for (int play = 0; play < SIBLINGS; play++) {
        const float *c = group[play]->target.of, *out = value[top][first + play];
        float target[PRUNER_OUTPUTS] = {c[WIN], c[WIN_GAMMON] + c[WIN_BACKGAMMON], c[LOSE_GAMMON] + c[LOSE_BACKGAMMON]};
        for (int k = 0; k < PRUNER_OUTPUTS; k++) {
            error[play][k] = PRICE[k] * (out[k] - target[k]);
            truth[play] += PRICE[k] * target[k], belief[play] += PRICE[k] * out[k];
        }
        best_truth = fmaxf(best_truth, truth[play]), best_belief = fmaxf(best_belief, belief[play]);
    }
    for (int play = 0; play < SIBLINGS; play++) {
        float gap = fminf(best_truth - truth[play], best_belief - belief[play]) / 0.1f;
        total_weight += weight[play] = 1 / (1 + gap * gap);
        for (int k = 0; k < PRUNER_OUTPUTS; k++) shared[k] += weight[play] * error[play][k];
    }
    for (int play = 0; play < SIBLINGS; play++) {
        float equity_error = 0;
        for (int k = 0; k < PRUNER_OUTPUTS; k++) equity_error += error[play][k] -= 0.995f * shared[k] / total_weight;
        for (int k = 0; k < PRUNER_OUTPUTS; k++)
            slope[top][first + play][k] = weight[play] * PRICE[k] * (equity_error + 0.5f * error[play][k]);
    }
}

static void learn_slice(Learner *learner) {
    // Old targets are stale while the net still changes fast, so the window grows with the run.
    long window = learner->seen / 16 + 4 * BATCH, group = is_pruner(learner) ? SIBLINGS : 1;
    window = window > REPLAY ? REPLAY : window > learner->seen ? learner->seen : window;
    const Sample *samples[SLICE];
    for (int sample = 0; sample < SLICE; sample++) {
        if (sample % group) samples[sample] = samples[sample - 1] + 1;
        else samples[sample] = &learner->replay[(learner->seen - group * random_between(1, window / group)) % REPLAY];
        __builtin_prefetch(samples[sample]), __builtin_prefetch(&samples[sample]->target);
    }
    forward(learner, samples);
    int top = SHAPES[learner->net].layers, active = 0;
    for (int sample = 0; sample < SLICE; sample++) memset(slope[top][sample], 0, OUTPUTS * sizeof(float));
    for (int sample = 0; sample < SLICE; sample += group) {
        if (is_pruner(learner)) pruner_slopes(samples + sample, top, sample);
        else judge_slopes(samples[sample], value[top][sample], slope[top][sample]);
    }
    backward(learner);
    for (int unit = 0; unit < learner->layer[1].rows; unit++) active += user_count[1][unit];
    learner->active_share = (float)active / SLICE / learner->layer[1].rows;
}

bool learn(Learner *learner, float rate) {
    int fresh_per_step = BATCH / (is_pruner(learner) ? PRUNER_REUSE : JUDGE_REUSE),
        last = SHAPES[learner->net].layers - 1;
    if (learner->unlearnt < fresh_per_step) return false;
    for (; learner->unlearnt >= fresh_per_step; learner->unlearnt -= fresh_per_step) {
        for (int slice = 0; slice < BATCH / SLICE; slice++) learn_slice(learner);
        for (int layer = 0; layer < last; layer++) muon_step(&learner->layer[layer], rate);
        adam_step(&learner->layer[last], rate / 4);
    }
    publish(learner);
    return true;
}
