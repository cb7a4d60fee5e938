/* ML-DSA.Verify_internal (FIPS 204, Algorithm 8). All its data is public. */
#include "buffers.h"
#include "rounding.h"

uint32_t accepted;

/* The checks of HintBitUnpack (Algorithm 21), which leave each hint one encoding. */
static int is_well_formed(const mldsa_hint *hint)
{
    unsigned start = 0;
    for (unsigned row = 0; row < K; row++) {
        const unsigned end = hint->row_ends[row];
        if (end < start || end > OMEGA)
            return 0;
        for (unsigned i = start + 1; i < end; i++) {
            if (hint->places[i - 1] >= hint->places[i])
                return 0;
        }
        start = end;
    }
    for (unsigned i = start; i < OMEGA; i++) {
        if (hint->places[i])
            return 0;
    }
    return 1;
}

static int is_short(const mldsa_poly *z)
{
    int32_t margins = 0;
    for (unsigned j = 0; j < N; j++)
        margins |= margin(z->coeffs[j], GAMMA1 - BETA);
    return margins >= 0;
}

/* Algorithm 40 on one row. */
static void use_hint(mldsa_poly *w1, const mldsa_poly *w, const mldsa_hint *hint, unsigned row)
{
    for (unsigned j = 0; j < N; j++)
        w1->coeffs[j] = decompose(w->coeffs[j]).high;
    for (unsigned i = row ? hint->row_ends[row - 1] : 0; i < hint->row_ends[row]; i++) {
        const split parts = decompose(w->coeffs[hint->places[i]]);
        w1->coeffs[hint->places[i]] = (parts.high + (parts.low > 0 ? 1 : HIGH_VALUES - 1)) % HIGH_VALUES;
    }
}

void op_verify(void)
{
    WORD_ALIGNED uint8_t tr[DIGEST_BYTES], mu[DIGEST_BYTES], challenge[CHALLENGE_BYTES];
    WORD_ALIGNED uint8_t w1[K][PACKED_BYTES(W1_BITS)];
    mldsa_poly z[L], c, w, scratch;

    accepted = 0;
    if (!is_well_formed(&signature.hint))
        return;
    for (unsigned column = 0; column < L; column++) {
        mldsa_unpack(&z[column], signature.z[column], Z_BITS, GAMMA1, -1);
        if (!is_short(&z[column]))
            return;
        mldsa_ntt(&z[column]);
    }
    mldsa_sample_challenge(&c, signature.challenge);
    mldsa_ntt(&c);

    for (unsigned row = 0; row < K; row++) {
        mldsa_unpack(&scratch, pk.t1[row], T1_BITS, 0, -(1 << DROPPED_BITS));
        mldsa_ntt(&scratch);
        mldsa_mac(&w, &c, &scratch, NULL);
        for (unsigned column = 0; column < L; column++) {
            mldsa_sample_matrix(&scratch, pk.rho, row, column);
            mldsa_mac(&w, &scratch, &z[column], &w);
        }
        mldsa_intt(&w);
        use_hint(&scratch, &w, &signature.hint, row);
        mldsa_pack(w1[row], &scratch, W1_BITS, 0, 1);
    }

    hash_h(tr, sizeof tr, &pk, sizeof pk, NULL, 0);
    hash_h(mu, sizeof mu, tr, sizeof tr, message, message_length);
    hash_h(challenge, sizeof challenge, mu, sizeof mu, w1, sizeof w1);
    accepted = __builtin_memcmp(challenge, signature.challenge, sizeof challenge) == 0;
}
