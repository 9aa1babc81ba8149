// Cubeful equity from cubeless chances, by Janowski's model. One formula serves money and every match score,
// because the caller says what each result is worth at each value of the cube.
#pragma once
#include "net.h"

enum { CUBE_LEVELS = 8, CENTRE = 2 };

// Player 0 is on turn where the search begins. Level n is the present cube doubled n times.
typedef struct {
    float win[CUBE_LEVELS][2][3]; // by level, winner, and single, gammon or backgammon; the loser gets the negative
    uint8_t may_double[CUBE_LEVELS][2]; // if they have access to the cube; never at the last level
    uint8_t levels, owner, beavers;
    uint8_t money_levels; // how many levels, from the first, are money play with the cube's limit far off
} Stakes;

// A cube that the search can meet: 0 is the present one, and any other is 2 * level + owner.
typedef int Cube;
enum { PRESENT_CUBE = 0, CUBES = 2 * CUBE_LEVELS };

INLINE Cube doubled(Cube cube, int doubler) { return 2 * (cube / 2 + 1) + !doubler; }

INLINE int owner_of(const Stakes *stakes, Cube cube) { return cube == PRESENT_CUBE ? stakes->owner : cube & 1; }

INLINE bool can_double(const Stakes *stakes, Cube cube, int player) {
    return owner_of(stakes, cube) != !player && stakes->may_double[cube / 2][player];
}

// Bit n stands for cube n.
typedef uint32_t Cubes;
#define EACH_CUBE(cube, cubes) for (Cubes left = (cubes), cube; left && (cube = lowest(left), true); left &= left - 1)

// For the player on roll. The chances are those of the line played with the lowest cube that was asked for.
typedef struct {
    Chances chances;
    float equity[CUBES];
} Value;

// What the model needs to know of one position, for all cubes. It is seen by `player`, who is on roll.
typedef struct {
    int player;
    float win, extra_wins, efficiency;
    float extra_efficiency[2]; // of the cube in our hands, and in theirs
    float mean_win[CUBE_LEVELS][2], cash_point[CUBE_LEVELS][2];
} CubeModel;

void make_cube_model(const Stakes *stakes, const Estimate *estimate, float efficiency, int player, CubeModel *model);

// What a gammon adds to a win at this level of the cube, where a win is worth 2 more than a loss: 1 for money.
float gammon_price(const Stakes *stakes, int level, int winner);

// How much of an estimate's extra wins applies with this cube: 1 where gammons count for nothing, and 0 for money.
float wins_only_weight(const Stakes *stakes, Cube cube);

// The equity of the player on roll, if they do not double now. `weight` is the cube's wins_only_weight.
float no_double_equity(const Stakes *stakes, const CubeModel *model, Cube cube, float weight);

// The equity of a player who may double, when both sides choose rightly.
float best_cube_action(const Stakes *stakes, Cube cube, int player, float no_double, float double_take);
