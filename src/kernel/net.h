// The nets, in 16-bit fixed point. Contact positions and races each have a judge, which gives the five chances,
// and a pruner: a tiny net that only orders the plays of one roll.
#pragma once
#include "inputs.h"

enum { WEIGHT_SHIFT = 12, OUTPUTS = 32, MOST_LAYERS = 4, PRUNER_UNITS = 128 };
enum { CONTACT_JUDGE, RACE_JUDGE, CONTACT_PRUNER, RACE_PRUNER, NETS };

// Widths from inputs to outputs. The last unit of a hidden layer is always 1, so that its row is the next layer's bias.
typedef struct {
    int layers, width[MOST_LAYERS + 1];
} Shape;

static const Shape SHAPES[NETS] = {
    [CONTACT_JUDGE] = {4, {INPUTS, 512, 256, 128, OUTPUTS}},
    [RACE_JUDGE] = {3, {INPUTS, 128, 64, OUTPUTS}},
    [CONTACT_PRUNER] = {2, {INPUTS, PRUNER_UNITS, OUTPUTS}},
    [RACE_PRUNER] = {2, {INPUTS, PRUNER_UNITS, OUTPUTS}},
};

// The weights file is this array, little-endian: each net in turn, each layer in turn, one row for each input.
enum {
    WEIGHT_COUNT = INPUTS * 512 + 512 * 256 + 256 * 128 + 128 * OUTPUTS + INPUTS * 128 + 128 * 64 + 64 * OUTPUTS +
    2 * (INPUTS + OUTPUTS) * PRUNER_UNITS
};
extern int16_t weights[WEIGHT_COUNT];

int16_t *weights_of(int net);
void prepare_nets(void);

// Chances for the mover, who is about to roll. The game may be over.
Chances evaluate(const Board *board);

// A judge's outputs are the log-odds of: a win; a gammon, given a win; a backgammon, given that gammon; and so for a
// loss.
INLINE float logistic(float x) {
    // exp(-x) by repeated squaring, as freestanding WebAssembly has no maths library.
    float small = (x < -20 ? 20 : x > 20 ? -20 : -x) / 32;
    float power = 1 + small * (1 + small * (1 / 2.0f + small * (1 / 6.0f + small * (1 / 24.0f + small / 120))));
    for (int squaring = 0; squaring < 5; squaring++) power *= power;
    return 1 / (1 + power);
}
