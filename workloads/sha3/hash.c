/* One hash of FIPS 202. The lengths are inputs, so that one build serves a whole vector file. */
#include "kernels.h"

#ifndef PARAM_OUTPUT_BYTES
#define PARAM_OUTPUT_BYTES ((200 - PARAM_RATE) / 2)
#endif

WORD_ALIGNED uint8_t message[PARAM_MESSAGE_BYTES ? PARAM_MESSAGE_BYTES : 1], digest[PARAM_OUTPUT_BYTES];
uint32_t message_length, digest_length;

void op_hash(void)
{
    sponge_hash(SPONGE_MODE(PARAM_RATE, PARAM_SUFFIX), digest, digest_length, message, message_length, NULL, 0);
    kernel_sync();
}
