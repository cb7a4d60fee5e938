/* Keccak-f[1600], FIPS 202 section 3. */
#include "kernels.h"
#include "round_constants.h"

#ifndef PQDSE_HW_KECCAK_F1600

typedef uint64_t __attribute__((may_alias, aligned(4))) lane;

#define AS_ENTRY(value) value##ull,
static const uint64_t round_constants[KECCAK_ROUNDS] = {FOR_EACH_ROUND_CONSTANT(AS_ENTRY)};

#define THETA(x, y) (in[x + 5 * y] ^ d[x])
#define RHO(x, y, offset) rol64(THETA(x, y), offset)

/* Compilers that look across the whole round hold more lanes than there are registers, and spill. */
ALWAYS_INLINE void end_of_step(void)
{
    __asm__ volatile("" ::: "memory");
}

ALWAYS_INLINE uint64_t parity(const lane *column)
{
    uint64_t sum = column[0] ^ column[5] ^ column[10] ^ column[15] ^ column[20];
    __asm__ volatile("" : "+r"(sum) : : "memory");
    return sum;
}

ALWAYS_INLINE void chi(lane *row, uint64_t b0, uint64_t b1, uint64_t b2, uint64_t b3, uint64_t b4)
{
    row[0] = b0 ^ (~b1 & b2);
    row[1] = b1 ^ (~b2 & b3);
    row[2] = b2 ^ (~b3 & b4);
    row[3] = b3 ^ (~b4 & b0);
    row[4] = b4 ^ (~b0 & b1);
    end_of_step();
}

/* Pi is the choice of the lanes that make each row. */
ALWAYS_INLINE void keccak_round(lane *out, const lane *in, const uint64_t *round_constant)
{
    const uint64_t c[5] = {parity(in), parity(in + 1), parity(in + 2), parity(in + 3), parity(in + 4)};
    const uint64_t d[5] = {c[4] ^ rol64(c[1], 1), c[0] ^ rol64(c[2], 1), c[1] ^ rol64(c[3], 1),
                           c[2] ^ rol64(c[4], 1), c[3] ^ rol64(c[0], 1)};

    chi(out, THETA(0, 0), RHO(1, 1, 44), RHO(2, 2, 43), RHO(3, 3, 21), RHO(4, 4, 14));
    chi(out + 5, RHO(3, 0, 28), RHO(4, 1, 20), RHO(0, 2, 3), RHO(1, 3, 45), RHO(2, 4, 61));
    chi(out + 10, RHO(1, 0, 1), RHO(2, 1, 6), RHO(3, 2, 25), RHO(4, 3, 8), RHO(0, 4, 18));
    chi(out + 15, RHO(4, 0, 27), RHO(0, 1, 36), RHO(1, 2, 10), RHO(2, 3, 15), RHO(3, 4, 56));
    chi(out + 20, RHO(2, 0, 62), RHO(3, 1, 55), RHO(4, 2, 39), RHO(0, 3, 41), RHO(1, 4, 2));
    out[0] ^= *round_constant;
}

/* The rounds go back and forth between two copies; an even number of them ends in the caller's. */
PLAIN_KERNEL void keccak_f1600(keccak_state *state)
{
    keccak_state other;
    lane *in = (lane *)state->words, *out = (lane *)other.words;

    for (unsigned round = 0; round < KECCAK_ROUNDS; round++) {
        keccak_round(out, in, &round_constants[round]);
        lane *written = out;
        out = in;
        in = written;
    }
}

#endif
