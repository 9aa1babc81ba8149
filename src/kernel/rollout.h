// One game of a rollout, played with the cube and scored with the luck of its dice taken out.
#pragma once
#include "search.h"

// In each round of trials, every turn meets each of the 36 throws once.
enum { ROUND = 36, LONGEST_TRIAL = 600, DEEPEST_IN_TRIAL = 2 };

typedef struct {
    uint32_t seed;
    uint16_t turns;      // after which the game is evaluated as it stands
    uint8_t early_turns; // which are played at `early_depth`
    uint8_t early_depth, depth, last_depth;
} Plan;

// A trial before a roll.
typedef struct {
    Board board;
    int player;
    Cube cube;
    bool may_double; // before the first roll
} TrialState;

// For player 0.
typedef struct {
    float equity;
    Chances chances;
} Outcome;

// The dice depend only on the plan's seed, the trial's number and the turn, so every candidate meets the same ones.
Outcome play_trial(const Stakes *stakes, const Plan *plan, uint32_t number, TrialState state);
