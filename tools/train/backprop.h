// Back-propagation that, like the kernel, touches only the rows of units that are not zero.
#pragma once
#include "learner.h"

enum { SLICE = 128 };

// Adds the samples' gradients to one share's gradients, and the numbers of active units to `active`, by hidden layer.
void add_gradients(Learner *learner, int share, const Sample *const samples[SLICE], long active[MOST_LAYERS]);
