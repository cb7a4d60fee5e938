/* Coefficients to bits and back (FIPS 204 section 7.1), a word at a time. */
#include "params.h"

#ifndef PQDSE_HW_MLDSA_PACK
KERNEL void mldsa_pack(uint8_t *bytes, const mldsa_poly *a, unsigned bits, int32_t offset, int32_t sign)
{
    word *out = (word *)bytes;
    uint32_t pending = 0;
    unsigned filled = 0;
    for (unsigned j = 0; j < N; j++) {
        const uint32_t value = (uint32_t)(offset + sign * a->coeffs[j]);
        pending |= value << filled;
        filled += bits;
        if (filled >= 32) {
            *out++ = pending;
            filled -= 32;
            pending = value >> (bits - filled);
        }
    }
}
#endif

#ifndef PQDSE_HW_MLDSA_UNPACK
KERNEL void mldsa_unpack(mldsa_poly *r, const uint8_t *bytes, unsigned bits, int32_t offset, int32_t scale)
{
    const word *in = (const word *)bytes;
    const uint32_t mask = (1u << bits) - 1;
    uint32_t pending = 0;
    unsigned left = 0;
    for (unsigned j = 0; j < N; j++) {
        uint32_t value = pending;
        if (left >= bits) {
            pending >>= bits;
        } else {
            const uint32_t next = *in++;
            value |= next << left;
            pending = next >> (bits - left);
            left += 32;
        }
        left -= bits;
        r->coeffs[j] = offset + scale * (int32_t)(value & mask);
    }
}
#endif
