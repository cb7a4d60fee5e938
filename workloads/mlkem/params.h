/* FIPS 203, tables 2 and 3. */
#ifndef MLKEM_PARAMS_H
#define MLKEM_PARAMS_H

#include "kernels.h"

#define K PARAM_K
#define ETA1 (K == 2 ? 3 : 2)
#define DU (K == 4 ? 11 : 10)
#define DV (K == 4 ? 5 : 4)

typedef struct {
    WORD_ALIGNED uint8_t t[K][POLY_BYTES];
    uint8_t rho[SEED_BYTES];
} encapsulation_key;

typedef struct {
    WORD_ALIGNED uint8_t s[K][POLY_BYTES];
    encapsulation_key ek;
    uint8_t ek_hash[SEED_BYTES];
    uint8_t z[SEED_BYTES];
} decapsulation_key;

typedef struct {
    WORD_ALIGNED uint8_t u[K][32 * DU];
    uint8_t v[32 * DV];
} ciphertext;

#define BYTES_OF(pointer) ((const uint8_t *)(pointer))

#endif
