// The value of a position with no looking ahead: an evaluator's estimate, priced for each cube.
#pragma once
#include "cube.h"
#include "net.h"

void prepare_leaves(void);
void set_leaf_stakes(const Stakes *stakes);

INLINE uint64_t hash_mix(uint64_t key, uint64_t more) { return (key ^ key >> 29 ^ more) * 0x9e3779b97f4a7c15; }

INLINE uint64_t hash_of(const void *data, int size) {
    uint64_t key = 0, word;
    for (int next = 0; next < size; next += 8)
        __builtin_memcpy(&word, (const char *)data + next, 8), key = hash_mix(key, word);
    return key;
}

// Starts loading a board's cached estimate, which is seldom in the processor's cache.
void prefetch_leaf(const Board *board);

// If `player` rolls without doubling. `near` only saves time: it is a board like this one, with the same player on
// roll.
Value leaf_value(const Board *board, const Board *near, int player, Cubes cubes);
