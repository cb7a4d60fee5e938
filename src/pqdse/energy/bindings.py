"""Ties a circuit to what surrounds it: the recorded ports, and its SRAM macros."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pqdse.energy.cells import UnsupportedNetlistError
from pqdse.energy.circuit import Circuit, item
from pqdse.errors import ToolError
from pqdse.implement.macros import PORT_PREFIX
from pqdse.simulate.wrapper import WORD_BITS, RecordedPort

# An OBI output means something only while these signals of its port are high.
QUALIFIERS = {"addr": ("req",), "we": ("req",), "be": ("req",), "wdata": ("req", "we"), "gnt": ("req",)}
READ_HANDSHAKE = ("req", "gnt", "we", "rvalid")


def traffic_span(ports: Sequence[RecordedPort]) -> tuple[int, int]:
    """The first word of a block's ports in the simulator's record, and their number of words."""
    bits = sum(port.width for port in ports)
    return ports[0].offset // WORD_BITS, -(-bits // WORD_BITS)


def port_items(circuit: Circuit, ports: Sequence[RecordedPort]) -> Iterator[str]:
    first_bit = {re.sub(r"_[io]$", "", port.name): port.offset - ports[0].offset for port in ports}
    for port, (stem, first) in zip(ports, first_bit.items(), strict=True):
        nets = (circuit.netlist.outputs if port.output else circuit.netlist.inputs).get(port.name, [])
        if len(nets) != port.width:
            raise ToolError(f"{circuit.netlist.top} must have a port {port.name} of {port.width} bits")
        literals = [circuit.signal(net).literal for net in nets]
        if not port.output:
            yield from (item("input", literal // 2, first + bit) for bit, literal in enumerate(literals))
            continue
        signal = stem.rpartition("_")[2]
        siblings = {
            name: first_bit[sibling]
            for name in READ_HANDSHAKE
            if (sibling := stem.removesuffix(signal) + name) in first_bit
        }
        qualifiers = ("rvalid",) if signal == "rdata" else QUALIFIERS.get(signal, ())
        when = [siblings[name] for name in qualifiers if name in siblings]
        knows_reads = signal == "rdata" and len(siblings) == len(READ_HANDSHAKE)
        yield item("output", first, literals, when, list(siblings.values()) if knows_reads else [])


def macro_items(circuit: Circuit, wrapper: Any) -> Iterator[str]:
    """`wrapper` is the Yosys JSON that joins a netlist to its memories."""
    (module,) = wrapper["modules"].values()
    nets = circuit.netlist.inputs | circuit.netlist.outputs
    literal_of: dict[int | str, int] = {"0": 0, "1": 1, "x": 0}
    for port, bits in module["cells"]["netlist"]["connections"].items():
        if port.startswith(PORT_PREFIX):
            literal_of |= {
                bit: circuit.signal(net).literal for bit, net in zip(bits, nets[port], strict=True)
            }
    for cell in module["cells"].values():
        if cell["type"] == "$mem_v2":
            yield from _memory_items(cell, literal_of, circuit.reset.flipped().literal)


def _memory_items(cell: Any, literal_of: dict[int | str, int], in_reset: int) -> Iterator[str]:
    parameters = cell["parameters"]
    words, width, offset, reads, writes = (
        int(parameters[name], 2) for name in ("SIZE", "WIDTH", "OFFSET", "RD_PORTS", "WR_PORTS")
    )

    def share(values: Sequence[int], port: int, ports: int) -> Sequence[int]:
        each = len(values) // ports
        return values[port * each : (port + 1) * each]

    def pins(name: str, port: int, ports: int) -> Sequence[int]:
        return share([literal_of[bit] for bit in cell["connections"][name]], port, ports)

    def flags(name: str, port: int) -> Sequence[int]:
        return share([int(digit == "1") for digit in reversed(parameters[name])], port, reads)

    if "0" in parameters["RD_CLK_POLARITY"] + parameters["WR_CLK_POLARITY"] * bool(writes):
        raise UnsupportedNetlistError("a memory is clocked on the falling edge")
    yield item("memory", words, width, offset, parameters["INIT"][::-1].rstrip("x0") or "0")
    for port in range(reads):
        (enable,), (reset,), (cleared,) = (
            pins(name, port, reads) for name in ("RD_EN", "RD_SRST", "RD_ARST")
        )
        if cleared and (cleared != in_reset or reset):
            raise UnsupportedNetlistError("a memory's read register has an unusual reset")
        yield item(
            "read",
            enable,
            cleared or reset,
            0 if cleared else flags("RD_CE_OVER_SRST", port)[0],
            pins("RD_ADDR", port, reads),
            pins("RD_DATA", port, reads),
            flags("RD_ARST_VALUE" if cleared else "RD_SRST_VALUE", port),
            flags("RD_TRANSPARENCY_MASK", port),
        )
    for port in range(writes):
        yield item("write", *(pins(name, port, writes) for name in ("WR_ADDR", "WR_EN", "WR_DATA")))
