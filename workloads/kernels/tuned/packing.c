/* Compression with every shift known: 16 coefficients make d halfwords. */
#include "modular.h"

typedef uint16_t __attribute__((may_alias)) halfword;

#define WITH_CONSTANT_WIDTH(function, to, from, d) \
    ((d) == 1    ? function(to, from, 1)           \
     : (d) == 4  ? function(to, from, 4)           \
     : (d) == 5  ? function(to, from, 5)           \
     : (d) == 10 ? function(to, from, 10)          \
                 : function(to, from, 11))

#ifndef PQDSE_HW_POLY_COMPRESS
ALWAYS_INLINE void compress_all(halfword *out, const uint16_t *c, unsigned d)
{
    for (const uint16_t *end = c + POLY_N; c != end; c += 16, out += d) {
        uint32_t pending = 0;
        UNROLL(16)
        for (unsigned i = 0; i < 16; i++) {
            const unsigned held = i * d % 16;
            pending |= compress(c[i], d) << held;
            if (held + d >= 16) {
                out[i * d / 16] = (uint16_t)pending;
                pending >>= 16;
            }
        }
    }
}

KERNEL void poly_compress(uint8_t *bytes, const poly *a, unsigned d)
{
    WITH_CONSTANT_WIDTH(compress_all, (halfword *)bytes, a->coeffs, d);
}
#endif

#ifndef PQDSE_HW_POLY_DECOMPRESS
ALWAYS_INLINE void decompress_all(uint16_t *restrict c, const halfword *restrict in, unsigned d)
{
    for (const uint16_t *end = c + POLY_N; c != end; c += 16, in += d) {
        UNROLL(16)
        for (unsigned i = 0; i < 16; i++) {
            const unsigned first = i * d / 16, skipped = i * d % 16;
            uint32_t bits = in[first] >> skipped;
            if (skipped + d > 16)
                bits |= (uint32_t)in[first + 1] << (16 - skipped);
            c[i] = (uint16_t)decompress(opaque(bits & ((1u << d) - 1)), d);
        }
    }
}

KERNEL void poly_decompress(poly *r, const uint8_t *bytes, unsigned d)
{
    WITH_CONSTANT_WIDTH(decompress_all, r->coeffs, (const halfword *)bytes, d);
}
#endif
