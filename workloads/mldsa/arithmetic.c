/* The NTT and products of FIPS 204 sections 7.5 and 7.6. */
#include "roots.h"
#include "rounding.h"

#define Q_INVERSE 58728449u /* modulo 2^32 */

/* A constant, with its ratio to q in units of 2^-32. A product then needs one mulh, not two. */
typedef struct {
    int32_t value, ratio;
} factor;

#define CENTRED(value) ((value) > Q / 2 ? (value) - Q : (value))
#define FACTOR(value) {CENTRED(value), (int32_t)(CENTRED(value) * (1ll << 32) / Q)}
#define AS_FACTOR(value) FACTOR(value),

__attribute__((unused)) static const factor roots[N] = {FOR_EACH_ROOT(AS_FACTOR)};

ALWAYS_INLINE int32_t high_product(int32_t a, int32_t b)
{
    return (int32_t)((int64_t)a * b >> 32);
}

/* a w modulo q, within |a| q / 2^32 of [0, q). */
ALWAYS_INLINE int32_t times(int32_t a, factor w)
{
    return (int32_t)((uint32_t)a * (uint32_t)w.value - (uint32_t)high_product(a, w.ratio) * Q);
}

/* a b / 2^32 modulo q, in (-q, q), for |a b| < 2^31 q. */
ALWAYS_INLINE int32_t montgomery_product(int32_t a, int32_t b)
{
    return high_product(a, b) - high_product((int32_t)((uint32_t)a * (uint32_t)b * Q_INVERSE), Q);
}

#ifndef PQDSE_HW_MLDSA_NTT
KERNEL void mldsa_ntt(mldsa_poly *a)
{
    const factor *root = roots + 1;
    for (unsigned length = N / 2; length >= 1; length /= 2) {
        for (int32_t *low = a->coeffs; low != a->coeffs + N; low += length) {
            const factor w = *root++;
            const int32_t *end = low + length;
            do {
                const int32_t u = low[0], t = times(low[length], w);
                low[0] = u + t;
                low[length] = u - t;
            } while (++low != end);
        }
    }
}
#endif

#ifndef PQDSE_HW_MLDSA_INTT
KERNEL void mldsa_intt(mldsa_poly *a)
{
    /* Below 0.6q now, a coefficient can double in each layer and still fit. */
    for (unsigned j = 0; j < N; j++)
        a->coeffs[j] -= ((a->coeffs[j] + (1 << 22)) >> 23) * Q;

    const factor *root = roots + N;
    for (unsigned length = 1; length < N; length *= 2) {
        for (int32_t *low = a->coeffs; low != a->coeffs + N; low += length) {
            const factor w = *--root;
            const int32_t *end = low + length;
            do {
                const int32_t u = low[0], v = low[length];
                low[0] = u + v;
                low[length] = times(v - u, w);
            } while (++low != end);
        }
    }

    /* 2^32 for the products, 2^32 for this last one, and 1/256. */
    const int32_t scale = (1ll << 56) % Q;
    for (unsigned j = 0; j < N; j++)
        a->coeffs[j] = lift(montgomery_product(a->coeffs[j], scale));
}
#endif

#ifndef PQDSE_HW_MLDSA_MAC
KERNEL void mldsa_mac(mldsa_poly *r, const mldsa_poly *a, const mldsa_poly *b, const mldsa_poly *addend)
{
    if (addend) {
        for (unsigned j = 0; j < N; j++)
            r->coeffs[j] = addend->coeffs[j] + montgomery_product(a->coeffs[j], b->coeffs[j]);
    } else {
        for (unsigned j = 0; j < N; j++)
            r->coeffs[j] = montgomery_product(a->coeffs[j], b->coeffs[j]);
    }
}
#endif
