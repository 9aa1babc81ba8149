// Most hidden units are zero in any one position, so a layer adds up only the rows of those that are not.
#include "net.h"

#include "bearoff.h"

int16_t weights[WEIGHT_COUNT] ALIGNED;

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

INLINE void list_positive(const int16_t *values, int width, Active *units) {
    int count = 0;
#if defined(__AVX512VBMI2__)
    Shorts indices;
    for (int lane = 0; lane < LANES; lane++) indices[lane] = lane;
    for (int first = 0; first < width; first += LANES, indices += LANES) {
        __m512i some = _mm512_load_si512(values + first);
        __mmask32 positive = _mm512_cmpgt_epi16_mask(some, _mm512_setzero_si512());
        _mm512_storeu_si512(units->index + count, _mm512_maskz_compress_epi16(positive, RAW(indices)));
        _mm512_storeu_si512(units->value + count, _mm512_maskz_compress_epi16(positive, some));
        count += __builtin_popcount(positive);
    }
#else
    for (uint16_t first = 0; first < width; first += 8) {
        unsigned positive = positive_of_eight(values + first);
        *(Eight *)(units->index + count) = SET_BITS[positive] + first;
        *(Eight *)(units->value + count) = pick(*(const Eight *)(values + first), SET_BITS[positive]);
        count += __builtin_popcount(positive);
    }
#endif
    units->count = count;
}

// Takes two inputs at a time, because the multiply instruction adds neighbouring products.
INLINE void sum_block(const int16_t *columns, int width, const Active *in, int vectors, Shorts *out) {
    Ints low[BLOCK], high[BLOCK];
    UNROLL for (int v = 0; v < vectors; v++) low[v] = high[v] = (Ints){0} + (1 << (WEIGHT_SHIFT - 1));
    for (int next = 0, count = in->count; next < count; next += 2) {
        const Shorts *first = (const Shorts *)(columns + in->index[next] * width);
        const Shorts *second = (const Shorts *)(columns + in->index[next + 1] * width);
        int32_t pair;
        __builtin_memcpy(&pair, in->value + next, sizeof pair);
        Shorts values = (Shorts)((Ints){0} + pair);
        UNROLL for (int v = 0; v < vectors; v++) {
            Shorts a = first[v], b = second[v];
            low[v] = add_pair_products(low[v], zip_low(a, b), values);
            high[v] = add_pair_products(high[v], zip_high(a, b), values);
        }
    }
    UNROLL for (int v = 0; v < vectors; v++) out[v] = unzip(low[v] >> WEIGHT_SHIFT, high[v] >> WEIGHT_SHIFT);
}

// Works out the first `wanted` of a layer's `width` outputs.
INLINE void apply_layer(const int16_t *rows, int width, int wanted, Active *in, int16_t *out) {
    in->index[in->count] = in->value[in->count] = 0; // a partner for an odd one out
    int vectors = wanted / LANES < BLOCK ? wanted / LANES : BLOCK;
    for (int first = 0; first < wanted; first += vectors * LANES)
        sum_block(rows + first, width, in, vectors, (Shorts *)(out + first));
}

INLINE Chances judge(int net, const Board *board) {
    const Shape *shape = &SHAPES[net];
    const int16_t *rows = weights_of(net);
    int16_t out[MOST_UNITS] ALIGNED;
    Active units;
    encode(board, &units);
    UNROLL for (int layer = 0; layer < shape->layers; layer++) {
        int width = shape->width[layer + 1];
        bool last = layer == shape->layers - 1;
        apply_layer(rows, width, last ? LANES : width, &units, out);
        if (!last) out[width - 1] = UNIT, list_positive(out, width, &units);
        rows += shape->width[layer] * width;
    }
    Chances c;
    for (int outcome = 0; outcome < OUTCOMES; outcome++) c.of[outcome] = logistic(out[outcome] / (float)UNIT);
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
