#include "rank.h"

#include "bearoff.h"

// Which plays go on to each depth: always the first `least`, and up to `most` that are within `margin` of the best.
typedef struct {
    int least, most;
    float margin;
} RankingFilter;
static const RankingFilter FILTER[DEEPEST_RANKING + 1] = {[1] = {4, 20, 0.22f}, [2] = {3, 6, 0.055f}};
static const RankingFilter BEFORE_DEEPER[DEEPEST_RANKING + 1] = {[1] = {6, 30, 0.3f}, [2] = {3, 9, 0.08f}};

enum { MOST_LATE_SEARCHES = 3 };

static Candidate candidates[MAX_PLAYS], *order[MAX_PLAYS];
static bool racing;

// Roughly the rolls that a side still needs in a race.
static float work_left(const Side *side) {
    if (rearmost(*side) <= 6) return bearoff_mean_rolls(side);
    float work = 13;
    for (int point = 7; point <= BAR; point++) work += (*side)[point] * (point - 4) / 8.0f;
    return work;
}

// Where the result no longer depends on the play, this keeps the play natural. It is too small to matter otherwise.
static float tie_break(const Candidate *play) {
    const float *c = play->chances.of;
    float money = 2 * c[WIN] + c[WIN_GAMMON] + c[WIN_BACKGAMMON] - c[LOSE_GAMMON] - c[LOSE_BACKGAMMON];
    return 2e-4f * money - (racing ? 1e-4f * work_left(&play->after.mover) : 0);
}

static void search(Candidate *play, int depth) {
    Board next = turned(&play->after);
    Value reply = value_of_turn(&next, 1, 1 << PRESENT_CUBE, depth);
    play->depth = depth, play->equity = -reply.equity[PRESENT_CUBE], play->chances = reversed(reply.chances);
    play->tie_break = tie_break(play);
}

static void sort(int count) {
    for (int next = 1; next < count; next++) {
        Candidate *play = order[next];
        int place = next;
        for (; place && order[place - 1]->equity - play->equity < play->tie_break - order[place - 1]->tie_break;
             place--)
            order[place] = order[place - 1];
        order[place] = play;
    }
}

static void deepen(int count, int depth, RankingFilter filter) {
    float floor = order[0]->equity - filter.margin;
    for (int rank = 0; rank < count; rank++) {
        bool contends = rank < filter.least || (rank < filter.most && order[rank]->equity >= floor);
        if (contends || order[rank]->required) search(order[rank], depth);
    }
    sort(count);
    // A play that was left out may now be on top, only because the others look worse on a closer view.
    for (int late = 0; late < MOST_LATE_SEARCHES && order[0]->depth < depth; late++)
        search(order[0], depth), sort(count);
    int best = 0;
    while (order[best]->depth < depth) best++;
    Candidate *leader = order[best];
    for (; best; best--) order[best] = order[best - 1];
    order[0] = leader;
}

Candidate **rank_plays(const Board *board, Roll roll, int depth, const Board *required, int required_count,
                       int *count) {
    static Plays plays;
    list_plays(board, roll, &plays);
    *count = plays.count, racing = !has_contact(board);
    for (int index = 0; index < plays.count; index++) {
        Candidate *play = order[index] = &candidates[index];
        *play = (Candidate){.after = plays.after[index], .steps = plays.steps[index]};
        for (int other = 0; other < required_count; other++)
            play->required |= same_board(&play->after, &required[other]);
        search(play, 0);
    }
    sort(plays.count);
    for (int level = 1; level <= depth && level <= DEEPEST_RANKING; level++)
        deepen(plays.count, level, (depth > DEEPEST_RANKING ? BEFORE_DEEPER : FILTER)[level]);
    // No play may show a higher equity than one that is ranked above it.
    for (int rank = 1; rank < plays.count; rank++)
        if (order[rank]->equity > order[rank - 1]->equity) order[rank]->equity = order[rank - 1]->equity;
    return order;
}
