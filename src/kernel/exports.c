// What kernel.wasm offers. The host copies in the weights and calls `prepare`; then, for each question, it copies in
// a request, calls `answer` and copies out the reply. barpoint.engine.wire is the other end of these structs.
#include "bearoff.h"
#include "endgame.h"
#include "prune.h"
#include "rank.h"

#define EXPORT(name) __attribute__((export_name(#name))) name

enum { RANK_PLAYS, JUDGE_CUBE, ROLL_EQUITIES, BEAROFF_ROLLS, TASKS };
enum { MOST_REQUIRED = 255, REFUSED = -1 };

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
    uint8_t task, depth, high, low;
    Stakes stakes;
    PackedBoard board, required[MOST_REQUIRED];
} request;

static union {
    PackedPlay plays[MAX_PLAYS];
    struct {
        float no_double, double_take;
        Chances chances;
    } cube;
    float numbers[ROLLS];
} reply;

void *EXPORT(weights_address)(void) { return weights; }
int EXPORT(weights_size)(void) { return sizeof weights; }
void *EXPORT(request_address)(void) { return &request; }
int EXPORT(request_limit)(void) { return sizeof request; }
void *EXPORT(reply_address)(void) { return &reply; }

void EXPORT(prepare)(void) { prepare_plays(), prepare_inputs(), prepare_nets(), prepare_pruners(), prepare_bearoff(); }

static Board unpack(const PackedBoard *packed) {
    Board board = {{0}, {0}};
    __builtin_memcpy(&board.mover, packed->mover, BAR + 1), __builtin_memcpy(&board.other, packed->other, BAR + 1);
    return board;
}

// Counts index tables, so a board that no game can have must not get past here.
static bool is_possible(const PackedBoard *board) {
    int movers = 0, others = 0;
    for (int point = OFF; point <= BAR; point++) {
        if (board->mover[point] < 0 || board->other[point] < 0) return false;
        if (point != OFF && point != BAR && board->mover[point] && board->other[BAR - point]) return false;
        movers += board->mover[point], others += board->other[point];
    }
    return movers == CHECKERS && others == CHECKERS;
}

static bool is_sound(void) {
    const Stakes *stakes = &request.stakes;
    if (request.task >= TASKS || request.depth > DEEPEST || !is_possible(&request.board)) return false;
    if (request.task == RANK_PLAYS && (request.low < 1 || request.low > request.high || request.high > 6)) return false;
    if (stakes->levels < 2 || stakes->levels > CUBE_LEVELS) return false;
    return !stakes->may_double[stakes->levels - 1][0] && !stakes->may_double[stakes->levels - 1][1];
}

static int answer_plays(const Board *board, int required_count) {
    static Board required[MOST_REQUIRED];
    for (int index = 0; index < required_count; index++) required[index] = unpack(&request.required[index]);
    int count;
    Candidate **ranked =
        rank_plays(board, (Roll){request.high, request.low, 0}, request.depth, required, required_count, &count);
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
    Value value = value_of_rolling(board, 0, 1 << PRESENT_CUBE | 1 << taken, request.depth);
    if (request.depth == DEEPEST) solve_endgame(&request.stakes, board, value.equity);
    reply.cube.no_double = value.equity[PRESENT_CUBE], reply.cube.double_take = value.equity[taken];
    reply.cube.chances = value.chances;
    return sizeof reply.cube;
}

static int answer_rolls(const Board *board) {
    for (int roll = 0, count; roll < ROLLS; roll++)
        reply.numbers[roll] = rank_plays(board, ALL_ROLLS[roll], request.depth, 0, 0, &count)[0]->equity;
    return sizeof reply.numbers;
}

// Returns the length of the reply, or REFUSED.
int EXPORT(answer)(int length) {
    int extra = length - (int)(sizeof request - sizeof request.required);
    if (extra < 0 || length > (int)sizeof request || extra % sizeof(PackedBoard) || !is_sound()) return REFUSED;
    Board board = unpack(&request.board);
    begin_search(&request.stakes);
    if (request.task == RANK_PLAYS) return answer_plays(&board, extra / sizeof(PackedBoard));
    if (request.task == JUDGE_CUBE) return answer_cube(&board);
    if (request.task == ROLL_EQUITIES) return answer_rolls(&board);
    if (rearmost(board.mover) > 6) return REFUSED;
    reply.numbers[0] = bearoff_mean_rolls(&board.mover);
    return sizeof(float);
}
