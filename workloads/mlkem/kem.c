/* ML-KEM (FIPS 203 sections 6 and 7) and, with PARAM_ROUND3, the round-3 Kyber that it grew from.
 * The two differ only in what they hash around K-PKE. */
#include "pke.h"

/* The host fills and reads these by name. */
WORD_ALIGNED uint8_t seed_d[SEED_BYTES], seed_z[SEED_BYTES], seed_m[SEED_BYTES], shared_key[SEED_BYTES];
encapsulation_key ek;
decapsulation_key dk;
ciphertext ct;

/* The two halves of G's output. */
typedef struct {
    WORD_ALIGNED uint8_t first[SEED_BYTES];
    uint8_t second[SEED_BYTES];
} seed_pair;

ALWAYS_INLINE void hash_g(seed_pair *out, const uint8_t *seed, const uint8_t *tail, size_t tail_length)
{
    sponge_hash(SHA3_512, (uint8_t *)out, sizeof *out, seed, SEED_BYTES, tail, tail_length);
}

ALWAYS_INLINE void hash_h(uint8_t *out, const void *in, size_t length)
{
    sponge_hash(SHA3_256, out, SEED_BYTES, in, length, NULL, 0);
}

/* J, which is also Kyber's KDF. */
ALWAYS_INLINE void hash_j(uint8_t *out, const uint8_t *seed, const void *tail, size_t tail_length)
{
    sponge_hash(SHAKE256, out, SEED_BYTES, seed, SEED_BYTES, tail, tail_length);
}

/* Kyber binds its key to the ciphertext. `scratch` holds 32 bytes. */
ALWAYS_INLINE void derive_round3_key(const uint8_t *pre_key, uint8_t *scratch)
{
    hash_h(scratch, &ct, sizeof ct);
    hash_j(shared_key, pre_key, scratch, SEED_BYTES);
}

/* Algorithm 16. */
void op_keygen(void)
{
    static const WORD_ALIGNED uint8_t rank = K;
    workspace work;
    seed_pair rho_sigma;

    hash_g(&rho_sigma, seed_d, &rank, PARAM_ROUND3 ? 0 : 1);
    pke_keygen(&ek, &dk, rho_sigma.first, rho_sigma.second, &work);
    hash_h(dk.ek_hash, &ek, sizeof ek);
    bytes_copy((uint8_t *)&dk.ek, BYTES_OF(&ek), sizeof ek);
    bytes_copy(dk.z, seed_z, SEED_BYTES);
    kernel_sync();
}

/* Algorithm 17. */
void op_encaps(void)
{
    workspace work;
    seed_pair key_coins;
    WORD_ALIGNED uint8_t digest[SEED_BYTES], hashed_m[SEED_BYTES];
    const uint8_t *m = seed_m;

    if (PARAM_ROUND3) {
        hash_h(hashed_m, seed_m, SEED_BYTES);
        m = hashed_m;
    }
    hash_h(digest, &ek, sizeof ek);
    hash_g(&key_coins, m, digest, SEED_BYTES);
    pke_encrypt(&ct, &ek, m, key_coins.second, &work);
    if (PARAM_ROUND3)
        derive_round3_key(key_coins.first, digest);
    else
        bytes_copy(shared_key, key_coins.first, SEED_BYTES);
    kernel_sync();
}

/* Algorithm 18. */
void op_decaps(void)
{
    workspace work;
    seed_pair key_coins;
    ciphertext again;
    WORD_ALIGNED uint8_t m[SEED_BYTES], rejection_key[SEED_BYTES];

    pke_decrypt(m, &dk, &ct, &work);
    if (!PARAM_ROUND3)
        hash_j(rejection_key, dk.z, &ct, sizeof ct);
    hash_g(&key_coins, m, dk.ek_hash, SEED_BYTES);
    pke_encrypt(&again, &dk.ek, m, key_coins.second, &work);
    bytes_replace_if_different(key_coins.first, PARAM_ROUND3 ? dk.z : rejection_key, BYTES_OF(&ct),
                               BYTES_OF(&again), sizeof ct);
    if (PARAM_ROUND3)
        derive_round3_key(key_coins.first, m);
    else
        bytes_copy(shared_key, key_coins.first, SEED_BYTES);
    kernel_sync();
}

/* The input checks are made once for a key, on public data. They are neither timed nor counted as code. */
#ifdef PQDSE_VERIFY

uint32_t key_length, key_is_valid;

/* Section 7.2: the length, and that every coefficient is below q. */
void op_check_encapsulation_key(void)
{
    key_is_valid = key_length == sizeof ek;
    for (unsigned i = 0; i < K; i++) {
        poly t;
        WORD_ALIGNED uint8_t again[POLY_BYTES];
        poly_decode(&t, ek.t[i]);
        poly_encode(again, &t);
        kernel_sync();
        key_is_valid &= __builtin_memcmp(again, ek.t[i], POLY_BYTES) == 0;
    }
}

/* Section 7.3: the length, and the stored hash of the encapsulation key. */
void op_check_decapsulation_key(void)
{
    WORD_ALIGNED uint8_t digest[SEED_BYTES];
    hash_h(digest, &dk.ek, sizeof dk.ek);
    kernel_sync();
    key_is_valid = key_length == sizeof dk && __builtin_memcmp(digest, dk.ek_hash, SEED_BYTES) == 0;
}

#endif
