// One layer of a net. Most hidden units are zero in any one position, so `list_positive` finds those that are not,
// and `apply_layer` adds up only their rows. Both versions give the same bits.
#pragma once
#include "net.h"

// For each byte, the positions of its set bits.
extern EightShorts SET_BITS[256];

#if LANES == 32
// AVX-512, for the trainer. It has registers enough for all of a layer's sums.
INLINE void list_positive(const int16_t *values, int width, SparseVector *units) {
    Shorts places;
    for (int lane = 0; lane < LANES; lane++) places[lane] = lane;
    int count = 0;
    for (int first = 0; first < width; first += LANES, places += LANES) {
        __m512i some = _mm512_load_si512(values + first);
        uint32_t positive = _mm512_cmpgt_epi16_mask(some, _mm512_setzero_si512());
        _mm512_storeu_si512(units->index + count, _mm512_maskz_compress_epi16(positive, RAW(places)));
        _mm512_storeu_si512(units->value + count, _mm512_maskz_compress_epi16(positive, some));
        count += __builtin_popcount(positive);
    }
    units->count = count;
}

INLINE void apply_layer(const int16_t *rows, int width, SparseVector *in, int16_t *out) {
    enum { MOST_VECTORS = 10 };
    int vectors = (width + LANES - 1) / LANES; // an output row is half a vector, and the other half is ignored
    Ints low[MOST_VECTORS], high[MOST_VECTORS];
    UNROLL for (int v = 0; v < vectors; v++) low[v] = high[v] = (Ints){0} + (1 << (WEIGHT_SHIFT - 1));
    in->index[in->count] = in->value[in->count] = 0;
    for (int next = 0; next < in->count; next += 2) {
        const int16_t *first = rows + in->index[next] * width, *second = rows + in->index[next + 1] * width;
        __m512i values = _mm512_broadcastd_epi32(_mm_loadu_si32(in->value + next));
        UNROLL for (int v = 0; v < vectors; v++) {
            Shorts a = (Shorts)_mm512_loadu_si512(first + v * LANES),
                   b = (Shorts)_mm512_loadu_si512(second + v * LANES);
            low[v] = (Ints)_mm512_dpwssd_epi32(RAW(low[v]), RAW(zip_low(a, b)), values);
            high[v] = (Ints)_mm512_dpwssd_epi32(RAW(high[v]), RAW(zip_high(a, b)), values);
        }
    }
    UNROLL for (int v = 0; v < vectors; v++)
        ((Shorts *)out)[v] = unzip(low[v] >> WEIGHT_SHIFT, high[v] >> WEIGHT_SHIFT);
}
#else
INLINE void list_positive(const int16_t *values, int width, SparseVector *units) {
    uint16_t *end = units->index;
    EightShorts first = {0};
    for (int next = 0; next < width; next += 64) {
        UNROLL for (int part = 0; part < 64; part += 16) {
            unsigned positive = positive_of_sixteen(values + next + part), low = positive & 0xff, high = positive >> 8;
            *(EightShorts *)end = SET_BITS[low] + first, first += 8;
            *(EightShorts *)(end + __builtin_popcount(low)) = SET_BITS[high] + first, first += 8;
            end += __builtin_popcount(positive);
        }
    }
    units->count = end - units->index;
    for (int unit = 0; unit < units->count; unit++) units->value[unit] = values[units->index[unit]];
}

// Takes inputs in pairs, because the multiply instruction adds neighbouring products. The sums stay in memory:
// a browser would spill them from registers anyway, and this way each row is read in one sweep.
INLINE void apply_layer(const int16_t *rows, int width, SparseVector *in, int16_t *out) {
    enum { PAIRS = 3, STEP = 64 / LANES };
    int vectors = width / LANES, step = vectors < STEP ? vectors : STEP;
    Ints sums[2 * MOST_UNITS / LANES];
    for (int v = 0; v < 2 * vectors; v++) sums[v] = (Ints){0} + (1 << (WEIGHT_SHIFT - 1));
    *(EightShorts *)(in->index + in->count) = *(EightShorts *)(in->value + in->count) =
        (EightShorts){0}; // to fill the last pairs
    for (int next = 0, count = in->count; next < count; next += 2 * PAIRS) {
        const Shorts *row[2 * PAIRS];
        Shorts values[PAIRS];
        UNROLL for (int each = 0; each < 2 * PAIRS; each++)
            row[each] = (const Shorts *)(rows + in->index[next + each] * width);
        UNROLL for (int pair = 0; pair < PAIRS; pair++) {
            int32_t both;
            __builtin_memcpy(&both, in->value + next + 2 * pair, sizeof both);
            values[pair] = (Shorts)((Ints){0} + both);
        }
        for (Ints *sum = sums; sum < sums + 2 * vectors; sum += 2 * step) {
            OPAQUE(sum);
            UNROLL for (int each = 0; each < 2 * PAIRS; each++) OPAQUE(row[each]);
            UNROLL for (int v = 0; v < step; v++) {
                Ints low = sum[2 * v], high = sum[2 * v + 1];
                UNROLL for (int pair = 0; pair < PAIRS; pair++) {
                    Shorts a = row[2 * pair][v], b = row[2 * pair + 1][v];
                    low = add_pair_products(low, zip_low(a, b), values[pair]);
                    high = add_pair_products(high, zip_high(a, b), values[pair]);
                }
                sum[2 * v] = low, sum[2 * v + 1] = high;
            }
            UNROLL for (int each = 0; each < 2 * PAIRS; each++) row[each] += step;
        }
    }
    for (int v = 0; v < vectors; v++)
        ((Shorts *)out)[v] = unzip(sums[2 * v] >> WEIGHT_SHIFT, sums[2 * v + 1] >> WEIGHT_SHIFT);
}
#endif
