/* The rest of string.h, and the 64-bit helpers that compilers call on RV32. */
#include <stdint.h>
#include <string.h>

void *memmove(void *to, const void *from, size_t bytes) {
  /* volatile keeps the compiler from turning these loops into a call to this function. */
  volatile uint8_t *out = to;
  const uint8_t *in = from;
  uintptr_t distance = (uintptr_t)to - (uintptr_t)from;
  if (distance < bytes) {
    while (bytes--) out[bytes] = in[bytes];
  } else if (-distance < bytes) {
    for (size_t i = 0; i < bytes; i++) out[i] = in[i];
  } else {
    memcpy(to, from, bytes);
  }
  return to;
}

int memcmp(const void *left, const void *right, size_t bytes) {
  const uint8_t *a = left, *b = right;
  for (size_t i = 0; i < bytes; i++) {
    if (a[i] != b[i]) return a[i] - b[i];
  }
  return 0;
}

size_t strlen(const char *text) {
  const volatile char *end = text;
  while (*end) end++;
  return (size_t)(end - text);
}

typedef union {
  uint64_t whole;
  struct {
    uint32_t low, high;
  };
} halves;

static inline uint64_t join(uint32_t high, uint32_t low) { return (halves){.low = low, .high = high}.whole; }

/* The shifts branch on the amount, never on the value. Shifting twice keeps an amount of 0 defined. */
uint64_t __ashldi3(uint64_t value, int amount) {
  halves x = {value};
  if (amount >= 32) return join(x.low << (amount - 32), 0);
  return join(x.high << amount | x.low >> 1 >> (31 - amount), x.low << amount);
}

uint64_t __lshrdi3(uint64_t value, int amount) {
  halves x = {value};
  if (amount >= 32) return x.high >> (amount - 32);
  return join(x.high >> amount, x.low >> amount | x.high << 1 << (31 - amount));
}

int64_t __ashrdi3(int64_t value, int amount) {
  uint64_t sign = value < 0 ? UINT64_MAX : 0;
  return (int64_t)(__lshrdi3((uint64_t)value ^ sign, amount) ^ sign);
}

/* One step of long division in base 2^16: the next digit of the quotient, leaving the remainder.
 * The divisor's top bit is set, so the estimate from its upper half is at most 2 too large. */
static uint32_t divide_digit(uint32_t *remainder, uint32_t digit, uint32_t divisor) {
  uint32_t estimate = *remainder / (divisor >> 16);
  int64_t rest = (int64_t)(join(*remainder >> 16, *remainder << 16 | digit) - (uint64_t)estimate * divisor);
  for (; rest < 0; rest += divisor) estimate--;
  *remainder = (uint32_t)rest;
  return estimate;
}

/* Not constant-time, like the core's own divider. */
uint64_t __udivdi3(uint64_t dividend, uint64_t divisor) {
  halves n = {dividend}, d = {divisor};
  if (d.high) {
    uint64_t rest = n.high;
    for (int bit = 0; bit < 32; bit++) {
      rest = rest << 1 | n.low >> 31;
      n.low <<= 1;
      if (rest >= divisor) rest -= divisor, n.low |= 1;
    }
    return n.low;
  }
  if (!n.high || !d.low) return n.low / d.low;
  uint32_t top = n.high < d.low ? 0 : n.high / d.low;
  n.high -= top * d.low;
  int shift = 0;
  for (int step = 16; step; step >>= 1) {
    if (!(d.low >> (32 - step))) d.low <<= step, shift += step;
  }
  n.whole = __ashldi3(n.whole, shift);
  uint32_t remainder = n.high;
  uint32_t upper = divide_digit(&remainder, n.low >> 16, d.low);
  return join(top, upper << 16 | divide_digit(&remainder, n.low & 0xffff, d.low));
}

uint64_t __umoddi3(uint64_t dividend, uint64_t divisor) {
  return dividend - __udivdi3(dividend, divisor) * divisor;
}

static uint64_t magnitude(int64_t value) { return value < 0 ? -(uint64_t)value : (uint64_t)value; }

int64_t __divdi3(int64_t dividend, int64_t divisor) {
  uint64_t quotient = __udivdi3(magnitude(dividend), magnitude(divisor));
  return (int64_t)((dividend < 0) != (divisor < 0) ? -quotient : quotient);
}

int64_t __moddi3(int64_t dividend, int64_t divisor) {
  uint64_t remainder = __umoddi3(magnitude(dividend), magnitude(divisor));
  return (int64_t)(dividend < 0 ? -remainder : remainder);
}
