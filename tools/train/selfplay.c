// A position's target is the mean over all 21 rolls of its best play, plus a share of the error that the same
// look-ahead finds later in the game: TD(lambda) with the luck of the dice taken out. Each position is paired with
// the one that a rival play would have left, which takes the same share, so their difference is free of its noise.
#include "selfplay.h"

#include <math.h>

#include "prune.h"
#include "random.h"

enum { EVALUATED_PLAYS = 4, RIVALS = 6, BEGINNER_TURNS = 14 };
static const float LAMBDA = 0.75f, EVALUATED_MARGIN = 0.06f, RIVAL_NOISE = 0.025f;
static const float SIBLING_SHARE = 0.2f, EXPLORING_SHARE = 0.45f, EXPLORING_NOISE = 0.06f;
static const float MATCH_SHARE = 0.1f, WINS_ONLY_SHARE = 0.2f;
static const float BEGINNER_SHARE = 0.08f, BEGINNER_NOISE = 0.3f, BEAROFF_SHARE = 0.15f;
static const float NO_CORRECTION[MONEY_CUBES];

// The same cube as the opponent sees it.
static const int FACING[MONEY_CUBES] = {THEIRS, OURS, CENTRED, JACOBY_CENTRED};

// The position before a roll, ready for evaluating its plays.
typedef struct {
    Pruning pruning;
    Accumulator *accumulator;
    Plays *plays;
    const GammonPrices *no_gammons;
} Node;

static void move_to(Node *node, const Board *board) {
    Board facing = turned(board);
    begin_pruning(&node->pruning, board);
    if (!node->pruning.race) update_accumulator(node->accumulator, &facing);
}

typedef struct {
    Board after;
    Chances chances;           // the mover's
    float equity[MONEY_CUBES]; // the mover's, after the opponent's right cube action
    float wins_only;           // the mover's chance of a win if both sides play only to win
    Board wins_only_play;      // the play that gives it
} Choice;

static float cubeless(Chances c, const GammonPrices *prices) {
    return 2 * c.of[WIN] - 1 + prices->gammon_won * (c.of[WIN_GAMMON] + c.of[WIN_BACKGAMMON]) -
           prices->gammon_lost * (c.of[LOSE_GAMMON] + c.of[LOSE_BACKGAMMON]);
}

typedef enum { NO_DOUBLE, TAKE, PASS } Action;

static Action cube_action(const Money *money, int cube) {
    float take = 2 * money->equity[THEIRS];
    return cube == THEIRS || fminf(take, 1) <= money->equity[cube] ? NO_DOUBLE : take < 1 ? TAKE : PASS;
}

static Money money_of(const Board *board, const Estimate *estimate) {
    return value_for_money(estimate->chances, cube_efficiency(board), estimate->correction);
}

static Choice evaluate_play(const Node *node, int play) {
    Board next = turned(&node->plays->after[play]);
    Estimate reply = evaluate(node->accumulator, &next);
    Money money = money_of(&next, &reply);
    Choice choice = {node->plays->after[play], reversed(reply.chances), {0}, 0, node->plays->after[play]};
    choice.wins_only = choice.chances.of[WIN] - reply.extra_wins;
    for (int cube = 0; cube < MONEY_CUBES; cube++) {
        Action action = cube_action(&money, cube);
        choice.equity[FACING[cube]] = action == PASS   ? -1
                                      : action == TAKE ? -2 * money.equity[THEIRS]
                                                       : -money.equity[cube];
    }
    return choice;
}

// The best play without a cube. With each cube, and for wins only, the value of the play that is best for that.
static Choice best_play(const Node *node, Roll roll, const GammonPrices *prices) {
    int chosen[EVALUATED_PLAYS + 1];
    list_plays(&node->pruning.board, roll, node->plays);
    int count = shortlist(&node->pruning, node->plays, prices, EVALUATED_PLAYS, EVALUATED_MARGIN, chosen);
    if (count < node->plays->count) {
        shortlist(&node->pruning, node->plays, node->no_gammons, 1, 0, &chosen[count]);
        int first = 0;
        while (chosen[first] != chosen[count]) first++;
        count += first == count;
    }
    Choice best = evaluate_play(node, chosen[0]);
    for (int next = 1; next < count; next++) {
        Choice choice = evaluate_play(node, chosen[next]);
        if (cubeless(choice.chances, prices) > cubeless(best.chances, prices))
            best.after = choice.after, best.chances = choice.chances;
        for (int cube = 0; cube < MONEY_CUBES; cube++)
            if (choice.equity[cube] > best.equity[cube]) best.equity[cube] = choice.equity[cube];
        if (choice.wins_only > best.wins_only)
            best.wins_only = choice.wins_only, best.wins_only_play = choice.wins_only_play;
    }
    return best;
}

// Samples for the pruning net: its own top plays of a roll, and some at random. With `noise`, the best of them after
// adding noise replaces `played`.
static void sample_siblings(const Node *node, Roll roll, const GammonPrices *money, float noise, const Choice *best,
                            Board *played, Game *game) {
    int chosen[SIBLINGS];
    list_plays(&node->pruning.board, roll, node->plays);
    if (node->plays->count == 1) return;
    int count = shortlist(&node->pruning, node->plays, money, 5, 9, chosen);
    while (count < SIBLINGS) chosen[count++] = random_between(0, node->plays->count - 1);
    float best_noisy = -9, loss = 0;
    for (int next = 0; next < SIBLINGS; next++) {
        Choice choice = evaluate_play(node, chosen[next]);
        game->siblings[game->stats.plays_checked][next] = (Sample){choice.after, {.chances = choice.chances}};
        float worth = cubeless(choice.chances, money), noisy = worth + noise * random_normal();
        if (noise && noisy > best_noisy) best_noisy = noisy, *played = choice.after;
        loss = fmaxf(loss, worth - cubeless(best->chances, money));
    }
    game->siblings_race[game->stats.plays_checked++] = node->pruning.race;
    game->stats.pruning_loss += loss;
}

static int random_roll(void) {
    int index = 0;
    for (int ways = random_between(0, 35); ways >= ALL_ROLLS[index].ways; index++) ways -= ALL_ROLLS[index].ways;
    return index;
}

// Another good play that the same evaluator will judge: of this roll if there is one, or else of a later roll.
static Board rival_play(const Node *node, int rolled, const GammonPrices *money, const Board *played) {
    for (int later = 0; later < ROLLS; later++) {
        int chosen[RIVALS];
        list_plays(&node->pruning.board, ALL_ROLLS[(rolled + later) % ROLLS], node->plays);
        int count = shortlist(&node->pruning, node->plays, money, RIVALS, 9, chosen);
        const Board *rival = NULL;
        float most = -9;
        for (int next = 0; next < count; next++) {
            const Board *after = &node->plays->after[chosen[next]];
            if (same_board(after, played) || has_contact(after) != has_contact(played)) continue;
            float worth = cubeless(evaluate_play(node, chosen[next]).chances, money) + RIVAL_NOISE * random_normal();
            if (worth > most && after->mover[OFF] < CHECKERS) most = worth, rival = after;
        }
        if (rival) return *rival;
    }
    return *played;
}

// The mean over the rolls. `best` receives the best play of roll number `rolled`.
static Estimate look_ahead(const Node *node, const GammonPrices *money, int rolled, Choice *best) {
    Estimate mean = {0};
    for (int roll = 0; roll < ROLLS; roll++) {
        Choice choice = best_play(node, ALL_ROLLS[roll], money);
        float share = ALL_ROLLS[roll].ways / 36.0f;
        add_chances(&mean.chances, choice.chances, share);
        for (int cube = 0; cube < MONEY_CUBES; cube++) mean.correction[cube] += share * choice.equity[cube];
        mean.extra_wins += share * (choice.wins_only - choice.chances.of[WIN]);
        if (roll == rolled) *best = choice;
    }
    Money modelled = value_for_money(mean.chances, cube_efficiency(&node->pruning.board), NO_CORRECTION);
    for (int cube = 0; cube < MONEY_CUBES; cube++) mean.correction[cube] -= modelled.equity[cube];
    return mean;
}

// Passes back a share of the amount by which `predicted` misjudged the next turn.
static void apply_td_error(Estimate *target, const Sample *next, const Estimate *predicted) {
    add_chances(&target->chances, reversed(next->target.chances), LAMBDA);
    add_chances(&target->chances, reversed(predicted->chances), -LAMBDA);
    target->extra_wins -= LAMBDA * (next->target.extra_wins - predicted->extra_wins);
    Money money = money_of(&next->board, predicted);
    for (int cube = 0; cube < MONEY_CUBES; cube++) {
        Action action = cube_action(&money, cube);
        int held = action == TAKE ? THEIRS : cube, stake = action == PASS ? 0 : action == TAKE ? 2 : 1;
        target->correction[FACING[cube]] -=
            LAMBDA * stake * (next->target.correction[held] - predicted->correction[held]);
    }
}

static void pick_restarts(Game *game, Start start, const Estimate *predicted, const GammonPrices *money) {
    float largest = 0;
    game->back_game = game->misjudged = NULL;
    for (int turn = 1; turn < game->stats.positions && start.origin != RANDOM_STACKS; turn++) {
        const Sample *sample = &game->turn[turn];
        if (start.origin == OPENED && !game->back_game && is_back_game(&sample->board))
            game->back_game = &sample->board;
        float error = fabsf(cubeless(sample->target.chances, money) - cubeless(predicted[turn].chances, money));
        if (error > largest) largest = error, game->misjudged = &game->turn[turn - 1].board;
    }
}

void play_game(const Pools *pools, Game *game) {
    static _Thread_local Plays plays;
    Estimate predicted[LONGEST_GAME];
    bool played_best[LONGEST_GAME];
    Accumulator accumulators[2];
    GammonPrices money, no_gammons, styles[2];
    clear_accumulator(&accumulators[0]), clear_accumulator(&accumulators[1]), set_gammon_prices(&money, 1, 1),
        set_gammon_prices(&no_gammons, 0, 0);

    // Some games are steered as at a match score, or opened as a beginner would. Targets always assume good money play.
    bool match = random_fraction() < MATCH_SHARE, beginner = random_fraction() < BEGINNER_SHARE;
    bool only_to_win = random_fraction() < WINS_ONLY_SHARE, bears_off = random_fraction() < BEAROFF_SHARE;
    float gammon[2];
    for (int side = 0; side < 2; side++) gammon[side] = random_between(0, 2 - side);
    for (int side = 0; match && side < 2; side++) set_gammon_prices(&styles[side], gammon[side], gammon[!side]);

    Start start = random_start(pools);
    Board board = start.board, rival = board;
    int length = 0;
    game->stats = (Statistics){0};
    for (; length < LONGEST_GAME && board.other[OFF] < CHECKERS && (bears_off || !both_home(&board)); length++) {
        Node node = {.accumulator = &accumulators[length & 1], .plays = &plays, .no_gammons = &no_gammons};
        int rolled = random_roll();
        Choice best;
        if (length) {
            move_to(&node, &rival);
            game->rival[length] = (Sample){rival, look_ahead(&node, &money, rolled, &best)};
        }
        move_to(&node, &board);
        game->turn[length] = (Sample){board, look_ahead(&node, &money, rolled, &best)};
        predicted[length] = evaluate(&accumulators[~length & 1], &board);
        float td_error =
            cubeless(game->turn[length].target.chances, &money) - cubeless(predicted[length].chances, &money);
        game->stats.squared_td_error += td_error * td_error;

        Board played = only_to_win ? best.wins_only_play : best.after;
        if (match) played = best_play(&node, ALL_ROLLS[rolled], &styles[length & 1]).after;
        float noise = random_fraction() < EXPLORING_SHARE ? EXPLORING_NOISE : 0;
        if (beginner && length < BEGINNER_TURNS)
            sample_siblings(&node, ALL_ROLLS[rolled], &money, BEGINNER_NOISE, &best, &played, game);
        else if (random_fraction() < SIBLING_SHARE)
            sample_siblings(&node, ALL_ROLLS[rolled], &money, noise, &best, &played, game);
        played_best[length] = same_board(&played, &best.after);
        rival = rival_play(&node, rolled, &money, &played);
        board = turned(&played), rival = turned(&rival);
    }
    game->stats.positions = length;
    for (int turn = length - 2; turn > 0; turn--) {
        if (!played_best[turn]) continue;
        apply_td_error(&game->turn[turn].target, &game->turn[turn + 1], &predicted[turn + 1]);
        apply_td_error(&game->rival[turn].target, &game->turn[turn + 1], &predicted[turn + 1]);
    }
    pick_restarts(game, start, predicted, &money);
}
