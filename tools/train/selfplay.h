// Games of the nets against themselves, which fill the learners' replay buffers.
#pragma once
#include "learner.h"

typedef struct {
    long positions;
    double squared_surprise; // between a position's equity and its mean over the 21 rolls
    long plays_checked;
    double pruning_loss;
} Tally;

void play_game(Learner learners[NETS], Tally *tally);
