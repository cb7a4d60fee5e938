/* The samplers of FIPS 204 section 7.3. A branch here shows only whether a candidate was rejected,
 * which says nothing about those that were kept. */
#include "params.h"

/* Starts the stream of seed || nonce, with a two-byte nonce. */
__attribute__((unused)) static void start(sponge *xof, sponge_mode mode, const uint8_t *seed, size_t length,
                                          unsigned nonce)
{
    const WORD_ALIGNED uint8_t tail[2] = {(uint8_t)nonce, (uint8_t)(nonce >> 8)};
    sponge_init(xof, mode);
    sponge_absorb(xof, seed, length);
    sponge_absorb(xof, tail, sizeof tail);
    sponge_finish(xof);
}

#ifndef PQDSE_HW_MLDSA_SAMPLE_MATRIX
KERNEL void mldsa_sample_matrix(mldsa_poly *r, const uint8_t *rho, unsigned row, unsigned column)
{
    word block[SPONGE_RATE(SHAKE128) / 4];
    int32_t *out = r->coeffs;
    sponge xof;

    start(&xof, SHAKE128, rho, SEED_BYTES, row << 8 | column);
    while (out != r->coeffs + N) {
        sponge_squeeze(&xof, (uint8_t *)block, sizeof block);
        for (const word *in = block; in != block + sizeof block / 4 && out != r->coeffs + N; in += 3) {
            const uint32_t triples[4] = {in[0], in[0] >> 24 | in[1] << 8, in[1] >> 16 | in[2] << 16, in[2] >> 8};
            UNROLL(4)
            for (unsigned i = 0; i < 4; i++) {
                const int32_t candidate = (int32_t)(triples[i] & 0x7fffff);
                if (candidate < Q && out != r->coeffs + N)
                    *out++ = candidate;
            }
        }
    }
    sponge_release(&xof);
}
#endif

#ifndef PQDSE_HW_MLDSA_SAMPLE_SECRET
KERNEL void mldsa_sample_secret(mldsa_poly *r, const uint8_t *seed, unsigned nonce)
{
    word block[SPONGE_RATE(SHAKE256) / 4];
    int32_t *out = r->coeffs;
    sponge xof;

    start(&xof, SHAKE256, seed, DIGEST_BYTES, nonce);
    while (out != r->coeffs + N) {
        sponge_squeeze(&xof, (uint8_t *)block, sizeof block);
        for (const word *in = block; in != block + sizeof block / 4 && out != r->coeffs + N; in++) {
            UNROLL(8)
            for (unsigned shift = 0; shift < 32; shift += 4) {
                /* Algorithm 15. Below 15, 13 b / 64 rounds down to the same as b / 5. */
                const int32_t b = (int32_t)(*in >> shift & 15);
                if (b < (ETA == 2 ? 15 : 9) && out != r->coeffs + N)
                    *out++ = ETA - (ETA == 2 ? b - 5 * (13 * b >> 6) : b);
            }
        }
    }
    sponge_release(&xof);
}
#endif

#ifndef PQDSE_HW_MLDSA_SAMPLE_MASK
KERNEL void mldsa_sample_mask(mldsa_poly *r, const uint8_t *seed, unsigned nonce)
{
    WORD_ALIGNED uint8_t bytes[PACKED_BYTES(Z_BITS)];
    sponge xof;

    start(&xof, SHAKE256, seed, DIGEST_BYTES, nonce);
    sponge_squeeze(&xof, bytes, sizeof bytes);
    sponge_release(&xof);
    mldsa_unpack(r, bytes, Z_BITS, GAMMA1, -1);
}
#endif

#ifndef PQDSE_HW_MLDSA_SAMPLE_CHALLENGE
KERNEL void mldsa_sample_challenge(mldsa_poly *r, const uint8_t *seed)
{
    WORD_ALIGNED uint8_t signs[8], block[SPONGE_RATE(SHAKE256) - sizeof signs];
    unsigned used = sizeof block;
    sponge xof;

    sponge_init(&xof, SHAKE256);
    sponge_absorb(&xof, seed, CHALLENGE_BYTES);
    sponge_finish(&xof);
    sponge_squeeze(&xof, signs, sizeof signs);
    *r = (mldsa_poly){{0}};
    for (unsigned n = 0; n < TAU; n++) {
        const unsigned i = N - TAU + n;
        unsigned j;
        do {
            if (used == sizeof block) {
                sponge_squeeze(&xof, block, sizeof block);
                used = 0;
            }
            j = block[used++];
        } while (j > i);
        r->coeffs[i] = r->coeffs[j];
        r->coeffs[j] = 1 - 2 * (signs[n / 8] >> n % 8 & 1);
    }
    sponge_release(&xof);
}
#endif
