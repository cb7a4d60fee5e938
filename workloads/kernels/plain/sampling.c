/* The samplers of FIPS 203 section 4.2.2. */
#include "modular.h"

#ifndef PQDSE_HW_POLY_CBD
/* Two coefficients from four eta-bit counts of ones: x0, y0, x1, y1. */
ALWAYS_INLINE uint32_t binomial_pair(uint32_t counts, unsigned eta)
{
    const uint32_t mask = IN_BOTH_HALVES(3);
    uint32_t both = (counts & ((1u << 2 * eta) - 1)) | counts >> 2 * eta << 16;
    return reduce_pair((both & mask) + IN_BOTH_HALVES(POLY_Q) - (both >> eta & mask));
}

PLAIN_KERNEL void poly_cbd(poly *r, const uint8_t *bytes, unsigned eta)
{
    if (eta == 2) {
        for (unsigned j = 0; j < POLY_N / 2; j++) {
            const uint32_t bits = bytes[j];
            r->pairs[j] = binomial_pair((bits & 0x55) + (bits >> 1 & 0x55), 2);
        }
        return;
    }
    for (unsigned j = 0; j < POLY_N / 2; j += 2, bytes += 3) {
        const uint32_t bits = bytes[0] | bytes[1] << 8 | bytes[2] << 16, thirds = 0x249249;
        const uint32_t counts = (bits & thirds) + (bits >> 1 & thirds) + (bits >> 2 & thirds);
        r->pairs[j] = binomial_pair(counts, 3);
        r->pairs[j + 1] = binomial_pair(counts >> 12, 3);
    }
}
#endif

#ifndef PQDSE_HW_POLY_REJ_UNIFORM
PLAIN_KERNEL unsigned poly_rej_uniform(poly *r, unsigned count, const uint8_t *bytes, size_t length)
{
    for (const uint8_t *end = bytes + length; bytes != end && count < POLY_N; bytes += 3) {
        const uint32_t first = bytes[0] | (bytes[1] & 15) << 8, second = bytes[1] >> 4 | bytes[2] << 4;
        if (first < POLY_Q)
            r->coeffs[count++] = (uint16_t)first;
        if (second < POLY_Q && count < POLY_N)
            r->coeffs[count++] = (uint16_t)second;
    }
    return count;
}
#endif

#ifndef PQDSE_HW_POLY_SAMPLE_NOISE
PLAIN_KERNEL void poly_sample_noise(poly *r, const uint8_t *seed, unsigned nonce, unsigned eta)
{
    WORD_ALIGNED uint8_t bytes[64 * 3];
    WORD_ALIGNED const uint8_t suffix = (uint8_t)nonce;

    sponge_hash(SHAKE256, bytes, 64 * eta, seed, SEED_BYTES, &suffix, 1);
    poly_cbd(r, bytes, eta);
}
#endif

#ifndef PQDSE_HW_POLY_MAC_SAMPLED
/* Algorithm 7. Not inlined, so that its sponge has left the stack when the product starts. */
__attribute__((noinline)) static void sample_ntt(poly *a, const uint8_t *rho, unsigned index)
{
    WORD_ALIGNED uint8_t block[SPONGE_RATE(SHAKE128)];
    WORD_ALIGNED const uint8_t suffix[2] = {(uint8_t)index, (uint8_t)(index >> 8)};
    sponge xof;

    sponge_init(&xof, SHAKE128);
    sponge_absorb(&xof, rho, SEED_BYTES);
    sponge_absorb(&xof, suffix, sizeof suffix);
    sponge_finish(&xof);
    for (unsigned count = 0; count < POLY_N;) {
        sponge_squeeze(&xof, block, sizeof block);
        count = poly_rej_uniform(a, count, block, sizeof block);
    }
    sponge_release(&xof);
}

PLAIN_KERNEL void poly_mac_sampled(poly *r, const uint8_t *rho, unsigned index, const poly *b,
                                   const poly *addend)
{
    poly a;
    sample_ntt(&a, rho, index);
    poly_mac(r, &a, b, addend);
}
#endif
