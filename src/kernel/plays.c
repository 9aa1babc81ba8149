// Steps are tried rearmost first only: any legal play is also legal in that order, so few results come up twice.
#include "plays.h"

static Side ONE_ON[BAR + 1];
static uint32_t POINT_KEY[BAR + 1];

typedef struct {
    Board board;
    Points blots; // the opponent's, as the mover numbers them
    Steps steps;
    uint32_t key; // equal for equal results
} Partial;

void prepare_plays(void) {
    uint32_t key = 1;
    for (int point = OFF; point <= BAR; point++) {
        ONE_ON[point][point] = 1;
        key = key * 747796405u + 2891336453u;
        POINT_KEY[point] = key ^ key >> 15;
    }
}

INLINE Points sources(const Partial *from, Points open, int die) {
    Points held = holding(from->board.mover, 1);
    if (held >> BAR) return 1 << BAR & open << die;
    Points movable = held & open << die;
    if (held & ~HOME) return movable;
    int rear = highest(held);
    return movable | (held & 1 << (rear < die ? rear : die));
}

INLINE Partial step(const Partial *from, int source, int die, int made) {
    int target = source > die ? source - die : OFF;
    Partial next = *from;
    next.board.mover += ONE_ON[target] - ONE_ON[source];
    next.steps |= (Steps)(source << 3 | die) << 8 * made;
    next.key += POINT_KEY[target] - POINT_KEY[source];
    if (from->blots >> target & 1) {
        next.board.other += ONE_ON[BAR] - ONE_ON[BAR - target];
        next.blots ^= 1 << target;
        next.key += POINT_KEY[target] * 31;
    }
    return next;
}

INLINE void add(Plays *plays, const Partial *play) {
    int index = plays->count++;
    plays->after[index] = play->board;
    plays->steps[index] = play->steps;
    plays->key[index] = play->key;
}

INLINE void add_if_new(Plays *plays, const Partial *play) {
    for (int index = 0; index < plays->count; index++)
        if (plays->key[index] == play->key && same_board(&plays->after[index], &play->board)) return;
    add(plays, play);
}

INLINE Points up_to(int point) { return (2u << point) - 1; }

static void list_double(const Partial *from, Points open, int die, int limit, int made, int *longest, Plays *plays) {
    Points choices = sources(from, open, die) & up_to(limit);
    if (!choices && made < *longest) return;
    if (made + !!choices > *longest) *longest = made + !!choices, plays->count = 0;
    if (!choices) add(plays, from);
    for (; choices; choices &= choices - 1) {
        Partial next = step(from, lowest(choices), die, made);
        if (made == 3) add(plays, &next);
        else list_double(&next, open, die, lowest(choices), made + 1, longest, plays);
    }
}

INLINE void list_two_steps(const Partial *start, Points open, int first, int second, Plays *plays) {
    for (Points firsts = sources(start, open, first); firsts; firsts &= firsts - 1) {
        int source = lowest(firsts);
        Partial half = step(start, source, first, 0);
        Points seconds = sources(&half, open, second) & up_to(first > second ? source : source - 1);
        for (; seconds; seconds &= seconds - 1) {
            int next = lowest(seconds);
            Partial whole = step(&half, next, second, 1);
            bool may_repeat = (first < second && next == source - first) || next <= second || source <= first;
            if (may_repeat) add_if_new(plays, &whole);
            else add(plays, &whole);
        }
    }
}

static void list_one_step(const Partial *start, Points open, int die, Plays *plays) {
    for (Points choices = sources(start, open, die); choices; choices &= choices - 1) {
        Partial whole = step(start, lowest(choices), die, 0);
        add(plays, &whole);
    }
}

void list_plays(const Board *board, Roll roll, Plays *plays) {
    Points open = ~mirrored(holding(board->other, 2)) & ON_BOARD;
    Partial start = {*board, mirrored(holding(board->other, 1)) & open, 0, 0};
    plays->count = 0;
    if (roll.high == roll.low) {
        int longest = 0;
        list_double(&start, open, roll.high, BAR, 0, &longest, plays);
        return;
    }
    list_two_steps(&start, open, roll.high, roll.low, plays);
    list_two_steps(&start, open, roll.low, roll.high, plays);
    if (!plays->count) list_one_step(&start, open, roll.high, plays);
    if (!plays->count) list_one_step(&start, open, roll.low, plays);
    if (!plays->count) add(plays, &start);
}
