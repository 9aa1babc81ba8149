// The one-sided bear-off table: for all 54,264 home boards, the chance of needing each number of rolls.
#pragma once
#include "board.h"

void prepare_bearoff(void);

// These need every checker of the side, or of both sides, to be home.
float bearoff_mean_rolls(const Side *side);
Chances bearoff_chances(const Board *board);

// Homes are numbered from 0, the empty one. `roll` is an index into ALL_ROLLS.
int bearoff_home(const Side *side);
int bearoff_after(int home, int roll);
