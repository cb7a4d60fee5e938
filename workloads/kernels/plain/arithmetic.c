/* The NTT and the ring operations of FIPS 203 section 4.3, with Montgomery products. */
#include "modular.h"
#include "zetas.h"

#define AS_ENTRY(zeta) TO_MONTGOMERY(zeta),
__attribute__((unused)) static const int16_t zetas[128] = {FOR_EACH_ZETA(AS_ENTRY)};

#ifndef PQDSE_HW_POLY_NTT
PLAIN_KERNEL void poly_ntt(poly *a)
{
    /* Each layer widens the range by q, so seven fit in 16 bits unreduced. */
    int16_t *f = (int16_t *)a->coeffs;
    unsigned i = 1;
    for (unsigned length = 128; length >= 2; length /= 2) {
        for (unsigned start = 0; start < POLY_N; start += 2 * length) {
            const int32_t zeta = zetas[i++];
            for (unsigned j = start; j < start + length; j++) {
                const int32_t low = f[j], t = montgomery_reduce(zeta * f[j + length]);
                f[j + length] = (int16_t)(low - t);
                f[j] = (int16_t)(low + t);
            }
        }
    }
    for (unsigned j = 0; j < POLY_N; j++)
        f[j] = (int16_t)barrett_reduce(f[j]);
}
#endif

#ifndef PQDSE_HW_POLY_INTT
PLAIN_KERNEL void poly_intt(poly *a)
{
    int16_t *f = (int16_t *)a->coeffs;
    unsigned i = 127;
    for (unsigned length = 2; length <= 128; length *= 2) {
        for (unsigned start = 0; start < POLY_N; start += 2 * length) {
            const int32_t zeta = zetas[i--];
            for (unsigned j = start; j < start + length; j++) {
                const int32_t low = f[j], high = f[j + length];
                f[j] = (int16_t)barrett_reduce(low + high);
                f[j + length] = (int16_t)montgomery_reduce(zeta * (high - low));
            }
        }
    }
    for (unsigned j = 0; j < POLY_N; j++)
        f[j] = (int16_t)barrett_reduce(montgomery_reduce(f[j] * TO_MONTGOMERY(INVERSE_OF_128)));
}
#endif

#ifndef PQDSE_HW_POLY_BASEMUL
/* Takes a sum of products, which a Montgomery reduction leaves divided by 2^16, to [0, q). */
ALWAYS_INLINE uint16_t reduce_products(int32_t sum)
{
    const int32_t correction = TO_MONTGOMERY(TO_MONTGOMERY(1));
    return (uint16_t)barrett_reduce(montgomery_reduce(montgomery_reduce(sum) * correction));
}

ALWAYS_INLINE void base_case_multiply(uint16_t *r, const uint16_t *a, const uint16_t *b, int32_t gamma)
{
    const int32_t a0 = a[0], a1 = a[1], b0 = b[0], b1 = b[1];
    r[0] = reduce_products(a0 * b0 + a1 * montgomery_reduce(b1 * gamma));
    r[1] = reduce_products(a0 * b1 + a1 * b0);
}

PLAIN_KERNEL void poly_basemul(poly *r, const poly *a, const poly *b)
{
    for (unsigned j = 0; j < POLY_N; j += 4) {
        const int32_t gamma = zetas[64 + j / 4];
        base_case_multiply(&r->coeffs[j], &a->coeffs[j], &b->coeffs[j], gamma);
        base_case_multiply(&r->coeffs[j + 2], &a->coeffs[j + 2], &b->coeffs[j + 2], -gamma);
    }
}
#endif

#ifndef PQDSE_HW_POLY_MAC
PLAIN_KERNEL void poly_mac(poly *r, const poly *a, const poly *b, const poly *addend)
{
    poly product;
    poly_basemul(addend ? &product : r, a, b);
    if (addend)
        poly_add(r, &product, addend);
}
#endif

#ifndef PQDSE_HW_POLY_ADD
PLAIN_KERNEL void poly_add(poly *r, const poly *a, const poly *b)
{
    UNROLL(4)
    for (unsigned j = 0; j < POLY_N / 2; j++)
        r->pairs[j] = reduce_pair(a->pairs[j] + b->pairs[j]);
}
#endif

#ifndef PQDSE_HW_POLY_SUB
PLAIN_KERNEL void poly_sub(poly *r, const poly *a, const poly *b)
{
    UNROLL(4)
    for (unsigned j = 0; j < POLY_N / 2; j++)
        r->pairs[j] = reduce_pair(a->pairs[j] + IN_BOTH_HALVES(POLY_Q) - b->pairs[j]);
}
#endif

#ifndef PQDSE_HW_POLY_MAC_ENCODED
PLAIN_KERNEL void poly_mac_encoded(poly *r, const uint8_t *bytes, const poly *b, const poly *addend)
{
    poly a;
    poly_decode(&a, bytes);
    poly_mac(r, &a, b, addend);
}
#endif
