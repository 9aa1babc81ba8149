// Looks ahead over the rolls, with a cube decision before each.
#pragma once
#include "cube.h"
#include "prune.h"

enum { DEEPEST = 4 };

// Keeps up to `most` plays within `margin` of the best. A roll's play is chosen in stages: the first filter picks the
// plays to evaluate by the pruning net's order, and filter n those to search at depth n. A `most` of 0 ends the stages.
typedef struct {
    int most;
    float margin;
} MoveFilter;
enum { FILTER_STAGES = 3 };

// The plays of a roll that were worth a look, each as the opponent then sees it.
typedef struct {
    int count;
    Board next[MOST_SHORTLISTED];
    Value value[MOST_SHORTLISTED];
    uint8_t best[CUBES]; // the cube changes which play is best
} Replies;

// Nothing that was asked before changes an answer.
void begin_search(const Stakes *stakes);

// For each roll from `first` up to `end`.
void choose_replies(const Board *board, int player, Cubes cubes, const MoveFilter filters[FILTER_STAGES], int first,
                    int end, Replies replies[ROLLS]);

// Adds a share of the best replies' values, as the player who rolled sees them.
INLINE void add_replies(Value *sum, const Replies *replies, Cubes cubes, float share) {
    EACH_CUBE (cube, cubes) sum->equity[cube] -= share * replies->value[replies->best[cube]].equity[cube];
    add_chances(&sum->chances, reversed(replies->value[replies->best[lowest(cubes)]].chances), share);
}

// The value with each of `cubes`: if the player rolls without doubling, and if they first take the right cube action.
Value value_of_rolling(const Board *board, int player, Cubes cubes, int depth);
Value value_of_turn(const Board *board, int player, Cubes cubes, int depth);

// What the rolls from `first` up to `end` add to the value of rolling, so that several workers can share one search.
Value share_of_rolls(const Board *board, int player, Cubes cubes, int depth, int first, int end);

// The host is told every so often that a long answer is still coming.
void heartbeat(void) __attribute__((import_module("host"), import_name("heartbeat")));
