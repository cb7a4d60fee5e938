/* K-PKE, FIPS 203 section 5. These only queue kernels: the caller owns every buffer, and syncs. */
#ifndef MLKEM_PKE_H
#define MLKEM_PKE_H

#include "params.h"

/* The matrix is never stored: each entry is multiplied as it is sampled. */
typedef struct {
    poly vector[K];
    poly sum;
} workspace;

void pke_keygen(encapsulation_key *ek, decapsulation_key *dk, const uint8_t *rho, const uint8_t *sigma,
                workspace *work);
void pke_encrypt(ciphertext *c, const encapsulation_key *ek, const uint8_t *m, const uint8_t *r,
                 workspace *work);
void pke_decrypt(uint8_t *m, const decapsulation_key *dk, const ciphertext *c, workspace *work);

#endif
