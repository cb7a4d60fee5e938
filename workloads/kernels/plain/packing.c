/* Encoding and compression, FIPS 203 section 4.2.1, and whole-buffer steps. */
#include "modular.h"

#ifndef PQDSE_HW_POLY_ENCODE
PLAIN_KERNEL void poly_encode(uint8_t *bytes, const poly *a)
{
    word *out = (word *)bytes;
    for (const uint16_t *c = a->coeffs; c != a->coeffs + POLY_N; c += 8, out += 3) {
        const uint32_t c2 = c[2], c5 = c[5];
        out[0] = c[0] | c[1] << 12 | c2 << 24;
        out[1] = c2 >> 8 | c[3] << 4 | c[4] << 16 | c5 << 28;
        out[2] = c5 >> 4 | c[6] << 8 | (uint32_t)c[7] << 20;
    }
}
#endif

#ifndef PQDSE_HW_POLY_DECODE
PLAIN_KERNEL void poly_decode(poly *r, const uint8_t *bytes)
{
    for (unsigned j = 0; j < POLY_N / 2; j += 4, bytes += 12) {
        uint32_t field[8];
        split_twelves(field, (const word *)bytes);
        UNROLL(4)
        for (unsigned i = 0; i < 4; i++)
            r->pairs[j + i] = reduce_pair(field[2 * i] | field[2 * i + 1] << 16);
    }
}
#endif

#ifndef PQDSE_HW_POLY_COMPRESS
PLAIN_KERNEL void poly_compress(uint8_t *bytes, const poly *a, unsigned d)
{
    word *out = (word *)bytes;
    uint32_t pending = 0;
    unsigned held = 0;
    for (unsigned j = 0; j < POLY_N; j++) {
        const uint32_t value = compress(a->coeffs[j], d);
        pending |= value << held;
        held += d;
        if (held >= 32) {
            *out++ = pending;
            held -= 32;
            pending = value >> (d - held);
        }
    }
}
#endif

#ifndef PQDSE_HW_POLY_DECOMPRESS
PLAIN_KERNEL void poly_decompress(poly *r, const uint8_t *bytes, unsigned d)
{
    uint32_t pending = 0;
    unsigned held = 0;
    for (unsigned j = 0; j < POLY_N; j++) {
        if (held < d) {
            pending |= (uint32_t)(bytes[0] | bytes[1] << 8) << held;
            bytes += 2;
            held += 16;
        }
        r->coeffs[j] = (uint16_t)decompress(opaque(pending & ((1u << d) - 1)), d);
        pending >>= d;
        held -= d;
    }
}
#endif

#ifndef PQDSE_HW_POLY_ENCODE_PRODUCT
PLAIN_KERNEL void poly_encode_product(uint8_t *bytes, poly *a, const uint8_t *rho, unsigned index,
                                      const poly *b)
{
    poly_mac_sampled(a, rho, index, b, a);
    poly_encode(bytes, a);
}
#endif

#ifndef PQDSE_HW_POLY_COMPRESS_NOISY
PLAIN_KERNEL void poly_compress_noisy(uint8_t *bytes, poly *a, unsigned d, const uint8_t *seed, unsigned nonce,
                                      const uint8_t *message)
{
    poly term;
    poly_sample_noise(&term, seed, nonce, 2);
    poly_add(a, a, &term);
    if (message) {
        poly_decompress(&term, message, 1);
        poly_add(a, a, &term);
    }
    poly_compress(bytes, a, d);
}
#endif

#ifndef PQDSE_HW_POLY_RECOVER_MESSAGE
PLAIN_KERNEL void poly_recover_message(uint8_t *message, const uint8_t *bytes, unsigned d, poly *a)
{
    poly v;
    poly_decompress(&v, bytes, d);
    poly_sub(a, &v, a);
    poly_compress(message, a, 1);
}
#endif

#ifndef PQDSE_HW_BYTES_COPY
PLAIN_KERNEL void bytes_copy(uint8_t *to, const uint8_t *from, size_t length)
{
    UNROLL(4)
    for (size_t i = 0; i < length / 4; i++)
        ((word *)to)[i] = ((const word *)from)[i];
}
#endif

#ifndef PQDSE_HW_BYTES_REPLACE_IF_DIFFERENT
PLAIN_KERNEL void bytes_replace_if_different(uint8_t *key, const uint8_t *fallback, const uint8_t *a,
                                             const uint8_t *b, size_t length)
{
    uint32_t difference = 0;
    UNROLL(4)
    for (size_t i = 0; i < length / 4; i++)
        difference |= ((const word *)a)[i] ^ ((const word *)b)[i];

    const uint32_t mask = opaque(-(opaque(difference | -difference) >> 31));
    for (unsigned i = 0; i < SEED_BYTES / 4; i++)
        ((word *)key)[i] ^= mask & (((word *)key)[i] ^ ((const word *)fallback)[i]);
}
#endif
