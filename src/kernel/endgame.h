// Cube decisions in short bear-offs, worked out to the last roll. A model of the cube is at its worst there.
#pragma once
#include "cube.h"

// Gives player 0's equity with each cube, if they roll without doubling. Returns false where there is too much left.
bool solve_endgame(const Stakes *stakes, const Board *board, float equity[CUBES]);
