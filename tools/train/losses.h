// How wrong a net's outputs are: the gradient of its loss with respect to each.
#pragma once
#include "learner.h"

void evaluator_gradients(const Sample *const *pair, const float *outputs, float *gradients, int stride);

// For SIBLINGS samples, whose outputs and gradients lie `stride` floats apart.
void pruning_gradients(const Sample *const *group, const float *outputs, float *gradients, int stride);
