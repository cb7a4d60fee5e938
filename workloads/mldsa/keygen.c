/* ML-DSA.KeyGen_internal (FIPS 204, Algorithm 6). The matrix is used as it is sampled. */
#include "buffers.h"
#include "rounding.h"

mldsa_public_key pk;
mldsa_private_key sk;
WORD_ALIGNED uint8_t seed[SEED_BYTES];

void op_keygen(void)
{
    static const WORD_ALIGNED uint8_t dimensions[2] = {K, L};
    struct {
        WORD_ALIGNED uint8_t rho[SEED_BYTES];
        uint8_t secret[DIGEST_BYTES];
        uint8_t key[SEED_BYTES];
    } seeds;
    mldsa_poly s1[L], t, scratch;

    hash_h(&seeds, sizeof seeds, seed, SEED_BYTES, dimensions, sizeof dimensions);
    __builtin_memcpy(pk.rho, seeds.rho, SEED_BYTES);
    __builtin_memcpy(sk.rho, seeds.rho, SEED_BYTES);
    __builtin_memcpy(sk.key, seeds.key, SEED_BYTES);

    for (unsigned column = 0; column < L; column++) {
        mldsa_sample_secret(&s1[column], seeds.secret, column);
        mldsa_pack(sk.s1[column], &s1[column], S_BITS, ETA, -1);
        mldsa_ntt(&s1[column]);
    }

    for (unsigned row = 0; row < K; row++) {
        for (unsigned column = 0; column < L; column++) {
            mldsa_sample_matrix(&scratch, seeds.rho, row, column);
            mldsa_mac(&t, &scratch, &s1[column], column ? &t : NULL);
        }
        mldsa_intt(&t);

        mldsa_sample_secret(&scratch, seeds.secret, L + row);
        mldsa_pack(sk.s2[row], &scratch, S_BITS, ETA, -1);
        for (unsigned j = 0; j < N; j++) {
            const split parts = power2round(lift(centre(t.coeffs[j]) + scratch.coeffs[j]));
            t.coeffs[j] = parts.high;
            scratch.coeffs[j] = parts.low;
        }
        mldsa_pack(pk.t1[row], &t, T1_BITS, 0, 1);
        mldsa_pack(sk.t0[row], &scratch, DROPPED_BITS, 1 << (DROPPED_BITS - 1), -1);
    }
    hash_h(sk.tr, sizeof sk.tr, &pk, sizeof pk, NULL, 0);
}
