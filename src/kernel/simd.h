// The few vector operations that the nets need: WebAssembly for the page, AVX2 or AVX-512 for training.
// All are on integers, so every build gives the same bits.
#pragma once
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define ALIGNED __attribute__((aligned(64)))
#define UNROLL _Pragma("GCC unroll 16")

// Hides where a pointer came from, so that constant offsets from it go into the loads and cost no additions.
#define OPAQUE(pointer) __asm__("" : "+r"(pointer))

typedef int8_t Bytes32 __attribute__((vector_size(32)));

#if defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define LANES 8
#elif defined(__AVX512VNNI__)
#include <immintrin.h>
#define LANES 32
#define X86(operation) _mm512_##operation
#define RAW(vector) ((__m512i)(vector))
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 16
#define X86(operation) _mm256_##operation
#define RAW(vector) ((__m256i)(vector))
#else
#error "The kernel needs WebAssembly SIMD or AVX2."
#endif

typedef int16_t Shorts __attribute__((vector_size(2 * LANES), may_alias));
typedef int32_t Ints __attribute__((vector_size(2 * LANES)));
typedef uint16_t EightShorts __attribute__((vector_size(16), aligned(2), may_alias));

#if defined(__wasm_simd128__)
INLINE Shorts zip_low(Shorts a, Shorts b) { return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11); }
INLINE Shorts zip_high(Shorts a, Shorts b) { return __builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15); }
INLINE Shorts unzip(Ints low, Ints high) { return (Shorts)wasm_i16x8_narrow_i32x4(low, high); }
INLINE Shorts rectify(Shorts a) { return (Shorts)wasm_i16x8_max((v128_t)a, wasm_i16x8_splat(0)); }
INLINE Ints add_pair_products(Ints sum, Shorts a, Shorts b) { return sum + wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b); }
INLINE unsigned positive_of_sixteen(const int16_t *values) {
    v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_v128_load(values), wasm_v128_load(values + 8));
    return wasm_i8x16_bitmask(wasm_i8x16_gt(bytes, wasm_i8x16_splat(0)));
}
INLINE uint32_t sign_bits(Bytes32 bytes) {
    union {
        Bytes32 whole;
        v128_t half[2];
    } parts = {bytes};
    return wasm_i8x16_bitmask(parts.half[0]) | wasm_i8x16_bitmask(parts.half[1]) << 16;
}
#else
INLINE Shorts zip_low(Shorts a, Shorts b) { return (Shorts)X86(unpacklo_epi16)(RAW(a), RAW(b)); }
INLINE Shorts zip_high(Shorts a, Shorts b) { return (Shorts)X86(unpackhi_epi16)(RAW(a), RAW(b)); }
INLINE Shorts unzip(Ints low, Ints high) { return (Shorts)X86(packs_epi32)(RAW(low), RAW(high)); }
INLINE Shorts rectify(Shorts a) { return (Shorts)X86(max_epi16)(RAW(a), RAW((Shorts){0})); }
INLINE Ints add_pair_products(Ints sum, Shorts a, Shorts b) { return sum + (Ints)X86(madd_epi16)(RAW(a), RAW(b)); }
INLINE unsigned positive_of_sixteen(const int16_t *values) {
    const __m128i *halves = (const __m128i *)values;
    return _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_packs_epi16(halves[0], halves[1]), _mm_setzero_si128()));
}
INLINE uint32_t sign_bits(Bytes32 bytes) { return _mm256_movemask_epi8((__m256i)bytes); }
#endif

INLINE int32_t sum_lanes(Ints sums) {
    int32_t total = 0;
    for (int lane = 0; lane < LANES / 2; lane++) total += sums[lane];
    return total;
}
