// Turns a layer's gradient into a change of its weights.
#pragma once

typedef float Floats __attribute__((vector_size(64), may_alias));
enum { FLOATS = 16 };

typedef struct {
    int rows, columns; // multiples of 32
    float *weight, *gradient, *momentum, *variance;
} Matrix;

// Both clear the gradient. Hidden layers take Muon steps, the output layer Adam steps.
void muon_step(Matrix *matrix, float rate);
void adam_step(Matrix *matrix, float rate);
