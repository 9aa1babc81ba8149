// A roll's luck is its value less the mean over all rolls. That averages zero whatever the nets believe, so taking it
// away biases nothing, and leaves only the nets' own errors to vary from trial to trial.
#include "rollout.h"

#include "endgame.h"
#include "leaves.h"

// Luck needs only a fair idea of each roll's best play.
static const MoveFilter FOR_LUCK[FILTER_STAGES] = {{2, 0.04f}};

// By the depth of play.
static const MoveFilter FOR_PLAY[DEEPEST_IN_TRIAL + 1][FILTER_STAGES] = {
    {{8, 0.2f}},
    {{8, 0.25f}, {4, 0.04f}},
    {{8, 0.3f}, {5, 0.08f}, {3, 0.025f}},
};

// A cube decision is searched to the depth of play if it is this close at depth 1. The model of the cube is at its
// worst in the last few rolls, so there it is solved, from three times as far.
static const float CLOSE_CUBE = 0.06f;
enum { HOMES_IN_TRIAL = 64 };

// A round's throws for one turn are all 36, and a trial takes the one at its own place. After the first turn they are
// shuffled.
static int roll_of(uint32_t seed, uint32_t number, int turn) {
    uint8_t throws[ROUND];
    for (int roll = 0, count = 0; roll < ROLLS; roll++)
        for (int way = 0; way < ALL_ROLLS[roll].ways; way++) throws[count++] = roll;
    if (!turn) return throws[number % ROUND];
    uint64_t stream = hash_mix(hash_mix(hash_mix(hash_mix(1, seed), number / ROUND), turn), 0);
    for (int place = 0;; place++) {
        uint64_t bits = hash_mix(hash_mix(hash_mix(stream, place), 0), 0) >> 32;
        int drawn = place + (bits * (ROUND - place) >> 32);
        if (place == (int)(number % ROUND)) return throws[drawn];
        throws[drawn] = throws[place];
    }
}

INLINE void add_outcome(Outcome *sum, const Value *value, Cube cube, int player, float share) {
    sum->equity += (player ? -share : share) * value->equity[cube];
    add_chances(&sum->chances, player ? reversed(value->chances) : value->chances, share);
}

typedef enum { HOLD, DOUBLE_AND_TAKE, DOUBLE_AND_PASS } CubeAction;

static CubeAction decide_cube(const Stakes *stakes, const TrialState *state, Value value, int depth) {
    Cube cube = state->cube, taken = doubled(cube, state->player);
    float pass = stakes->win[cube / 2][state->player][0];
    float close = CLOSE_CUBE * (pass + stakes->win[cube / 2][!state->player][0]) / 2;
    float gain = clampf(value.equity[taken], -1e9f, pass) - value.equity[cube];
    float doubt = __builtin_fabsf(gain), take_doubt = __builtin_fabsf(value.equity[taken] - pass);
    if (gain > 0 && take_doubt < doubt) doubt = take_doubt;
    bool solved =
        doubt < 3 * close && solve_endgame(stakes, &state->board, state->player, HOMES_IN_TRIAL, value.equity);
    if (!solved && doubt < close && depth > 1)
        value = value_of_rolling(&state->board, state->player, 1 << cube | 1 << taken, depth);
    float doubling = best_cube_action(stakes, cube, state->player, -1e9f, value.equity[taken]);
    return doubling < value.equity[cube] ? HOLD : doubling < pass ? DOUBLE_AND_TAKE : DOUBLE_AND_PASS;
}

Outcome play_trial(const Stakes *stakes, const Plan *plan, uint32_t number, TrialState state) {
    Outcome outcome = {0};
    for (int turn = 0; turn < plan->turns && !is_over(&state.board); turn++) {
        int roll = roll_of(plan->seed, number, turn), player = state.player;
        int depth = turn < plan->early_turns ? plan->early_depth : plan->depth;
        bool may_double = state.may_double && can_double(stakes, state.cube, player);
        Cube taken = doubled(state.cube, player);
        Cubes cubes = 1 << state.cube | may_double << taken;
        Replies all[ROLLS];
        Value mean = {0}, rolled = {0};
        choose_replies(&state.board, player, cubes, FOR_LUCK, 0, ROLLS, all);
        for (int each = 0; each < ROLLS; each++) add_replies(&mean, &all[each], cubes, ALL_ROLLS[each].ways / 36.0f);
        add_replies(&rolled, &all[roll], cubes, 1);

        CubeAction action = may_double ? decide_cube(stakes, &state, mean, depth) : HOLD;
        if (action == DOUBLE_AND_PASS) {
            mean.equity[state.cube] = stakes->win[state.cube / 2][player][0];
            return add_outcome(&outcome, &mean, state.cube, player, 1), outcome;
        }
        if (action == DOUBLE_AND_TAKE) state.cube = taken;
        add_outcome(&outcome, &mean, state.cube, player, 1), add_outcome(&outcome, &rolled, state.cube, player, -1);

        choose_replies(&state.board, player, 1 << state.cube, FOR_PLAY[depth], roll, roll + 1, all);
        state = (TrialState){all[roll].next[all[roll].best[state.cube]], !player, state.cube, true};
    }
    Value last = (state.may_double ? value_of_turn : value_of_rolling)(&state.board, state.player, 1 << state.cube,
                                                                       plan->last_depth);
    return add_outcome(&outcome, &last, state.cube, state.player, 1), outcome;
}
