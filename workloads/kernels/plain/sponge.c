/* The sponge construction, FIPS 202 section 4, on a little-endian machine. */
#include "kernels.h"

#ifndef PQDSE_HW_SPONGE_INIT

/* How many of the bytes can go a word at a time. */
ALWAYS_INLINE size_t whole_words(const void *a, const void *b, size_t length)
{
    return ((uintptr_t)a | (uintptr_t)b) % 4 ? 0 : length & ~(size_t)3;
}

ALWAYS_INLINE void xor_bytes(uint8_t *to, const uint8_t *from, size_t length)
{
    const uint8_t *end = from + length, *words_end = from + whole_words(to, from, length);
    UNROLL(4)
    for (; from != words_end; from += 4, to += 4)
        *(word *)to ^= *(const word *)from;
    while (from != end)
        *to++ ^= *from++;
}

ALWAYS_INLINE void copy_bytes(uint8_t *to, const uint8_t *from, size_t length)
{
    const uint8_t *end = from + length, *words_end = from + whole_words(to, from, length);
    UNROLL(4)
    for (; from != words_end; from += 4, to += 4)
        *(word *)to = *(const word *)from;
    while (from != end)
        *to++ = *from++;
}

ALWAYS_INLINE uint8_t *state_bytes(sponge *s)
{
    return (uint8_t *)s->state.words;
}

/* Permutes if the block is used up, and returns how many of `wanted` bytes it has room for. */
ALWAYS_INLINE size_t make_room(sponge *s, size_t wanted)
{
    if (s->position == SPONGE_RATE(s->mode)) {
        keccak_f1600(&s->state);
        s->position = 0;
    }
    size_t room = SPONGE_RATE(s->mode) - s->position;
    return wanted < room ? wanted : room;
}

PLAIN_KERNEL void sponge_init(sponge *s, sponge_mode mode)
{
    UNROLL(KECCAK_WORDS)
    for (unsigned i = 0; i < KECCAK_WORDS; i++)
        s->state.words[i] = 0;
    s->mode = mode;
    s->position = 0;
}

PLAIN_KERNEL void sponge_absorb(sponge *s, const uint8_t *in, size_t length)
{
    while (length) {
        size_t count = make_room(s, length);
        xor_bytes(state_bytes(s) + s->position, in, count);
        s->position += count;
        in += count;
        length -= count;
    }
}

PLAIN_KERNEL void sponge_finish(sponge *s)
{
    make_room(s, 1);
    state_bytes(s)[s->position] ^= SPONGE_SUFFIX(s->mode);
    s->position = SPONGE_RATE(s->mode);
    state_bytes(s)[s->position - 1] ^= 0x80;
}

PLAIN_KERNEL void sponge_squeeze(sponge *s, uint8_t *out, size_t length)
{
    while (length) {
        size_t count = make_room(s, length);
        copy_bytes(out, state_bytes(s) + s->position, count);
        s->position += count;
        out += count;
        length -= count;
    }
}

PLAIN_KERNEL void sponge_release(sponge *s)
{
    (void)s;
}

#endif

#ifndef PQDSE_HW_SPONGE_HASH
PLAIN_KERNEL void sponge_hash(sponge_mode mode, uint8_t *out, size_t out_length, const uint8_t *head,
                              size_t head_length, const uint8_t *tail, size_t tail_length)
{
    sponge s;
    sponge_init(&s, mode);
    sponge_absorb(&s, head, head_length);
    if (tail_length)
        sponge_absorb(&s, tail, tail_length);
    sponge_finish(&s);
    sponge_squeeze(&s, out, out_length);
    sponge_release(&s);
}
#endif
