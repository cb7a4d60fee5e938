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

ALWAYS_INLINE void forward_butterfly(int32_t *low, int32_t *high, factor w)
{
    const int32_t u = *low, t = times(*high, w);
    *low = u + t;
    *high = u - t;
}

ALWAYS_INLINE void inverse_butterfly(int32_t *low, int32_t *high, factor w)
{
    const int32_t u = *low, v = *high;
    *low = u + v;
    *high = times(v - u, w);
}

#ifdef PQDSE_TUNED

#define UNROLL_IF_TUNED UNROLL(8)

/* The layers of lengths `length` and twice that, on four coefficients at a time. */
ALWAYS_INLINE void two_layers(int32_t *f, unsigned length, int inverse)
{
    const unsigned blocks = N / 4 / length;
    for (unsigned block = 0; block < blocks; block++, f += 3 * length) {
        const unsigned i = inverse ? 2 * blocks - 1 - block : blocks + block;
        const factor outer = roots[i], first = roots[2 * i + inverse], second = roots[2 * i + !inverse];
        for (const int32_t *end = f + length; f != end; f++) {
            int32_t a = f[0], b = f[length], c = f[2 * length], d = f[3 * length];
            if (inverse) {
                inverse_butterfly(&a, &b, first);
                inverse_butterfly(&c, &d, second);
                inverse_butterfly(&a, &c, outer);
                inverse_butterfly(&b, &d, outer);
            } else {
                forward_butterfly(&a, &c, outer);
                forward_butterfly(&b, &d, outer);
                forward_butterfly(&a, &b, first);
                forward_butterfly(&c, &d, second);
            }
            f[0] = a;
            f[length] = b;
            f[2 * length] = c;
            f[3 * length] = d;
        }
    }
}

ALWAYS_INLINE void all_layers(int32_t *f, int inverse)
{
    two_layers(f, inverse ? 1 : 64, inverse);
    two_layers(f, inverse ? 4 : 16, inverse);
    two_layers(f, inverse ? 16 : 4, inverse);
    two_layers(f, inverse ? 64 : 1, inverse);
}

#else

#define UNROLL_IF_TUNED

ALWAYS_INLINE void all_layers(int32_t *f, int inverse)
{
    const factor *root = inverse ? roots + N : roots;
    for (unsigned layer = 0; layer < 8; layer++) {
        const unsigned length = inverse ? 1u << layer : N / 2u >> layer;
        for (int32_t *low = f; low != f + N; low += length) {
            const factor w = inverse ? *--root : *++root;
            for (const int32_t *end = low + length; low != end; low++) {
                if (inverse)
                    inverse_butterfly(low, low + length, w);
                else
                    forward_butterfly(low, low + length, w);
            }
        }
    }
}

#endif

#ifndef PQDSE_HW_MLDSA_NTT
KERNEL void mldsa_ntt(mldsa_poly *a)
{
    all_layers(a->coeffs, 0);
}
#endif

#ifndef PQDSE_HW_MLDSA_INTT
KERNEL void mldsa_intt(mldsa_poly *a)
{
    /* Below 0.6q after this, a coefficient can double in each layer and still fit. */
    UNROLL_IF_TUNED
    for (unsigned j = 0; j < N; j++)
        a->coeffs[j] -= ((a->coeffs[j] + (1 << 22)) >> 23) * Q;

    all_layers(a->coeffs, 1);

    /* 2^32 for the products, 2^32 for this last one, and 1/256. */
    const int32_t scale = (1ll << 56) % Q;
    UNROLL_IF_TUNED
    for (unsigned j = 0; j < N; j++)
        a->coeffs[j] = lift(montgomery_product(a->coeffs[j], scale));
}
#endif

#ifndef PQDSE_HW_MLDSA_MAC
KERNEL void mldsa_mac(mldsa_poly *r, const mldsa_poly *a, const mldsa_poly *b, const mldsa_poly *addend)
{
    if (addend) {
        UNROLL_IF_TUNED
        for (unsigned j = 0; j < N; j++)
            r->coeffs[j] = addend->coeffs[j] + montgomery_product(a->coeffs[j], b->coeffs[j]);
    } else {
        UNROLL_IF_TUNED
        for (unsigned j = 0; j < N; j++)
            r->coeffs[j] = montgomery_product(a->coeffs[j], b->coeffs[j]);
    }
}
#endif
