// Turns a layer's gradient into a change of its weights.
#pragma once

#include "simd.h"

// As wide as the processor's registers: GCC moves anything wider through memory, at a tenth of the speed.
enum { FLOATS = LANES / 2 };
typedef float Floats __attribute__((vector_size(FLOATS * sizeof(float)), may_alias));

typedef struct {
    int rows, columns; // multiples of 32
    float *weight, *gradient, *momentum, *variance;
} Matrix;

// Both clear the gradient. Hidden layers take Muon steps, the output layer Adam steps.
void muon_step(Matrix *matrix, float rate);
void adam_step(Matrix *matrix, float rate);
