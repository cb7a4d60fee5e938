/* The NTT in two passes of three and four merged layers, and products that are reduced once. */
#include "modular.h"
#include "zetas.h"

#ifdef PQDSE_HW_MONTGOMERY_REDUCE

/* With a driver's Montgomery reduction, values are signed. Factors are centred, so x may reach 19q. */
#define IS_SIGNED 1
typedef int16_t stored;
#define FACTOR(w) ((TO_MONTGOMERY(w) + POLY_Q / 2) % POLY_Q - POLY_Q / 2)
#define BIAS(multiples) 0

ALWAYS_INLINE int32_t times(int32_t x, int32_t factor)
{
    return montgomery_reduce(x * factor);
}

ALWAYS_INLINE int32_t canonical(int32_t x)
{
    return barrett_reduce(x);
}

ALWAYS_INLINE int32_t canonical_times(int32_t x, int32_t factor)
{
    return barrett_reduce(times(x, factor));
}

#else

/* After Plantard: a factor is w / q as a 32-bit fraction, so the low word of x times it is the
 * fraction (x w mod q) / q. The factor is too large by 1 to 2 units. For 4096 <= x < 645,000 that
 * excess outweighs the 12 bits dropped and stays under 1 / q, so scaling by q gives x w mod q exactly.
 * Values carry a multiple of q that keeps them in that range. */
#define IS_SIGNED 0
typedef uint16_t stored;
#define FACTOR(w) (int32_t)(uint32_t)(((uint64_t)(w) << 32) / POLY_Q + 2)
#define BIAS(multiples) ((multiples) * POLY_Q)

ALWAYS_INLINE int32_t times(int32_t x, int32_t factor)
{
    return (int32_t)(((uint32_t)x * (uint32_t)factor >> 12) * POLY_Q >> 20);
}

ALWAYS_INLINE int32_t canonical(int32_t x)
{
#ifdef PQDSE_HW_BARRETT_REDUCE
    return barrett_reduce(x - BIAS(9));
#else
    return times(x, FACTOR(1));
#endif
}

ALWAYS_INLINE int32_t canonical_times(int32_t x, int32_t factor)
{
    return times(x, factor);
}

#endif

#define AS_ENTRY(zeta) FACTOR(zeta),
__attribute__((unused)) static const int32_t zetas[128] = {FOR_EACH_ZETA(AS_ENTRY)};

/* One layer on `count` values. Block b uses factor[b] going forward, and factor[-b] going back. */
ALWAYS_INLINE void forward_layer(int32_t *v, unsigned count, unsigned length, const int32_t *factor)
{
    UNROLL(8)
    for (unsigned i = 0; i < count / 2; i++) {
        const unsigned block = i / length, j = i + block * length;
        const int32_t t = times(v[j + length], factor[block]);
        v[j + length] = v[j] - t;
        v[j] += t;
    }
}

/* No operand exceeds 64q, so the bias keeps a difference between 2q and 130q. */
ALWAYS_INLINE void inverse_layer(int32_t *v, unsigned count, unsigned length, const int32_t *factor)
{
    UNROLL(8)
    for (unsigned i = 0; i < count / 2; i++) {
        const unsigned block = i / length, j = i + block * length;
        const int32_t difference = v[j + length] - v[j] + BIAS(66);
        v[j] += v[j + length];
        v[j + length] = times(difference, *(factor - block));
    }
}

ALWAYS_INLINE void load(int32_t *v, unsigned count, const stored *f, unsigned stride, int32_t bias)
{
    UNROLL(16)
    for (unsigned i = 0; i < count; i++)
        v[i] = f[i * stride] + bias;
}

#ifndef PQDSE_HW_POLY_NTT
KERNEL void poly_ntt(poly *a)
{
    /* Seven layers move a value by less than 7q: it stays between 2q and 17q, or -7q and 8q. */
    stored *const start = (stored *)a->coeffs;
    int32_t v[16];

    for (stored *f = start; f != start + 32; f++) {
        load(v, 8, f, 32, BIAS(9));
        forward_layer(v, 8, 4, &zetas[1]);
        forward_layer(v, 8, 2, &zetas[2]);
        forward_layer(v, 8, 1, &zetas[4]);
        UNROLL(8)
        for (unsigned i = 0; i < 8; i++)
            f[32 * i] = (stored)v[i];
    }
    /* The two coefficients of a pair never meet, and go through the same factors. */
    for (unsigned part = 0; part < 16; part++) {
        const unsigned block = part / 2;
        stored *f = start + 32 * block + part % 2;
        load(v, 16, f, 2, 0);
        forward_layer(v, 16, 8, &zetas[8 + block]);
        forward_layer(v, 16, 4, &zetas[16 + 2 * block]);
        forward_layer(v, 16, 2, &zetas[32 + 4 * block]);
        forward_layer(v, 16, 1, &zetas[64 + 8 * block]);
        UNROLL(16)
        for (unsigned i = 0; i < 16; i++)
            f[2 * i] = (stored)canonical(v[i]);
    }
}
#endif

#ifndef PQDSE_HW_POLY_INTT
KERNEL void poly_intt(poly *a)
{
    stored *const start = (stored *)a->coeffs;
    int32_t v[16];

    for (unsigned part = 0; part < 16; part++) {
        const unsigned block = part / 2;
        stored *f = start + 32 * block + part % 2;
        load(v, 16, f, 2, 0);
        inverse_layer(v, 16, 1, &zetas[127 - 8 * block]);
        inverse_layer(v, 16, 2, &zetas[63 - 4 * block]);
        inverse_layer(v, 16, 4, &zetas[31 - 2 * block]);
        inverse_layer(v, 16, 8, &zetas[15 - block]);
        /* Sums reach 16q, which fits unsigned. Signed, only 2q may enter the next three layers. */
        UNROLL(16)
        for (unsigned i = 0; i < 16; i++)
            f[2 * i] = (stored)(IS_SIGNED && i < 4 ? times(v[i], FACTOR(1)) : v[i]);
    }
    for (stored *f = start; f != start + 32; f++) {
        load(v, 8, f, 32, 0);
        inverse_layer(v, 8, 1, &zetas[7]);
        inverse_layer(v, 8, 2, &zetas[3]);
        /* The last layer's factor is 17^64 = 1729. The division by 128 joins it. */
        UNROLL(4)
        for (unsigned i = 0; i < 4; i++) {
            const int32_t high = v[i + 4] + BIAS(66);
            f[32 * i] = (stored)canonical_times(high + v[i], FACTOR(INVERSE_OF_128));
            f[32 * (i + 4)] = (stored)canonical_times(high - v[i], FACTOR(1729 * INVERSE_OF_128 % POLY_Q));
        }
    }
}
#endif

#if !defined(PQDSE_HW_POLY_BASEMUL) && !IS_SIGNED
/* Exact below 2^28, with ceil(2^40 / q). */
ALWAYS_INLINE uint16_t reduce_wide(uint32_t x)
{
    return (uint16_t)(x - (uint32_t)((uint64_t)x * 330282857u >> 40) * POLY_Q);
}

ALWAYS_INLINE void multiply(poly *r, const poly *a, const poly *b, const poly *addend, int accumulate)
{
    for (unsigned quad = 0; quad < POLY_N / 4; quad++) {
        UNROLL(2)
        for (unsigned pair = 0; pair < 2; pair++) {
            const unsigned j = 4 * quad + 2 * pair;
            const uint32_t a0 = a->coeffs[j], a1 = a->coeffs[j + 1], b0 = b->coeffs[j], b1 = b->coeffs[j + 1];
            const uint32_t r0 = accumulate ? addend->coeffs[j] : 0, r1 = accumulate ? addend->coeffs[j + 1] : 0;
            const uint32_t twisted = (uint32_t)times(pair ? BIAS(3) - b1 : BIAS(2) + b1, zetas[64 + quad]);
            r->coeffs[j] = reduce_wide(r0 + a0 * b0 + a1 * twisted);
            r->coeffs[j + 1] = reduce_wide(r1 + a0 * b1 + a1 * b0);
        }
    }
}

KERNEL void poly_basemul(poly *r, const poly *a, const poly *b)
{
    multiply(r, a, b, NULL, 0);
}

#if !defined(PQDSE_HW_POLY_MAC) && !defined(PQDSE_HW_POLY_ADD)
KERNEL void poly_mac(poly *r, const poly *a, const poly *b, const poly *addend)
{
    if (addend)
        multiply(r, a, b, addend, 1);
    else
        poly_basemul(r, a, b);
}
#endif
#endif
