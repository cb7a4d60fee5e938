/* The ring arithmetic in software: Harvey's butterfly with Shoup's product, and no table of roots. */
#include "ckks.h"

ALWAYS_INLINE uint32_t high_word(uint32_t a, uint32_t b)
{
    return (uint32_t)((uint64_t)a * b >> 32);
}

/* From [-bound, bound) to [0, bound). The empty statement keeps the mask from becoming a branch. */
ALWAYS_INLINE uint32_t lift(uint32_t value, uint32_t bound)
{
    uint32_t negative = (uint32_t)((int32_t)value >> 31);
    __asm__("" : "+r"(negative));
    return value + (negative & bound);
}

/* value factor / 2^32 mod q, in [0, q), for a factor below q. */
ALWAYS_INLINE uint32_t montgomery_product(uint32_t value, uint32_t factor, ckks_prime p)
{
    return lift(high_word(value, factor) - high_word(value * factor * p.inverse, p.q), p.q);
}

#ifndef PQDSE_HW_CKKS_NTT
/* `root` is w 2^32 mod q, which is also the remainder of Shoup's quotient floor(w 2^32 / q). */
ALWAYS_INLINE void butterflies(uint32_t *x, size_t length, uint32_t root, ckks_prime p)
{
    const uint32_t quotient = -root * p.inverse, w = high_word(quotient, p.q) + 1, twice_q = 2 * p.q;
    for (uint32_t *y = x + length, *const end = y; x != end; x++, y++) {
        const uint32_t product = w * *y - high_word(quotient, *y) * p.q; /* below 2q */
        const uint32_t reduced = lift(*x - twice_q, twice_q);
        *x = reduced + product;
        *y = reduced - product + twice_q;
    }
}

KERNEL void ckks_ntt(uint32_t *values, const ckks_prime *prime, unsigned log_degree)
{
    const ckks_prime p = *prime;
    const size_t degree = (size_t)1 << log_degree;

    for (size_t length = degree / 2; length; length /= 2) {
        uint32_t root = p.root;
        for (size_t power = 1; power < length; power *= 2)
            root = montgomery_product(root, root, p);
        const uint32_t ratio = montgomery_product(root, root, p);

        /* In bit-reversed order, each block's root is a fixed multiple of the last. */
        for (size_t start = 0, bit = degree; bit > length; start |= bit) {
            butterflies(values + start, length, root, p);
            root = montgomery_product(root, ratio, p);
            for (bit = degree / 2; start & bit; bit /= 2)
                start ^= bit;
        }
    }
}
#endif

#ifndef PQDSE_HW_CKKS_ENCRYPT_RESIDUE
KERNEL void ckks_encrypt_residue(uint32_t *c0, const uint32_t *a, const int32_t *secret, const int32_t *message,
                                 const ckks_prime *prime, unsigned log_degree)
{
    const ckks_prime p = *prime;
    const size_t degree = (size_t)1 << log_degree;
    uint32_t s[degree];

    /* The secret goes in as s 2^32, which cancels the division in its Montgomery product with a. */
    for (size_t i = 0; i < degree; i++) {
        s[i] = (uint32_t)secret[i] * p.one + p.q;
        c0[i] = (uint32_t)message[i] + p.q;
    }
    ckks_ntt(s, prime, log_degree);
    ckks_ntt(c0, prime, log_degree);
    for (size_t i = 0; i < degree; i++) {
        const uint32_t reduced = lift(lift(c0[i] - 2 * p.q, 2 * p.q) - p.q, p.q);
        c0[i] = lift(reduced - montgomery_product(s[i], a[i], p), p.q);
    }
}
#endif
