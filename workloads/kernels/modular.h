/* Small steps modulo q = 3329 that the software kernels share. None branches or divides. */
#ifndef MODULAR_H
#define MODULAR_H

#include "kernels.h"

/* For constants only: value 2^16 mod q. */
#define TO_MONTGOMERY(value) ((value) * 65536 % POLY_Q)
#define IN_BOTH_HALVES(value) ((value) * 0x10001u)

/* Hides a value from the optimiser, which could otherwise turn a mask back into a branch. */
ALWAYS_INLINE uint32_t opaque(uint32_t value)
{
    __asm__("" : "+r"(value));
    return value;
}

/* Brings both halves of a word from [0, 2q) to [0, q). Bit 15 of half + 2^15 - q says half >= q. */
ALWAYS_INLINE uint32_t reduce_pair(uint32_t pair)
{
    uint32_t too_large = (pair + IN_BOTH_HALVES(0x8000 - POLY_Q)) >> 15 & IN_BOTH_HALVES(1);
    return pair - too_large * POLY_Q;
}

/* Compress_d. 2^32 / q is 1290167.41, so `fraction` is x / q to within 312 / 2^32, and no x / q
 * lies within 314 / 2^32 of a rounding boundary for d up to 11. */
ALWAYS_INLINE uint32_t compress(uint32_t x, unsigned d)
{
    uint32_t fraction = x * 1290167u + (x >> 1);
    return (fraction + (0x80000000u >> d)) >> (32 - d);
}

ALWAYS_INLINE uint32_t decompress(uint32_t y, unsigned d)
{
    return (y * POLY_Q + (1u << (d - 1))) >> d;
}

/* The eight 12-bit fields of three words. */
ALWAYS_INLINE void split_twelves(uint32_t field[8], const word *in)
{
    const uint32_t w0 = in[0], w1 = in[1], w2 = in[2];
    field[0] = w0 & 0xfff;
    field[1] = w0 >> 12 & 0xfff;
    field[2] = (w0 >> 24 | w1 << 8) & 0xfff;
    field[3] = w1 >> 4 & 0xfff;
    field[4] = w1 >> 16 & 0xfff;
    field[5] = (w1 >> 28 | w2 << 4) & 0xfff;
    field[6] = w2 >> 8 & 0xfff;
    field[7] = w2 >> 20;
}

#endif
