"""The transforms and the product of FIPS 203, by kyber-py."""

import struct

from kyber_py.polynomials.polynomials import PolynomialRing

from pqdse.check.cases import Case

Q = 3329
RING = PolynomialRing()
# Sums and differences of these grow fastest, in the first layers or in the last.
EXTREMES = {
    "zero": [0] * 256,
    "all q - 1": [Q - 1] * 256,
    "alternate pairs of 0 and q - 1": [0, 0, Q - 1, Q - 1] * 64,
    "halves of q - 1 and 0": [Q - 1] * 128 + [0] * 128,
}


def packed(coefficients):
    return struct.pack("<256H", *(value % Q for value in coefficients))


def cases_of(a, b, **details):
    transformed = RING(list(a)).to_ntt()
    restored = RING(list(a), is_ntt=True).from_ntt()
    product = RING(list(a), is_ntt=True) * RING(list(b), is_ntt=True)
    yield Case("ntt", {"a": packed(a)}, {"a": packed(transformed.coeffs)}, **details)
    yield Case("intt", {"a": packed(a)}, {"a": packed(restored.coeffs)}, **details)
    yield Case("basemul", {"a": packed(a), "b": packed(b)}, {"product": packed(product.coeffs)}, **details)


def cases(parameters, rng):
    yield from cases_of(*([rng.randrange(Q) for _ in range(256)] for _ in range(2)))
    for label, extreme in EXTREMES.items():
        yield from cases_of(extreme, EXTREMES["all q - 1"], role="same_time", label=f"coefficients: {label}")
