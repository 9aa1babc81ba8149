// What the nets see of a position: its checkers, and features of them.
#pragma once
#include "board.h"

// Inputs and hidden units are fixed-point numbers in which this stands for 1.
enum { UNIT = 1024, MOST_UNITS = 960 };

// Each checker adds one row of weights to the first layer, so a step takes one row away and adds another.
enum {
    PER_POINT = 5, // the first checker on a point, the second, third and fourth, and each one after
    SIDE_ROWS = CHECKERS + BAR * PER_POINT,
    BIAS_ROW = 2 * SIDE_ROWS,
    CHECKER_ROWS = (BIAS_ROW + 32) / 32 * 32,
};

// The row of the checker that has `below` others under it. Side 0 is the mover.
INLINE int checker_row(int side, int point, int below) {
    int stacked = below < PER_POINT ? below : PER_POINT - 1;
    return side * SIDE_ROWS + (point == OFF ? below : CHECKERS + (point - 1) * PER_POINT + stacked);
}

// Each side has these features, the mover's first.
enum {
    IN_OFF,
    IN_REARMOST, // one input for each point
    IN_PIPS = IN_REARMOST + BAR,
    IN_LEAD,                  // two inputs: the race lead in standard deviations, to 1 and beyond it
    IN_OUTSIDE = IN_LEAD + 2, // pips to bring every checker home
    IN_CROSSOVERS,
    IN_SHOTS,                 // rolls that hit
    IN_DOUBLE_SHOTS,          // rolls with which each die hits
    IN_PIPS_HIT,              // pips that the opponent can expect to lose
    IN_ESCAPES,               // rolls that take the rearmost checker its full distance
    IN_CONTAINMENT,           // how well the side would hold a checker that it hit
    IN_TIMING,                // pips that can be played before the rear checkers or the board must give way
    IN_STAYS_OUT,             // the chance of not entering from the bar
    IN_TO_PASS,               // pips to break contact
    IN_PASSED,                // checkers that are past the opponent's rearmost, and so out of play
    IN_FROZEN,                // the numbers that no checker can play
    IN_CLOSED,                // one input for each number of home points made, 1 to 6
    IN_PRIME = IN_CLOSED + 6, // one input for each length of the longest prime ahead of the opponent, 2 to 6
    IN_FRONT = IN_PRIME + 5,  // a blot or a point, on each of the six points ahead of the opponent's rearmost checker
    SIDE_FEATURES = IN_FRONT + 12,
    FEATURES = 2 * SIDE_FEATURES,
};

// The units of a layer that are not zero, and their values. The spare room lets whole vectors be appended.
typedef struct {
    int16_t value[MOST_UNITS + 32];
    uint16_t index[MOST_UNITS + 32];
    int count;
} SparseVector;

void prepare_inputs(void);
void compute_features(const Board *board, SparseVector *inputs);
