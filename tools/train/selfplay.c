// A position's target is the mean over all 21 rolls of its best play, plus a share of the error that the same
// look-ahead finds later in the game: TD(lambda) with the luck of the dice taken out.
#include "selfplay.h"

#include "prune.h"
#include "random.h"
#include "starts.h"

enum { LONGEST_GAME = 400, JUDGED_PLAYS = 4 };
static const float LAMBDA = 0.7f, JUDGED_MARGIN = 0.05f;
static const float SIBLING_SHARE = 0.25f, EXPLORING_SHARE = 0.4f, EXPLORING_NOISE = 0.06f, MATCH_SHARE = 0.2f;

typedef struct {
    Board after;
    Chances chances; // the mover's
} Choice;

static Plays plays;
static Prices money;

static float equity(Chances c, const Prices *prices) {
    return 2 * c.of[WIN] - 1 + prices->gammon_won * (c.of[WIN_GAMMON] + c.of[WIN_BACKGAMMON]) -
           prices->gammon_lost * (c.of[LOSE_GAMMON] + c.of[LOSE_BACKGAMMON]);
}

static Choice judged(int play) {
    Board next = turned(&plays.after[play]);
    return (Choice){plays.after[play], reversed(evaluate(&next))};
}

static Choice best_play(const Board *board, Roll roll, const Prices *prices) {
    int chosen[JUDGED_PLAYS];
    list_plays(board, roll, &plays);
    int count = shortlist(board, &plays, prices, JUDGED_PLAYS, JUDGED_MARGIN, chosen);
    Choice best = judged(chosen[0]);
    for (int next = 1; next < count; next++) {
        Choice choice = judged(chosen[next]);
        if (equity(choice.chances, prices) > equity(best.chances, prices)) best = choice;
    }
    return best;
}

// Teaches the pruner its own favourites and some plays at random. Now and then a near miss among them replaces
// `played`.
static void study_siblings(const Board *board, Roll roll, Choice best, Choice *played, Learner *pruner, Tally *tally) {
    int chosen[SIBLINGS];
    list_plays(board, roll, &plays);
    if (plays.count == 1) return;
    int count = shortlist(board, &plays, &money, 5, 9, chosen);
    while (count < SIBLINGS) chosen[count++] = random_between(0, plays.count - 1);
    bool exploring = random_share() < EXPLORING_SHARE;
    float most_tempting = -9, loss = 0;
    for (int next = 0; next < SIBLINGS; next++) {
        Choice choice = judged(chosen[next]);
        remember(pruner, &(Sample){choice.after, choice.chances});
        float worth = equity(choice.chances, &money), tempting = worth + EXPLORING_NOISE * random_bell();
        if (exploring && tempting > most_tempting) most_tempting = tempting, *played = choice;
        if (worth - equity(best.chances, &money) > loss) loss = worth - equity(best.chances, &money);
    }
    tally->plays_checked++, tally->pruning_loss += loss;
}

static int random_roll(void) {
    int index = 0;
    for (int ways = random_between(0, 35); ways >= ALL_ROLLS[index].ways; index++) ways -= ALL_ROLLS[index].ways;
    return index;
}

void play_game(Learner learners[NETS], Tally *tally) {
    static struct {
        Sample sample;
        Chances estimate;
        bool played_best;
    } turns[LONGEST_GAME];
    set_prices(&money, 1, 1);
    // Some games are steered as at a match score, to reach its positions. Targets always assume money play.
    bool match = random_share() < MATCH_SHARE;
    float gammon[2] = {random_between(0, 2), random_between(0, 1)};
    Prices styles[2];
    for (int side = 0; match && side < 2; side++) set_prices(&styles[side], gammon[side], gammon[!side]);

    Board board = random_start();
    int length = 0;
    for (; length < LONGEST_GAME && board.other[OFF] < CHECKERS && !both_home(&board); length++) {
        int rolled = random_roll();
        Chances mean = {0};
        Choice best = {0};
        for (int roll = 0; roll < ROLLS; roll++) {
            Choice choice = best_play(&board, ALL_ROLLS[roll], &money);
            add_chances(&mean, choice.chances, ALL_ROLLS[roll].ways / 36.0f);
            if (roll == rolled) best = choice;
        }
        Choice played = match ? best_play(&board, ALL_ROLLS[rolled], &styles[length & 1]) : best;
        if (random_share() < SIBLING_SHARE)
            study_siblings(&board, ALL_ROLLS[rolled], best, &played, &learners[CONTACT_PRUNER + !has_contact(&board)],
                           tally);
        turns[length].sample = (Sample){board, mean};
        turns[length].estimate = evaluate(&board);
        turns[length].played_best = same_board(&played.after, &best.after);
        float surprise = equity(mean, &money) - equity(turns[length].estimate, &money);
        tally->positions++, tally->squared_surprise += surprise * surprise;
        board = turned(&played.after);
    }
    for (int turn = length - 1; turn >= 0; turn--) {
        Sample *sample = &turns[turn].sample;
        if (turn + 1 < length && turns[turn].played_best) {
            add_chances(&sample->target, reversed(turns[turn + 1].sample.target), LAMBDA);
            add_chances(&sample->target, reversed(turns[turn + 1].estimate), -LAMBDA);
        }
        remember(&learners[CONTACT_JUDGE + !has_contact(&sample->board)], sample);
    }
}
