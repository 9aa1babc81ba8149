// A position's target is the mean over all 21 rolls of its best play, plus a share of the error that the same
// look-ahead finds later in the game: TD(lambda) with the luck of the dice taken out.
#include "selfplay.h"

#include <math.h>

#include "prune.h"
#include "random.h"

enum { JUDGED_PLAYS = 4, RECKLESS_TURNS = 14 };
static const float LAMBDA = 0.75f, JUDGED_MARGIN = 0.06f;
static const float SIBLING_SHARE = 0.2f, EXPLORING_SHARE = 0.45f, EXPLORING_NOISE = 0.06f;
static const float MATCH_SHARE = 0.1f, WINS_ONLY_SHARE = 0.2f;
static const float RECKLESS_SHARE = 0.08f, RECKLESS_NOISE = 0.3f, BEAROFF_SHARE = 0.15f;
static const float NO_SURPLUS[MONEY_CUBES];

// The same cube as the opponent sees it.
static const int FACING[MONEY_CUBES] = {THEIRS, OURS, CENTRED, UNTURNED};

// The position before a roll, ready for judging its plays.
typedef struct {
    Pruning pruning;
    Footing *footing;
    Plays *plays;
    const Prices *wins_only;
} Node;

typedef struct {
    Board after;
    Chances chances;           // the mover's
    float equity[MONEY_CUBES]; // the mover's, after the opponent's right cube action
    float sure_win;            // the mover's chance of a win if both sides play only to win
    Board surest;              // the play that gives it
} Choice;

static float cubeless(Chances c, const Prices *prices) {
    return 2 * c.of[WIN] - 1 + prices->gammon_won * (c.of[WIN_GAMMON] + c.of[WIN_BACKGAMMON]) -
           prices->gammon_lost * (c.of[LOSE_GAMMON] + c.of[LOSE_BACKGAMMON]);
}

typedef enum { NO_DOUBLE, TAKE, PASS } Action;

static Action cube_action(const Money *money, int cube) {
    float take = 2 * money->equity[THEIRS];
    return cube == THEIRS || fminf(take, 1) <= money->equity[cube] ? NO_DOUBLE : take < 1 ? TAKE : PASS;
}

static Money money_of(const Board *board, const Estimate *estimate) {
    return value_for_money(estimate->chances, cube_efficiency(board), estimate->surplus);
}

static Choice judged(const Node *node, int play) {
    Board next = turned(&node->plays->after[play]);
    Estimate reply = evaluate(node->footing, &next);
    Money money = money_of(&next, &reply);
    Choice choice = {node->plays->after[play], reversed(reply.chances), {0}, 0, node->plays->after[play]};
    choice.sure_win = choice.chances.of[WIN] - reply.extra_wins;
    for (int cube = 0; cube < MONEY_CUBES; cube++) {
        Action action = cube_action(&money, cube);
        choice.equity[FACING[cube]] = action == PASS   ? -1
                                      : action == TAKE ? -2 * money.equity[THEIRS]
                                                       : -money.equity[cube];
    }
    return choice;
}

// The best play without a cube. With each cube, and for wins only, the value of the play that is best for that.
static Choice best_play(const Node *node, Roll roll, const Prices *prices) {
    int chosen[JUDGED_PLAYS + 1];
    list_plays(&node->pruning.board, roll, node->plays);
    int count = shortlist(&node->pruning, node->plays, prices, JUDGED_PLAYS, JUDGED_MARGIN, chosen);
    if (count < node->plays->count) {
        shortlist(&node->pruning, node->plays, node->wins_only, 1, 0, &chosen[count]);
        int first = 0;
        while (chosen[first] != chosen[count]) first++;
        count += first == count;
    }
    Choice best = judged(node, chosen[0]);
    for (int next = 1; next < count; next++) {
        Choice choice = judged(node, chosen[next]);
        if (cubeless(choice.chances, prices) > cubeless(best.chances, prices))
            best.after = choice.after, best.chances = choice.chances;
        for (int cube = 0; cube < MONEY_CUBES; cube++)
            if (choice.equity[cube] > best.equity[cube]) best.equity[cube] = choice.equity[cube];
        if (choice.sure_win > best.sure_win) best.sure_win = choice.sure_win, best.surest = choice.surest;
    }
    return best;
}

// Notes the pruner's own favourites and some plays at random. With `noise`, the one that looks best replaces `played`.
static void study_siblings(const Node *node, Roll roll, const Prices *money, float noise, const Choice *best,
                           Board *played, Game *game) {
    int chosen[SIBLINGS];
    list_plays(&node->pruning.board, roll, node->plays);
    if (node->plays->count == 1) return;
    int count = shortlist(&node->pruning, node->plays, money, 5, 9, chosen);
    while (count < SIBLINGS) chosen[count++] = random_between(0, node->plays->count - 1);
    float most_tempting = -9, loss = 0;
    for (int next = 0; next < SIBLINGS; next++) {
        Choice choice = judged(node, chosen[next]);
        game->siblings[game->tally.plays_checked][next] = (Sample){choice.after, {.chances = choice.chances}};
        float worth = cubeless(choice.chances, money), tempting = worth + noise * random_bell();
        if (noise && tempting > most_tempting) most_tempting = tempting, *played = choice.after;
        loss = fmaxf(loss, worth - cubeless(best->chances, money));
    }
    game->siblings_race[game->tally.plays_checked++] = node->pruning.race;
    game->tally.pruning_loss += loss;
}

static int random_roll(void) {
    int index = 0;
    for (int ways = random_between(0, 35); ways >= ALL_ROLLS[index].ways; index++) ways -= ALL_ROLLS[index].ways;
    return index;
}

// The mean over the rolls. `best` receives the best play of roll number `rolled`.
static Estimate look_ahead(const Node *node, const Prices *money, int rolled, Choice *best) {
    Estimate mean = {0};
    for (int roll = 0; roll < ROLLS; roll++) {
        Choice choice = best_play(node, ALL_ROLLS[roll], money);
        float share = ALL_ROLLS[roll].ways / 36.0f;
        add_chances(&mean.chances, choice.chances, share);
        for (int cube = 0; cube < MONEY_CUBES; cube++) mean.surplus[cube] += share * choice.equity[cube];
        mean.extra_wins += share * (choice.sure_win - choice.chances.of[WIN]);
        if (roll == rolled) *best = choice;
    }
    Money modelled = value_for_money(mean.chances, cube_efficiency(&node->pruning.board), NO_SURPLUS);
    for (int cube = 0; cube < MONEY_CUBES; cube++) mean.surplus[cube] -= modelled.equity[cube];
    return mean;
}

// Passes back a share of the amount by which `believed` misjudged the next turn.
static void pass_back(Estimate *target, const Sample *next, const Estimate *believed) {
    add_chances(&target->chances, reversed(next->target.chances), LAMBDA);
    add_chances(&target->chances, reversed(believed->chances), -LAMBDA);
    target->extra_wins -= LAMBDA * (next->target.extra_wins - believed->extra_wins);
    Money money = money_of(&next->board, believed);
    for (int cube = 0; cube < MONEY_CUBES; cube++) {
        Action action = cube_action(&money, cube);
        int held = action == TAKE ? THEIRS : cube, stake = action == PASS ? 0 : action == TAKE ? 2 : 1;
        target->surplus[FACING[cube]] -= LAMBDA * stake * (next->target.surplus[held] - believed->surplus[held]);
    }
}

static void pick_restarts(Game *game, Start start, const Estimate *believed, const Prices *money) {
    float largest = 0;
    game->back_game = game->surprise = NULL;
    for (int turn = 1; turn < game->tally.positions && start.origin != ODD; turn++) {
        const Sample *sample = &game->turn[turn];
        if (start.origin == OPENED && !game->back_game && is_back_game(&sample->board))
            game->back_game = &sample->board;
        float error = fabsf(cubeless(sample->target.chances, money) - cubeless(believed[turn].chances, money));
        if (error > largest) largest = error, game->surprise = &game->turn[turn - 1].board;
    }
}

void play_game(const Pools *pools, Game *game) {
    static _Thread_local Plays plays;
    Estimate believed[LONGEST_GAME];
    bool played_best[LONGEST_GAME];
    Footing footings[2];
    Prices money, wins_only, styles[2];
    clear_footing(&footings[0]), clear_footing(&footings[1]), set_prices(&money, 1, 1), set_prices(&wins_only, 0, 0);

    // Some games are steered as at a match score, or opened as a beginner would. Targets always assume good money play.
    bool match = random_share() < MATCH_SHARE, reckless = random_share() < RECKLESS_SHARE;
    bool only_to_win = random_share() < WINS_ONLY_SHARE, bears_off = random_share() < BEAROFF_SHARE;
    float gammon[2];
    for (int side = 0; side < 2; side++) gammon[side] = random_between(0, 2 - side);
    for (int side = 0; match && side < 2; side++) set_prices(&styles[side], gammon[side], gammon[!side]);

    Start start = random_start(pools);
    Board board = start.board;
    int length = 0;
    game->tally = (Tally){0};
    for (; length < LONGEST_GAME && board.other[OFF] < CHECKERS && (bears_off || !both_home(&board)); length++) {
        Node node = {.footing = &footings[length & 1], .plays = &plays, .wins_only = &wins_only};
        Board facing = turned(&board);
        begin_pruning(&node.pruning, &board);
        if (!node.pruning.race) move_footing(node.footing, &facing);

        int rolled = random_roll();
        Choice best;
        game->turn[length] = (Sample){board, look_ahead(&node, &money, rolled, &best)};
        believed[length] = evaluate(&footings[~length & 1], &board);
        float surprise =
            cubeless(game->turn[length].target.chances, &money) - cubeless(believed[length].chances, &money);
        game->tally.squared_surprise += surprise * surprise;

        Board played = only_to_win ? best.surest : best.after;
        if (match) played = best_play(&node, ALL_ROLLS[rolled], &styles[length & 1]).after;
        float noise = random_share() < EXPLORING_SHARE ? EXPLORING_NOISE : 0;
        if (reckless && length < RECKLESS_TURNS)
            study_siblings(&node, ALL_ROLLS[rolled], &money, RECKLESS_NOISE, &best, &played, game);
        else if (random_share() < SIBLING_SHARE)
            study_siblings(&node, ALL_ROLLS[rolled], &money, noise, &best, &played, game);
        played_best[length] = same_board(&played, &best.after);
        board = turned(&played);
    }
    game->tally.positions = length;
    for (int turn = length - 2; turn >= 0; turn--)
        if (played_best[turn]) pass_back(&game->turn[turn].target, &game->turn[turn + 1], &believed[turn + 1]);
    pick_restarts(game, start, believed, &money);
}
