// Turns a layer's gradient into a change of its weights.
#pragma once

#include "simd.h"

enum { FLOATS = LANES / 2 };
typedef float Floats __attribute__((vector_size(FLOATS * sizeof(float)), may_alias));

// The only fused operation, and it is explicit: the compiler may not change how anything is rounded.
INLINE Floats add_product(Floats sum, Floats a, Floats b) { return X86(fmadd_ps)(a, b, sum); }
INLINE Floats broadcast(float value) { return X86(set1_ps)(value); }
#if LANES == 32
INLINE float total(Floats values) { return _mm512_reduce_add_ps(values); }
INLINE uint32_t positive_bits(Floats values) { return _mm512_cmp_ps_mask(values, (Floats){0}, _CMP_GT_OQ); }
#else
INLINE uint32_t positive_bits(Floats values) { return _mm256_movemask_ps((Floats)(values > 0)); }
INLINE float total(Floats values) {
    __m128 half = _mm256_castps256_ps128(values) + _mm256_extractf128_ps(values, 1);
    half += _mm_movehl_ps(half, half);
    return half[0] + half[1];
}
#endif

// A batch is shared among this many threads, each with a gradient of its own.
enum { SHARES = 2 };

typedef struct {
    int rows, columns; // multiples of 16
    float *weight, *momentum, *variance, *gradient[SHARES];
    float *average; // of recent weights: it has less noise, so this is what plays
} Matrix;

// Both clear the gradients. Hidden layers take Muon steps, the output layer Adam steps.
void muon_step(Matrix *matrix, float rate);
void adam_step(Matrix *matrix, float rate);
