// What the nets see of a position: a short list of the inputs that are not zero.
#pragma once
#include "board.h"

// Inputs and hidden units are fixed-point numbers in which this stands for 1.
enum { UNIT = 1024 };

// Each side has these inputs, the mover's first. Those of the points come first, and are all that a pruner sees.
enum {
    PER_POINT = 5,                        // a blot; at least 2, 3 and 4; half the checkers beyond 4
    IN_POINTS = 0,                        // points 1 to 24 and the bar
    IN_OFF = IN_POINTS + BAR * PER_POINT, // one input for each number borne off, 1 to 14
    IN_OFF_SHARE = IN_OFF + 14,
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
    IN_CLOSED,                // one input for each number of home points made, 1 to 6
    IN_PRIME = IN_CLOSED + 6, // one input for each length of the longest prime ahead of the opponent, 2 to 6
    PER_SIDE = IN_PRIME + 5,
    IN_BIAS = 2 * PER_SIDE,
    INPUTS = (IN_BIAS + 32) / 32 * 32,
    MOST_UNITS = 512,
};

// The units of a layer that are not zero, and their values. The spare room lets whole vectors be appended.
typedef struct {
    int16_t value[MOST_UNITS + 32];
    uint16_t index[MOST_UNITS + 32];
    int count;
} Active;

void prepare_inputs(void);
void encode(const Board *board, Active *inputs);

// Appends the inputs for `checkers` on one point (or off) of side 0 or 1.
void encode_point(int side, int point, int checkers, Active *inputs);
