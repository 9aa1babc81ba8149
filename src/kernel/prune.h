// Picks the few plays of a roll that deserve an evaluator's time.
#pragma once
#include "net.h"
#include "plays.h"

// A pruning net's outputs: the mover's chance of a win, and the extra points expected from gammons won and lost.
// They are right only up to a constant that the plays of one roll share.
enum { PRUNING_WIN, PRUNING_GAMMONS_WON, PRUNING_GAMMONS_LOST, PRUNING_OUTPUTS };
enum { MOST_SHORTLISTED = 8 };

// What gammons are worth to the mover, where a win is worth 2 more than a loss. Both are 1 for money.
typedef struct {
    float gammon_won, gammon_lost;
    int16_t output[2][PRUNING_UNITS] ALIGNED; // each pruning net's outputs, mixed at those prices
} GammonPrices;

// Call it again when the weights change.
void set_gammon_prices(GammonPrices *prices, float gammon_won, float gammon_lost);

// A pruning net's hidden layer for the position before a roll.
typedef struct {
    Shorts part[PRUNING_UNITS / LANES];
} Hidden;

typedef struct {
    Board board;
    Hidden hidden;
    bool race;
} Pruning;

void begin_pruning(Pruning *pruning, const Board *before);

// Writes the indices of up to `most` plays within `margin` of the best, best first, and returns how many.
int shortlist(const Pruning *pruning, const Plays *plays, const GammonPrices *prices, int most, float margin,
              int *chosen);
