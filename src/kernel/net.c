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

INLINE void list_positive(const int16_t *values, int width, Active *units) {
#if LANES == 32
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
    return;
#endif
    uint16_t *end = units->index;
    Eight first = {0};
    for (int next = 0; next < width; next += 64) {
        UNROLL for (int part = 0; part < 64; part += 16) {
            unsigned positive = positive_of_sixteen(values + next + part), low = positive & 0xff, high = positive >> 8;
            *(Eight *)end = SET_BITS[low] + first, first += 8;
            *(Eight *)(end + __builtin_popcount(low)) = SET_BITS[high] + first, first += 8;
            end += __builtin_popcount(positive);
        }
    }
    units->count = end - units->index;
    for (int unit = 0; unit < units->count; unit++) units->value[unit] = values[units->index[unit]];
}

#if LANES == 32
// The trainer's version for AVX-512, which has registers enough for all of a layer's sums.
INLINE void apply_layer(const int16_t *rows, int width, Active *in, int16_t *out) {
    enum { MOST_VECTORS = 10 };
    int vectors = (width + LANES - 1) / LANES; // an output row is half a vector, and the other half is ignored
    Ints low[MOST_VECTORS], high[MOST_VECTORS];
    UNROLL for (int v = 0; v < vectors; v++) low[v] = high[v] = (Ints){0} + (1 << (WEIGHT_SHIFT - 1));
    in->index[in->count] = in->value[in->count] = 0;
    for (int next = 0; next < in->count; next += 2) {
        const int16_t *first = rows + in->index[next] * width, *second = rows + in->index[next + 1] * width;
        __m512i values = _mm512_broadcastd_epi32(_mm_loadu_si32(in->value + next));
        UNROLL for (int v = 0; v < vectors; v++) {
            Shorts a = (Shorts)_mm512_loadu_si512(first + v * LANES), b = (Shorts)_mm512_loadu_si512(second + v * LANES);
            low[v] = (Ints)_mm512_dpwssd_epi32(RAW(low[v]), RAW(zip_low(a, b)), values);
            high[v] = (Ints)_mm512_dpwssd_epi32(RAW(high[v]), RAW(zip_high(a, b)), values);
        }
    }
    UNROLL for (int v = 0; v < vectors; v++) ((Shorts *)out)[v] = unzip(low[v] >> WEIGHT_SHIFT, high[v] >> WEIGHT_SHIFT);
}
#else
// Takes inputs in pairs, because the multiply instruction adds neighbouring products. The sums stay in memory:
// a browser would spill them from registers anyway, and this way each row is read in one sweep.
INLINE void apply_layer(const int16_t *rows, int width, Active *in, int16_t *out) {
    enum { PAIRS = 3, STEP = 64 / LANES };
    int vectors = width / LANES, step = vectors < STEP ? vectors : STEP;
    Ints sums[2 * MOST_UNITS / LANES];
    for (int v = 0; v < 2 * vectors; v++) sums[v] = (Ints){0} + (1 << (WEIGHT_SHIFT - 1));
    *(Eight *)(in->index + in->count) = *(Eight *)(in->value + in->count) = (Eight){0}; // to fill the last pairs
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

void clear_footing(Footing *footing) {
    footing->board = NO_CHECKERS;
    __builtin_memcpy(footing->sums, bias_of(CONTACT_JUDGE), sizeof footing->sums);
}

void move_footing(Footing *footing, const Board *board) {
    move_checkers(CONTACT_JUDGE, &footing->board, board, footing->sums, footing->sums);
    footing->board = *board;
}

INLINE void run_net(int net, const Board *known, const int16_t *sums, const Board *board, int16_t *out) {
    const Shape *shape = &SHAPES[net];
    int16_t informed[MOST_UNITS] ALIGNED;
    Active units;
    summarise(board, &units);
    apply_layer(weights_of(net, shape->layers), shape->informed, &units, informed);
    move_checkers(net, known, board, sums, out);
    for (int v = 0; v < shape->informed / LANES; v++) ((Shorts *)out)[v] += ((Shorts *)informed)[v];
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

Estimate evaluate(const Footing *footing, const Board *board) {
    if (board->other[OFF] == CHECKERS) return (Estimate){.chances = loss_of(&board->mover)};
    if (board->mover[OFF] == CHECKERS) return (Estimate){.chances = reversed(loss_of(&board->other))};
    int16_t out[MOST_UNITS] ALIGNED;
    bool contact = has_contact(board);
    if (contact) run_net(CONTACT_JUDGE, &footing->board, footing->sums, board, out);
    else run_net(RACE_JUDGE, &NO_CHECKERS, bias_of(RACE_JUDGE), board, out);
    Estimate estimate;
    estimate.chances = both_home(board) ? bearoff_chances(board) : chances_from(out, board, contact);
    float scale = surplus_scale(estimate.chances.of[WIN]) / UNIT;
    for (int cube = 0; cube < MONEY_CUBES; cube++) estimate.surplus[cube] = scale * out[OUTCOMES + cube];
    bool gammon_possible = !board->mover[OFF] || !board->other[OFF];
    estimate.extra_wins = gammon_possible && !both_home(board) ? scale / 2 * out[EXTRA_WINS_OUTPUT] : 0;
    return estimate;
}
