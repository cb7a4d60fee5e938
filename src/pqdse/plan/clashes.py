"""Why some accelerators cannot share a design. Addresses never clash: the SoC assigns them."""

from collections.abc import Sequence
from itertools import combinations

from pqdse.design import Unit


def _encodings(unit: Unit) -> set[tuple[int, int]]:
    return {(claim.opcode, funct3) for claim in unit.instructions for funct3 in claim.funct3}


def find_clash(units: Sequence[Unit]) -> str | None:
    for first, second in combinations(units, 2):
        pair = f"{first.label} and {second.label}"
        if kernels := sorted(set(first.kernels) & set(second.kernels)):
            return f"{pair} both provide {', '.join(kernels)}. Put them in separate designs."
        if encodings := sorted(_encodings(first) & _encodings(second)):
            opcode, funct3 = encodings[0]
            return f"{pair} both claim opcode {opcode:#04x} with funct3 {funct3}. Give one another encoding."
        texts = {file.name: file.text for file in first.rtl}
        if names := [file.name for file in second.rtl if texts.get(file.name, file.text) != file.text]:
            return f"{pair} each have a different {names[0]}. Rename one file and its modules."
    return None
