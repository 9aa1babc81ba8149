#include "losses.h"

#include <math.h>

#include "prune.h"

static const float CORRECTION_WEIGHT = 0.35f, EXTRA_WINS_WEIGHT = 1.5f, DIFFERENCE_WEIGHT = 5;

// Cross-entropy over the six results of a game. Outputs that the kernel overrules are left free.
// The cube corrections and the extra wins have a squared error.
static void value_gradients(const Sample *sample, const float *out, float *gradients) {
    const float *target = sample->target.chances.of;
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
    for (int k = 0; k < OUTCOMES; k++)
        gradients[k] = possible[k] ? fmaxf(given[k], 0) * logistic(out[k]) - target[k] : 0;
    float scale = correction_scale(target[WIN]);
    for (int cube = 0, k = OUTCOMES; cube < MONEY_CUBES; cube++, k++)
        gradients[k] = CORRECTION_WEIGHT * scale * (scale * out[k] - sample->target.correction[cube]);
    gradients[EXTRA_WINS_OUTPUT] =
        EXTRA_WINS_WEIGHT * scale * (scale * out[EXTRA_WINS_OUTPUT] - 2 * sample->target.extra_wins);
}

static float equity_of(const Sample *sample) {
    const float *c = sample->target.chances.of;
    return 2 * c[WIN] + c[WIN_GAMMON] + c[WIN_BACKGAMMON] - c[LOSE_GAMMON] - c[LOSE_BACKGAMMON];
}

// An error that two plays share never chooses the wrong one, so the closer they are, the more the rest of it weighs.
void evaluator_gradients(const Sample *const *pair, const float *outputs, float *gradients, int stride) {
    float *first = gradients, *second = gradients + stride;
    value_gradients(pair[0], outputs, first), value_gradients(pair[1], outputs + stride, second);
    float gap = (equity_of(pair[0]) - equity_of(pair[1])) / 0.1f, weight = (DIFFERENCE_WEIGHT - 1) / (1 + gap * gap);
    for (int k = 0; k <= EXTRA_WINS_OUTPUT; k++) {
        float extra = weight * (first[k] - second[k]) / 2;
        first[k] += extra, second[k] -= extra;
    }
}

// Squared error of the differences between sibling plays, most of all those that either net ranks near the top.
void pruning_gradients(const Sample *const *group, const float *outputs, float *gradients, int stride) {
    static const float PRICE[PRUNING_OUTPUTS] = {2, 1, -1};
    float error[SIBLINGS][PRUNING_OUTPUTS], truth[SIBLINGS] = {0}, prediction[SIBLINGS] = {0}, weight[SIBLINGS];
    float best_truth = -9, best_prediction = -9, total_weight = 0, shared[PRUNING_OUTPUTS] = {0};
    for (int play = 0; play < SIBLINGS; play++) {
        const float *c = group[play]->target.chances.of, *out = outputs + play * stride;
        float target[PRUNING_OUTPUTS] = {c[WIN], c[WIN_GAMMON] + c[WIN_BACKGAMMON],
                                         c[LOSE_GAMMON] + c[LOSE_BACKGAMMON]};
        for (int k = 0; k < PRUNING_OUTPUTS; k++) {
            error[play][k] = PRICE[k] * (out[k] - target[k]);
            truth[play] += PRICE[k] * target[k], prediction[play] += PRICE[k] * out[k];
        }
        best_truth = fmaxf(best_truth, truth[play]), best_prediction = fmaxf(best_prediction, prediction[play]);
    }
    for (int play = 0; play < SIBLINGS; play++) {
        float gap = fminf(best_truth - truth[play], best_prediction - prediction[play]) / 0.1f;
        total_weight += weight[play] = 1 / (1 + gap * gap);
        for (int k = 0; k < PRUNING_OUTPUTS; k++) shared[k] += weight[play] * error[play][k];
    }
    for (int play = 0; play < SIBLINGS; play++) {
        float equity_error = 0;
        for (int k = 0; k < PRUNING_OUTPUTS; k++) equity_error += error[play][k] -= 0.995f * shared[k] / total_weight;
        for (int k = 0; k < PRUNING_OUTPUTS; k++)
            gradients[play * stride + k] = weight[play] * PRICE[k] * (equity_error + 0.5f * error[play][k]);
    }
}
