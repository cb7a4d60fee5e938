"""Large memories leave an ASIC netlist: their pins become ports, timed by budgets."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pqdse.blocks import PortBudget
from pqdse.implement.netlist import Cell, Net, Netlist, Owner, Port, all_nets
from pqdse.implement.record import DesignFaultError
from pqdse.typed import Frozen

PORT_PREFIX = "pqdse_sram"
MACRO_BUDGETS = (
    PortBudget(ports=f"{PORT_PREFIX}*_i", outside=0.4),  # access time
    PortBudget(ports=f"{PORT_PREFIX}*_o", outside=0.1),  # set-up time
)
CLOCK_PINS = ("RD_CLK", "WR_CLK")


class Macro(Frozen):
    name: str
    owner: Owner
    words: int
    width: int
    read_ports: int
    write_ports: int

    @property
    def bits(self) -> int:
        return self.words * self.width


def cut_macros(netlist: Netlist) -> list[Cell]:
    """Replaces each memory with ports, and returns the memories."""
    memories = [cell for cell in netlist.cells if cell.kind == "$mem_v2"]
    netlist.cells = [cell for cell in netlist.cells if cell.kind != "$mem_v2"]
    for number, memory in enumerate(memories):
        if "0" in memory.parameters["RD_CLK_ENABLE"]:
            raise DesignFaultError(
                f"the memory {memory.name} has {describe(memory).bits:,} bits, so it must be a macro, "
                "but it is read without a clock. Register its read data."
            )
        timed = {pin: nets for pin, nets in memory.inputs.items() if pin not in CLOCK_PINS}
        signals: list[Net] = [net for net in dict.fromkeys(all_nets(timed)) if isinstance(net, int)]
        netlist.ports.append(Port(f"{PORT_PREFIX}{number}_o", "output", signals))
        netlist.ports.append(Port(f"{PORT_PREFIX}{number}_i", "input", all_nets(memory.outputs)))
    return memories


def describe(memory: Cell) -> Macro:
    words, width, reads, writes = (
        int(memory.parameters[key], 2) for key in ("SIZE", "WIDTH", "RD_PORTS", "WR_PORTS")
    )
    return Macro(
        name=memory.name, owner=memory.owner, words=words, width=width, read_ports=reads, write_ports=writes
    )


def macro_warnings(macros: Iterable[Macro]) -> tuple[str, ...]:
    return tuple(
        f"the memory {macro.name} has {macro.read_ports} read and {macro.write_ports} write ports; "
        "its area is counted at the same figure per bit as a memory with one of each"
        for macro in macros
        if max(macro.read_ports, macro.write_ports) > 1
    )


def write_wrapper_json(netlist: Netlist, memories: list[Cell], top: str, path: Path) -> None:
    """A module with the RTL's ports that joins the netlist to its memories, for Yosys to write as Verilog."""

    def bits(nets: list[Net]) -> list[Net]:
        return [net + 2 if isinstance(net, int) else net for net in nets]

    # Each output of the netlist gets a net of its own, since several may carry one signal.
    spare = 1 + max(net for port in netlist.ports for net in port.nets if isinstance(net, int))
    connections = {}
    carried: dict[Net, Net] = {}
    for port in netlist.ports:
        nets = port.nets
        if port.direction == "output":
            nets = list(range(spare, spare + len(nets)))
            spare += len(nets)
            if port.name.startswith(PORT_PREFIX):
                carried.update(zip(port.nets, nets, strict=True))
        connections[port.name] = bits(nets)
    cells: dict[str, Any] = {"netlist": {"type": top, "connections": connections}}
    for number, memory in enumerate(memories):
        pins = {pin: [carried.get(net, net) for net in nets] for pin, nets in memory.inputs.items()}
        cells[f"sram{number}"] = {
            "type": memory.kind,
            "parameters": {**memory.parameters, "MEMID": f"\\sram{number}_words"},
            "connections": {pin: bits(nets) for pin, nets in {**pins, **memory.outputs}.items()},
        }
    ports = {
        port.name: {"direction": port.direction, "bits": connections[port.name], "offset": port.offset}
        for port in netlist.ports
        if not port.name.startswith(PORT_PREFIX)
    }
    module = {"ports": ports, "cells": cells, "netnames": {}}
    path.write_text(json.dumps({"modules": {f"{top}_with_memories": module}}), encoding="utf-8")
