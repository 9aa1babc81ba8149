#include "bearoff.h"

enum { HOMES = 54264, MOST_ROLLS = 32, MOST_ROLLS_TO_FIRST = 16 };

static int CHOOSE[22][7];
static float rolls_to_finish[HOMES][MOST_ROLLS], rolls_to_first[HOMES][MOST_ROLLS_TO_FIRST];

// Of the table built last: each home's mean, and the best home that 1 to 4 steps of a die, or a roll, reach from it.
static float mean[HOMES];
static uint16_t best_after[HOMES][6][4], after_roll[HOMES][ROLLS];

// Numbers the homes so that every step leads to a lower number.
static int home_index(const int8_t *counts) {
    int index = 0, checkers = 0;
    for (int rank = 1; rank <= 6; rank++) {
        checkers += counts[7 - rank];
        index += CHOOSE[checkers + rank - 1][rank];
    }
    return index;
}

static int home_at(int index, int8_t *counts) {
    int running[7] = {0};
    for (int rank = 6; rank; rank--) {
        while (CHOOSE[running[rank] + rank][rank] <= index) running[rank]++;
        index -= CHOOSE[running[rank] + rank - 1][rank];
    }
    for (int rank = 1; rank <= 6; rank++) counts[7 - rank] = running[rank] - running[rank - 1];
    return running[6];
}

static void keep_better(int *best, int home) {
    if (*best < 0 || mean[home] < mean[*best]) *best = home;
}

// Fills best_after for one home, and gives the best home after a step of one die and then of another.
static void find_best_steps(int home, int8_t *counts, int after_two[6][6]) {
    int rear = 6;
    while (!counts[rear]) rear--;
    for (int die = 1; die <= 6; die++) {
        int repeated[4] = {-1, -1, -1, -1};
        for (int second = 0; second < 6; second++) after_two[die - 1][second] = -1;
        for (int source = rear < die ? rear : die; source <= rear; source++) {
            if (!counts[source]) continue;
            int target = source > die ? source - die : OFF;
            counts[source]--, counts[target]++;
            int next = home_index(counts);
            counts[source]++, counts[target]--;
            keep_better(&repeated[0], next);
            for (int more = 1; more < 4; more++) keep_better(&repeated[more], best_after[next][die - 1][more - 1]);
            for (int second = 0; second < 6; second++)
                keep_better(&after_two[die - 1][second], best_after[next][second][0]);
        }
        for (int steps = 0; steps < 4; steps++) best_after[home][die - 1][steps] = repeated[steps];
    }
}

// The rolls needed to get down to `goal` checkers, playing to minimise their mean.
static void build_table(float *table, int width, int goal) {
    for (int home = 0; home < HOMES; home++) {
        int8_t counts[7] = {0};
        float *rolls = table + home * width;
        if (home_at(home, counts) <= goal) {
            rolls[0] = 1, mean[home] = 0;
            __builtin_memset(best_after[home], 0,
                             sizeof best_after[home]); // the empty home stands for any that is done
            continue;
        }
        int after_two[6][6];
        find_best_steps(home, counts, after_two);
        mean[home] = 1;
        for (const Roll *roll = ALL_ROLLS; roll < ALL_ROLLS + ROLLS; roll++) {
            int high = roll->high - 1, low = roll->low - 1;
            int best = high == low ? best_after[home][high][3] : after_two[high][low];
            keep_better(&best, after_two[low][high]);
            after_roll[home][roll - ALL_ROLLS] = best;
            float share = roll->ways / 36.0f;
            mean[home] += share * mean[best];
            for (int count = 1; count < width; count++) rolls[count] += share * table[best * width + count - 1];
        }
    }
}

void prepare_bearoff(void) {
    for (int n = 0; n < 22; n++)
        for (int k = 0; k <= 6; k++) CHOOSE[n][k] = !k ? 1 : !n ? 0 : CHOOSE[n - 1][k - 1] + CHOOSE[n - 1][k];
    build_table((float *)rolls_to_first, MOST_ROLLS_TO_FIRST, CHECKERS - 1);
    build_table((float *)rolls_to_finish, MOST_ROLLS, 0);
}

int bearoff_home(const Side *side) { return home_index((const int8_t *)side); }
int bearoff_after(int home, int roll) { return after_roll[home][roll]; }
float bearoff_mean_rolls(const Side *side) { return mean[bearoff_home(side)]; }

// The chance that a side needs no more rolls than its rival, or fewer if the rival rolls first.
static float arrives_first(const float *side, const float *rival, int rival_width, bool rival_starts) {
    float chance = 0, arrived = 0;
    for (int rolls = 1; rolls < rival_width; rolls++) {
        arrived += side[rolls - rival_starts];
        chance += rival[rolls] * arrived;
    }
    return chance < 1 ? chance : 1;
}

Chances bearoff_chances(const Board *board) {
    int mover = bearoff_home(&board->mover), other = bearoff_home(&board->other);
    return (Chances){{
        [WIN] = arrives_first(rolls_to_finish[mover], rolls_to_finish[other], MOST_ROLLS, false),
        [WIN_GAMMON] = arrives_first(rolls_to_finish[mover], rolls_to_first[other], MOST_ROLLS_TO_FIRST, false),
        [LOSE_GAMMON] = arrives_first(rolls_to_finish[other], rolls_to_first[mover], MOST_ROLLS_TO_FIRST, true),
    }};
}
