#include "pke.h"

/* Entry (row, column) of the matrix is sampled from rho || column || row. */
#define MATRIX_INDEX(row, column) ((column) | (row) << 8)

ALWAYS_INLINE void sample_in_ntt_domain(poly *r, const uint8_t *seed, unsigned nonce)
{
    poly_sample_noise(r, seed, nonce, ETA1);
    poly_ntt(r);
}

/* Algorithm 13, from line 2. */
void pke_keygen(encapsulation_key *ek, decapsulation_key *dk, const uint8_t *rho, const uint8_t *sigma,
                workspace *work)
{
    poly *s = work->vector, *t = &work->sum;

    for (unsigned i = 0; i < K; i++) {
        sample_in_ntt_domain(&s[i], sigma, i);
        poly_encode(dk->s[i], &s[i]);
    }
    for (unsigned i = 0; i < K; i++) {
        sample_in_ntt_domain(t, sigma, K + i);
        for (unsigned j = 0; j < K - 1; j++)
            poly_mac_sampled(t, rho, MATRIX_INDEX(i, j), &s[j], t);
        poly_encode_product(ek->t[i], t, rho, MATRIX_INDEX(i, K - 1), &s[K - 1]);
    }
    bytes_copy(ek->rho, rho, SEED_BYTES);
}

/* Algorithm 14. */
void pke_encrypt(ciphertext *c, const encapsulation_key *ek, const uint8_t *m, const uint8_t *r,
                 workspace *work)
{
    poly *y = work->vector, *sum = &work->sum;

    for (unsigned i = 0; i < K; i++)
        sample_in_ntt_domain(&y[i], r, i);
    for (unsigned i = 0; i < K; i++) {
        for (unsigned j = 0; j < K; j++)
            poly_mac_sampled(sum, ek->rho, MATRIX_INDEX(j, i), &y[j], j ? sum : NULL);
        poly_intt(sum);
        poly_compress_noisy(c->u[i], sum, DU, r, K + i, NULL);
    }

    for (unsigned j = 0; j < K; j++)
        poly_mac_encoded(sum, ek->t[j], &y[j], j ? sum : NULL);
    poly_intt(sum);
    poly_compress_noisy(c->v, sum, DV, r, 2 * K, m);
}

/* Algorithm 15. */
void pke_decrypt(uint8_t *m, const decapsulation_key *dk, const ciphertext *c, workspace *work)
{
    poly *u = work->vector, *sum = &work->sum;

    for (unsigned j = 0; j < K; j++) {
        poly_decompress(&u[j], c->u[j], DU);
        poly_ntt(&u[j]);
        poly_mac_encoded(sum, dk->s[j], &u[j], j ? sum : NULL);
    }
    poly_intt(sum);
    poly_recover_message(m, c->v, DV, sum);
}
