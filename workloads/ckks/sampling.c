/* The three samplers. Only the public polynomial is sampled by rejection. */
#include "ckks.h"

#define CHUNK 64 /* coefficients from each squeeze */

ALWAYS_INLINE void start_stream(sponge *stream, sponge_mode mode, const uint8_t *seed, unsigned domain)
{
    WORD_ALIGNED const uint8_t suffix = (uint8_t)domain;
    sponge_init(stream, mode);
    sponge_absorb(stream, seed, SEED_BYTES);
    sponge_absorb(stream, &suffix, 1);
    sponge_finish(stream);
}

#ifndef PQDSE_HW_CKKS_SAMPLE_SECRET
KERNEL void ckks_sample_secret(int32_t *secret, const uint8_t *seed, unsigned log_degree)
{
    WORD_ALIGNED uint16_t draws[CHUNK];
    sponge stream;

    start_stream(&stream, SHAKE256, seed, 0);
    for (const int32_t *end = secret + (1 << log_degree); secret != end; secret += CHUNK) {
        sponge_squeeze(&stream, (uint8_t *)draws, sizeof draws);
        for (unsigned i = 0; i < CHUNK; i++)
            secret[i] = (3 * draws[i] >> 16) - 1;
    }
    sponge_release(&stream);
}
#endif

#ifndef PQDSE_HW_CKKS_ADD_ERROR
/* The ones in each 4 of the low 21 bits. */
ALWAYS_INLINE uint32_t ones_by_nibble(uint32_t bits)
{
    bits &= 0x1fffff;
    bits -= bits >> 1 & 0x555555;
    return (bits & 0x333333) + (bits >> 2 & 0x333333);
}

KERNEL void ckks_add_error(int32_t *message, const uint8_t *seed, unsigned log_degree)
{
    WORD_ALIGNED uint16_t draws[CHUNK][3];
    sponge stream;

    start_stream(&stream, SHAKE256, seed, 1);
    for (const int32_t *end = message + (1 << log_degree); message != end; message += CHUNK) {
        sponge_squeeze(&stream, (uint8_t *)draws, sizeof draws);
        for (unsigned i = 0; i < CHUNK; i++) {
            const uint32_t x = draws[i][0] | (uint32_t)draws[i][1] << 16, y = draws[i][1] >> 8 | draws[i][2] << 8;
            /* ones(x) - ones(y) = ones(x) + ones(~y) - 21. The product adds the bytes into the top one. */
            const uint32_t nibbles = ones_by_nibble(x) + ones_by_nibble(~y);
            const uint32_t bytes = (nibbles & 0x0f0f0f) + (nibbles >> 4 & 0x0f0f0f);
            message[i] += (int32_t)(bytes * 0x01010101 >> 24) - 21;
        }
    }
    sponge_release(&stream);
}
#endif

#ifndef PQDSE_HW_CKKS_SAMPLE_UNIFORM
KERNEL void ckks_sample_uniform(uint32_t *a, const uint8_t *seed, unsigned index, uint32_t q, unsigned log_degree)
{
    uint32_t mask = 1;
    while (mask < q)
        mask = 2 * mask + 1;

    sponge stream;
    start_stream(&stream, SHAKE128, seed, index);
    /* Squeezes as many words as are missing, straight into their place, and closes up the gaps. */
    for (uint32_t *const end = a + (1 << log_degree); a != end;) {
        sponge_squeeze(&stream, (uint8_t *)a, (size_t)(end - a) * sizeof *a);
        UNROLL(4)
        for (const uint32_t *candidate = a; candidate != end; candidate++) {
            *a = *candidate & mask;
            a += *a < q;
        }
    }
    sponge_release(&stream);
}
#endif
