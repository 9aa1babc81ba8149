// Looks ahead over the rolls, with a cube decision before each.
#pragma once
#include "cube.h"

enum { DEEPEST = 2 };

// Bit n stands for cube n.
typedef uint32_t Cubes;

// For the player on roll. The chances are those of the line played with the lowest cube that was asked for.
typedef struct {
    Chances chances;
    float equity[CUBES];
} Value;

void begin_search(const Stakes *stakes);

// The value with each of `cubes`: if the player rolls without doubling, and if they first take the right cube action.
Value value_of_rolling(const Board *board, int player, Cubes cubes, int depth);
Value value_of_turn(const Board *board, int player, Cubes cubes, int depth);
