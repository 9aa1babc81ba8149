#include "inputs.h"

// By the set of blocked points among the next twelve: the rolls that carry a checker past or between them.
static uint8_t ESCAPES[1 << 12];

void prepare_inputs(void) {
    for (unsigned blocked = 0; blocked < 1 << 12; blocked++) {
        Points open = ~(blocked << 1);
        ESCAPES[blocked] = 0;
        for (const Roll *roll = ALL_ROLLS; roll < ALL_ROLLS + ROLLS; roll++)
            if ((open >> roll->high | open >> roll->low) & open >> (roll->high + roll->low) & 1)
                ESCAPES[blocked] += roll->ways;
    }
}

// Branch-free: a zero is written and then not counted.
INLINE void put(SparseVector *inputs, int *count, int index, int value) {
    inputs->index[*count] = index;
    inputs->value[*count] = value;
    *count += value != 0;
}

INLINE int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

// The points that a side can land on with a roll, counting entry from the bar but no other duty to move.
INLINE Points reach(Points held, int on_bar, Points open, Roll roll, bool *each_die_hits, Points blots) {
    Points first = on_bar ? 1 << BAR : held;
    Points by_high = first >> roll.high & open, by_low = first >> roll.low & open;
    if (roll.high == roll.low) {
        Points landed = by_high;
        for (int step = 1; step < 4; step++)
            landed |= step >= on_bar && by_high ? (held | landed) >> roll.high & open : 0;
        *each_die_hits = __builtin_popcount(landed & blots) > 1;
        return landed;
    }
    if (on_bar < 2) {
        Points then_low = by_high ? (held | by_high) >> roll.low & open : 0;
        by_high |= by_low ? (held | by_low) >> roll.high & open : 0;
        by_low |= then_low;
    }
    *each_die_hits = (by_high & blots) && (by_low & blots) && __builtin_popcount((by_high | by_low) & blots) > 1;
    return by_high | by_low;
}

INLINE void put_shots(SparseVector *inputs, int *count, int base, const Side *side, const Side *rival) {
    Points open = ~mirrored(holding(*rival, 2)) & ON_BOARD, blots = mirrored(holding(*rival, 1)) & open;
    Points held = holding(*side, 1) & ON_BOARD;
    int shots = 0, double_shots = 0, pips = 0, on_bar = (*side)[BAR];
    if (!blots) return;
    _Pragma("GCC unroll 21") for (int index = 0; index < ROLLS; index++) {
        Roll roll = ALL_ROLLS[index];
        bool twice;
        Points hit = reach(held, on_bar, open, roll, &twice, blots) & blots;
        shots += hit ? roll.ways : 0;
        double_shots += twice * roll.ways;
        pips += highest(hit) * roll.ways;
    }
    put(inputs, count, base + IN_SHOTS, shots * UNIT / 18);
    put(inputs, count, base + IN_DOUBLE_SHOTS, double_shots * UNIT / 12);
    put(inputs, count, base + IN_PIPS_HIT, pips * UNIT / 216);
}

INLINE int escapes_from(int point, Points rival_made) { return ESCAPES[rival_made >> (BAR + 1 - point) & 0xfff]; }

INLINE void put_blockade(SparseVector *inputs, int *count, int base, const Side *side, const Side *rival) {
    Points made = holding(*side, 2) & ON_BOARD, rival_made = holding(*rival, 2) & ON_BOARD;
    put(inputs, count, base + IN_ESCAPES, (36 - escapes_from(rearmost(*side), rival_made)) * UNIT / 18);
    int fewest = 36;
    for (int point = 16; point <= BAR; point++) fewest = clamp(escapes_from(point, made), 0, fewest);
    put(inputs, count, base + IN_CONTAINMENT, (36 - fewest) * UNIT / 24);

    int closed = __builtin_popcount(made & HOME), rival_closed = __builtin_popcount(rival_made & HOME);
    if (closed) put(inputs, count, base + IN_CLOSED + closed - 1, UNIT);
    put(inputs, count, base + IN_STAYS_OUT, (*side)[BAR] ? rival_closed * rival_closed * UNIT / 18 : 0);
    int prime = 0;
    Points run = made & ~0u << (BAR - rearmost(*rival));
    for (int length = 0; length < 6; length++, run &= run >> 1) prime += run != 0;
    if (prime > 1) put(inputs, count, base + IN_PRIME + prime - 2, UNIT);
}

// The side's checkers just ahead of the opponent's rearmost. A prime looks the same here wherever it stands.
INLINE void put_front(SparseVector *inputs, int *count, int base, const Side *side, const Side *rival) {
    int first = BAR + 1 - rearmost(*rival);
    Points held = (holding(*side, 1) & ON_BOARD) >> first, made = (holding(*side, 2) & ON_BOARD) >> first;
    for (Points left = held & 0x3f; left; left &= left - 1)
        put(inputs, count, base + IN_FRONT + 2 * lowest(left) + (made >> lowest(left) & 1), UNIT);
}

INLINE void put_frozen(SparseVector *inputs, int *count, int base, const Side *side, const Side *rival) {
    Points open = ~mirrored(holding(*rival, 2)) & ON_BOARD, held = holding(*side, 1);
    int frozen = 0;
    for (int die = 1; die <= 6; die++) frozen += held & open << die ? 0 : die;
    put(inputs, count, base + IN_FROZEN, held & ~HOME ? frozen * UNIT / 11 : 0);
}

// Returns the side's pip count.
INLINE int put_side(SparseVector *inputs, int *count, int base, const Side *side, const Side *rival, bool contact) {
    int pips = 0, outside = 0, crossovers = 0, timing = 0, to_pass = 0, passed = 0, rival_rear = BAR - rearmost(*rival);
    for (Points held = holding(*side, 1); held; held &= held - 1) {
        int point = lowest(held), checkers = (*side)[point];
        pips += checkers * point;
        outside += checkers * clamp(point - 6, 0, BAR);
        crossovers += checkers * ((point - 1) / 6);
        timing += (point > 6 && point < 18 ? checkers : clamp(checkers - 2, 0, CHECKERS)) * clamp(point - 3, 0, BAR);
        to_pass += checkers * clamp(point - rival_rear + 1, 0, BAR);
        passed += point < rival_rear ? checkers : 0;
    }
    put(inputs, count, base + IN_OFF, (*side)[OFF] * UNIT / 6);
    put(inputs, count, base + IN_REARMOST + rearmost(*side) - 1, UNIT);
    put(inputs, count, base + IN_PIPS, pips * UNIT / 128);
    put(inputs, count, base + IN_OUTSIDE, outside * UNIT / 64);
    put(inputs, count, base + IN_CROSSOVERS, crossovers * UNIT / 12);
    if (contact) {
        put(inputs, count, base + IN_TIMING, timing * UNIT / 64);
        put(inputs, count, base + IN_TO_PASS, to_pass * UNIT / 96);
        put(inputs, count, base + IN_PASSED, passed * UNIT / 6);
        put_shots(inputs, count, base, side, rival);
        put_blockade(inputs, count, base, side, rival);
        put_front(inputs, count, base, side, rival);
        put_frozen(inputs, count, base, side, rival);
    }
    return pips;
}

void compute_features(const Board *board, SparseVector *inputs) {
    int count = 0, pips[2];
    bool contact = has_contact(board);
    const Side *sides[2] = {&board->mover, &board->other};
    for (int side = 0; side < 2; side++)
        pips[side] = put_side(inputs, &count, side * SIDE_FEATURES, sides[side], sides[!side], contact);
    int lead = (int)((pips[1] - pips[0] + 4) * (UNIT / 1.5f) / __builtin_sqrtf(pips[0] + pips[1]));
    int leader = lead < 0 ? SIDE_FEATURES : 0, size = lead < 0 ? -lead : lead;
    put(inputs, &count, leader + IN_LEAD, clamp(size, 0, UNIT));
    put(inputs, &count, leader + IN_LEAD + 1, clamp(size - UNIT, 0, 6 * UNIT) / 2);
    inputs->count = count;
}
