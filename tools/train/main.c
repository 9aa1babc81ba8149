// Usage: trainer FOLDER SEED POSITIONS FIRST_RATE LAST_RATE
// Goes on from FOLDER's checkpoint, or else the weights in its start.raw, or else random weights, until POSITIONS
// have been played in all.
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "bearoff.h"
#include "prune.h"
#include "random.h"
#include "selfplay.h"

enum { REPORT_EVERY = 1000000, GAMES_A_ROUND = 48 };

_Thread_local uint64_t random_state;
static Learner learners[NETS];
static Pools pools;
static struct {
    uint64_t seed;
    long positions, games, stage_start, stage_end;
} run;
static volatile sig_atomic_t interrupted;

static void fail(const char *what) { perror(what), exit(1); }
static void interrupt(int signal) { interrupted = signal; }

static void transfer(FILE *file, bool saving, void *data, size_t size) {
    if ((saving ? fwrite(data, 1, size, file) : fread(data, 1, size, file)) == size) return;
    fputs(saving ? "The run could not be saved.\n" : "The checkpoint or start.raw is cut short.\n", stderr), exit(1);
}

// A checkpoint holds everything, so a resumed run ends with the same weights as an unbroken one.
static void transfer_checkpoint(FILE *file, bool saving) {
    transfer(file, saving, &run, sizeof run);
    transfer(file, saving, &pools, sizeof pools);
    for (Learner *learner = learners; learner < learners + NETS; learner++) {
        for (Matrix *m = learner->layer; m < learner->layer + matrix_count(learner); m++) {
            float *arrays[] = {m->weight, m->momentum, m->variance, m->average};
            for (int array = 0; array < 4; array++)
                transfer(file, saving, arrays[array], m->rows * m->columns * sizeof(float));
        }
        transfer(file, saving, &learner->state, sizeof learner->state);
        long kept = learner->state.seen < REPLAY ? learner->state.seen : REPLAY;
        transfer(file, saving, learner->replay, kept * sizeof(Sample));
    }
}

static void save(const char *name, bool checkpoint) {
    FILE *file = fopen("unfinished", "wb");
    if (!file) fail(name);
    if (checkpoint) transfer_checkpoint(file, true);
    else transfer(file, true, weights, sizeof weights);
    if (fclose(file) || rename("unfinished", name)) fail(name);
}

static void start_from_weights(void) {
    FILE *file = fopen("start.raw", "rb");
    if (!file) return;
    transfer(file, false, weights, sizeof weights), fclose(file);
    for (int net = 0; net < NETS; net++) import_weights(&learners[net]);
}

static void report(const Statistics *stats, float rate, double cpu_seconds) {
    const float *active = learners[CONTACT_EVALUATOR].state.active;
    printf("%7.2fM of %.2fM positions, %ld games, rate %.2e, TD error %.4f, pruning loss %.5f, "
           "%.0f + %.0f + %.0f active, %.0f a CPU second\n",
           run.positions / 1e6, run.stage_end / 1e6, run.games, rate, sqrt(stats->squared_td_error / stats->positions),
           stats->pruning_loss / stats->plays_checked, active[1], active[2], active[3], stats->positions / cpu_seconds);
    fflush(stdout);
}

static void store_game(const Game *game, Statistics *stats) {
    for (int turn = 1; turn < game->stats.positions; turn++) {
        Learner *evaluator = &learners[CONTACT_EVALUATOR + !has_contact(&game->turn[turn].board)];
        add_sample(evaluator, &game->turn[turn]), add_sample(evaluator, &game->rival[turn]);
    }
    for (int group = 0; group < game->stats.plays_checked; group++)
        for (int play = 0; play < SIBLINGS; play++)
            add_sample(&learners[CONTACT_PRUNING_NET + game->siblings_race[group]], &game->siblings[group][play]);
    if (game->back_game) add_to_pool(&pools.back_games, game->back_game);
    if (game->misjudged) add_to_pool(&pools.misjudged, game->misjudged);
    run.positions += game->stats.positions, run.games++;
    stats->positions += game->stats.positions, stats->squared_td_error += game->stats.squared_td_error;
    stats->plays_checked += game->stats.plays_checked, stats->pruning_loss += game->stats.pruning_loss;
}

static void play_round(float rate, Statistics *stats) {
    static Game games[GAMES_A_ROUND];
#pragma omp parallel for schedule(dynamic)
    for (int game = 0; game < GAMES_A_ROUND; game++) {
        begin_stream(run.seed, run.games + game);
        play_game(&pools, &games[game]);
    }
    for (int game = 0; game < GAMES_A_ROUND; game++) store_game(&games[game], stats);
    for (int net = 0; net < NETS; net++) learn(&learners[net], run.seed, rate);
}

// On scattered small pages, the weights evict one another from the processor's cache.
static void ask_for_huge_pages(void) {
#ifdef MADV_HUGEPAGE
    extern char edata, end;
    madvise((void *)((uintptr_t)&edata & ~4095ul), &end - &edata, MADV_HUGEPAGE);
#endif
}

int main(int count, char **arguments) {
    if (count != 6) return fputs("Usage: trainer FOLDER SEED POSITIONS FIRST_RATE LAST_RATE\n", stderr), 2;
    if (chdir(arguments[1])) fail(arguments[1]);
    random_state = run.seed = strtoull(arguments[2], NULL, 10);
    long goal = atol(arguments[3]);
    float first_rate = atof(arguments[4]), last_rate = atof(arguments[5]);
    signal(SIGINT, interrupt), signal(SIGTERM, interrupt);

    ask_for_huge_pages();
    prepare_plays(), prepare_inputs(), prepare_nets(), prepare_bearoff();
    for (int net = 0; net < NETS; net++) start_learner(&learners[net], net);
    FILE *checkpoint = fopen("checkpoint", "rb");
    if (checkpoint) transfer_checkpoint(checkpoint, false), fclose(checkpoint);
    else start_from_weights();
    if (run.positions >= goal) return 0;
    if (run.stage_end != goal) run.stage_start = run.positions, run.stage_end = goal;
    for (int net = 0; net < NETS; net++) export_weights(&learners[net]);
    printf("Training from %ld to %ld positions\n", run.positions, goal), fflush(stdout);

    for (int reports = 1; run.positions < goal && !interrupted; reports++) {
        Statistics stats = {0};
        clock_t began = clock();
        float rate = 0;
        while (stats.positions < REPORT_EVERY && run.positions < goal && !interrupted) {
            rate = first_rate + (last_rate - first_rate) * (run.positions - run.stage_start) / (goal - run.stage_start);
            play_round(rate, &stats);
        }
        report(&stats, rate, (double)(clock() - began) / CLOCKS_PER_SEC);
        save("weights.raw", false);
        if (reports % 10 == 0) save("checkpoint", true);
    }
    save("checkpoint", true);
    return interrupted ? 130 : 0;
}
