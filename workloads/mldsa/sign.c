/* ML-DSA.Sign_internal (FIPS 204, Algorithm 7). It is deterministic while `rnd` is zero.
 *
 * The time shows how many attempts were made, which polynomial ended each, and the hint. None of
 * these tells of s1 or s2; nor does a challenge. No other branch or address depends on the data.
 */
#include "buffers.h"
#include "rounding.h"

mldsa_signature signature;
WORD_ALIGNED uint8_t rnd[SEED_BYTES], message[MESSAGE_CAPACITY];
uint32_t message_length, attempts;

/* In the NTT domain. */
typedef struct {
    mldsa_poly a[K][L], s1[L], s2[K], t0[K];
} expanded_key;

/* y becomes z, and w becomes w - c s2. */
typedef struct {
    mldsa_poly y[L], w[K], c, scratch;
} attempt;

static void expand(expanded_key *key)
{
    for (unsigned column = 0; column < L; column++) {
        mldsa_unpack(&key->s1[column], sk.s1[column], S_BITS, ETA, -1);
        mldsa_ntt(&key->s1[column]);
    }
    for (unsigned row = 0; row < K; row++) {
        mldsa_unpack(&key->s2[row], sk.s2[row], S_BITS, ETA, -1);
        mldsa_ntt(&key->s2[row]);
        mldsa_unpack(&key->t0[row], sk.t0[row], DROPPED_BITS, 1 << (DROPPED_BITS - 1), -1);
        mldsa_ntt(&key->t0[row]);
        for (unsigned column = 0; column < L; column++)
            mldsa_sample_matrix(&key->a[row][column], sk.rho, row, column);
    }
}

/* Samples y, and derives w = A y and the challenge. */
static void commit(attempt *now, const expanded_key *key, const uint8_t *mu, const uint8_t *mask_seed,
                   unsigned kappa)
{
    WORD_ALIGNED uint8_t w1[K][PACKED_BYTES(W1_BITS)];

    for (unsigned column = 0; column < L; column++) {
        mldsa_sample_mask(&now->y[column], mask_seed, kappa + column);
        now->scratch = now->y[column];
        mldsa_ntt(&now->scratch);
        for (unsigned row = 0; row < K; row++)
            mldsa_mac(&now->w[row], &key->a[row][column], &now->scratch, column ? &now->w[row] : NULL);
    }
    for (unsigned row = 0; row < K; row++) {
        mldsa_intt(&now->w[row]);
        for (unsigned j = 0; j < N; j++)
            now->scratch.coeffs[j] = decompose(now->w[row].coeffs[j]).high;
        mldsa_pack(w1[row], &now->scratch, W1_BITS, 0, 1);
    }
    hash_h(signature.challenge, CHALLENGE_BYTES, mu, DIGEST_BYTES, w1, sizeof w1);
    mldsa_sample_challenge(&now->c, signature.challenge);
    mldsa_ntt(&now->c);
}

/* The coefficients of c times a secret, in [0, q). */
static const int32_t *times_challenge(attempt *now, const mldsa_poly *secret)
{
    mldsa_mac(&now->scratch, &now->c, secret, NULL);
    mldsa_intt(&now->scratch);
    return now->scratch.coeffs;
}

static int subtract_and_check_low_bits(attempt *now, const expanded_key *key)
{
    for (unsigned row = 0; row < K; row++) {
        const int32_t *cs2 = times_challenge(now, &key->s2[row]);
        int32_t *w = now->w[row].coeffs, margins = 0;
        for (unsigned j = 0; j < N; j++) {
            w[j] = lift(w[j] - cs2[j]);
            margins |= margin(decompose(w[j]).low, GAMMA2 - BETA);
        }
        if (margins < 0)
            return 0;
    }
    return 1;
}

static int respond_and_check_norm(attempt *now, const expanded_key *key)
{
    for (unsigned column = 0; column < L; column++) {
        const int32_t *cs1 = times_challenge(now, &key->s1[column]);
        int32_t *z = now->y[column].coeffs, margins = 0;
        for (unsigned j = 0; j < N; j++) {
            z[j] += centre(cs1[j]);
            margins |= margin(z[j], GAMMA1 - BETA);
        }
        if (margins < 0)
            return 0;
    }
    return 1;
}

/* MakeHint and HintBitPack (Algorithms 39 and 20). */
static int make_and_check_hint(attempt *now, const expanded_key *key)
{
    unsigned ones = 0;

    signature.hint = (mldsa_hint){{0}, {0}};
    for (unsigned row = 0; row < K; row++) {
        const int32_t *ct0 = times_challenge(now, &key->t0[row]), *w = now->w[row].coeffs;
        int32_t margins = 0;
        for (unsigned j = 0; j < N; j++)
            margins |= margin(centre(ct0[j]), GAMMA2);
        if (margins < 0)
            return 0;
        for (unsigned j = 0; j < N; j++) {
            if (decompose(lift(w[j] + ct0[j] - Q)).high != decompose(w[j]).high) {
                if (ones == OMEGA)
                    return 0;
                signature.hint.places[ones++] = (uint8_t)j;
            }
        }
        signature.hint.row_ends[row] = (uint8_t)ones;
    }
    return 1;
}

void op_sign(void)
{
    struct {
        WORD_ALIGNED uint8_t rnd[SEED_BYTES];
        uint8_t mu[DIGEST_BYTES];
    } tail;
    WORD_ALIGNED uint8_t mask_seed[DIGEST_BYTES];
    expanded_key key;
    attempt now;

    expand(&key);
    __builtin_memcpy(tail.rnd, rnd, SEED_BYTES);
    hash_h(tail.mu, DIGEST_BYTES, sk.tr, sizeof sk.tr, message, message_length);
    hash_h(mask_seed, sizeof mask_seed, sk.key, sizeof sk.key, &tail, sizeof tail);

    /* The low bits are checked first because they fail most often. */
    attempts = 0;
    do {
        commit(&now, &key, tail.mu, mask_seed, L * attempts++);
    } while (!(subtract_and_check_low_bits(&now, &key) && respond_and_check_norm(&now, &key) &&
               make_and_check_hint(&now, &key)));

    for (unsigned column = 0; column < L; column++)
        mldsa_pack(signature.z[column], &now.y[column], Z_BITS, GAMMA1, -1);
}
