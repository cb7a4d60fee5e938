/* The host fills and reads these by name. */
#ifndef MLDSA_BUFFERS_H
#define MLDSA_BUFFERS_H

#include "params.h"

/* `message` holds M', in which two bytes for the domain and the empty context come first. */
#define MESSAGE_CAPACITY (2 + PARAM_MESSAGE_BYTES)

extern mldsa_public_key pk;
extern mldsa_private_key sk;
extern mldsa_signature signature;
extern WORD_ALIGNED uint8_t seed[SEED_BYTES], rnd[SEED_BYTES], message[MESSAGE_CAPACITY];
extern uint32_t message_length, attempts, accepted;

/* The function H of FIPS 204, on head || tail. */
ALWAYS_INLINE void hash_h(void *out, size_t out_length, const void *head, size_t head_length, const void *tail,
                          size_t tail_length)
{
    sponge_hash(SHAKE256, out, out_length, head, head_length, tail, tail_length);
    kernel_sync();
}

#endif
