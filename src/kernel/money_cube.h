// Janowski's model of the cube in money play. The nets learn what it misses.
#pragma once
#include "board.h"

// The cube as the mover sees it. JACOBY_CENTRED is the centred cube under the Jacoby rule.
enum { OURS, THEIRS, CENTRED, JACOBY_CENTRED, MONEY_CUBES };

// For a mover who rolls without doubling, in units of the cube.
typedef struct {
    float equity[MONEY_CUBES];
    float dead;              // if neither side could ever double
    float live[MONEY_CUBES]; // if each double came exactly at the cash point
} Money;

INLINE float clampf(float value, float low, float high) { return value < low ? low : value > high ? high : value; }

// The live cube's share of the equity.
float cube_efficiency(const Board *board);

Money value_for_money(Chances chances, float efficiency, const float correction[MONEY_CUBES]);
