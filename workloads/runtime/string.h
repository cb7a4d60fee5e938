/* The part of the C library that the runtime supplies. */
#ifndef PQDSE_STRING_H
#define PQDSE_STRING_H

#include <stddef.h>

void *memcpy(void *restrict to, const void *restrict from, size_t bytes);
void *memmove(void *to, const void *from, size_t bytes);
void *memset(void *to, int value, size_t bytes);
int memcmp(const void *left, const void *right, size_t bytes); /* not constant-time */
size_t strlen(const char *text);

/* A freestanding build would otherwise call the library even for four bytes. */
#define memcpy(to, from, bytes) __builtin_memcpy(to, from, bytes)
#define memset(to, value, bytes) __builtin_memset(to, value, bytes)

#endif
