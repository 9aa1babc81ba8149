#include "learner.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "backprop.h"
#include "random.h"

// How many samples make a step, and how often each is used.
static const struct {
    int batch, reuse;
} BATCHES[NETS] = {{8192, 4}, {4096, 2}, {4096, 1}, {4096, 1}};

// The contact evaluator's time goes on the units that are not zero. A cost on each is steered to keep this many.
static const float WANTED_ACTIVE[MOST_LAYERS] = {[1] = 84, [2] = 56, [3] = 72};
static const float LEAST_COST = 2e-7f, FIRST_COST = 2.5e-5f, MOST_COST = 2e-4f;

static float *zeros(int count) { return memset(aligned_alloc(64, count * sizeof(float)), 0, count * sizeof(float)); }

void start_learner(Learner *learner, int net) {
    const Shape *shape = &SHAPES[net];
    *learner = (Learner){.net = net, .replay = aligned_alloc(64, REPLAY * sizeof(Sample))};
    for (int layer = 0; layer < matrix_count(learner); layer++) {
        bool features = layer == shape->layers;
        int rows = features ? FEATURES : shape->width[layer];
        int columns = features ? shape->feature_units : shape->width[layer + 1], size = rows * columns;
        Matrix *m = &learner->layer[layer];
        *m = (Matrix){rows, columns, zeros(size), zeros(size), zeros(size), .average = zeros(size)};
        for (int share = 0; share < SHARES; share++) m->gradient[share] = zeros(size);
        float scale = layer == shape->layers - 1 ? 0 : layer && !features ? sqrtf(1.0f / rows) : 0.06f;
        for (int i = 0; i < size; i++) m->average[i] = m->weight[i] = random_normal() * scale;
    }
    for (int layer = 1; layer < shape->layers; layer++)
        learner->state.activity_cost[layer] = net == CONTACT_EVALUATOR ? FIRST_COST : net == RACE_EVALUATOR ? 2e-6f : 0;
}

void add_sample(Learner *learner, const Sample *sample) {
    learner->replay[learner->state.seen++ % REPLAY] = *sample;
    learner->state.unused++;
}

static float fixed_one(int layer) { return layer ? 1 << WEIGHT_SHIFT : UNIT; }

void export_weights(const Learner *learner) {
    for (int layer = 0; layer < matrix_count(learner); layer++) {
        const Matrix *m = &learner->layer[layer];
        int16_t *out = weights_of(learner->net, layer);
        float one = fixed_one(layer);
        for (int i = 0, size = m->rows * m->columns; i < size; i++) out[i] = (int16_t)rintf(m->average[i] * one);
    }
}

void import_weights(Learner *learner) {
    for (int layer = 0; layer < matrix_count(learner); layer++) {
        Matrix *m = &learner->layer[layer];
        const int16_t *in = weights_of(learner->net, layer);
        for (int i = 0; i < m->rows * m->columns; i++) m->average[i] = m->weight[i] = in[i] / fixed_one(layer);
    }
}

static void draw_slice(const Learner *learner, const Sample *samples[SLICE]) {
    // Old targets are stale while the net still changes fast, so the window grows with the run.
    long seen = learner->state.seen, window = seen / 8 + 65536, group = group_size(learner);
    window = window > REPLAY ? REPLAY : window > seen ? seen : window;
    for (int sample = 0; sample < SLICE; sample++) {
        if (sample % group) samples[sample] = samples[sample - 1] + 1;
        else samples[sample] = &learner->replay[(seen - group * random_between(1, window / group)) % REPLAY];
        __builtin_prefetch(samples[sample]), __builtin_prefetch(&samples[sample]->target);
    }
}

static void adjust_sparsity(Learner *learner, long active[SHARES][MOST_LAYERS]) {
    for (int layer = 1; layer < SHAPES[learner->net].layers; layer++) {
        long sum = 0;
        for (int share = 0; share < SHARES; share++) sum += active[share][layer];
        float mean = learner->state.active[layer] = (float)sum / BATCHES[learner->net].batch;
        if (learner->net != CONTACT_EVALUATOR) continue;
        float *cost = &learner->state.activity_cost[layer],
              excess = clampf(mean / WANTED_ACTIVE[layer] - 1, -0.2f, 0.2f);
        *cost = clampf(*cost * (1 + excess / 100), LEAST_COST, MOST_COST);
    }
}

static void step(Learner *learner, uint64_t seed, float rate) {
    long active[SHARES][MOST_LAYERS] = {{0}}, steps = learner->state.steps++;
#pragma omp parallel for
    for (int share = 0; share < SHARES; share++) {
        begin_stream(~seed, (steps * NETS + learner->net) * SHARES + share);
        for (int slice = 0; slice < BATCHES[learner->net].batch / SLICE / SHARES; slice++) {
            const Sample *samples[SLICE];
            draw_slice(learner, samples);
            add_gradients(learner, share, samples, active[share]);
        }
    }
    float newest = 1 / clampf(steps / 40.0f, 1, 400);
#pragma omp parallel for schedule(dynamic)
    for (int layer = 0; layer < matrix_count(learner); layer++) {
        Matrix *m = &learner->layer[layer];
        if (m->columns == OUTPUTS) adam_step(m, rate / 4);
        else muon_step(m, rate);
        for (int i = 0, size = m->rows * m->columns; i < size; i++)
            m->average[i] += newest * (m->weight[i] - m->average[i]);
    }
    adjust_sparsity(learner, active);
}

void learn(Learner *learner, uint64_t seed, float rate) {
    int fresh_per_step = BATCHES[learner->net].batch / BATCHES[learner->net].reuse;
    if (learner->state.unused < fresh_per_step) return;
    for (; learner->state.unused >= fresh_per_step; learner->state.unused -= fresh_per_step) step(learner, seed, rate);
    export_weights(learner);
}
