// SplitMix64. Each game and each batch has a stream of its own, so the number of threads changes nothing.
#pragma once
#include <stdint.h>

extern _Thread_local uint64_t random_state;

static inline uint64_t random_bits(void) {
    uint64_t bits = random_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline void begin_stream(uint64_t seed, uint64_t number) {
    random_state = seed;
    random_state = random_bits() + number;
    random_state = random_bits();
}

static inline int random_between(int low, int high) {
    return low + (int)((random_bits() >> 32) * (high - low + 1) >> 32);
}
static inline float random_fraction(void) { return (random_bits() >> 40) / 16777216.0f; }

// Mean 0 and standard deviation 1.
static inline float random_normal(void) {
    float sum = 0;
    for (int draw = 0; draw < 3; draw++) sum += random_fraction();
    return 2 * sum - 3;
}
