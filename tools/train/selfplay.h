// Games of the nets against themselves, and what there is to learn from them.
#pragma once
#include "learner.h"
#include "starts.h"

enum { LONGEST_GAME = 400 };

typedef struct {
    long positions;
    double squared_td_error; // between a position's equity and its mean over the 21 rolls
    long plays_checked;
    double pruning_loss;
} Statistics;

typedef struct {
    Sample turn[LONGEST_GAME];               // for the evaluators
    Sample rival[LONGEST_GAME];              // what another play would have left instead, from the second turn on
    Sample siblings[LONGEST_GAME][SIBLINGS]; // for the pruning nets
    bool siblings_race[LONGEST_GAME];
    const Board *back_game, *misjudged; // worth starting from, or NULL
    Statistics stats;
} Game;

// Changes nothing but `game`, so games can be played side by side.
void play_game(const Pools *pools, Game *game);
