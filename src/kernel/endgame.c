// Each side plays to be off in the fewest rolls, so it passes through few homes, and every pair of them can be valued.
#include "endgame.h"

#include "bearoff.h"

enum { FINISHED = 0 };

// The homes that one side can reach. Each comes after all that it leads to, and the first is the empty one.
typedef struct {
    int count, most, home[MOST_HOMES];
    uint8_t next[MOST_HOMES][ROLLS];
} Reachable;

static Reachable reachable[2];

// By the player on roll, their home and their opponent's: their equity with each cube, after the right cube action.
static float turn_equity[2][MOST_HOMES][MOST_HOMES][CUBES];

// Returns the home's index in the list, or -1 if the list is full.
static int visit(Reachable *homes, int home) {
    for (int index = 0; index < homes->count; index++)
        if (homes->home[index] == home) return index;
    int next[ROLLS];
    for (int roll = 0; roll < ROLLS; roll++)
        if ((next[roll] = visit(homes, bearoff_after(home, roll))) < 0) return -1;
    if (homes->count == homes->most) return -1;
    for (int roll = 0; roll < ROLLS; roll++) homes->next[homes->count][roll] = next[roll];
    homes->home[homes->count] = home;
    return homes->count++;
}

static void average_rolls(int player, int ours, int theirs, float equity[CUBES]) {
    float sum[CUBES] = {0};
    for (int roll = 0; roll < ROLLS; roll++) {
        const float *reply = turn_equity[!player][theirs][reachable[player].next[ours][roll]];
        for (Cube cube = 0; cube < CUBES; cube++) sum[cube] -= ALL_ROLLS[roll].ways * reply[cube];
    }
    for (Cube cube = 0; cube < CUBES; cube++) equity[cube] = sum[cube] / 36;
}

static void value_turn(const Stakes *stakes, int player, int ours, int theirs) {
    float *equity = turn_equity[player][ours][theirs];
    if (theirs == FINISHED) {
        for (Cube cube = 0; cube < CUBES; cube++) equity[cube] = -stakes->win[cube / 2][!player][0];
        return;
    }
    average_rolls(player, ours, theirs, equity);
    for (Cube cube = 0; cube < 2 * stakes->levels; cube++)
        if (can_double(stakes, cube, player))
            equity[cube] = best_cube_action(stakes, cube, player, equity[cube], equity[doubled(cube, player)]);
}

bool solve_endgame(const Stakes *stakes, const Board *board, int on_roll, int most_homes, float equity[CUBES]) {
    const Side *sides[2] = {on_roll ? &board->other : &board->mover, on_roll ? &board->mover : &board->other};
    int start[2];
    if (!both_home(board)) return false;
    for (int player = 0; player < 2; player++) {
        reachable[player].count = 1, reachable[player].most = most_homes, reachable[player].home[FINISHED] = 0;
        start[player] = visit(&reachable[player], bearoff_home(sides[player]));
        if (start[player] <= FINISHED || !(*sides[player])[OFF]) return false; // too long, over, or with a gammon open
    }
    for (int first = 0; first <= start[0]; first++)
        for (int second = 0; second <= start[1]; second++) {
            if (first != FINISHED) value_turn(stakes, 0, first, second);
            if (second != FINISHED) value_turn(stakes, 1, second, first);
        }
    average_rolls(on_roll, start[on_roll], start[!on_roll], equity);
    return true;
}
