#include "net.h"

#include "bearoff.h"
#include "layers.h"

int16_t weights[WEIGHT_COUNT] ALIGNED;

EightShorts SET_BITS[256];

void prepare_nets(void) {
    for (unsigned bits = 0; bits < 256; bits++) {
        int count = 0;
        for (unsigned left = bits; left; left &= left - 1) SET_BITS[bits][count++] = lowest(left);
    }
}

typedef struct {
    int count;
    uint16_t row[2 * CHECKERS];
} Rows;

INLINE void list_changes(int side, const Side *from, const Side *to, Rows *gone, Rows *come) {
    for (Points fewer = sign_bits(*to - *from); fewer; fewer &= fewer - 1)
        for (int point = lowest(fewer), below = (*to)[point]; below < (*from)[point]; below++)
            gone->row[gone->count++] = checker_row(side, point, below);
    for (Points more = sign_bits(*from - *to); more; more &= more - 1)
        for (int point = lowest(more), below = (*from)[point]; below < (*to)[point]; below++)
            come->row[come->count++] = checker_row(side, point, below);
}

// Turns the first layer's sums for one board into those for another. `after` may be `before`.
INLINE void move_checkers(int net, const Board *from, const Board *to, const int16_t *before, int16_t *after) {
    enum { STRIP = 96 / LANES };
    const int16_t *rows = weights_of(net, 0);
    int width = SHAPES[net].width[1];
    Rows gone, come;
    gone.count = come.count = 0;
    list_changes(0, &from->mover, &to->mover, &gone, &come);
    list_changes(1, &from->other, &to->other, &gone, &come);
    for (int first = 0; first < width; first += STRIP * LANES) {
        Shorts sums[STRIP];
        UNROLL for (int v = 0; v < STRIP; v++) sums[v] = ((const Shorts *)(before + first))[v];
        for (int next = 0; next < come.count; next++) {
            const Shorts *row = (const Shorts *)(rows + come.row[next] * width + first);
            OPAQUE(row);
            UNROLL for (int v = 0; v < STRIP; v++) sums[v] += row[v];
        }
        for (int next = 0; next < gone.count; next++) {
            const Shorts *row = (const Shorts *)(rows + gone.row[next] * width + first);
            OPAQUE(row);
            UNROLL for (int v = 0; v < STRIP; v++) sums[v] -= row[v];
        }
        UNROLL for (int v = 0; v < STRIP; v++) ((Shorts *)(after + first))[v] = sums[v];
    }
}

static const Board NO_CHECKERS;

INLINE const int16_t *bias_of(int net) { return weights_of(net, 0) + BIAS_ROW * SHAPES[net].width[1]; }

void clear_accumulator(Accumulator *accumulator) {
    accumulator->board = NO_CHECKERS;
    __builtin_memcpy(accumulator->sums, bias_of(CONTACT_EVALUATOR), sizeof accumulator->sums);
}

void update_accumulator(Accumulator *accumulator, const Board *board) {
    move_checkers(CONTACT_EVALUATOR, &accumulator->board, board, accumulator->sums, accumulator->sums);
    accumulator->board = *board;
}

INLINE void run_net(int net, const Board *known, const int16_t *sums, const Board *board, int16_t *out) {
    const Shape *shape = &SHAPES[net];
    int16_t feature_sums[MOST_UNITS] ALIGNED;
    SparseVector units;
    compute_features(board, &units);
    apply_layer(weights_of(net, shape->layers), shape->feature_units, &units, feature_sums);
    move_checkers(net, known, board, sums, out);
    for (int v = 0; v < shape->feature_units / LANES; v++) ((Shorts *)out)[v] += ((Shorts *)feature_sums)[v];
    UNROLL for (int layer = 1; layer < shape->layers; layer++) {
        out[shape->width[layer] - 1] = UNIT;
        list_positive(out, shape->width[layer], &units);
        apply_layer(weights_of(net, layer), shape->width[layer + 1], &units, out);
    }
}

INLINE Chances chances_from(const int16_t *out, const Board *board, bool contact) {
    Chances c;
    for (int outcome = 0; outcome < OUTCOMES; outcome++) c.of[outcome] = logistic(out[outcome] / (float)UNIT);
    c.of[WIN_GAMMON] *= board->other[OFF] ? 0 : c.of[WIN];
    c.of[LOSE_GAMMON] *= board->mover[OFF] ? 0 : 1 - c.of[WIN];
    c.of[WIN_BACKGAMMON] *= contact || rearmost(board->other) >= 19 ? c.of[WIN_GAMMON] : 0;
    c.of[LOSE_BACKGAMMON] *= contact || rearmost(board->mover) >= 19 ? c.of[LOSE_GAMMON] : 0;
    return c;
}

static Chances loss_of(const Side *loser) {
    bool gammon = !(*loser)[OFF];
    return (Chances){{[LOSE_GAMMON] = gammon, [LOSE_BACKGAMMON] = gammon && rearmost(*loser) >= 19}};
}

Estimate evaluate(const Accumulator *accumulator, const Board *board) {
    if (board->other[OFF] == CHECKERS) return (Estimate){.chances = loss_of(&board->mover)};
    if (board->mover[OFF] == CHECKERS) return (Estimate){.chances = reversed(loss_of(&board->other))};
    int16_t out[MOST_UNITS] ALIGNED;
    bool contact = has_contact(board);
    if (contact) run_net(CONTACT_EVALUATOR, &accumulator->board, accumulator->sums, board, out);
    else run_net(RACE_EVALUATOR, &NO_CHECKERS, bias_of(RACE_EVALUATOR), board, out);
    Estimate estimate;
    estimate.chances = both_home(board) ? bearoff_chances(board) : chances_from(out, board, contact);
    float scale = correction_scale(estimate.chances.of[WIN]) / UNIT;
    for (int cube = 0; cube < MONEY_CUBES; cube++) estimate.correction[cube] = scale * out[OUTCOMES + cube];
    bool gammon_possible = !board->mover[OFF] || !board->other[OFF];
    float extra_wins = gammon_possible && !both_home(board) ? scale / 2 * out[EXTRA_WINS_OUTPUT] : 0;
    estimate.extra_wins = clampf(extra_wins, -estimate.chances.of[WIN], 1 - estimate.chances.of[WIN]);
    return estimate;
}
