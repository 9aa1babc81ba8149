// Cubeful equity from cubeless chances, by Janowski's model. One formula serves money and every match score,
// because the caller says what each result is worth at each value of the cube.
#pragma once
#include "board.h"

enum { CUBE_LEVELS = 8, CENTRE = 2 };

// Player 0 is on turn where the search begins. Level n is the present cube doubled n times.
typedef struct {
    float win[CUBE_LEVELS][2][3]; // by level, winner, and single, gammon or backgammon; the loser gets the negative
    uint8_t may_double[CUBE_LEVELS][2]; // if they have access to the cube; never at the last level
    uint8_t levels, owner, beavers, unused;
} Stakes;

// A cube that the search can meet: 0 is the present one, and any other is 2 * level + owner.
typedef int Cube;
enum { PRESENT_CUBE = 0, CUBES = 2 * CUBE_LEVELS };

INLINE Cube doubled(Cube cube, int doubler) { return 2 * (cube / 2 + 1) + !doubler; }

INLINE bool can_double(const Stakes *stakes, Cube cube, int player) {
    int owner = cube == PRESENT_CUBE ? stakes->owner : cube & 1;
    return owner != !player && stakes->may_double[cube / 2][player];
}

// What the model needs to know of one position, for all cubes. It is seen by `player`, who is on roll.
typedef struct {
    int player;
    float win, efficiency;
    float mean_win[CUBE_LEVELS][2], cash_point[CUBE_LEVELS][2];
} Outlook;

void find_outlook(const Stakes *stakes, const Board *board, Chances chances, int player, Outlook *outlook);

// The equity of the player on roll, if they do not double now.
float holding_equity(const Stakes *stakes, const Outlook *outlook, Cube cube);

// The equity of a player who may double, when both sides choose rightly.
float best_cube_action(const Stakes *stakes, Cube cube, int player, float no_double, float double_take);
