// The nets, in 16-bit fixed point. Contact positions and races each have an evaluator, which values a position,
// and a pruning net: a tiny net that only orders the plays of one roll.
#pragma once
#include "inputs.h"
#include "money_cube.h"

// Checker rows are in UNITs. Every other weight has WEIGHT_SHIFT bits after the point.
enum { WEIGHT_SHIFT = 12, OUTPUTS = 16, MOST_LAYERS = 4, PRUNING_UNITS = 128 };
enum { CONTACT_EVALUATOR, RACE_EVALUATOR, CONTACT_PRUNING_NET, RACE_PRUNING_NET, NETS };

// Widths from inputs to outputs. The last unit of a hidden layer is always 1, so that its row is the next layer's bias.
// Most features change with every play, so only the first `feature_units` units of the first hidden layer see them.
typedef struct {
    int layers, width[MOST_LAYERS + 1], feature_units;
} Shape;

static const Shape SHAPES[NETS] = {
    [CONTACT_EVALUATOR] = {4, {CHECKER_ROWS, MOST_UNITS, 320, 192, OUTPUTS}, 256},
    [RACE_EVALUATOR] = {3, {CHECKER_ROWS, 192, 64, OUTPUTS}, 128},
    [CONTACT_PRUNING_NET] = {2, {CHECKER_ROWS, PRUNING_UNITS, OUTPUTS}, 0},
    [RACE_PRUNING_NET] = {2, {CHECKER_ROWS, PRUNING_UNITS, OUTPUTS}, 0},
};

// The weights are little-endian: each net in turn, its layers and then its features' rows, one row for each input.
enum {
    WEIGHT_COUNT = (CHECKER_ROWS + 320) * MOST_UNITS + (320 + OUTPUTS) * 192 + FEATURES * 256 +
    (CHECKER_ROWS + 64) * 192 + 64 * OUTPUTS + FEATURES * 128 + 2 * (CHECKER_ROWS + OUTPUTS) * PRUNING_UNITS
};
extern int16_t weights[WEIGHT_COUNT];

// The features' rows count as the layer after the last.
INLINE int16_t *weights_of(int net, int layer) {
    int16_t *first = weights;
    UNROLL for (int each = 0; each <= net; each++) {
        const Shape *shape = &SHAPES[each];
        UNROLL for (int below = 0; below < MOST_LAYERS; below++)
            first += each < net || below < layer ? shape->width[below] * shape->width[below + 1] : 0;
        if (each < net) first += FEATURES * shape->feature_units;
    }
    return first;
}

void prepare_nets(void);

// For the mover, who is about to roll.
typedef struct {
    Chances chances;
    float correction[MONEY_CUBES]; // what the position is worth for money, beyond what Janowski's model makes of it
    float extra_wins;              // what is added to the chance of a win if both sides play only to win
} Estimate;

// The contact evaluator's first layer for one board. Boards a play away from it are evaluated much faster than from
// nothing.
typedef struct {
    Board board;
    int16_t sums[MOST_UNITS] ALIGNED;
} Accumulator;

// An accumulator must be cleared before its first use, and when the weights change.
void clear_accumulator(Accumulator *accumulator);
void update_accumulator(Accumulator *accumulator, const Board *board);

// The answer is the same from any accumulator. The game may be over.
Estimate evaluate(const Accumulator *accumulator, const Board *board);

// An evaluator's first outputs are the log-odds of: a win; a gammon, given a win; a backgammon, given that gammon; and
// so for a loss.
INLINE float logistic(float x) {
    // exp(-x) by repeated squaring, as freestanding WebAssembly has no maths library.
    float small = (x < -20 ? 20 : x > 20 ? -20 : -x) / 32;
    float power = 1 + small * (1 + small * (1 / 2.0f + small * (1 / 6.0f + small * (1 / 24.0f + small / 120))));
    for (int squaring = 0; squaring < 5; squaring++) power *= power;
    return 1 / (1 + power);
}

// The next outputs are the cube corrections, and then twice the extra wins.
enum { EXTRA_WINS_OUTPUT = OUTCOMES + MONEY_CUBES };

// Those are multiplied by this, so that they vanish as the result becomes certain.
INLINE float correction_scale(float win) { return win > 0 && win < 1 ? __builtin_sqrtf(win * (1 - win)) / 2 : 0; }
