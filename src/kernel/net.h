// The nets, in 16-bit fixed point. Contact positions and races each have a judge, which values a position,
// and a pruner: a tiny net that only orders the plays of one roll.
#pragma once
#include "inputs.h"
#include "money.h"

// Checker rows are in UNITs. Every other weight has WEIGHT_SHIFT bits after the point.
enum { WEIGHT_SHIFT = 12, OUTPUTS = 16, MOST_LAYERS = 4, PRUNER_UNITS = 128 };
enum { CONTACT_JUDGE, RACE_JUDGE, CONTACT_PRUNER, RACE_PRUNER, NETS };

// Widths from inputs to outputs. The last unit of a hidden layer is always 1, so that its row is the next layer's bias.
// Most summaries change with every play, so only the first `informed` units of the first hidden layer see them.
typedef struct {
    int layers, width[MOST_LAYERS + 1], informed;
} Shape;

static const Shape SHAPES[NETS] = {
    [CONTACT_JUDGE] = {4, {CHECKER_ROWS, MOST_UNITS, 320, 192, OUTPUTS}, 256},
    [RACE_JUDGE] = {3, {CHECKER_ROWS, 192, 64, OUTPUTS}, 128},
    [CONTACT_PRUNER] = {2, {CHECKER_ROWS, PRUNER_UNITS, OUTPUTS}, 0},
    [RACE_PRUNER] = {2, {CHECKER_ROWS, PRUNER_UNITS, OUTPUTS}, 0},
};

// The weights are little-endian: each net in turn, its layers and then its summaries' rows, one row for each input.
enum {
    WEIGHT_COUNT = (CHECKER_ROWS + 320) * MOST_UNITS + (320 + OUTPUTS) * 192 + SUMMARIES * 256 +
                   (CHECKER_ROWS + 64) * 192 + 64 * OUTPUTS + SUMMARIES * 128 +
                   2 * (CHECKER_ROWS + OUTPUTS) * PRUNER_UNITS
};
extern int16_t weights[WEIGHT_COUNT];

// The summaries' rows count as the layer after the last.
INLINE int16_t *weights_of(int net, int layer) {
    int16_t *first = weights;
    UNROLL for (int each = 0; each <= net; each++) {
        const Shape *shape = &SHAPES[each];
        UNROLL for (int below = 0; below < MOST_LAYERS; below++)
            first += each < net || below < layer ? shape->width[below] * shape->width[below + 1] : 0;
        if (each < net) first += SUMMARIES * shape->informed;
    }
    return first;
}

void prepare_nets(void);

// For the mover, who is about to roll.
typedef struct {
    Chances chances;
    float surplus[MONEY_CUBES]; // what the position is worth for money, beyond what Janowski's model makes of it
    float extra_wins;           // what is added to the chance of a win if both sides play only to win
} Estimate;

// The contact judge's first layer for one board. Boards a play away from it are judged much faster than from nothing.
typedef struct {
    Board board;
    int16_t sums[MOST_UNITS] ALIGNED;
} Footing;

// A footing must be cleared before its first use, and when the weights change.
void clear_footing(Footing *footing);
void move_footing(Footing *footing, const Board *board);

// The answer is the same from any footing. The game may be over.
Estimate evaluate(const Footing *footing, const Board *board);

// A judge's first outputs are the log-odds of: a win; a gammon, given a win; a backgammon, given that gammon; and so
// for a loss.
INLINE float logistic(float x) {
    // exp(-x) by repeated squaring, as freestanding WebAssembly has no maths library.
    float small = (x < -20 ? 20 : x > 20 ? -20 : -x) / 32;
    float power = 1 + small * (1 + small * (1 / 2.0f + small * (1 / 6.0f + small * (1 / 24.0f + small / 120))));
    for (int squaring = 0; squaring < 5; squaring++) power *= power;
    return 1 / (1 + power);
}

// The next outputs, times this, are the surpluses and then twice the extra wins. All vanish as the result becomes certain.
enum { EXTRA_WINS_OUTPUT = OUTCOMES + MONEY_CUBES };
INLINE float surplus_scale(float win) { return win > 0 && win < 1 ? __builtin_sqrtf(win * (1 - win)) / 2 : 0; }
