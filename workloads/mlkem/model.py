"""ML-KEM and round-3 Kyber by kyber-py, and their vector files."""

import copy
import re

from pqdse.check.cases import Case, Skip, VectorCase, word

NAME = re.compile(r"(ml[-_ ]?kem|kyber)[-_ ]?(512|768|1024)(?!\d)", re.IGNORECASE)
CIPHERTEXT_BYTES = {2: 768, 3: 1088, 4: 1568}


def reference(parameters, *seeds):
    """kyber-py's implementation, drawing these seeds in place of random bytes."""
    from kyber_py import kyber, ml_kem

    level = 256 * parameters["k"]
    scheme = getattr(kyber, f"Kyber{level}") if parameters["round3"] else getattr(ml_kem, f"ML_KEM_{level}")
    scheme, remaining = copy.copy(scheme), iter(seeds)
    scheme.random_bytes = lambda length: next(remaining)
    return scheme


def keygen_case(d, z, ek, dk):
    return Case("keygen", {"seed_d": d, "seed_z": z}, {"ek": ek, "dk": dk})


def encaps_case(ek, m, c, key):
    return Case("encaps", {"ek": ek, "seed_m": m}, {"ct": c, "shared_key": key})


def decaps_case(dk, c, key, **details):
    return Case("decaps", {"dk": dk, "ct": c}, {"shared_key": key}, **details)


def cases(parameters, rng):
    d, z, m = (rng.randbytes(32) for _ in range(3))
    scheme = reference(parameters, d, z, m)
    ek, dk = scheme.keygen()
    key, c = scheme.encaps(ek)
    yield keygen_case(d, z, ek, dk)
    yield encaps_case(ek, m, c, key)
    yield decaps_case(dk, c, key)

    # A coefficient's lowest bit leaves the message as it was, so the re-encryption differs in that bit alone.
    # One such bit in u and one at the end of v catch a comparison that covers only a part.
    k = parameters["k"]
    u_bits, v_bits = (11, 5) if k == 4 else (10, 4)
    for bit in (u_bits * rng.randrange(256 * k), 8 * len(c) - v_bits):
        invalid = (int.from_bytes(c, "little") ^ 1 << bit).to_bytes(len(c), "little")
        rejected = scheme.decaps(dk, invalid)
        yield decaps_case(dk, invalid, rejected, role="same_time", label="an invalid ciphertext")

    # Other secrets behind the same public key, whose matrix takes the same time to sample.
    _, other = reference(parameters, rng.randbytes(32), rng.randbytes(32)).keygen()
    other = other[: 384 * k] + dk[384 * k : -32] + other[-32:]
    yield decaps_case(other, c, scheme.decaps(other, c), role="same_time", label="another secret key")


def key_check_case(vector, kind, symbol, size):
    key = vector.hex(symbol)
    inputs = {symbol: key[:size].ljust(size, b"\0"), "key_length": word(len(key))}
    return Case(f"check_{kind}_key", inputs, {"key_is_valid": word(vector.flag("testPassed"))})


def read_vector(vector):
    is_acvp = vector.get("testGroups") is not None
    titles = [str(vector.get("parameterSet"))] if is_acvp else vector.titles
    name = next(filter(None, map(NAME.search, titles)), None)
    if name is None:
        return None
    k = int(name[2]) // 256
    ek_size, dk_size, c_size = 384 * k + 32, 768 * k + 96, CIPHERTEXT_BYTES[k]
    if any("90s" in title for title in titles):
        return Skip("Kyber-90s is not a workload")

    # A .rsp file of the submission derives its seeds with AES, so only its decapsulation can be run.
    function = vector.text("function", "mode").lower() if is_acvp else "decapsulation"
    if function == "keygen":
        seeds = vector.hex("d", length=32), vector.hex("z", length=32)
        case = keygen_case(*seeds, vector.hex("ek", length=ek_size), vector.hex("dk", length=dk_size))
    elif function == "encapsulation":
        inputs = vector.hex("ek", length=ek_size), vector.hex("m", length=32)
        case = encaps_case(*inputs, vector.hex("c", length=c_size), vector.hex("k", length=32))
    elif function == "decapsulation":
        if vector.get("dk", "sk") is None and vector.get("d") is not None:
            return Skip("the decapsulation key is given only as its seed")
        inputs = vector.hex("dk", "sk", length=dk_size), vector.hex("c", "ct", length=c_size)
        case = decaps_case(*inputs, vector.hex("k", "ss", length=32))
    elif function == "encapsulationkeycheck":
        case = key_check_case(vector, "encapsulation", "ek", ek_size)
    elif function == "decapsulationkeycheck":
        case = key_check_case(vector, "decapsulation", "dk", dk_size)
    else:
        raise vector.error(f"ML-KEM has no function '{function}'")
    return VectorCase(name[0], case)
