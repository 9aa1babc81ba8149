// A net in floating point, with the recent samples that it learns from.
#pragma once
#include "net.h"
#include "optimiser.h"

// Samples come in groups of plays of one roll: pairs for an evaluator, and more for a pruning net.
enum { PAIR = 2, SIBLINGS = 8, REPLAY = 1 << 21 };

typedef struct {
    Board board;
    Estimate target;
} Sample;

typedef struct {
    int net;
    Matrix layer[MOST_LAYERS + 1]; // after the last come the features' rows
    Sample *replay;
    struct {
        long seen, unused, steps;
        float activity_cost[MOST_LAYERS], active[MOST_LAYERS]; // by hidden layer, from 1
    } state;
} Learner;

INLINE bool is_pruning_net(const Learner *learner) { return learner->net >= CONTACT_PRUNING_NET; }
INLINE int group_size(const Learner *learner) { return is_pruning_net(learner) ? SIBLINGS : PAIR; }
INLINE int matrix_count(const Learner *learner) { return SHAPES[learner->net].layers + !is_pruning_net(learner); }

void start_learner(Learner *learner, int net);
void add_sample(Learner *learner, const Sample *sample);

// Takes the steps that the samples since the last call have earned.
void learn(Learner *learner, uint64_t seed, float rate);

// Rounds the averaged weights into the kernel's array, from which self-play reads them.
void export_weights(const Learner *learner);

// The reverse: takes the kernel's weights as its own.
void import_weights(Learner *learner);
