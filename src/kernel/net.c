// Most hidden units are zero in any one position, so a layer adds up only the rows of those that are not.
#include "net.h"

#include "bearoff.h"

int16_t weights[WEIGHT_COUNT] ALIGNED;

typedef uint16_t Eight __attribute__((vector_size(16), aligned(2), may_alias));
static Eight SET_BITS[256];

void prepare_nets(void) {
    for (unsigned bits = 0; bits < 256; bits++) {
        int count = 0;
        for (unsigned left = bits; left; left &= left - 1) SET_BITS[bits][count++] = lowest(left);
    }
}

int16_t *weights_of(int net) {
    int16_t *first = weights;
    for (const Shape *shape = SHAPES; shape < SHAPES + net; shape++)
        for (int layer = 0; layer < shape->layers; layer++) first += shape->width[layer] * shape->width[layer + 1];
    return first;
}

INLINE void list_positive(Active *units, int width) {
    int count = 0;
#if LANES == 32
    Shorts indices;
    for (int lane = 0; lane < LANES; lane++) indices[lane] = lane;
    for (int first = 0; first < width; first += LANES, indices += LANES) {
        __mmask32 positive = _mm512_cmpgt_epi16_mask(_mm512_load_si512(units->value + first), _mm512_setzero_si512());
        _mm512_storeu_si512(units->index + count, _mm512_maskz_compress_epi16(positive, RAW(indices)));
        count += __builtin_popcount(positive);
    }
#else
    for (uint16_t first = 0; first < width; first += 8) {
        unsigned positive = positive_of_eight(units->value + first);
        *(Eight *)(units->index + count) = SET_BITS[positive] + first;
        count += __builtin_popcount(positive);
    }
#endif
    units->count = count;
}

// Two inputs at a time, because the multiply instruction adds neighbouring products.
typedef struct {
    int32_t first_row, second_row, values;
} Pair;

INLINE void sum_block(const int16_t *columns, const Pair *pairs, int count, int vectors, Shorts *out) {
    Ints low[BLOCK], high[BLOCK];
    UNROLL for (int v = 0; v < vectors; v++) low[v] = high[v] = (Ints){0} + (1 << (WEIGHT_SHIFT - 1));
    for (const Pair *pair = pairs; pair < pairs + count; pair++) {
        const Shorts *first = (const Shorts *)(columns + pair->first_row), *second = (const Shorts *)(columns + pair->second_row);
        Shorts values = (Shorts)((Ints){0} + pair->values);
        UNROLL for (int v = 0; v < vectors; v++) {
            low[v] = add_pair_products(low[v], zip_low(first[v], second[v]), values);
            high[v] = add_pair_products(high[v], zip_high(first[v], second[v]), values);
        }
    }
    UNROLL for (int v = 0; v < vectors; v++) out[v] = unzip(low[v] >> WEIGHT_SHIFT, high[v] >> WEIGHT_SHIFT);
}

// Works out the first `wanted` of a layer's `width` outputs.
INLINE void apply_layer(const int16_t *rows, int width, int wanted, const Active *in, Active *out) {
    Pair pairs[MOST_UNITS / 2];
    int count = 0;
    for (int next = 0; next < in->count; next += 2) {
        bool whole = next + 1 < in->count;
        int first = in->index[next], second = in->index[next + whole];
        pairs[count++] = (Pair){first * width, second * width, in->value[first] | (whole ? in->value[second] << 16 : 0)};
    }
    int vectors = wanted / LANES < BLOCK ? wanted / LANES : BLOCK;
    for (int first = 0; first < wanted; first += vectors * LANES)
        sum_block(rows + first, pairs, count, vectors, (Shorts *)(out->value + first));
}

INLINE Chances judge(int net, const Board *board) {
    const Shape *shape = &SHAPES[net];
    const int16_t *rows = weights_of(net);
    Active units[2];
    encode(board, &units[0]);
    UNROLL for (int layer = 0; layer < shape->layers; layer++) {
        int width = shape->width[layer + 1];
        bool last = layer == shape->layers - 1;
        Active *out = &units[~layer & 1];
        apply_layer(rows, width, last ? LANES : width, &units[layer & 1], out);
        if (!last) out->value[width - 1] = UNIT, list_positive(out, width);
        rows += shape->width[layer] * width;
    }
    Chances c;
    for (int outcome = 0; outcome < OUTCOMES; outcome++) c.of[outcome] = logistic(units[shape->layers & 1].value[outcome] / (float)UNIT);
    c.of[WIN_GAMMON] *= board->other[OFF] ? 0 : c.of[WIN];
    c.of[LOSE_GAMMON] *= board->mover[OFF] ? 0 : 1 - c.of[WIN];
    c.of[WIN_BACKGAMMON] *= net == RACE_JUDGE && rearmost(board->other) < 19 ? 0 : c.of[WIN_GAMMON];
    c.of[LOSE_BACKGAMMON] *= net == RACE_JUDGE && rearmost(board->mover) < 19 ? 0 : c.of[LOSE_GAMMON];
    return c;
}

static Chances loss_of(const Side *loser) {
    bool gammon = !(*loser)[OFF];
    return (Chances){{[LOSE_GAMMON] = gammon, [LOSE_BACKGAMMON] = gammon && rearmost(*loser) >= 19}};
}

Chances evaluate(const Board *board) {
    if (board->other[OFF] == CHECKERS) return loss_of(&board->mover);
    if (board->mover[OFF] == CHECKERS) return reversed(loss_of(&board->other));
    if (has_contact(board)) return judge(CONTACT_JUDGE, board);
    return both_home(board) ? bearoff_chances(board) : judge(RACE_JUDGE, board);
}
