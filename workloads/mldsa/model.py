"""ML-DSA by dilithium-py, and its ACVP files."""

import copy
import re

from pqdse.check.cases import Case, Skip, VectorCase, word

NAME = re.compile(r"ml[-_ ]?dsa[-_ ]?(44|65|87)(?!\d)", re.IGNORECASE)
LEVELS = {4: "44", 6: "65", 8: "87"}
SIZES = {
    "44": {"pk": 1312, "sk": 2560, "signature": 2420},
    "65": {"pk": 1952, "sk": 4032, "signature": 3309},
    "87": {"pk": 2592, "sk": 4896, "signature": 4627},
}
# Signing repeats until a candidate passes, so one message says little about its cost.
SIGNATURES_PER_SAMPLE = 4


def formatted(message, context=b""):
    """M' of FIPS 204, Algorithm 2."""
    return bytes([0, len(context)]) + context + message


def message_inputs(message):
    return {"message": message, "message_length": word(len(message))}


def keygen_case(seed, pk, sk):
    return Case("keygen", {"seed": seed}, {"pk": pk, "sk": sk})


def sign_case(sk, message, signature, rnd=bytes(32), attempts=None):
    expected = {"signature": signature} | ({} if attempts is None else {"attempts": word(attempts)})
    return Case("sign", {"sk": sk, "rnd": rnd} | message_inputs(message), expected, attempts=attempts)


def verify_case(pk, message, signature, valid):
    inputs = {"pk": pk, "signature": signature} | message_inputs(message)
    # A malformed signature is refused before any hashing, and may leave an accelerator idle.
    details = {} if valid else {"role": "extra", "label": "an invalid signature"}
    return Case("verify", inputs, {"accepted": word(valid)}, **details)


def sign_and_count(scheme, sk, message):
    """The deterministic signature, and the number of masks that dilithium-py drew for it."""
    counting, masks = copy.copy(scheme), []

    def expand_mask(*arguments):
        masks.append(scheme._expand_mask_vector(*arguments))
        return masks[-1]

    counting._expand_mask_vector = expand_mask
    return counting.sign(sk, message, deterministic=True), len(masks)


def cases(parameters, rng):
    from dilithium_py import ml_dsa

    scheme = getattr(ml_dsa, f"ML_DSA_{LEVELS[parameters['k']]}")
    seed = rng.randbytes(32)
    pk, sk = scheme.key_derive(seed)
    yield keygen_case(seed, pk, sk)

    for _ in range(SIGNATURES_PER_SAMPLE):
        message = rng.randbytes(parameters["message_bytes"])
        signature, attempts = sign_and_count(scheme, sk, message)
        yield sign_case(sk, formatted(message), signature, attempts=attempts)
    yield verify_case(pk, formatted(message), signature, True)

    forged = bytes([signature[0] ^ 1]) + signature[1:]
    yield verify_case(pk, formatted(message), forged, scheme.verify(pk, message, forged))


def read_vector(vector):
    is_acvp = vector.get("testGroups") is not None
    titles = [str(vector.get("parameterSet"))] if is_acvp else vector.titles
    name = next(filter(None, map(NAME.search, titles)), None)
    if name is None:
        return None
    if not is_acvp:
        return Skip("ML-DSA is read from ACVP files only")

    def sized(field):
        return vector.hex(field, length=SIZES[name[1]][field])

    workload, mode = f"mldsa{name[1]}", vector.text("mode").lower()
    if mode == "keygen":
        return VectorCase(workload, keygen_case(vector.hex("seed", length=32), sized("pk"), sized("sk")))
    if mode not in ("siggen", "sigver"):
        return Skip(f"ML-DSA has no mode '{mode}'")
    if vector.get("externalMu") is not None and vector.flag("externalMu"):
        return Skip("ML-DSA with an external mu is not a workload")
    if str(vector.get("preHash")).lower() == "prehash":
        return Skip("HashML-DSA is not a workload")

    message = vector.hex("message")
    if str(vector.get("signatureInterface")).lower() == "external":
        context = vector.hex("context") if vector.get("context") else b""
        if len(context) > 255:
            raise vector.error(f"context has {len(context)} bytes, and may have at most 255")
        message = formatted(message, context)

    if mode == "siggen":
        rnd = bytes(32) if vector.flag("deterministic") else vector.hex("rnd", length=32)
        case = sign_case(sized("sk"), message, sized("signature"), rnd)
    else:
        valid = vector.flag("testPassed")
        if not valid and len(vector.hex("signature")) != SIZES[name[1]]["signature"]:
            return Skip("a signature of the wrong length does not fit the firmware's buffer")
        case = verify_case(sized("pk"), message, sized("signature"), valid)
    return VectorCase(workload, case, {"message_bytes": len(message)})
