/* The samplers, a word of input at a time. */
#include "modular.h"

#ifndef PQDSE_HW_POLY_CBD
/* Takes two fields of x - y + 4, one in each half of the word, to x - y mod q. */
ALWAYS_INLINE void store_two(uint16_t *low, uint16_t *high, uint32_t fields)
{
    const uint32_t pair = reduce_pair((fields & IN_BOTH_HALVES(7)) + IN_BOTH_HALVES(POLY_Q - 4));
    *low = (uint16_t)pair;
    *high = (uint16_t)(pair >> 16);
}

KERNEL void poly_cbd(poly *r, const uint8_t *bytes, unsigned eta)
{
    uint16_t *c = r->coeffs, *const end = c + POLY_N;
    if (eta == 2) {
        for (const word *in = (const word *)bytes; c != end; c += 8, in++) {
            const uint32_t counts = *in - (*in >> 1 & 0x55555555);
            const uint32_t fields = (counts & 0x33333333) + 0x44444444 - (counts >> 2 & 0x33333333);
            UNROLL(4)
            for (unsigned i = 0; i < 4; i++)
                store_two(&c[i], &c[i + 4], fields >> 4 * i);
        }
        return;
    }
    for (const word *in = (const word *)bytes; c != end; c += 16, in += 3) {
        /* Each half of a word takes 12 bits: two coefficients. */
        uint32_t twelve[8];
        split_twelves(twelve, in);
        UNROLL(4)
        for (unsigned i = 0; i < 4; i++) {
            const uint32_t bits = twelve[2 * i] | twelve[2 * i + 1] << 16;
            const uint32_t thirds = IN_BOTH_HALVES(0x249), sixths = IN_BOTH_HALVES(0x1c7);
            const uint32_t counts = (bits & thirds) + (bits >> 1 & thirds) + (bits >> 2 & thirds);
            const uint32_t fields = counts + IN_BOTH_HALVES(0x104) - (counts >> 3 & sixths);
            store_two(&c[4 * i], &c[4 * i + 2], fields);
            store_two(&c[4 * i + 1], &c[4 * i + 3], fields >> 6);
        }
    }
}
#endif

#ifndef PQDSE_HW_POLY_REJ_UNIFORM
KERNEL unsigned poly_rej_uniform(poly *r, unsigned count, const uint8_t *bytes, size_t length)
{
    uint16_t *c = r->coeffs + count, *const full = r->coeffs + POLY_N;
    const uint8_t *const end = bytes + length;
    uint32_t field[8];

    for (; bytes != end && c <= full - 8; bytes += 12) {
        split_twelves(field, (const word *)bytes);
        UNROLL(8)
        for (unsigned i = 0; i < 8; i++)
            if (__builtin_expect(field[i] < POLY_Q, 1))
                *c++ = (uint16_t)field[i];
    }
    for (; bytes != end && c != full; bytes += 12) {
        split_twelves(field, (const word *)bytes);
        UNROLL(8)
        for (unsigned i = 0; i < 8; i++)
            if (field[i] < POLY_Q && c != full)
                *c++ = (uint16_t)field[i];
    }
    return (unsigned)(c - r->coeffs);
}
#endif
