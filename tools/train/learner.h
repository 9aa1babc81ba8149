// A net in floating point, with the recent samples that it learns from.
#pragma once
#include "net.h"
#include "optimiser.h"

// A pruner's samples come in groups of plays of one roll.
enum { SIBLINGS = 8, REPLAY = 1 << 20 };

typedef struct {
    Board board;
    Chances target;
} Sample;

typedef struct {
    int net;
    Matrix layer[MOST_LAYERS];
    Sample *replay;
    long seen, unlearnt;
    float active_share; // of the first hidden layer, lately
} Learner;

void start_learner(Learner *learner, int net);
void remember(Learner *learner, const Sample *sample);

// Takes the steps that the samples since the last call have earned. Returns whether it took any.
bool learn(Learner *learner, float rate);

// Rounds the weights into the kernel's array, from which self-play reads them.
void publish(const Learner *learner);

// The reverse: takes the kernel's weights as its own.
void adopt(Learner *learner);
