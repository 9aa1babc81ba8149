// What kernel.wasm offers. The host copies in the weights and calls `prepare`; then, for each question, it copies in
// a request, calls `answer` and copies out the reply. barpoint.engine.wire is the other end of these structs.
#include "bearoff.h"
#include "endgame.h"
#include "leaves.h"
#include "rank.h"
#include "rollout.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

enum { RANK_PLAYS, JUDGE_CUBE, ROLL_EQUITIES, BEAROFF_ROLLS, IDENTITY, PLAY_TRIALS, CUBE_TRIALS };
enum { MOST_REQUIRED = 255, MOST_TRIALS = 36, REFUSED = -1 };

// The build writes a digest of the compiled kernel over this.
static const volatile char DIGEST[] = "no stamp";

typedef struct {
    int8_t mover[BAR + 1], other[BAR + 1];
} PackedBoard;

typedef struct {
    PackedBoard after;
    Steps steps;
    int32_t depth;
    float equity;
    Chances chances;
} PackedPlay;

static struct {
    uint8_t task, depth;
    uint8_t first, second; // the dice, high and low; or the first roll to look at, and the one after the last
    Stakes stakes;
    Plan plan;
    uint32_t first_trial, trials;
    PackedBoard board, required[MOST_REQUIRED];
} request;

static union {
    PackedPlay plays[MAX_PLAYS];
    struct {
        float no_double, double_take;
        Chances chances;
    } cube;
    float numbers[ROLLS];
    Outcome outcomes[MOST_TRIALS * MOST_REQUIRED];
    uint64_t identity;
} reply;

void *EXPORT(weights_address)(void) { return weights; }
int EXPORT(weights_size)(void) { return sizeof weights; }
void *EXPORT(request_address)(void) { return &request; }
int EXPORT(request_limit)(void) { return sizeof request; }
void *EXPORT(reply_address)(void) { return &reply; }

void EXPORT(prepare)(void) { prepare_plays(), prepare_inputs(), prepare_nets(), prepare_bearoff(), prepare_leaves(); }

static Board unpack(const PackedBoard *packed) {
    Board board = {{0}, {0}};
    __builtin_memcpy(&board.mover, packed->mover, BAR + 1), __builtin_memcpy(&board.other, packed->other, BAR + 1);
    return board;
}

// Checker counts are used as table indexes, so an impossible board must be refused.
static bool is_possible(const PackedBoard *board) {
    int movers = 0, others = 0;
    for (int point = OFF; point <= BAR; point++) {
        if (board->mover[point] < 0 || board->other[point] < 0) return false;
        if (point != OFF && point != BAR && board->mover[point] && board->other[BAR - point]) return false;
        movers += board->mover[point], others += board->other[point];
    }
    return movers == CHECKERS && others == CHECKERS;
}

static bool is_valid_request(void) {
    const Stakes *stakes = &request.stakes;
    if (!is_possible(&request.board) || stakes->levels < 2 || stakes->levels > CUBE_LEVELS) return false;
    if (stakes->money_levels > stakes->levels) return false;
    return !stakes->may_double[stakes->levels - 1][0] && !stakes->may_double[stakes->levels - 1][1];
}

static int answer_plays(const Board *board, int required_count) {
    static Board required[MOST_REQUIRED];
    Roll roll = {request.first, request.second, 0};
    if (request.depth > DEEPEST || roll.low < 1 || roll.low > roll.high || roll.high > 6) return REFUSED;
    for (int index = 0; index < required_count; index++) required[index] = unpack(&request.required[index]);
    int count;
    Candidate **ranked = rank_plays(board, roll, request.depth, required, required_count, &count);
    for (int rank = 0; rank < count; rank++) {
        const Candidate *play = ranked[rank];
        PackedPlay *packed = &reply.plays[rank];
        *packed =
            (PackedPlay){.steps = play->steps, .depth = play->depth, .equity = play->equity, .chances = play->chances};
        __builtin_memcpy(packed->after.mover, &play->after.mover, BAR + 1);
        __builtin_memcpy(packed->after.other, &play->after.other, BAR + 1);
    }
    return ranked[0]->steps ? count * sizeof(PackedPlay) : 0;
}

static int answer_cube(const Board *board) {
    Cube taken = doubled(PRESENT_CUBE, 0);
    int first = request.first, end = request.second;
    if (request.depth > DEEPEST || first >= end || end > ROLLS) return REFUSED;
    Value value = share_of_rolls(board, 0, 1 << PRESENT_CUBE | 1 << taken, request.depth, first, end);
    if (request.depth >= 2 && end - first == ROLLS) solve_endgame(&request.stakes, board, 0, MOST_HOMES, value.equity);
    reply.cube.no_double = value.equity[PRESENT_CUBE], reply.cube.double_take = value.equity[taken];
    reply.cube.chances = value.chances;
    return sizeof reply.cube;
}

static int answer_rolls(const Board *board) {
    if (request.depth > DEEPEST_RANKING) return REFUSED;
    for (int roll = 0, count; roll < ROLLS; roll++)
        reply.numbers[roll] = rank_plays(board, ALL_ROLLS[roll], request.depth, 0, 0, &count)[0]->equity;
    return sizeof reply.numbers;
}

static int answer_bearoff(const Board *board) {
    if (rearmost(board->mover) > 6) return REFUSED;
    reply.numbers[0] = bearoff_mean_rolls(&board->mover);
    return sizeof(float);
}

static int answer_identity(void) {
    reply.identity = hash_of(weights, sizeof weights);
    for (int next = 0; next < 8; next++) reply.identity = hash_mix(reply.identity, DIGEST[next]);
    return sizeof reply.identity;
}

// Trial by trial, each candidate in turn: they pass through many of the same positions.
static int answer_trials(const TrialState *starts, int count) {
    const Plan *plan = &request.plan;
    if (request.trials > MOST_TRIALS || plan->turns > LONGEST_TRIAL) return REFUSED;
    if (plan->early_depth > DEEPEST_IN_TRIAL || plan->depth > DEEPEST_IN_TRIAL || plan->last_depth > DEEPEST_IN_TRIAL)
        return REFUSED;
    Outcome *outcome = reply.outcomes;
    for (uint32_t trial = 0; trial < request.trials; trial++)
        for (int start = 0; start < count; start++)
            *outcome++ = play_trial(&request.stakes, plan, request.first_trial + trial, starts[start]);
    return (outcome - reply.outcomes) * sizeof(Outcome);
}

static int answer_play_trials(int count) {
    static TrialState starts[MOST_REQUIRED];
    for (int index = 0; index < count; index++) {
        if (!is_possible(&request.required[index])) return REFUSED;
        Board after = unpack(&request.required[index]);
        starts[index] = (TrialState){turned(&after), 1, PRESENT_CUBE, true};
    }
    return answer_trials(starts, count);
}

static int answer_cube_trials(const Board *board) {
    TrialState starts[] = {{*board, 0, PRESENT_CUBE, false}, {*board, 0, doubled(PRESENT_CUBE, 0), false}};
    return answer_trials(starts, 2);
}

// Returns the length of the reply, or REFUSED.
int EXPORT(answer)(int length) {
    int extra = length - (int)(sizeof request - sizeof request.required);
    if (extra < 0 || length > (int)sizeof request || extra % sizeof(PackedBoard) || !is_valid_request()) return REFUSED;
    Board board = unpack(&request.board);
    begin_search(&request.stakes);
    switch (request.task) {
    case RANK_PLAYS: return answer_plays(&board, extra / sizeof(PackedBoard));
    case JUDGE_CUBE: return answer_cube(&board);
    case ROLL_EQUITIES: return answer_rolls(&board);
    case BEAROFF_ROLLS: return answer_bearoff(&board);
    case IDENTITY: return answer_identity();
    case PLAY_TRIALS: return answer_play_trials(extra / sizeof(PackedBoard));
    case CUBE_TRIALS: return answer_cube_trials(&board);
    default: return REFUSED;
    }
}
