/* CKKS symmetric encryption. The ciphertext is (c0, c1 = a) in the NTT domain, one residue a prime. */
#include "primes.h"

/* The host fills and reads these by name. `message` holds the encoded reals. */
WORD_ALIGNED uint8_t key_seed[SEED_BYTES], error_seed[SEED_BYTES], public_seed[SEED_BYTES];
int32_t message[PARAM_DEGREE], secret[PARAM_DEGREE];
uint32_t c0[PRIMES][PARAM_DEGREE], c1[PRIMES][PARAM_DEGREE];

/* The polynomial part: the secret and c1 are given, and the message has its error already. */
void op_encrypt_core(void)
{
    for (unsigned i = 0; i < PRIMES; i++)
        ckks_encrypt_residue(c0[i], c1[i], secret, message, &primes[i], LOG_DEGREE);
}

void op_encrypt(void)
{
    ckks_sample_secret(secret, key_seed, LOG_DEGREE);
    ckks_add_error(message, error_seed, LOG_DEGREE);
    for (unsigned i = 0; i < PRIMES; i++)
        ckks_sample_uniform(c1[i], public_seed, i, primes[i].q, LOG_DEGREE);
    op_encrypt_core();
}
